package cli

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/nqueens/nqueens/internal/checkpoint"
	"github.com/nqueens/nqueens/internal/count"
)

// This file holds what the commands that write or read checkpoints share.

func addCheckpointFlag(cmd *cobra.Command, path *string) {
	cmd.Flags().StringVar(path, "checkpoint", "", "record finished tasks in this `FILE`, and resume from it")
}

func addPartFlag(cmd *cobra.Command, part *checkpoint.Part, usage string) {
	cmd.Flags().Var(flagValue[checkpoint.Part]{part, "I/K", checkpoint.ParsePart}, "part", usage)
}

// checkpointPaths returns the files that a command's arguments name.
func checkpointPaths(cmd *cobra.Command, args []string) (paths []string, err error) {
	if len(args) == 0 {
		return nil, fmt.Errorf("%s needs one or more checkpoint files; see nqueens %[1]s --help", cmd.Name())
	}
	paths = expandWildcards(args)
	for _, path := range paths {
		if err := checkCheckpointPath(path); err != nil {
			return nil, err
		}
		if isPattern(path) {
			return nil, fmt.Errorf("no file matches %s", shellWord(path))
		}
	}
	return paths, nil
}

func checkCheckpointPath(path string) error {
	if path == "" || path == "-" {
		return fmt.Errorf("a checkpoint must be a file with a name, not %q", path)
	}
	return nil
}

func openCheckpoint(cmd *cobra.Command, path string, opts checkpoint.Options) (*checkpoint.Checkpoint, error) {
	ctx := cmd.Context()
	if err := checkCheckpointPath(path); err != nil {
		return nil, err
	}
	opts.Release = version()
	opts.Warn = func(what string) { warnAbout(cmd, path, what) }
	ckpt, err := checkpoint.Open(ctx, path, opts)
	if err != nil && ctx.Err() != nil {
		return nil, fmt.Errorf("%w before any task began. Resume with:\n  %s", context.Cause(ctx), commandLine(cmd))
	} else if err != nil {
		return nil, err
	}
	if progress := ckpt.Progress(); progress.Done > 0 && !progress.Finished() {
		cmd.PrintErrf("resuming after %v\n", progress)
	}
	return ckpt, nil
}

// closeCheckpoint saves a run that ended with runErr. If that or the saving
// failed, its error says where the finished tasks are, and how to go on. If they
// were rescued to another file, it sets --checkpoint to that.
func closeCheckpoint(cmd *cobra.Command, ckpt *checkpoint.Checkpoint, runErr error) error {
	closeErr := ckpt.Close()
	rescue, rescued := errors.AsType[checkpoint.RescueError](closeErr)
	switch {
	case rescued:
		_ = cmd.Flags().Set("checkpoint", rescue.Path) // a string flag takes any value
		closeErr = fmt.Errorf("%w; %v are saved in %s. Resume with:\n  %s",
			rescue, ckpt.Progress(), shellWord(rescue.Path), commandLine(cmd))
	case errors.Is(closeErr, checkpoint.ErrLost):
		closeErr = fmt.Errorf("%w. Go on with:\n  %s", closeErr, commandLine(cmd))
	case closeErr != nil:
		closeErr = fmt.Errorf("%w; what was saved before is safe. Once the file can be written, resume with:\n  %s",
			closeErr, commandLine(cmd))
	}
	switch {
	case errors.Is(runErr, checkpoint.ErrDisagreement), errors.Is(runErr, count.ErrMemory): // Resuming would not help.
		return errors.Join(runErr, closeErr)
	case runErr != nil && closeErr == nil:
		return fmt.Errorf("%w; %v are saved. Resume with:\n  %s", runErr, ckpt.Progress(), commandLine(cmd))
	}
	return closeErr
}

// readCheckpoints reads the files of one count, and checks that they agree.
func readCheckpoints(cmd *cobra.Command, paths ...string) (*checkpoint.Set, error) {
	set, err := checkpoint.Read(cmd.Context(), paths...)
	if err != nil {
		return nil, err
	}
	warnOfTornFiles(cmd, set)
	return set, set.Compare(cmd.Context())
}

// readAudited reads the one file that an audit is to check.
func readAudited(cmd *cobra.Command, pattern string) (*checkpoint.Set, error) {
	paths, err := checkpointPaths(cmd, []string{pattern})
	if err != nil {
		return nil, err
	} else if len(paths) > 1 {
		return nil, fmt.Errorf("an audit takes one file, but %d match; combine them with nqueens merge -o", len(paths))
	}
	return readCheckpoints(cmd, paths[0])
}

func warnOfTornFiles(cmd *cobra.Command, set *checkpoint.Set) {
	for _, file := range set.Files {
		// A running count's last line may just be half written.
		if file.Torn && !checkpoint.Running(file.Path) {
			warnAbout(cmd, file.Path, checkpoint.TornWarning)
		}
	}
}

func warnAbout(cmd *cobra.Command, path, what string) {
	statusLine(cmd.ErrOrStderr())("") // a progress bar may be showing
	cmd.PrintErrf("nqueens: warning: %s: %s\n", shellWord(path), what)
}
