package checkpoint

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"iter"
	"math/big"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/nqueens/nqueens/internal/bitset"
	"github.com/nqueens/nqueens/internal/count"
)

const syncInterval = time.Second

// A Ledger is a checkpoint that is open for writing, by this process alone. It
// is safe for concurrent use.
//
// Each record goes to the operating system at once, so killing the process loses
// none, and to the disk within syncInterval.
type Ledger struct {
	Identity Identity
	Plan     *count.Plan
	Torn     bool // Open dropped a torn last record

	file    *os.File
	seal    seal
	share   bitset.Set // the part's tasks; nil for all
	stop    chan struct{}
	stopped chan struct{}

	mu       sync.Mutex
	set      *Set
	progress Progress // through the part
	size     int64
	failure  error // of a write or a sync; nothing is written after it

	began, marked time.Time // the run, and its last time line
	unmarked      bool      // records have come since then
	cost          uint64    // what NoteCost last said
}

// Open opens or creates the checkpoint of a count, and notes in it that this
// release is running a part. It changes no file that it refuses.
func Open(ctx context.Context, path string, n int, part Part, release string) (*Ledger, error) {
	if _, err := sizeOf(path); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE|os.O_APPEND, 0o666)
	if err != nil {
		return nil, err
	}
	l := &Ledger{file: file, stop: make(chan struct{}), stopped: make(chan struct{})}
	if err := l.begin(ctx, n, part, release); err != nil {
		file.Close()
		return nil, err
	}
	go l.keepSynced()
	return l, nil
}

func (l *Ledger) begin(ctx context.Context, n int, part Part, release string) error {
	path := l.file.Name()
	if err := lockForWriting(l.file); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	set, err := readOrStart(ctx, path, n)
	if err != nil {
		return err
	}
	l.set, l.Identity, l.Plan, l.seal = set, set.Identity, set.Plan, set.Identity.seal()
	l.progress = set.Progress(part)
	if part != Whole {
		l.share = bitset.New(l.Plan.Len())
		for _, task := range set.tasksOf(part) {
			l.share.Add(task)
		}
		set.dealt = nil // large, and not needed again
	}

	opening := l.Identity.header()
	if len(set.Files) > 0 {
		old := set.Files[0]
		l.size, l.Torn, opening = old.size, old.Torn, nil
		if l.progress.Finished() && !old.Torn {
			l.size, err = sizeOf(path)
			return err
		}
		if old.unterminated {
			opening = []byte("\n")
		}
	}
	// By name, since Windows does not truncate a file that is open for appending.
	if err := os.Truncate(path, l.size); err != nil {
		return err
	}
	before := l.size
	l.began = time.Now()
	l.marked = l.began
	if err := l.write(append(opening, l.seal.line(runText(l.began, part, release))...)); err != nil {
		// Half a header would keep the file from being used once there is room.
		return errors.Join(err, os.Truncate(path, before))
	}
	syncFolder(filepath.Dir(path))
	return l.Sync()
}

func readOrStart(ctx context.Context, path string, n int) (*Set, error) {
	id, err := ReadIdentity(path)
	switch {
	case errors.Is(err, ErrEmpty):
		plan, err := count.NewPlan(n)
		if err != nil {
			return nil, err
		}
		return newSet(Identify(plan), plan), nil
	case err != nil:
		return nil, err
	case id.N != n:
		return nil, fmt.Errorf("%s: checkpoint is for n=%d, not n=%d; use another --checkpoint file", path, id.N, n)
	}
	set, err := Read(ctx, path)
	if err != nil {
		return nil, err
	}
	return set, set.Compare(ctx)
}

// syncFolder makes a new file's name durable, on the systems that can.
func syncFolder(path string) {
	if folder, err := os.Open(path); err == nil {
		_ = folder.Sync()
		folder.Close()
	}
}

func (l *Ledger) inPart(task int) bool { return l.share == nil || l.share.Has(task) }

// Has reports whether a task is recorded.
func (l *Ledger) Has(task int) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.set.tally.Has(task)
}

// Progress returns how much of the part is recorded.
func (l *Ledger) Progress() Progress {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.progress
}

// Remaining yields the part's tasks that are not recorded when their turn comes.
//
// Those dearer than the mean come first, so that no thread starts one while the
// others run out of work. By the plan's costs, 256 threads then finish n = 26 in
// 1.03 times the ideal time, instead of 1.25.
func (l *Ledger) Remaining() iter.Seq[int] {
	mean := l.Plan.TotalCost() / uint64(l.Plan.Len())
	return func(yield func(int) bool) {
		for _, dear := range []bool{true, false} {
			for task := range l.Plan.Tasks() {
				if l.inPart(task) && !l.Has(task) && (l.Plan.Cost(task) > mean) == dear && !yield(task) {
					return
				}
			}
		}
	}
}

// Result returns the finished count, after the engine's self-checks.
func (l *Ledger) Result() (total, unique *big.Int, err error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.set.Result()
}

// Add records a finished task, unless it has a record already.
func (l *Ledger) Add(r Record) error {
	if err := l.Check(r); err != nil {
		return err
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.set.tally.Has(r.Task) {
		return nil
	}
	if err := l.write(l.seal.line(r.text())); err != nil {
		return err
	}
	cost, err := l.set.take(r)
	if err == nil && l.inPart(r.Task) {
		l.progress.Done++
		l.progress.Cost += cost
	}
	l.unmarked = true
	return err
}

// NoteCost tells l the cost that this run has done, tasks in flight included.
// Finished tasks alone say little about the pace while each thread is in its first few.
func (l *Ledger) NoteCost(cost uint64) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.cost = cost
}

// Dispute records a second, different count for a task. The checkpoint then
// gives no total until one of the two lines is deleted.
func (l *Ledger) Dispute(r Record) error {
	if err := l.Check(r); err != nil {
		return err
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	// With a line after it, a damaged dispute cannot pass for a torn record.
	l.unmarked = true
	return l.write(l.seal.line(r.text()))
}

// Check fails for a record that Add would refuse.
func (l *Ledger) Check(r Record) error {
	if !IsName(r.Kernel) || r.Worker != "" && !IsName(r.Worker) {
		return fmt.Errorf("kernel %.40q and worker %.40q must be names of at most %d letters, digits and ._+-", r.Kernel, r.Worker, maxName)
	}
	return l.Plan.CheckCount(r.Task, r.Count)
}

// write appends whole lines. A failure may leave the last of them torn.
func (l *Ledger) write(lines []byte) error {
	if l.failure != nil {
		return l.failure
	}
	written, err := l.file.Write(lines)
	l.size += int64(written)
	return l.fail(err)
}

// fail remembers the first failure, and returns it.
func (l *Ledger) fail(err error) error {
	if l.failure == nil && err != nil {
		l.failure = fmt.Errorf("cannot save: %w", err)
	}
	return l.failure
}

// Sync returns once the disk holds every record.
func (l *Ledger) Sync() error {
	err := l.file.Sync() // not under the lock: a slow disk must not hold up Add
	l.mu.Lock()
	defer l.mu.Unlock()
	if err != nil || l.failure != nil {
		return l.fail(err)
	}
	// The lock keeps out neither rm nor, on some network file systems, other hosts.
	if size, err := sizeOf(l.file.Name()); err != nil || size != l.size {
		return l.fail(fmt.Errorf("%s was moved, deleted or changed by another process", l.file.Name()))
	}
	return nil
}

// mark follows new records with a time line, from which status works out a rate,
// and syncs. Between records, it does so each time the run has doubled in age.
func (l *Ledger) mark() error {
	l.mu.Lock()
	now, err := time.Now(), l.failure
	due := l.unmarked || l.cost > 0 && now.Sub(l.marked) >= l.marked.Sub(l.began)
	if due {
		l.marked, l.unmarked = now, false
		err = l.write(l.seal.line(timeText(now, l.cost)))
	}
	l.mu.Unlock()
	if !due {
		return err
	}
	// Even on a full disk, the records before the failure are worth syncing.
	return l.Sync()
}

func (l *Ledger) keepSynced() {
	defer close(l.stopped)
	ticker := time.NewTicker(syncInterval)
	defer ticker.Stop()
	for {
		select {
		case <-l.stop:
			return
		case <-ticker.C:
			_ = l.mark() // the next Add or Close reports a failure
		}
	}
}

// Close syncs the checkpoint and lets other processes write it.
func (l *Ledger) Close() error {
	close(l.stop)
	<-l.stopped
	return errors.Join(l.mark(), l.file.Close())
}
