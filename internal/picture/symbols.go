package picture

import (
	"math"
	"slices"
)

// A Symbol is filled polygons on a square of side symbolSide. All run clockwise,
// so that overlaps stay filled. They need no font, and look the same everywhere.
type Symbol struct {
	name     string
	polygons [][]Point
}

const symbolSide = 100

// Crown is a queen.
var Crown = &Symbol{"queen", [][]Point{
	{{28, 68}, {16, 32}, {33, 52}, {32, 23}, {44, 49}, {50, 19}, {56, 49}, {68, 23}, {67, 52}, {84, 32}, {72, 68}},
	ball(16, 31), ball(32, 22), ball(50, 18), ball(68, 22), ball(84, 31),
	bar(30, 70, 73.5, 2.5), bar(26, 74, 83, 4),
}}

// Cross marks a square that is ruled out.
var Cross = &Symbol{"blocked", [][]Point{
	Segment{Point{32, 32}, Point{68, 68}}.outline(8),
	Segment{Point{68, 32}, Point{32, 68}}.outline(8),
}}

// halfCircle runs clockwise from an angle, in half turns from the right.
func halfCircle(x, y, radius, from float64) []Point {
	const steps = 8
	points := make([]Point, steps+1)
	for i := range points {
		sin, cos := math.Sincos((from + float64(i)/steps) * math.Pi)
		points[i] = Point{x + radius*cos, y + radius*sin}
	}
	return points
}

// bar is a level stroke with round ends.
func bar(left, right, y, radius float64) []Point {
	return slices.Concat(halfCircle(right, y, radius, -0.5), halfCircle(left, y, radius, 0.5))
}

func ball(x, y float64) []Point { return bar(x, x, y, 5.5) }

// outline returns the rectangle that a stroke along s covers.
func (s Segment) outline(width float64) []Point {
	dx, dy := s.To.X-s.From.X, s.To.Y-s.From.Y
	scale := width / 2 / math.Hypot(dx, dy)
	x, y := dy*scale, -dx*scale
	return []Point{
		{s.From.X + x, s.From.Y + y}, {s.To.X + x, s.To.Y + y}, {s.To.X - x, s.To.Y - y}, {s.From.X - x, s.From.Y - y},
	}
}
