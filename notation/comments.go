package notation

import (
	"bytes"

	"github.com/nqueens/nqueens/internal/pattern"
)

var commentStarts = classOf("%$/#l")

// startsComment tells a comment from a row of a grid whose queen is % or $.
func startsComment(text []byte) bool {
	return len(text) > 0 && commentStarts[text[0]] && pattern.Comment.Match(text) &&
		(isRule(text[1:]) || !hasOneMark(bytes.Runes(bytes.ReplaceAll(text, []byte(" "), nil))))
}

// skipComment passes a comment, if one comes next after blanks.
func (r *reader) skipComment() bool {
	indent := len(r.peekWhile(blanks))
	text := r.peekLine(indent, maxHead)
	column := r.at.column
	isBlock := commentStarts[r.peek(indent)] && pattern.BlockComment.Match(text)
	if !isBlock && !startsComment(text) {
		return false
	}
	r.skip(indent)
	start := r.at
	if r.remark != nil {
		r.remark(Remark{start.line, string(text), column == 1})
	}
	if !isBlock {
		r.skipLine()
		return true
	}
	for r.skip(2); r.peek(0) != '*' || r.peek(1) != text[0]; r.skip(1) {
		if r.peek(0) == 0 {
			start.fail("this comment is never closed")
		}
	}
	r.skip(2)
	return true
}

// skipSpace passes white space and comments.
func (r *reader) skipSpace() {
	for c := r.peek(0); blanks[c] || c == '\n' || commentStarts[c] && r.skipComment(); c = r.peek(0) {
		if !commentStarts[c] {
			r.skip(1)
		}
	}
}

// nextLine passes blank lines and comments, and returns the line after them. That
// line is left whole, since its first tab may be a cell.
func (r *reader) nextLine() line {
	for {
		for r.skipComment() {
		}
		if l := r.lineAt(0); len(l.text) > 0 || r.peek(0) == 0 {
			return l
		}
		if r.peek(0) == ' ' {
			r.skipWhile(spaces)
		} else {
			r.skipLine()
		}
	}
}
