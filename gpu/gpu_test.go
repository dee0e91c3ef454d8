package gpu_test

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/nqueens/nqueens"
	"github.com/nqueens/nqueens/gpu"
	"github.com/nqueens/nqueens/internal/count"
	"github.com/nqueens/nqueens/internal/count/plan"
	"github.com/nqueens/nqueens/internal/testkit"
)

// anyDevice returns the kernel of the first device that can count, which may well be a CPU.
func anyDevice(t *testing.T) string {
	t.Helper()
	devices, err := gpu.Devices()
	i := slices.IndexFunc(devices, func(d gpu.Device) bool { return d.Unfit == "" })
	if i < 0 {
		testkit.Missing(t, fmt.Sprint("no OpenCL device, such as PoCL: ", err))
	}
	return gpu.Kernel(i)
}

func TestTotals(t *testing.T) {
	kernel := anyDevice(t)
	// OEIS A000170.
	for n, want := range []int64{
		1, 1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680, 14200, 73712, 365596, 2279184, 14772512, 95815104, 666090624,
	} {
		t.Run(fmt.Sprint(n), func(t *testing.T) {
			if n > 13 {
				testkit.Slow(t)
			}
			got, err := nqueens.Count(t.Context(), n, nqueens.CountOptions{Kernel: kernel})
			if err != nil || got.Total.Int64() != want || got.Kernel != "gpu" {
				t.Errorf("Count(%d) = %+v, %v, want %d from kernel gpu", n, got, err, want)
			}
		})
	}
}

func TestACountCanBeCanceledOnceItShowsProgress(t *testing.T) {
	kernel := anyDevice(t)
	testkit.Slow(t)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	_, err := nqueens.Count(ctx, 21, nqueens.CountOptions{Kernel: kernel, Progress: func(done float64) {
		if done > 0.01 { // more than the self-check accounts for
			cancel()
		}
	}})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("Count = %v, want context.Canceled", err)
	}
}

var large = flag.String("large", "", "recompute the large tasks on these devices: all GPUs, or numbers such as 0,2")

// An H200 and the CPU's AVX-512 kernel agreed on each task of testdata/task-counts.tsv but 4753,
// which only the CPU has counted.
func TestLargeTasks(t *testing.T) {
	if *large == "" {
		t.Skip("this takes a real GPU, and -large all; see docs/gpu.md")
	}
	numbers := strings.Split(*large, ",")
	if *large == "all" {
		_, err := count.Choose(t.Context(), gpu.Kernel(), 0)
		testkit.Check(t, err)
		devices, _ := gpu.Devices() // Choose has found a GPU, so some other driver's error does not matter.
		numbers = nil
		for _, d := range devices {
			if d.IsGPU && d.Unfit == "" && d.LeftOut == "" {
				numbers = append(numbers, fmt.Sprint(d.Number))
			}
		}
	}
	table := string(testkit.Must(os.ReadFile("testdata/task-counts.tsv")))
	_, rows, _ := strings.Cut(table, "\n")
	for _, number := range numbers {
		backend, err := count.Choose(t.Context(), "gpu:"+number, 0)
		testkit.Check(t, err)
		for row := range strings.Lines(rows) {
			var n, task, heavyQueens int
			var want uint64
			testkit.Must(fmt.Sscan(row, &n, &task, &heavyQueens, &want))
			t.Run(fmt.Sprintf("device%s-n%d-task%d", number, n, task), func(t *testing.T) {
				p := testkit.Must(plan.New(n))
				worker, err := backend.NewWorker(t.Context(), 0, p.Squares(), p.LargestBoxes())
				testkit.Check(t, err)
				start := time.Now()
				got, err := worker.Count(t.Context(), p.Box(task), nil)
				t.Logf("counted %d in %v", got, time.Since(start).Round(time.Millisecond))
				if err := errors.Join(err, worker.Close()); err != nil || got != want {
					t.Errorf("want %d; error: %v", want, err)
				}
			})
		}
	}
}
