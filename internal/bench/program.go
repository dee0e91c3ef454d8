package bench

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math/big"
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/mattn/go-shellwords"

	"github.com/nqueens/nqueens/internal/confine"
)

// A Program is a command that prints the number of solutions.
type Program struct {
	Name    string
	Command []string // in which {n} stands for the board size
}

// ParsePeer reads "name=command". The command's words are quoted as in a shell,
// but no shell runs it.
func ParsePeer(text string) (Program, error) { return parsePeer(text, string(os.PathSeparator)) }

func parsePeer(text, separator string) (Program, error) {
	name, command, found := strings.Cut(text, "=")
	name = strings.TrimSpace(name)
	parser := shellwords.NewParser()
	// The parser would take the backslashes of a Windows path for escapes. So each separator
	// is replaced by a character that no command holds, and put back afterward.
	const placeholder = "\x00"
	words, err := parser.Parse(strings.ReplaceAll(command, separator, placeholder))
	for i, word := range words {
		words[i] = strings.ReplaceAll(word, placeholder, separator)
	}
	switch {
	case err != nil:
		return Program{}, fmt.Errorf("peer %q has an open quote, or a bracket outside quotes", text)
	case parser.Position >= 0:
		return Program{}, fmt.Errorf("peer %q needs a shell; write it as name=sh -c '...'", text)
	case !found || name == "" || strings.ContainsFunc(name, unicode.IsControl) || len(words) == 0:
		return Program{}, fmt.Errorf("peer %q must be name=command, such as 'mine=./queens {n}'", text)
	}
	return Program{name, words}, nil
}

func (p Program) command(n int) []string {
	words := make([]string, len(p.Command))
	for i, word := range p.Command {
		words[i] = strings.ReplaceAll(word, "{n}", strconv.Itoa(n))
	}
	return words
}

// Check reports a program that cannot be started for a board of size n.
func (p Program) Check(n int) error {
	if _, err := exec.LookPath(p.command(n)[0]); err != nil {
		return fmt.Errorf("cannot run %s: %w", p.Name, err)
	}
	return nil
}

var errTimedOut = errors.New("timed out")

// run returns the count that the program prints, and how long it took.
func (p Program) run(ctx context.Context, n int, timeout time.Duration) (count string, took time.Duration, err error) {
	ctx, cancel := context.WithTimeoutCause(ctx, timeout, errTimedOut)
	defer cancel()
	words := p.command(n)
	cmd := exec.CommandContext(ctx, words[0], words[1:]...)
	confine.CancelGroup(cmd) // A process that a timeout left behind would slow the later runs.
	cmd.WaitDelay = time.Second

	start := time.Now()
	output, err := cmd.Output()
	took = time.Since(start)
	if err != nil && ctx.Err() != nil {
		return "", 0, context.Cause(ctx)
	} else if exit, ok := errors.AsType[*exec.ExitError](err); ok && len(exit.Stderr) > 0 {
		return "", 0, fmt.Errorf("%s failed at n = %d: %w: %q", p.Name, n, err, lastLine(exit.Stderr))
	} else if err != nil {
		return "", 0, fmt.Errorf("%s failed at n = %d: %w", p.Name, n, err)
	}
	largest := largestWholeNumber(output)
	if largest == nil {
		return "", 0, fmt.Errorf("%s printed no whole number at n = %d", p.Name, n)
	}
	return largest.String(), took, nil
}

func lastLine(text []byte) []byte {
	text = bytes.TrimSpace(text)
	return text[bytes.LastIndexByte(text, '\n')+1:]
}

var numberPattern = regexp.MustCompile(`(\d{1,3}(,\d{3})+\b|\d+)(\.\d+)?`)

// largestWholeNumber finds the count in a program's output, which may also show the board
// size, the number of threads and times. It returns nil if there is no whole number.
func largestWholeNumber(output []byte) (largest *big.Int) {
	for _, text := range numberPattern.FindAll(output, -1) {
		value, whole := new(big.Int).SetString(strings.ReplaceAll(string(text), ",", ""), 10)
		if whole && (largest == nil || value.Cmp(largest) > 0) {
			largest = value
		}
	}
	return largest
}
