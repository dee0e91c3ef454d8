package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/nqueens/nqueens"
	"github.com/nqueens/nqueens/internal/await"
	"github.com/nqueens/nqueens/notation"
)

// outputFlags say how and where boards are written.
type outputFlags struct {
	format notation.Format // empty if it was not given
	path   destination
}

func (f *outputFlags) addTo(cmd *cobra.Command) {
	formats := []string{
		"grid", "leetcode", "bits", "cols", "json", "fen", "squares", "svg", "png", "dimacs", "minizinc", "essence",
	}
	value := flagValue[notation.Format]{&f.format, "format", func(text string) (notation.Format, error) {
		format := notation.Format(strings.ToLower(text))
		return format, format.CheckSize(0) // This fails for a format that cannot be written.
	}}
	addChoiceFlag(cmd, value, "format", "", formats)
	cmd.Flags().VarP(pathFlag(&f.path), "output", "o", "write to this `FILE`, in the format of an extension such as .svg")
}

// chosen returns the format that the flags ask for, or else fallback.
func (f *outputFlags) chosen(fallback notation.Format) notation.Format {
	return cmp.Or(f.format, formatOfExtension[f.extension()], fallback)
}

var formatOfExtension = map[string]notation.Format{
	"svg": notation.SVG, "png": notation.PNG, "fen": notation.FEN, "json": notation.JSON,
	"cnf": notation.DIMACS, "mzn": notation.MiniZinc, "param": notation.Essence,
}

// draws reports whether the flags ask for a picture.
func (f *outputFlags) draws() bool {
	format := f.chosen(notation.Grid)
	return format == notation.SVG || format == notation.PNG
}

// completionWriter returns the way to write completions of p. A picture keeps
// the squares that p forbids, while text holds only the answer.
func (f *outputFlags) completionWriter(w *notation.Writer, p nqueens.Puzzle) func(nqueens.Board) error {
	if !f.draws() {
		return w.WriteBoard
	}
	return func(b nqueens.Board) error {
		p.Queens = b.Puzzle().Queens
		return w.WritePuzzle(p)
	}
}

func (f *outputFlags) extension() string {
	return strings.TrimPrefix(strings.ToLower(filepath.Ext(string(f.path))), ".")
}

// otherPictures are extensions under which a text grid would be a broken file.
var otherPictures = []string{"bmp", "eps", "gif", "jpeg", "jpg", "pdf", "tif", "tiff", "webp"}

// write opens the destination and hands it to fill, which must not close it. If
// fill fails, a file is left as it was, and stdout gets the boards so far with
// nothing that would make them look complete. Writes fail once the command is
// interrupted.
func (f *outputFlags) write(cmd *cobra.Command, fallback notation.Format, fill func(*notation.Writer) error) error {
	if f.format == "" && slices.Contains(otherPictures, f.extension()) {
		return fmt.Errorf("cannot draw a .%s file; name it .svg or .png", f.extension())
	}
	format := f.chosen(fallback)
	return f.path.write(cmd, func(out io.Writer) error {
		if format == notation.PNG && isTerminal(out) {
			return errors.New("a PNG would garble the terminal; add -o board.png, or redirect the output")
		}
		w := notation.NewWriter(&interruptibleWriter{ctx: cmd.Context(), out: out}, format)
		// Sorting or drawing a huge position cannot be interrupted, so it is left behind.
		_, err := await.Call(cmd.Context(), func() (any, error) {
			if err := fill(w); err != nil {
				_ = w.Flush() // fill's error is the one to report
				return nil, err
			}
			return nil, w.Close()
		})
		return err
	})
}

// An interruptibleWriter fails once its context ends, even in a write that a
// stalled reader, such as a pager, is holding up.
type interruptibleWriter struct {
	ctx context.Context
	out io.Writer
	own []byte // reused, since garbage would double the memory of a huge board
}

func (w *interruptibleWriter) Write(data []byte) (int, error) {
	if w.ctx.Err() != nil {
		return 0, context.Cause(w.ctx)
	}
	var written int
	finished := make(chan error, 1)
	w.own = append(w.own[:0], data...) // the write may outlast this call
	go func() {
		var err error
		written, err = w.out.Write(w.own)
		finished <- err
	}()
	select {
	case err := <-finished:
		return written, err
	case <-w.ctx.Done():
		return 0, context.Cause(w.ctx)
	}
}
