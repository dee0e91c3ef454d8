package judge

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/nqueens/nqueens/internal/message"
)

const maxExcerptLines = 20

var (
	outOfMemory = regexp.MustCompile(`OutOfMemoryError|\bMemoryError\b|std::bad_alloc|heap out of memory`)
	errorLine   = regexp.MustCompile(`(?m)^(?:\S.*)?(?:(?i:error)\b|Exception\b|panic:|Assertion|\.go:\d+:\d+:|undefined reference).*`)
	// ownFrame matches the lines of a stack trace that are about the harness or the runtime.
	ownFrame = regexp.MustCompile(`(?m)^(?:  File "(?:<frozen runpy>|.*(?:harness|runpy)\.py)".*\n(?:    .*\n)*` +
		`|(?:\s+at |In file included from ).*(?:(?i:harness)|node:|\.reflect\.).*\n|main\.main\(\)\n.*harness\.go.*\n)`)
)

// excerpt returns the lines of a compiler's or a program's messages that are worth showing. If there
// are many, it keeps the first ones and the given number of last ones, since Python puts the cause last.
func (p *program) excerpt(messages *bytes.Buffer, last int) string {
	const maxBytes = 256 << 10
	text := messages.String()
	if len(text) > 2*maxBytes {
		text = text[:maxBytes] + "\n" + text[len(text)-maxBytes:]
	}
	text = p.names.Replace(ownFrame.ReplaceAllString(strings.ReplaceAll(text, "\r\n", "\n"), ""))
	// Endless recursion repeats one line a thousand times.
	lines := slices.Compact(strings.Split(strings.TrimRight(text, "\n"), "\n"))
	if len(lines) > maxExcerptLines {
		lines = slices.Concat(lines[:maxExcerptLines-last], []string{"..."}, lines[len(lines)-last:])
	}
	for i, line := range lines {
		lines[i] = fmt.Sprintf("%.200s", printable(line))
	}
	return strings.Join(lines, "\n")
}

// causeIn returns the line of an excerpt that names the error, or else says how the process ended.
func causeIn(excerpt string, end error) error {
	if line := errorLine.FindString(excerpt); line != "" {
		return errors.New(line)
	}
	if strings.Contains(end.Error(), "segmentation") {
		return message.Errorf("it ended with %w; look for an index out of range, or a recursion that never ends", end)
	}
	return message.Errorf("it ended with %w", end)
}

// printable keeps a program's text from giving commands to a terminal.
func printable(text string) string {
	return strings.Map(func(c rune) rune {
		if c != '\t' && !unicode.IsGraphic(c) {
			return unicode.ReplacementChar
		}
		return c
	}, text)
}
