package notation_test

import (
	"encoding/xml"
	"image"
	"image/png"
	"io"
	"strings"
	"testing"

	"github.com/nqueens/nqueens"
	"github.com/nqueens/nqueens/notation"
)

// marked has two queens that attack each other, one that is safe, and a blocked square.
var marked = nqueens.Puzzle{N: 4, Queens: squares(0, 0, 0, 3, 3, 1), Blocked: squares(2, 2)}

func drawPNG(t *testing.T, puzzles ...nqueens.Puzzle) image.Image {
	t.Helper()
	data, err := written(notation.PNG, puzzles...)
	if err != nil {
		t.Fatal(err)
	}
	picture, err := png.Decode(strings.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	return picture
}

func TestPNGShowsThePosition(t *testing.T) {
	const cell, frame = 72, 32
	picture := drawPNG(t, marked)
	var got strings.Builder
	for row := range 4 {
		for col := range 4 {
			r, g, b, _ := picture.At(frame+col*cell+cell/2, frame+row*cell+cell/2).RGBA()
			switch r, g, b = r>>8, g>>8, b>>8; {
			case r < 64:
				got.WriteByte('Q')
			case g < 64:
				got.WriteByte('-') // the line of an attack
			case b > r:
				got.WriteByte('#')
			default:
				got.WriteByte(".,"[(255-r)/32])
			}
		}
		got.WriteByte('\n')
	}
	if want := "Q--Q\n,.,.\n.,#,\n,Q,.\n"; got.String() != want {
		t.Errorf("the centers of the squares are\n%swant\n%s", &got, want)
	}
}

func TestSVGShowsThePosition(t *testing.T) {
	data, err := written(notation.SVG, marked, four.Puzzle())
	if err != nil {
		t.Fatal(err)
	}
	var svg struct {
		Uses []struct {
			Href string `xml:"href,attr"`
		} `xml:"use"`
		Lines    []struct{} `xml:"line"`
		Captions []string   `xml:"text"`
	}
	if err := xml.Unmarshal([]byte(data), &svg); err != nil {
		t.Fatal(err)
	}
	uses := map[string]int{}
	for _, use := range svg.Uses {
		uses[use.Href]++
	}
	if uses["#queen"] != 7 || uses["#blocked"] != 1 || len(svg.Lines) != 1 || strings.Join(svg.Captions, " ") != "1 2" {
		t.Errorf("got %v, %d lines and captions %v, want 7 queens, 1 block, 1 attack and 1 2", uses, len(svg.Lines), svg.Captions)
	}
}

func TestPicturesOfNothing(t *testing.T) {
	for _, puzzles := range [][]nqueens.Puzzle{nil, {{}}, {{}, {N: 1, ExcludedDiags: []int{0}, ExcludedAntis: []int{0}}}} {
		if size := drawPNG(t, puzzles...).Bounds().Size(); size.X == 0 || size.Y == 0 {
			t.Errorf("the picture of %v has size %v", puzzles, size)
		}
	}
}

func TestSheetLimits(t *testing.T) {
	for n, want := range map[int]int{8: 1000, 100: 100, 1000: 1} {
		w, got := notation.NewWriter(io.Discard, notation.SVG), 0
		for got <= want && w.WritePuzzle(nqueens.Puzzle{N: n}) == nil {
			got++
		}
		if got != want {
			t.Errorf("a sheet took %d boards of size %d, want %d", got, n, want)
		}
	}
}
