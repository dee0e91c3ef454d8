package notation

import (
	"bytes"
	"cmp"
	"unicode/utf8"

	"github.com/nqueens/nqueens"
	"github.com/nqueens/nqueens/internal/message"
	"github.com/nqueens/nqueens/internal/pattern"
)

func startsFEN(r *reader, l line) bool {
	text := padding.trim(l.head())
	isNoFraction := bytes.Count(text, []byte("/")) >= 3 || !r.hasLooseLabel() && bytes.ContainsAny(text, "Qqw")
	return pattern.FENStart.Match(text) && (!r.hasLabel() || isNoFraction)
}

// readFEN reads the board of a FEN record, where a run of empty squares may have any number of digits.
func readFEN(r *reader, _ line) {
	r.skipWhile(padding)
	at := r.at
	e := Entry{form: FEN}
	rows := 0
	for more := true; more; more = r.accept('/') {
		rowAt := r.at
		switch width := r.readRank(&e.rest, rows); {
		case rows == 0:
			e.N = width
		case width != e.N:
			rowAt.fail("this rank has %d squares, but the first has %d", width, e.N)
		}
		rows++
	}
	if rows != e.N {
		at.fail("the ranks have %d squares, so there must be %[1]d ranks, but there are %d", e.N, rows)
	}
	if rest := r.lineAt(0); !pattern.FENFields.Match(rest.text) {
		rest.at.fail("expected fields such as w - - 0 1, or none, but found %s", quote(rest.text))
	}
	r.skipLine()
	r.emit(at, e)
}

func (r *reader) readRank(board *nqueens.Puzzle, row int) (width int) {
	for {
		switch c := r.peek(0); {
		case c|0x20 == 'q':
			r.countItem(r.at)
			board.Queens = append(board.Queens, nqueens.Square{Row: row, Col: width})
			width++
			r.skip(1)
		case isDigit(c) && c != '0':
			word := r.peekWhile(digits)
			run, _ := parseDigits(word)
			if run > maxN-width {
				r.at.fail("a run of %s is too long; a board's size may be at most %d", quote(word), maxN)
			}
			width += run
			r.skip(len(word))
		case width == 0 || c != '/' && notPadding[c]:
			r.unexpected(message.Phrase("Q or a number of empty squares"))
		default:
			return width
		}
	}
}

// startsSquares accepts three squares. One or two may be a title, such as "Lab A2", unless
// they fill a board, or the input may be a puzzle and nothing else is on their line.
func startsSquares(r *reader, l line) bool {
	words := bytes.FieldsFunc(l.head(), func(c rune) bool { return c < utf8.RuneSelf && padding[c] })
	reach := 0
	for i, word := range words {
		col, rank, ok := splitSquare(word)
		if i > 0 && startsComment(bytes.Join(words[i:], []byte(" "))) {
			words = words[:i]
			break
		} else if !ok || i == 2 {
			return ok
		}
		reach = max(reach, col+1, rank)
	}
	if r.wantsSolutions {
		return reach > 0 && reach <= len(words) && cmp.Or(r.expectedN, reach) == reach && namesQueens(r.label.text)
	}
	return reach > 0 && (r.isPuzzle || reach <= max(r.size.n, 8)) && namesQueens(r.label.text)
}

// readSquares reads a line of squares. The board has as many rows as there are
// squares, unless a line above gives its size.
func readSquares(r *reader, _ line) {
	if !namesQueens(r.label.text) {
		r.refuseInPuzzle(r.label)
	}
	r.skipWhile(padding)
	at := r.at
	e := Entry{form: Squares}
	var farthest extreme
	r.eachWordOfLine("a square", func(word []byte) {
		col, rank, ok := splitSquare(word)
		if !ok || rank == 0 {
			r.at.fail("expected a square such as b4, but found %s", quote(word))
		}
		if reach := max(col+1, rank); reach > farthest.value {
			farthest = extreme{reach, r.at}
		}
		r.countItem(r.at)
		e.rest.Queens = append(e.rest.Queens, nqueens.Square{Row: rank, Col: col}) // ranks, until the size is known
	})
	e.N = cmp.Or(r.size.n, len(e.rest.Queens))
	if farthest.value > e.N {
		farthest.at.fail("this square is off the %d × %[1]d board; a line such as n = 8 above it gives the size", e.N)
	}
	for i, queen := range e.rest.Queens {
		e.rest.Queens[i].Row = e.N - queen.Row
	}
	r.emit(at, e)
}
