package count

import (
	"fmt"
	"maps"
	"slices"
	"testing"

	"github.com/nqueens/nqueens/internal/count/checkerboard"
	"github.com/nqueens/nqueens/internal/count/plan"
	"github.com/nqueens/nqueens/internal/testkit"
)

// BenchmarkCount times the sums of boxes alone, on one thread, for each kernel and split.
// A split is named by the queens of its heavy color. An operation is the same few tasks each time.
func BenchmarkCount(b *testing.B) {
	for _, backend := range CPUs(1) {
		for _, n := range []int{18, 19, 20, 21, 22, 24} {
			b.Run(fmt.Sprintf("kernel=%s/n=%d", backend.Name(), n), func(b *testing.B) {
				p := testkit.Must(plan.New(n))
				worker := testkit.Must(backend.NewWorker(b.Context(), 0, p.Squares(), p.LargestBoxes()))
				defer worker.Close()
				samples := sampleOfEachSplit(p)
				for _, heavy := range slices.Sorted(maps.Keys(samples)) {
					b.Run(fmt.Sprint("heavy=", heavy), func(b *testing.B) { benchmarkBoxes(b, worker, samples[heavy]) })
				}
			})
		}
	}
}

// sampleOfEachSplit returns a few boxes for each number of heavy queens.
func sampleOfEachSplit(p *plan.Plan) map[int][]checkerboard.Box {
	const tasks = 4
	samples := map[int][]checkerboard.Box{}
	for task := range scattered(p.Len()) {
		if p.IsCheck(task) {
			continue
		}
		if box := p.Box(task); len(samples[box.Queens()]) < tasks {
			samples[box.Queens()] = append(samples[box.Queens()], box)
		}
	}
	return samples
}

func benchmarkBoxes(b *testing.B, worker Worker, boxes []checkerboard.Box) {
	cells := 0
	for b.Loop() {
		for _, box := range boxes {
			testkit.Must(worker.Count(b.Context(), box, nil))
			cells += box.Cells()
		}
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(cells), "ns/cell")
}
