package bugs

import "github.com/nqueens/nqueens/internal/message"

// A Cause is one classic bug.
type Cause struct {
	Name         string         // such as "no-undo"
	Summary      message.Phrase // what happened, in one line
	Effect       message.Phrase // how that spoils the results
	LookFor      message.Phrase
	Wrong, Right string // a line of code with the bug and without it, the same in every language
	Lesson       string // the page's query for a step of Learn that marks the line concerned

	variants []model
}

// Causes lists the classic bugs.
var Causes = []Cause{
	{
		Name:    "alias",
		Summary: "An attack map is saved through an alias, so it is never restored.",
		Effect:  "The saved map and the live one share their rows, so new marks change both.",
		LookFor: "Look for a 2D array that is saved or restored with =, clone() or [:], which copy no rows.",
		Wrong:   "saved = attacked[:]",
		Right:   "saved = [line[:] for line in attacked]",
		Lesson:  "algorithm=attack-map&n=4&step=11",
		variants: []model{
			usesMap | keepsMap, usesMap | keepsMap | paintsRow | paintsUpward,
			// A true copy that is made before the loop becomes the map when it is restored.
			// So the marks of a row's second queen stay, and they cover the rest of the row.
			triesTwoSquares,
		},
	},
	{
		Name:    "early-base-case",
		Summary: "A board is recorded one row too early.",
		Effect:  "The last queen is never stored, so its row is empty or keeps its first value.",
		LookFor: "Look at where the recursion starts and ends: each row from 0 to n - 1 must get its queen.",
		Wrong:   "if row == n - 1: record()",
		Right:   "if row == n: record()",
		Lesson:  "algorithm=backtrack&n=4&step=39",
		variants: []model{
			stopsRowEarly, stopsRowEarly | startsAsZeros, recordsBeforeStoring, recordsBeforeStoring | startsAsZeros,
		},
	},
	{
		Name:    "no-undo",
		Summary: "A column or diagonal mark is never cleared on the way back.",
		Effect:  "Queens that were taken back still block squares, so the search soon has nowhere to go.",
		LookFor: "Look after the recursive call: every mark that is set before it must be cleared there.",
		Wrong:   "cols[col] = diag[d] = False",
		Right:   "cols[col] = diag[d] = anti[a] = False",
		Lesson:  "algorithm=arrays&n=4&step=11",
		variants: []model{
			keepsCols, keepsDiags, keepsAntis, keepsCols | keepsDiags, keepsCols | keepsAntis, keepsDiags | keepsAntis,
			keepsCols | keepsDiags | keepsAntis, usesMap | keepsMap, usesMap | keepsMap | paintsRow | paintsUpward,
		},
	},
	{
		Name:    "erased-marks",
		Summary: "Taking a queen back erases marks that other queens also made.",
		Effect:  "Squares that are still attacked then look safe.",
		LookFor: "Look for a map of true and false that should count attackers, or an undo that runs for unsafe squares too.",
		Wrong:   "attacked[r][c] = 0",
		Right:   "attacked[r][c] -= 1  # and += 1 to mark",
		Lesson:  "algorithm=attack-map&n=4&step=11",
		variants: []model{
			usesMap, usesMap | paintsRow, usesMap | paintsUpward, usesMap | paintsRow | paintsUpward, clearsUnsafe,
		},
	},
	{
		Name:     "early-return",
		Summary:  "The search gives up on a row after its first safe square.",
		Effect:   "It follows one path, and never comes back to try the other columns.",
		LookFor:  "Look for a return or a break inside the loop over columns.",
		Wrong:    "return solve(row + 1)",
		Right:    "solve(row + 1)",
		Lesson:   "algorithm=backtrack&n=4&step=11",
		variants: []model{triesOneSquare},
	},
	{
		Name:     "same-list",
		Summary:  "One list or array is saved without copying it.",
		Effect:   "Every saved board is that same list, so all of them show what the search left in it.",
		LookFor:  "Look at the line that adds a board to the results: it must add a copy.",
		Wrong:    "results.append(board)",
		Right:    "results.append(copy.deepcopy(board))",
		Lesson:   "algorithm=backtrack&n=4&step=39",
		variants: []model{endsEmpty, endsAsZeros, endsAsWritten, endsAsLastBoard},
	},
	{
		Name:     "one-diagonal",
		Summary:  "One of the two diagonal directions is not tested.",
		Effect:   "Queens may then attack each other along the other one.",
		LookFor:  "Look for a missing abs, or for a test of only one of row - col and row + col.",
		Wrong:    "if col - queens[r] == row - r: return False",
		Right:    "if abs(col - queens[r]) == row - r: return False",
		Lesson:   "algorithm=arrays&n=4&step=8",
		variants: []model{skipsDiags, skipsAntis},
	},
	{
		Name:     "no-column-test",
		Summary:  "The column is not tested.",
		Effect:   "Several queens may then stand in one column.",
		LookFor:  "Look at the test for a safe square: it needs the column as well as both diagonals.",
		Wrong:    "if diag[d] or anti[a]: continue",
		Right:    "if cols[col] or diag[d] or anti[a]: continue",
		Lesson:   "algorithm=arrays&n=4&step=3",
		variants: []model{skipsCols},
	},
	{
		Name:     "previous-row-only",
		Summary:  "A square is tested only against the row just above it.",
		Effect:   "Queens that are two or more rows apart may then attack each other.",
		LookFor:  "Look for a test that uses only row - 1, or a loop over the rows above that returns in its first round.",
		Wrong:    "for r in range(max(row - 1, 0), row):",
		Right:    "for r in range(row):",
		Lesson:   "algorithm=backtrack&n=4&step=7",
		variants: []model{nearCols | nearDiags, nearDiags, nearCols},
	},
	{
		Name:     "abs-index",
		Summary:  "The index of a diagonal is abs(row - col).",
		Effect:   "Two different diagonals then share one mark, so safe squares are refused.",
		LookFor:  "Look at the index: add n - 1 to keep it from being negative.",
		Wrong:    "d = abs(row - col)",
		Right:    "d = row - col + n - 1",
		Lesson:   "algorithm=arrays&n=4&step=6",
		variants: []model{absIndex},
	},
	{
		Name:     "short-loop",
		Summary:  "The loop over columns leaves one column out.",
		Effect:   "A solution has a queen in every column, so none can be found.",
		LookFor:  "Look at the bounds of that loop: it must take all n columns, from 0 to n - 1.",
		Wrong:    "for col in range(n - 1):",
		Right:    "for col in range(n):",
		Lesson:   "algorithm=backtrack&n=4&step=12",
		variants: []model{skipsLastCol, skipsFirstCol},
	},
	{
		Name:     "narrow-mask",
		Summary:  "A bit mask has too few bits for the board.",
		Effect:   "A byte has 8 bits and a short has 16, but the columns need n, and the diagonals up to 2n.",
		LookFor:  "Look for a mask that is declared as, or cast to, a byte, a char or a short.",
		Wrong:    "byte cols; short diag, anti;",
		Right:    "long cols, diag, anti;",
		Lesson:   "algorithm=bitset&n=9&step=30",
		variants: narrowMasks(),
	},
	{
		Name:     "mirror",
		Summary:  "Half of the first row is searched and mirrored, but the middle column is mishandled.",
		Effect:   "When n is odd, the boards that start in the middle column are counted twice or not at all.",
		LookFor:  "Look at the first row: double only the columns left of the middle, and search the middle once.",
		Wrong:    "total = 2 * (left + middle)",
		Right:    "total = 2 * left + middle",
		Lesson:   "algorithm=backtrack&n=5&step=142",
		variants: []model{doublesMiddle, dropsMiddle, doublesMiddle | knowsSizeOne, dropsMiddle | knowsSizeOne},
	},
	{
		Name:     "stale-state",
		Summary:  "A static or global result is not reset between calls.",
		Effect:   "LeetCode runs all its tests in one process, so each answer also holds the earlier ones.",
		LookFor:  "Look for a list or a counter that is static, global, a class attribute or a default argument.",
		Wrong:    "def solve(n, results=[]):",
		Right:    "def solve(n): results = []",
		Lesson:   "algorithm=backtrack&n=4&step=39",
		variants: []model{accumulates},
	},
}
