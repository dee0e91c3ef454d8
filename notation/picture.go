package notation

import (
	"fmt"
	"image"
	"image/png"
	"io"
	"math"
	"slices"
	"strconv"

	"github.com/nqueens/nqueens"
	"github.com/nqueens/nqueens/internal/picture"
)

// Only numbers from the input reach a picture.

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
		return fmt.Errorf("a picture holds at most %d boards of size %d; draw fewer, or use a text format",
			limit, largest)
	}
	p.Blocked = inReadingOrder(p.Blocked)
	p.ExcludedDiags = slices.Compact(slices.Sorted(slices.Values(p.ExcludedDiags)))
	p.ExcludedAntis = slices.Compact(slices.Sorted(slices.Values(p.ExcludedAntis)))
	s.boards = append(s.boards, p)
	s.largest = largest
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

func (s *sheet) write(w io.Writer, encode encoder) error {
	p := s.layout()
	return encode(w, p.size, s.title(), func(c picture.Canvas) { s.draw(c, p) })
}

func writePNG(w io.Writer, size image.Point, _ string, paint func(picture.Canvas)) error {
	pixels, err := picture.Render(size, paint)
	if err != nil {
		return err
	}
	return png.Encode(w, pixels)
}

func (s *sheet) draw(c picture.Canvas, p sheetLayout) {
	c.Rectangle(image.Rectangle{Max: p.size}, picture.PaperPaint)
	if len(s.boards) == 0 {
		c.Text("no boards", p.size.Div(2), 20, picture.CaptionPaint)
	}
	for i, board := range s.boards {
		corner := image.Pt(p.margin+p.frame+i%p.across*p.pitch.X, p.margin+p.frame+i/p.across*p.pitch.Y)
		d := drawing{picture.Board{Canvas: c, N: board.N, Corner: corner, Cell: p.cell}, board}
		d.draw(p.frame)
		if p.labeled {
			d.labels(p.frame)
		}
		if side := board.N * p.cell; len(s.boards) > 1 {
			below := corner.Add(image.Pt(side/2, side+p.frame+captionRoom/2))
			c.Text(strconv.Itoa(i+1), below, captionSize, picture.CaptionPaint)
		}
	}
}

// A drawing is one position on a board of a picture.
type drawing struct {
	picture.Board
	puzzle nqueens.Puzzle
}

// Squares smaller than this have no room for a crown or a cross.
const smallestDetailed = 10

func (d drawing) draw(frame int) {
	d.DrawEmpty(frame, picture.FramePaint)
	d.forbidden()
	attacked := d.attacks()
	for _, queen := range d.puzzle.Queens {
		switch {
		case d.Cell >= smallestDetailed:
			d.Stamp(picture.Crown, d.CornerOf(queen.Row, queen.Col), d.Cell, picture.QueenPaint)
		case attacked[queen]:
			d.Tint(queen.Row, queen.Col, picture.AttackPaint)
		default:
			d.Tint(queen.Row, queen.Col, picture.QueenPaint)
		}
	}
}

// forbidden grays the squares that no queen may take. A cross marks a blocked
// one, and a line runs along an excluded diagonal.
func (d drawing) forbidden() {
	if !forbidsSquares(d.puzzle) {
		return
	}
	isForbidden := forbiddenSquares(d.puzzle)
	for i := range d.N * d.N {
		if s := (nqueens.Square{Row: i / d.N, Col: i % d.N}); isForbidden(s) {
			d.Tint(s.Row, s.Col, picture.ForbiddenPaint)
		}
	}
	if d.Cell < smallestDetailed {
		return
	}
	for _, s := range d.puzzle.Blocked {
		d.Stamp(picture.Cross, d.CornerOf(s.Row, s.Col), d.Cell, picture.CrossPaint)
	}
	const inset = 0.2
	var segments []picture.Segment
	n := float64(d.N)
	for _, diag := range d.puzzle.ExcludedDiags {
		row, col := float64(max(diag, 0))+inset, float64(max(-diag, 0))+inset
		segments = append(segments, picture.Segment{From: d.At(row, col), To: d.At(n-col, n-row)})
	}
	for _, anti := range d.puzzle.ExcludedAntis {
		row, col := float64(max(anti-d.N+1, 0))+inset, float64(min(anti+1, d.N))-inset
		segments = append(segments, picture.Segment{From: d.At(row, col), To: d.At(col, row)})
	}
	d.Lines(segments, float64(d.Cell)/20, picture.CrossPaint)
}

// attacks joins queens that attack each other, and returns them.
func (d drawing) attacks() map[nqueens.Square]bool {
	attacked := map[nqueens.Square]bool{}
	var segments []picture.Segment
	for attack := range d.puzzle.Attacks() {
		attacked[attack.A], attacked[attack.B] = true, true
		from, to := d.CenterOf(attack.A.Row, attack.A.Col), d.CenterOf(attack.B.Row, attack.B.Col)
		segments = append(segments, picture.Segment{From: from, To: to})
	}
	for _, queen := range d.puzzle.Queens {
		if attacked[queen] {
			d.Tint(queen.Row, queen.Col, picture.AttackedPaint)
		}
	}
	d.Lines(segments, max(float64(d.Cell)/14, 1), picture.AttackPaint)
	return attacked
}

func (d drawing) labels(frame int) {
	size := min(max(d.Cell/4, 11), 16)
	for i := range d.N {
		middle := i*d.Cell + d.Cell/2
		below := d.Corner.Add(image.Pt(middle, d.N*d.Cell+frame/2-1))
		d.Text(string(appendFile(nil, i)), below, size, picture.LightPaint)
		d.Text(strconv.Itoa(d.N-i), d.Corner.Add(image.Pt(-frame/2, middle)), size, picture.LightPaint)
	}
}
