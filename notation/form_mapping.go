package notation

import (
	"slices"
	"strings"

	"github.com/nqueens/nqueens"
	"github.com/nqueens/nqueens/internal/message"
	"github.com/nqueens/nqueens/internal/pattern"
)

// A mapping is text that repeats one pattern with a row and a column in it, along a
// line or down several: "Q_0=1, Q_1=3, ...", "(0,1) (1,3) ..." or "row 0: column 1".
// The pattern's words do not matter, except to tell if the column comes first.

// gapsOf returns what stands around the numbers of text, without blanks, and without punctuation at its ends.
func gapsOf(text []byte) []string {
	gaps := pattern.SignedNumber.Split(strings.Trim(pattern.SetToOne.ReplaceAllString(string(text), "$1="), " \t,;.[]{}"), -1)
	for i, gap := range gaps {
		gaps[i] = strings.Join(strings.Fields(gap), "")
	}
	return gaps
}

func isPlainGap(gap string) bool { return strings.Trim(gap, `,;|"'`) == "" }

// repeats reports whether the gaps between the numbers repeat with a period, which is 1 in a list
// and 2 in a row of pairs. It wants at least four numbers, or three pairs.
func repeats(gaps []string, period int) bool {
	count := len(gaps) - 1
	return count >= 2*period+2 && count%period == 0 && slices.Equal(gaps[1+period:count], gaps[1:count-period])
}

func startsMapping(r *reader, l line) bool {
	// Plain lists and titles with one number are the commonest lines, so they are ruled out first.
	if l.next == 0 || pattern.PlainList.Match(l.head()) || len(pattern.Number.FindAll(l.text, 2)) < 2 || pattern.NotMapping.Match(l.text) {
		return false
	}
	gaps := gapsOf(l.text)
	switch count := len(gaps) - 1; {
	case count == 2 && r.expectedN == 1 && r.count == 0:
		return gaps[0] != "" && pattern.MappingWords.MatchString(strings.Join(gaps, ""))
	case repeats(gaps, 1): // such as 1->3->0->2
		return !isPlainGap(gaps[1]) && !hasWord([]byte(gaps[0]+gaps[1]))
	case count != 2 && (count != 3 || gaps[1] == gaps[2] || isPlainGap(gaps[1]) || strings.Trim(gaps[2], "]") == "="):
		return repeats(gaps, 2)
	}
	// Lines such as "0 1" and "1 2" are boards of size 2. A mapping needs a larger number, or words between the two.
	lines := 1
	isLarge := !isPlainGap(gaps[len(gaps)-2]) || pattern.SetToOne.Match(l.text) || hasPairPastTwo(l.text)
	for _, below := range r.linesBelow(l, 3, nil) {
		if !slices.Equal(gaps, gapsOf(below.text)) {
			break
		}
		lines++
		isLarge = isLarge || hasPairPastTwo(below.text)
	}
	return lines > 1 && isLarge && !r.hasLabel() && !pattern.Measure.Match(l.text)
}

// hasPairPastTwo reports whether either of the last two numbers of text is more than 2.
func hasPairPastTwo(text []byte) bool {
	numbers := pattern.Number.FindAll(text, -1)
	return slices.ContainsFunc(numbers[len(numbers)-2:], func(number []byte) bool {
		value, _ := parseDigits(number)
		return value > 2
	})
}

func readMapping(r *reader, first line) {
	gaps := gapsOf(first.text)
	list := new(numbers)
	r.checkMappingWords(first)
	start := 0 // of the row and the column; a third number before them counts the queens
	if len(gaps) == 4 {
		start = 1
	}
	isSwapped := isColumnFirst(strings.Join(gaps[start:start+3], ""))
	rowOf := func(l line) string {
		if isSwapped {
			return string(pattern.Number.FindAll(l.text, start+2)[start+1])
		}
		return string(pattern.Number.Find(l.text))
	}
	// The next board begins where the first row comes again.
	var lines []line
	for l := first; list.count == 0 || len(gaps) <= 4 && slices.Equal(gaps, gapsOf(l.text)) &&
		rowOf(l) != rowOf(first); l = r.nextLine() {
		for _, word := range pattern.SignedNumber.FindAll(l.text, -1)[start : len(gaps)-1] {
			value, _ := parseInteger(word) // One that is too large is off any board.
			r.countItem(l.at)
			list.add(value, l.at)
		}
		lines = append(lines, l)
		r.skipLine()
	}
	if repeats(gaps, 1) {
		r.emitColumns(first.at, list)
		return
	}
	read := func() Entry { return r.boardOfPairs(list, first.at, !isPlainGap(gaps[start+1]), isSwapped) }
	if !r.hasLabel() {
		r.label = line{text: first.text[:pattern.Number.FindAllIndex(first.text, 2)[1][0]], at: first.at}
	}
	isBare := isPlainGap(strings.Join(gaps, "")) // Lines of nothing but numbers may be a list that is broken in two.
	if isBare || len(gaps) > 4 && list.count/2 >= r.expectedN || r.expectedN == 1 {
		r.emit(first.at, read())
		return
	}
	// A search never places a queen that is attacked, so squares that fill a board in order and attack are a board.
	size, isInOrder := filledSize(list)
	if size >= 4 && isInOrder && hasAttack(list) {
		r.emit(first.at, read())
		return
	}
	r.addDoubtful(doubtful{lines: lines, label: r.label, kind: r.kindOf(Squares), size: size, read: read})
}

// checkMappingWords keeps a puzzle from taking "q[1] != 2" or "no queen at (1, 2)" for a queen.
func (r *reader) checkMappingWords(l line) {
	if !r.wantsSolutions && !pattern.MappingWords.MatchString(strings.Join(gapsOf(l.text), "")) {
		r.refuseInPuzzle(l)
	}
}

// filledSize returns the number of pairs in list if they lie on a board of that size,
// with one in each row or one in each column. Otherwise it returns 0.
func filledSize(list *numbers) (size int, isInOrder bool) {
	n := list.count / 2
	var sides [2][]int
	for i, value := range slices.Collect(list.minus(0)) {
		sides[i%2] = append(sides[i%2], value)
	}
	for _, values := range sides {
		if low := slices.Min(values); low < 0 || slices.Max(values) >= n+min(low, 1) {
			return 0, false
		}
		if len(slices.Compact(slices.Sorted(slices.Values(values)))) == n {
			size = n
			isInOrder = isInOrder || slices.IsSorted(values)
		}
	}
	return size, isInOrder
}

func hasAttack(list *numbers) bool {
	p := nqueens.Puzzle{N: list.max.value + 1}
	for pair := range slices.Chunk(slices.Collect(list.minus(0)), 2) {
		p.Queens = append(p.Queens, nqueens.Square{Row: pair[0], Col: pair[1]})
	}
	return len(slices.Collect(p.Attacks())) > 0
}

// isColumnFirst reports whether text names a column, and then a row.
func isColumnFirst(text string) bool {
	names := pattern.RowOrColumn.FindAllStringSubmatch(text, 2)
	return len(names) == 2 && names[0][1] == "" && names[1][1] != ""
}

// boardOfPairs reads a whole board from a row and a column for each queen. If the
// rows are keys, as in Q_0=2, they may count from another base than the columns.
func (r *reader) boardOfPairs(list *numbers, at place, areKeys, isSwapped bool) Entry {
	e := Entry{N: list.count / 2, form: Squares}
	rows := new(numbers)
	cols := new(numbers)
	for pair := range slices.Chunk(slices.Collect(list.minus(0)), 2) {
		if isSwapped {
			slices.Reverse(pair)
		}
		rows.add(pair[0], at)
		cols.add(pair[1], at)
		e.rest.Queens = append(e.rest.Queens, nqueens.Square{Row: pair[0], Col: pair[1]})
	}
	if r.size.waiting && e.N < r.size.n || rows.max.value > e.N || e.N < 3 && cols.max.value > e.N {
		at.fail("these squares are not a whole board, so they may be queens or blocked; %s", howToConstrain)
	}
	rowBase := min(max(rows.min.value, 0), 1)
	if !areKeys {
		cols, rowBase = list, r.baseOf(list, e.N, at, nil)
	}
	colBase := r.baseOf(cols, e.N, at, &rowBase)
	rows.checkRange(rowBase, rowBase+e.N-1, message.Phrase("rows"))
	for i, s := range e.rest.Queens {
		e.rest.Queens[i] = nqueens.Square{Row: s.Row - rowBase, Col: s.Col - colBase}
	}
	return e
}
