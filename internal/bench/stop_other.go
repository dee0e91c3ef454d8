//go:build !unix

package bench

import "os/exec"

// stopWithChildren does nothing here: a timeout ends only the process itself.
func stopWithChildren(*exec.Cmd) {}
