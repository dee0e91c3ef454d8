package notation

import (
	"bytes"
	"cmp"
	"iter"
	"math"
	"slices"
	"strconv"

	"github.com/nqueens/nqueens/internal/message"
	"github.com/nqueens/nqueens/internal/pattern"
)

// JSON, Essence, MiniZinc, ASP and the lists that Python, Java and Go print
// differ only in punctuation, so one lenient grammar reads them all:
//
//	value = word | string | [ word ] list | "[|" items { "|" items } "|]"
//	list  = open items close
//	items = { [ name ( ":" | "=" | "=>" ) ] value [ "," | ";" ] }
//
// No JSON library would do: most of these are not JSON, and a list of 10⁸
// numbers has to fit in 4 bytes a number.

// A value is a word, a string or a list.
type value struct {
	at               place
	name             string // in an object
	text             []byte // of a word or string
	isList, isQuoted bool
	nums             *numbers // a list's items while all are numbers
	items            []value  // otherwise
	allPairs         []pair   // of a long list of pairs, whose items are then only the first few
}

func (v value) isEmptyList() bool { return v.isList && v.nums == nil && len(v.items) == 0 }
func (v value) isObject() bool    { return len(v.items) > 0 && v.items[0].name != "" }
func (v value) integer() int      { return integerAt(v.text, v.at) }

// numbers returns the items of a list that must hold nothing else.
func (v value) numbers() *numbers {
	if !v.isList {
		v.at.fail("expected a list, but found %s", quote(v.text))
	}
	list := cmp.Or(v.nums, new(numbers))
	for _, item := range v.items {
		list.add(item.integer(), item.at)
	}
	return list
}

func (v value) length() int {
	return max(len(v.items), len(v.allPairs), cmp.Or(v.nums, new(numbers)).count)
}

// spelledOut returns a list's items, with its numbers as words and its pairs as lists.
func (v value) spelledOut() (items []value) {
	for _, p := range v.allPairs {
		items = append(items, value{at: p.at, isList: true, nums: p.numbers()})
	}
	if v.allPairs != nil {
		return items
	} else if v.nums == nil {
		return v.items
	}
	for number := range v.nums.minus(0) {
		items = append(items, value{at: v.at, text: numberText(number)})
	}
	return items
}

var closers = [256]byte{'[': ']', '(': ')', '{': '}'}

// parseValue reads the value that comes next, inside depth brackets.
func (r *reader) parseValue(depth int) value {
	switch c := r.peek(0); {
	case closers[c] != 0:
		return r.parseList(depth, nil)
	case c == '"' || c == '\'':
		return r.parseString(c)
	}
	v := value{at: r.at, text: r.peekWhile(wordBytes)}
	if len(v.text) == 0 || len(v.text) > maxLine {
		r.unexpected(message.Phrase("a value"))
	}
	r.skip(len(v.text))
	if r.peek(0) == '(' && isLetter(v.text[0]) {
		if !bytes.HasPrefix(v.text, []byte("array")) && string(v.text) != "int" {
			r.refuseInPuzzle(line{text: v.text, at: v.at})
		}
		return valueOfCall(string(v.text), r.parseList(depth, nil))
	}
	return v
}

// valueOfCall returns the data in array([1, 3]), array1d(1..2, [2, 4]), int64(3) or Square(0, 1).
func valueOfCall(name string, call value) value {
	args := call.spelledOut()
	switch {
	case name == "array2d" && len(args) == 3:
		from, to, _ := bytes.Cut(args[1].text, []byte(".."))
		width := integerAt(to, args[1].at) - integerAt(from, args[1].at) + 1
		matrix := value{at: call.at, isList: true}
		for cells := range slices.Chunk(args[2].spelledOut(), max(width, 1)) {
			matrix.items = append(matrix.items, value{at: cells[0].at, isList: true, items: cells})
		}
		return matrix
	case len(args) == 1, len(args) == 2 && !args[0].isList && args[1].isList:
		return args[len(args)-1]
	}
	return call
}

// parseString leaves escapes as they are: no string that matters has any.
func (r *reader) parseString(mark byte) value {
	v := value{at: r.at, isQuoted: true}
	end := 1
	for ; r.peek(end) != mark; end++ {
		if r.peek(end) == '\\' {
			end++
		}
		if c := r.peek(end); c == 0 || c == '\n' || end > maxLine {
			v.at.fail("this string is not closed on its line, and may have at most %d bytes", maxLine)
		}
	}
	v.text = r.unread[1:end]
	r.skip(end + 1)
	return v
}

// parseList reads a list, an object or a matrix. If its first item is a whole board
// and stream is not nil, the items go to stream instead of being kept.
func (r *reader) parseList(depth int, stream func(value)) value {
	at := r.at
	closer := closers[r.peek(0)]
	if depth == maxDepth {
		at.fail("brackets may be nested at most %d deep", maxDepth)
	}
	r.skip(1)
	if closer != ']' || !r.accept('|') {
		return r.parseItems(at, closer, depth+1, stream)
	}
	matrix := value{at: at, isList: true}
	for r.skipSpace(); !r.accept(']'); r.skipSpace() {
		r.skip(len(pattern.IndexLabels.Find(r.peekLine(0, 16*maxHead))))
		row := r.parseItems(r.at, '|', depth+1, nil)
		if !row.isEmptyList() {
			r.appendItem(&matrix, row)
		}
	}
	return matrix
}

func (r *reader) parseItems(at place, closer byte, depth int, stream func(value)) value {
	list := value{at: at, isList: true}
	for first := true; ; first = false {
		r.skipSpace()
		if r.accept(closer) {
			return list
		}
		if c := r.peek(0); c == 0 || c == ']' || c == ')' || c == '}' {
			r.unexpected(message.Errorf("%c to close the bracket on line %d, column %d", closer, at.line, at.column))
		}
		item := r.parseItem(depth)
		if first && stream != nil && !holdsBoard(item) {
			stream = nil
		}
		switch {
		case item.name == "dtype" && closer == ')': // NumPy's name for the type of the numbers
		case stream != nil:
			stream(item)
		default:
			r.appendItem(&list, item)
		}
		if !r.accept(',') && r.accept(';') {
			r.skipSpace()
			if string(r.peekLine(0, len("int("))) == "int(" { // as in Essence's [2, 4, 1, 3; int(1..4)]
				r.parseValue(depth)
			}
		}
	}
}

// parseItem reads a value, with its name if it has one, and the space after it.
func (r *reader) parseItem(depth int) value {
	item := r.parseValue(depth)
	r.skipSpace()
	if len(item.text) == 0 || !r.accept(':') && !r.accept('=') {
		return item
	}
	r.accept('>')
	r.skipSpace()
	named := r.parseValue(depth)
	named.name = string(item.text)
	r.skipSpace()
	return named
}

// maxPairValues is how many items of a list of pairs are kept as values, to show what kind of list it is.
const maxPairValues = 4

// appendItem keeps a list's items as numbers for as long as it can.
func (r *reader) appendItem(list *value, item value) {
	number, ok := parseInteger(item.text)
	isRowOfBits := list.nums == nil && len(item.text) > 1 && len(bytes.Trim(item.text, "01")) == 0 && item.isQuoted
	switch {
	case ok && !isRowOfBits && item.name == "" && list.items == nil:
		if list.nums == nil {
			list.nums = new(numbers)
		}
		list.nums.add(number, item.at)
	case list.nums != nil && !item.isList && (list.nums.count > maxGridN || !list.nums.areBits()):
		list.nums.add(item.integer(), item.at)
	case list.nums != nil:
		list.items = append(list.spelledOut(), item)
		list.nums = nil
	case len(list.items) == maxPairValues && list.holdsSquares() && !list.isObject():
		r.countItem(item.at)
		list.allPairs = append(list.pairs("[row, col]"), item.pair("[row, col]"))
	default:
		r.countItem(item.at)
		list.items = append(list.items, item)
	}
}

// numbers is a list of integers, at 4 bytes each. It grows in chunks, so that a
// long one is never copied. Its extremes are all that a range check needs.
type numbers struct {
	full     [][]int32
	last     []int32
	count    int
	min, max extreme
}

type extreme struct {
	value int
	at    place
}

func (l *numbers) add(value int, at place) {
	const chunkSize = 1 << 16
	if l.count == maxN {
		at.fail("a board may have at most %d columns", maxN)
	}
	if l.count == 0 || value < l.min.value {
		l.min = extreme{value, at}
	}
	if l.count == 0 || value > l.max.value {
		l.max = extreme{value, at}
	}
	if len(l.last) == chunkSize {
		l.full, l.last = append(l.full, l.last), make([]int32, 0, chunkSize)
	}
	l.last = append(l.last, int32(value))
	l.count++
}

// minus yields each number less base.
func (l *numbers) minus(base int) iter.Seq[int] {
	return func(yield func(int) bool) {
		for _, chunk := range append(slices.Clip(l.full), l.last) {
			for _, value := range chunk {
				if !yield(int(value) - base) {
					return
				}
			}
		}
	}
}

func (l *numbers) areBits() bool { return l.min.value >= 0 && l.max.value <= 1 }

// checkRange fails unless every number is from low to high; a phrase or a message says what they are.
func (l *numbers) checkRange(low, high int, what any) {
	for _, e := range []extreme{l.min, l.max} {
		if l.count > 0 && (e.value < low || e.value > high) {
			e.at.fail("%d is off the board, where %s run from %d to %d", e.value, what, low, high)
		}
	}
}

func startsNumber(text []byte) bool { return digits.span(bytes.TrimPrefix(text, []byte("-"))) > 0 }

// parseInteger reads a whole number, which a spreadsheet or NumPy may have
// written as 3.0 or 3e+00. It fails for one that is too large for any board.
func parseInteger(word []byte) (int, bool) {
	if value, ok := parseDigits(word); ok || !startsNumber(word) || !decimalBytes.holdsAll(word) {
		return value, ok && value < tooLarge
	}
	value, err := strconv.ParseFloat(string(word), 64)
	isWhole := err == nil && value == math.Trunc(value)
	return int(min(value, tooLarge)), isWhole && math.Abs(value) < tooLarge
}

// integerAt is parseInteger for a word that has to be a number.
func integerAt(word []byte, at place) int {
	value, ok := parseInteger(word)
	if word == nil {
		at.fail("expected a whole number, but found a list")
	} else if !ok && value > maxN {
		at.fail("%s is too large; a board's size may be at most %d", quote(word), maxN)
	} else if !ok {
		at.fail("expected a whole number, but found %s", quote(word))
	}
	return value
}

func numberText(value int) []byte { return strconv.AppendInt(nil, int64(value), 10) }
