// Package web serves the page of "nqueens web" and the JSON routes behind it.
//
// The page only draws. Every step, count, attack and hint is worked out here,
// by the code that the other commands run. The server keeps nothing between
// requests, so its memory is bounded by the number that it admits at once.
package web

import (
	"cmp"
	"context"
	"embed"
	"fmt"
	"net"
	"net/http"
	"path"
	"runtime"
	"time"
)

//go:embed page
var page embed.FS

const (
	maxHeaderBytes = 16 << 10
	maxBodyBytes   = 1 << 20
	maxRequests    = 64               // in progress at once, those waiting for a core included
	transferTime   = 10 * time.Second // to send a request, and again to take the reply
	requestTime    = 30 * time.Second // to wait for a core and work out the reply
	searchTime     = 5 * time.Second  // for a position's completions, which may be past counting
	heatTime       = 25 * time.Second // for a heat map, which starts only if it is sure to end
)

// A server answers the routes within its limits.
type server struct {
	name        string        // the host that the user asked to listen on
	requests    chan struct{} // a token for each request in progress
	cores       chan struct{} // a token for each search that is running
	requestTime time.Duration
	searchTime  time.Duration
	heatTime    time.Duration
}

func newServer(name string) *server {
	return &server{
		name:        name,
		requests:    make(chan struct{}, maxRequests),
		cores:       make(chan struct{}, max(2, runtime.GOMAXPROCS(0))),
		requestTime: requestTime,
		searchTime:  searchTime,
		heatTime:    heatTime,
	}
}

// Serve serves the page on l until ctx is done, and returns its cause. It
// answers to localhost, to its own IP address, and to name.
func Serve(ctx context.Context, l net.Listener, name string) error {
	s := newServer(name)
	server := &http.Server{
		Handler:        s.handler(s.routes()),
		BaseContext:    func(net.Listener) context.Context { return ctx },
		MaxHeaderBytes: maxHeaderBytes,
		ReadTimeout:    transferTime,
		WriteTimeout:   requestTime + 2*transferTime,
		IdleTimeout:    time.Minute,
	}
	defer context.AfterFunc(ctx, func() { server.Close() })()
	err := server.Serve(l)
	return cmp.Or(context.Cause(ctx), err)
}

func (s *server) handler(routes []route) http.Handler {
	mux := http.NewServeMux()
	for _, route := range routes {
		mux.HandleFunc(route.path, func(w http.ResponseWriter, r *http.Request) {
			reply, err := s.answer(route, w, r)
			send(w, r, reply, err)
		})
	}
	mux.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) { send(w, r, nil, notFound(r)) })
	return s.guard(mux)
}

func notFound(r *http.Request) error {
	return refusal{http.StatusNotFound, fmt.Errorf("there is nothing at %.80q; the page is at /", r.URL.Path)}
}

// mediaTypes are spelled out because the system's own table may call a script
// text/plain, which browsers refuse to run as a module.
var mediaTypes = map[string]string{
	".html": "text/html; charset=utf-8",
	".css":  "text/css; charset=utf-8",
	".js":   "text/javascript; charset=utf-8",
	".svg":  "image/svg+xml",
	".txt":  "text/plain; charset=utf-8",
}

// pageFile answers with one of the page's embedded files.
func pageFile(r *http.Request) (any, error) {
	name := cmp.Or(r.PathValue("file"), "index.html")
	content, err := page.ReadFile("page/" + name)
	if err != nil {
		return nil, notFound(r)
	}
	return file{mediaType: mediaTypes[path.Ext(name)], content: content}, nil
}
