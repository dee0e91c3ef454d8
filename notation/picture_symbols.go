package notation

import (
	"math"
	"slices"
)

type point struct{ x, y float64 }

// A symbol is filled polygons on a square of side symbolSide. All run clockwise,
// so that overlaps stay filled. They need no font, and look the same everywhere.
type symbol struct {
	name     string
	polygons [][]point
}

const symbolSide = 100

var crown = &symbol{"queen", [][]point{
	{{28, 68}, {16, 32}, {33, 52}, {32, 23}, {44, 49}, {50, 19}, {56, 49}, {68, 23}, {67, 52}, {84, 32}, {72, 68}},
	ball(16, 31), ball(32, 22), ball(50, 18), ball(68, 22), ball(84, 31),
	bar(30, 70, 73.5, 2.5), bar(26, 74, 83, 4),
}}

var cross = &symbol{"blocked", [][]point{
	segment{point{32, 32}, point{68, 68}}.outline(8),
	segment{point{68, 32}, point{32, 68}}.outline(8),
}}

// halfCircle runs clockwise from an angle, in half turns from the right.
func halfCircle(x, y, radius, from float64) []point {
	const steps = 8
	points := make([]point, steps+1)
	for i := range points {
		sin, cos := math.Sincos((from + float64(i)/steps) * math.Pi)
		points[i] = point{x + radius*cos, y + radius*sin}
	}
	return points
}

// bar is a level stroke with round ends.
func bar(left, right, y, radius float64) []point {
	return slices.Concat(halfCircle(right, y, radius, -0.5), halfCircle(left, y, radius, 0.5))
}

func ball(x, y float64) []point { return bar(x, x, y, 5.5) }

// outline returns the rectangle that a stroke along s covers.
func (s segment) outline(width float64) []point {
	dx, dy := s.to.x-s.from.x, s.to.y-s.from.y
	scale := width / 2 / math.Hypot(dx, dy)
	x, y := dy*scale, -dx*scale
	return []point{{s.from.x + x, s.from.y + y}, {s.to.x + x, s.to.y + y}, {s.to.x - x, s.to.y - y}, {s.from.x - x, s.from.y - y}}
}
