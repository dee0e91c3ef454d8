package notation_test

import (
	"bytes"
	"context"
	"fmt"
	"image/png"
	"io"
	"log"
	"regexp"
	"strings"
	"testing"

	"github.com/nqueens/nqueens"
	"github.com/nqueens/nqueens/internal/testkit"
	"github.com/nqueens/nqueens/notation"
)

func TestHeatMapShowsEachCount(t *testing.T) {
	squares := nqueens.SquareCounts{Total: 100, Counts: [][]uint64{{0, 10}, {70, 100}}}
	var svg, pixels bytes.Buffer
	testkit.Check(t, notation.WriteHeatMap(&svg, notation.SVG, squares))
	if !regexp.MustCompile(`(?s)>0<.*>10<.*>70<.*>100<`).Match(svg.Bytes()) {
		t.Errorf("the counts are not in reading order in:\n%s", svg.Bytes())
	}
	testkit.Check(t, notation.WriteHeatMap(&pixels, notation.PNG, squares))
	picture := testkit.Must(png.Decode(&pixels))
	// Blue falls from gray to orange. These points are near the center of the picture, and so clear of the digits.
	center := picture.Bounds().Max.Div(2)
	lastBlue := uint32(0xffff)
	for i, offset := range [][2]int{{-3, -3}, {3, -3}, {-3, 3}, {3, 3}} {
		_, _, blue, _ := picture.At(center.X+offset[0], center.Y+offset[1]).RGBA()
		if blue >= lastBlue {
			t.Errorf("square %d is not darker than the one before", i)
		}
		lastBlue = blue
	}
	testkit.WantError(t, notation.WriteHeatMap(io.Discard, notation.Grid, squares), "svg or png")
}

func ExampleWriteHeatMap() {
	squares, err := nqueens.Puzzle{N: 8}.CountBySquare(context.Background(), nqueens.CountOptions{})
	if err != nil {
		log.Fatal(err)
	}
	var svg strings.Builder
	if err := notation.WriteHeatMap(&svg, notation.SVG, squares); err != nil {
		log.Fatal(err)
	}
	fmt.Println(strings.Split(svg.String(), "\n")[1])
	// Output: <title>Solutions with a queen on each square, of 92 in all</title>
}
