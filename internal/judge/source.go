package judge

import (
	"errors"
	"io/fs"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/nqueens/nqueens/internal/message"
)

// A source is a student's file. It is read to find how to call the program, but never to find its bug.
type source struct {
	*language
	text string // in UTF-8
	code string // the text without its comments
}

const maxSourceBytes = 1 << 20

func readSource(path string) (source, error) {
	s := source{language: languageOf(path)}
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return s, cannotRead(err)
	case s.language == nil:
		return s, message.Errorf("its name ends in none of %s; for another language, use nqueens judge -- COMMAND",
			strings.Join(Extensions(), " "))
	case !info.Mode().IsRegular() || info.Size() > maxSourceBytes:
		return s, message.Errorf("a source must be a regular file of at most 1 MB")
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return s, cannotRead(err)
	}
	// Editors on Chinese Windows save in GBK, which GB 18030 includes.
	encoding := unicode.UTF8
	if !utf8.Valid(data) {
		encoding = simplifiedchinese.GB18030
	}
	s.text, _, err = transform.String(unicode.BOMOverride(encoding.NewDecoder()), string(data))
	s.code = s.comments.ReplaceAllStringFunc(s.text, func(match string) string {
		if isDocstring := strings.Contains(match, "\n"); isDocstring || match[0] == '/' || match[0] == '#' {
			return " "
		}
		return match
	})
	return s, err
}

func cannotRead(err error) error {
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		err = failed.Err
	}
	return message.Errorf("cannot read the file: %w", err)
}

// methods names the function that each LeetCode form calls.
var methods = map[Form]string{LeetCode51: "solveNQueens", LeetCode52: "totalNQueens"}

var (
	// leetCodeTemplate matches the code that LeetCode's editor starts with, where that has a look of its own.
	leetCodeTemplate = regexp.MustCompile(`\bclass Solution\b(?s:.*)NQueens\s*\((?:self\s*,)?[^,()]+\)|\bvar \w+NQueens = function`)
	mainParameter    = regexp.MustCompile(`\bmain\s*\([^)]*?(\w+)[\s\[\]]*\)`)
)

// forms returns the forms that the source may have, the likeliest first. A file with both
// LeetCode's function and a main may be an answer with a test, or a program that only shares the name.
func (s source) forms() (forms []Form) {
	code := s.code
	if match := mainParameter.FindStringSubmatch(code); match != nil && !s.isScript {
		code = regexp.MustCompile(`\b`+match[1]+`\b`).ReplaceAllString(code, "argv")
	}
	whole := Fixed
	if s.argument.MatchString(code) {
		whole = Argument
	} else if s.stdin.MatchString(s.code) {
		whole = Stdin
	}
	// An answer to problem 52 may call one to problem 51, but hardly the other way around.
	for _, form := range []Form{LeetCode52, LeetCode51} {
		switch {
		case !regexp.MustCompile(`\b` + methods[form] + `\b`).MatchString(s.code):
		case !s.main.MatchString(s.code):
			return []Form{form}
		case whole == Fixed:
			return []Form{form, Fixed}
		}
	}
	return []Form{whole}
}

var numberLiteral = regexp.MustCompile(`(?:^|[^\w.%])(\d\d?)\b[^.]`)

// sizesInCode returns the numbers in the code that could be the size of a board.
func (s source) sizesInCode() (sizes []int) {
	for _, match := range numberLiteral.FindAllStringSubmatch(s.code, -1) {
		if n, _ := strconv.Atoi(match[1]); n >= 4 && n <= MaxSize && !slices.Contains(sizes, n) {
			sizes = append(sizes, n)
		}
	}
	return sizes
}
