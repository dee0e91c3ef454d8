package web

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/nqueens/nqueens/internal/message"
)

// A query reads a URL's parameters and keeps the first mistake for done.
type query struct {
	unread url.Values
	err    error
}

func newQuery(r *http.Request) *query {
	values, err := url.ParseQuery(r.URL.RawQuery)
	values.Del("lang") // Every route takes it.
	return &query{values, err}
}

// languageOf returns the language in which a request wants its messages.
func languageOf(r *http.Request) message.Language { return message.Language(r.URL.Query().Get("lang")) }

func (q *query) fail(err error) { q.err = cmp.Or(q.err, err) }

// text returns a parameter, or fallback if it is absent.
func (q *query) text(name, fallback string) string {
	values := q.unread[name]
	delete(q.unread, name)
	if len(values) == 0 {
		return fallback
	}
	if len(values) > 1 {
		q.fail(fmt.Errorf("%s is given %d times; give it once", name, len(values)))
	}
	return values[0]
}

// number returns a whole number from least to most, which must be given.
func (q *query) number(name string, least, most int64) int64 {
	text := q.text(name, "")
	value, err := strconv.ParseInt(text, 10, 64)
	if err != nil || value < least || value > most {
		q.fail(message.Errorf("%s must be a whole number from %d to %d, not %.40q", name, least, most, text))
	}
	return value
}

// numberOrLeast is number for a parameter that may be left out.
func (q *query) numberOrLeast(name string, least, most int64) int64 {
	if !q.unread.Has(name) {
		return least
	}
	return q.number(name, least, most)
}

// choice returns one of choices, by default the first.
func (q *query) choice(name string, choices ...string) string {
	text := q.text(name, choices[0])
	if !slices.Contains(choices, text) {
		q.fail(fmt.Errorf("%s must be %s, not %.40q", name, strings.Join(choices, " or "), text))
	}
	return text
}

// done returns the first mistake. A parameter that nobody read is one.
func (q *query) done() error {
	if len(q.unread) > 0 {
		q.fail(fmt.Errorf("this route has no parameter %.40q", slices.Min(slices.Collect(maps.Keys(q.unread)))))
	}
	return q.err
}

// decodeBody reads the one JSON object that is all of a request's input.
func decodeBody(r *http.Request, object any) error {
	decoder := json.NewDecoder(r.Body)
	decoder.DisallowUnknownFields()
	err := decoder.Decode(object)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && wrong.Field != "" {
		return fmt.Errorf("%s cannot be a JSON %.40s", wrong.Field, wrong.Value)
	} else if err != nil {
		return fmt.Errorf("the body must be a JSON object with this route's fields: %.120s", err.Error())
	}
	if _, err := decoder.Token(); !errors.Is(err, io.EOF) {
		return errors.New("the body must be one JSON object, but more follows it")
	}
	return newQuery(r).done()
}
