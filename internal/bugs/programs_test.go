package bugs_test

import (
	"slices"

	"github.com/nqueens/nqueens"
	"github.com/nqueens/nqueens/internal/bugs"
)

// The programs in this file are written as students write them, and share no code with the models.

// A program returns its boards for one size. A board has each row's column, or -1.
type program func(n int) [][]int

func (p program) results(sizes ...int) (results []bugs.Result) {
	for _, n := range sizes {
		r := bugs.Result{N: n}
		for _, cols := range p(n) {
			board := nqueens.Puzzle{N: len(cols)}
			for row, col := range cols {
				board.Queens = append(board.Queens, nqueens.Square{Row: row, Col: col})
			}
			r.Add(board)
		}
		results = append(results, r)
	}
	return results
}

// then passes each answer through another step.
func (p program) then(step func(n int, boards [][]int) [][]int) program {
	return func(n int) [][]int { return step(n, p(n)) }
}

func abs(x int) int { return max(x, -x) }

// A clash tells whether the queen at (r, c) rules out the square (row, col) below it.
type clash func(n, r, c, row, col int) bool

func attacks(_, r, c, row, col int) bool { return c == col || abs(c-col) == row-r }

// A scanner compares each square with the queens above it.
type scanner struct {
	clash                clash
	rowsShort, colsShort int
	blank                int // the first value of each row
	breaks, sharesArray  bool
}

func (s scanner) solve(n int) (boards [][]int) {
	queens := slices.Repeat([]int{s.blank}, n)
	var place func(row int)
	place = func(row int) {
		if row == n-s.rowsShort {
			if s.sharesArray {
				boards = append(boards, queens)
			} else {
				boards = append(boards, slices.Clone(queens))
			}
			return
		}
	columns:
		for col := range n - s.colsShort {
			for r, c := range queens[:row] {
				if s.clash(n, r, c, row, col) {
					continue columns
				}
			}
			queens[row] = col
			place(row + 1)
			if s.breaks {
				break
			}
		}
	}
	place(0)
	return boards
}

func scanning(c clash) program { return scanner{clash: c}.solve }

// withSets keeps a set for each kind of line, and undoes only those that it is told to.
func withSets(undone []int, undoesEverySquare bool) program {
	return func(n int) (boards [][]int) {
		sets := [3]map[int]bool{{}, {}, {}}
		var place func(queens []int)
		place = func(queens []int) {
			if len(queens) == n {
				boards = append(boards, slices.Clone(queens))
				return
			}
			for col := range n {
				keys := [3]int{col, len(queens) - col, len(queens) + col}
				isSafe := !sets[0][keys[0]] && !sets[1][keys[1]] && !sets[2][keys[2]]
				if isSafe {
					for i, key := range keys {
						sets[i][key] = true
					}
					place(append(queens, col))
				}
				for _, i := range undone {
					if isSafe || undoesEverySquare {
						delete(sets[i], keys[i])
					}
				}
			}
		}
		place(nil)
		return boards
	}
}

// withMap paints a queen's lines in the given directions, and afterward paints them with undone.
func withMap(directions [][2]int, undone bool) program {
	return func(n int) (boards [][]int) {
		attacked := map[[2]int]bool{}
		paint := func(row, col int, value bool) {
			for _, d := range directions {
				for k := range n {
					attacked[[2]int{row + k*d[0], col + k*d[1]}] = value
				}
			}
		}
		var place func(queens []int)
		place = func(queens []int) {
			row := len(queens)
			if row == n {
				boards = append(boards, slices.Clone(queens))
				return
			}
			for col := range n {
				if !attacked[[2]int{row, col}] {
					paint(row, col, true)
					place(append(queens, col))
					paint(row, col, undone)
				}
			}
		}
		place(nil)
		return boards
	}
}

var (
	downward   = [][2]int{{1, -1}, {1, 0}, {1, 1}}
	everywhere = append([][2]int{{-1, -1}, {-1, 0}, {-1, 1}, {0, -1}, {0, 1}}, downward...)
)

// withMasks has a bit for each line, in masks of the given types.
func withMasks[Cols, Diags int8 | uint8 | int16 | uint16 | int](n int) (boards [][]int) {
	var place func(queens []int, cols Cols, diag, anti Diags)
	place = func(queens []int, cols Cols, diag, anti Diags) {
		row := len(queens)
		if row == n {
			boards = append(boards, slices.Clone(queens))
			return
		}
		for col := range n {
			c, d, a := 1<<col, 1<<(row-col+n), 1<<(row+col)
			if int(cols)&c == 0 && int(diag)&d == 0 && int(anti)&a == 0 {
				place(append(queens, col), cols|Cols(c), diag|Diags(d), anti|Diags(a))
			}
		}
	}
	place(nil, 0, 0, 0)
	return boards
}

// mirrored keeps the boards that start left of a column, and adds their mirror images.
func mirrored(end func(n int) int) func(int, [][]int) [][]int {
	return func(n int, all [][]int) (boards [][]int) {
		for _, board := range all {
			if board[0] < end(n) {
				image := make([]int, n)
				for row, col := range board {
					image[row] = n - 1 - col
				}
				boards = append(boards, board, image)
			}
		}
		return boards
	}
}

// stale returns a step that keeps the boards of every earlier call.
func stale() func(int, [][]int) [][]int {
	var kept [][]int
	return func(_ int, boards [][]int) [][]int {
		kept = append(kept, boards...)
		return kept
	}
}

// byColumns turns the boards into those of a search that fills one column after another.
func byColumns(n int, all [][]int) (boards [][]int) {
	for _, board := range all {
		turned := slices.Repeat([]int{-1}, n)
		for col, row := range board {
			if row >= 0 {
				turned[row] = col
			}
		}
		boards = append(boards, turned)
	}
	return boards
}
