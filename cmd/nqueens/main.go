// Nqueens counts, lists, solves, verifies and teaches the N-Queens problem.
// Run "nqueens --help" for its commands.
package main

import (
	"os"

	"github.com/nqueens/nqueens/internal/cli"
	"github.com/nqueens/nqueens/internal/confine"
)

func main() {
	confine.Init()
	os.Exit(cli.Main(os.Args[1:]))
}
