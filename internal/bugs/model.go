package bugs

// A model is a set of switches, each of which changes one step of the search. One bug may take several
// switches, and the union of two models has the bugs of both. The zero model is a right search.
type model uint64

const (
	// The loop over a row's columns.
	skipsFirstCol model = 1 << iota
	skipsLastCol
	triesOneSquare // it ends after the first safe square
	triesTwoSquares
	doublesMiddle // the first row's left half is searched, with the middle column
	dropsMiddle   // or without it
	knowsSizeOne  // n = 1 is answered before the search, as many programs do

	// The test for a safe square.
	skipsCols
	skipsDiags
	skipsAntis
	nearCols // only the queen in the row above is tested for the column
	nearDiags
	absIndex

	// Taking a queen back.
	keepsCols
	keepsDiags
	keepsAntis
	clearsUnsafe // marks are also cleared for a square that got no queen

	// A map of the attacked squares, in place of three masks. Taking a queen back erases all its lines.
	usesMap
	paintsRow
	paintsUpward
	keepsMap

	// The three masks.
	byteCols
	byteDiags
	shortDiags
	signedMasks
	diagFromOne  // the index of a diagonal is row - col + n
	diagReversed // it is based on col - row
	shiftsMasks  // the two diagonal masks move by one bit for each row
	eightCols    // the mask of all columns is a byte
	eightRows    // and a board is complete when the columns in use equal that mask

	// Recording a board.
	stopsRowEarly
	recordsBeforeStoring // the last queen is tested, but the board is recorded without it
	startsAsZeros        // a queen that was never stored is in column 0
	endsEmpty            // one list is saved each time, and the search leaves it empty or full of dots
	endsAsZeros
	endsAsWritten // it keeps the last column that was stored in each row
	endsAsLastBoard

	// The results of earlier calls are still there. No search has this switch; see [matcher.fits].
	accumulates
)

// has reports whether any of the switches is on.
func (m model) has(switches model) bool { return m&switches != 0 }

// narrowMasks returns the variants of narrow-mask, which depend on the type of each mask and on the order of its bits.
func narrowMasks() []model {
	models := []model{eightCols, eightCols | eightRows}
	for _, sign := range []model{0, signedMasks} {
		models = append(models, sign|byteCols, sign|byteCols|byteDiags|shiftsMasks)
		for _, widths := range []model{shortDiags, byteCols | shortDiags, byteCols | byteDiags} {
			for _, index := range []model{0, diagFromOne, diagReversed, diagFromOne | diagReversed} {
				models = append(models, sign|widths|index)
			}
		}
	}
	return models
}
