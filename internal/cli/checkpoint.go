package cli

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/nqueens/nqueens/internal/checkpoint"
)

// This file holds what the commands that write or read checkpoints share.

func addCheckpointFlag(cmd *cobra.Command, path *string) {
	cmd.Flags().StringVar(path, "checkpoint", "", "record finished tasks in this `FILE`, and resume from it")
}

// checkpointArguments demands one or more checkpoint files.
func checkpointArguments(cmd *cobra.Command, args []string) error {
	if len(args) == 0 {
		return fmt.Errorf("%s needs one or more checkpoint files; see nqueens %[1]s --help", cmd.Name())
	}
	return checkCheckpointPaths(args...)
}

func checkCheckpointPaths(paths ...string) error {
	for _, path := range paths {
		if path == "" || path == "-" {
			return fmt.Errorf("a checkpoint must be a file with a name, not %q", path)
		}
	}
	return nil
}

func openCheckpoint(ctx context.Context, cmd *cobra.Command, path string, n int, part checkpoint.Part) (*checkpoint.Checkpoint, error) {
	if err := checkCheckpointPaths(path); err != nil {
		return nil, err
	}
	ckpt, err := checkpoint.Open(ctx, path, n, part, version())
	if err != nil {
		return nil, err
	}
	if ckpt.Torn {
		warnTorn(cmd, path)
	}
	if progress := ckpt.Progress(); progress.Done > 0 && !progress.Finished() {
		fmt.Fprintf(cmd.ErrOrStderr(), "resuming after %v\n", progress)
	}
	return ckpt, nil
}

// closeCheckpoint saves a run that ended with runErr. If that is not nil, it adds how to go on.
func closeCheckpoint(cmd *cobra.Command, ckpt *checkpoint.Checkpoint, runErr error) error {
	closeErr := ckpt.Close()
	switch {
	case errors.Is(runErr, checkpoint.ErrDisagreement):
		return errors.Join(runErr, closeErr)
	case closeErr != nil:
		return fmt.Errorf("%w; what was saved before is safe. Once the file can be written, resume with:\n  %s", closeErr, commandLine(cmd))
	case runErr != nil:
		return fmt.Errorf("%w; %v are saved. Resume with:\n  %s", runErr, ckpt.Progress(), commandLine(cmd))
	}
	return nil
}

// readCheckpoints reads the files of one count, and checks that they agree.
func readCheckpoints(cmd *cobra.Command, paths ...string) (*checkpoint.Set, error) {
	set, err := checkpoint.Read(cmd.Context(), paths...)
	if err != nil {
		return nil, err
	}
	return set, compareCheckpoints(cmd, set)
}

func compareCheckpoints(cmd *cobra.Command, set *checkpoint.Set) error {
	for _, file := range set.Files {
		// A running count's last line may just be half written.
		if file.Torn && !checkpoint.Running(file.Path) {
			warnTorn(cmd, file.Path)
		}
	}
	return set.Compare(cmd.Context())
}

func warnTorn(cmd *cobra.Command, path string) { warnAbout(cmd, path, "dropped a torn last record") }

func warnAbout(cmd *cobra.Command, path, what string) {
	fmt.Fprintf(cmd.ErrOrStderr(), "nqueens: warning: %s: %s\n", shellWord(path), what)
}

var urlCredentials = regexp.MustCompile(`[^/]*@`)

// commandLine returns the command that is running, without its --timeout and its secrets.
func commandLine(cmd *cobra.Command) string {
	words := append([]string{cmd.CommandPath()}, cmd.Flags().Args()...)
	cmd.Flags().Visit(func(flag *pflag.Flag) {
		value := flag.Value.String()
		if flag.Name == "nats" {
			value = urlCredentials.ReplaceAllString(value, "CREDENTIALS@")
		}
		switch {
		case flag.Name == "timeout":
		case flag.NoOptDefVal == "":
			words = append(words, "--"+flag.Name, shellWord(value))
		case value == flag.NoOptDefVal:
			words = append(words, "--"+flag.Name)
		}
	})
	return strings.Join(words, " ")
}

var plainWord = regexp.MustCompile(`^[\w@%+=:,./-]+$`)

// shellWord quotes text so that a shell reads it back, and a terminal merely shows it.
func shellWord(text string) string {
	switch {
	case plainWord.MatchString(text):
		return text
	case strings.ContainsFunc(text, func(r rune) bool { return !strconv.IsPrint(r) }):
		escaped := strconv.Quote(text)
		return "$'" + strings.ReplaceAll(escaped[1:len(escaped)-1], "'", `\'`) + "'"
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}
