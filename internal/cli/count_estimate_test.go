package cli

import (
	"regexp"
	"strings"
	"testing"

	"github.com/nqueens/nqueens/internal/count"
	"github.com/nqueens/nqueens/internal/count/checkerboard"
	"github.com/nqueens/nqueens/internal/testkit"
)

// A cardOnCPU is a back end that claims some memory of a device.
type cardOnCPU struct{ count.Backend }

func (cardOnCPU) DeviceMemory([]checkerboard.Box) uint64 { return 4_999_500_000 }

func TestAnEstimateShowsTheMemoryOfADevice(t *testing.T) {
	defer func(open func([]int, int) (count.Backend, error)) { count.OpenGPU = open }(count.OpenGPU)
	count.OpenGPU = func([]int, int) (count.Backend, error) { return cardOnCPU{count.CPUs(1)[0]}, nil }
	for flags, want := range map[string]string{
		"--kernel gpu":        `\ndevice +up to about 5000 MB`,
		"--kernel gpu --json": `"estimated_device_bytes":4999500000,`,
		"":                    `\ntasks +\d+\n$`,
		"--json":              `"estimated_bytes":\d+,"tasks"`,
	} {
		var out strings.Builder
		root := newRootCommand()
		root.SetOut(&out)
		root.SetArgs(strings.Fields("count 8 --estimate " + flags))
		testkit.Check(t, root.ExecuteContext(t.Context()))
		if !regexp.MustCompile(want).MatchString(out.String()) {
			t.Errorf("with %q the estimate is %q, want a match for %q", flags, &out, want)
		}
	}
}
