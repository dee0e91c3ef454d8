package cli

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/nqueens/nqueens"
	"github.com/nqueens/nqueens/notation"
)

// outputFlags say how and where boards are written.
type outputFlags struct {
	format notation.Format // empty if it was not given
	path   destination
	base   int // the number of the first column
}

func (f *outputFlags) addTo(cmd *cobra.Command) {
	value := flagValue[notation.Format]{&f.format, "format", func(text string) (notation.Format, error) {
		format := notation.Format(strings.ToLower(text))
		return format, format.CheckSize(0) // This fails for a format that cannot be written.
	}}
	addChoiceFlag(cmd, value, "format", "", notation.WritableFormats())
	f.path.addTo(cmd, ".svg")
}

// chosen returns the format that the flags ask for, or else fallback.
func (f *outputFlags) chosen(fallback notation.Format) notation.Format {
	return cmp.Or(f.format, notation.FormatOfExtension("."+f.path.extension()), fallback)
}

// draws reports whether the flags ask for a picture.
func (f *outputFlags) draws() bool { return f.chosen(notation.Grid).IsPicture() }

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

// otherPictures are extensions under which a text grid would be a broken file.
var otherPictures = []string{"bmp", "eps", "gif", "jpeg", "jpg", "pdf", "tif", "tiff", "webp"}

// write hands fill a writer for boards of size n, which fill must not close; n is 0 if the
// size is not known yet. If fill fails, a file is left as it was, and stdout gets the
// boards so far with nothing that would make them look complete.
func (f *outputFlags) write(
	cmd *cobra.Command, fallback notation.Format, n int, fill func(*notation.Writer) error,
) error {
	format := f.chosen(fallback)
	if err := format.CheckSize(n); err != nil {
		return err
	}
	if extension := f.path.extension(); f.format == "" && slices.Contains(otherPictures, extension) {
		return fmt.Errorf("cannot draw a .%s file; name it .svg or .png", extension)
	}
	return f.path.write(cmd, string(format), func(out io.Writer) error {
		w := notation.NewWriter(out, format)
		if err := w.SetBase(f.base); err != nil {
			return err
		}
		if err := fill(w); err != nil {
			_ = w.Flush() // fill's error is the one to report
			return err
		}
		return w.Close()
	})
}

// gridOr returns the default format for one board of size n: a grid, unless that would be too wide to read.
func gridOr(forLarge notation.Format, n int) notation.Format {
	if n > 64 {
		return forLarge
	}
	return notation.Grid
}
