package notation

import (
	"bytes"
	"regexp"
	"slices"
	"unicode/utf8"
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
// leaves a form. If there is none, l has to be a title.
func (r *reader) readLine(l line) {
	for i := range min(len(l.text), glance) {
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
	r.skipTitle()
}

var (
	ordinal    = regexp.MustCompile(`^[^\pL\d.]*(?:\pL ?)?\d+[^\pL\d]*$`) // such as "#2", "2)" and "--- 2 ---"
	twoNumbers = regexp.MustCompile(`\d[\s,;]+-?\d`)
	notLetters = regexp.MustCompile(`\PL+`)
	labelEnds  = classOf(` \t:=>)\]"`)
)

// isLabel reports whether text could be a label, such as "Solution 2: ", "2) " or "array", before the next byte.
func isLabel(text []byte, next byte) bool {
	last := text[len(text)-1]
	return !blanks[next] && utf8.RuneStart(next) && (closers[next] != 0 || last >= utf8.RuneSelf || labelEnds[last]) &&
		(hasWord(text) || isAnnounced(text) ||
			ordinal.Match(text) && (next == '[' || !digits.holdsAll(padding.trim(text)))) &&
		(!twoNumbers.Match(text) || !twoNumbers.Match(noise.ReplaceAll(text, []byte("_"))))
}

// isAnnounced reports whether a label ends in a mark that says that a value follows.
func isAnnounced(label []byte) bool {
	return bytes.LastIndexAny(label, ":=>)]")+1 == max(len(bytes.TrimRight(label, " \t,;\"'")), 1)
}

func (r *reader) hasLabel() bool { return len(r.label.text) > 0 }

// hasLooseLabel reports whether words come before the position with no mark, such as a colon, to end them.
func (r *reader) hasLooseLabel() bool { return r.hasLabel() && !isAnnounced(r.label.text) }

// passLabel passes any label, which must be as harmless as a title, and returns the rest of its line.
func (r *reader) passLabel(rest line) line {
	if !r.hasLabel() {
		return rest
	}
	r.vetTitle(r.label, false)
	if r.hasLooseLabel() && hasWord(r.label.text) && startsNumber(rest.text) {
		r.assume(r.label) // the word may be a damaged first column
	}
	length := len(r.peekWhile(spaces)) + len(r.label.text)
	r.skip(length)
	return line{rest.text, rest.at, max(rest.next-length, 0)}
}

// checkLabel refuses a position whose meaning would hang on a label that is not a field. A full
// board is a solution under any name, but a few squares may be blocked ones as well as queens.
func (r *reader) checkLabel(e Entry) {
	label, above := r.label, r.titles.above
	if !r.hasLabel() && (e.form == Squares || e.form == Bits && isAnnounced(above.text) && !number.Match(above.text)) {
		label = above
	}
	if len(label.text) == 0 || e.form == "" {
		return
	}
	name := fieldName(string(notLetters.ReplaceAll(label.text, nil)))
	isDrawn := e.form == Grid || e.form == FEN || e.form == Bits && r.wantsSolutions
	isOpen := !isDrawn && (!e.isFull() || r.wantsPuzzle && r.heading.waiting)
	if name == "blocks" || isOpen && !slices.Contains([]string{"board", "queens", "init"}, name) {
		label.text = bytes.Trim(label.text, " \t:=[({")
		label.fail("%s does not settle whether queens or blocked squares follow; %s", howToConstrain)
	}
}

const howToConstrain = `draw a grid with Q and #, or write {"n": 8, "queens": [[4, 1]], "blocks": [[1, 0]]}`
