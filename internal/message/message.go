// Package message keeps the format and the arguments of a text, so that the page and
// the command can show it in another language. The English format is the key of its translation.
package message

import (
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

// A catalog is a plain map, because x/text/message would put separators into line numbers and counts.
func (l Language) catalog() map[string]string {
	if l == Chinese {
		return chinese
	}
	return nil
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
	if !ok || m.Error() != err.Error() || l.catalog()[m.format] == "" {
		return err.Error()
	}
	args := slices.Clone(m.args)
	for i, arg := range args {
		switch arg := arg.(type) {
		case error:
			args[i] = l.Of(arg)
		case Phrase:
			args[i] = l.Of(&message{english: errors.New(string(arg)), format: string(arg)})
		}
	}
	return fmt.Sprintf(l.catalog()[m.format], args...)
}

// Phrases returns the translations of the texts that have no arguments.
func (l Language) Phrases() map[string]string {
	phrases := maps.Clone(l.catalog())
	maps.DeleteFunc(phrases, func(english, _ string) bool { return strings.Contains(english, "%") })
	return phrases
}
