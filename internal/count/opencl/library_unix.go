//go:build (amd64 || arm64) && (darwin || (linux && (cgo || gpu)))

package opencl

import (
	"runtime"

	"github.com/ebitengine/purego"
)

func openLibrary() (uintptr, error) {
	if runtime.GOOS == "darwin" {
		return purego.Dlopen("/System/Library/Frameworks/OpenCL.framework/OpenCL", purego.RTLD_NOW)
	}
	return purego.Dlopen("libOpenCL.so.1", purego.RTLD_NOW)
}

func findFunction(library uintptr, name string) (uintptr, error) { return purego.Dlsym(library, name) }
