package gpu

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/nqueens/nqueens/internal/count"
	"github.com/nqueens/nqueens/internal/count/checkerboard"
	"github.com/nqueens/nqueens/internal/count/opencl"
	"github.com/nqueens/nqueens/internal/count/plan"
	"github.com/nqueens/nqueens/internal/testkit"
)

func findDevice(t *testing.T, suits func(opencl.Device) bool) opencl.Device {
	t.Helper()
	devices, err := opencl.Devices()
	i := slices.IndexFunc(devices, func(d opencl.Device) bool { return d.Unfit() == "" && suits(d) })
	if i < 0 {
		testkit.Missing(t, fmt.Sprint("no OpenCL device, such as PoCL: ", err))
	}
	return devices[i]
}

func total(ctx context.Context, b count.Backend) (string, error) {
	p := testkit.Must(plan.New(12))
	tally := plan.NewTally(p)
	record := func(r count.Result) error { return tally.Add(r.Task, r.Count) }
	if err := (count.Runner{Plan: p, Backend: b}).Count(ctx, nil, record); err != nil {
		return "", err
	}
	total, _, err := tally.Result()
	return total.String(), err
}

func TestACountGoesOnWithoutADeviceThatCannotStart(t *testing.T) {
	good := findDevice(t, func(opencl.Device) bool { return true })
	bad := opencl.Device{Number: 7, Name: "unplugged"} // No driver knows its handles.
	defer Log.SetOutput(os.Stderr)
	for name, c := range map[string]struct {
		devices      []opencl.Device
		chosen       int
		named, fails bool
	}{
		"beside another": {devices: []opencl.Device{bad, good}, chosen: 2},
		"with a spare":   {devices: []opencl.Device{bad, good}, chosen: 1},
		"named":          {devices: []opencl.Device{bad, good}, chosen: 2, named: true, fails: true},
		"alone":          {devices: []opencl.Device{bad}, chosen: 1, fails: true},
	} {
		t.Run(name, func(t *testing.T) {
			var said strings.Builder
			Log.SetOutput(&said)
			b := &backend{
				devices: c.devices, chosen: c.chosen, areNamed: c.named, sessions: make([][checkerboard.MaxN + 1]session, 2),
			}
			// A short count need not give each worker a task, so the bad device's first worker is made here.
			worker, err := b.NewWorker(t.Context(), 0, checkerboard.NewSquares(12), nil)
			if c.fails {
				testkit.WantError(t, err, "device 7 (unplugged)")
			} else {
				testkit.Check(t, err)
				if got, err := total(t.Context(), b); got != "14200" || err != nil {
					t.Errorf("the total is %s, %v, want 14200", got, err)
				}
				testkit.Check(t, worker.Close())
			}
			if lines := strings.Count(said.String(), "since device 7 (unplugged)"); lines > 1 || (lines == 0) != c.fails {
				t.Errorf("the log is %q", &said)
			}
		})
	}
}

func TestMemoryThatIsSharedCountsAgainstTheHostsLimit(t *testing.T) {
	d := findDevice(t, func(d opencl.Device) bool { return d.SharesMemory })
	defer func(original func() count.Limit) { count.MemoryLimit = original }(count.MemoryLimit)
	within := func(bytes uint64) *backend {
		count.MemoryLimit = func() count.Limit { return count.Limit{Bytes: bytes} }
		return testkit.Must(open([]int{d.Number}, 0)).(*backend)
	}
	p := testkit.Must(plan.New(23))
	b := within(2e9)
	onDevice, onHost := b.DeviceMemory(p.LargestBoxes()), b.Memory(p.LargestBoxes())*workersPerDevice
	if onDevice < 100e6 || onHost <= onDevice || onHost > 1.5e9 || b.devices[0].Memory > 1.5e9 {
		t.Errorf("of 2 GB, the device has %d bytes and uses %d, and the host %d", b.devices[0].Memory, onDevice, onHost)
	}
	b.devices[0].SharesMemory = false
	if got := b.Memory(p.LargestBoxes()) * workersPerDevice; got != driverBytes {
		t.Errorf("beside a discrete card the host uses %d bytes", got)
	}
	err := count.Runner{Plan: p, Backend: within(800e6)}.Run(t.Context(), count.Queue(func(func(count.Job) bool) {}))
	testkit.WantError(t, err, "leaves it 800 MB")
}
