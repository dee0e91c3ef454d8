package opencl

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"unsafe"
)

// Intel's GPUs report execution units as compute units, and a work-group takes 8 or 16 of those.
const intel, intelUnitsPerGroup = 0x8086, 8

// A Device is something that can run OpenCL kernels.
type Device struct {
	Number   int // its index in the result of [Devices]
	Name     string
	Platform string // the name of its driver
	IsGPU    bool
	Memory   uint64 // in bytes, as are the sizes below
	// SharesMemory is true if that is the host's memory, as it is for an integrated GPU.
	SharesMemory bool

	vendor                     uint32
	address                    string // on the PCI bus, or empty if the driver does not say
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

func (d *Device) info(key uint32) query {
	return func(room uintptr, value unsafe.Pointer, size *uintptr) status {
		return cl.GetDeviceInfo(d.id, key, room, value, size)
	}
}

func (d *Device) describe() error {
	var failure error
	// A 32-bit answer fills the low half, since every system that can load a driver is little-endian.
	number := func(key uint32) uint64 {
		value, err := queryValue[uint64]("clGetDeviceInfo", d.info(key))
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
	d.Name = text("clGetDeviceInfo", d.info(deviceName))
	d.version = text("clGetDeviceInfo", d.info(deviceVersion))
	// Simulators and software renderers claim to be both a CPU and a GPU.
	d.IsGPU = number(deviceType)&(deviceTypeCPU|deviceTypeGPU) == deviceTypeGPU
	d.Memory, d.largestBuffer = number(deviceGlobalMem), number(deviceMaxMemAlloc)
	d.localMemory = number(deviceLocalMem)
	d.largestGroup = int(number(deviceMaxWorkGroup))
	d.computeUnits = max(int(number(deviceMaxComputeUnits)), 1)
	d.vendor = uint32(number(deviceVendorID))
	// OpenCL 2.0 deprecates this query, so a driver may refuse it.
	unified, _ := queryValue[uint32]("clGetDeviceInfo", d.info(deviceHostUnifiedMemory))
	d.SharesMemory = unified != 0
	if d.IsGPU {
		d.address = d.findAddress()
	}
	if d.IsGPU && d.vendor == intel {
		d.computeUnits = max(d.computeUnits/intelUnitsPerGroup, 1)
	}
	return failure
}

// findAddress returns the bus, device and function from Khronos's extension, or else from AMD's.
// It leaves out the domain, which AMD's lacks.
func (d *Device) findAddress() string {
	if pci, err := queryValue[[4]uint32]("clGetDeviceInfo", d.info(devicePCIBusInfo)); err == nil {
		return fmt.Sprint(pci[1], pci[2], pci[3])
	}
	if topology, err := queryValue[[24]uint8]("clGetDeviceInfo", d.info(deviceTopologyAMD)); err == nil {
		return fmt.Sprint(topology[21], topology[22], topology[23])
	}
	return ""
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
