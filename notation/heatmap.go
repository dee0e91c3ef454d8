package notation

import (
	"fmt"
	"image"
	"io"
	"math"
	"strconv"

	"github.com/nqueens/nqueens"
	"github.com/nqueens/nqueens/internal/picture"
)

// WriteHeatMap draws the counts of a puzzle's squares, in format [SVG] or [PNG]. A square is darker
// the more completions have a queen on it, and gray if none has. It shows its count if that fits.
func WriteHeatMap(w io.Writer, f Format, s nqueens.SquareCounts) error {
	n := len(s.Counts)
	if !f.IsPicture() {
		return fmt.Errorf("a heat map must be in format svg or png, not %s", quote(string(f)))
	}
	var board sheet
	if err := board.add(nqueens.Puzzle{N: n}); err != nil {
		return err
	}
	layout := board.layout()
	title := fmt.Sprintf("Solutions with a queen on each square, of %d in all", s.Total)
	return f.info().draw(w, layout.size, title, func(c picture.Canvas) {
		corner := image.Pt(layout.frame, layout.frame)
		d := drawing{Board: picture.Board{Canvas: c, N: n, Corner: corner, Cell: layout.cell}}
		c.Rectangle(image.Rectangle{Max: layout.size}, picture.FramePaint)
		d.heat(s)
		if layout.labeled {
			d.labels(layout.frame)
		}
	})
}

func (d drawing) heat(s nqueens.SquareCounts) {
	// A queen that every completion has would make all other squares look alike, so it is left out of the scale.
	least, most := uint64(math.MaxUint64), uint64(0)
	var widest uint64
	for _, counts := range s.Counts {
		for _, count := range counts {
			widest = max(widest, count)
			if 0 < count && count < s.Total {
				least, most = min(least, count), max(most, count)
			}
		}
	}
	const smallestText = 8 // in pixels; a digit is a little over half as wide
	size := min(d.Cell/3, d.Cell*3/2/len(strconv.FormatUint(widest, 10)))
	for row, counts := range s.Counts {
		for col, count := range counts {
			paint := picture.ColdPaint
			switch count {
			case 0:
			case s.Total:
				paint = picture.HeatPaint(1)
			default:
				paint = picture.HeatPaint(0.8 * (float64(count-least) + 0.5) / (float64(most-least) + 1))
			}
			d.Tint(row, col, paint)
			if size >= smallestText {
				center := d.CornerOf(row, col).Add(image.Pt(d.Cell/2, d.Cell/2))
				d.Text(strconv.FormatUint(count, 10), center, size, picture.QueenPaint)
			}
		}
	}
}
