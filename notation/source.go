package notation

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"unicode/utf8"
)

// A ParseError says where and why input could not be read. Text that it quotes
// from the input is escaped.
type ParseError struct {
	Line, Column int // from 1; columns count characters
	Reason       string
}

func (e *ParseError) Error() string {
	return fmt.Sprintf("line %d, column %d: %s", e.Line, e.Column, e.Reason)
}

// A place is a line and column of the input.
type place struct{ line, column int }

func (p place) errorf(format string, args ...any) error {
	return &ParseError{p.line, p.column, fmt.Sprintf(format, args...)}
}

const readSize = 64 << 10

// A source is decoded input with any amount of lookahead. Slices of it stay
// valid, since it never writes over what it has read.
type source struct {
	in     io.Reader
	unread []byte
	at     place // of unread[0]
	err    error // why in has no more
}

// fill reads more input, and reports whether there was any.
func (s *source) fill() bool {
	for s.err == nil {
		if len(s.unread) == cap(s.unread) {
			s.unread = append(make([]byte, 0, 2*len(s.unread)+readSize), s.unread...)
		}
		var n int
		n, s.err = s.in.Read(s.unread[len(s.unread):cap(s.unread)])
		if s.unread = s.unread[:len(s.unread)+n]; n > 0 {
			return true
		}
	}
	return false
}

// failure returns the error that cut the input short, if one did.
func (s *source) failure() error {
	if s.err == nil || errors.Is(s.err, io.EOF) {
		return nil
	}
	return s.err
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
	for n := 0; ; {
		for n < len(s.unread) && class[s.unread[n]] {
			n++
		}
		if n < len(s.unread) || n > maxLine || !s.fill() {
			return s.unread[:min(n, maxLine+1)]
		}
	}
}

// peekLine returns up to most bytes of the line at an offset, without its end.
func (s *source) peekLine(offset, most int) []byte {
	for searched := offset; ; {
		limit := min(len(s.unread), offset+most)
		if searched > limit {
			return nil
		}
		if i := bytes.IndexByte(s.unread[searched:limit], '\n'); i >= 0 {
			return s.unread[offset : searched+i]
		}
		if searched = limit; limit == offset+most || !s.fill() {
			return s.unread[offset:limit]
		}
	}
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
	s.at, s.unread = at, s.unread[n:]
}

func (s *source) skipWhile(class *byteClass) {
	for class[s.peek(0)] {
		s.skip(len(s.peekWhile(class)))
	}
}

// skipLine passes the rest of the line, however long, and its end.
func (s *source) skipLine() {
	for {
		if i := bytes.IndexByte(s.unread, '\n'); i >= 0 {
			s.at, s.unread = place{s.at.line + 1, 1}, s.unread[i+1:]
			return
		}
		if s.skip(len(s.unread)); !s.fill() {
			return
		}
	}
}

// accept passes c if it comes next.
func (s *source) accept(c byte) bool {
	if s.peek(0) != c {
		return false
	}
	s.skip(1)
	return true
}

// unexpected is the error for whatever comes next.
func (s *source) unexpected(want string) error {
	switch s.peek(0) {
	case 0:
		return s.at.errorf("expected %s, but the input ends", want)
	case '\n':
		return s.at.errorf("expected %s, but the line ends", want)
	}
	found := s.peekWhile(wordBytes)
	if len(found) == 0 {
		found = s.unread[:1]
	}
	return s.at.errorf("expected %s, but found %s", want, quote(found))
}

// A byteClass is a set of bytes. None holds 0, the end of input.
type byteClass [256]bool

func classOf(members string) *byteClass {
	var class byteClass
	for _, c := range []byte(members) {
		class[c] = true
	}
	return &class
}

func classWithout(others string) *byteClass {
	class := classOf(others + "\x00")
	for c := range class {
		class[c] = !class[c]
	}
	return class
}

// span returns how many of text's first bytes are in the class.
func (class *byteClass) span(text []byte) int {
	n := 0
	for n < len(text) && class[text[n]] {
		n++
	}
	return n
}

func (class *byteClass) holdsAll(text []byte) bool { return class.span(text) == len(text) }

func (class *byteClass) holdsAny(text []byte) bool {
	return slices.ContainsFunc(text, func(c byte) bool { return class[c] })
}

// trim removes the class's bytes from both ends of text.
func (class *byteClass) trim(text []byte) []byte {
	return class.trimEnd(text[class.span(text):])
}

func (class *byteClass) trimEnd(text []byte) []byte {
	for len(text) > 0 && class[text[len(text)-1]] {
		text = text[:len(text)-1]
	}
	return text
}

var (
	spaces     = classOf(" ")
	blanks     = classOf(" \t")
	whitespace = classOf(" \t\n")
	digits     = classOf("0123456789")
	padding    = classOf(" \t,;\"'") // what a spreadsheet puts around a value
	wordBytes  = classWithout(" \t\n,;:=\"'[](){}/%$|")
)
