package textbook_test

import (
	"context"
	"fmt"
	"strings"

	"github.com/nqueens/nqueens/textbook"
)

func ExampleAlgorithms() {
	for _, a := range textbook.Algorithms() {
		fmt.Printf("%-11s  n ≤ %-2d  %s\n", a.Name(), a.MaxN(), a.Summary())
	}
	// Output:
	// any-squares  n ≤ 8   try every choice of n of the n² squares
	// one-per-row  n ≤ 10  try every column in every row
	// backtrack    n ≤ 32  go row by row, and test a square against the queens above
	// attack-map   n ≤ 32  keep a map of the attacked squares
	// arrays       n ≤ 32  keep three arrays of the columns and diagonals in use
	// bitset       n ≤ 32  keep the three arrays as bits of integers
	// shift        n ≤ 32  shift three masks row by row, and visit only free squares
}

func ExampleLookup() {
	_, err := textbook.Lookup("guess")
	fmt.Println(err)
	// Output: there is no algorithm "guess"; choose from any-squares, one-per-row, backtrack, attack-map, arrays, bitset, shift, forward-checking, dancing-links
}

func ExampleAlgorithm_CheckSize() {
	a, _ := textbook.Lookup("one-per-row")
	fmt.Println(a.CheckSize(11))
	// Output: board size 11 is too large for one-per-row, which stops at 10 because n = 11 already has 285 billion boards to try; use backtrack or shift
}

func ExampleAlgorithm_Count() {
	a, _ := textbook.Lookup("backtrack")
	fmt.Println(a.Count(context.Background(), 8))
	// Output: 92 <nil>
}

func ExampleAlgorithm_Solutions() {
	a, _ := textbook.Lookup("any-squares")
	for board, err := range a.Solutions(context.Background(), 4) {
		fmt.Println(board, err)
	}
	// Output:
	// [1 3 0 2] <nil>
	// [2 0 3 1] <nil>
}

func ExampleAlgorithm_Steps() {
	a, _ := textbook.Lookup("backtrack")
	for step, err := range a.Steps(context.Background(), 8) {
		if err != nil {
			panic(err)
		}
		if step.Kind == textbook.Solution {
			fmt.Println(step.Tries, "tries to reach", step.Queens())
			break
		}
	}
	// Output: 876 tries to reach [{0 0} {1 4} {2 7} {3 5} {4 2} {5 6} {6 1} {7 3}]
}

func ExampleStep_State() {
	a, _ := textbook.Lookup("shift")
	for step, err := range a.Steps(context.Background(), 4) {
		if err != nil {
			panic(err)
		}
		if step.Square.Row == 1 {
			fmt.Println("under", step.Queens(), "free is", step.State().Free)
			break
		}
	}
	// Output: under [{0 0}] free is [false false true true]
}

func ExampleStep_Line() {
	a, _ := textbook.Lookup("backtrack")
	source := strings.Split(a.Source(), "\n")
	for step, err := range a.Steps(context.Background(), 1) {
		if err != nil {
			panic(err)
		}
		fmt.Printf("%-8v  %s\n", step.Kind, strings.TrimSpace(source[step.Line()-1]))
	}
	// Output:
	// try       if b.try(row, col, safe(b, row, col)) {
	// place     b.place(row, col)
	// solution  b.found()
	// undo      b.undo(row, col)
}

func ExampleExhaustive() {
	for _, a := range textbook.Exhaustive()[len(textbook.Algorithms()):] {
		count, _ := a.Count(context.Background(), 8)
		fmt.Println(a.Name(), count)
	}
	// Output:
	// forward-checking 92
	// dancing-links 92
}

func ExampleLocalSearches() {
	for _, search := range textbook.LocalSearches() {
		fmt.Println(search.Name(), search.MaxN())
	}
	// Output:
	// hill-climbing 500
	// min-conflicts 100000
	// annealing 1000
	// genetic 50
}

func ExampleLocalSearch_Solve() {
	search, _ := textbook.LookupLocal("min-conflicts")
	board, err := search.Solve(context.Background(), 1000, textbook.LocalOptions{Seed: 1})
	fmt.Println(len(board), board.Puzzle().AttackingPairs(), err)
	// Output: 1000 0 <nil>
}

func ExampleLocalSearch_Steps() {
	search, _ := textbook.LookupLocal("hill-climbing")
	for step, err := range search.Steps(context.Background(), 8, textbook.LocalOptions{Seed: 1, MaxStarts: 1}) {
		if err != nil {
			panic(err)
		}
		fmt.Println(step.Kind, step.Pairs)
	}
	// Output:
	// start 9
	// move 6
	// move 4
	// move 2
	// move 1
	// stuck 1
}
