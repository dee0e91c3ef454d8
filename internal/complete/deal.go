package complete

import (
	"context"
	"slices"

	"github.com/nqueens/nqueens/internal/bitset"
)

// deal starts the local search, unless ctx ends. It goes through the unused
// columns in random order, again and again, and gives each slot in turn the next
// one where its queen can stand. Very few slots find none, and wait.
func (s *swapper) deal(ctx context.Context) {
	const triesPerSlot = 64
	deck := newDeck(s.pos)
	for slot, tries := 0, 0; slot < len(s.cols) && ctx.Err() == nil; {
		hand := deck.draw(s.cols[slot:slot], s.dice) // the slots to come lend their space
		for _, col := range hand {
			switch tries++; {
			case s.fits(s.row(slot), col):
				s.take(s.row(slot), col)
			case tries < triesPerSlot:
				continue
			default:
				s.wait(slot)
			}
			deck.used.Add(col)
			s.cols[slot] = col
			slot, tries = slot+1, 0
		}
	}
}

// A deck hands out the unused columns: all at once up to about a million, and
// beyond that some random strips of the board at a time. Queens in nearby rows
// then share cache lines of diagonals, both here and when the board is verified.
// Without strips, n = 10⁸ took 25 times as long as n = 10⁷.
type deck struct {
	n        int
	used     bitset.Set
	strips   []int // the first column of each strip that may have an unused one
	handSize int
}

const stripWidth = 4096

func newDeck(p *Position) *deck {
	d := &deck{n: p.n, used: slices.Clone(p.cols), handSize: p.left()}
	if d.handSize > 1<<20 {
		d.handSize = 8 * stripWidth
	}
	for first := 0; first < p.n; first += stripWidth {
		d.strips = append(d.strips, first)
	}
	return d
}

// draw appends different unused columns to an empty hand, in random order.
func (d *deck) draw(hand []int, dice *dice) []int {
	for undrawn := len(d.strips); undrawn > 0 && len(hand) < d.handSize; undrawn-- {
		at, before := dice.below(undrawn), len(hand)
		first := d.strips[at]
		d.strips[at], d.strips[undrawn-1] = d.strips[undrawn-1], first
		for offset := range d.used[first/64:].Missing(min(stripWidth, d.n-first)) {
			hand = append(hand, first+offset)
		}
		if len(hand) == before {
			d.strips[undrawn-1] = d.strips[len(d.strips)-1]
			d.strips = d.strips[:len(d.strips)-1]
		}
	}
	dice.shuffle(hand)
	return hand
}
