package checkpoint

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math/big"
	"os"
	"sync"
	"time"

	"github.com/nqueens/nqueens/internal/atomicfile"
	"github.com/nqueens/nqueens/internal/bitset"
	"github.com/nqueens/nqueens/internal/count"
	"github.com/nqueens/nqueens/internal/count/plan"
)

const syncInterval = time.Second

// A Checkpoint is a file that is open for writing, by this process alone. It
// is safe for concurrent use.
//
// Each record goes to the operating system at once, so killing the process loses
// none, and to the disk within syncInterval.
type Checkpoint struct {
	Identity Identity
	Plan     *plan.Plan
	Torn     bool // Open dropped a torn last record

	file     *os.File
	checksum checksum
	share    bitset.Set // the part's tasks; nil for all
	stop     chan struct{}

	mu       sync.Mutex
	set      *Set
	progress Progress // through the part
	size     int64
	failure  error // of a write or a sync; nothing is written after it

	began, stamped time.Time // when the run began, and when its last time line was written
	unstamped      bool      // records have come since then
	cost           uint64    // what noteCost last said
}

// Open opens or creates the checkpoint of a count, and notes in it that this
// release is running a part. It changes no file that it refuses.
func Open(ctx context.Context, path string, n int, part Part, release string) (*Checkpoint, error) {
	file, err := openRegular(path, os.O_RDWR|os.O_CREATE)
	if err != nil {
		return nil, err
	}
	c := &Checkpoint{file: file, stop: make(chan struct{})}
	if err := c.begin(ctx, n, part, release); err != nil {
		file.Close()
		return nil, err
	}
	go c.keepSynced()
	return c, nil
}

func (c *Checkpoint) begin(ctx context.Context, n int, part Part, release string) error {
	path := c.file.Name()
	if err := lockForWriting(c.file); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	old := &File{Path: path, locked: c.file}
	set, err := readOrStart(ctx, old, n)
	if err != nil {
		return err
	}
	c.set, c.Identity, c.Plan, c.checksum = set, set.Identity, set.Plan, set.Identity.checksum()
	c.progress = set.Progress(part)
	if part != Whole {
		c.share = bitset.New(c.Plan.Len())
		for _, task := range set.tasksOf(part) {
			c.share.Add(task)
		}
		set.parts = nil // large, and not needed again
	}

	c.size, c.Torn = old.size, old.Torn
	var opening []byte
	switch {
	case old.size == 0:
		opening = c.Identity.header()
	case c.progress.Finished() && !old.Torn:
		return nil
	case old.unterminated:
		opening = []byte("\n")
	}
	if err := c.file.Truncate(old.size); err != nil {
		return err
	}
	c.began = time.Now()
	c.stamped = c.began
	if err := c.write(append(opening, c.checksum.line(runText(c.began, part, release))...)); err != nil {
		// Half a header would keep the file from being used once there is room.
		return errors.Join(err, c.file.Truncate(old.size))
	}
	atomicfile.SyncFolder(path)
	return c.Sync()
}

func readOrStart(ctx context.Context, file *File, n int) (*Set, error) {
	id, err := file.identity()
	switch {
	case errors.Is(err, ErrEmpty):
		p, err := plan.New(n)
		if err != nil {
			return nil, err
		}
		return newSet(p), nil
	case err != nil:
		return nil, err
	case id.N != n:
		return nil, fmt.Errorf("%s: checkpoint is for n=%d, not n=%d; use another --checkpoint file", file.Path, id.N, n)
	}
	set := new(Set)
	if err := set.add(ctx, file); err != nil {
		return nil, err
	}
	return set, set.Compare(ctx)
}

func (c *Checkpoint) inPart(task int) bool { return c.share == nil || c.share.Has(task) }

// Has reports whether a task is recorded.
func (c *Checkpoint) Has(task int) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.set.tally.Has(task)
}

// Progress returns how much of the part is recorded.
func (c *Checkpoint) Progress() Progress {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.progress
}

// Lacks reports whether a task is in the part and not yet recorded.
func (c *Checkpoint) Lacks(task int) bool { return c.inPart(task) && !c.Has(task) }

// Count computes and records the tasks that the part lacks. Ten times a second it
// calls progress with the share of the part that is done.
func (c *Checkpoint) Count(ctx context.Context, b count.Backend, progress func(share float64)) error {
	before := c.Progress()
	if before.Finished() {
		return nil
	}
	return count.Run(ctx, c.Plan, b, count.RunOptions{
		Wanted: c.Lacks,
		Record: func(r count.Result) error { return c.Add(Record{Task: r.Task, Count: r.Count, Kernel: r.Kernel}) },
		Progress: func(cost uint64) {
			c.noteCost(cost)
			progress(float64(before.Cost+cost) / float64(before.FullCost))
		},
	})
}

// Result returns the finished count, after the self-checks.
func (c *Checkpoint) Result() (total, unique *big.Int, err error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.set.Result()
}

// Add records a finished task, unless it has a record already.
func (c *Checkpoint) Add(r Record) error {
	if err := c.Check(r); err != nil {
		return err
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.set.tally.Has(r.Task) {
		return nil
	}
	if err := c.write(c.checksum.line(r.text())); err != nil {
		return err
	}
	cost, err := c.set.take(r)
	if err == nil && c.inPart(r.Task) {
		c.progress.add(cost)
	}
	c.unstamped = true
	return err
}

// noteCost tells c the cost that this run has done, tasks in flight included.
// Finished tasks alone say little about the pace while each thread is in its first few.
func (c *Checkpoint) noteCost(cost uint64) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.cost = cost
}

// Dispute records a second, different count for a task. The checkpoint then
// gives no total until one of the two lines is deleted.
func (c *Checkpoint) Dispute(r Record) error {
	if err := c.Check(r); err != nil {
		return err
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	// With a line after it, a damaged dispute cannot pass for a torn record.
	c.unstamped = true
	return c.write(c.checksum.line(r.text()))
}

// Check fails for a record that Add would refuse.
func (c *Checkpoint) Check(r Record) error {
	if !IsName(r.Kernel) || r.Worker != "" && !IsName(r.Worker) {
		return fmt.Errorf("kernel %.40q and worker %.40q must be names of at most %d letters, digits and ._+-",
			r.Kernel, r.Worker, maxName)
	}
	return c.Plan.CheckCount(r.Task, r.Count)
}

// write appends whole lines. A failure may leave the last of them torn.
func (c *Checkpoint) write(lines []byte) error {
	if c.failure != nil {
		return c.failure
	}
	// The file is not opened for appending, since Windows could then not truncate it.
	if _, err := c.file.Seek(0, io.SeekEnd); err != nil {
		return c.fail(err)
	}
	written, err := c.file.Write(lines)
	c.size += int64(written)
	return c.fail(err)
}

// fail remembers the first failure, and returns it.
func (c *Checkpoint) fail(err error) error {
	if c.failure == nil && err != nil {
		c.failure = fmt.Errorf("cannot save: %w", err)
	}
	return c.failure
}

// Sync returns once the disk holds every record.
func (c *Checkpoint) Sync() error {
	err := c.file.Sync() // not under the lock: a slow disk must not hold up Add
	c.mu.Lock()
	defer c.mu.Unlock()
	if err != nil || c.failure != nil {
		return c.fail(err)
	}
	// The lock does not stop rm, and on some network file systems it does not stop other hosts.
	if info, err := os.Stat(c.file.Name()); err != nil || info.Size() != c.size {
		return c.fail(fmt.Errorf("%s was moved, deleted or changed by another process", c.file.Name()))
	}
	return nil
}

// stamp follows new records with a time line, from which status works out a rate,
// and syncs. Between records, it does so each time the run has doubled in age.
func (c *Checkpoint) stamp() error {
	c.mu.Lock()
	now, err := time.Now(), c.failure
	due := c.unstamped || c.cost > 0 && now.Sub(c.stamped) >= c.stamped.Sub(c.began)
	if due {
		c.stamped, c.unstamped = now, false
		err = c.write(c.checksum.line(timeText(now, c.cost)))
	}
	c.mu.Unlock()
	if !due {
		return err
	}
	// Even on a full disk, the records before the failure are worth syncing.
	return c.Sync()
}

func (c *Checkpoint) keepSynced() {
	for {
		select {
		case <-c.stop:
			return
		case <-time.After(syncInterval):
			_ = c.stamp() // the next Add or Close reports a failure
		}
	}
}

// Close syncs the checkpoint and lets other processes write it.
func (c *Checkpoint) Close() error {
	c.stop <- struct{}{} // it is taken between two syncs
	return errors.Join(c.stamp(), c.file.Close())
}
