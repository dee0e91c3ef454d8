package notation

import (
	"bytes"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/nqueens/nqueens/internal/pattern"
)

// A form is one way to write a position.
type form struct {
	formats []Format                 // the values of --from that allow it; nil means all
	needs   string                   // unless empty, one of these bytes comes early in its first line
	starts  func(*reader, line) bool // may look ahead, but consumes nothing
	read    func(*reader, line)
}

// forms is the table of forms, in the order in which they are tried.
var forms = []form{
	{nil, "[(", startsStep, readStep},
	{[]Format{DIMACS}, "csvp", startsModel, readModel},
	{[]Format{FEN}, "/w", startsFEN, readFEN},
	{[]Format{LeetCode}, " \t,;/|", startsOneLineGrid, readOneLineGrid},
	{[]Format{Grid, Bits}, "aA2", startsFileLabels, readFileLabels},
	{[]Format{Grid, Bits}, "", startsGrid, readGrid},
	{nil, "", startsRules, readRules},
	{[]Format{ASP}, "(", startsAtoms, readAtoms},
	{[]Format{Squares}, "", startsSquares, readSquares},
	{[]Format{JSON, Essence, MiniZinc, Squares}, "0123456789", startsMapping, readMapping},
	{[]Format{LeetCode, JSON, XCSP3, Cols, Grid, Bits, MiniZinc, DIMACS}, "[({", startsList, readList},
	{[]Format{MiniZinc}, `"`, startsOwnModel, readOwnModel},
	{nil, "=:b", startsAssignment, readAssignments},
	{[]Format{Cols, DIMACS}, "0123456789", startsColumns, readColumns},
}

// readLine reads the position that starts on l, after the shortest label that
// leaves a form. If there is none, l is text.
func (r *reader) readLine(l line) {
	r.current = l
	for i := range min(len(l.text), maxHead) {
		if i > 0 && (!isLabel(l.text[:i], l.text[i]) || startsComment(l.text[i:])) {
			continue
		}
		r.label = line{text: l.text[:i], at: l.at}
		rest := line{l.text[i:], place{l.at.line, l.at.column + utf8.RuneCount(r.label.text)}, l.next}
		for _, f := range forms {
			isPossible := f.needs == "" || bytes.ContainsAny(rest.head(), f.needs)
			if isPossible && (f.formats == nil || r.may(f.formats...)) && f.starts(r, rest) {
				f.read(r, r.passLabel(rest))
				return
			}
		}
	}
	r.label = line{}
	r.passText()
}

var labelEnds = classOf(` \t:=>)\]"`)

// isLabel reports whether text could be a label, such as "Solution 2: ", "2) " or "array", before the next byte.
func isLabel(text []byte, next byte) bool {
	last := text[len(text)-1]
	return !blanks[next] && utf8.RuneStart(next) && (closers[next] != 0 || last >= utf8.RuneSelf || labelEnds[last]) &&
		(hasWord(text) || isAnnounced(text) || next == '[' && isTimestamp(text) ||
			pattern.Ordinal.Match(text) && (next == '[' || !digits.holdsAll(padding.trim(text)))) &&
		(!pattern.TwoNumbers.Match(text) || !pattern.TwoNumbers.Match(pattern.Measure.ReplaceAll(text, []byte("_"))))
}

func isTimestamp(text []byte) bool {
	return len(blanks.trim(pattern.Measure.ReplaceAll(text, nil))) == 0
}

// isAnnounced reports whether a label ends in a mark that says that a value follows.
func isAnnounced(label []byte) bool {
	return bytes.LastIndexAny(label, ":=>)]?")+1 == max(len(bytes.TrimRight(label, " \t,;\"'")), 1)
}

func (r *reader) hasLabel() bool { return len(r.label.text) > 0 }

// hasLooseLabel reports whether words come before the position with no mark, such as a colon, to end them.
func (r *reader) hasLooseLabel() bool { return r.hasLabel() && !isAnnounced(r.label.text) }

// passLabel passes any label, and returns the rest of its line.
func (r *reader) passLabel(rest line) line {
	if !r.hasLabel() {
		return rest
	}
	r.addLabel(r.label)
	if r.hasLooseLabel() && hasWord(r.label.text) && startsNumber(rest.text) {
		r.unsure.add(r.label) // The word may be a damaged first column.
	}
	length := len(r.peekWhile(spaces)) + len(r.label.text)
	r.skip(length)
	return line{rest.text, rest.at, max(rest.next-length, 0)}
}

// addLabel notes a label. A whole board is a solution under any name but that of blocked squares.
func (r *reader) addLabel(label line) {
	suitsPuzzle := r.wantsSolutions || namesQueens(label.text) || pattern.Heading.Match(label.text)
	label.text = bytes.Trim(label.text, labelMarks)
	r.isPuzzle = r.isPuzzle || fieldName(string(label.text)) == "blocks"
	if suitsPuzzle && pattern.Ordinal.Match(label.text) {
		return // The number of a board is no total.
	}
	r.addText(label, false, suitsPuzzle)
}

const labelMarks = " \t:=[({\""

// namesQueens reports whether a label, or the lack of one, leaves no doubt that queens follow.
func namesQueens(label []byte) bool {
	name := string(bytes.Trim(label, labelMarks))
	return name == "" || strings.EqualFold(name, "fen") ||
		isAnnounced(label) && slices.Contains([]string{"board", "queens", "init"}, fieldName(name))
}
