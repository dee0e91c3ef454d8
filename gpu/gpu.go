// Package gpu lets [nqueens.Count] run on GPUs, through OpenCL. Importing it adds the
// kernel "gpu", which gives the same results as the others:
//
//	result, err := nqueens.Count(ctx, 24, nqueens.CountOptions{Kernel: gpu.Kernel()})
//
// The system's OpenCL library is loaded only when that kernel is chosen, or [Devices] is
// called. Building needs no C compiler, headers or SDK.
//
// This works on Linux, macOS and Windows, on amd64 and arm64. On Linux it makes a program
// dynamically linked. So a build without cgo leaves it out, unless it has the tag gpu, and
// the kernel then returns an error that says so.
//
// [nqueens.Count]: https://pkg.go.dev/github.com/nqueens/nqueens#Count
package gpu

import (
	"log"
	"os"
	"strconv"

	"github.com/nqueens/nqueens/internal/count"
	"github.com/nqueens/nqueens/internal/count/opencl"
)

func init() { count.OpenGPU = open }

// Log gets a line for each GPU that cannot start, when a count goes on without it.
var Log = log.New(os.Stderr, "nqueens: ", 0)

// Kernel returns the value of CountOptions.Kernel that counts on the devices with the
// given numbers, such as "gpu:0,2". Without numbers it is "gpu", which uses every GPU
// that is not left out; see [Device].
func Kernel(devices ...int) string {
	name, separator := count.GPU, ":"
	for _, number := range devices {
		name += separator + strconv.Itoa(number)
		separator = ","
	}
	return name
}

// A Device is something that OpenCL can run kernels on.
type Device struct {
	Number int    `json:"number"` // what [Kernel] takes
	Name   string `json:"name"`
	Driver string `json:"driver"` // the name of its OpenCL platform
	Memory uint64 `json:"memory_bytes"`
	// SharesMemory is true if that is the host's memory, as it is for an integrated GPU.
	SharesMemory bool `json:"shares_memory"`
	// LeftOut says why this GPU is used only when its number is given, or is "".
	LeftOut string `json:"left_out,omitempty"`

	IsGPU bool   `json:"gpu"`             // any other device is used only when its number is given
	Unfit string `json:"unfit,omitempty"` // why it cannot count, or "" if it can
}

// Devices lists this machine's OpenCL devices, as "nqueens info" does. If there is none,
// the error says what to install. If only some drivers fail, it returns the devices of
// the others together with an error.
func Devices() ([]Device, error) {
	found, err := opencl.Devices()
	var devices []Device
	for _, d := range found {
		devices = append(devices, Device{
			d.Number, d.Name, d.Platform, d.Memory, d.SharesMemory, d.LeftOut(found), d.IsGPU, d.Unfit(),
		})
	}
	return devices, err
}
