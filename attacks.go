package nqueens

import (
	"cmp"
	"fmt"
	"iter"
	"slices"

	"github.com/nqueens/nqueens/internal/message"
)

// A Line is a kind of line along which queens attack.
type Line int

// The four kinds of line.
const (
	Row          Line = iota
	Column            // the same col
	Diagonal          // the same row − col, like \
	Antidiagonal      // the same row + col, like /
)

// String returns "row", "column", "diagonal" or "anti-diagonal".
func (l Line) String() string {
	if l < Row || l > Antidiagonal {
		return fmt.Sprintf("Line(%d)", int(l))
	}
	return [...]string{"row", "column", "diagonal", "anti-diagonal"}[l]
}

func (l Line) withArticle() message.Phrase {
	if l == Antidiagonal {
		return "an anti-diagonal"
	}
	return message.Phrase("a " + l.String())
}

// index numbers the line of this kind through s, from 0 to at most 2n − 2.
func (l Line) index(s Square, n int) int {
	switch l {
	case Row:
		return s.Row
	case Column:
		return s.Col
	case Diagonal:
		return s.Row - s.Col + n - 1
	}
	return s.Row + s.Col
}

// An Attack is a pair of queens on one line. It is also the error that says so.
type Attack struct {
	A, B  Square
	Along Line
}

func (a Attack) Error() string { return a.Unwrap().Error() }

// Unwrap returns an error with the same text, which the nqueens command and page can translate.
func (a Attack) Unwrap() error {
	return message.Errorf("the queens at %s and %s attack each other along %s",
		place(a.A), place(a.B), a.Along.withArticle())
}

// Attacks yields pairs of p's queens that attack each other: those along rows,
// then columns, diagonals and anti-diagonals. On each line it pairs a queen with
// the one before it in p.Queens, so k queens on a line give k − 1 pairs, and
// time and memory are linear in the number of queens. A queen does not attack
// a repeat of itself, and one that is off the board attacks nothing.
// [Puzzle.AttackingPairs] counts the other pairs too.
func (p Puzzle) Attacks() iter.Seq[Attack] {
	return p.attacksAlong(Row, Column, Diagonal, Antidiagonal)
}

// AttackingPairs returns how many pairs of p's queens share a line, even with
// another queen between them, so k queens on a line give k(k − 1)/2 pairs. This is
// the score that a local search minimizes. A repeated queen counts once, and one
// that is off the board not at all.
func (p Puzzle) AttackingPairs() int64 {
	p.Queens = slices.DeleteFunc(slices.Clone(p.Queens), p.lacks)
	slices.SortFunc(p.Queens, compareSquares)
	p.Queens = slices.Compact(p.Queens)
	var pairs int64
	for line := Row; line <= Antidiagonal; line++ {
		counts := newLineTable(p)
		for _, queen := range p.Queens {
			index := line.index(queen, p.N)
			before := counts.swap(index, 0)
			counts.swap(index, before+1)
			pairs += int64(before)
		}
	}
	return pairs
}

func (p Puzzle) attacksAlong(lines ...Line) iter.Seq[Attack] {
	return func(yield func(Attack) bool) {
		for _, line := range lines {
			latest := newLineTable(p) // 1 + the index of the last queen on each line
			for i, queen := range p.Queens {
				if p.lacks(queen) {
					continue
				}
				before := latest.swap(line.index(queen, p.N), i+1)
				if before != 0 && p.Queens[before-1] != queen && !yield(Attack{p.Queens[before-1], queen, line}) {
					return
				}
			}
		}
	}
}

// A lineTable holds a number for each line of one kind. It is a map when the
// board is nearly empty, so that its size never depends on N alone.
type lineTable struct {
	dense  []int32
	sparse map[int]int
}

func newLineTable(p Puzzle) lineTable {
	if p.N >= 0 && p.N <= 8*len(p.Queens) {
		return lineTable{dense: make([]int32, 2*p.N)}
	}
	return lineTable{sparse: make(map[int]int, len(p.Queens))}
}

func (t lineTable) swap(line, value int) (old int) {
	if t.sparse != nil {
		old, t.sparse[line] = t.sparse[line], value
	} else {
		old, t.dense[line] = int(t.dense[line]), int32(value)
	}
	return old
}

// compareSquares orders squares by row, and then by column.
func compareSquares(a, b Square) int { return cmp.Or(a.Row-b.Row, a.Col-b.Col) }
