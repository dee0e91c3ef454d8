package notation_test

import (
	"fmt"
	"log"
	"os"
	"slices"
	"strings"

	"github.com/nqueens/nqueens"
	"github.com/nqueens/nqueens/notation"
)

func ExampleWriter() {
	w := notation.NewWriter(os.Stdout, notation.LeetCode)
	for _, b := range []nqueens.Board{{1, 3, 0, 2}, {2, 0, 3, 1}} {
		if err := w.WriteBoard(b); err != nil {
			log.Fatal(err)
		}
	}
	if err := w.Close(); err != nil {
		log.Fatal(err)
	}
	// Output: [[".Q..","...Q","Q...","..Q."],["..Q.","Q...","...Q",".Q.."]]
}

func ExampleWriter_WriteColumns() {
	w := notation.NewWriter(os.Stdout, notation.Squares)
	defer w.Close()
	if err := w.WriteColumns(4, slices.Values([]int{1, 3, 0, 2})); err != nil {
		fmt.Println(err)
	}
	// Output: b4 d3 a2 c1
}

func ExampleWriter_WritePuzzle() {
	p := nqueens.Puzzle{N: 3, Queens: []nqueens.Square{{Row: 0, Col: 1}}, Blocked: []nqueens.Square{{Row: 2, Col: 2}}}
	for _, format := range []notation.Format{notation.Grid, notation.FEN} {
		w := notation.NewWriter(os.Stdout, format)
		if err := w.WritePuzzle(p); err != nil {
			fmt.Println(err)
		}
		w.Close()
	}
	// Output:
	// .Q.
	// ...
	// ..#
	// format fen would lose the blocked squares; use grid, json, svg or png
}

func ExampleFormat_CheckSize() {
	fmt.Println(notation.Grid.CheckSize(1_000_000))
	// Output: a board of size 1000000 is too large for format grid, whose limit is 10000; use cols or json
}

func ExampleRead() {
	input := "q = [2, 4, 1, 3];\n2Q1/Q3/3Q/1Q2\n1 3 zero 2\n"
	for p, err := range notation.Read(strings.NewReader(input), notation.ReadOptions{}) {
		if err != nil {
			fmt.Println(err)
			break
		}
		fmt.Println(p.N, p.Queens)
	}
	// Output:
	// 4 [{0 1} {1 3} {2 0} {3 2}]
	// 4 [{0 2} {1 0} {2 3} {3 1}]
	// line 3, column 5: expected a whole number, but found "zero"
}

func ExampleReadOptions() {
	opts := notation.ReadOptions{From: notation.Cols, Base: new(1)}
	for p, err := range notation.Read(strings.NewReader("1 2 2"), opts) {
		fmt.Println(p.Queens, err)
	}
	// Output: [{0 0} {1 1} {2 1}] <nil>
}

func ExampleScan() {
	for entry, err := range notation.Scan(strings.NewReader("My boards\n1 3 0 2\n0 1 2 3\n"), notation.ReadOptions{}) {
		if err != nil {
			log.Fatal(err)
		}
		if cols, ok := entry.Columns(); ok {
			fmt.Println("line", entry.Line, "is a solution:", nqueens.VerifyColumns(entry.N, cols) == nil)
		}
	}
	// Output:
	// line 2 is a solution: true
	// line 3 is a solution: false
}

func ExampleParseSquare() {
	fmt.Println(notation.ParseSquare("b4", 8))
	fmt.Println(notation.ParseSquare("4,1", 8))
	// Output:
	// {4 1} <nil>
	// {4 1} <nil>
}

func ExampleSquareName() {
	fmt.Println(notation.SquareName(nqueens.Square{Row: 0, Col: 27}, 30))
	// Output: ab30
}
