package opencl

import (
	"cmp"
	"errors"
	"fmt"
	"runtime"
	"strings"
	"unsafe"
)

// A Device is something that can run OpenCL kernels.
type Device struct {
	Number   int // its index in the result of [Devices]
	Name     string
	Platform string // the name of its driver
	IsGPU    bool
	Memory   uint64 // in bytes, as are the sizes below

	id, platform               handle
	version                    string // such as "OpenCL 3.0 CUDA"
	largestBuffer, localMemory uint64
	computeUnits, largestGroup int
}

// Devices lists the devices of every driver. If there is none, the error says what to do.
// One broken driver does not hide the devices of the others, so both results may be set.
func Devices() (devices []Device, err error) {
	if err := loadLibrary(); err != nil {
		return nil, err
	}
	platforms, err := listHandles("clGetPlatformIDs", platformNotFound, cl.GetPlatformIDs)
	for _, platform := range platforms {
		list := func(room uint32, ids *handle, count *uint32) status {
			return cl.GetDeviceIDs(platform, deviceTypeAll, room, ids, count)
		}
		ids, listErr := listHandles("clGetDeviceIDs", deviceNotFound, list)
		err = cmp.Or(err, listErr)
		for _, id := range ids {
			d := Device{Number: len(devices), id: id, platform: platform}
			if describeErr := d.describe(); describeErr != nil {
				err = cmp.Or(err, describeErr)
				continue
			}
			devices = append(devices, d)
		}
	}
	if err != nil {
		return devices, fmt.Errorf("an OpenCL driver cannot list its devices (%w); reboot, or reinstall it", err)
	}
	if len(devices) == 0 {
		return nil, fmt.Errorf("OpenCL finds no device; %s", installAdvice())
	}
	return devices, nil
}

// listHandles calls one of OpenCL's listing functions, which return none if the list is empty.
func listHandles(function string, none status, list func(uint32, *handle, *uint32) status) ([]handle, error) {
	var count uint32
	s := list(0, nil, &count)
	if s == none || s == 0 && count == 0 {
		return nil, nil
	}
	ids := make([]handle, count)
	if s == 0 {
		s = list(count, &ids[0], nil)
	}
	if s != 0 {
		return nil, s.check(function)
	}
	return ids, nil
}

func (d *Device) describe() error {
	info := func(key uint32) query {
		return func(room uintptr, value unsafe.Pointer, size *uintptr) status {
			return cl.GetDeviceInfo(d.id, key, room, value, size)
		}
	}
	var failure error
	number := func(key uint32) uint64 {
		value, err := queryValue[uint64]("clGetDeviceInfo", info(key))
		failure = cmp.Or(failure, err)
		return value
	}
	text := func(function string, ask query) string {
		value, err := queryText(function, ask)
		failure = cmp.Or(failure, err)
		return value
	}
	d.Platform = text("clGetPlatformInfo", func(room uintptr, value unsafe.Pointer, size *uintptr) status {
		return cl.GetPlatformInfo(d.platform, platformName, room, value, size)
	})
	d.Name = text("clGetDeviceInfo", info(deviceName))
	d.version = text("clGetDeviceInfo", info(deviceVersion))
	// Simulators and software renderers claim to be both a CPU and a GPU.
	d.IsGPU = number(deviceType)&(deviceTypeCPU|deviceTypeGPU) == deviceTypeGPU
	d.Memory, d.largestBuffer = number(deviceGlobalMem), number(deviceMaxMemAlloc)
	d.localMemory = number(deviceLocalMem)
	d.largestGroup = int(number(deviceMaxWorkGroup))
	units, err := queryValue[uint32]("clGetDeviceInfo", info(deviceMaxComputeUnits))
	d.computeUnits = max(int(units), 1)
	return cmp.Or(failure, err)
}

// Unfit says why the device cannot run the kernels. It is empty if the device can.
func (d Device) Unfit() string {
	switch {
	case strings.HasPrefix(d.version, "OpenCL 1.0 ") || strings.HasPrefix(d.version, "OpenCL 1.1 "):
		return "its driver is older than OpenCL 1.2"
	case d.localMemory < sparseLocalMemory:
		return fmt.Sprintf("it has %d bytes of local memory, and needs %d", d.localMemory, sparseLocalMemory)
	case d.largestGroup < smallestGroup:
		return fmt.Sprintf("its work-groups have at most %d items, and need %d", d.largestGroup, smallestGroup)
	}
	return ""
}

func (d Device) String() string { return fmt.Sprintf("device %d (%s)", d.Number, d.Name) }

// Choose returns the devices with the given numbers, or for none every GPU that is fit.
func Choose(numbers []int) (chosen []Device, err error) {
	devices, err := Devices()
	if len(devices) == 0 {
		return nil, err
	}
	for _, number := range numbers {
		if number < 0 || number >= len(devices) {
			return nil, fmt.Errorf("there is no device %d; nqueens info lists them", number)
		}
		if why := devices[number].Unfit(); why != "" {
			return nil, fmt.Errorf("%v cannot count, since %s; choose another device", devices[number], why)
		}
		chosen = append(chosen, devices[number])
	}
	for _, d := range devices {
		if len(numbers) == 0 && d.IsGPU && d.Unfit() == "" {
			chosen = append(chosen, d)
		}
	}
	if len(chosen) == 0 {
		return nil, cmp.Or(err, fmt.Errorf("OpenCL finds no GPU that can count; %s, "+
			"or pick another device from nqueens info with --device", installAdvice()))
	}
	return chosen, nil
}

func installAdvice() string {
	if runtime.GOOS == "linux" {
		return "install the card's OpenCL driver and ocl-icd, and see that /etc/OpenCL/vendors names the driver"
	}
	return "install the card's OpenCL driver"
}

// explain adds the device and a remedy to the error of an OpenCL call. Other errors pass unchanged.
func (d Device) explain(err error) error {
	call, failed := errors.AsType[callError](err)
	switch {
	case !failed:
		return err
	case call.isShortage():
		return fmt.Errorf("%v is out of memory (%w); close other programs that use it, or choose another", d, err)
	}
	return fmt.Errorf("%v stopped working (%w); try again, and if that fails reboot or update its driver", d, err)
}
