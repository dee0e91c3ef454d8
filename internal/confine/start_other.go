//go:build !linux || !(amd64 || arm64)

package confine

import (
	"errors"
	"os/exec"
)

// Init does nothing here, because Run starts a trusted program directly.
func Init() {}

func checkSystem() error { return errors.New("that needs Linux on amd64 or arm64") }

func start(cmd *exec.Cmd, _ Command) (release func(), err error) { return func() {}, cmd.Start() }

func exceededByGroup(int, Limits) Limit { return "" }

func groupLives(int) bool { return false }
