package web

import (
	"net/http"

	"github.com/nqueens/nqueens/textbook"
)

// A route answers one path. Its reply is a [file], or else is sent as JSON.
type route struct {
	method, path string
	answer       func(*http.Request) (any, error)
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
		{http.MethodGet, "/api/compare", compare, true},
		{http.MethodGet, "/api/solutions", solutions, true},
		{http.MethodGet, "/api/download", download, false},
		{http.MethodPost, "/api/check", check, false},
		{http.MethodPost, "/api/heat", s.heat, true},
		{http.MethodPost, "/api/solve", s.solve, true},
		{http.MethodPost, "/api/read", read, true},
	}
}

// setup tells the page what there is to choose from.
func setup(r *http.Request) (any, error) {
	type rung struct {
		Name    string `json:"name"`
		Summary string `json:"summary"`
		MaxN    int    `json:"max_n"`
		Source  string `json:"source"`
	}
	var rungs []rung
	for _, a := range textbook.Algorithms() {
		rungs = append(rungs, rung{a.Name(), a.Summary(), learnMaxN(a), a.Source()})
	}
	return struct {
		Algorithms []rung `json:"algorithms"`
		BrowseMaxN int    `json:"browse_max_n"`
		PlayMaxN   int    `json:"play_max_n"`
	}{rungs, browseMaxN, playMaxN}, newQuery(r).done()
}
