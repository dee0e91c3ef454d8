package notation

import (
	"bytes"
	"cmp"
	"slices"

	"github.com/nqueens/nqueens/internal/message"
	"github.com/nqueens/nqueens/internal/pattern"
)

var numberBytes = classOf("0123456789 \t,")

// startsColumns accepts a line of numbers, even a damaged one, but not a title such as "8 queens".
func startsColumns(r *reader, l line) bool {
	text := padding.trim(l.head())
	if r.hasLabel() && r.expectedN == 1 {
		return r.count == 0 && digits.holdsAll(text) && (pattern.Serial.Match(r.label.text) || pattern.Ordinal.Match(r.label.text))
	} else if r.hasLabel() {
		return pattern.ThreeNumbers.Match(text) && (!r.hasLooseLabel() || !bytes.ContainsAny(r.label.text, ":="))
	}
	return startsNumber(text) && (numberBytes.holdsAll(text) || !pattern.Numbering.Match(text) &&
		(!hasWord(text) && !pattern.Measure.Match(text) && !isDecimal(text) || pattern.TwoNumbers.Match(text[:min(len(text), wordBytes.span(text)+3)]) &&
			!bytes.Contains(text[1:wordBytes.span(text)], []byte("-"))))
}

// isDecimal reports whether text is one number with a fraction or with commas for its thousands.
func isDecimal(text []byte) bool {
	return len(pattern.Quantity.Find(text)) == len(text)
}

// readColumns reads a line of numbers.
func readColumns(r *reader, l line) {
	text := padding.trim(l.text)
	if wordBytes.holdsAll(text) && r.readLoneNumber(line{text, l.at, l.next}) {
		return
	}
	r.skipWhile(padding)
	first := line{text: r.peekWhile(digits), at: r.at}
	serial, _ := parseDigits(first.text)
	if serial == r.count+1 && !r.hasLabel() && pattern.NumberedList.Match(l.text) {
		r.unsure.add(first)
		r.skip(len(first.text))
	}
	list := &numbers{last: make([]int32, 0, 16)}
	r.eachWordOfLine("a column", func(word []byte) { list.add(integerAt(word, r.at), r.at) })
	isRepeated := serial == r.count+1 && slices.Contains(list.last[1:], list.last[0])
	if isRepeated && r.hasLooseLabel() && !pattern.Number.Match(r.label.text) {
		first.fail("%s may be the board's number or its first column; put a colon after the label")
	}
	r.emitColumns(first.at, list)
}

// readLoneNumber reads a number that has a line to itself. It is a size, a total, a board's serial number,
// a board in digits among others, or else the top of a list. It returns false if it is a list of one column.
func (r *reader) readLoneNumber(l line) bool {
	next := r.lineAfter(l)
	value, isSmall := parseInteger(l.text)
	second, goesOn := parseInteger(padding.trim(next.text))
	third, hasThird := parseInteger(padding.trim(r.lineAfter(next).text))
	switch {
	case r.count > 0 && (r.at.column > 1 || r.expectedN == 1):
		r.passText() // It follows a board on the same line, or the only board of size 1.
	case r.expectedN == 1 && value <= 1 && (!goesOn || second == 1):
		return false
	case r.opts.From == "" && digits.holdsAll(l.text) && len(l.text) >= max(r.last.N-1, 3) && (r.hasDigits ||
		value == 0 || pattern.IsBoardInDigits(l.text) && (len(l.text) == r.expectedN || pattern.IsBoardInDigits(next.text))):
		list := new(numbers)
		for _, digit := range l.text {
			list.add(int(digit-'0'), l.at)
		}
		r.skipLine()
		r.hasDigits = true
		r.emitColumns(l.at, list)
	case isSmall && goesOn && (hasThird || r.expectedN < 2) && (r.opts.From == "" || max(value, second, third) > 1):
		r.readColumnsDownward(l.at)
	case !goesOn && value == r.count+1 && r.unsure.count == r.count && len(next.text) > 0 && !hasWord(next.text):
		r.unsure.add(l)
		r.passText()
	case digits.holdsAll(l.text) && (!isSmall && r.count > 0 ||
		r.expectedN > 0 && value != r.expectedN ||
		r.wantsSolutions && r.last.N > 1 && value <= 1 && len(next.text) == 0):
		r.passText() // It is a total.
	case pattern.IsBoardInDigits(l.text):
		l.at.fail("this may be a size, or a board with a digit for each column; "+
			"write the size as n = %d, or put spaces between the digits", value)
	case integerAt(l.text, l.at) > 1:
		r.skipLine()
		r.setSize(value, l.at)
		r.size.digits = l.text
	default:
		return false
	}
	return true
}

func (r *reader) readColumnsDownward(at place) {
	list := new(numbers)
	for l := r.nextLine(); len(l.text) > 0; l = r.nextLine() {
		if value, ok := parseInteger(padding.trim(l.text)); ok {
			list.add(value, l.at)
		} else if !padding.holdsAll(l.text) {
			break
		}
		r.skipLine()
	}
	if first := int(list.last[0]); r.opts.From == "" && list.full == nil && first == list.count-1 {
		at.fail("%d may be the size or the first column; write the size as n = %[1]d, or add --from cols", first)
	}
	r.emit(at, r.boardOfColumns(list, at, nil))
}

// emitColumns yields a list of numbers that has no field's name to say what it is.
func (r *reader) emitColumns(at place, list *numbers) {
	placed := list.count
	if list.min.value == -1 { // Programs write that for a row without a queen.
		placed = countFunc(slices.Collect(list.minus(0)), func(col int) bool { return col >= 0 })
	}
	switch {
	case isModel(list) || r.opts.From == DIMACS:
		r.emitModel(at, list)
	case r.areCells(list):
		at.fail("this looks like a row of a grid, which must be alone on its line; " +
			"if it lists a board's columns, add --from cols")
	case placed < r.expectedN:
		r.addDoubtful(doubtful{
			lines: []line{{text: r.current.text, at: at}}, label: r.label, kind: r.kindOf(Cols), size: max(placed, 1),
			read: func() Entry { return r.boardOfColumns(list, at, nil) },
		})
	default:
		r.emit(at, r.boardOfColumns(list, at, nil))
	}
}

// areCells reports whether a list of numbers is likelier to be a row of a grid than a board.
func (r *reader) areCells(list *numbers) bool {
	return r.opts.From == "" && list.count > 2 && list.areBits() && (!r.wantsSolutions || r.shownBase == nil)
}

func (r *reader) boardOfColumns(list *numbers, at place, usualBase *int) Entry {
	return Entry{N: list.count, cols: list, base: r.baseOf(list, list.count, at, usualBase), form: Cols}
}

// baseOf returns the number that list gives to the first of n columns, and checks that all
// are on the board. A list that does not show it has the usual base, or that of the last list.
func (r *reader) baseOf(list *numbers, n int, at place, usual *int) int {
	if list.min.value <= 0 || list.max.value >= n {
		usual = new(min(max(list.min.value, 0), 1))
		r.shownBase = usual
	}
	usual = cmp.Or(r.opts.Base, usual, r.shownBase)
	what := message.Errorf("columns")
	switch {
	case r.expectedN > 0 && max(list.count-r.expectedN, r.expectedN-list.count) <= 1:
		// A list of about the expected length is a board even with columns that are off it, and is graded as wrong.
		return r.baseOr(*cmp.Or(usual, new(0)))
	case usual == nil:
		at.fail("this list holds neither 0 nor %d, so its columns may count from 0 or from 1; "+
			"say which with --base 0 or --base 1", n)
	case list.max.value > n:
		// Columns are probably missing, so the message names the length of the list.
		what = message.Errorf("the columns of a list of %d", n)
	case r.opts.Base != nil:
		what = message.Errorf("by --base, columns")
	}
	list.checkRange(*usual, *usual+n-1, what)
	return r.baseOr(*usual)
}

// eachWordOfLine calls use at each word of the line, however long, and passes the
// line's end. Two commas with nothing between them mean that a word is missing.
func (r *reader) eachWordOfLine(what message.Phrase, use func(word []byte)) {
	for delimiters := 0; ; {
		switch c := r.peek(0); {
		case c == ',' || c == ';' || c == '|':
			delimiters++
			fallthrough
		case padding[c]:
			r.skip(1)
		case c == 0 || c == '\n' || commentStarts[c] && startsComment(r.peekLine(0, maxHead)):
			r.skipLine()
			return
		case c == '#':
			r.refuseInPuzzle(r.lineAt(0)) // It may number a board, or mark a blocked square.
			r.skipLine()
			return
		case !wordBytes[c]:
			r.unexpected(what)
		case delimiters > 1:
			r.at.fail("%s is missing before this one", what)
		default:
			word := r.peekWhile(wordBytes)
			use(word)
			r.skip(len(word))
			delimiters = 0
		}
	}
}
