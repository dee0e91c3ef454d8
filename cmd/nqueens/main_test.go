package main

import (
	"errors"
	"os"
	"os/exec"
	"strconv"
	"testing"

	"github.com/nats-io/nats-server/v2/server"
	"github.com/rogpeppe/go-internal/testscript"

	"github.com/nqueens/nqueens/internal/confine"
	"github.com/nqueens/nqueens/internal/testkit"
)

func TestMain(m *testing.M) {
	confine.Init()
	testscript.Main(m, map[string]func(){"nqueens": main, "nats-server": natsServer})
}

// natsServer runs an operator's NATS server, from the configuration file that its argument names.
func natsServer() {
	options := testkit.Must(server.ProcessConfigFile(os.Args[1]))
	s := testkit.Must(server.NewServer(options))
	s.ConfigureLogger()
	s.Start()
	s.WaitForShutdown()
}

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:                 "testdata/script",
		RequireExplicitExec: true,
		Condition: func(name string) (bool, error) {
			if name != "slow" {
				return false, errors.New("unknown condition")
			}
			return testkit.RunsSlow(), nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits},
	})
}

// exits runs a program and checks its exact status: "exits 2 nqueens count 33".
func exits(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) < 2 {
		ts.Fatalf("usage: exits STATUS PROGRAM [ARG...]")
	}
	want, err := strconv.Atoi(args[0])
	ts.Check(err)
	got := 0
	if err := ts.Exec(args[1], args[2:]...); err != nil {
		exit, ok := errors.AsType[*exec.ExitError](err)
		if !ok {
			ts.Fatalf("%v", err)
		}
		got = exit.ExitCode()
	}
	if got != want {
		ts.Fatalf("exit status %d, want %d", got, want)
	}
}
