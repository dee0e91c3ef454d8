package cli

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/nqueens/nqueens/internal/atomicfile"
	"github.com/nqueens/nqueens/internal/await"
)

// A destination is the value of -o: a file's name, or stdout if it is "-" or was not given.
type destination string

func (d *destination) addTo(cmd *cobra.Command, example string) {
	cmd.Flags().VarP(pathFlag(d), "output", "o", "write to this `FILE`, in the format of an extension such as "+example)
}

func (d destination) isStdout() bool { return d == "" || d == "-" }

// isFile reports whether a failed write leaves d as it was. Stdout, a pipe and a
// device cannot take back what they have received.
func (d destination) isFile() bool { return !d.isStdout() && !atomicfile.IsStream(string(d)) }

func (d destination) extension() string {
	return strings.TrimPrefix(strings.ToLower(filepath.Ext(string(d))), ".")
}

// binaryFormats cannot go to a terminal. Each has a file name to suggest instead.
var binaryFormats = map[string]string{"png": "board.png", "gif": "run.gif"}

// write hands the open destination to fill, which writes in the named format. A file is
// created or replaced only if fill succeeds. Once the command's context ends, write returns
// without waiting for fill, since sorting or drawing a huge position cannot be interrupted.
func (d destination) write(cmd *cobra.Command, format string, fill func(io.Writer) error) error {
	ctx := cmd.Context()
	writeTo := func(out io.Writer) error {
		if example, ok := binaryFormats[format]; ok && isTerminal(out) {
			return fmt.Errorf("a %s would garble the terminal; add -o %s, or redirect the output",
				strings.ToUpper(format), example)
		}
		_, err := await.Call(ctx, func() (any, error) { return nil, fill(&interruptibleWriter{ctx: ctx, out: out}) })
		return err
	}
	if d.isStdout() {
		return writeTo(cmd.OutOrStdout())
	}
	return atomicfile.Write(string(d), writeTo)
}

// An interruptibleWriter fails once its context ends, even in a write that a
// stalled reader, such as a pager, is holding up.
type interruptibleWriter struct {
	ctx    context.Context
	out    io.Writer
	buffer []byte // It is reused, since garbage would double the memory of a huge board.
}

func (w *interruptibleWriter) Write(data []byte) (int, error) {
	if w.ctx.Err() != nil {
		return 0, context.Cause(w.ctx)
	}
	w.buffer = append(w.buffer[:0], data...) // The write may outlast this call, so it needs a copy.
	return await.Call(w.ctx, func() (int, error) { return w.out.Write(w.buffer) })
}

// refuseInputs fails if d is one of the files that the command will read, where
// "-" is stdin. It compares files and not names, so links do not hide a match.
func (d destination) refuseInputs(paths ...string) error {
	output, err := os.Stat(string(d))
	if d.isStdout() || err != nil || !output.Mode().IsRegular() {
		// Only an existing regular file has data to lose. A terminal may be both input and output.
		return nil
	}
	for _, path := range paths {
		input, err := os.Stat(path)
		if path == "-" {
			input, err = os.Stdin.Stat()
		}
		// An input that cannot be opened is reported when it is read.
		if err == nil && os.SameFile(input, output) {
			return fmt.Errorf("-o %s would overwrite the input %s; name another file",
				inputName(string(d)), inputName(path))
		}
	}
	return nil
}
