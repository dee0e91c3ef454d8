package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"regexp"
	"strconv"
	"strings"
	"syscall"
	"unicode"

	"github.com/spf13/cobra"

	"github.com/nqueens/nqueens"
	"github.com/nqueens/nqueens/internal/await"
	"github.com/nqueens/nqueens/notation"
)

// inputFlagNames are the flags that only make sense with a file to read.
var inputFlagNames = []string{"from", "x-means", "base", "first-diagonals"}

// inputFlags say how to read a file that is ambiguous.
type inputFlags struct {
	opts notation.ReadOptions
}

func (f *inputFlags) addTo(cmd *cobra.Command) {
	addChoiceFlag(cmd, nameFlag(&f.opts.From), "from", "read the file only as ", notation.ReadableFormats())
	addChoiceFlag(cmd, nameFlag(&f.opts.XMeans), "x-means", "what X stands for in a grid: ",
		[]notation.Cell{notation.Queen, notation.Empty, notation.Blocked})
	cmd.Flags().Var(optionalIntFlag(&f.opts.Base), "base", "the number of the file's first row and column: 0 or 1")
	cmd.Flags().Var(optionalIntFlag(&f.opts.FirstDiagonals), "first-diagonals",
		"use only this many of a CSPLib file's excluded diagonals")
}

// explainMissing rewords the error for an N|FILE argument that is no file, since it may be a mistyped size.
func explainMissing(arg string, err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%q is neither a board size, which is a whole number such as 8, nor a file", arg)
	}
	return err
}

// readPosition reads the one position in the file at path, where "-" is stdin.
func (f *inputFlags) readPosition(ctx context.Context, cmd *cobra.Command, path string) (nqueens.Puzzle, error) {
	in := openInterruptibly(ctx, cmd, path)
	defer in.Close()
	// A huge puzzle is parsed for seconds after its last byte, and that cannot be interrupted.
	p, err := await.Call(ctx, func() (nqueens.Puzzle, error) { return notation.ReadPuzzle(in, f.opts) })
	return p, inFile(path, err)
}

// inFile adds the file's name to an error that has a line and a column.
func inFile(path string, err error) error {
	if _, ok := errors.AsType[*notation.ParseError](err); ok {
		return fmt.Errorf("%s: %w", inputName(path), err)
	}
	return err
}

// openInterruptibly returns a file's content. Reading it fails once ctx ends,
// even while it waits on a terminal or a pipe.
func openInterruptibly(ctx context.Context, cmd *cobra.Command, path string) io.ReadCloser {
	r, w := io.Pipe()
	go func() {
		defer context.AfterFunc(ctx, func() { w.CloseWithError(context.Cause(ctx)) })()
		err := copyInput(w, cmd, path)
		if failed, ok := errors.AsType[*fs.PathError](err); ok {
			err = fmt.Errorf("cannot read %s: %w", inputName(path), failed.Err)
		}
		w.CloseWithError(err)
	}()
	return r
}

func copyInput(w io.Writer, cmd *cobra.Command, path string) error {
	in := os.Stdin
	if path != "-" {
		file, err := os.Open(path)
		if err != nil {
			return err
		}
		defer file.Close()
		// Reading a folder fails too, but Windows calls that an "invalid function".
		if info, err := file.Stat(); err == nil && info.IsDir() {
			return &fs.PathError{Path: path, Err: syscall.EISDIR}
		}
		in = file
	} else if isTerminal(in) {
		cmd.PrintErrln("Type or paste the board, then press Ctrl-D (on Windows, Ctrl-Z and Enter).")
	}
	// The wrapper hides the file's WriteTo, which would copy through a smaller buffer of its own.
	_, err := io.CopyBuffer(w, struct{ io.Reader }{in}, make([]byte, 1<<18))
	return err
}

// inputName returns path as messages show it.
func inputName(path string) string {
	isUnprintable := func(c rune) bool { return !unicode.IsPrint(c) || c == unicode.ReplacementChar }
	switch {
	case path == "-":
		return "stdin"
	case path == "" || strings.ContainsFunc(path, isUnprintable):
		return strconv.Quote(path)
	}
	return path
}

var typedColumns = regexp.MustCompile(`^\d+(?:,? \d+){2,}$`)

// refuseTypedBoard explains that a board or a size on the command line is not a file's name.
func refuseTypedBoard(cmd *cobra.Command, args []string) error {
	typed := strings.Join(args, " ")
	first := filesOrStdin(args)[0]
	switch _, err := os.Stat(first); {
	case err == nil || !isSize(first) && !typedColumns.MatchString(typed):
		return nil
	case typedColumns.MatchString(typed):
		return fmt.Errorf("%s reads a file or stdin; try: echo %s | nqueens %[1]s", cmd.Name(), typed)
	case cmd.Name() == "verify":
		return fmt.Errorf("%s is not a file; to check for every solution of that size, use --all %[1]s", first)
	}
	return fmt.Errorf("%s is not a file; for an empty board, try: echo n=%[1]s | nqueens %s", first, cmd.Name())
}

// optionalFile accepts the arguments of a command that reads FILE, or else stdin.
func optionalFile(cmd *cobra.Command, args []string) error {
	return cmp.Or(refuseTypedBoard(cmd, args), oneArgument("a file")(cmd, filesOrStdin(args)))
}

// filesOrStdin returns the files that a command reads, where "-" is stdin.
func filesOrStdin(args []string) []string {
	if len(args) == 0 {
		return []string{"-"}
	}
	return args
}
