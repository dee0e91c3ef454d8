package slides

import (
	"bytes"
	"context"
	"encoding/xml"
	"errors"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"io"
	"os"
	"strings"
	"testing"

	"github.com/nqueens/nqueens"
	"github.com/nqueens/nqueens/internal/lesson"
	"github.com/nqueens/nqueens/internal/picture"
	"github.com/nqueens/nqueens/internal/testkit"
	"github.com/nqueens/nqueens/textbook"
)

func trace(name string, n, limit int) lesson.Trace {
	return lesson.Trace{Algorithm: testkit.Must(textbook.Lookup(name)), N: n, Limit: limit}
}

// wantQueens plays a GIF of a 4 × 4 board, and checks that its frames show these queens and no others.
func wantQueens(t *testing.T, name string, data io.Reader, want [][]nqueens.Square) {
	t.Helper()
	g := testkit.Must(gif.DecodeAll(data))
	if len(g.Image) != len(want) || g.LoopCount != 0 {
		t.Fatalf("%s: %d frames with loop count %d, want %d that loop forever",
			name, len(g.Image), g.LoopCount, len(want))
	}
	screen := image.NewRGBA(g.Image[0].Rect)
	b := board{picture.Board{Corner: image.Pt((frameWidth-4*largestCell)/2,
		2*lineHeight+boardFrame), Cell: largestCell}}
	for i, frame := range g.Image {
		draw.Draw(screen, frame.Rect, frame, frame.Rect.Min, draw.Over)
		var got, wanted [4][4]bool
		for square := range 16 {
			p := b.middleOf(square/4, square%4)
			got[square/4][square%4] = screen.RGBAAt(p.X, p.Y+largestCell/3) == color.RGBA(picture.QueenPaint)
		}
		for _, q := range want[i] {
			wanted[q.Row][q.Col] = true
		}
		if got != wanted {
			t.Fatalf("%s: frame %d shows %v, want the queens %v", name, i+1, got, want[i])
		}
	}
}

func TestAnimationsShowTheQueensOfEachStep(t *testing.T) {
	for _, a := range textbook.Exhaustive() {
		run := trace(a.Name(), 4, 12)
		events, _, err := record(t.Context(), run)
		var data bytes.Buffer
		testkit.Check(t, errors.Join(err, WriteAnimation(t.Context(), &data, run)))
		var want [][]nqueens.Square
		for _, e := range events {
			want = append(want, e.Queens)
		}
		wantQueens(t, a.Name(), &data, want)
	}
	for _, search := range textbook.LocalSearches() {
		run := lesson.LocalTrace{Search: search, N: 4, Options: textbook.LocalOptions{Seed: 1}, Limit: 12}
		var want [][]nqueens.Square
		_, err := run.Run(t.Context(), func(_ uint64, step *textbook.LocalStep) error {
			want = append(want, step.Board().Puzzle().Queens)
			return nil
		})
		var data bytes.Buffer
		_, writeErr := WriteLocalAnimation(t.Context(), &data, run)
		testkit.Check(t, errors.Join(err, writeErr))
		wantQueens(t, search.Name(), &data, want)
	}
}

func TestTheReadmesAnimationShowsTodaysRun(t *testing.T) {
	run := trace("backtrack", 4, 0)
	run.First = true
	events, _, err := record(t.Context(), run)
	testkit.Check(t, err)
	var want [][]nqueens.Square
	for _, e := range events {
		want = append(want, e.Queens)
	}
	data := testkit.Must(os.ReadFile(testkit.Root(t) + "/docs/images/backtrack.gif"))
	wantQueens(t, "nqueens trace 4 --first -o docs/images/backtrack.gif", bytes.NewReader(data), want)
}

func TestTreesShowEveryBranch(t *testing.T) {
	for _, tt := range []struct {
		run                       lesson.Trace
		boards, pruned, solutions int
	}{
		{trace("backtrack", 4, 0), 17, 60 - 16, 2}, // 60 tries, of which 16 are safe
		{trace("shift", 4, 0), 17, 60 - 16, 2},
		{trace("arrays", 6, 0), 153, 894 - 152, 4},
		{trace("dancing-links", 6, 0), 0, 0, 4},
		{trace("forward-checking", 6, 0), 0, 0, 4},
		{trace("backtrack", 4, 5), 2, 2, 0}, // ends on a safe try, which is not pruned
		{trace("backtrack", 0, 0), 1, 0, 1},
	} {
		if tt.boards == 0 { // every node but a solution has n branches
			events, _, _ := record(t.Context(), tt.run)
			placements := int(events[len(events)-1].Placements)
			tt.boards, tt.pruned = placements+1, (placements+1-tt.solutions)*tt.run.N-placements
		}
		var data bytes.Buffer
		testkit.Check(t, WriteTree(t.Context(), &data, tt.run))
		testkit.Check(t, xml.Unmarshal(data.Bytes(), new(struct{})))
		count := func(text string) int { return strings.Count(data.String(), text) }
		// A pruned branch has a cross at its end, and one on the board.
		if count("evenodd") != tt.boards || count(`"#blocked"`) != 2*tt.pruned || count(">solution ") != tt.solutions {
			t.Errorf("%s, n = %d: %d boards, %d crosses and %d solutions, want %d, 2 × %d and %d",
				tt.run.Algorithm.Name(),
				tt.run.N, count("evenodd"), count(`"#blocked"`), count(">solution "), tt.boards,
				tt.pruned, tt.solutions)
		}
	}
}

func TestLimits(t *testing.T) {
	if err := WriteTree(t.Context(), io.Discard, trace("shift", 8, MaxSteps)); err != nil {
		t.Errorf("a run of just the limit gives %v", err)
	}
	if err := WriteAnimation(t.Context(), io.Discard, trace("shift", 8, MaxSteps+1)); !errors.Is(err, ErrTooLong) {
		t.Errorf("a run past the limit gives %v", err)
	}
	for _, a := range textbook.Exhaustive()[2:] {
		_, _, err := record(t.Context(), lesson.Trace{Algorithm: a, N: 8, First: true})
		testkit.Check(t, err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	err := animate(ctx, io.Discard, "", 4, []slide{{draw: func(board) { cancel() }}, {}})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("a canceled animation gives %v", err)
	}
}
