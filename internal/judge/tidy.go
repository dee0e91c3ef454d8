package judge

import (
	"bytes"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/nqueens/nqueens/internal/pattern"
)

// Boards of sizes 1 to 3 are too small for the reader to tell from text, unless they are drawn with Q and dots. But a
// program writes all its sizes in one way, so its other outputs show what is its prompt and which symbols it uses.

var (
	// minusOne matches an output whose only number is -1, which online judges take for "no solution".
	minusOne      = regexp.MustCompile(`\A(?:\D*[\s:])?-1\s*\z`)
	promptEnd     = regexp.MustCompile(`[:?>=：？][ \t]*`)
	promptWord    = regexp.MustCompile(`\A[nN]\b|` + pattern.Word.String())
	numberedQueen = regexp.MustCompile(`\bQ\d+\b`)
)

// tidied returns the texts in which to look for boards. Their lines keep their numbers.
func tidied(outputs []output) (texts [][]byte) {
	prompt := promptOf(outputs)
	queen, empty := symbolsOf(outputs)
	redraw := strings.NewReplacer(string(queen), "Q", string(empty), ".")
	for _, o := range outputs {
		var text []byte
		for line := range bytes.Lines(o.text[len(prompt):]) {
			cells := cellsOf(line)
			if len(cells) == o.n && strings.Trim(string(cells), string(queen)+string(empty)) == "" {
				line = []byte(redraw.Replace(string(cells)) + "\n")
			}
			text = append(text, line...)
		}
		if minusOne.Match(text) {
			text = nil
		}
		texts = append(texts, text)
	}
	return texts
}

// promptOf returns the words with which every output starts. The user's Enter
// key would end their line, but input from the judge is not echoed.
func promptOf(outputs []output) []byte {
	if !slices.ContainsFunc(outputs, func(o output) bool { return !bytes.Equal(o.text, outputs[0].text) }) {
		return nil // There is nothing to compare.
	}
	common, _, _ := bytes.Cut(outputs[0].text, []byte("\n"))
	for _, o := range outputs {
		for !bytes.HasPrefix(o.text, common) {
			common = common[:len(common)-1]
		}
	}
	for _, end := range slices.Backward(promptEnd.FindAllIndex(common, -1)) {
		prompt := common[:end[1]]
		// Words that the size always follows are its label, as in "n = 8: 92".
		lacksSize := func(o output) bool { return !bytes.HasPrefix(o.text[len(prompt):], []byte(strconv.Itoa(o.n))) }
		if promptWord.Match(prompt) && !pattern.Solutions.Match(prompt) && slices.ContainsFunc(outputs, lacksSize) {
			return prompt
		}
	}
	return nil
}

// symbolsOf finds the first row of a large grid that has one queen. It returns zeros if there is none, or if its cells are digits.
func symbolsOf(outputs []output) (queen, empty rune) {
	for _, o := range slices.Backward(outputs) {
		for line := range bytes.Lines(o.text) {
			cells := cellsOf(line)
			if len(cells) != o.n || o.n < 4 || slices.ContainsFunc(cells, unicode.IsDigit) {
				continue
			}
			slices.Sort(cells)
			switch last := o.n - 1; {
			case cells[0] != cells[1] && cells[1] == cells[last]:
				return cells[0], cells[1]
			case cells[0] == cells[last-1] && cells[0] != cells[last]:
				return cells[last], cells[0]
			}
		}
	}
	return 0, 0
}

// cellsOf returns the symbols of a line, without what stands between the cells of a row.
func cellsOf(line []byte) []rune {
	if bytes.Contains(line, []byte("Q")) {
		line = numberedQueen.ReplaceAll(line, []byte("Q"))
	}
	return slices.DeleteFunc(bytes.Runes(line), func(c rune) bool { return unicode.IsSpace(c) || c == '|' })
}

func hasNoSolution(o output) bool { return o.n == 2 || o.n == 3 }

// meansNone reports whether an output that holds no board is known to mean that. Unlike verify, the judge knows that the
// program ended normally. So it needs no sign where there is no solution, or if the program prints just what it does there.
func meansNone(o output, all []output) bool {
	plain := func(text []byte) []byte { return pattern.Size.ReplaceAll(withoutTimes(text), nil) }
	return hasNoSolution(o) || slices.ContainsFunc(all, func(other output) bool {
		return hasNoSolution(other) && len(o.text) < 2*len(other.text)+100 && bytes.Equal(plain(o.text), plain(other.text))
	})
}

func withoutTimes(text []byte) []byte { return pattern.Measure.ReplaceAll(text, nil) }
