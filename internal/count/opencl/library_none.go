//go:build !((amd64 || arm64) && (darwin || windows || (linux && (cgo || gpu))))

package opencl

import (
	"errors"
	"runtime"
)

// bindLibrary does without purego, which would make a Linux binary dynamically linked.
func bindLibrary() error {
	if runtime.GOOS == "linux" && (runtime.GOARCH == "amd64" || runtime.GOARCH == "arm64") {
		return errStatic
	}
	return errors.New("counting on a GPU needs Linux, macOS or Windows, on amd64 or arm64")
}
