package web

import (
	"net/http"

	"github.com/nqueens/nqueens/internal/lesson"
	"github.com/nqueens/nqueens/internal/message"
	"github.com/nqueens/nqueens/notation"
	"github.com/nqueens/nqueens/textbook"
)

// A handler answers a request. Its reply is a [file], or else is sent as JSON.
type handler func(*http.Request) (any, error)

// A route answers one path.
type route struct {
	method, path string
	answer       handler
	searches     bool // it may keep a core busy, so it waits its turn for one
}

// routes lists all that the server answers. docs/web.md describes each.
func (s *server) routes() []route {
	return []route{
		{http.MethodGet, "/{$}", pageFile, false},
		{http.MethodGet, "/{file}", pageFile, false},
		{http.MethodGet, "/api/setup", setup, false},
		{http.MethodGet, "/api/outline", outline, true},
		{http.MethodGet, "/api/frames", frames, true},
		{http.MethodGet, "/api/local/history", localHistory, true},
		{http.MethodGet, "/api/local/frames", localFrames, true},
		{http.MethodGet, "/api/compare", compare, true},
		{http.MethodGet, "/api/solutions", solutions, true},
		{http.MethodGet, "/api/download", download, false},
		{http.MethodPost, "/api/check", check, false},
		{http.MethodPost, "/api/heat", search(lesson.Heat, s.heatTime, "place more queens first"), true},
		{http.MethodPost, "/api/solve", search(lesson.Complete, s.searchTime, "nqueens solve has no such limit"), true},
		{http.MethodPost, "/api/read", read, true},
		{http.MethodGet, "/api/generate", s.generate, true},
	}
}

// setup tells the page what there is to choose from.
func setup(r *http.Request) (any, error) {
	type algorithm struct {
		Name     string           `json:"name"`
		Summary  string           `json:"summary"`
		MaxN     int              `json:"max_n"`
		Source   string           `json:"source"`
		Listings []lesson.Listing `json:"listings,omitempty"`
	}
	var exhaustive, local []algorithm
	for _, a := range textbook.Exhaustive() {
		listings := lesson.Listings(a.Name())
		exhaustive = append(exhaustive, algorithm{a.Name(), a.Summary(), lesson.WatchMaxN(a), a.Source(), listings})
	}
	for _, a := range textbook.LocalSearches() {
		local = append(local, algorithm{a.Name(), a.Summary(), watchMaxN, a.Source(), nil})
	}
	var formats [][2]string
	for _, format := range notation.ReadableFormats() {
		formats = append(formats, [2]string{string(format), format.Title()})
	}
	return map[string]any{
		"formats": formats, "chinese": message.Chinese.Phrases(),
		"algorithms": exhaustive, "local_searches": local, "browse_max_n": browseMaxN, "play_max_n": playMaxN,
	}, newQuery(r).done()
}
