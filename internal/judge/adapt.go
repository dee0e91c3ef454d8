package judge

import (
	"fmt"
	"path"
	"regexp"
	"runtime"
	"strings"
)

// These functions make a source compile outside the place where it was written.

var (
	javaPackage   = regexp.MustCompile(`(?m)^[ \t]*package[ \t]+[^;\n]+;`)
	publicClass   = regexp.MustCompile(`\bpublic(\s+(?:(?:final|abstract)\s+)?(?:class|interface|enum|record)\b)`)
	goPackage     = regexp.MustCompile(`(?m)^package[ \t]+\w+;?`)
	goMain        = regexp.MustCompile(`\bfunc main\(`)
	voidMain      = regexp.MustCompile(`\bvoid(\s+main\s*\()`)
	windowsHeader = regexp.MustCompile(`(?im)^[ \t]*#[ \t]*include[ \t]*[<"](?:conio|windows|stdafx|pch)\.h[>"]`)
	export        = regexp.MustCompile(`(?m)^export (?:default |\{.*})?`)
	coding        = regexp.MustCompile(`\A((?:.*\n)?[ \t]*#.*?coding[:=][ \t]*)[-\w.]+`)
)

// javaImports are those that LeetCode adds.
const javaImports = "import java.util.*; import java.util.function.*; import java.util.stream.*; " +
	"import java.util.concurrent.atomic.*; import java.math.*; "

// adaptJava lets a class be in any file, by taking away its package and its being public.
func adaptJava(s source, isLeetCode bool) string {
	text := publicClass.ReplaceAllString(javaPackage.ReplaceAllString(s.text, ""), "      $1")
	if isLeetCode {
		return javaImports + text
	}
	return text
}

// adaptPython corrects a declared encoding, since the file is saved as UTF-8.
func adaptPython(s source, _ bool) string { return coding.ReplaceAllString(s.text, "${1}utf-8") }

// adaptC mends the "void main" of old textbooks, which leaves a random exit status.
// It drops the headers that students on Windows include only to keep their window open.
func adaptC(s source, _ bool) string {
	text := voidMain.ReplaceAllString(s.text, "int $1")
	if runtime.GOOS == "windows" {
		return text
	}
	return windowsHeader.ReplaceAllString(text, "")
}

// adaptJavaScript lets a module run as a script.
func adaptJavaScript(s source, _ bool) string { return export.ReplaceAllString(s.text, "") }

// adaptGo puts the file in package main, and imports what a LeetCode answer uses without saying so.
func adaptGo(s source, isLeetCode bool) string {
	head := "package main; "
	text := goPackage.ReplaceAllString(s.text, "")
	if !isLeetCode {
		return head + text
	}
	for pkg := range strings.FieldsSeq("bytes cmp container/list fmt maps math math/bits slices sort strconv strings sync") {
		isUsed := regexp.MustCompile(`(?:^|[^.\w])` + path.Base(pkg) + `\.[A-Z]`).MatchString(s.code)
		if isUsed && !strings.Contains(s.code, `"`+pkg+`"`) {
			head += fmt.Sprintf("import %q; ", pkg)
		}
	}
	return head + goMain.ReplaceAllString(text, "func _(")
}
