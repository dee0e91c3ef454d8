package web

import (
	"bytes"
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/nqueens/nqueens"
	"github.com/nqueens/nqueens/internal/lesson"
	"github.com/nqueens/nqueens/internal/message"
	"github.com/nqueens/nqueens/notation"
)

const (
	browseMaxN     = 12
	boardsPerPage  = 24
	classesPerPage = 12
)

// A gallery is one page of the solutions of a size.
type gallery struct {
	Total      int                         `json:"total"`
	ClassSizes []classSize                 `json:"class_sizes"` // the largest first
	Pages      int                         `json:"pages"`
	Groups     [][]lesson.NumberedSolution `json:"groups"` // one for each class, or one in all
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
	all, classes, err := lesson.Classify(r.Context(), n)
	if err != nil {
		return nil, err
	}
	groups, groupsPerPage := slices.Collect(slices.Chunk(all, boardsPerPage)), 1
	if grouped {
		groups, groupsPerPage = classes, classesPerPage
	}
	pages := slices.Collect(slices.Chunk(groups, groupsPerPage))
	if len(pages) == 0 {
		pages = append(pages, [][]lesson.NumberedSolution{})
	}
	if page > int64(len(pages)) {
		return nil, message.Errorf("page must be from 1 to %d for n = %d, not %d", len(pages), n, page)
	}
	return gallery{len(all), classSizes(classes), len(pages), pages[page-1]}, nil
}

func classSizes(classes [][]lesson.NumberedSolution) []classSize {
	sizes := []classSize{}
	for _, size := range []int{8, 4, 2, 1} { // the divisors of the number of symmetries
		others := func(class []lesson.NumberedSolution) bool { return len(class) != size }
		if count := len(slices.DeleteFunc(slices.Clone(classes), others)); count > 0 {
			sizes = append(sizes, classSize{size, count})
		}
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
	var err error
	name := "queens"
	for field := range strings.FieldsSeq(strings.ReplaceAll(text, ",", " ")) {
		col, mistake := strconv.Atoi(field)
		board = append(board, col)
		name = name + "-" + strconv.Itoa(col)
		err = cmp.Or(err, mistake)
	}
	if err != nil || len(board) < 1 || len(board) > browseMaxN {
		return nil, fmt.Errorf("cols must be 1 to %d columns, such as 1,3,0,2, not %.40q", browseMaxN, text)
	}
	var content bytes.Buffer
	w := notation.NewWriter(&content, format)
	err = cmp.Or(w.WriteBoard(board), w.Close())
	extension := map[notation.Format]string{notation.SVG: ".svg", notation.Grid: ".txt"}[format]
	return file{mediaTypes[extension], content.Bytes(), name + extension}, err
}
