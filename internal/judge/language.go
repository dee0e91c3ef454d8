package judge

import (
	"embed"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// A language says how to recognize, compile and run the programs that are written in it.
//
// The source is always saved as "submission" with the first extension, and messages get the student's
// own name back afterward. In commands, {0} and {1} stand for the paths of the tools.
type language struct {
	name       string
	extensions []string
	tools      []*tool
	install    string // what has the tools
	env        []string
	isScript   bool // A file runs without a function main.

	comments *regexp.Regexp // It also matches strings, since they may hold what looks like a comment.
	main     *regexp.Regexp // shows that the file does something when it is run
	stdin    *regexp.Regexp // shows that it reads its size from there
	argument *regexp.Regexp

	// adapt, unless nil, changes the source so that it compiles here. It keeps every line's number.
	adapt func(s source, isLeetCode bool) string

	program, leetCode commands
	harness           string // the file in folder harness that calls a LeetCode answer
}

type commands struct{ compile, run string }

//go:embed harness
var harnesses embed.FS

const quoted = `"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'`

var (
	slashComments = regexp.MustCompile(quoted + `|//.*|/\*(?s:.*?)\*/`)
	mainFunction  = regexp.MustCompile(`\bmain\s*\(`)
	topLevelCall  = regexp.MustCompile(`(?m)^(?:(?:\w+(?:, ?\w+)* ?=.*)?[\w.]+\(|(?:if|for|while|try)\b)`)
	cStdin        = regexp.MustCompile(`scanf(?:_s)?\s*\(|\bf?gets\s*\(|cin\s*>>|getline\s*\(`)
	cArgument     = regexp.MustCompile(`\bargv\s*\[\s*1\s*]|\bgetopt`)
)

const (
	javac = "{0} -J-XX:TieredStopAtLevel=1 -J-XX:+UseSerialGC -J-XX:-UsePerfData -encoding UTF-8 -nowarn -proc:none -d . "
	java  = "{1} -XX:+UseSerialGC -XX:-UsePerfData -Xmx768m -Dfile.encoding=UTF-8 -Dstdout.encoding=UTF-8 -cp . "

	// Visual C++ has students write scanf_s, which takes the same arguments for a number, and wait with getch.
	cc = "{0} -w -Dscanf_s=scanf -Dgetch=getchar -D_getch=getchar -o program.exe "
)

var languages = []*language{
	{
		name: "Java", extensions: []string{".java"}, install: "OpenJDK",
		tools:    []*tool{{names: []string{"javac"}}, {names: []string{"java"}}},
		comments: slashComments, main: mainFunction,
		stdin:    regexp.MustCompile(`System\.(?:in\b|console)`),
		argument: regexp.MustCompile(`\bargv\s*\[\s*0\s*]`),
		adapt:    adaptJava,
		program:  commands{javac + "submission.java", java + "{class}"},
		leetCode: commands{javac + "submission.java harness.java", java + "JudgeHarness {class}"},
		harness:  "harness.java",
	},
	{
		name: "Python", extensions: []string{".py"}, install: "Python 3", isScript: true,
		tools:    []*tool{{names: []string{"python3", "python"}, locate: []string{"-Ic", "import sys; print(sys.executable)"}}},
		env:      []string{"PYTHONUTF8=1"},
		comments: regexp.MustCompile(`(?s:""".*?"""|'''.*?''')|` + quoted + `|#.*`), main: topLevelCall,
		stdin:    regexp.MustCompile(`(?:[=(\[,]|return|\bin)\s*(?:raw_)?input\s*\(|\bstdin\b|fileinput|open\(0\)`),
		argument: regexp.MustCompile(`\bargv\b|argparse`),
		adapt:    adaptPython,
		program:  commands{"{0} -m py_compile submission.py", "{0} submission.py"},
		leetCode: commands{"{0} -m py_compile submission.py", "{0} harness.py submission.py"},
		harness:  "harness.py",
	},
	{
		name: "C", extensions: []string{".c"}, install: "GCC",
		tools:    []*tool{{names: []string{"gcc", "clang", "cc"}}},
		comments: slashComments, main: mainFunction, stdin: cStdin, argument: cArgument,
		adapt:    adaptC,
		program:  commands{cc + "-O2 submission.c -lm", "./program.exe"},
		leetCode: commands{cc + "-O2 harness.c -lm", "./program.exe"},
		harness:  "harness.c",
	},
	{
		// It is not optimized, since a function that forgets to return a value would then crash only here.
		name: "C++", extensions: []string{".cpp", ".cc", ".cxx"}, install: "GCC",
		tools:    []*tool{{names: []string{"g++", "clang++", "c++"}}},
		comments: slashComments, main: mainFunction, stdin: cStdin, argument: cArgument,
		adapt:    adaptC,
		program:  commands{cc + "-pthread submission.cpp", "./program.exe"},
		leetCode: commands{cc + "-pthread -std=gnu++2a harness.cpp", "./program.exe"},
		harness:  "harness.cpp",
	},
	{
		name: "JavaScript", extensions: []string{".js"}, install: "Node.js", isScript: true,
		tools:    []*tool{{names: []string{"node", "nodejs"}, locate: []string{"-p", "process.execPath"}}},
		comments: slashComments, main: topLevelCall,
		stdin:    regexp.MustCompile(`\bstdin\b|readFileSync\(\s*0`),
		argument: regexp.MustCompile(`\bargv\b`),
		adapt:    adaptJavaScript,
		program:  commands{"{0} --check submission.js", "{0} submission.js"},
		leetCode: commands{"{0} --check submission.js", "{0} harness.cjs submission.js"},
		harness:  "harness.cjs",
	},
	{
		name: "Go", extensions: []string{".go"}, install: "Go",
		tools:    []*tool{{names: []string{"go"}, locate: []string{"env", "GOROOT"}, cache: "GOCACHE"}},
		env:      []string{"CGO_ENABLED=0", "GOTOOLCHAIN=local", "GOPROXY=off", "GOFLAGS=-p=4", "GO_TELEMETRY_CHILD=2"},
		comments: slashComments, main: mainFunction,
		stdin:    regexp.MustCompile(`fmt\.Scan|os\.Stdin`),
		argument: regexp.MustCompile(`os\.Args\[|\bflag\.`),
		adapt:    adaptGo,
		program:  commands{"{0} build -o program.exe submission.go", "./program.exe"},
		leetCode: commands{"{0} build -o program.exe submission.go harness.go", "./program.exe"},
		harness:  "harness.go.txt",
	},
}

// languageOf returns nil if the file's extension belongs to no language.
func languageOf(file string) *language {
	for _, l := range languages {
		if slices.Contains(l.extensions, strings.ToLower(filepath.Ext(file))) {
			return l
		}
	}
	return nil
}

// IsSource reports whether a file's name ends as those of a known language do.
func IsSource(file string) bool { return languageOf(file) != nil }

// Extensions lists the ends of the names that [IsSource] accepts.
func Extensions() (extensions []string) {
	for _, l := range languages {
		extensions = append(extensions, l.extensions...)
	}
	return extensions
}
