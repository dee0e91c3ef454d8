package enumerate

import (
	"context"
	"slices"
	"sync"
)

// These bound the memory of a listing, however slowly it is read. The tasks
// that are handed out but not yet read share 4 MB for their solutions.
const (
	maxThreads     = 128
	tasksPerThread = 4
	chunkBytes     = 8 << 10
	allChunks      = 512
	maxTaskChunks  = 64
)

// A task is the solutions that start with one prefix, as chunks of n bytes a board.
type task struct {
	prefix prefix
	chunks chan []uint8
}

// A listing is one run of List.
type listing struct {
	n      int
	unique bool
	first  []uint8 // no smaller board is listed
	ctx    context.Context
}

// List calls yield, in ascending order, with the columns of each solution for
// n from 0 to 32, or of each that is the smallest of its symmetry class. It leaves
// out those that are smaller than first, which may be nil. The slice is valid only
// during the call. List returns nil when it has finished or yield returns false,
// and otherwise context.Cause(ctx). Its goroutines have ended when it returns.
func List(ctx context.Context, n, threads int, unique bool, first []int, yield func([]uint8) bool) error {
	if n == 0 {
		err := context.Cause(ctx)
		if err == nil {
			yield(nil)
		}
		return err
	}
	threads = min(threads, maxThreads)
	var running sync.WaitGroup
	defer running.Wait()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()

	l := listing{n, unique, make([]uint8, n), ctx}
	for row, col := range first {
		l.first[row] = uint8(col)
	}
	toRead, toSolve := make(chan task, threads*tasksPerThread), make(chan task, threads*tasksPerThread)
	running.Go(func() { l.sendTasks(toRead, toSolve) })
	for range threads {
		running.Go(func() {
			w := new(walker)
			for t := range toSolve {
				l.solve(w, t)
			}
		})
	}
	reached := false
	for t := range toRead {
		for chunk := range t.chunks {
			for ; len(chunk) > 0; chunk = chunk[n:] {
				// Once ctx ends, a task may lack solutions. Going on to the next task would leave a gap in the list.
				if ctx.Err() != nil {
					return context.Cause(ctx)
				}
				reached = reached || slices.Compare(chunk[:n], l.first) >= 0
				if reached && !yield(chunk[:n]) {
					return nil
				}
			}
		}
	}
	return context.Cause(ctx)
}

// taskRows returns how many top rows make a task. Its search should be long
// enough to outweigh passing it to a thread, and short enough that its solutions fit
// the buffers until they are read. A wider board has more diagonals taken, so it can leave more rows.
func taskRows(n int) int {
	rowsLeft := 12 + max(n-15, 0)*2/5
	return max(n-rowsLeft, 0)
}

// sendTasks sends every task to the solving threads and to the reader. It blocks while
// the reader is too far behind.
func (l listing) sendTasks(toRead, toSolve chan<- task) {
	defer close(toRead)
	defer close(toSolve)
	start := prefix{node: node{free: allColumns(l.n)}}
	if l.unique {
		start.free = allColumns((l.n + 1) / 2) // A board that starts further right has a smaller mirror image.
	}
	new(walker).walk(l.n, start, taskRows(l.n), func(p *prefix) bool {
		if slices.Compare(p.queens[:p.rows], l.first[:p.rows]) < 0 {
			return l.ctx.Err() == nil
		}
		t := task{*p, make(chan []uint8, min(allChunks/cap(toRead), maxTaskChunks))}
		return send(toSolve, t, l.ctx.Done()) && send(toRead, t, l.ctx.Done())
	})
}

// solve sends a task's solutions to the reader, and closes its channel. It gives up if the listing has ended.
func (l listing) solve(w *walker, t task) {
	defer close(t.chunks)
	var chunk []uint8
	finished := l.ctx.Err() == nil && w.walk(l.n, t.prefix, l.n-1, func(p *prefix) bool {
		p.queens[l.n-1] = column(p.free) // one column is left
		if l.unique && !IsSmallest(p.queens[:l.n]) {
			return true
		}
		chunk = append(slices.Grow(chunk, chunkBytes-len(chunk)), p.queens[:l.n]...)
		if len(chunk)+l.n <= chunkBytes {
			return true
		}
		full := chunk
		chunk = nil
		return send(t.chunks, full, l.ctx.Done())
	})
	if finished && chunk != nil {
		send(t.chunks, chunk, l.ctx.Done())
	}
}

// send reports whether value was sent before done was closed.
func send[T any](to chan<- T, value T, done <-chan struct{}) bool {
	select {
	case to <- value:
		return true
	case <-done:
		return false
	}
}
