package cli

import (
	"cmp"
	"context"
	"encoding/csv"
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/nqueens/nqueens/internal/judge"
	"github.com/nqueens/nqueens/internal/message"
)

// A reportPrinter prints the judge's reports in the format that the flags ask for.
type reportPrinter struct {
	*judgeFlags
	out     io.Writer
	isBatch bool
	groups  map[string]int // how many files have each verdict or cause
}

// A judgedFile is what --json prints.
type judgedFile struct {
	File      string        `json:"file"`
	Form      judge.Form    `json:"form"`
	Verdict   judge.Verdict `json:"verdict"`
	FirstN    *int          `json:"first_n"`
	Causes    []string      `json:"causes"`
	JudgedFor judge.Task    `json:"judged_for,omitempty"`
	Sizes     []int         `json:"sizes,omitempty"`
	Seconds   float64       `json:"seconds,omitempty"`
	Message   string        `json:"message"`
	Details   string        `json:"details,omitempty"`
}

func (p *reportPrinter) print(ctx context.Context, r judge.Report) (err error) {
	isFirst := len(p.groups) == 0
	group := cmp.Or(r.Diagnosis.Label(), p.language.Text(r.Verdict.Phrase()))
	if r.Verdict == judge.Accepted {
		// A teacher who asked for all boards must see that a program gave only one.
		group = p.language.Sprintf("%s: %v", r.Verdict.Phrase(), message.Phrase(r.Task))
	}
	p.groups[group]++
	switch {
	case p.format == "json":
		err = printJSON(p.out, p.object(r))
	case p.format == "csv":
		err = p.printRow(r, isFirst)
	case p.isBatch && len(r.Diagnosis) > 0:
		_, err = fmt.Fprintf(p.out, "%s: %s [%s]\n", inputName(r.File), r.Headline(p.language), group)
	case p.isBatch:
		_, err = fmt.Fprintf(p.out, "%s: %s\n", inputName(r.File), r.Headline(p.language))
	default:
		_, err = io.WriteString(p.out, r.Text(p.language)+p.times(ctx, r))
	}
	return unlessClosedPipe(err)
}

func (p *reportPrinter) object(r judge.Report) judgedFile {
	object := judgedFile{
		File: r.File, Form: r.Form, Verdict: r.Verdict, Causes: r.Diagnosis.Names(),
		JudgedFor: r.Task, Sizes: r.Sizes, Message: r.Headline(p.language), Details: r.Details,
	}
	if !utf8.ValidString(r.File) {
		object.File = inputName(r.File) // JSON would give all names in GBK the same replacement characters.
	}
	if r.FirstN > 0 {
		object.FirstN = &r.FirstN
	}
	if r.Verdict == judge.Accepted {
		object.Seconds = r.Seconds
	}
	return object
}

func (p *reportPrinter) printRow(r judge.Report, isFirst bool) error {
	firstN := ""
	if r.FirstN > 0 {
		firstN = strconv.Itoa(r.FirstN)
	}
	rows := [][]string{{
		asText(inputName(r.File)), string(r.Form), string(r.Verdict), firstN, r.Diagnosis.Label(),
		string(r.Task), asText(r.Headline(p.language)), asText(r.Details),
	}}
	if isFirst {
		// Without the byte-order mark, Excel would not read the file as UTF-8.
		header := []string{"\ufefffile", "form", "verdict", "first_n", "causes", "judged_for", "message", "details"}
		rows = slices.Insert(rows, 0, header)
	}
	return csv.NewWriter(p.out).WriteAll(rows)
}

// asText keeps a spreadsheet from taking a cell for a formula.
func asText(cell string) string {
	if strings.IndexAny(strings.TrimSpace(cell), "=+-@") == 0 {
		return "'" + cell
	}
	return cell
}

// times puts an accepted program's time beside those of the textbook algorithms, and says what to learn next.
func (p *reportPrinter) times(ctx context.Context, r judge.Report) string {
	if r.Verdict != judge.Accepted {
		return ""
	}
	l := p.language
	n := r.Sizes[len(r.Sizes)-1]
	own := l.Text("your program")
	if !r.Form.IsLeetCode() {
		own = l.Text("your program, with its start and its printing")
	}
	table := fmt.Sprintf("  %s\t%s\n", shortTime(r.Seconds), own)
	for _, t := range judge.TextbookTimes(ctx, n) {
		table += fmt.Sprintf("  %s\t%s\n", shortTime(t.Seconds), t.Algorithm)
	}
	next := r.Next()
	return "\n" + l.Sprintf("For n = %d, beside our textbook algorithms, which count all solutions in Go:", n) + "\n" +
		tabulate(table) + "\n" + l.Sprintf("Next, learn %s: %s.", next.Name(), message.Phrase(next.Summary())) + "\n" +
		fmt.Sprintf("  nqueens trace 4 --algorithm %s\n", next.Name())
}

// finish ends the text of a batch with its summary, which has the commonest verdict or cause first.
func (p *reportPrinter) finish() error {
	if !p.isBatch || p.format == "json" || p.format == "csv" {
		return nil
	}
	byCount := func(a, b string) int { return cmp.Or(p.groups[b]-p.groups[a], cmp.Compare(a, b)) }
	text := "\n" + p.language.Text("Files by cause, or else by verdict:") + "\n"
	for _, group := range slices.SortedFunc(maps.Keys(p.groups), byCount) {
		text += fmt.Sprintf("%5d  %s\n", p.groups[group], group)
	}
	_, err := io.WriteString(p.out, text)
	return unlessClosedPipe(err)
}
