//go:build unix

package main_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/nqueens/nqueens/internal/testkit"
)

var (
	fencedBlock = regexp.MustCompile("(?ms)^( *)```(\\w*)\n(.*?)^ *```$")
	codeSpan    = regexp.MustCompile("`[^`\n]*`")
	link        = regexp.MustCompile(`\]\(([^)\s]+)[^)]*\)|(?:src|href)="([^"]+)"`)
	heading     = regexp.MustCompile(`(?m)^#+ (.*)$`)
	notInAnchor = regexp.MustCompile(`[^\pL\pN _-]`)
)

// forEachPage runs a subtest for each README and for each page under docs.
func forEachPage(t *testing.T, test func(t *testing.T, path string)) {
	for _, path := range pages(t, "*.md") {
		t.Run(filepath.Base(path), func(t *testing.T) { test(t, path) })
	}
}

// pages returns the pages whose names end with pattern.
func pages(t *testing.T, pattern string) []string {
	root := testkit.Root(t)
	paths := testkit.Must(filepath.Glob(root + "/docs/" + pattern))
	paths = append(paths, testkit.Must(filepath.Glob(root+"/README"+pattern))...)
	if len(paths) == 0 {
		t.Fatalf("no page matches %s", pattern)
	}
	return paths
}

func readPage(t *testing.T, path string) string {
	text, err := os.ReadFile(path)
	testkit.Check(t, err)
	return strings.ReplaceAll(string(text), "\r\n", "\n")
}

// Each page's console blocks run in order, with sh, in one empty folder.
func TestDocsShowTrueOutput(t *testing.T) {
	forEachPage(t, func(t *testing.T, path string) {
		s := newSandbox(t)
		for _, e := range examples(t, readPage(t, path)) {
			p := s.startCommand(exec.Command("sh", "-c", e.command))
			p.status()
			if got := p.stdout.String() + p.stderr.String(); !e.matches(got) {
				t.Errorf("$ %s\nprints\n%s\nbut the page shows\n%s", e.command, got, strings.Join(e.output, ""))
			}
		}
	})
}

// An example is a "$ " line of a console block, with the lines below it.
type example struct {
	command string
	output  []string
}

func examples(t *testing.T, page string) (all []example) {
	for _, block := range fencedBlock.FindAllStringSubmatch(page, -1) {
		indent, language, text := block[1], block[2], block[3]
		if language != "console" {
			continue
		}
		if !strings.HasPrefix(text, indent+"$ ") {
			t.Fatalf("a console block must start with a command:\n%s", text)
		}
		for line := range strings.Lines(text) {
			line = strings.TrimPrefix(line, indent)
			if command, ok := strings.CutPrefix(line, "$ "); ok {
				all = append(all, example{command: strings.TrimSpace(command)})
			} else {
				last := &all[len(all)-1]
				last.output = append(last.output, line)
			}
		}
	}
	return all
}

// matches reports whether got is the output shown, where "..." stands for any lines.
func (e example) matches(got string) bool {
	pattern := ""
	for _, line := range e.output {
		if line == "...\n" {
			pattern += `(.*\n)*`
		} else {
			pattern += regexp.QuoteMeta(line)
		}
	}
	return regexp.MustCompile("^" + pattern + "$").MatchString(got)
}

func TestDocsLinksResolve(t *testing.T) {
	forEachPage(t, func(t *testing.T, path string) {
		prose := codeSpan.ReplaceAllString(fencedBlock.ReplaceAllString(readPage(t, path), ""), "")
		for _, match := range link.FindAllStringSubmatch(prose, -1) {
			address := match[1] + match[2]
			if strings.Contains(address, ":") {
				continue // on another site
			}
			file, anchor, _ := strings.Cut(address, "#")
			target := path
			if file != "" {
				target = filepath.Join(filepath.Dir(path), file)
			}
			if _, err := os.Stat(target); err != nil {
				t.Errorf("the link to %s leads to no file", address)
			} else if anchor != "" && filepath.Ext(target) == ".md" &&
				!slices.Contains(anchors(readPage(t, target)), anchor) {
				t.Errorf("the link to %s leads to no heading", address)
			}
		}
	})
}

// anchors names a page's headings as GitHub does.
func anchors(page string) (names []string) {
	for _, match := range heading.FindAllStringSubmatch(fencedBlock.ReplaceAllString(page, ""), -1) {
		names = append(names, strings.ReplaceAll(notInAnchor.ReplaceAllString(strings.ToLower(match[1]), ""), " ", "-"))
	}
	return names
}
