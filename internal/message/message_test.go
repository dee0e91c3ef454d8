package message

import (
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"
	"testing"
)

// A marker prints as its number under any verb.
type marker int

func (m marker) Format(f fmt.State, _ rune) { fmt.Fprintf(f, "<%d>", int(m)) }

func TestTranslationsShowTheSameArguments(t *testing.T) {
	verb, shown := regexp.MustCompile(`%[.\d]*[a-z]`), regexp.MustCompile(`<\d>`)
	all := map[string]string{}
	for _, catalog := range Chinese.catalogs() {
		for english, translation := range catalog {
			if all[english] != "" {
				t.Errorf("%q is in two catalogs", english)
			}
			all[english] = translation
		}
	}
	for english, translation := range all {
		var args []any
		for i := range verb.FindAllString(english, -1) {
			args = append(args, marker(i))
		}
		got := fmt.Sprintf(translation, args...)
		if strings.Contains(got, "%!") || strings.Contains(translation, "]w") {
			t.Errorf("%q is a bad format: %s", translation, got)
		}
		for _, arg := range shown.FindAllString(fmt.Sprintf(strings.ReplaceAll(english, "%w", "%v"), args...), -1) {
			if !strings.Contains(got, arg) {
				t.Errorf("%q lacks argument %s of %q", translation, arg, english)
			}
		}
	}
}

func TestOf(t *testing.T) {
	inner := Errorf("expected %s, but found %s", Phrase("a value"), "a column")
	outer := Errorf("line %d, column %d: %w", 1200, 3, inner)
	for _, test := range []struct {
		language Language
		err      error
		want     string
	}{
		{"", outer, "line 1200, column 3: expected a value, but found a column"},
		{Chinese, outer, "第 1200 行第 3 个字符：这里应该是一个值，却是 a column"},
		{Chinese, fmt.Errorf("%w", inner), "这里应该是一个值，却是 a column"},
		{Chinese, fmt.Errorf("more: %w", inner), "more: expected a value, but found a column"},
		{Chinese, Errorf("unknown %d", 1), "unknown 1"},
	} {
		if got := test.language.Of(test.err); got != test.want {
			t.Errorf("%q.Of(%v) = %q, want %q", test.language, test.err, got, test.want)
		}
	}
	if !errors.Is(Errorf("reading: %w", io.EOF), io.EOF) {
		t.Error("a message hides the error that it wraps")
	}
}

func TestSprintf(t *testing.T) {
	for _, test := range []struct {
		language     Language
		format, want string
	}{
		{"", "expected %s, but found %s", "expected a value, but found a column"},
		{Chinese, "expected %s, but found %s", "这里应该是一个值，却是 a column"},
		{Chinese, "%s / %s", "一个值 / a column"},
	} {
		if got := test.language.Sprintf(test.format, Phrase("a value"), "a column"); got != test.want {
			t.Errorf("%q.Sprintf(%q) = %q, want %q", test.language, test.format, got, test.want)
		}
	}
}
