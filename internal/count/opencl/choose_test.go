package opencl

import (
	"fmt"
	"runtime"
	"slices"
	"strings"
	"testing"
	"unsafe"

	"github.com/nqueens/nqueens/internal/testkit"
)

// A standIn is a device's answers to clGetDeviceInfo. It refuses any other query.
type standIn map[uint32]any

const nvidia, amd = 0x10DE, 0x1002

func gpuOf(vendor uint32, name string) standIn {
	return standIn{
		deviceName: name, deviceVersion: "OpenCL 3.0 ", deviceVendorID: vendor, deviceType: uint64(deviceTypeGPU),
		deviceGlobalMem: uint64(8e9), deviceMaxMemAlloc: uint64(2e9), deviceLocalMem: uint64(1 << 16),
		deviceMaxWorkGroup: uint64(256), deviceMaxComputeUnits: uint32(96),
	}
}

func (s standIn) with(key uint32, value any) standIn {
	s[key] = value
	return s
}

func (s standIn) onBus(bus uint32) standIn { return s.with(devicePCIBusInfo, [4]uint32{0, bus, 0, 0}) }
func (s standIn) integrated() standIn      { return s.with(deviceHostUnifiedMemory, uint32(1)) }

// A driver is a platform. Without a name it cannot list its devices.
type driver struct {
	name    string
	devices []standIn
}

func driverOf(name string, devices ...standIn) driver { return driver{name, devices} }

func answer(value any, to unsafe.Pointer, size *uintptr) status {
	switch value := value.(type) {
	case uint32:
		*(*uint32)(to) = value
	case uint64:
		*(*uint64)(to) = value
	case [4]uint32:
		*(*[4]uint32)(to) = value
	case [24]uint8:
		*(*[24]uint8)(to) = value
	case string:
		if size != nil {
			*size = uintptr(len(value))
		} else {
			copy(unsafe.Slice((*byte)(to), len(value)), value)
		}
	default:
		return -30 // CL_INVALID_VALUE
	}
	return 0
}

// install puts drivers in the place of the real ones, until the test ends.
func install(t *testing.T, drivers ...driver) {
	original, load := cl, loadLibrary
	t.Cleanup(func() { cl, loadLibrary = original, load })
	loadLibrary = func() error { return nil }
	list := func(first handle, length int, room uint32, ids *handle, count *uint32) status {
		if count != nil {
			*count = uint32(length)
		}
		for i := range room {
			unsafe.Slice(ids, room)[i] = first + handle(i)
		}
		return 0
	}
	cl.GetPlatformIDs = func(room uint32, ids *handle, count *uint32) status {
		return list(0, len(drivers), room, ids, count)
	}
	cl.GetDeviceIDs = func(platform handle, _ uint64, room uint32, ids *handle, count *uint32) status {
		if drivers[platform].name == "" {
			return outOfHostMemory
		}
		return list(100*platform, len(drivers[platform].devices), room, ids, count)
	}
	cl.GetPlatformInfo = func(platform handle, _ uint32, _ uintptr, to unsafe.Pointer, size *uintptr) status {
		return answer(drivers[platform].name, to, size)
	}
	cl.GetDeviceInfo = func(id handle, key uint32, _ uintptr, to unsafe.Pointer, size *uintptr) status {
		return answer(drivers[id/100].devices[id%100][key], to, size)
	}
}

func numbersOf(devices []Device) (numbers []int) {
	for _, d := range devices {
		numbers = append(numbers, d.Number)
	}
	return numbers
}

func TestWhichGPUsAreChosen(t *testing.T) {
	rtx := func() standIn { return gpuOf(nvidia, "RTX") }
	iris := gpuOf(intel, "Iris").integrated()
	rocm := gpuOf(amd, "gfx1100").with(deviceTopologyAMD, [24]uint8{0: 1, 21: 0xc3})
	for name, c := range map[string]struct {
		drivers        []driver
		chosen, spares []int
	}{
		"only fit GPUs, after a broken driver": {[]driver{{}, driverOf("a",
			rtx().with(deviceType, uint64(deviceTypeCPU)), rtx(), rtx().with(deviceType, uint64(deviceTypeCPU|deviceTypeGPU)),
			rtx().with(deviceLocalMem, uint64(0)), rtx().with(deviceType, uint64(deviceTypeGPU|1)))}, []int{1, 4}, nil},
		"discrete first":   {[]driver{driverOf("a", iris), driverOf("b", rtx())}, []int{1}, []int{0}},
		"integrated alone": {[]driver{driverOf("a", iris)}, []int{0}, nil},
		"integrated beside an unfit card": {
			[]driver{driverOf("a", iris), driverOf("b", rtx().with(deviceLocalMem, uint64(0)))}, []int{0}, nil},
		"OpenCLOn12": {[]driver{driverOf("OpenCLOn12", gpuOf(intel, "Iris")), driverOf("a", iris)}, []int{1}, nil},
		"equal cards of one driver, even at one address": {
			[]driver{driverOf("a", rtx(), rtx(), rtx().onBus(1), rtx().onBus(1))}, []int{0, 1, 2, 3}, nil},
		"one card under two names": {
			[]driver{driverOf("ROCm", rocm), driverOf("rusticl", gpuOf(amd, "RX 7900").onBus(0xc3))}, []int{0}, []int{1}},
		"equal cards, a driver for each": {
			[]driver{driverOf("a", rtx().onBus(1)), driverOf("b", rtx().onBus(2))}, []int{0, 1}, nil},
		"two cards, twice, without addresses": {
			[]driver{driverOf("a", rtx(), rtx()), driverOf("b", rtx(), rtx())}, []int{0, 1}, []int{2, 3}},
		"two vendors on one bus of different domains": {
			[]driver{driverOf("a", rtx().onBus(0xc3)), driverOf("b", rocm)}, []int{0, 1}, nil},
	} {
		t.Run(name, func(t *testing.T) {
			install(t, c.drivers...)
			chosen, spares, err := Choose(nil)
			if err != nil || !slices.Equal(numbersOf(chosen), c.chosen) || !slices.Equal(numbersOf(spares), c.spares) {
				t.Errorf("Choose = %v, %v, %v, want %v and %v", chosen, spares, err, c.chosen, c.spares)
			}
		})
	}
}

func TestANamedDeviceIsTakenIfItIsFit(t *testing.T) {
	install(t, driverOf("OpenCLOn12", gpuOf(nvidia, "RTX")),
		driverOf("a", gpuOf(intel, "Iris").integrated(), gpuOf(amd, "RX"), gpuOf(amd, "old").with(deviceLocalMem, uint64(0))))
	for _, c := range []struct {
		numbers []int
		want    string
	}{
		{[]int{1, 0}, "[device 1 (Iris) device 0 (RTX)] [] <nil>"},
		{[]int{3}, "device 3 (old) cannot count, since it has 0 bytes of local memory"},
		{[]int{1, 4}, "there is no device 4"},
	} {
		if got := fmt.Sprint(Choose(c.numbers)); !strings.Contains(got, c.want) {
			t.Errorf("Choose(%v) = %s, want %s", c.numbers, got, c.want)
		}
	}
}

func TestIntelsExecutionUnitsAreNotComputeUnits(t *testing.T) {
	install(t, driverOf("a", gpuOf(intel, "Iris"), gpuOf(amd, "RX")))
	if d := testkit.Must(Devices()); d[0].computeUnits != 12 || d[1].computeUnits != 96 {
		t.Errorf("of 96 units, Intel's has %d and AMD's %d, want 12 and 96", d[0].computeUnits, d[1].computeUnits)
	}
}

func TestTheAdviceNamesRusticlAndWSL2(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("both are Linux")
	}
	onlyCPU := driverOf("PoCL", gpuOf(amd, "EPYC").with(deviceType, uint64(deviceTypeCPU)))
	for _, drivers := range [][]driver{nil, {driverOf("rusticl")}, {driverOf("rusticl"), onlyCPU}} {
		install(t, drivers...)
		_, _, err := Choose(nil)
		testkit.WantError(t, err, "RUSTICL_ENABLE")
		testkit.WantError(t, err, "WSL2")
	}
}
