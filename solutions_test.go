package nqueens_test

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"testing"
	"testing/synctest"

	"github.com/nqueens/nqueens"
	"github.com/nqueens/nqueens/textbook"
)

// listed returns the first boards of Solutions, or all of them if limit is 0.
func listed(t *testing.T, n, limit int, opts nqueens.ListOptions) (boards []nqueens.Board) {
	t.Helper()
	for b, err := range nqueens.Solutions(t.Context(), n, opts) {
		if err != nil {
			t.Fatal(err)
		}
		if boards = append(boards, b); len(boards) == limit {
			break
		}
	}
	return boards
}

// checkAscendingSolutions, with the right number of boards, proves a list complete.
func checkAscendingSolutions(t *testing.T, n int, boards []nqueens.Board) {
	t.Helper()
	for i, b := range boards {
		if err := nqueens.Verify(b); err != nil || len(b) != n {
			t.Fatalf("n = %d: board %v: %v", n, b, err)
		}
		if i > 0 && slices.Compare(boards[i-1], b) >= 0 {
			t.Fatalf("n = %d: %v comes before %v", n, boards[i-1], b)
		}
	}
}

func TestSolutionsAreCompleteAndInOrder(t *testing.T) {
	totals := []int{1, 1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680, 14200, 73712, 365596} // OEIS A000170
	classes := []int{1, 1, 0, 0, 1, 2, 1, 6, 12, 46, 92, 341, 1787, 9233, 45752}        // OEIS A002562
	for n, total := range totals {
		if testing.Short() && n > 13 {
			break
		}
		all := listed(t, n, 0, nqueens.ListOptions{Threads: 3})
		unique := listed(t, n, 0, nqueens.ListOptions{Unique: true})
		if len(all) != total || len(unique) != classes[n] {
			t.Errorf("n = %d: %d boards in %d classes, want %d in %d", n, len(all), len(unique), total, classes[n])
		}
		checkAscendingSolutions(t, n, all)
		checkAscendingSolutions(t, n, unique)

		members := 0
		for _, b := range unique {
			class := slices.Collect(b.Symmetries())
			if least := slices.MinFunc(class, slices.Compare); !slices.Equal(least, b) {
				t.Fatalf("%v is listed for its class, but %v is smaller", b, least)
			}
			members += len(class)
		}
		if members != total {
			t.Errorf("n = %d: the classes have %d members, want %d", n, members, total)
		}
	}
}

func TestSolutionsStartLikeTheTextbook(t *testing.T) {
	shift, err := textbook.Lookup("shift")
	if err != nil {
		t.Fatal(err)
	}
	for n, limit := range map[int]int{15: 20000, 17: 5000, 20: 1000, 25: 20, 29: 2} {
		var want []nqueens.Board
		for b := range shift.Solutions(t.Context(), n) {
			if want = append(want, b); len(want) == limit {
				break
			}
		}
		for _, threads := range []int{1, 2, 1 << 30} {
			got := listed(t, n, limit, nqueens.ListOptions{Threads: threads})
			if !slices.EqualFunc(got, want, slices.Equal) {
				t.Errorf("n = %d, %d threads: the first %d boards differ from shift's", n, threads, limit)
			}
		}
	}
}

func TestFirstSolutionOfTheWidestBoard(t *testing.T) {
	if testing.Short() {
		t.Skip("87 million placements")
	}
	// The textbook's shift finds the same board.
	want := nqueens.Board{
		0, 2, 4, 1, 3, 8, 10, 12, 14, 5, 17, 23, 25, 29, 24, 30,
		27, 31, 26, 28, 15, 18, 9, 7, 16, 11, 20, 6, 13, 22, 19, 21,
	}
	if got := listed(t, 32, 1, nqueens.ListOptions{})[0]; !slices.Equal(got, want) {
		t.Errorf("the first solution is %v, want %v", got, want)
	}
}

// TestSolutionsWaitForTheReader stalls a listing that would never end. Wait
// returns only when every goroutine is blocked, and Test only when all have ended.
func TestSolutionsWaitForTheReader(t *testing.T) {
	for _, threads := range []int{2, 1000} {
		synctest.Test(t, func(t *testing.T) {
			before := liveBytes()
			for range nqueens.Solutions(t.Context(), 18, nqueens.ListOptions{Threads: threads}) {
				synctest.Wait()
				if held := liveBytes() - before; held > 24<<20 {
					t.Errorf("%d threads hold %d MB", threads, held>>20)
				}
				break
			}
		})
	}
}

func liveBytes() int64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}

func TestCanceledListingEndsInItsCause(t *testing.T) {
	cause := errors.New("enough")
	for _, tt := range []struct{ n, boards int }{{0, 0}, {3, 0}, {32, 0}, {8, 5}, {20, 3000}} {
		ctx, cancel := context.WithCancelCause(t.Context())
		if tt.boards == 0 {
			cancel(cause)
		}
		var last error
		boards := 0
		for _, last = range nqueens.Solutions(ctx, tt.n, nqueens.ListOptions{}) {
			if last == nil {
				boards++
			}
			if boards == tt.boards {
				cancel(cause)
			}
		}
		if boards != tt.boards || !errors.Is(last, cause) {
			t.Errorf("n = %d, canceled after %d boards: got %d and then %v", tt.n, tt.boards, boards, last)
		}
		cancel(nil)
	}
}

func TestSolutionsRefuseBadArguments(t *testing.T) {
	for _, tt := range []struct{ n, threads int }{{-1, 0}, {33, 0}, {8, -1}} {
		var errs []error
		for _, err := range nqueens.Solutions(t.Context(), tt.n, nqueens.ListOptions{Threads: tt.threads}) {
			errs = append(errs, err)
		}
		if len(errs) != 1 || errs[0] == nil {
			t.Errorf("%+v yields the errors %v, want one", tt, errs)
		}
	}
}

func TestSymmetries(t *testing.T) {
	for _, tt := range []struct {
		b    nqueens.Board
		want string
	}{
		{nqueens.Board{}, "[[]]"},
		{nqueens.Board{1, 3, 0, 2}, "[[1 3 0 2] [2 0 3 1]]"},
		{nqueens.Board{1, 2, 0}, "[[1 2 0] [1 0 2] [0 2 1] [2 0 1]]"},
		{nqueens.Board{0, 0, 1}, "[[0 0 1] [2 2 1] [1 0 0] [1 2 2]]"}, // turned, it has two queens in a row
		{nqueens.Board{7}, "[[7] [-7]]"},
	} {
		if got := fmt.Sprint(slices.Collect(tt.b.Symmetries())); got != tt.want {
			t.Errorf("%v.Symmetries() = %s, want %s", tt.b, got, tt.want)
		}
	}
}

func ExampleSolutions() {
	for board, err := range nqueens.Solutions(context.Background(), 6, nqueens.ListOptions{}) {
		if err != nil {
			panic(err)
		}
		fmt.Println(board)
	}
	// Output:
	// [1 3 5 0 2 4]
	// [2 5 1 4 0 3]
	// [3 0 4 1 5 2]
	// [4 2 0 5 3 1]
}

func ExampleBoard_Symmetries() {
	for board, err := range nqueens.Solutions(context.Background(), 5, nqueens.ListOptions{Unique: true}) {
		if err != nil {
			panic(err)
		}
		fmt.Println(board, "is one of", len(slices.Collect(board.Symmetries())))
	}
	// Output:
	// [0 2 4 1 3] is one of 8
	// [1 4 2 0 3] is one of 2
}
