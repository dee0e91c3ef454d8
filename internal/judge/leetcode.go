package judge

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"io"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/nqueens/nqueens"
	"github.com/nqueens/nqueens/internal/grade"
	"github.com/nqueens/nqueens/internal/message"
)

var errTimeLimit = errors.New("time limit")

// judgeLeetCode calls the answer for every size in one process, as LeetCode does. The harness
// starts the line of each result with a random mark, which tells it from the student's own prints.
func (j *job) judgeLeetCode(ctx context.Context) (Report, error) {
	task := map[Form]Task{LeetCode51: AllBoards, LeetCode52: Total}[j.form]
	mark := rand.Text()
	args := append(slices.Clone(j.command.Args), mark)
	for _, n := range j.Sizes {
		args = append(args, strconv.Itoa(n))
	}
	running, stop := context.WithCancelCause(ctx)
	in, out := io.Pipe()
	var end outcome
	var runErr error
	var process sync.WaitGroup
	process.Go(func() {
		end, runErr = j.run(running, args, "", out, 0)
		out.Close()
	})
	defer process.Wait()
	defer in.Close()
	defer stop(nil)

	lines := bufio.NewReader(in)
	var outcomes []outcome
	for _, n := range j.Sizes {
		limit := j.Timeout
		isWrong := slices.ContainsFunc(outcomes, func(o outcome) bool { return o.verdict == WrongAnswer })
		if isWrong && n >= shortFrom {
			limit = min(limit, shortTime)
		}
		timer := time.AfterFunc(limit, func() { stop(errTimeLimit) })
		seconds, answer, ok := nextAnswer(lines, mark)
		timer.Stop()
		if ok && isWrong && len(answer) > shortOutput {
			break
		} else if ok {
			o, err := gradeAnswer(ctx, task, n, answer)
			if err != nil {
				return Report{}, err
			}
			o.seconds = seconds
			outcomes = append(outcomes, o)
			continue
		}
		switch {
		case errors.Is(runErr, errTimeLimit):
			end.fail(TimeLimit, tookTooLong(limit))
		case runErr != nil:
			return Report{}, runErr
		case end.verdict == "":
			end.fail(RuntimeError, message.Errorf("it ended the process without returning"))
		}
		end.n = n
		outcomes = append(outcomes, end)
		break
	}
	return j.report(ctx, task, outcomes), nil
}

// nextAnswer returns false once the program has ended.
func nextAnswer(lines *bufio.Reader, mark string) (seconds float64, answer []byte, ok bool) {
	for {
		line, err := lines.ReadBytes('\n')
		if err != nil {
			return 0, nil, false
		}
		if rest, isAnswer := bytes.CutPrefix(line, []byte(mark+" ")); isAnswer {
			took, answer, _ := bytes.Cut(rest, []byte(" "))
			seconds, _ = strconv.ParseFloat(string(took), 64)
			return seconds, bytes.TrimSpace(answer), true
		}
	}
}

// gradeAnswer grades what the function returned, which is in JSON. Like LeetCode, it accepts no other type or symbol.
func gradeAnswer(ctx context.Context, task Task, n int, answer []byte) (outcome, error) {
	o := outcome{n: n, misfit: true, isNull: string(answer) == "null"}
	g := &grade.Grader{Task: grade.Total, N: n, SkipDiagnosis: true}
	var text bytes.Buffer
	var misdrawn error
	if task == Total {
		if _, err := strconv.ParseInt(string(answer), 10, 64); err != nil {
			o.fail(WrongAnswer, message.Errorf("it returned %.60s, and not a whole number", printable(string(answer))))
			return o, nil
		}
		text.Write(answer)
	} else {
		var boards [][]string
		if err := json.Unmarshal(answer, &boards); err != nil || boards == nil {
			o.fail(WrongAnswer, message.Errorf("it returned %.60s, and not a list of boards that are lists of strings",
				printable(string(answer))))
			return o, nil
		}
		g.Task = grade.AllSolutions
		for _, rows := range boards {
			board, err := boardOfRows(rows)
			misdrawn = cmp.Or(misdrawn, err)
			_ = json.NewEncoder(&text).Encode(board) // A puzzle always encodes.
		}
	}
	report, err := g.Check(ctx, "", &text)
	o.grade(report, task, "returned")
	o.misfit = misdrawn != nil
	if o.misfit {
		o.fail(WrongAnswer, misdrawn)
	}
	return o, err
}

// boardOfRows returns the queens even with an error, since they may still show the bug.
func boardOfRows(rows []string) (p nqueens.Puzzle, err error) {
	p = nqueens.Puzzle{N: len(rows), Queens: []nqueens.Square{}}
	for row, text := range rows {
		p.N = max(p.N, len(text))
		for col, c := range []byte(text) {
			if c == 'Q' {
				p.Queens = append(p.Queens, nqueens.Square{Row: row, Col: col})
			}
		}
		switch {
		case err != nil:
		case strings.Trim(text, "Q.") != "":
			err = message.Errorf("it returned the row %.40q, but a row may hold only Q and dots", text)
		case len(text) != len(rows):
			err = message.Errorf("it returned a board that is not square: %.60q", rows[:min(len(rows), MaxSize)])
		}
	}
	return p, err
}
