// Package picture draws boards. The same code makes SVG and pixels, through [Canvas].
package picture

import (
	"image"
	"image/color"
)

// A Canvas measures in pixels from the top left.
type Canvas interface {
	Rectangle(r image.Rectangle, paint color.NRGBA)
	Checkers(corner image.Point, cell, n int) // the dark squares
	Stamp(s *Symbol, corner image.Point, size int, paint color.NRGBA)
	Lines(segments []Segment, width float64, paint color.NRGBA)
	Text(s string, center image.Point, size int, paint color.NRGBA)
}

// A Point is a place that may lie between pixels.
type Point struct{ X, Y float64 }

// A Segment is a straight line.
type Segment struct{ From, To Point }

// The colors of every picture.
var (
	PaperPaint     = color.NRGBA{0xff, 0xff, 0xff, 0xff}
	FramePaint     = color.NRGBA{0x4a, 0x37, 0x28, 0xff}
	LightPaint     = color.NRGBA{0xf3, 0xe4, 0xc6, 0xff}
	DarkPaint      = color.NRGBA{0xc9, 0xa2, 0x77, 0xff}
	QueenPaint     = color.NRGBA{0x1f, 0x1a, 0x17, 0xff}
	AttackPaint    = color.NRGBA{0xc6, 0x1f, 0x1f, 0xff}
	AttackedPaint  = color.NRGBA{0xff, 0x4d, 0x3d, 0x70}
	ForbiddenPaint = color.NRGBA{0x7d, 0x88, 0x96, 0xd0}
	CrossPaint     = color.NRGBA{0xee, 0xf1, 0xf5, 0xff}
	CaptionPaint   = color.NRGBA{0x6b, 0x62, 0x5a, 0xff}
	ColdPaint      = color.NRGBA{0xdd, 0xe1, 0xe6, 0xff} // a square of a heat map that never has a queen
)

// HeatPaint returns the color of a heat map, from pale yellow at 0 to orange red at 1.
func HeatPaint(heat float64) color.NRGBA {
	mix := func(from, to float64) uint8 { return uint8(from + heat*(to-from)) }
	return color.NRGBA{mix(0xff, 0xe8), mix(0xf3, 0x55), mix(0xc4, 0x00), 0xff}
}

// A Board is the place of an N × N board on a canvas.
type Board struct {
	Canvas
	N      int
	Corner image.Point
	Cell   int // the side of a square
}

// CornerOf returns the top left corner of a square.
func (b Board) CornerOf(row, col int) image.Point {
	return b.Corner.Add(image.Pt(col, row).Mul(b.Cell))
}

// At returns the point that lies so many squares from the board's corner.
func (b Board) At(row, col float64) Point {
	return Point{float64(b.Corner.X) + col*float64(b.Cell), float64(b.Corner.Y) + row*float64(b.Cell)}
}

// CenterOf returns the center of a square.
func (b Board) CenterOf(row, col int) Point { return b.At(float64(row)+0.5, float64(col)+0.5) }

// Tint paints over a square.
func (b Board) Tint(row, col int, paint color.NRGBA) {
	b.Rectangle(image.Rectangle{b.CornerOf(row, col), b.CornerOf(row+1, col+1)}, paint)
}

// DrawEmpty draws the squares, inside a frame of that width and color.
func (b Board) DrawEmpty(frame int, paint color.NRGBA) {
	squares := image.Rectangle{b.Corner, b.CornerOf(b.N, b.N)}
	b.Rectangle(squares.Inset(-frame), paint)
	b.Rectangle(squares, LightPaint)
	b.Checkers(b.Corner, b.Cell, b.N)
}

// isDark makes a1 dark, as in chess.
func isDark(row, col, n int) bool { return (n-1-row+col)%2 == 0 }

// baseline returns where text stands whose digits are centered on y.
func baseline(y, size int) int { return y + (size*36+50)/100 }
