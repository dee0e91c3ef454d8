package opencl

import (
	"slices"
	"testing"
	"time"

	"github.com/nqueens/nqueens/internal/count/checkerboard"
	"github.com/nqueens/nqueens/internal/testkit"
)

// launchesOn returns the groups and the seconds of the first launches of a long join, on a stand-in
// that reports so many units, runs so many groups at once, and takes so long for each.
func launchesOn(units, atOnce int, each float64) (groups []int, seconds []float64) {
	p := &Program{device: Device{computeUnits: units}}
	j := &job{Counter: &Counter{program: p, tuning: tuningFor(card(8e9)), queue: &queue{predictor: newPredictor()}}}
	for range 40 {
		size, c, _ := j.nextLaunch(longRun{kind{denseJoin, 14}, 1e9, 20_000}, 0)
		took := each * float64(checkerboard.DivideUp(size, atOnce))
		j.queue.predictor.record([]command{c}, time.Duration(took*float64(time.Second)))
		groups, seconds = append(groups, size), append(seconds, took)
	}
	return groups, seconds
}

func TestLaunchesStartSmallAndSettle(t *testing.T) {
	for _, c := range []struct {
		name          string
		units, atOnce int
		each          float64
		least, most   int     // groups in the end
		longest       float64 // seconds of any launch
	}{
		{"a fast card", 132, 132, 20e-6, 500_000, 800_000, 0.15},
		{"a thousand times as slow as guessed", 2, 2, 0.02, 8, 12, 0.15},
		{"slow groups still fill a card", 132, 132, 0.2, 132, 132, 0.2},
		{"overstated units", 96, 6, 0.1, 18, 36, 0.65},
		{"very slow groups", 16, 1, 0.8, 1, 1, 0.8},
		{"a clock too coarse for any launch", 8, 8, 0, launchGroups, launchGroups, 0},
	} {
		groups, seconds := launchesOn(c.units, c.atOnce, c.each)
		last := groups[len(groups)-1]
		if groups[0] != 1 || last < c.least || last > c.most || slices.Max(seconds) > c.longest {
			t.Errorf("%s: launches have %v groups, and take up to %.2f s", c.name, groups, slices.Max(seconds))
		}
	}
}

func TestALaunchOfANewSizeRunsAlone(t *testing.T) {
	p, b := newProgram(t, testDevice(t), 12), lastBoxOf(12)
	c := newCounter(t, p)
	c.tuning.launchTime = time.Hour
	calls, trials := watchCalls(t), 0
	// Whenever something is about to be launched, nothing pending may be far larger than all that was timed.
	calls.before = func(function string) status {
		for _, pending := range c.queue.pending {
			if pending.work.guess > 0 && pending.work.guess > p.predictor.histories[pending.work.kind].largest*(growth+0.01) {
				if function == "EnqueueNDRangeKernel" || function == "Finish" && len(c.queue.pending) > 1 {
					t.Errorf("an untimed %s is among %d pending commands at cl%s", pending.name, len(c.queue.pending), function)
				}
				trials++
			}
		}
		return 0
	}
	wantSum(t, c, b, testkit.Must(onCPU(b)))
	if trials == 0 {
		t.Error("no launch was the first of its kind")
	}
}

func TestASampleIsNotTimedByTrialLaunches(t *testing.T) {
	j := &job{
		Counter: newCounter(t, newProgram(t, testDevice(t), 8)), ctx: t.Context(), sampler: &sampler{},
	}
	if j.sampledRest(longRun{kind{denseJoin, 4}, 1000, 1}, 0) {
		t.Error("a join was projected from launches of a few groups")
	}
}
