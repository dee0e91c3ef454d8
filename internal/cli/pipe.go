package cli

import (
	"errors"
	"io/fs"
	"os"
	"runtime"
	"syscall"
)

// isClosedPipe reports whether err says that whoever read our stdout has left.
func isClosedPipe(err error) bool {
	failed, ok := errors.AsType[*fs.PathError](err)
	if !ok || failed.Path != os.Stdout.Name() {
		return false
	}
	if runtime.GOOS == "windows" {
		const errorBrokenPipe, errorNoData = syscall.Errno(109), syscall.Errno(232)
		return errors.Is(err, errorBrokenPipe) || errors.Is(err, errorNoData)
	}
	return errors.Is(err, syscall.EPIPE)
}
