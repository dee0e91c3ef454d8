package notation

import (
	"bytes"
	"regexp"
	"slices"
	"strings"

	"github.com/nqueens/nqueens"
)

// A mapping is text that repeats one pattern with a row and a column in it, along a
// line or down several: "Q_0=1, Q_1=3, ...", "(0,1) (1,3) ..." or "row 0: column 1".
// The pattern's words do not matter, except to tell if the column comes first.

var (
	signedNumber = regexp.MustCompile(`\B-\d+|\d+`)
	plainList    = regexp.MustCompile(`\d(?:(?:, ?\d+){3}|(?: +\d+){3})`)
	// notMapping matches decimals, and lists that the form for lists reads.
	notMapping  = regexp.MustCompile(`^\s*{|[\[({]\s*[\[({|]|\d\.\d|\d[eE]\+\d|\[[^\]]*$|\[\s*[\w.]+\(`)
	setToOne    = regexp.MustCompile(`^(\D*\d+[^\d=]+\d+\D?)\s*=\s*1$`) // as in x[0,1] = 1
	largeLast   = regexp.MustCompile(`(?:[3-9]|\d\d)\D*$`)
	rowOrColumn = regexp.MustCompile(`(?i)(row|rank|行)|col|file|列`)
)

// gapsOf returns what stands around the numbers of text, without blanks, and without punctuation at its ends.
func gapsOf(text []byte) []string {
	gaps := signedNumber.Split(strings.Trim(setToOne.ReplaceAllString(string(text), "$1="), " \t,;.[]{}"), -1)
	for i, gap := range gaps {
		gaps[i] = strings.Join(strings.Fields(gap), "")
	}
	return gaps
}

func isPlainGap(gap string) bool { return strings.Trim(gap, `,;|"'`) == "" }

// repeats reports whether the gaps between the numbers come round after a period, for at least a small board.
func repeats(gaps []string, period int) bool {
	count := len(gaps) - 1
	return count >= 2*period+2 && count%period == 0 && slices.Equal(gaps[1+period:count], gaps[1:count-period])
}

func startsMapping(r *reader, l line) bool {
	// Plain lists and titles with one number are the commonest lines, so they are ruled out first.
	if l.next == 0 || plainList.Match(l.head()) || len(number.FindAll(l.text, 2)) < 2 || notMapping.Match(l.text) {
		return false
	}
	gaps := gapsOf(l.text)
	switch count := len(gaps) - 1; {
	case repeats(gaps, 1): // such as 1->3->0->2
		return !isPlainGap(gaps[1]) && !word.MatchString(gaps[0]+gaps[1])
	case count != 2 && (count != 3 || gaps[1] == gaps[2] || isPlainGap(gaps[1]) || strings.Trim(gaps[2], "]") == "="):
		return repeats(gaps, 2)
	}
	// Lines of two numbers up to 2, without words between them, are boards of size 2.
	lines, isLarge := 1, !isPlainGap(gaps[len(gaps)-2]) || setToOne.Match(l.text) || largeLast.Match(l.text)
	for _, below := range r.linesBelow(l, 3, nil) {
		if !slices.Equal(gaps, gapsOf(below.text)) {
			break
		}
		lines, isLarge = lines+1, isLarge || largeLast.Match(below.text)
	}
	return lines > 1 && isLarge && !r.hasLabel() && !noise.Match(l.text)
}

func readMapping(r *reader, first line) {
	gaps, list := gapsOf(first.text), new(numbers)
	if !r.hasLabel() && word.MatchString(gaps[0]) {
		r.label = line{text: []byte(gaps[0]), at: first.at}
	}
	start := 0 // of the row and the column; a third number before them counts the queens
	if len(gaps) == 4 {
		start = 1
	}
	// The next board begins where the first number comes again.
	for l := first; list.count == 0 || len(gaps) <= 4 && slices.Equal(gaps, gapsOf(l.text)) &&
		!bytes.Equal(number.Find(l.text), number.Find(first.text)); l = r.nextLine() {
		for _, word := range signedNumber.FindAll(l.text, -1)[start : len(gaps)-1] {
			r.list(l.at)
			list.add(integerAt(word, l.at), l.at)
		}
		r.skipLine()
	}
	if repeats(gaps, 1) {
		r.emitColumns(first.at, list)
		return
	}
	isSwapped := isColumnFirst(strings.Join(gaps[start:start+3], ""))
	r.emit(first.at, r.boardOfPairs(list, first.at, !isPlainGap(gaps[start+1]), isSwapped))
}

// isColumnFirst reports whether text names a column, and then a row.
func isColumnFirst(text string) bool {
	names := rowOrColumn.FindAllStringSubmatch(text, 2)
	return len(names) == 2 && names[0][1] == "" && names[1][1] != ""
}

// boardOfPairs reads a whole board from a row and a column for each queen. If the
// rows are keys, as in Q_0=2, they may count from another base than the columns.
func (r *reader) boardOfPairs(list *numbers, at place, areKeys, isSwapped bool) Entry {
	e, rows, cols := Entry{N: list.count / 2, form: Squares}, new(numbers), new(numbers)
	for pair := range slices.Chunk(slices.Collect(list.minus(0)), 2) {
		if isSwapped {
			slices.Reverse(pair)
		}
		rows.add(pair[0], at)
		cols.add(pair[1], at)
		e.rest.Queens = append(e.rest.Queens, nqueens.Square{Row: pair[0], Col: pair[1]})
	}
	if r.heading.waiting && e.N < r.heading.n || rows.max.value > e.N || e.N < 3 && cols.max.value > e.N {
		at.fail("these squares are not a whole board, so they may be queens or blocked; %s", howToConstrain)
	}
	rowBase := min(max(rows.min.value, 0), 1)
	if !areKeys {
		cols, rowBase = list, r.baseOf(list, e.N, at, nil)
	}
	colBase := r.baseOf(cols, e.N, at, &rowBase)
	rows.checkRange(rowBase, rowBase+e.N-1, "rows")
	for i, s := range e.rest.Queens {
		e.rest.Queens[i] = nqueens.Square{Row: s.Row - rowBase, Col: s.Col - colBase}
	}
	return e
}
