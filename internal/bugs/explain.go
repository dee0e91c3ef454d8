package bugs

import (
	"fmt"
	"slices"
	"strings"

	"github.com/nqueens/nqueens/internal/message"
)

// Explain returns the lines for a terminal, each with its newline, or "" if d is empty. It takes the results that
// gave d, and starts with a line such as "for n = 1 to 9, its boards are exactly those of a search with two bugs:".
func (d Diagnosis) Explain(l message.Language, results []Result) string {
	if len(d) == 0 {
		return ""
	}
	certain, possible := d.split()
	var kind message.Phrase
	var text string
	switch {
	case len(d) == 1 && len(certain) == 1:
		kind = "this bug"
		text = certain[0].describe(l, "  ")
	case len(d) == 1:
		kind = "two bugs"
		text = certain[0].describe(l, "  1. ") + certain[1].describe(l, "  2. ")
	case len(d[0]) == 1:
		kind = "one of these bugs"
		text = describeEach(l, possible, "  - ")
	case len(certain) == 1:
		kind = "two bugs"
		text = certain[0].describe(l, "  1. ") + "  2. " + l.Text("and one of these:") + "\n" +
			describeEach(l, possible, "     - ")
	default:
		kind = "one of these pairs of bugs"
		for _, pair := range d {
			text += "  - " + l.Sprintf("%s and %s", pair[0].Name, pair[1].Name) + "\n"
		}
		text += describeEach(l, possible, "  ")
	}
	if len(d) > 1 {
		text += l.Text("The results cannot tell these apart, so look for each in turn.") + "\n"
	}
	if !slices.ContainsFunc(results, func(r Result) bool { return r.Total > 0 }) {
		text += l.Text("A program that finds nothing for any other reason gives the same results.") + "\n"
	}
	const heading = "for n = %s, its %s exactly those of a search with %s:"
	var sizes []int
	for _, r := range bySize(results) {
		sizes = append(sizes, r.N)
	}
	return l.Sprintf(heading, SizesText(l, slices.Compact(sizes)), subjectOf(results), kind) + "\n" + text
}

// Summaries returns one line for each explanation, for a list of many programs.
func (d Diagnosis) Summaries(l message.Language) (lines []string) {
	for _, explanation := range d {
		var parts []string
		for _, cause := range explanation {
			parts = append(parts, cause.headline(l))
		}
		lines = append(lines, l.Sprintf("fits %s", strings.Join(parts, " + ")))
	}
	return lines
}

// Label returns the names alone, such as "early-base-case + (alias / no-undo)", where a slash means "or".
func (d Diagnosis) Label() string {
	certain, _ := d.split()
	var parts, choices []string
	for _, cause := range certain {
		parts = append(parts, cause.Name)
	}
	for _, explanation := range d {
		rest := slices.DeleteFunc(Diagnosis{explanation}.Names(), func(name string) bool { return slices.Contains(parts, name) })
		choices = append(choices, strings.Join(rest, " + "))
	}
	switch {
	case len(d) <= 1:
		return strings.Join(parts, " + ")
	case len(certain) == 0:
		return strings.Join(choices, " / ")
	}
	return parts[0] + " + (" + strings.Join(choices, " / ") + ")"
}

// split returns each cause once: first those that every explanation has, and then the others.
func (d Diagnosis) split() (certain, possible []Cause) {
	all := slices.Concat(d...)
	uses := map[string]int{}
	for _, cause := range all {
		uses[cause.Name]++
	}
	for _, cause := range all {
		if uses[cause.Name] == len(d) {
			certain = append(certain, cause)
		} else if uses[cause.Name] > 0 {
			possible = append(possible, cause)
		}
		delete(uses, cause.Name)
	}
	return certain, possible
}

func (c Cause) headline(l message.Language) string { return c.Name + ": " + l.Text(c.Summary) }

// describe puts the bullet before the first line, and indents the others below it.
func (c Cause) describe(l message.Language, bullet string) string {
	lines := []string{
		bullet + c.headline(l),
		l.Text(c.Effect),
		l.Text(c.LookFor),
		"  " + l.Sprintf("wrong: %s", c.Wrong),
		"  " + l.Sprintf("right: %s", c.Right),
	}
	return strings.Join(lines, "\n"+strings.Repeat(" ", len(bullet))) + "\n"
}

func describeEach(l message.Language, list []Cause, bullet string) (text string) {
	for _, cause := range list {
		text += cause.describe(l, bullet)
	}
	return text
}

// SizesText writes sizes that are in rising order as a range if they have no gap, and otherwise as a list.
func SizesText(l message.Language, sizes []int) string {
	if last := len(sizes) - 1; last > 1 && sizes[last]-sizes[0] == last {
		return l.Sprintf("%d to %d", sizes[0], sizes[last])
	}
	return strings.ReplaceAll(strings.Trim(fmt.Sprint(sizes), "[]"), " ", ", ")
}

// subjectOf says what was compared. A total of 0 may have been an empty list of boards.
func subjectOf(results []Result) message.Phrase {
	switch {
	case slices.ContainsFunc(results, func(r Result) bool { return r.hasBoards }):
		return "boards are"
	case len(results) > 1 && slices.ContainsFunc(results, func(r Result) bool { return r.Total > 0 }):
		return "totals are"
	}
	return "results are"
}
