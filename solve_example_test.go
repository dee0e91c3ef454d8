package nqueens_test

import (
	"context"
	"errors"
	"fmt"
	"log"

	"github.com/nqueens/nqueens"
)

func ExampleConstruct() {
	cols, err := nqueens.Construct(1_000_000_000)
	if err != nil {
		log.Fatal(err)
	}
	row := 0
	for col := range cols {
		fmt.Println(row, col)
		if row++; row == 3 {
			break
		}
	}
	// Output:
	// 0 1
	// 1 3
	// 2 5
}

func ExampleSolve() {
	p := nqueens.Puzzle{
		N:       8,
		Queens:  []nqueens.Square{{Row: 4, Col: 1}, {Row: 3, Col: 3}},
		Blocked: []nqueens.Square{{Row: 1, Col: 0}},
	}
	fmt.Println(nqueens.Solve(context.Background(), p, nqueens.SolveOptions{}))

	p.ExcludedAntis = []int{7}
	_, err := nqueens.Solve(context.Background(), p, nqueens.SolveOptions{})
	fmt.Println(errors.Is(err, nqueens.ErrNoSolution))
	// Output:
	// [4 6 0 3 1 7 5 2] <nil>
	// true
}

func ExampleSolve_random() {
	opts := nqueens.SolveOptions{Random: true, Seed: 7}
	b, err := nqueens.Solve(context.Background(), nqueens.Puzzle{N: 10_000}, opts)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(len(b), nqueens.Verify(b))
	// Output: 10000 <nil>
}

func ExamplePuzzle_Count() {
	nauck := nqueens.Puzzle{N: 8, Queens: []nqueens.Square{{Row: 4, Col: 1}, {Row: 3, Col: 3}}} // b4 and d5
	fmt.Println(nauck.Count(context.Background()))
	// Output: 2 <nil>
}

func ExamplePuzzle_Solutions() {
	nauck := nqueens.Puzzle{N: 8, Queens: []nqueens.Square{{Row: 4, Col: 1}, {Row: 3, Col: 3}}} // b4 and d5
	for b, err := range nauck.Solutions(context.Background()) {
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(b)
	}
	// Output:
	// [4 0 7 3 1 6 2 5]
	// [4 6 0 3 1 7 5 2]
}
