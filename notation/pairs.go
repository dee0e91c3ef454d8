package notation

import (
	"slices"

	"github.com/nqueens/nqueens"
	"github.com/nqueens/nqueens/internal/message"
)

// A pair is a list of two numbers. It takes a twentieth of the memory of a value, and puzzles may have millions.
type pair struct {
	first, second int32
	at            place
}

// isSquare reports whether v is a pair, such as (0, 1) or {"row": 0, "col": 1}.
func (v value) isSquare() bool {
	return v.nums != nil && v.nums.count == 2 || len(v.items) == 2 && !v.items[0].isList && !v.items[1].isList &&
		(isColumnFirst(v.items[0].name+v.items[1].name) || isColumnFirst(v.items[1].name+v.items[0].name))
}

func (v value) holdsSquares() bool { return len(v.items) > 0 && v.items[0].isSquare() }

// pairs returns the items of a list that must hold only pairs, which want describes.
func (v value) pairs(want message.Phrase) (pairs []pair) {
	if !v.isList || v.nums != nil || v.isObject() {
		v.at.fail("expected a list of pairs")
	}
	if v.allPairs != nil {
		return v.allPairs
	}
	for _, item := range v.items {
		pairs = append(pairs, item.pair(want))
	}
	return pairs
}

func (v value) pair(want message.Phrase) pair {
	if !v.isList || v.isObject() && !v.isSquare() || v.numbers().count != 2 {
		v.at.fail("expected a pair %s", want)
	}
	numbers := v.numbers().last
	if v.isObject() && isColumnFirst(v.items[0].name+v.items[1].name) {
		return pair{numbers[1], numbers[0], v.at}
	}
	return pair{numbers[0], numbers[1], v.at}
}

func (p pair) numbers() *numbers {
	list := new(numbers)
	list.add(int(p.first), p.at)
	list.add(int(p.second), p.at)
	return list
}

func appendSquares(squares []nqueens.Square, pairs []pair, n, base int) []nqueens.Square {
	squares = slices.Grow(squares, len(pairs))
	for _, p := range pairs {
		p.numbers().checkRange(base, base+n-1, message.Phrase("rows and columns (see --base)"))
		squares = append(squares, nqueens.Square{Row: int(p.first) - base, Col: int(p.second) - base})
	}
	return squares
}
