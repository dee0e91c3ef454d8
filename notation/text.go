package notation

import (
	"bytes"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/agnivade/levenshtein"

	"github.com/nqueens/nqueens/internal/message"
	"github.com/nqueens/nqueens/internal/pattern"
)

// Text is whatever no form takes: a line, the label before a board, or an unknown field.
//
// A puzzle may have none but headings, since any other text could be a constraint. Around whole
// boards all text is harmless, unless it is a broken board. That depends on how the boards are
// written, so the text above the first board waits for it.

// passText passes a line that no form has taken.
func (r *reader) passText() {
	isWholeLine := r.at.column == 1
	r.skipWhile(blanks)
	l := line{at: r.at, text: blanks.trim(r.peekLine(0, maxTitle))}
	switch {
	case len(r.peekLine(0, maxTitle)) == maxTitle:
		l.at.fail("this line is too long for a title, and a row of a grid may have at most %d cells", maxGridN)
	case pattern.NotText.Match(l.text):
		l.at.fail("this is not a board in text; pictures, workbooks and archives cannot be read, " +
			"but a sheet saved as CSV can")
	}
	if r.count > 0 && shapeOf(l.text) == strings.TrimSpace(r.lastLabel) {
		// The boards' own label with nothing after it is an empty board, unless a grid follows.
		if below := r.lineAfter(r.lineAt(0)).text; len(below) == 0 || hasWord(below) {
			failAsBroken(l)
		}
	}
	r.addText(l, isWholeLine, r.wantsSolutions || pattern.Heading.Match(l.text))
	r.skipLine()
}

// addText notes text that may be a broken board.
func (r *reader) addText(l line, isWholeLine, suitsPuzzle bool) {
	if !suitsPuzzle {
		r.refuseInPuzzle(l)
	}
	r.report(l, isWholeLine)
	r.unchecked = append(r.unchecked, l)
	if r.count > 0 || len(r.unchecked) == maxUnchecked {
		r.checkText()
	}
}

// report tells the caller of text that holds no board.
func (r *reader) report(l line, isWholeLine bool) {
	r.saysNone = r.saysNone || r.count == 0 && pattern.NoSolution.Match(l.text)
	if r.remark != nil {
		r.remark(Remark{l.at.line, string(l.text), isWholeLine})
	}
}

// refuseInPuzzle fails at l now if the input is known to be a puzzle, or else as soon as it turns out to be one.
func (r *reader) refuseInPuzzle(l line) {
	if r.unknown.text == nil {
		r.unknown = l
	}
	if r.isPuzzle {
		r.failAtUnknown()
	}
}

func (r *reader) failAtUnknown() {
	l := r.unknown
	const advice message.Phrase = "start a title or a note with //"
	switch cells, field := cellsOf(nil, l.text, style{}), nearestField(string(l.text)); {
	case !hasWord(l.text) && bytes.ContainsAny(l.text, ".Qq") && slices.ContainsFunc(cells, isUnknown):
		failAsCell(l, cells[slices.IndexFunc(cells, isUnknown)])
	case r.opts.From != "":
		l.fail("%s is not in format %s, which --from asks for; %s", r.opts.From, advice)
	case field != "":
		l.fail("%s is in no known form; the nearest field is %s, as in %s; %s", field, fieldExamples[field], advice)
	}
	l.fail("%s is in no known form; %s; %s", howToConstrain, advice)
}

const howToConstrain message.Phrase = `draw a grid with Q and #, or write {"n": 8, "queens": [[4, 1]], "blocks": [[1, 0]]}`

var fieldExamples = map[string]string{
	"size": "size = 8", "queens": "queens = [[4, 1]]", "init": "init = [[4, 1]]", "blocks": "blocks = [[1, 2]]",
	"excluded_diags": "excluded_diags = [0, -1]", "excluded_antis": "excluded_antis = [7]",
	"diags": "diags = [[7, 1]]", "sumdiags": "sumdiags = [7]", "diffdiags": "diffdiags = [0, -1]",
}

// nearestField returns the field that the first word of text may be a misspelling of, or "".
func nearestField(text string) (nearest string) {
	words := strings.FieldsFunc(strings.ToLower(text), func(c rune) bool { return !unicode.IsLetter(c) && c != '_' })
	if len(words) == 0 || len(words[0]) > maxHead {
		return ""
	}
	limit := (len(words[0]) + 2) / 4
	for _, field := range slices.Sorted(maps.Keys(fieldExamples)) {
		if distance := levenshtein.ComputeDistance(words[0], field); distance <= limit {
			nearest = field
			limit = distance - 1
		}
	}
	return nearest
}

// checkText fails if any text since the last call is a broken board.
func (r *reader) checkText() {
	n := max(r.last.N, r.expectedN, 4)
	for _, l := range r.unchecked {
		if r.holdsDigitBoard(l.text, n) {
			l.fail("%s may be a board with a digit for each column; put spaces between the digits")
		}
		isOpenList := bytes.HasPrefix(l.text, []byte("[")) && !bytes.Contains(l.text, []byte("]"))
		if isOpenList || r.isCutShort(l.text) || r.continuesLabel(l.text) || r.isLoneRow(l.text, n) ||
			holdsMostOfBoard(l.text, n) {
			failAsBroken(l)
		}
	}
	r.unchecked = r.unchecked[:0]
}

func failAsBroken(l line) {
	l.fail("%s looks like a board or a part of one, but cannot be read as one")
}

// isCutShort reports whether text is written as the last board begins, goes past that board's label,
// and has three numbers or ends with a comma. A step of a trace, such as "(0, 1)", does neither.
func (r *reader) isCutShort(text []byte) bool {
	shape := shapeOf(text)
	return len(shape) > len(r.lastLabel) && (strings.Count(shape, "0") >= 3 || strings.HasSuffix(shape, "0,")) &&
		strings.HasPrefix(strings.TrimLeft(shapeOf(r.lastLine), "["), strings.TrimLeft(shape, "["))
}

// continuesLabel reports whether text starts as the boards do, with "Solution 2: " or "row 4: column ", and goes on.
func (r *reader) continuesLabel(text []byte) bool {
	rest, found := strings.CutPrefix(shapeOf(text), r.lastLabel)
	return found && rest != "" && !strings.HasSuffix(rest, ":") &&
		strings.Count(r.lastLabel, "0") == 1 && strings.Trim(r.lastLabel, "0 \t.:-#()[]") != ""
}

// shapeOf returns text with 0 in place of each number.
func shapeOf(text []byte) string { return string(pattern.Number.ReplaceAll(text, []byte("0"))) }

// isLoneRow reports whether text has a queen among other cells, or the symbols of the last grid and no others.
func (r *reader) isLoneRow(text []byte, n int) bool {
	cells := cellsOf(nil, text, style{})
	if len(cells) == 0 || pattern.Ordinal.Match(text) {
		return false
	}
	isLikeGrid := r.last.isGrid() && len(cells) > 1 && slices.Equal(distinct(cells), distinct(cellsOf(nil, r.lastLine, style{})))
	return isLikeGrid || isRow(cells) && (slices.Contains(cells, 'Q') && !hasWord(text) ||
		len(cells) == n && (hasOneMark(cells) || cells[0] == '#' && cells[1] == '#'))
}

// holdsMostOfBoard reports whether text has the rows and columns of all queens but one,
// or n words in a row of which all but one are columns, squares or rows.
func holdsMostOfBoard(text []byte, n int) bool {
	isColumn := func(word []byte) bool {
		value, ok := parseDigits(bytes.TrimSuffix(word, []byte(".")))
		return ok && value <= n
	}
	if len(pattern.Number.FindAll(text, n)) >= 3 {
		text = pattern.Measure.ReplaceAll(text, []byte("_"))
		if countFunc(pattern.Number.FindAll(text, -1), isColumn) >= 2*n-2 {
			return true
		}
		text = pattern.Square.ReplaceAll(text, []byte(" _ "))
	}
	var places []int
	for i, word := range bytes.FieldsFunc(text, func(c rune) bool { return strings.ContainsRune(wordGaps, c) }) {
		col, rank, isSquare := splitSquare(word)
		if isColumn(word) || isSquare && col < n && rank <= n || len(word) >= n && hasOneMark(bytes.Runes(word)) {
			places = append(places, i)
		}
		if first := len(places) - (n - 1); first >= 0 && places[len(places)-1]-places[first] < n {
			return true
		}
	}
	return false
}

const wordGaps = " \t,;\"'/|[](){}->"

// holdsDigitBoard reports whether text may have a board like 15863724, or one cut short among such boards.
func (r *reader) holdsDigitBoard(text []byte, n int) bool {
	numbers := pattern.Number.FindAll(text, -1)
	for _, number := range numbers {
		before, isLast := bytes.CutSuffix(text, number)
		value, _ := parseDigits(number)
		isLabeled := isLast && len(numbers) > 1 && isAnnounced(before)
		isAlone := isLast && len(before) == 0
		if int(slices.Max(number)-'0') <= n && (isAlone && r.hasDigits && value != r.count ||
			len(number) == n && (pattern.IsBoardInDigits(number) || isLabeled) || isAlone && len(number) > 1 && number[0] == '0') {
			return true
		}
	}
	return false
}

func hasWord(text []byte) bool { return pattern.Word.Match(text) }
