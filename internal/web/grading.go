package web

import (
	"bytes"
	"context"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/nqueens/nqueens"
	"github.com/nqueens/nqueens/internal/bugs"
	"github.com/nqueens/nqueens/internal/grade"
	"github.com/nqueens/nqueens/internal/message"
	"github.com/nqueens/nqueens/internal/published"
	"github.com/nqueens/nqueens/notation"
)

const (
	maxSamples = 1000 // of each kind
	maxListedN = 12   // All the solutions of a larger size do not fit in a request.
)

var tasks = map[string]grade.Task{"some": grade.SomeSolutions, "all": grade.AllSolutions, "count": grade.Total}

// A grading is the verdict on a program's whole output.
type grading struct {
	Task        string              `json:"task"`
	Valid       bool                `json:"valid"`
	UsesOpenN   bool                `json:"uses_open_n"` // the text gives no size
	Sizes       []gradedSize        `json:"sizes"`
	Explanation string              `json:"explanation"` // of the causes, as verify prints it
	Lessons     map[string]string   `json:"lessons"`     // by cause, a link to Learn
	Samples     map[string][]sample `json:"samples"`     // by kind: wrong, repeated, missing or right
}

type gradedSize struct {
	N int `json:"n"`
	grade.Report
}

// A sample is a board for the reader to step through.
type sample struct {
	Position *nqueens.Puzzle     `json:"position"` // nil if it cannot be drawn
	Number   int                 `json:"number"`   // among the boards of its size
	Line     int                 `json:"line"`
	Fault    string              `json:"fault,omitempty"`
	Attacks  [][2]nqueens.Square `json:"attacks,omitempty"`
}

// grade fails wherever verify cannot tell whether an output is right.
func (p paste) grade(r *http.Request) (any, error) {
	g := &grading{Valid: true, Lessons: map[string]string{}, Samples: map[string][]sample{}}
	parts, err := p.parts(r.Context(), g)
	var results []bugs.Result
	for i := 0; i < len(parts) && err == nil; i++ {
		err = g.add(r.Context(), p.Grader, parts[i])
		results = append(results, g.Sizes[i].Result)
	}
	if err == nil && !g.Valid && g.Task != "some" {
		var d bugs.Diagnosis
		d, err = bugs.Diagnose(yieldingContext{r.Context()}, results, true)
		g.Explanation = d.Explain(p.Language, results)
		for _, cause := range slices.Concat(d...) {
			g.Lessons[cause.Name] = "#learn?" + cause.Lesson
		}
	}
	if r.Context().Err() != nil {
		return nil, context.Cause(r.Context())
	} else if err != nil {
		return nil, message.Errorf("cannot tell whether this is right: %w", err)
	}
	whole := reading{Grading: g}
	for _, size := range g.Sizes {
		whole.Boards += size.Boards
		whole.Invalid += size.Invalid
	}
	if boards := slices.Concat(g.Samples["wrong"], g.Samples["right"]); len(boards) > 0 {
		whole.Position, whole.Number = boards[0].Position, boards[0].Number
	}
	return whole, nil
}

// parts settles the task and the sizes, from the options or else from the text.
func (p paste) parts(ctx context.Context, g *grading) ([]grade.Part, error) {
	whole := []grade.Part{{Text: p.text}}
	p.Task = tasks[p.task]
	parts, task, err := p.Split(ctx, p.text)
	g.Task = p.task
	switch {
	case p.task != "":
	case task == grade.Total:
		g.Task = "count"
	case len(parts) == 1 && parts[0].N > maxListedN:
		g.Task = "some"
	default:
		g.Task = "all"
	}
	switch {
	case p.size != nil:
		whole[0].N = *p.size
		return whole, nil
	case g.Task == "some":
		return whole, nil
	case err != nil || !slices.ContainsFunc(parts, func(part grade.Part) bool { return part.N == grade.UnknownSize }):
		return parts, err
	case len(parts) > 1 || g.Task != "count":
		return nil, message.Errorf("the text does not show its size; put a line such as n = 8 above it, or set --n")
	}
	g.UsesOpenN = true
	whole[0].N = p.openN
	return whole, nil
}

// add grades the output for one size.
func (g *grading) add(ctx context.Context, grader grade.Grader, part grade.Part) error {
	g.Sizes = append(g.Sizes, gradedSize{N: part.N})
	if part.N < 0 || part.N > grade.MaxSize {
		return message.Errorf("the number of solutions is known for sizes up to %d, not %d", grade.MaxSize, part.N)
	}
	grader.Task, grader.N = tasks[g.Task], part.N
	grader.SkipDiagnosis = true
	if g.Task == "some" && part.N > 0 {
		grader.Puzzle = &nqueens.Puzzle{N: part.N}
	}
	seen := map[string]bool{}
	grader.OnBoard = func(number int, entry notation.Entry, fault error) {
		s := sample{Number: number, Line: entry.Line}
		if fault != nil {
			s.Fault, _, _ = strings.Cut(grader.Language.Of(fault), ";") // Any advice after that is for the command.
			g.keep("wrong", s, entry.Puzzle())
			return
		}
		board, _ := entry.Puzzle().Board()
		if key := fmt.Sprint(board); seen[key] && g.Task == "all" {
			g.keep("repeated", s, entry.Puzzle())
		} else {
			seen[key] = true
			g.keep("right", s, entry.Puzzle())
		}
	}
	report, err := grader.Check(ctx, "the text", bytes.NewReader(part.Text))
	if report.FirstMissing != nil {
		g.keep("missing", sample{}, report.FirstMissing.Puzzle())
	}
	g.Sizes[len(g.Sizes)-1].Report = report
	g.Valid = g.Valid && report.Valid
	// A total that is right for another size was probably meant for that size.
	for n := 1; n <= grade.MaxSize && g.UsesOpenN && err == nil && !report.Valid; n++ {
		if known, _ := published.Lookup(n); known.Total.String() == report.Stated {
			return message.Errorf("%s is the total for n = %d, but the open board has n = %d; say which is meant with --n",
				report.Stated, n, part.N)
		}
	}
	return err
}

// keep adds a board to the samples of its kind, if there is still room.
func (g *grading) keep(kind string, s sample, board nqueens.Puzzle) {
	if len(g.Samples[kind]) == maxSamples {
		return
	}
	if s.Position = drawn(board); s.Position != nil {
		for attack := range s.Position.Attacks() {
			s.Attacks = append(s.Attacks, [2]nqueens.Square{attack.A, attack.B})
		}
	}
	g.Samples[kind] = append(g.Samples[kind], s)
}
