package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/nqueens/nqueens/internal/count"
	"github.com/nqueens/nqueens/internal/count/plan"
)

// programMemory is about what the process takes besides its threads.
const programMemory = 36e6

// estimate is count --estimate.
func estimate(cmd *cobra.Command, n int, flags *countFlags) error {
	backend, err := flags.choose(cmd.Context())
	if err != nil {
		return err
	}
	p, err := plan.New(n)
	if err != nil {
		return err
	}
	tellPerson(cmd, "timing a sample of the work, for about a minute at most")
	threads := count.Runner{Plan: p, Backend: backend}.Workers()
	seconds, err := count.Estimate(cmd.Context(), p, backend)
	if err != nil {
		return err
	}
	memory := programMemory + backend.Memory(p.LargestBoxes())*uint64(threads)
	text := fmt.Sprintf("time     about %s\nmemory   up to about %d MB\nthreads  %d\nkernel   %s\ntasks    %d\n",
		roughly(seconds), memory/1e6, threads, backend.Name(), p.Len())
	var onDevice uint64
	if device, ok := backend.(count.DeviceBackend); ok {
		onDevice = device.DeviceMemory(p.LargestBoxes())
		text += fmt.Sprintf("device   up to about %d MB of its memory\n", onDevice/1e6+1)
	}
	return printAnswer(cmd.OutOrStdout(), flags.json, struct {
		N       int     `json:"n"`
		Seconds float64 `json:"estimated_seconds"`
		Bytes   uint64  `json:"estimated_bytes"`
		Device  uint64  `json:"estimated_device_bytes,omitempty"`
		Tasks   int     `json:"tasks"`
		Threads int     `json:"threads"`
		Kernel  string  `json:"kernel"`
	}{n, seconds, memory, onDevice, p.Len(), threads, backend.Name()}, text)
}
