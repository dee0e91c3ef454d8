package checkpoint

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"time"

	"github.com/nqueens/nqueens/internal/atomicfile"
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
	Audit    *Audit // whose results it keeps; nil if it keeps those of a count

	journal  *journal
	checksum checksum
	inPart   func(task int) bool
	stop     chan struct{}

	mu       sync.Mutex
	set      *Set
	progress Progress // through the part, or the audit

	began, stamped time.Time // when the run began, and when its last time line was written
	unstamped      bool      // records have come since then
	cost           uint64    // that this run has done, with parts of unfinished tasks
}

// Options describe a run that writes a checkpoint.
type Options struct {
	N       int
	Part    Part
	Audit   *Audit            // nil for a count
	Release string            // of this program
	Warn    func(what string) // called from any goroutine, for a fault that was repaired
}

// TornWarning is what to say of a file whose last record was torn.
const TornWarning = "dropped a torn last record"

// Open opens or creates the checkpoint of a count or an audit, and notes in it that a run
// has begun. It changes no file that it refuses.
func Open(ctx context.Context, path string, opts Options) (_ *Checkpoint, err error) {
	file, err := openRegular(path, os.O_RDWR|os.O_CREATE)
	if err != nil {
		return nil, err
	}
	defer func() {
		if err != nil {
			file.Close()
		}
	}()
	if err := lockForWriting(ctx, file); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	old := &File{Path: path, locked: file}
	set, err := readOrStart(ctx, old, opts.N)
	if err != nil {
		return nil, err
	}
	// A file holds only one of the two, so that no mix-up of names can add to the file that is being audited.
	switch isAudit := opts.Audit != nil; {
	case old.IsAudit && !isAudit:
		return nil, fmt.Errorf("%s: it holds an audit; resume it with nqueens audit, or use another --checkpoint file", path)
	case isAudit && !old.IsAudit && set.progress.Done > 0:
		return nil, fmt.Errorf("%s: it holds a count; give the audit a --checkpoint file of its own", path)
	}
	if old.encoded { // lines in ASCII cannot be appended to it
		if err := saveDecoded(file); err != nil {
			return nil, err
		}
		return Open(ctx, path, opts)
	}
	c := &Checkpoint{
		Identity: set.Identity, Plan: set.Plan, Audit: opts.Audit, set: set, checksum: set.Identity.checksum(),
		journal: &journal{path: path, warn: opts.Warn, file: file, size: old.size}, stop: make(chan struct{}),
	}
	if err := c.begin(ctx, old, opts); err != nil {
		return nil, err
	}
	go c.keepSynced()
	return c, nil
}

// saveDecoded replaces a file that an editor saved with a byte order mark by its plain text, and closes it.
func saveDecoded(file *os.File) error {
	return atomicfile.Write(file.Name(), func(w io.Writer) error {
		_, err := io.Copy(w, decoded(file))
		return errors.Join(err, file.Close()) // Windows cannot replace an open file
	})
}

func (c *Checkpoint) begin(ctx context.Context, old *File, opts Options) error {
	// A new file gets its header first, since finding the part's tasks may be interrupted.
	if old.size == 0 {
		if err := c.startRun(c.Identity.header(), opts); err != nil {
			return err
		}
	}
	if err := c.choosePart(ctx, opts.Part); err != nil {
		return err
	}
	if old.Torn {
		opts.Warn(TornWarning)
	}
	switch {
	case old.size == 0 || c.progress.Finished() && !old.Torn:
		return nil
	case old.unterminated:
		return c.startRun([]byte("\n"), opts)
	}
	return c.startRun(nil, opts)
}

// startRun cuts off any torn record, and writes opening and a run line.
func (c *Checkpoint) startRun(opening []byte, opts Options) error {
	file, size := c.journal.file, c.journal.size
	if err := file.Truncate(size); err != nil {
		return err
	}
	c.began = time.Now()
	c.stamped = c.began
	run := Run{Began: c.began, Part: opts.Part, Release: opts.Release}
	if c.Audit != nil {
		run.IsAudit, run.Seed = true, c.Audit.Seed
	}
	if err := c.journal.write(append(opening, c.checksum.line(run.text())...)); err != nil {
		// Half a header would keep the file from being used once there is room.
		return errors.Join(err, file.Truncate(size))
	}
	atomicfile.SyncFolder(c.journal.path)
	return c.Sync()
}

func (c *Checkpoint) choosePart(ctx context.Context, part Part) (err error) {
	if c.Audit == nil {
		c.inPart, c.progress, err = c.set.choose(ctx, part)
		return err
	}
	for task := range c.Audit.records {
		c.progress.include(c.Plan.Cost(task), !c.lacks(task))
	}
	return nil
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
		return nil, fmt.Errorf("%s: checkpoint is for n=%d, not n=%d; use another --checkpoint file",
			file.Path, id.N, n)
	}
	set := new(Set)
	if err := set.add(ctx, file); err != nil {
		return nil, err
	}
	return set, set.Compare(ctx)
}

// Progress returns how much of the part is recorded.
func (c *Checkpoint) Progress() Progress {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.progress
}

// Lacks reports whether a task is in the part, or in the audit, and not yet recorded.
func (c *Checkpoint) Lacks(task int) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.lacks(task)
}

func (c *Checkpoint) lacks(task int) bool {
	if c.Audit == nil {
		return c.inPart(task) && !c.set.tally.Has(task)
	}
	first, chosen := c.Audit.Record(task)
	return chosen && !c.set.routes[first.OtherRoute()].Has(task)
}

// Count computes and records the tasks that the part lacks. Ten times a second it
// calls progress with the fraction of the part that is done.
func (c *Checkpoint) Count(ctx context.Context, b count.Backend, progress func(done float64)) error {
	before := c.Progress()
	if before.Finished() {
		return nil
	}
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	runner := count.Runner{Plan: c.Plan, Backend: b, Progress: func(cost uint64) {
		c.noteCost(cost, cancel)
		progress(float64(before.Cost+cost) / float64(before.FullCost))
	}}
	return runner.Count(ctx, c.Lacks, func(r count.Result) error {
		_, err := c.Add(Record{Task: r.Task, Count: r.Count, Kernel: r.Kernel})
		return err
	})
}

// Set returns the tasks that are recorded. Call it once c is closed.
func (c *Checkpoint) Set() *Set { return c.set }

// Add records a finished task, and reports false for a mere repeat by the same route, which it drops.
// A count that differs from an earlier one is recorded too, so that the file gives no total
// until one of the two lines is deleted. The error then wraps [ErrDisagreement].
func (c *Checkpoint) Add(r Record) (added bool, err error) {
	if err := c.Check(r); err != nil {
		return false, err
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.set.routes[r.Route].Has(r.Task) && r.Count == c.set.counts[r.Task] {
		return false, nil
	}
	if err := c.journal.write(c.checksum.line(r.text())); err != nil {
		return false, err
	}
	// A time line must follow. Otherwise damage to this record would look like a torn last line, and be ignored.
	c.unstamped = true
	lacked := c.lacks(r.Task)
	cost, err := c.set.take(r)
	if lacked && !c.lacks(r.Task) {
		c.progress.add(cost)
	}
	if c.set.disputed[r.Task] {
		err = fmt.Errorf("%w about task %d", ErrDisagreement, r.Task)
	}
	return true, err
}

// noteCost keeps the cost that this run has done, for the next time line. Finished
// tasks alone say little about the speed while each thread is in its first few.
// It cancels a run that can save no more, since the next record may be hours away.
func (c *Checkpoint) noteCost(cost uint64, cancel context.CancelCauseFunc) {
	if err := c.Err(); err != nil {
		cancel(err)
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.cost = cost
}

// Check fails for a record that Add would refuse.
func (c *Checkpoint) Check(r Record) error {
	if strings.HasSuffix(r.Kernel, turnedSuffix) {
		return fmt.Errorf("kernel %.40q must not end in %s, which marks a second count", r.Kernel, turnedSuffix)
	}
	if !IsName(r.kernelAndRoute()) || r.Worker != "" && !IsName(r.Worker) {
		return fmt.Errorf("kernel %.40q and worker %.40q must be names of at most %d letters, digits and ._+-",
			r.Kernel, r.Worker, maxName)
	}
	return c.Plan.CheckCount(r.Task, r.Count)
}

// Err returns the failure that keeps c from saving any more, if there is one.
func (c *Checkpoint) Err() error {
	c.journal.mu.Lock()
	defer c.journal.mu.Unlock()
	return c.journal.failure
}

// Sync returns once the disk holds every record.
func (c *Checkpoint) Sync() error { return c.journal.sync() }

// stamp follows new records with a time line, from which status works out a rate.
// Between records, it writes one each time the run has doubled in age.
func (c *Checkpoint) stamp() {
	c.mu.Lock()
	defer c.mu.Unlock()
	now := time.Now()
	if c.unstamped || c.cost > 0 && now.Sub(c.stamped) >= c.stamped.Sub(c.began) {
		c.stamped = now
		c.unstamped = false
		_ = c.journal.write(c.checksum.line(timeText(now, c.cost))) // Err reports a failure
	}
}

func (c *Checkpoint) keepSynced() {
	for {
		select {
		case <-c.stop:
			return
		case <-time.After(syncInterval):
			c.stamp()
			_ = c.Sync() // the journal remembers a failure
		}
	}
}

// Close syncs the checkpoint and lets other processes write it.
func (c *Checkpoint) Close() error {
	c.stop <- struct{}{} // This waits for any sync that keepSynced has begun.
	c.stamp()
	err := c.Sync()
	return cmp.Or(err, c.journal.file.Close())
}
