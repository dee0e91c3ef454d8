package slides

import (
	"context"
	"fmt"
	"image"
	"image/gif"
	"io"
	"math"
	"strconv"
	"strings"

	"github.com/nqueens/nqueens"
	"github.com/nqueens/nqueens/internal/lesson"
	"github.com/nqueens/nqueens/internal/picture"
	"github.com/nqueens/nqueens/textbook"
)

// A slide is one frame of an animation.
type slide struct {
	sentence string
	counts   string
	solved   bool
	draw     func(board) // on the empty board
}

// WriteAnimation writes a looping GIF with a frame for each step of a run.
func WriteAnimation(ctx context.Context, w io.Writer, run lesson.Trace) error {
	events, _, err := record(ctx, run)
	if err != nil {
		return err
	}
	var slides []slide
	for _, e := range events {
		s := slide{sentence: e.Sentence(), solved: e.Kind == textbook.Solution.String()}
		if s.solved {
			s.sentence = fmt.Sprint("solution ", e.Solutions) // the board shows its squares
		}
		s.counts = fmt.Sprintf("tries %d, solutions %d", e.Tries, e.Solutions)
		s.draw = func(b board) { b.drawEvent(e) }
		slides = append(slides, s)
	}
	return animate(ctx, w, fmt.Sprintf("%s, n = %d", run.Algorithm.Name(), run.N), run.N, slides)
}

// WriteLocalAnimation is like WriteAnimation, for a local search.
func WriteLocalAnimation(ctx context.Context, w io.Writer, run lesson.LocalTrace) (lesson.LocalEnd, error) {
	if run.N > nqueens.MaxN {
		return lesson.LocalEnd{}, fmt.Errorf("board size %d must be at most %d for a picture", run.N, nqueens.MaxN)
	}
	var slides []slide
	end, err := run.Run(ctx, func(number uint64, step *textbook.LocalStep) error {
		if number > MaxSteps {
			return ErrTooLong
		}
		e := lesson.DescribeLocal(number, step)
		slides = append(slides, slide{
			sentence: e.Sentence(), solved: step.Kind == textbook.Solution,
			counts: fmt.Sprintf("attacking pairs %d", e.Pairs),
			draw:   func(b board) { b.drawLocalEvent(e, lesson.TakesSideways(run.Search)) },
		})
		return nil
	})
	if err != nil {
		return end, err
	}
	title := fmt.Sprintf("%s, n = %d, seed %d", run.Search.Name(), run.N, run.Options.Seed)
	return end, animate(ctx, w, title, run.N, slides)
}

func (b board) drawEvent(e lesson.Event) {
	for square := range b.N * b.N {
		row, col := square/b.N, square%b.N
		if isKnownAttacked(e, row, col) {
			b.Tint(row, col, shadePaint)
		}
	}
	switch {
	case e.Attack != nil:
		b.tint(e.Attack.Target, picture.AttackedPaint)
		b.drawAttacks(*e.Attack)
	case e.Square != nil && e.Kind != textbook.Undo.String():
		b.tint(*e.Square, chosenPaint)
	}
	if e.Square != nil {
		b.stamp(picture.Crown, *e.Square, ghostPaint)
	}
	b.drawQueens(e.Queens)
}

// isKnownAttacked reports whether the algorithm's own variables rule out a square without a try.
func isKnownAttacked(e lesson.Event, row, col int) bool {
	switch s := e.State; {
	case e.Kind == textbook.Solution.String():
		return false
	case s.Attacked != nil:
		return s.Attacked[row][col] == '1'
	case s.Remaining != nil:
		return s.Remaining[row][col] == '0'
	case s.Free != "" && row == e.Square.Row:
		return s.Cols[col] == '1' || s.Diag[col] == '1' || s.Anti[col] == '1'
	}
	return false
}

// drawLocalEvent shows the scores of the whole board, with the lowest marked, or else those of the row that moves.
func (b board) drawLocalEvent(e lesson.LocalEvent, everyScore bool) {
	lowest := math.MaxInt
	var scored []nqueens.Square
	for square := range b.N * b.N {
		s := nqueens.Square{Row: square / b.N, Col: square % b.N}
		if s != e.Queens[s.Row] && (everyScore && e.Pairs > 0 || e.From != nil && e.From.Row == s.Row) {
			scored = append(scored, s)
			lowest = min(lowest, e.Scores[s.Row][s.Col])
		}
	}
	switch {
	case e.Kind == textbook.Reject.String():
		b.tint(*e.To, picture.AttackedPaint)
	case e.From != nil:
		b.stamp(picture.Crown, *e.From, ghostPaint)
		b.tint(*e.To, chosenPaint)
	}
	b.drawAttacks(e.Attacks...)
	for _, s := range scored {
		score := e.Scores[s.Row][s.Col]
		paint := picture.FramePaint
		if everyScore && score == lowest {
			b.tint(s, shadePaint)
			paint = picture.PaperPaint
		}
		if b.Cell >= smallestLabeled {
			b.Text(strconv.Itoa(score), b.middleOf(s.Row, s.Col), max(b.Cell/3, 9), paint)
		}
	}
	b.drawQueens(e.Queens)
}

// The layout of a frame, in pixels.
const (
	frameWidth      = 440
	largestBoard    = 384
	largestCell     = 64
	smallestLabeled = 16 // a smaller square has no room for a number
	boardFrame      = 18
	lineHeight      = 19
	lineLength      = 58 // characters
)

func animate(ctx context.Context, w io.Writer, title string, n int, slides []slide) error {
	cell := min(largestBoard/max(n, 1), largestCell)
	corner := image.Pt((frameWidth-n*cell)/2, 2*lineHeight+boardFrame)
	below := corner.Y + n*cell + boardFrame + lineHeight
	size := image.Pt(frameWidth, below+3*lineHeight-4)
	// The delay is in hundredths of a second. It aims at a minute for the whole run, within
	// limits that keep a short run from dragging and a long one from flickering.
	delay := min(max(6000/len(slides), 8), 70)
	encoder := newGIFEncoder(size)
	for i, s := range slides {
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		framePaint := picture.FramePaint
		if s.solved {
			framePaint = solvedPaint
		}
		pixels, err := picture.Render(size, func(c picture.Canvas) {
			c.Rectangle(image.Rectangle{Max: size}, picture.PaperPaint)
			c.Text(title, image.Pt(frameWidth/2, lineHeight), 16, picture.QueenPaint)
			b := board{picture.Board{Canvas: c, N: n, Corner: corner, Cell: cell}}
			b.DrawEmpty(boardFrame, framePaint)
			b.drawNumbers()
			s.draw(b)
			for j, line := range wrap(s.sentence) {
				c.Text(line, image.Pt(frameWidth/2, below+j*lineHeight), 14, picture.QueenPaint)
			}
			status := fmt.Sprintf("step %d of %d: %s", i+1, len(slides), s.counts)
			c.Text(status, image.Pt(frameWidth/2, below+2*lineHeight), 12, picture.CaptionPaint)
		})
		if err != nil {
			return err
		}
		if s.solved || i == len(slides)-1 {
			encoder.add(pixels, 200)
		} else {
			encoder.add(pixels, delay)
		}
	}
	return gif.EncodeAll(w, &encoder.gif)
}

// drawNumbers labels the rows and columns as the sentences name them, on a large board every other one.
func (b board) drawNumbers() {
	for i := 0; i < b.N; i += 1 + smallestLabeled/(b.Cell+1) {
		middle := b.middleOf(i, i)
		b.Text(strconv.Itoa(i), image.Pt(middle.X, b.Corner.Y-boardFrame/2), 11, picture.LightPaint)
		b.Text(strconv.Itoa(i), image.Pt(b.Corner.X-boardFrame/2, middle.Y), 11, picture.LightPaint)
	}
}

// wrap breaks a sentence into at most two lines.
func wrap(sentence string) []string {
	if len(sentence) <= lineLength {
		return []string{sentence}
	}
	space := strings.LastIndexByte(sentence[:lineLength], ' ')
	if comma := strings.Index(sentence[:space], ", "); comma >= 0 {
		space = comma + 1
	}
	return []string{sentence[:space], sentence[space+1:]}
}
