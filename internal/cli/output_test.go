package cli

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/spf13/cobra"

	"github.com/nqueens/nqueens/internal/testkit"
	"github.com/nqueens/nqueens/notation"
)

func TestWritingStopsDuringAStepThatCannotBeInterrupted(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cmd, folder := new(cobra.Command), t.TempDir()
	cmd.SetContext(ctx)
	flags := outputFlags{path: destination(filepath.Join(folder, "board.txt"))}
	err := flags.write(cmd, notation.Grid, 0, func(*notation.Writer) error {
		cancel()
		<-t.Context().Done()
		return nil
	})
	if left := testkit.Must(os.ReadDir(folder)); !errors.Is(err, context.Canceled) || len(left) > 0 {
		t.Errorf("write = %v and left %v, want it canceled and no file", err, left)
	}
}
