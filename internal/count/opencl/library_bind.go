//go:build (amd64 || arm64) && (darwin || windows || (linux && (cgo || gpu)))

package opencl

import (
	"fmt"
	"reflect"

	"github.com/ebitengine/purego"
)

// bindLibrary points each field of cl to the library's function of that name.
func bindLibrary() error {
	library, err := openLibrary()
	if err != nil {
		return fmt.Errorf("cannot load the OpenCL library (%w); %s", err, installAdvice())
	}
	for field, value := range reflect.ValueOf(&cl).Elem().Fields() {
		address, err := findFunction(library, "cl"+field.Name)
		if err != nil {
			return fmt.Errorf("the OpenCL library lacks cl%s, so it is older than version 1.2; update it", field.Name)
		}
		purego.RegisterFunc(value.Addr().Interface(), address)
	}
	return nil
}
