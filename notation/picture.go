package notation

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"slices"
	"strconv"

	"github.com/nqueens/nqueens"
)

// The same code draws SVG and PNG, through the canvas interface. Only numbers from
// the input reach a picture, so no text of the user's needs escaping.

// A canvas measures in pixels from the top left.
type canvas interface {
	rectangle(r image.Rectangle, paint color.NRGBA)
	checkers(corner image.Point, cell, n int) // the dark squares
	stamp(s *symbol, corner image.Point, size int, paint color.NRGBA)
	lines(segments []segment, width float64, paint color.NRGBA)
	text(s string, center image.Point, size int, paint color.NRGBA)
}

type segment struct{ from, to point }

var (
	paperPaint     = color.NRGBA{0xff, 0xff, 0xff, 0xff}
	framePaint     = color.NRGBA{0x4a, 0x37, 0x28, 0xff}
	lightPaint     = color.NRGBA{0xf3, 0xe4, 0xc6, 0xff}
	darkPaint      = color.NRGBA{0xc9, 0xa2, 0x77, 0xff}
	queenPaint     = color.NRGBA{0x1f, 0x1a, 0x17, 0xff}
	attackPaint    = color.NRGBA{0xc6, 0x1f, 0x1f, 0xff}
	attackedPaint  = color.NRGBA{0xff, 0x4d, 0x3d, 0x70}
	forbiddenPaint = color.NRGBA{0x7d, 0x88, 0x96, 0xd0}
	crossPaint     = color.NRGBA{0xee, 0xf1, 0xf5, 0xff}
	captionPaint   = color.NRGBA{0x6b, 0x62, 0x5a, 0xff}
)

// Limits on a contact sheet. Every board on it gets the room of the largest.
const (
	maxSheetBoards  = 1000
	maxSheetSquares = maxPictureN * maxPictureN
)

// A sheet is the boards of one picture.
type sheet struct {
	boards  []nqueens.Puzzle
	largest int
}

func (s *sheet) add(p nqueens.Puzzle) error {
	largest := max(s.largest, p.N, 1)
	if limit := min(maxSheetBoards, maxSheetSquares/(largest*largest)); len(s.boards) >= limit {
		return fmt.Errorf("a picture holds at most %d boards of size %d; draw fewer, or use a text format", limit, largest)
	}
	p.Blocked = inReadingOrder(p.Blocked)
	p.ExcludedDiags = slices.Compact(slices.Sorted(slices.Values(p.ExcludedDiags)))
	p.ExcludedAntis = slices.Compact(slices.Sorted(slices.Values(p.ExcludedAntis)))
	s.boards, s.largest = append(s.boards, p), largest
	return nil
}

// A sheetLayout says where a sheet's boards go.
type sheetLayout struct {
	size    image.Point
	cell    int // the side of a square
	frame   int // the width of a board's frame
	labeled bool
	margin  int
	across  int         // boards in a row
	pitch   image.Point // from one board to the next
}

const captionSize, captionRoom = 13, 22

func (s *sheet) layout() sheetLayout {
	switch count := len(s.boards); count {
	case 0:
		return sheetLayout{size: image.Pt(240, 80)}
	case 1:
		p := sheetLayout{cell: min(max(1024/s.largest, 4), 72), frame: 6, across: 1}
		p.labeled = p.cell >= 18
		if p.labeled {
			p.frame = max(p.cell*4/9, 22)
		}
		side := s.boards[0].N*p.cell + 2*p.frame
		p.size = image.Pt(side, side)
		return p
	default:
		p := sheetLayout{frame: 2, margin: 20, across: int(math.Ceil(math.Sqrt(float64(count))))}
		p.cell = min(max(1800/(p.across*s.largest), 3), 32)
		side := max(s.largest*p.cell+2*p.frame, captionRoom)
		p.pitch = image.Pt(side+p.margin, side+captionRoom+p.margin/2)
		down := (count + p.across - 1) / p.across
		p.size = image.Pt(p.margin+p.across*p.pitch.X, p.margin+down*p.pitch.Y)
		return p
	}
}

func (s *sheet) title() string {
	if len(s.boards) != 1 {
		return fmt.Sprintf("%d boards", len(s.boards))
	}
	return fmt.Sprintf("N-Queens board, %d × %[1]d", s.boards[0].N)
}

func (s *sheet) draw(c canvas, p sheetLayout) {
	c.rectangle(image.Rectangle{Max: p.size}, paperPaint)
	if len(s.boards) == 0 {
		c.text("no boards", p.size.Div(2), 20, captionPaint)
	}
	for i, board := range s.boards {
		corner := image.Pt(p.margin+p.frame+i%p.across*p.pitch.X, p.margin+p.frame+i/p.across*p.pitch.Y)
		d := drawing{c, board, corner, p.cell}
		d.draw(p.frame)
		if p.labeled {
			d.labels(p.frame)
		}
		if side := board.N * p.cell; len(s.boards) > 1 {
			c.text(strconv.Itoa(i+1), corner.Add(image.Pt(side/2, side+p.frame+captionRoom/2)), captionSize, captionPaint)
		}
	}
}

// A drawing is one board at its place on a canvas.
type drawing struct {
	canvas
	nqueens.Puzzle
	corner image.Point
	cell   int
}

func (d drawing) cornerOf(s nqueens.Square) image.Point {
	return d.corner.Add(image.Pt(s.Col, s.Row).Mul(d.cell))
}

// at returns the point that lies so many squares from the board's corner.
func (d drawing) at(row, col float64) point {
	return point{float64(d.corner.X) + col*float64(d.cell), float64(d.corner.Y) + row*float64(d.cell)}
}

func (d drawing) centerOf(s nqueens.Square) point {
	return d.at(float64(s.Row)+0.5, float64(s.Col)+0.5)
}

func (d drawing) tint(s nqueens.Square, paint color.NRGBA) {
	d.rectangle(image.Rectangle{d.cornerOf(s), d.cornerOf(s).Add(image.Pt(d.cell, d.cell))}, paint)
}

// Squares smaller than this have no room for a crown or a cross.
const smallestDetailed = 10

func (d drawing) draw(frame int) {
	board := image.Rectangle{d.corner, d.cornerOf(nqueens.Square{Row: d.N, Col: d.N})}
	d.rectangle(board.Inset(-frame), framePaint)
	d.rectangle(board, lightPaint)
	d.checkers(d.corner, d.cell, d.N)
	d.forbidden()
	attacked := d.attacks()
	for _, queen := range d.Queens {
		switch {
		case d.cell >= smallestDetailed:
			d.stamp(crown, d.cornerOf(queen), d.cell, queenPaint)
		case attacked[queen]:
			d.tint(queen, attackPaint)
		default:
			d.tint(queen, queenPaint)
		}
	}
}

// forbidden grays the squares that no queen may take. A cross marks a blocked
// one, and a line runs along an excluded diagonal.
func (d drawing) forbidden() {
	if !forbidsSquares(d.Puzzle) {
		return
	}
	isForbidden := forbiddenSquares(d.Puzzle)
	for i := range d.N * d.N {
		if s := (nqueens.Square{Row: i / d.N, Col: i % d.N}); isForbidden(s) {
			d.tint(s, forbiddenPaint)
		}
	}
	if d.cell < smallestDetailed {
		return
	}
	for _, s := range d.Blocked {
		d.stamp(cross, d.cornerOf(s), d.cell, crossPaint)
	}
	const inset = 0.2
	var segments []segment
	n := float64(d.N)
	for _, diag := range d.ExcludedDiags {
		row, col := float64(max(diag, 0))+inset, float64(max(-diag, 0))+inset
		segments = append(segments, segment{d.at(row, col), d.at(n-col, n-row)})
	}
	for _, anti := range d.ExcludedAntis {
		row, col := float64(max(anti-d.N+1, 0))+inset, float64(min(anti+1, d.N))-inset
		segments = append(segments, segment{d.at(row, col), d.at(col, row)})
	}
	d.lines(segments, float64(d.cell)/20, crossPaint)
}

// attacks joins queens that attack each other, and returns them.
func (d drawing) attacks() map[nqueens.Square]bool {
	attacked := map[nqueens.Square]bool{}
	var segments []segment
	for attack := range d.Attacks() {
		attacked[attack.A], attacked[attack.B] = true, true
		segments = append(segments, segment{d.centerOf(attack.A), d.centerOf(attack.B)})
	}
	for _, queen := range d.Queens {
		if attacked[queen] {
			d.tint(queen, attackedPaint)
		}
	}
	d.lines(segments, max(float64(d.cell)/14, 1), attackPaint)
	return attacked
}

func (d drawing) labels(frame int) {
	size := min(max(d.cell/4, 11), 16)
	for i := range d.N {
		middle := i*d.cell + d.cell/2
		d.text(string(appendFile(nil, i)), d.corner.Add(image.Pt(middle, d.N*d.cell+frame/2-1)), size, lightPaint)
		d.text(strconv.Itoa(d.N-i), d.corner.Add(image.Pt(-frame/2, middle)), size, lightPaint)
	}
}

// isDark makes a1 dark, as in chess.
func isDark(row, col, n int) bool { return (n-1-row+col)%2 == 0 }

// baseline returns where text stands whose digits are centered on y.
func baseline(y, size int) int { return y + (size*36+50)/100 }
