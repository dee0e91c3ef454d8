package nqueens

import (
	"context"
	"fmt"
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/nqueens/nqueens/internal/bitset"
	"github.com/nqueens/nqueens/internal/complete"
	"github.com/nqueens/nqueens/internal/message"
)

// maxPuzzleN is the largest size of any position. Numbers of diagonals then fit in 32 bits.
const maxPuzzleN = 1_000_000_000

// Verify returns nil if b is a solution, in linear time. If two queens attack
// each other, the error is the [Attack] whose second queen is in the topmost row.
func Verify(b Board) error {
	return VerifyColumns(len(b), slices.Values(b))
}

// VerifyColumns is [Verify] for a board too large to hold, given as the column
// of each of its n rows. It needs 5 bits a queen. To name an attacker it ranges
// over cols a second time.
func VerifyColumns(n int, cols iter.Seq[int]) error {
	if err := (Puzzle{N: n}).Validate(); err != nil {
		return err
	}
	words := (n + 63) / 64
	bits := make(bitset.Set, 5*words)
	columns, diags, antis := bits[:words], bits[words:3*words], bits[3*words:]
	row := 0
	for col := range cols {
		switch queen := (Square{row, col}); {
		case row == n:
			return fmt.Errorf("the board has more than %d rows", n)
		case col < 0 || col >= n:
			return offBoard("queen", queen, n)
		case !columns.Add(col):
			return attackOn(queen, Column, n, cols)
		case !diags.Add(row - col + n - 1):
			return attackOn(queen, Diagonal, n, cols)
		case !antis.Add(row + col):
			return attackOn(queen, Antidiagonal, n, cols)
		}
		row++
	}
	if row < n {
		return fmt.Errorf("the board has %d rows, not %d", row, n)
	}
	return nil
}

// attackOn finds the earlier queen that shares a line with queen.
func attackOn(queen Square, line Line, n int, cols iter.Seq[int]) error {
	row := 0
	for col := range cols {
		if other := (Square{row, col}); row < queen.Row && line.index(other, n) == line.index(queen, n) {
			return Attack{other, queen, line}
		}
		row++
	}
	return fmt.Errorf("the queen at %w is attacked along %s", place(queen), line.withArticle())
}

// Verify returns nil if b is a solution that completes p.
func (p Puzzle) Verify(b Board) error { return p.verify(context.Background(), b) }

// verify is Verify, but it stops early once ctx ends, and its result then means nothing.
func (p Puzzle) verify(ctx context.Context, b Board) error {
	if err := p.Validate(); err != nil {
		return err
	}
	if len(b) != p.N {
		return fmt.Errorf("the board has size %d, but the puzzle has size %d", len(b), p.N)
	}
	if err := VerifyColumns(p.N, untilDone(ctx, b)); err != nil {
		return err
	}
	for given := range untilDone(ctx, p.Queens) {
		if b[given.Row] != given.Col {
			return fmt.Errorf("the given queen at %w is missing", place(given))
		}
	}
	for blocked := range untilDone(ctx, p.Blocked) {
		if b[blocked.Row] == blocked.Col {
			return message.Errorf("the queen at %s is on a blocked square", place(blocked))
		}
	}
	return p.verifyDiagonals(ctx, b)
}

func (p Puzzle) verifyDiagonals(ctx context.Context, b Board) error {
	if len(p.ExcludedDiags)+len(p.ExcludedAntis) == 0 {
		return nil
	}
	diags, antis := make([]bool, 2*p.N), make([]bool, 2*p.N)
	for diag := range untilDone(ctx, p.ExcludedDiags) {
		diags[diag+p.N-1] = true
	}
	for anti := range untilDone(ctx, p.ExcludedAntis) {
		antis[anti] = true
	}
	for row := range complete.UntilDone(ctx, len(b)) {
		switch col := b[row]; {
		case diags[row-col+p.N-1]:
			return message.Errorf("the queen at %s is on the excluded diagonal row - col = %d", place(Square{row, col}),
				row-col)
		case antis[row+col]:
			return message.Errorf("the queen at %s is on the excluded diagonal row + col = %d", place(Square{row, col}),
				row+col)
		}
	}
	return nil
}

// Validate returns nil if p's size is from 0 to 10⁹ and its squares and
// diagonals are on the board. Its queens may still attack each other.
func (p Puzzle) Validate() error {
	if p.N < 0 || p.N > maxPuzzleN {
		return fmt.Errorf("board size %d must be from 0 to %d", p.N, maxPuzzleN)
	}
	if i := slices.IndexFunc(p.Queens, p.lacks); i >= 0 {
		return offBoard("queen", p.Queens[i], p.N)
	}
	if i := slices.IndexFunc(p.Blocked, p.lacks); i >= 0 {
		return offBoard("blocked square", p.Blocked[i], p.N)
	}
	for _, diag := range p.ExcludedDiags {
		if diag <= -p.N || diag >= p.N {
			return fmt.Errorf("the diagonal row - col = %d is off the board, where it runs from %d to %d", diag,
				1-p.N, p.N-1)
		}
	}
	for _, anti := range p.ExcludedAntis {
		if anti < 0 || anti > 2*p.N-2 {
			return fmt.Errorf("the diagonal row + col = %d is off the board, where it runs from 0 to %d", anti, 2*p.N-2)
		}
	}
	return nil
}

func (p Puzzle) lacks(s Square) bool {
	return s.Row < 0 || s.Row >= p.N || s.Col < 0 || s.Col >= p.N
}

func offBoard(what string, s Square, n int) error {
	return fmt.Errorf("the %s at %w is off the %d × %[3]d board, whose rows and columns count from 0", what, place(s), n)
}

func place(s Square) error { return message.Errorf("(row %d, col %d)", s.Row, s.Col) }

// Board returns p's queens as a board. It fails if two queens share a row, with
// an [Attack], or if rows are empty, naming them. It checks no other attack.
func (p Puzzle) Board() (Board, error) {
	if err := p.Validate(); err != nil {
		return nil, err
	}
	for attack := range p.attacksAlong(Row) {
		return nil, attack
	}
	if err := p.emptyRows(); err != nil {
		return nil, err
	}
	b := make(Board, p.N)
	for _, queen := range p.Queens {
		b[queen.Row] = queen.Col
	}
	return b, nil
}

// emptyRows names the first rows that have no queen, if there are any.
func (p Puzzle) emptyRows() error {
	const maxNamed = 10
	taken := newLineTable(p)
	empty := p.N
	for _, queen := range p.Queens {
		if taken.swap(queen.Row, 1) == 0 {
			empty--
		}
	}
	var names []string
	for row := 0; len(names) < min(empty, maxNamed); row++ {
		if taken.swap(row, 1) == 0 {
			names = append(names, strconv.Itoa(row))
		}
	}
	const several = "rows %s and %v are empty"
	switch last := len(names) - 1; {
	case empty == 0:
		return nil
	case empty == 1:
		return message.Errorf("row %s is empty", names[0])
	case empty > maxNamed:
		return message.Errorf(several, strings.Join(names, ", "), message.Errorf("%d more", empty-maxNamed))
	default:
		return message.Errorf(several, strings.Join(names[:last], ", "), names[last])
	}
}
