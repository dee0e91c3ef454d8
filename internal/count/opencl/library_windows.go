//go:build amd64 || arm64

package opencl

import "golang.org/x/sys/windows"

// openLibrary looks only where drivers put the library, and so never in the current folder.
func openLibrary() (windows.Handle, error) {
	return windows.LoadLibraryEx("OpenCL.dll", 0, windows.LOAD_LIBRARY_SEARCH_SYSTEM32)
}

func findFunction(library windows.Handle, name string) (uintptr, error) {
	return windows.GetProcAddress(library, name)
}
