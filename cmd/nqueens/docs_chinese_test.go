//go:build unix

package main_test

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var (
	shellComment = regexp.MustCompile(`(?m) +# .*$`)
	number       = regexp.MustCompile(`\d[\d,.]*\d`) // single digits are often spelled out
	layoutMark   = regexp.MustCompile(`(?m)^(#+ |\| |- |!\[)`)
)

// facts returns what a translation must keep of each paragraph, table, list or code block of
// a page: its layout, code, links and numbers. The first fact is the text, for messages.
func facts(page string) (parts [][]string) {
	page = fencedBlock.ReplaceAllStringFunc(page, func(block string) string {
		return fmt.Sprintf("`%q`", strings.ReplaceAll(shellComment.ReplaceAllString(block, ""), "`", ""))
	})
	for part := range strings.SplitSeq(strings.TrimSpace(page), "\n\n") {
		found := []string{fmt.Sprint("layout ", layoutMark.FindAllString(part, -1))}
		found = append(found, codeSpan.FindAllString(part, -1)...)
		prose := codeSpan.ReplaceAllString(part, "")
		for _, match := range link.FindAllStringSubmatch(prose, -1) {
			file, _, _ := strings.Cut(match[1]+match[2], "#") // anchors are translated
			found = append(found, "link "+strings.Replace(file, ".zh-CN", "", 1))
		}
		found = append(found, number.FindAllString(link.ReplaceAllString(prose, ""), -1)...)
		parts = append(parts, append([]string{part}, found...))
	}
	return parts
}

// drift describes the first part in which a translation differs from its original, or returns "".
func drift(english, chinese string) string {
	want, got := facts(english), facts(chinese)
	lacks := func(part, other []string) []string {
		return slices.DeleteFunc(slices.Clone(other[1:]),
			func(fact string) bool { return slices.Contains(part[1:], fact) })
	}
	for i := range min(len(want), len(got)) {
		missing, extra := lacks(got[i], want[i]), lacks(want[i], got[i])
		if len(missing)+len(extra) > 0 {
			return fmt.Sprintf("%s\nlacks %q and adds %q, compared with\n%s", got[i][0], missing, extra, want[i][0])
		}
	}
	if len(got) != len(want) {
		return fmt.Sprintf("it has %d paragraphs, and the English has %d", len(got), len(want))
	}
	return ""
}

func TestDocsInChineseKeepInStep(t *testing.T) {
	for _, path := range pages(t, "*.zh-CN.md") {
		english := readPage(t, strings.TrimSuffix(path, ".zh-CN.md")+".md")
		if why := drift(english, readPage(t, path)); why != "" {
			t.Errorf("%s is out of step:\n%s", filepath.Base(path), why)
		}
	}
}

func TestDocsDriftIsNoticed(t *testing.T) {
	const english = "# Title\n\nRun `count` for [92](a.md#b).\n\n| a |\n| b |\n\n```sh\nls  # list\n```\n"
	const chinese = "# 标题\n\n运行 `count` 得到 [92](a.zh-CN.md#乙)。\n\n| 甲 |\n| 乙 |\n\n```sh\nls # 列出\n```\n"
	if why := drift(english, chinese); why != "" {
		t.Errorf("a true translation is refused: %s", why)
	}
	for old, changed := range map[string]string{
		"# Title": "## Title", "`count`": "`list`", "92": "93", "a.md": "c.md", "| b |\n": "", "ls ": "ls -l ",
		"list\n```\n": "list\n```\n\nMore.\n",
	} {
		if drift(strings.Replace(english, old, changed, 1), chinese) == "" {
			t.Errorf("changing %q to %q goes unnoticed", old, changed)
		}
	}
}
