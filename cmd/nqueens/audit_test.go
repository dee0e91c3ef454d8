//go:build unix

package main_test

import (
	"crypto/sha256"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/nqueens/nqueens/internal/count/plan"
	"github.com/nqueens/nqueens/internal/testkit"
)

// plantWrongCount copies a checkpoint, with its longest count too high by 8, and returns that task.
func (s sandbox) plantWrongCount(from, to string) (task string) {
	record := slices.MaxFunc(s.records(from), func(a, b []string) int { return len(a[2]) - len(b[2]) })
	start := "\n" + record[1] + " "
	wrong := fmt.Sprint(start, testkit.Must(strconv.Atoi(record[2]))+8)
	s.write(to, renewChecksums(strings.Replace(s.read(from), start+record[2], wrong, 1)))
	return record[1]
}

func TestAnAuditThatIsKilledAgainAndAgainFindsTheWrongTask(t *testing.T) {
	t.Parallel()
	s := newSandbox(t)
	s.start("nqueens count "+busyN+" --checkpoint good.ckpt").want(0, busyTotal)
	task := s.plantWrongCount("good.ckpt", "bad.ckpt")
	found := regexp.MustCompile(`recomputed:  43\n.*\nconfirmed:   42 of 43 .*\ndifferences: 1\n  task ` + task + `, line .*\n$`)
	random := rand.New(rand.NewPCG(3, 4))
	for round, kills := 0, 0; kills < 10; round++ {
		if round == 20 {
			t.Fatalf("only %d kills hit a running audit", kills)
		}
		name := fmt.Sprint(round, ".ckpt")
		for status := -1; status == -1; {
			command := fmt.Sprintf("nqueens audit bad.ckpt --checkpoint %s --threads %d", name, 1+random.IntN(3))
			p, hit := s.killAtRandom(random, command, name, 6)
			status = p.status()
			if status != -1 && (status != 1 || !found.MatchString(p.stdout.String())) {
				t.Fatalf("the audit exited %d with\n%s%s", status, &p.stdout, &p.stderr)
			} else if hit {
				kills++
			}
		}
		s.wantNoRepeats(name)
		s.start("nqueens merge bad.ckpt "+name).want(1, "", "task "+task+": ", " in bad.ckpt, line ", " in "+name+", line ")
		s.start("nqueens merge good.ckpt "+name).want(0, busyTotal, "43 of 43 tasks")
	}
}

// Every release must finish this audit of part 1 of 2. It is never to be written again.
func TestTheSampleAuditCanBeFinished(t *testing.T) {
	t.Parallel()
	s := newSandbox(t)
	s.write("audit.ckpt", string(testkit.Must(os.ReadFile("testdata/format1-audit.ckpt"))))
	s.start("nqueens count 17 --checkpoint q.ckpt").want(0, busyTotal)
	s.start("nqueens merge q.ckpt audit.ckpt").want(0, busyTotal, fmt.Sprint(len(s.records("audit.ckpt")), " of 43 tasks"))
	s.start("nqueens audit q.ckpt --checkpoint audit.ckpt").status()
	s.start("nqueens merge q.ckpt audit.ckpt").want(0, busyTotal, "43 of 43 tasks")
	s.wantNoRepeats("audit.ckpt")
}

func TestEveryUnpublishedTotalSaysHowMuchIsConfirmed(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	s := newSandbox(t)
	p := testkit.Must(plan.New(28))
	s.write("q.ckpt", renewChecksums(madeUpCheckpoint(p, 0)+"1 0 avx2+turned -\n2 0 avx2+turned -\n"))
	for _, command := range []string{
		"merge q.ckpt", "count 28 --checkpoint q.ckpt", "count 28 --format csv --checkpoint q.ckpt",
		"serve 28 --listen 127.0.0.1:0 --checkpoint q.ckpt", "merge q.ckpt --report -",
		"audit q.ckpt --part 60000/60000", // That part has no task.
	} {
		run := s.start("nqueens " + command)
		if run.status() != 0 || strings.Count(run.stderr.String(), "confirmed by a second route: 2 of 57153 tasks") != 1 {
			t.Errorf("%s exited %d with\n%s", command, run.status(), &run.stderr)
		}
	}
}

func TestAStrangerCanRunTheCommandsOfAReport(t *testing.T) {
	t.Parallel()
	s := newSandbox(t)
	const odd = "it's `q`\n# 1.ckpt"
	s.startCommand(exec.Command("nqueens", "count", "12", "--checkpoint", odd)).want(0, "14200\n")
	s.startCommand(exec.Command("nqueens", "audit", odd, "--sample", "4", "--checkpoint", "a.ckpt")).status()
	s.startCommand(exec.Command("nqueens", "merge", odd, "a.ckpt", "--report", "claim.md")).want(0, "14200\n")
	report := s.read("claim.md")
	if strings.Contains(report, "\n# 1.ckpt") ||
		!strings.Contains(report, fmt.Sprintf("    %x  a.ckpt\n", sha256.Sum256([]byte(s.read("a.ckpt"))))) {
		t.Errorf("a name became a heading, or a digest is wrong:\n%s", report)
	}
	commands := regexp.MustCompile(`(?m)^    (nqueens .*)`).FindAllStringSubmatch(report, -1)
	if len(commands) != 4 {
		t.Fatalf("want four commands in\n%s", report)
	}
	for _, command := range commands {
		if p := s.startCommand(exec.Command("bash", "-c", command[1])); p.status() != 0 {
			t.Errorf("%s exited %d: %s", command[1], p.status(), &p.stderr)
		}
	}
}
