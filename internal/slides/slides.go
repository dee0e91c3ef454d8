// Package slides draws a run of a textbook algorithm for a talk or a handout: as
// a looping GIF, or as a search tree in SVG.
package slides

import (
	"context"
	"fmt"
	"image"
	"image/color"

	"github.com/nqueens/nqueens"
	"github.com/nqueens/nqueens/internal/lesson"
	"github.com/nqueens/nqueens/internal/picture"
	"github.com/nqueens/nqueens/textbook"
)

// MaxSteps is the most steps that a picture shows. It is enough for any
// backtracking algorithm to reach its first solution at n = 8.
const MaxSteps = 1500

// ErrTooLong is the error of a run that has more than MaxSteps steps.
var ErrTooLong = fmt.Errorf("a picture shows at most %d steps, and this run has more", MaxSteps)

// record returns the steps of a run, and whether a limit cut it short. It finds
// out at once if there are too many.
func record(ctx context.Context, run lesson.Trace) (events []lesson.Event, cut bool, err error) {
	_, stoppedBy, err := run.Run(ctx, func(number uint64, step *textbook.Step) error {
		if number > MaxSteps {
			return ErrTooLong
		}
		events = append(events, lesson.Describe(number, step))
		return nil
	})
	return events, stoppedBy != "", err
}

var (
	solvedPaint = color.NRGBA{0x1e, 0x7d, 0x45, 0xff}
	chosenPaint = color.NRGBA{0x2f, 0xb8, 0x68, 0x90} // over a square
	shadePaint  = color.NRGBA{0x4d, 0x58, 0x66, 0x70} // over a square that is known to be attacked
	ghostPaint  = color.NRGBA{0x1f, 0x1a, 0x17, 0x48} // a queen that is not there
)

// A board draws on the squares that events name.
type board struct{ picture.Board }

func (b board) tint(s nqueens.Square, paint color.NRGBA) { b.Tint(s.Row, s.Col, paint) }

func (b board) stamp(symbol *picture.Symbol, s nqueens.Square, paint color.NRGBA) {
	b.Stamp(symbol, b.CornerOf(s.Row, s.Col), b.Cell, paint)
}

func (b board) drawQueens(queens []nqueens.Square) {
	for _, queen := range queens {
		b.stamp(picture.Crown, queen, picture.QueenPaint)
	}
}

func (b board) drawAttacks(attacks ...lesson.Attack) {
	var segments []picture.Segment
	for _, a := range attacks {
		from, to := b.CenterOf(a.Queen.Row, a.Queen.Col), b.CenterOf(a.Target.Row, a.Target.Col)
		segments = append(segments, picture.Segment{From: from, To: to})
	}
	b.Lines(segments, max(float64(b.Cell)/24, 1), picture.AttackPaint)
}

// middleOf returns the center of a square, which may be just off the board.
func (b board) middleOf(row, col int) image.Point {
	return b.CornerOf(row, col).Add(image.Pt(b.Cell/2, b.Cell/2))
}
