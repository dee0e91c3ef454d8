package notation

import (
	"bytes"
	"regexp"

	"github.com/nqueens/nqueens"
)

var (
	fenBytes   = classOf("0123456789Qq/")
	notPadding = classWithout(" \t\n,;\"'")
	// The fields after the board: side to move, castling, en passant and two counters.
	fenFields = regexp.MustCompile(`^[\s,;"']*(?:[wb](?:\s+(?:-|[KQkq]+)(?:\s+(?:-|[a-z]+\d+)(?:\s+\d+){0,2})?)?)?[\s,;"']*$`)
	chessFEN  = regexp.MustCompile(`^(?:[\dkqrbnpKQRBNP]+/){3}`)
)

func startsFEN(text []byte) bool {
	word := text[:notPadding.span(text)]
	slashes := bytes.Count(word, []byte("/"))
	switch {
	case !fenBytes.holdsAll(word):
		return slashes > 2 && chessFEN.Match(word)
	case slashes == 0:
		return len(word) == 1 && bytes.HasPrefix(text[1:], []byte(" w"))
	}
	// An empty board is 4/4/4/4, and a date is no board.
	first, _, _ := bytes.Cut(word, []byte("/"))
	return bytes.ContainsAny(word, "Qq") || bytes.HasSuffix(word, append([]byte("/"), first...))
}

// readFEN reads the board of a FEN record, where a run of empty squares may have any number of digits.
func (p *parser) readFEN() error {
	p.skipWhile(padding)
	at := p.at
	var board nqueens.Puzzle
	rows := 0
	for more := true; more; more = p.accept('/') {
		rowAt := p.at
		width, err := p.readRank(&board, rows)
		switch {
		case err != nil:
			return err
		case rows == 0:
			board.N = width
		case width != board.N:
			return rowAt.errorf("this rank has %d squares, but the first has %d", width, board.N)
		case rows == board.N:
			return rowAt.errorf("the ranks have %d squares, so there must be %[1]d ranks, but there are more", board.N)
		}
		rows++
	}
	if rows < board.N {
		return at.errorf("the ranks have %d squares, so there must be %[1]d ranks, but there are %d", board.N, rows)
	}
	if rest := p.lineAt(0); !fenFields.Match(rest.text) {
		return p.placeOf(rest, rest.text).errorf("expected fields such as w - - 0 1, or none, but found %s", quote(rest.text))
	}
	p.skipLine()
	return p.emit(at, Entry{N: board.N, rest: board})
}

func (p *parser) readRank(board *nqueens.Puzzle, row int) (width int, err error) {
	for {
		switch c := p.peek(0); {
		case c|0x20 == 'q':
			if err := p.list(p.at); err != nil {
				return 0, err
			}
			board.Queens = append(board.Queens, nqueens.Square{Row: row, Col: width})
			width++
			p.skip(1)
		case isDigit(c) && c != '0':
			word := p.peekWhile(digits)
			run, _ := parseDigits(word)
			if run > maxN-width {
				return 0, p.at.errorf("a run of %s is too long; a board's size may be at most %d", quote(word), maxN)
			}
			width += run
			p.skip(len(word))
		case width == 0 || c != '/' && notPadding[c]:
			return 0, p.unexpected("Q or a number of empty squares")
		default:
			return width, nil
		}
	}
}

// startsSquares wants two squares, or a short one alone: "Board1" is a title.
func startsSquares(text []byte) bool {
	first := text[:notPadding.span(text)]
	col, _, ok := splitSquare(first)
	if !ok {
		return false
	}
	rest := padding.trim(text[len(first):])
	_, _, twoSquares := splitSquare(rest[:notPadding.span(rest)])
	return twoSquares || col < 26*27 && !hasWord(rest)
}

// readSquares reads a line of squares. The board has as many rows as there are
// squares, unless a heading gives its size.
func (p *parser) readSquares() error {
	p.skipWhile(padding)
	at := p.at
	var queens []nqueens.Square // with ranks for rows, until the size is known
	var farthest extreme
	err := p.eachWordOfLine("a square", func(word []byte) error {
		col, rank, ok := splitSquare(word)
		if !ok || rank == 0 {
			return p.at.errorf("expected a square such as b4, but found %s", quote(word))
		}
		if reach := max(col+1, rank); reach > farthest.value {
			farthest = extreme{reach, p.at}
		}
		queens = append(queens, nqueens.Square{Row: rank, Col: col})
		return p.list(p.at)
	})
	n := len(queens)
	switch {
	case err != nil:
		return err
	case p.heading.at.line != 0:
		if n = p.heading.n; farthest.value > n {
			return farthest.at.errorf("this square is off the board, whose size line %d gives as %d", p.heading.at.line, n)
		}
	case farthest.value > n:
		return farthest.at.errorf("this square is off the %d × %[1]d board that %[1]d queens fill; for a larger board, put a line such as n = 8 above the squares", n)
	}
	for i := range queens {
		queens[i].Row = n - queens[i].Row
	}
	return p.emit(at, Entry{N: n, rest: nqueens.Puzzle{Queens: queens}})
}
