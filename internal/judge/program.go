package judge

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/nqueens/nqueens/internal/confine"
	"github.com/nqueens/nqueens/internal/message"
)

// These limits hold for a compiler too, except that it has its own time.
const (
	maxMemory    = 1 << 30
	maxOutput    = 64 << 20
	maxProcesses = 64
	compileTime  = time.Minute
)

// A program is ready to run in a folder of its own.
type program struct {
	command confine.Command
	// names gives messages the student's own file name, and hides our folder.
	names *strings.Replacer
}

func newProgram(folder, file string, trust bool) *program {
	c := confine.Command{
		Dir: folder, Trust: trust, Limits: confine.Limits{Memory: maxMemory, Output: maxOutput, Processes: maxProcesses},
	}
	if trust {
		c.Env = []string{"PATH=" + os.Getenv("PATH")} // On Windows, that is how a program finds its compiler's libraries.
	}
	var names []string
	if l := languageOf(file); l != nil {
		saved := "submission" + l.extensions[0]
		names = []string{"./" + saved, filepath.Base(file), saved, filepath.Base(file)}
	}
	return &program{c, strings.NewReplacer(append(names, folder+string(filepath.Separator), "", javaImports, "")...)}
}

// compile prepares p to run a source in some form. An outcome with a verdict says why the compiler failed.
func (p *program) compile(ctx context.Context, s source, form Form) (outcome, error) {
	p.command.Env = append(p.command.Env, s.env...)
	compiler := p.command
	compiler.Limits.Time = compileTime
	var paths []string
	for i, t := range s.tools {
		if !t.find(ctx) {
			return outcome{}, message.Errorf("%s is not on the PATH; to judge %s, install %s", t.names[0], s.name, s.install)
		}
		paths = append(paths, "{"+strconv.Itoa(i)+"}", t.path)
		compiler.Readable = append(compiler.Readable, t.readable...)
		if t.cache != "" {
			folder, err := t.cacheFolder()
			if err != nil {
				return outcome{}, fmt.Errorf("cannot make a cache for %s: %w", t.names[0], err)
			}
			compiler.Writable = []string{folder}
			compiler.Env = append(slices.Clone(compiler.Env), t.cache+"="+folder)
		}
	}
	commands, err := p.save(s, form)
	if err != nil {
		return outcome{}, err
	}
	var messages bytes.Buffer
	compiler.Args = wordsOf(commands.compile, paths)
	compiler.Stdout, compiler.Stderr = &messages, &messages
	result, err := confine.Run(ctx, compiler)
	switch {
	case err != nil:
		return outcome{}, err
	case result.Exceeded != "":
		return outcome{}, message.Errorf("the compiler went over its %s limit", result.Exceeded)
	case result.Failure != nil:
		details := p.excerpt(&messages, 0)
		return outcome{verdict: CompileError, reason: causeIn(details, result.Failure), details: details}, nil
	}
	paths = append(paths, "./program.exe", filepath.Join(p.command.Dir, "program.exe"), "{class}", p.classWith(form))
	p.command.Args = wordsOf(commands.run, paths)
	p.command.Readable = compiler.Readable
	return outcome{}, nil
}

// save writes the source and any harness into p's folder, and returns the commands for them.
func (p *program) save(s source, form Form) (commands, error) {
	write := func(name, text string) error {
		return os.WriteFile(filepath.Join(p.command.Dir, name), []byte(text), 0o600)
	}
	method, isLeetCode := methods[form]
	text := s.text
	if s.adapt != nil {
		text = s.adapt(s, isLeetCode)
	}
	if err := write("submission"+s.extensions[0], text); err != nil || !isLeetCode {
		return s.program, err
	}
	harness, err := harnesses.ReadFile("harness/" + s.harness)
	text = strings.ReplaceAll(string(harness), "METHOD", method)
	return s.leetCode, cmp.Or(err, write(strings.TrimSuffix(s.harness, ".txt"), text))
}

// wordsOf splits a command before it replaces anything, since a path may have spaces.
func wordsOf(command string, replacements []string) []string {
	words := strings.Fields(command)
	for i, word := range words {
		words[i] = strings.NewReplacer(replacements...).Replace(word)
	}
	return words
}

// classWith returns the name of the Java class that has the form's method, or else main. A class that
// only calls the method has its name too, so LeetCode's own class comes first, and one with main last.
func (p *program) classWith(form Form) string {
	files, _ := os.ReadDir(p.command.Dir)
	var withoutMain, withMain string
	for _, file := range files {
		class, isClass := strings.CutSuffix(file.Name(), ".class")
		if !isClass || class == "JudgeHarness" {
			continue
		}
		data, _ := os.ReadFile(filepath.Join(p.command.Dir, file.Name()))
		// In a class file, a name follows its length.
		has := func(name string) bool { return bytes.Contains(data, append([]byte{0, byte(len(name))}, name...)) }
		switch {
		case !has(cmp.Or(methods[form], "main")):
		case class == "Solution":
			return class
		case has("main"):
			withMain = cmp.Or(withMain, class)
		default:
			withoutMain = cmp.Or(withoutMain, class)
		}
	}
	return cmp.Or(withoutMain, withMain, "Main")
}

// setCommand prepares p to run any command. It may read the files that its words name.
func (p *program) setCommand(ctx context.Context, words []string) error {
	p.command.Args = slices.Clone(words)
	path, err := exec.LookPath(words[0])
	if err != nil {
		return message.Errorf("cannot run %s: %w", words[0], err)
	}
	for _, l := range languages {
		for _, t := range l.tools {
			if words[0] == t.names[0] && t.find(ctx) {
				path = t.path
				p.command.Readable = slices.Clone(t.readable)
			}
		}
	}
	p.command.Args[0] = path
	for i, word := range p.command.Args {
		if _, err := os.Stat(word); err == nil {
			// The command runs in another folder, so it needs whole paths.
			if p.command.Args[i], err = filepath.Abs(word); err != nil {
				return err
			}
			p.command.Readable = append(p.command.Readable, p.command.Args[i])
		}
	}
	p.command.Readable = append(p.command.Readable, installationOf(p.command.Args[0])...)
	return nil
}

// run runs the program once. The outcome has a verdict only if it crashed or went over a limit.
func (p *program) run(ctx context.Context, args []string, stdin string, stdout io.Writer, limit time.Duration) (outcome, error) {
	var stderr bytes.Buffer
	c := p.command
	c.Args = args
	c.Stdin = stdin
	c.Stdout, c.Stderr = stdout, &stderr
	c.Limits.Time = limit
	result, err := confine.Run(ctx, c)
	o := outcome{seconds: result.Time.Seconds()}
	switch {
	case err != nil:
	case result.Exceeded == confine.Time:
		o.fail(TimeLimit, tookTooLong(limit))
	case result.Exceeded == confine.Output:
		o.fail(OutputLimit, message.Errorf("it wrote more than %d MB; look for a loop that never ends", maxOutput>>20))
	case result.Exceeded == confine.Memory || result.Failure != nil && outOfMemory.Match(stderr.Bytes()):
		o.fail(MemoryLimit, message.Errorf("it ran out of memory; look for a recursion or a list that never ends"))
	case result.Exceeded == confine.Processes:
		o.fail(RuntimeError, message.Errorf("it started too many processes or threads"))
	case result.Failure != nil:
		o.details = p.excerpt(&stderr, maxExcerptLines/2)
		o.fail(RuntimeError, causeIn(o.details, result.Failure))
	}
	return o, err
}

func tookTooLong(limit time.Duration) error {
	return message.Errorf("it was still running after %v; look for a loop that never ends, or raise --timeout", limit)
}
