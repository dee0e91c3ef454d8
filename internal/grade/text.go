package grade

import (
	"cmp"
	"iter"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/nqueens/nqueens/internal/pattern"
)

// A text is what an output says besides its boards.
//
// Every number in it is a candidate for the total, unless its words show that it is something
// else, such as a size, a time or a count of steps. Words that are not known never rule a number out.
type text struct {
	n          int // the size that was asked for
	size       int // that the latest heading such as "n = 8" gives, or else n
	candidates []candidate
	first      remark // the first line of text
	none       remark // the first that says that there is no solution
	crash      remark // the first that reports an error
	table      table
	idle       map[string]bool // the shapes of lines that have nothing to tell
}

type remark struct {
	line int // 0 if there is no such line
	text string
}

// A candidate is a number that may be the total.
type candidate struct {
	line       int
	value      string
	words      string // around it, which with its size identify the candidate
	size       int    // that its line gives, or else the one that was asked for
	isNamed    bool   // its words call it the total, or it stands alone
	isSequence bool   // it is a counter that runs 1, 2, 3, or a number that recurs in a trace
}

// A table is what the header of a table of sizes says.
type table struct{ columns, size, total int }

// maxKept limits the candidates and the shapes that are kept.
const maxKept = 1000

func (t *text) add(line int, content string) {
	shape := pattern.Number.ReplaceAllStringFunc(content, func(number string) string { return min(number[:1], "1") })
	if t.idle[shape] {
		return
	}
	this := remark{line, content}
	t.first = cmp.Or(t.first, this)
	if t.crash.line == 0 && pattern.Crash.MatchString(content) {
		t.crash = this
	} else if pattern.NoSolution.MatchString(content) {
		if t.none.line == 0 && t.sizeOf(content) == t.n {
			t.none = this
		}
		return
	}
	if !t.addTableRow(line, content) && !t.addSentence(line, content) && len(t.idle) < maxKept {
		t.idle[shape] = true
	}
}

// addTableRow takes a table's header, a row below one, or a size and its total as in "8: 92".
func (t *text) addTableRow(line int, content string) bool {
	gaps := "|\t,;\""
	if !strings.ContainsAny(content, gaps) || pattern.Number.MatchString(content) {
		gaps += " :=>"
	}
	cells := strings.FieldsFunc(content, func(c rune) bool { return strings.ContainsRune(gaps, c) })
	isSize := func(cell string) bool {
		return slices.Contains([]string{"n", "N", "size", "Size"}, strings.TrimSpace(cell))
	}
	isTotal := func(cell string) bool { return isNamed(cell) && !pattern.UpToSymmetry.MatchString(cell) }
	if size := slices.IndexFunc(cells, isSize); size >= 0 && len(cells) > 1 && !strings.ContainsAny(content, ":=?0123456789") {
		t.table = table{len(cells), size, slices.IndexFunc(cells, isTotal)}
		return true
	}
	layout := cmp.Or(t.table, table{2, 0, 1})
	if len(cells) != layout.columns || t.table.columns == 0 && pattern.Word.MatchString(content) {
		return false
	}
	size, err := strconv.ParseFloat(cells[layout.size], 64)
	isRow := err == nil && size == math.Trunc(size) && pattern.Quantity.FindString(content) != content
	if isRow && layout.total >= 0 {
		t.keep(candidate{line: line, value: cells[layout.total], size: int(size), isNamed: true})
	}
	return isRow
}

func (t *text) sizeOf(content string) int {
	match := pattern.Size.FindStringSubmatch(content)
	if match == nil || t.n == 0 {
		return t.size
	}
	size, _ := strconv.Atoi(strings.Join(match[1:], ""))
	return size
}

// addSentence keeps the candidates of a line, and reports whether it had any.
func (t *text) addSentence(line int, content string) (found bool) {
	size := t.sizeOf(content)
	if pattern.SizeHeading.MatchString(content) {
		t.size = size
		return true
	}
	// If input is not echoed, a prompt such as "Enter n: " runs into the total.
	mention, number := pattern.Size.FindString(content), pattern.Number.FindString(content)
	if mention != "" && strings.HasSuffix(content, mention) && strings.Index(content, number)+len(number) == len(content) &&
		!isNamed(content) {
		if size != t.n {
			t.keep(candidate{line: line, value: number, words: "n", size: t.n})
		}
		return true
	}
	isPrompt := strings.HasSuffix(content, ":") || strings.HasSuffix(content, "?")
	content = pattern.Size.ReplaceAllString(content, " ")
	content = pattern.Measure.ReplaceAllString(content, "\x00")
	for _, other := range []*pattern.Regexp{pattern.Serial, pattern.Square, pattern.PlainList} {
		content = other.ReplaceAllString(content, ";")
	}
	content = pattern.ShortList.ReplaceAllString(content, " ")
	alone := strings.TrimRight(strings.TrimLeft(content, ";:= \t\""), ",;. \t\"\x00")
	if alone != "" && pattern.Quantity.FindString(alone) == alone {
		t.keep(candidate{line: line, value: alone, size: size, isNamed: true})
		return true
	}
	for _, clause := range clauses(content) {
		for number, words := range numbersIn(clause) {
			isOther := pattern.OtherQuantity.MatchString(words) || isPrompt || strings.Contains(number, ".")
			if isNamed(words) || !isOther || pattern.Solutions.MatchString(words) {
				t.keep(candidate{line: line, value: number, words: words, size: size, isNamed: isNamed(words)})
				found = true
			}
		}
	}
	return found
}

func isNamed(words string) bool {
	return (pattern.Solutions.MatchString(words) || pattern.Total.MatchString(words)) &&
		!pattern.OtherQuantity.MatchString(words)
}

func clauses(content string) (parts []string) {
	start := 0
	for _, end := range pattern.ClauseEnd.FindAllStringIndex(content, -1) {
		parts = append(parts, content[start:end[0]])
		_, width := utf8.DecodeRuneInString(content[end[0]:])
		start = end[0] + width
	}
	return append(parts, content[start:])
}

// numbersIn yields each number of a clause with its own words. The words between two numbers belong to the
// first, as in "92 solutions 2057 nodes", unless it has a name already or they announce the second.
func numbersIn(clause string) iter.Seq2[string, string] {
	return func(yield func(string, string) bool) {
		numbers, gaps := pattern.Quantity.FindAllString(clause, -1), pattern.Quantity.Split(clause, -1)
		isTaken := false // the words before this number went to the one before it
		for i, number := range numbers {
			// Of "Board size: Solutions: 92", only the last label counts.
			before := strings.TrimRight(gaps[i], " \t:=\"")
			before = before[strings.LastIndexAny(before, ":?")+1:]
			isName := pattern.Name.MatchString(gaps[i]) && !isNamed(before) // as in CS101
			if isTaken {
				before = ""
			}
			after := gaps[i+1]
			hasName := pattern.Word.MatchString(before) && isNamed(before) && !pattern.Solutions.MatchString(after)
			isTaken = i+1 == len(numbers) || number != "\x00" && !isName && !hasName && !strings.ContainsAny(after, ":=")
			if !isTaken {
				after = ""
			}
			if number != "\x00" && !isName && !yield(number, before+" "+after) {
				return
			}
		}
	}
}

// keep adds c to the candidates, or merges it with an earlier one that it continues.
func (t *text) keep(c candidate) {
	c.value = strings.NewReplacer(",", "", "_", "").Replace(c.value)
	if whole, fraction, _ := strings.Cut(c.value, "."); strings.Trim(fraction, "0") == "" && len(fraction) != 3 {
		c.value = whole // But 2.000 may be two thousand.
	}
	c.value = cmp.Or(strings.TrimLeft(c.value, "0"), "0")
	c.words = strings.ReplaceAll(strings.TrimSpace(c.words), "solutions", "solution")
	for i, old := range slices.Backward(t.candidates) {
		if old.words != c.words || old.size != c.size || old.isNamed != c.isNamed {
			continue
		}
		last, _ := strconv.Atoi(old.value)
		countsOn := c.value == strconv.Itoa(last+1) && (old.isSequence || last == 1)
		isEachBoard := last == 1 && c.value == "1" && c.words != "" // as in "Found 1 solution" above every board
		if !c.isNamed || countsOn || isEachBoard {
			c.isSequence = true
			t.candidates[i] = c
			return
		}
		break
	}
	t.candidates = append(t.candidates[max(len(t.candidates)-maxKept, 0):], c)
}

// deniesSolutions reports whether a line below the given one says in a sentence that no solution exists.
// A bare "None" or "false" does not, since programs print what their function returned.
func (t *text) deniesSolutions(below int) bool {
	said := strings.ToLower(t.none.text)
	return t.none.line > below && (strings.Contains(said, "solution") || strings.Contains(said, "解"))
}

// totals returns the candidates that pass a test, without those that are the size or the count up to symmetry.
func (t *text) totals(upToSymmetry string, keep func(candidate) bool) (totals, others []candidate) {
	for _, c := range t.candidates {
		isLater := func(other candidate) bool { return other.line > c.line }
		isSize := c.value == strconv.Itoa(t.n) && (!c.isNamed || c.words == "" && slices.ContainsFunc(t.candidates, isLater))
		switch {
		case c.isSequence || !keep(c):
		case isSize || c.value == upToSymmetry && pattern.UpToSymmetry.MatchString(c.words):
			others = append(others, c)
		default:
			totals = append(totals, c)
		}
	}
	return totals, others
}
