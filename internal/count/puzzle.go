package count

import (
	"context"
	"fmt"
	"math/big"
	"math/bits"
	"runtime"

	"github.com/nqueens/nqueens/internal/count/checkerboard"
	"github.com/nqueens/nqueens/internal/count/cpu"
)

// A PuzzleBackend counts the completions of puzzles by the checkerboard method. Puzzles
// have no checkpoints, so the way that it cuts them into tasks is free to change.
type PuzzleBackend struct{ cpuBackend }

// ChoosePuzzleBackend is [Choose] for a puzzle, which only the CPU can count.
func ChoosePuzzleBackend(opts Options) (PuzzleBackend, error) {
	if opts.namesGPU() {
		return PuzzleBackend{}, fmt.Errorf("kernel %s cannot count a puzzle; use one of the CPU's", opts.Kernel)
	}
	backend, err := chooseCPU(opts)
	return PuzzleBackend{backend}, err
}

// Count returns the number of completions and of the threads that ran. It calls progress
// ten times a second with the share that is done.
func (b PuzzleBackend) Count(
	ctx context.Context, p *checkerboard.Puzzle, progress func(done float64),
) (total *big.Int, threads int, err error) {
	tasks := newPuzzleTasks(p)
	largest := tasks.largest()
	threads = b.threads
	if threads == 0 {
		threads = threadsWithin(memoryLimit(), cpu.Memory(largest), runtime.GOMAXPROCS(0))
	}
	threads = max(min(threads, tasks.len), 1)
	squares := p.Squares()
	total, cellsLeft := new(big.Int), tasks.cells
	err = Pool[puzzleWorker, puzzleTask, uint64]{
		Workers: threads,
		Open: func(context.Context, int) (puzzleWorker, error) {
			return puzzleWorker{cpu.NewCounter(b.kernel, squares, largest)}, nil
		},
		Tasks: Share(tasks.all),
		Do: func(ctx context.Context, w puzzleWorker, t puzzleTask, progress func(float64)) (uint64, error) {
			return w.Count(ctx, t.box, progress)
		},
		Record: func(t puzzleTask, count uint64) error {
			total.Add(total, new(big.Int).SetUint64(count))
			cellsLeft -= uint64(t.box.Cells())
			return nil
		},
		Cost:     func(t puzzleTask) uint64 { return t.cost },
		Progress: func(cost uint64) { progress(float64(cost) / puzzleCost) },
	}.Run(ctx)
	if err == nil && cellsLeft != 0 {
		err = fmt.Errorf("%w: the tasks did not cover each of the puzzle's cells once", ErrSelfCheck)
	}
	return total, threads, err
}

type puzzleWorker struct{ *cpu.Counter }

func (puzzleWorker) Close() error { return nil }

// puzzleCost is what the costs of a puzzle's tasks add up to, but for rounding.
const puzzleCost = 1 << 60

type puzzleTask struct {
	box  checkerboard.Box
	cost uint64
}

// puzzleTasks cut each split's four lists of sets into blocks. Any four of those are a task.
type puzzleTasks struct {
	splits []puzzleSplit
	len    int
	cells  uint64
}

type puzzleSplit struct {
	blocks   [4][]checkerboard.Block
	len      int
	cellCost float64
}

// puzzleBlockSets returns about how many sets a block should have. Larger blocks are
// faster, and these sizes take about as much memory as an empty board with as many lines.
func puzzleBlockSets(p *checkerboard.Puzzle) int {
	switch lines := bits.OnesCount32(p.Rows); {
	case lines <= 18:
		return 35
	case lines <= 22:
		return 54
	}
	return 128
}

func newPuzzleTasks(p *checkerboard.Puzzle) (t puzzleTasks) {
	estimates, total := estimateSplits(p)
	for _, estimate := range estimates {
		box := p.Box(estimate.split)
		s := puzzleSplit{len: 1, cellCost: puzzleCost * estimate.seconds / total / float64(box.Cells())}
		for i, sets := range []checkerboard.Block{box.StoredRows, box.StoredCols, box.QueryRows, box.QueryCols} {
			s.blocks[i] = sets.Pieces(checkerboard.DivideUp(len(sets.Sets), puzzleBlockSets(p)))
			s.len *= len(s.blocks[i])
		}
		t.splits, t.len, t.cells = append(t.splits, s), t.len+s.len, t.cells+uint64(box.Cells())
	}
	return t
}

func (s *puzzleSplit) task(i int) puzzleTask {
	var b [4]checkerboard.Block
	for side, blocks := range s.blocks {
		b[side], i = blocks[i%len(blocks)], i/len(blocks)
	}
	box := checkerboard.Box{StoredRows: b[0], StoredCols: b[1], QueryRows: b[2], QueryCols: b[3]}
	return puzzleTask{box, uint64(s.cellCost * float64(box.Cells()))}
}

// largest returns the first task of each split, since its blocks are as long as any, give or take one set.
func (t puzzleTasks) largest() (boxes []checkerboard.Box) {
	for _, s := range t.splits {
		boxes = append(boxes, s.task(0).box)
	}
	return boxes
}

// all yields every task once. It mixes the splits and their tasks, so that the pace of
// the first tasks predicts that of the rest.
func (t puzzleTasks) all(yield func(puzzleTask) bool) {
	const stride = 2_654_435_761 // a prime above any number of tasks, so that stepping by it reaches each
	for step := range uint64(t.len) {
		i, split := int(step*stride%uint64(t.len)), 0
		for ; i >= t.splits[split].len; split++ {
			i -= t.splits[split].len
		}
		if !yield(t.splits[split].task(i)) {
			return
		}
	}
}
