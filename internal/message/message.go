// Package message keeps the format and the arguments of a text, so that the page and
// the command can show it in another language. The English format is the key of its translation.
package message

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// A Language is one that messages can be shown in. The zero value is English.
type Language string

// Chinese is Simplified Chinese.
const Chinese Language = "zh"

// catalogs returns the translations, which are plain maps because
// x/text/message would put separators into line numbers and counts.
func (l Language) catalogs() []map[string]string {
	if l == Chinese {
		return []map[string]string{chinese, chineseCauses, chineseGrade, chineseJudge}
	}
	return nil
}

// translation returns "" if l has none.
func (l Language) translation(english string) string {
	for _, catalog := range l.catalogs() {
		if text, ok := catalog[english]; ok {
			return text
		}
	}
	return ""
}

// A Phrase is a fixed text that is translated when it is an argument of a message. A plain string never is.
type Phrase string

type message struct {
	english error
	format  string
	args    []any
}

func (m *message) Error() string { return m.english.Error() }
func (m *message) Unwrap() error { return m.english }

// Errorf is [fmt.Errorf] for a text that can be translated.
func Errorf(format string, args ...any) error {
	return &message{fmt.Errorf(format, args...), format, args}
}

// Of returns the text of err in l. That is English unless err is a message with a translation,
// or wraps one and adds no words to it.
func (l Language) Of(err error) string {
	m, ok := errors.AsType[*message](err)
	if !ok || m.Error() != err.Error() || l.translation(m.format) == "" {
		return err.Error()
	}
	return l.Sprintf(m.format, m.args...)
}

// Text returns p in l, or in English if it has no translation.
func (l Language) Text(p Phrase) string { return cmp.Or(l.translation(string(p)), string(p)) }

// Sprintf is [fmt.Sprintf] in l. It translates the format, and each argument that is a Phrase or an error.
// Whatever has no translation stays in English.
func (l Language) Sprintf(format string, args ...any) string {
	translated := slices.Clone(args)
	for i, arg := range args {
		switch arg := arg.(type) {
		case error:
			translated[i] = l.Of(arg)
		case Phrase:
			translated[i] = l.Text(arg)
		}
	}
	return fmt.Sprintf(l.Text(Phrase(format)), translated...)
}

// Phrases returns the translations that the page needs, which are those of the main catalog's texts without arguments.
func (l Language) Phrases() map[string]string {
	if l != Chinese {
		return nil
	}
	phrases := maps.Clone(chinese)
	maps.DeleteFunc(phrases, func(english, _ string) bool { return strings.Contains(english, "%") })
	return phrases
}
