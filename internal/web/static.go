package web

import (
	"context"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"runtime"
	"strings"
	"time"
)

// Files returns the page's own files, in a folder named page, for building the static site.
func Files() fs.FS { return page }

// StaticPolicy is the Content-Security-Policy of the static site, whose page also compiles WebAssembly.
const StaticPolicy = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; img-src 'self'; " +
	"connect-src 'self'; base-uri 'none'; form-action 'none'"

// Answer replies to one request as the server would, without a network. The target
// is relative to the page, as in "api/outline?n=8".
func Answer(method, target, body string) (status int, text string) {
	s := newServer("")
	// WebAssembly counts many times slower than the vector kernels, and keeps nobody else waiting.
	s.heatTime, s.requestTime = 2*time.Minute, 3*time.Minute
	w := httptest.NewRecorder()
	url := "http://localhost/" + target
	r, err := http.NewRequestWithContext(context.Background(), method, url, strings.NewReader(body))
	if err != nil {
		return http.StatusBadRequest, ""
	}
	s.handler(s.routes()).ServeHTTP(w, r)
	return w.Code, w.Body.String()
}

// A yieldingContext lets its own timer run whenever it is asked for its error. WebAssembly
// has one thread and never preempts a goroutine, so otherwise a busy search would not time out.
type yieldingContext struct{ context.Context }

func (c yieldingContext) Err() error {
	if runtime.GOARCH == "wasm" {
		runtime.Gosched()
	}
	return c.Context.Err()
}
