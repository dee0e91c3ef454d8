package opencl

import (
	"cmp"
	_ "embed" // for the kernels
	"fmt"
	"runtime"
	"strings"
	"unsafe"

	"github.com/nqueens/nqueens/internal/count/checkerboard"
)

var (
	//go:embed cl/list.cl
	listSource string
	//go:embed cl/index.cl
	indexSource string
	//go:embed cl/join.cl
	joinSource string
	//go:embed cl/multiply.cl
	multiplySource string
)

// A kernel is one of the functions that the host launches.
type kernel int

const (
	place kernel = iota
	sumRuns
	spreadRuns
	intersect
	slice
	multiply
	sparseJoin
	denseJoin
	numKernels
)

var kernelNames = [numKernels]string{
	"place", "sumRuns", "spreadRuns", "intersect", "slice", "multiply", "join", "join",
}

// A Program is the kernels of one board, compiled for one device. It is safe for concurrent use.
type Program struct {
	device    Device
	n         int
	tuning    tuning
	predictor *predictor

	context       handle
	sparse, dense handle // dense is 0 if the device has too little local memory
	group         int    // work-items in a work-group
}

// Build compiles the kernels for an n × n board. Drivers keep the result, so this takes
// seconds only the first time. The program must pass [Program.Test] before it is trusted.
func Build(d Device, n int) (*Program, error) {
	p := &Program{device: d, n: n, tuning: tuningFor(d), predictor: newPredictor()}
	if err := p.build(); err != nil {
		_ = p.Close() // The first error is the one to report.
		return nil, d.explain(err)
	}
	return p, nil
}

func (p *Program) build() error {
	var s status
	properties := [...]uintptr{contextPlatform, uintptr(p.device.platform), 0}
	p.context = cl.CreateContext(&properties[0], 1, &p.device.id, 0, 0, &s)
	if err := s.check("clCreateContext"); err != nil {
		return err
	}
	// A kernel that needs many registers may allow smaller groups than its device does.
	for p.group = usualGroup; p.group >= smallestGroup; p.group /= 2 {
		if p.group > p.device.largestGroup {
			continue
		}
		fits, err := p.compileJoins()
		if fits || err != nil {
			return err
		}
		if err := p.releaseJoins(); err != nil {
			return err
		}
	}
	return fmt.Errorf("%v cannot run work-groups of %d items; choose another device", p.device, smallestGroup)
}

// compileJoins compiles the source once for each join, and reports whether every kernel
// can have groups of p.group.
func (p *Program) compileJoins() (fits bool, err error) {
	// The sparse join does not depend on the number of diagonals, and up to 40 the dense
	// one depends only on its tens. So one entry in the driver's cache serves many boards.
	diagonals := checkerboard.NewSquares(max(p.n, smallestTestBoard)).Diagonals
	if diagonals < 40 {
		diagonals = 10 * checkerboard.DivideUp(diagonals, 10)
	}
	err = p.compile(&p.sparse, "-DDENSE=0 -DDIAGONALS=64")
	if err == nil && denseLocalMemory(diagonals) <= p.device.localMemory {
		err = p.compile(&p.dense, fmt.Sprint("-DDENSE=1 -DDIAGONALS=", diagonals))
	}
	for k := place; k < numKernels && err == nil && p.programOf(k) != 0; k++ {
		var group, localMemory uint64
		group, localMemory, err = p.limitsOf(k)
		switch {
		case err != nil:
		case k == denseJoin && localMemory > p.device.localMemory: // The driver has added some of its own.
			err = p.dense.release("clReleaseProgram", cl.ReleaseProgram)
		case group < uint64(p.group):
			return false, nil
		}
	}
	return err == nil, err
}

func (p *Program) compile(program *handle, options string) error {
	source := listSource + indexSource + joinSource + multiplySource
	text, length := unsafe.StringData(source), uintptr(len(source))
	var s status
	*program = cl.CreateProgramWithSource(p.context, 1, &text, &length, &s)
	runtime.KeepAlive(source)
	if err := s.check("clCreateProgramWithSource"); err != nil {
		return err
	}
	// Without -w, compilers print their count of warnings on our standard error.
	options += fmt.Sprintf(" -cl-std=CL1.2 -w -DGROUP=%d -DROUND=%d -DCHUNK_LIST=%d", p.group, round, chunkList)
	s = cl.BuildProgram(*program, 1, &p.device.id, options, 0, 0)
	if s == 0 || s == outOfHostMemory {
		return s.check("clBuildProgram")
	}
	log, err := queryText("clGetProgramBuildInfo", func(room uintptr, value unsafe.Pointer, size *uintptr) status {
		return cl.GetProgramBuildInfo(*program, p.device.id, programBuildLog, room, value, size)
	})
	reason := s.check("clBuildProgram").Error()
	if err == nil && log != "" {
		reason += fmt.Sprintf(": %.200q", firstError(log))
	}
	return fmt.Errorf("%v cannot compile the kernels (%s); update its driver, or choose another device",
		p.device, reason)
}

// firstError returns the line of a compiler's log that says the most.
func firstError(log string) string {
	for line := range strings.Lines(log) {
		if strings.Contains(line, "error") {
			return strings.TrimSpace(line)
		}
	}
	first, _, _ := strings.Cut(log, "\n")
	return first
}

func (p *Program) programOf(k kernel) handle {
	if k == denseJoin {
		return p.dense
	}
	return p.sparse
}

func (p *Program) newKernel(k kernel) (handle, error) {
	var s status
	id := cl.CreateKernel(p.programOf(k), kernelNames[k], &s)
	return id, s.check("clCreateKernel")
}

// limitsOf returns the largest work-group that a kernel allows, and its bytes of local memory.
func (p *Program) limitsOf(k kernel) (group, localMemory uint64, err error) {
	id, err := p.newKernel(k)
	if err != nil {
		return 0, 0, err
	}
	number := func(key uint32) (uint64, error) {
		return queryValue[uint64]("clGetKernelWorkGroupInfo", func(room uintptr, to unsafe.Pointer, _ *uintptr) status {
			return cl.GetKernelWorkGroupInfo(id, p.device.id, key, room, to, nil)
		})
	}
	group, groupErr := number(kernelWorkGroupSize)
	localMemory, memoryErr := number(kernelLocalMem)
	return group, localMemory, cmp.Or(groupErr, memoryErr, id.release("clReleaseKernel", cl.ReleaseKernel))
}

// Close releases the program. Its counters must be closed first.
func (p *Program) Close() error {
	return p.device.explain(cmp.Or(p.releaseJoins(), p.context.release("clReleaseContext", cl.ReleaseContext)))
}

func (p *Program) releaseJoins() error {
	return cmp.Or(
		p.sparse.release("clReleaseProgram", cl.ReleaseProgram), p.dense.release("clReleaseProgram", cl.ReleaseProgram))
}
