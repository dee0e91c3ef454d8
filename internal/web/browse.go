package web

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/nqueens/nqueens"
	"github.com/nqueens/nqueens/notation"
)

const (
	browseMaxN   = 12
	boardsAPage  = 24
	classesAPage = 12
)

// A solution is a board with its place, from 1, in the order of "nqueens list",
// and its class's place in the order of "nqueens list --unique".
type solution struct {
	Number int           `json:"number"`
	Class  int           `json:"class"`
	Cols   nqueens.Board `json:"cols"`
}

// A gallery is one page of the solutions of a size.
type gallery struct {
	Total      int          `json:"total"`
	ClassSizes []classSize  `json:"class_sizes"` // the largest first
	Pages      int          `json:"pages"`
	Groups     [][]solution `json:"groups"` // a class each, or else just one
}

type classSize struct {
	Size  int `json:"size"`
	Count int `json:"count"`
}

func solutions(r *http.Request) (any, error) {
	q := newQuery(r)
	n := int(q.number("n", 1, browseMaxN))
	grouped := q.choice("grouped", "false", "true") == "true"
	page := q.numberOrLeast("page", 1, maxPosition)
	if err := q.done(); err != nil {
		return nil, err
	}
	all, classes, err := classify(r.Context(), n)
	if err != nil {
		return nil, err
	}
	groups, groupsAPage := slices.Collect(slices.Chunk(all, boardsAPage)), 1
	if grouped {
		groups, groupsAPage = classes, classesAPage
	}
	pages := slices.Collect(slices.Chunk(groups, groupsAPage))
	if len(pages) == 0 {
		pages = append(pages, [][]solution{})
	}
	if page > int64(len(pages)) {
		return nil, fmt.Errorf("page must be from 1 to %d for n = %d, not %d", len(pages), n, page)
	}
	return gallery{len(all), classSizes(classes), len(pages), pages[page-1]}, nil
}

// classify returns every solution in order, and the same sorted into classes.
func classify(ctx context.Context, n int) (all []solution, classes [][]solution, err error) {
	type key [browseMaxN]int
	keyOf := func(b nqueens.Board) (k key) {
		copy(k[:], b)
		return k
	}
	classOf := map[key]int{}
	for board, err := range nqueens.Solutions(ctx, n, nqueens.ListOptions{Threads: 1}) {
		if err != nil {
			return nil, nil, err
		}
		if classOf[keyOf(board)] == 0 {
			classes = append(classes, nil)
			for image := range board.Symmetries() {
				classOf[keyOf(image)] = len(classes)
			}
		}
		s := solution{len(all) + 1, classOf[keyOf(board)], board}
		all = append(all, s)
		classes[s.Class-1] = append(classes[s.Class-1], s)
	}
	return all, classes, nil
}

func classSizes(classes [][]solution) []classSize {
	counts := map[int]int{}
	for _, class := range classes {
		counts[len(class)]++
	}
	sizes := []classSize{}
	for _, size := range slices.Backward(slices.Sorted(maps.Keys(counts))) {
		sizes = append(sizes, classSize{size, counts[size]})
	}
	return sizes
}

// download returns a board as a file to save.
func download(r *http.Request) (any, error) {
	q := newQuery(r)
	format := notation.Format(q.choice("format", string(notation.Grid), string(notation.SVG)))
	text := q.text("cols", "")
	if err := q.done(); err != nil {
		return nil, err
	}
	var board nqueens.Board
	name := "queens"
	for field := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == ',' || r == ' ' }) {
		col, err := strconv.Atoi(field)
		if err != nil {
			board = nil
			break
		}
		board, name = append(board, col), name+"-"+strconv.Itoa(col)
	}
	if len(board) < 1 || len(board) > browseMaxN {
		return nil, fmt.Errorf("cols must be 1 to %d columns, such as 1,3,0,2, not %.40q", browseMaxN, text)
	}
	var content bytes.Buffer
	w := notation.NewWriter(&content, format)
	if err := errors.Join(w.WriteBoard(board), w.Close()); err != nil {
		return nil, err
	}
	if format == notation.SVG {
		name += ".svg"
	} else {
		name += ".txt"
	}
	return file{mediaTypes[path.Ext(name)], content.Bytes(), name}, nil
}
