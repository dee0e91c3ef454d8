package opencl

import (
	"errors"
	"fmt"
	"strings"
	"sync"
	"unsafe"
)

// A handle names an object of the driver, such as a device, a queue or a buffer.
type handle uintptr

// release gives the object back, if there is one, and sets h to 0.
func (h *handle) release(function string, call func(handle) status) error {
	id := *h
	if id == 0 {
		return nil
	}
	*h = 0
	return call(id).check(function)
}

// cl holds the functions of OpenCL 1.2 that we call.
//
// The driver may not keep a pointer to Go's memory, so every transfer is a blocking one.
// Apple's arm64 packs arguments after the eighth more tightly than other systems do,
// but here those are all pointers, which have the same place everywhere.
var cl struct {
	GetPlatformIDs  func(room uint32, platforms *handle, count *uint32) status
	GetPlatformInfo func(platform handle, key uint32, room uintptr, value unsafe.Pointer, size *uintptr) status
	GetDeviceIDs    func(platform handle, types uint64, room uint32, devices *handle, count *uint32) status
	GetDeviceInfo   func(device handle, key uint32, room uintptr, value unsafe.Pointer, size *uintptr) status

	CreateContext           func(properties *uintptr, count uint32, devices *handle, _, _ uintptr, s *status) handle
	CreateProgramWithSource func(context handle, count uint32, sources **byte, lengths *uintptr, s *status) handle
	BuildProgram            func(program handle, count uint32, devices *handle, options string, _, _ uintptr) status
	CreateKernel            func(program handle, name string, s *status) handle
	CreateCommandQueue      func(context, device handle, properties uint64, s *status) handle
	CreateBuffer            func(context handle, flags uint64, size, _ uintptr, s *status) handle

	GetProgramBuildInfo, GetKernelWorkGroupInfo func(
		object, device handle, key uint32, room uintptr, value unsafe.Pointer, size *uintptr) status

	SetKernelArg         func(kernel handle, index uint32, size uintptr, value unsafe.Pointer) status
	EnqueueNDRangeKernel func(
		queue, kernel handle, dimensions uint32, offset, global, local *uintptr, _ uint32, _, event *handle) status
	EnqueueFillBuffer func(
		queue, buffer handle, pattern *byte, patternSize, offset, size uintptr, _ uint32, _, event *handle) status
	EnqueueReadBuffer, EnqueueWriteBuffer func(
		queue, buffer handle, blocking uint32, offset, size uintptr, host unsafe.Pointer, _ uint32, _, _ *handle) status

	Flush, Finish func(queue handle) status
	WaitForEvents func(count uint32, events *handle) status
	GetEventInfo  func(event handle, key uint32, room uintptr, value unsafe.Pointer, size *uintptr) status

	ReleaseContext, ReleaseProgram, ReleaseKernel       func(handle) status
	ReleaseCommandQueue, ReleaseMemObject, ReleaseEvent func(handle) status
}

// These are constants of CL/cl.h and CL/cl_ext.h.
const (
	platformName = 0x0902

	deviceTypeCPU = 1 << 1
	deviceTypeGPU = 1 << 2
	deviceTypeAll = 0xFFFFFFFF

	deviceType            = 0x1000
	deviceVendorID        = 0x1001
	deviceMaxComputeUnits = 0x1002
	deviceMaxWorkGroup    = 0x1004
	deviceMaxMemAlloc     = 0x1010
	deviceGlobalMem       = 0x101F
	deviceLocalMem        = 0x1023
	deviceName            = 0x102B
	deviceVersion         = 0x102F

	deviceHostUnifiedMemory = 0x1035
	deviceTopologyAMD       = 0x4037
	devicePCIBusInfo        = 0x410F

	contextPlatform      = 0x1084
	programBuildLog      = 0x1183
	kernelWorkGroupSize  = 0x11B0
	kernelLocalMem       = 0x11B2
	eventExecutionStatus = 0x11D3

	memReadWrite = 1
	blocking     = 1
)

// errStatic is the error of a Linux build that was kept static.
var errStatic = errors.New("this static build cannot load a GPU driver; " +
	"use the release archive whose name ends in _gpu, or build with -tags gpu")

// loadLibrary fills in cl.
var loadLibrary = sync.OnceValue(bindLibrary)

// A query calls one of OpenCL's functions that give information, for one object and key.
type query func(room uintptr, value unsafe.Pointer, size *uintptr) status

// queryValue returns the number that a query gives.
func queryValue[T any](function string, ask query) (T, error) {
	value := new(T)
	err := ask(unsafe.Sizeof(*value), unsafe.Pointer(value), nil).check(function)
	return *value, err
}

// queryText is like queryValue, for a text of any length.
func queryText(function string, ask query) (string, error) {
	var size uintptr
	if err := ask(0, nil, &size).check(function); err != nil {
		return "", err
	}
	text := make([]byte, size+1)
	err := ask(uintptr(len(text)), unsafe.Pointer(&text[0]), nil).check(function)
	return strings.Trim(string(text), "\x00 \n"), err
}

// A status is what an OpenCL function returns. Errors are negative.
type status int32

const (
	deviceNotFound    status = -1
	allocationFailure status = -4
	outOfResources    status = -5
	outOfHostMemory   status = -6
	invalidBufferSize status = -61
	platformNotFound  status = -1001
)

// check returns nil for success, and otherwise an error that names the function.
func (s status) check(function string) error {
	if s == 0 {
		return nil
	}
	return callError{function, s}
}

type callError struct {
	function string
	status   status
}

func (e callError) Error() string { return fmt.Sprintf("OpenCL error %d in %s", e.status, e.function) }

// isShortage reports whether memory ran out. A driver may allocate a buffer only at its
// first use, so any call can say so.
func (e callError) isShortage() bool {
	return e.status == allocationFailure || e.status == outOfHostMemory || e.status == invalidBufferSize ||
		e.status == outOfResources && e.function == "clCreateBuffer"
}
