package opencl

import (
	"testing"
	"time"
	"unsafe"

	"github.com/nqueens/nqueens/internal/count/checkerboard"
	"github.com/nqueens/nqueens/internal/count/plan"
	"github.com/nqueens/nqueens/internal/testkit"
)

// card describes a device that allows one buffer a quarter of its memory, as NVIDIA's do.
func card(bytes uint64) Device { return Device{Memory: bytes, largestBuffer: bytes / 4} }

func largestTable(passes []Pass) (cells int) {
	for _, p := range passes {
		for color := range 2 {
			cells = max(cells, p.rows.Shapes[color]*p.cols.Shapes[color])
		}
	}
	return cells
}

func TestWideBoardsFitASmallCardAndAreNotCutOnALargeOne(t *testing.T) {
	small, large := Program{tuning: tuningFor(card(2e9))}, Program{tuning: tuningFor(card(24 << 30))}
	if large.tuning.tileWords != 64<<20 {
		t.Errorf("a large card has tiles of %d words", large.tuning.tileWords)
	}
	for _, n := range []int{28, 31, 32} { // These have the largest tables and classes.
		for _, b := range testkit.Must(plan.New(n)).LargestBoxes() {
			if cells := largestTable(small.Passes(b)); cells > small.tuning.tableCells {
				t.Errorf("n = %d: a table has %d cells, want at most %d", n, cells, small.tuning.tableCells)
			}
			if words := b.StoredRows.ClassSize(); words > small.tuning.tileWords {
				t.Errorf("n = %d: a class has %d words, want at most %d", n, words, small.tuning.tileWords)
			}
			if passes := len(large.Passes(b)); passes > 1 {
				t.Errorf("n = %d: a large card takes %d passes", n, passes)
			}
		}
	}
}

func TestBuffersStayWithinTheDevicesLimits(t *testing.T) {
	d := testDevice(t)
	testkit.Slow(t)
	d.Memory, d.largestBuffer = 8e6, 2e6
	b := cutDown(checkerboard.Board{N: 24}, 8, 8) // 80,000 words in each quarter
	calls := watchCalls(t)
	wantSum(t, newCounter(t, newProgram(t, d, 24)), b, testkit.Must(onCPU(b)))
	calls.wantMemoryWithin(t, d)

	clear(calls.live)
	b = lastBoxOf(15) // millions of cells
	wantSum(t, newCounter(t, newProgram(t, d, 15)), b, testkit.Must(onCPU(b)))
	calls.wantMemoryWithin(t, d)
}

func (w *watcher) wantMemoryWithin(t *testing.T, d Device) {
	t.Helper()
	total := uint64(0)
	for _, bytes := range w.live {
		total += bytes
		if bytes > d.largestBuffer {
			t.Errorf("a buffer has %d bytes, want at most %d", bytes, d.largestBuffer)
		}
	}
	if share := d.Memory / 2 / Queues; total > share || total < share/8 {
		t.Errorf("a queue holds %d bytes, want a good part of %d", total, share)
	}
}

func TestTheEstimateOfDeviceMemoryIsNearWhatIsAllocated(t *testing.T) {
	d, calls := testDevice(t), watchCalls(t)
	testkit.Slow(t)
	for _, b := range []checkerboard.Box{lastBoxOf(15), cutDown(checkerboard.Board{N: 24}, 8, 8)} {
		clear(calls.live)
		p := newProgram(t, d, b.Board().N)
		testkit.Must(newCounter(t, p).Count(t.Context(), p.Passes(b), nil))
		held := uint64(0)
		for _, bytes := range calls.live {
			held += Queues * bytes
		}
		if got := d.Needs([]checkerboard.Box{b}); got < held || got > 3*held {
			t.Errorf("n = %d: Needs = %d, but the queues hold %d bytes", b.Board().N, got, held)
		}
	}
}

func TestALargeTableIsClearedInPieces(t *testing.T) {
	large := Program{tuning: tuningFor(card(24 << 30))}
	bytes := 4 * largestTable(large.Passes(testkit.Must(plan.New(28)).Box(4753)))
	if bytes <= 1<<31 {
		t.Fatalf("the table has only %d bytes, so docs/gpu.md needs another task", bytes)
	}
	original := cl
	defer func() { cl = original }()
	cleared := 0
	cl.EnqueueFillBuffer = func(_, _ handle, _ *byte, pattern, offset, size uintptr, _ uint32, _, _ *handle) status {
		if int(offset) != cleared || size > 256e6 || size%pattern != 0 {
			t.Errorf("after %d bytes, a fill has %d from %d on", cleared, size, offset)
		}
		cleared += int(size)
		return 0
	}
	table := buffer{id: 1, size: 3e9}
	new(queue).zero(&table, bytes)
	if cleared < bytes || cleared > bytes+len(zeros) {
		t.Errorf("%d bytes were cleared, want %d", cleared, bytes)
	}
}

func TestMemoryDoesNotGrowOverManyTasks(t *testing.T) {
	d, calls, boxes := testDevice(t), watchCalls(t), boxesOf(7)
	testkit.Slow(t)
	p := testkit.Must(Build(d, 7))
	c := testkit.Must(p.NewCounter())
	objects, buffers := 0, 0
	for task := range 2000 {
		if task == len(boxes) {
			objects, buffers = len(calls.live), calls.counts["CreateBuffer"]
		}
		testkit.Must(c.Count(t.Context(), p.Passes(boxes[task%len(boxes)]), nil))
	}
	if len(calls.live) != objects || calls.counts["CreateBuffer"] != buffers {
		t.Errorf("live objects went from %d to %d, and buffers made from %d to %d",
			objects, len(calls.live), buffers, calls.counts["CreateBuffer"])
	}
	testkit.Check(t, c.Close())
	testkit.Check(t, p.Close())
	calls.wantAllReleased(t)
}

func TestTheDenseJoinNeedsRoomInLocalMemory(t *testing.T) {
	d := testDevice(t)
	d.localMemory = 32 << 10 // as on Apple's GPUs
	p := newProgram(t, d, 24)
	if p.dense != 0 {
		t.Error("the dense join was built")
	}
	testkit.Check(t, p.Test(t.Context(), onCPU))
	b := cutDown(checkerboard.Board{N: 24}, 6, 4)
	wantSum(t, newCounter(t, p), b, testkit.Must(onCPU(b)))
}

func TestLocalMemoryIsAsPredicted(t *testing.T) {
	p := newProgram(t, testDevice(t), smallestTestBoard)
	for k, predicted := range map[kernel]uint64{sparseJoin: sparseLocalMemory, denseJoin: denseLocalMemory(30)} {
		_, got, err := p.limitsOf(k)
		if err != nil || max(got, predicted)-min(got, predicted) > 64 {
			t.Errorf("kernel %d takes %d bytes, %v, want about %d", k, got, err, predicted)
		}
	}
	if most := denseLocalMemory(checkerboard.NewSquares(checkerboard.MaxN).Diagonals); most > 48<<10 {
		t.Errorf("the largest board needs %d bytes, which NVIDIA's cards lack", most)
	}
}

func TestGroupsShrinkToWhatAKernelAllows(t *testing.T) {
	d := testDevice(t)
	testkit.Slow(t)
	d.largestGroup = 128
	limit := uint64(smallestGroup)
	query := cl.GetKernelWorkGroupInfo
	defer func() { cl.GetKernelWorkGroupInfo = query }()
	cl.GetKernelWorkGroupInfo = func(k, d handle, key uint32, room uintptr, to unsafe.Pointer, size *uintptr) status {
		if key == kernelWorkGroupSize {
			*(*uint64)(to) = limit
			return 0
		}
		return query(k, d, key, room, to, size)
	}
	p := newProgram(t, d, 12)
	if p.group != smallestGroup {
		t.Errorf("groups have %d items, want %d", p.group, smallestGroup)
	}
	testkit.Check(t, p.Test(t.Context(), onCPU))
	wantSumsOfCPU(t, p, boxesOf(12))

	limit = 32
	_, err := Build(d, 12)
	testkit.WantError(t, err, "cannot run work-groups of 64 items")
}

// The host waits only for the reads that the method needs: two lengths for each join, the
// sums and the overflow flag. The numbers are those that were timed on an H200.
func TestFastLaunchesAreNeitherCutNorWaitedFor(t *testing.T) {
	p, b := newProgram(t, testDevice(t), 12), lastBoxOf(12)
	c := newCounter(t, p)
	c.tuning.launchTime = time.Hour
	wantSum(t, c, b, testkit.Must(onCPU(b))) // This times the first launches.
	calls := watchCalls(t)
	wantSum(t, c, b, testkit.Must(onCPU(b)))
	for function, want := range map[string]int{
		"EnqueueNDRangeKernel": 105, "EnqueueReadBuffer": 18, "EnqueueWriteBuffer": 3,
		"WaitForEvents": 0, "Finish": 0, "Flush": 0,
	} {
		if got := calls.counts[function]; got != want {
			t.Errorf("cl%s is called %d times, want %d", function, got, want)
		}
	}
}

func TestSlowLaunchesAreCutAndFewArePending(t *testing.T) {
	p, b := newProgram(t, testDevice(t), 12), lastBoxOf(12)
	p.device.computeUnits = 4
	c, calls := newCounter(t, p), watchCalls(t)
	c.tuning.launchTime = time.Nanosecond
	calls.before = func(function string) status {
		cut := 0
		for _, pending := range c.queue.pending {
			if pending.isCut {
				cut++
			}
		}
		if cut > 2 {
			t.Errorf("%d cut launches are pending at cl%s", cut, function)
		}
		return 0
	}
	wantSum(t, c, b, testkit.Must(onCPU(b)))
	if calls.counts["WaitForEvents"] < 10 {
		t.Errorf("the host waited only %d times", calls.counts["WaitForEvents"])
	}
}

func TestThePredictorFollowsADevicesSpeed(t *testing.T) {
	p := newPredictor()
	p.busy.Store(Queues)
	listing, joining := kind{place, 6}, kind{denseJoin, 12}
	// Each is the true time divided by the guess. The last but one is a machine that was suspended.
	for _, slowness := range []float64{0.001, 0.01, 5, 10_000, 0.01} {
		var seconds float64
		for launch := range 60 {
			each, allowed := p.predict(work{joining, 1})
			guess := min(0.1/each, max(allowed, 1e-4))
			seconds = guess * slowness
			commands := []command{{work: work{joining, guess}}}
			if launch%4 == 0 { // The first launch of a join is timed together with other commands.
				commands = append(commands, command{work: work{listing, 0.001}}, command{})
			}
			p.record(commands, time.Duration((seconds+0.001)*Queues*float64(time.Second)))
		}
		if seconds < 0.05 || seconds > 0.15 {
			t.Errorf("at %v times the guess, launches settle at %.3f s, want about 0.1", slowness, seconds)
		}
	}
}
