package notation

import (
	"cmp"
	"fmt"
	"strconv"
)

// JSON, Essence, MiniZinc, ASP and the lists that Python, Java and Go print
// differ only in punctuation, so one lenient grammar reads them all:
//
//	value = word | string | open { [ name ":" ] value [ "," | ";" ] } close
//
// No JSON library would do: most of these are not JSON, and a list of 10⁸
// numbers has to fit in 4 bytes a number.

// A value is a word, a string or a list.
type value struct {
	at     place
	name   string // in an object
	text   []byte // of a word or string
	isList bool
	nums   *numbers // a list's items while all are numbers
	items  []value  // otherwise
}

func (v value) isEmptyList() bool { return v.isList && v.nums == nil && len(v.items) == 0 }
func (v value) isObject() bool    { return len(v.items) > 0 && v.items[0].name != "" }
func (v value) isPair() bool      { return v.nums != nil && v.nums.count == 2 }

func (v value) pair() (first, second int) { return int(v.nums.last[0]), int(v.nums.last[1]) }

func (v value) integer() (int, error) {
	if v.isList {
		return 0, v.at.errorf("expected a whole number, but found a list")
	}
	if number, ok := parseInteger(v.text); ok {
		return number, nil
	}
	return 0, notInteger(v.text, v.at)
}

// numbers returns the items of a list that must hold nothing else.
func (v value) numbers() (*numbers, error) {
	if !v.isList {
		return nil, v.at.errorf("expected a list, but found %s", quote(v.text))
	}
	if v.nums != nil {
		return v.nums, nil
	}
	list := new(numbers)
	for _, item := range v.items {
		number, err := item.integer()
		if err != nil {
			return nil, err
		}
		list.add(number, item.at)
	}
	return list, nil
}

// spelledOut returns a list's items, with its numbers as words.
func (v value) spelledOut() []value {
	if v.nums == nil {
		return v.items
	}
	var items []value
	for number := range v.nums.minus(0) {
		items = append(items, value{at: v.at, text: strconv.AppendInt(nil, int64(number), 10)})
	}
	return items
}

// skipSpace passes white space and comments.
func (p *parser) skipSpace() {
	for {
		switch c := p.peek(0); {
		case whitespace[c]:
			p.skip(1)
		case c == '%' || c == '$' || c == '/' && p.peek(1) == '/', c == '#' && p.peek(1) == ' ' && hasWord(p.peekLine(0, 8)):
			p.skipLine()
		case !p.skipBlockComment():
			return
		}
	}
}

func (p *parser) skipBlockComment() bool {
	if p.peek(0) != '/' || p.peek(1) != '*' {
		return false
	}
	start := p.at
	for p.skip(2); p.peek(0) != '*' || p.peek(1) != '/'; p.skip(1) {
		if p.peek(0) == 0 {
			p.err = cmp.Or(p.failure(), start.errorf("this comment is never closed"))
			return true
		}
	}
	p.skip(2)
	return true
}

var closers = [256]byte{'[': ']', '(': ')', '{': '}'}

// parseValue reads the value that comes next, inside depth brackets.
func (p *parser) parseValue(depth int) (value, error) {
	v := value{at: p.at}
	switch c := p.peek(0); {
	case closers[c] != 0:
		return p.parseList(depth, nil)
	case c == '"' || c == '\'':
		return p.parseString(c)
	}
	v.text = p.peekWhile(wordBytes)
	switch {
	case len(v.text) == 0:
		return v, p.unexpected("a value")
	case len(v.text) > maxLine:
		return v, v.at.errorf("a word may be at most %d bytes long", maxLine)
	}
	if p.skip(len(v.text)); string(v.text) != "array1d" || p.peek(0) != '(' {
		return v, nil
	}
	// MiniZinc writes array1d(1..4, [2, 4, 1, 3]).
	call, err := p.parseList(depth, nil)
	if err != nil || len(call.items) != 2 {
		return v, err
	}
	return call.items[1], nil
}

// parseString leaves escapes as they are: no string that matters has any.
func (p *parser) parseString(mark byte) (value, error) {
	v := value{at: p.at}
	end := 1
	for ; p.peek(end) != mark; end++ {
		if p.peek(end) == '\\' {
			end++
		}
		if c := p.peek(end); c == 0 || c == '\n' {
			return v, v.at.errorf("this string is not closed on its line")
		}
		if end > maxLine {
			return v, v.at.errorf("a string may be at most %d bytes long", maxLine)
		}
	}
	v.text = p.unread[1:end]
	p.skip(end + 1)
	return v, nil
}

// parseList reads a list or an object. If its first item is a whole board and
// stream is not nil, the items go to stream instead of being kept.
func (p *parser) parseList(depth int, stream func(value) error) (value, error) {
	list := value{at: p.at, isList: true}
	if depth == maxDepth {
		return list, p.at.errorf("brackets may be nested at most %d deep", maxDepth)
	}
	closer := closers[p.peek(0)]
	p.skip(1)
	for first := true; ; first = false {
		if p.skipSpace(); p.accept(closer) {
			return list, nil
		}
		if c := p.peek(0); c == 0 || c == ']' || c == ')' || c == '}' {
			return list, p.unexpected(fmt.Sprintf("%c to close the bracket on line %d, column %d", closer, list.at.line, list.at.column))
		}
		isNumber := isDigit(p.peek(0)) || p.peek(0) == '-'
		item, err := p.parseItem(depth + 1)
		if err != nil {
			return list, err
		}
		if first && !holdsBoard(item) {
			stream = nil
		}
		if stream != nil {
			err = stream(item)
		} else {
			err = p.appendItem(&list, item, isNumber)
		}
		if err != nil {
			return list, err
		}
		if p.accept(';') {
			err = p.skipIndexDomain(depth + 1)
		} else {
			p.accept(',')
		}
		if err != nil {
			return list, err
		}
	}
}

// parseItem reads a value, with its name if it has one, and the space after it.
func (p *parser) parseItem(depth int) (value, error) {
	item, err := p.parseValue(depth)
	if p.skipSpace(); err != nil || len(item.text) == 0 || !p.accept(':') {
		return item, err
	}
	p.skipSpace()
	named, err := p.parseValue(depth)
	named.name = string(item.text)
	p.skipSpace()
	return named, err
}

func (p *parser) appendItem(list *value, item value, isNumber bool) error {
	number, ok := parseInteger(item.text)
	switch {
	case ok && isNumber && item.name == "" && list.items == nil:
		if list.nums == nil {
			list.nums = new(numbers)
		}
		return addNumber(list.nums, number, item.at)
	case list.nums != nil && (list.nums.count > maxGridN || !list.nums.areBits()):
		if _, err := item.integer(); err != nil {
			return err
		}
		return addNumber(list.nums, number, item.at)
	}
	list.items, list.nums = append(list.spelledOut(), item), nil
	return p.list(item.at)
}

func (l *numbers) areBits() bool { return l.least.value >= 0 && l.most.value <= 1 }

// skipIndexDomain passes the end of Essence's [2, 4, 1, 3; int(1..4)].
func (p *parser) skipIndexDomain(depth int) error {
	if p.skipSpace(); string(p.peekLine(0, len("int("))) != "int(" {
		return nil
	}
	p.skip(len("int"))
	_, err := p.parseList(depth, nil)
	return err
}
