package opencl

import (
	"cmp"
	"fmt"
	"runtime"
	"slices"
)

// Choose returns the devices with the given numbers. Without numbers it returns the GPUs that
// have no reason to be left out, and as spares those that could do if none of them starts.
func Choose(numbers []int) (chosen, spares []Device, err error) {
	devices, err := Devices()
	if len(devices) == 0 {
		return nil, nil, err
	}
	for _, number := range numbers {
		if number < 0 || number >= len(devices) {
			return nil, nil, fmt.Errorf("there is no device %d; nqueens info lists them", number)
		}
		if why := devices[number].Unfit(); why != "" {
			return nil, nil, fmt.Errorf("%v cannot count, since %s; choose another device", devices[number], why)
		}
		chosen = append(chosen, devices[number])
	}
	for _, d := range devices {
		switch {
		case len(numbers) > 0 || !d.isCandidate():
		case d.LeftOut(devices) == "":
			chosen = append(chosen, d)
		default:
			spares = append(spares, d)
		}
	}
	if len(chosen) == 0 {
		return nil, nil, cmp.Or(err, fmt.Errorf("OpenCL finds no GPU that can count; pick another device "+
			"from nqueens info with --device, or %s", installAdvice()))
	}
	return chosen, spares, nil
}

// layeredPlatform lists the cards of Windows once more, and runs on them through Direct3D.
const layeredPlatform = "OpenCLOn12"

func (d Device) isCandidate() bool {
	return d.IsGPU && d.Unfit() == "" && d.Platform != layeredPlatform
}

// LeftOut says why a GPU that is fit is not chosen from all the devices, unless it is named. Otherwise it is empty.
func (d Device) LeftOut(all []Device) string {
	candidates := slices.DeleteFunc(slices.Clone(all), func(other Device) bool { return !other.isCandidate() })
	switch {
	case d.Platform == layeredPlatform:
		return "a layer over Direct3D"
	case !d.isCandidate():
		return ""
	case d.SharesMemory && slices.ContainsFunc(candidates, func(other Device) bool { return !other.SharesMemory }):
		return "integrated, beside a discrete card"
	}
	for _, other := range candidates {
		if other.Number < d.Number && other.SharesMemory == d.SharesMemory && d.isSameCard(other) {
			return fmt.Sprint("the same card as device ", other.Number)
		}
	}
	return ""
}

// isSameCard reports whether two drivers list one card. Within one driver even the addresses
// of different cards can be equal (github.com/ROCm/clr/issues/106).
func (d Device) isSameCard(other Device) bool {
	switch {
	case d.platform == other.platform || d.vendor != other.vendor:
		return d.id == other.id // A loader may list one driver twice.
	case d.address != "" && other.address != "":
		return d.address == other.address
	}
	return d.Name == other.Name
}

func installAdvice() string {
	if runtime.GOOS != "linux" {
		return "install the card's OpenCL driver"
	}
	return "install the card's OpenCL driver and ocl-icd, and see that /etc/OpenCL/vendors names the driver; " +
		"Mesa's Rusticl needs RUSTICL_ENABLE=radeonsi or iris; under WSL2 NVIDIA has no OpenCL, so use nqueens for Windows"
}
