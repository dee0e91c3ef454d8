package notation

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/nqueens/nqueens/internal/message"
	"github.com/nqueens/nqueens/internal/pattern"
)

// A place is a line and column of the input.
type place struct{ line, column int }

// fail ends the reading with an error at p.
func (p place) fail(format string, args ...any) {
	reason := message.Errorf(format, args...)
	if strings.ContainsRune(reason.Error(), utf8.RuneError) {
		reason = message.Errorf("%w; some of its bytes are not UTF-8, so save the file as UTF-8", reason)
	}
	panic(abort{p.errorOf(reason)})
}

func (p place) errorOf(reason error) error {
	return &ParseError{p.line, p.column, reason.Error(), reason}
}

// A source is decoded input with any amount of lookahead. Slices of it stay
// valid, since it never writes over what it has read.
type source struct {
	in     *bufio.Reader
	unread []byte
	at     place // of unread[0]
}

// peek returns the byte at offset i, or 0 past the end.
func (s *source) peek(i int) byte {
	for i >= len(s.unread) {
		if !s.fill() {
			return 0
		}
	}
	return s.unread[i]
}

// peekWhile returns the bytes of a class that come next, up to one past maxLine.
func (s *source) peekWhile(class *byteClass) []byte {
	n := class.span(s.unread)
	for n == len(s.unread) && n <= maxLine && s.fill() {
		n += class.span(s.unread[n:])
	}
	return s.unread[:min(n, maxLine+1)]
}

// peekLine returns up to maxLen bytes of the line at an offset, without its end.
func (s *source) peekLine(offset, maxLen int) []byte {
	end := offset
	for end < offset+maxLen && s.peek(end) != 0 {
		part, _, found := bytes.Cut(s.unread[end:min(len(s.unread), offset+maxLen)], []byte("\n"))
		end += len(part)
		if found {
			break
		}
	}
	return s.unread[min(offset, len(s.unread)):min(end, len(s.unread))]
}

// skip passes n bytes that have been peeked at.
func (s *source) skip(n int) {
	at := s.at
	for _, c := range s.unread[:n] {
		if c == '\n' {
			at = place{at.line + 1, 1}
		} else if utf8.RuneStart(c) {
			at.column++
		}
	}
	s.at = at
	s.unread = s.unread[n:]
}

func (s *source) skipWhile(class *byteClass) {
	for class[s.peek(0)] {
		s.skip(len(s.peekWhile(class)))
	}
}

// skipLine passes the rest of the line, however long, and its end.
func (s *source) skipLine() {
	for s.peek(0) != 0 && !s.accept('\n') {
		length := len(s.peekLine(0, maxLine))
		s.at.column = s.at.column + length
		s.unread = s.unread[length:]
	}
}

// accept passes c if it comes next.
func (s *source) accept(c byte) bool {
	found := s.peek(0) == c
	if found {
		s.skip(1)
	}
	return found
}

// unexpected fails at whatever comes next. A phrase or a message says what should have come.
func (s *source) unexpected(want any) {
	if s.peek(0) == 0 || s.peek(0) == '\n' {
		s.at.fail("expected %s, but nothing follows", want)
	}
	length := max(1, len(s.peekWhile(wordBytes)))
	s.at.fail("expected %s, but found %s", want, quote(s.unread[:length]))
}

// A line is a line of input that has been peeked at, or a part of one.
type line struct {
	text []byte // without spaces at its ends or a comment
	at   place  // of text; known only for the line that comes next
	next int    // the offset of the line below; 0 if this one is too long to tell
}

// fail ends the reading with an error about l. The format's first verb is for its text.
func (l line) fail(format string, args ...any) {
	l.at.fail(format, append([]any{quote(l.text)}, args...)...)
}

// head returns the start of l's text, without blanks.
func (l line) head() []byte { return blanks.trim(l.text[:min(len(l.text), maxHead)]) }

func (s *source) lineAt(offset int) line {
	maxLen := maxLine
	if offset == 0 && s.at.column > maxHead {
		maxLen = maxHead // If many positions share a line, looking to its end for each would take quadratic time.
	}
	raw := s.peekLine(offset, maxLen)
	l := line{text: spaces.trim(raw), at: place{s.at.line, s.at.column + spaces.span(raw)}}
	if len(raw) < maxLen {
		l.next = offset + len(raw) + 1
	}
	if startsComment(l.head()) {
		l.text = nil
	} else if i := bytes.IndexByte(l.text, '/'); i > 0 && blanks[l.text[i-1]] && startsComment(l.text[i:]) {
		l.text = spaces.trim(l.text[:i])
	}
	return l
}

// linesBelow returns up to count lines near below l that are not blank and pass a test.
func (s *source) linesBelow(l line, count int, keep func([]byte) bool) (lines []line) {
	for tries := 0; len(lines) < count && tries < 128 && l.next > 0 && s.peek(l.next) != 0; tries++ {
		l = s.lineAt(l.next)
		if len(l.text) > 0 && (keep == nil || keep(l.text)) {
			lines = append(lines, l)
		}
	}
	return lines
}

// lineAfter returns the first line below l that is neither blank nor a rule, or else an empty one.
func (s *source) lineAfter(l line) line { return append(s.linesBelow(l, 1, style{}.isSure), line{})[0] }

// fill reads a character and the plain ASCII after it, and reports whether there was any.
func (s *source) fill() bool {
	c, _, err := s.in.ReadRune()
	if errors.Is(err, io.EOF) {
		return false
	} else if err != nil {
		panic(abort{err}) // what has been read may be only part of a board
	}
	if c == '\x1b' {
		next, _ := s.in.Peek(len("[38;2;255;255;255m"))
		if span := pattern.Color.FindIndex(append([]byte{'\x1b'}, next...)); span != nil && span[0] == 0 {
			_, _ = s.in.Discard(span[1] - 1) // A terminal's colors mean nothing here.
			return true
		}
	}
	if c == '\r' {
		if next, _ := s.in.Peek(1); string(next) == "\n" {
			return true
		}
	}
	plain, _ := s.in.Peek(s.in.Buffered())
	plain = plain[:plainBytes.span(plain)]
	s.unread = append(appendFolded(s.unread, c), plain...)
	_, _ = s.in.Discard(len(plain)) // they are buffered, so this cannot fail
	return true
}

// lookAlikes holds the characters that mean the same here as some ASCII.
var lookAlikes = map[rune]string{
	'\r': "\n", '\u0085': "\n", '\u2028': "\n", '\u2029': "\n", '\n': "\n", '\t': "\t", '\x1a': "", 0: "\ufffd",
	'♛': "Q", '♕': "Q", '·': ".", '…': "...", '、': ",", '−': "-", '–': "-", '“': `"`, '”': `"`,
	'‘': "'", '’': "'", '【': "[", '】': "]", '。': ".",
}

// appendFolded appends c, or its ASCII look-alike, so that no form has to know about those.
func appendFolded(text []byte, c rune) []byte {
	switch ascii, ok := lookAlikes[c]; {
	case ok:
		return append(text, ascii...)
	case strings.ContainsRune("│┃║┆┇┊┋╎╏", c):
		c = '|'
	case '─' <= c && c <= '╿': // every other piece of a box
		c = '='
	case '！' <= c && c <= '～': // full-width ASCII
		c -= '！' - '!'
	case unicode.IsSpace(c):
		c = ' '
	case unicode.In(c, unicode.Cf, unicode.Variation_Selector): // invisible
		return text
	}
	return utf8.AppendRune(text, c)
}

// A byteClass is a set of bytes. None holds 0, the end of input.
type byteClass [256]bool

var (
	spaces, blanks, digits = classOf(` `), classOf(` \t`), classOf(`\d`)
	padding, notPadding    = classOf(` \t,;"'`), classOf(`^\s,;"'`) // what a spreadsheet puts around a value
	wordBytes              = classOf(`^\s,;:="'[\](){}/%$|`)
	decimalBytes           = classOf(`\d.eE+-`)
	plainBytes             = classOf(` -~\n\t`)
)

// classOf returns the class that a regular expression would write in square brackets.
func classOf(members string) *byteClass {
	class := new(byteClass)
	member := regexp.MustCompile("[" + members + "]")
	for c := 1; c < len(class); c++ {
		class[c] = member.MatchString(string(rune(c)))
	}
	return class
}

// span returns how many of text's first bytes are in the class.
func (class *byteClass) span(text []byte) (n int) {
	for n < len(text) && class[text[n]] {
		n++
	}
	return n
}

func (class *byteClass) holdsAll(text []byte) bool { return class.span(text) == len(text) }

// trim removes the class's bytes from both ends of text.
func (class *byteClass) trim(text []byte) []byte {
	for len(text) > 0 && class[text[len(text)-1]] {
		text = text[:len(text)-1]
	}
	return text[class.span(text):]
}
