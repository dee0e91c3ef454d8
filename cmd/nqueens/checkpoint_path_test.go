//go:build unix

package main_test

import (
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

// startLongCount returns a count that is far from done, and the records that it has saved.
func startLongCount(t *testing.T) (p *process, path, saved string) {
	s := newSandbox(t)
	s.check(os.Mkdir(s.dir+"/run", 0o777))
	s.start("nqueens count 25 --threads 1 --part 5812/5812 --checkpoint run/q.ckpt").want(0, "")
	saved = s.read("run/q.ckpt")
	p = s.start("nqueens count 25 --threads 1 --checkpoint run/q.ckpt")
	p.awaitLog("resuming after 1 of")
	return p, s.dir + "/run/q.ckpt", saved
}

func TestADeletedOrMovedCheckpointIsWrittenBack(t *testing.T) {
	t.Parallel()
	p, path, saved := startLongCount(t)
	p.check(os.Remove(path))
	p.awaitLog("warning: run/q.ckpt: it was moved or deleted, so the finished tasks were written back")
	p.start("nqueens merge run/q.ckpt").want(1, "", "still being counted") // so it is locked

	p.check(os.Rename(path, path+".moved"))
	p.signal(syscall.SIGINT)
	p.want(130, "", "are saved. Resume with:\n  nqueens count 25 --checkpoint run/q.ckpt")
	if !strings.HasPrefix(p.read("run/q.ckpt"), saved) {
		t.Errorf("the path holds\n%s\nwant\n%s", p.read("run/q.ckpt"), saved)
	}
}

func TestACheckpointThatCannotBeWrittenBackIsRescued(t *testing.T) {
	t.Parallel()
	for cause, disturb := range map[string]func(p *process, path string){
		"was replaced by another file": func(p *process, path string) {
			p.write("notes", "mine")
			p.check(os.Rename(p.dir+"/notes", path))
		},
		"cannot be written again": func(p *process, path string) {
			p.check(os.Rename(filepath.Dir(path), p.dir+"/old"))
		},
	} {
		p, path, saved := startLongCount(t)
		disturb(p, path)
		p.want(2, "", cause)
		rescued := p.awaitLog(`are saved in (\S+)\. Resume with:\n  nqueens count 25 --checkpoint (\S+) `)
		text := p.read(strings.TrimPrefix(rescued[1], p.dir))
		if rescued[1] != rescued[2] || !strings.HasPrefix(text, saved) {
			t.Errorf("after %q, that file holds\n%s", rescued[0], text)
		}
		if other := p.read("run/q.ckpt"); other != "" && other != "mine" {
			t.Errorf("the other file became %q", other)
		}
	}
}

func TestAnEmptiedCheckpointIsNotCalledSafe(t *testing.T) {
	t.Parallel()
	p, path, _ := startLongCount(t)
	p.check(os.Truncate(path, 0))
	p.want(2, "", "changed by another process; the tasks that it no longer holds must be counted again")
	if strings.Contains(p.stderr.String(), "safe") || p.read("run/q.ckpt") != "" {
		t.Errorf("it said %q, and left %q", &p.stderr, p.read("run/q.ckpt"))
	}
}

func TestServeWritesItsCheckpointBack(t *testing.T) {
	t.Parallel()
	s := newSandbox(t)
	s.start("nqueens count 12 --part 1/2 --checkpoint q.ckpt").want(0, "")
	c := s.serve("12 --checkpoint q.ckpt --listen 127.0.0.1:0")
	s.check(os.Remove(s.dir + "/q.ckpt"))
	c.work("")
	c.want(0, "14200\n", "written back")
	s.start("nqueens merge q.ckpt").want(0, "14200\n")
}

func TestARescuedCheckpointKeepsItsToken(t *testing.T) {
	t.Parallel()
	s := newSandbox(t)
	s.check(os.Mkdir(s.dir+"/run", 0o777))
	first := s.serve("12 --checkpoint run/q.ckpt --listen 127.0.0.1:0")
	s.check(os.Rename(s.dir+"/run", s.dir+"/old"))
	first.want(2, "", "cannot be written again")
	second := s.serve(first.awaitLog(`Resume with:\n  nqueens serve (.*)\n`)[1])
	if second.token != first.token {
		t.Errorf("the token changed from %s to %s, which shuts out the waiting workers", first.token, second.token)
	}
}

func TestACheckpointIsWrittenBackThroughALink(t *testing.T) {
	t.Parallel()
	s := newSandbox(t)
	s.check(os.Symlink("real.ckpt", s.dir+"/link.ckpt"))
	c := s.serve("12 --checkpoint link.ckpt --listen 127.0.0.1:0")
	s.check(os.Remove(s.dir + "/real.ckpt"))
	c.work("")
	c.want(0, "14200\n", "written back")
	s.start("nqueens merge real.ckpt").want(0, "14200\n")
}
