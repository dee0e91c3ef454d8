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
		const brokenPipe, noData, pipeNotConnected = syscall.Errno(109), syscall.Errno(232), syscall.Errno(233)
		return errors.Is(err, brokenPipe) || errors.Is(err, noData) || errors.Is(err, pipeNotConnected)
	}
	return errors.Is(err, syscall.EPIPE)
}

// unlessClosedPipe lets a command go on without its reader, so that the exit status still gives the verdict.
func unlessClosedPipe(err error) error {
	if isClosedPipe(err) {
		return nil
	}
	return err
}
