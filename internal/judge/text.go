package judge

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/nqueens/nqueens"
	"github.com/nqueens/nqueens/internal/bugs"
	"github.com/nqueens/nqueens/internal/message"
)

// Phrase returns the verdict in words, such as "wrong answer".
func (v Verdict) Phrase() message.Phrase {
	return message.Phrase(strings.ReplaceAll(string(v), "-", " "))
}

// Headline returns the verdict and its reason, on one line.
func (r Report) Headline(l message.Language) string {
	switch {
	case r.Verdict == Accepted:
		return l.Sprintf("accepted: it gives %s for n = %s", message.Phrase(r.Task), bugs.SizesText(l, r.Sizes))
	case r.FirstN == 0:
		return printable(l.Sprintf("%s: %v", r.Verdict.Phrase(), r.reason))
	case r.Verdict == CannotTell || r.Form == Fixed:
		return printable(l.Sprintf("%s for n = %d: %v", r.Verdict.Phrase(), r.FirstN, r.reason))
	}
	return printable(l.Sprintf("%s from n = %d: %v", r.Verdict.Phrase(), r.FirstN, r.reason))
}

// Text returns all that a student should read, except for the times.
func (r Report) Text(l message.Language) string {
	text := r.Headline(l) + "\n"
	if r.Details != "" {
		text += "\n" + indent(r.Details+"\n") + "\n"
	}
	if r.Verdict == WrongAnswer {
		text += r.evidence(l)
	}
	if len(r.outcomes) > 1 && r.outcomes[0].n == 1 && r.outcomes[0].verdict == CannotTell {
		text += l.Text("Its output for n = 1 could not be read, so that size was not judged.") + "\n"
	}
	if r.FirstN == 1 && !r.Form.IsLeetCode() && len(r.Diagnosis) == 0 {
		text += l.Text("If it is meant only for larger boards, add --sizes 4..9.") + "\n"
	}
	switch {
	case r.Task != "" && r.Verdict != Accepted:
		text += l.Sprintf("It was run in the form %s, and judged for %s.", r.Form, message.Phrase(r.Task)) + "\n"
	case r.outcomes != nil:
		text += l.Sprintf("It was taken to have the form %s.", r.Form) + "\n"
	}
	return text
}

// evidence draws the smallest wrong board, or else a missing one. It then gives the causes, or else the patterns.
func (r Report) evidence(l message.Language) (text string) {
	graded := slices.DeleteFunc(slices.Clone(r.outcomes), func(o outcome) bool { return o.graded == nil || o.verdict == Accepted })
	if i := slices.IndexFunc(graded, func(o outcome) bool { return o.graded.Invalid > 0 }); i >= 0 {
		g := graded[i].graded
		caption := l.Sprintf("board %d for n = %d: %v", g.ShownNumber, graded[i].n, g.ShownFault)
		text = "\n" + indent(drawing(g.Shown.Puzzle())+caption+"\n") + "\n"
	} else if len(graded) > 0 && graded[0].graded.FirstMissing != nil {
		caption := l.Sprintf("a solution that it lacks for n = %d", graded[0].n)
		text = "\n" + indent(drawing(graded[0].graded.FirstMissing.Puzzle())+caption+"\n") + "\n"
	}
	if len(r.Diagnosis) > 0 {
		return text + r.Diagnosis.Explain(l, r.results) + "\n"
	}
	text += l.Text("No classic bug is known to give just these results.") + "\n"
	// The largest size has the most boards, so its patterns are the least likely to be chance.
	if len(graded) > 0 {
		last := graded[len(graded)-1]
		for _, pattern := range last.graded.Patterns {
			text += l.Sprintf("pattern for n = %d: %s", last.n, pattern) + "\n"
		}
	}
	return text
}

// drawing shows a board with the numbers of its rows and columns, and with the line of its first attack.
func drawing(p nqueens.Puzzle) string {
	if p.N == 0 || p.N > 2*MaxSize {
		return ""
	}
	symbols := map[nqueens.Square]byte{}
	for attack := range p.Attacks() {
		for s := attack.A; s != attack.B; {
			symbols[s] = `-|\/`[attack.Along]
			s.Row += cmp.Compare(attack.B.Row, s.Row)
			s.Col += cmp.Compare(attack.B.Col, s.Col)
		}
		break
	}
	for _, queen := range p.Queens {
		symbols[queen] = 'Q'
	}
	text := "  "
	for col := range p.N {
		text += fmt.Sprintf("%2d", col%10)
	}
	for row := range p.N {
		text += fmt.Sprintf("\n%2d", row)
		for col := range p.N {
			text += " " + string(cmp.Or(symbols[nqueens.Square{Row: row, Col: col}], '.'))
		}
	}
	return text + "\n"
}

func indent(lines string) (text string) {
	for line := range strings.Lines(lines) {
		text += strings.TrimRight("  "+line, " \n") + "\n"
	}
	return text
}
