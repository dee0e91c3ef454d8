package cli

import (
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/spf13/cobra"

	"github.com/nqueens/nqueens/internal/atomicfile"
)

// A destination is the value of -o: a file's name, or stdout if it is "-" or was not given.
type destination string

func (d destination) isStdout() bool { return d == "" || d == "-" }

// isFile reports whether a failed write leaves d as it was. Stdout, a pipe and a
// device cannot take back what they have received.
func (d destination) isFile() bool { return !d.isStdout() && !atomicfile.IsStream(string(d)) }

// write hands the open destination to fill. A file is created or replaced only if fill succeeds.
func (d destination) write(cmd *cobra.Command, fill func(io.Writer) error) error {
	if d.isStdout() {
		return fill(cmd.OutOrStdout())
	}
	return atomicfile.Write(string(d), fill)
}

// refuseInputs fails if d is one of the files that the command will read, where
// "-" is stdin. It compares files and not names, so links do not hide a match.
func (d destination) refuseInputs(cmd *cobra.Command, paths ...string) error {
	if d.isStdout() {
		return nil
	}
	output, err := os.Stat(string(d))
	if err != nil || !output.Mode().IsRegular() {
		// Only an existing regular file has data to lose. A terminal may be both input and output.
		return nil
	}
	for _, path := range paths {
		// An input that cannot be opened is reported when it is read.
		if input, err := statInput(cmd, path); err == nil && os.SameFile(input, output) {
			return fmt.Errorf("-o %s would overwrite the input %s; name another file",
				inputName(string(d)), inputName(path))
		}
	}
	return nil
}

func statInput(cmd *cobra.Command, path string) (fs.FileInfo, error) {
	if path != "-" {
		return os.Stat(path)
	}
	if file, ok := cmd.InOrStdin().(*os.File); ok {
		return file.Stat()
	}
	return nil, fs.ErrInvalid
}
