package web

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"
)

// patience bounds every wait. It is long because a passing test never uses it up.
const patience = 90 * time.Second

// samples has a good request for each route.
var samples = map[string]struct{ target, body string }{
	"/{$}":               {"/", ""},
	"/{file}":            {"/main.js", ""},
	"/api/setup":         {"/api/setup", ""},
	"/api/outline":       {"/api/outline?n=4", ""},
	"/api/frames":        {"/api/frames?n=4&from=3", ""},
	"/api/local/history": {"/api/local/history?n=4", ""},
	"/api/local/frames":  {"/api/local/frames?n=4&from=1", ""},
	"/api/generate":      {"/api/generate?n=5", ""},
	"/api/compare":       {"/api/compare?n=1", ""},
	"/api/solutions":     {"/api/solutions?n=4", ""},
	"/api/download":      {"/api/download?cols=1,3,0,2", ""},
	"/api/check":         {"/api/check", `{"n":4}`},
	"/api/heat":          {"/api/heat", `{"n":4}`},
	"/api/solve":         {"/api/solve", `{"n":4}`},
	"/api/read":          {"/api/read", "1 3 0 2"},
}

// newRequest makes a GET, or a POST if there is a body, as the page would send it.
func newRequest(target, body string) *http.Request {
	method := http.MethodGet
	if body != "" {
		method = http.MethodPost
	}
	return httptest.NewRequest(method, "http://127.0.0.1:8092"+target, strings.NewReader(body))
}

func (s *server) record(r *http.Request) *httptest.ResponseRecorder {
	w := httptest.NewRecorder()
	s.handler(s.routes()).ServeHTTP(w, r)
	return w
}

// call returns the reply to a request that must succeed.
func call[Reply any](t testing.TB, target, body string) (reply Reply) {
	t.Helper()
	w := newServer("").record(newRequest(target, body))
	if err := json.Unmarshal(w.Body.Bytes(), &reply); w.Code != http.StatusOK || err != nil {
		t.Fatalf("%s %s: status %d, %v: %.200s", target, body, w.Code, err, w.Body)
	}
	return reply
}

func wantRefusal(t *testing.T, w *httptest.ResponseRecorder, status int, message string) {
	t.Helper()
	var reply struct{ Error string }
	if err := json.Unmarshal(w.Body.Bytes(), &reply); err != nil || w.Code != status || !strings.Contains(reply.Error, message) {
		t.Errorf("got %d %.200s, want %d with an error that says %q", w.Code, w.Body, status, message)
	}
}

func TestEveryRouteIsGuarded(t *testing.T) {
	s := newServer("")
	for _, route := range s.routes() {
		t.Run(route.path, func(t *testing.T) {
			sample, ok := samples[route.path]
			if !ok {
				t.Fatal("the route has no sample request")
			}
			send := func(change func(*http.Request)) *httptest.ResponseRecorder {
				r := newRequest(sample.target, sample.body)
				change(r)
				w := s.record(r)
				if policy := w.Header().Get("Content-Security-Policy"); !strings.HasPrefix(policy, "default-src 'none';") || strings.Contains(policy, "unsafe") {
					t.Errorf("Content-Security-Policy = %q", policy)
				}
				return w
			}
			if w := send(func(r *http.Request) { r.Header.Set("Origin", "http://"+r.Host) }); w.Code != http.StatusOK {
				t.Errorf("a good request got %d %s", w.Code, w.Body)
			}
			wantRefusal(t, send(func(r *http.Request) { r.Host = "foreign.example:8092" }), 403, `host "foreign.example:8092"`)
			for _, origin := range []string{"http://foreign.example", "http://127.0.0.1:9", "null"} {
				wantRefusal(t, send(func(r *http.Request) { r.Header.Set("Origin", origin) }), 403, origin)
			}
			wantRefusal(t, send(func(r *http.Request) { r.Method = http.MethodDelete }), 405, "takes "+route.method)
			wantRefusal(t, send(func(r *http.Request) { r.Body = io.NopCloser(strings.NewReader(strings.Repeat(" ", maxBodyBytes+1))) }), 413, "1 MiB")

			linked := send(func(r *http.Request) { r.Header.Set("Sec-Fetch-Site", "cross-site") })
			if sample.target != "/" {
				wantRefusal(t, linked, 403, "another site")
			} else if linked.Code != http.StatusOK {
				t.Errorf("a link to the page from another site got %d", linked.Code)
			}

			if route.searches {
				left, leave := context.WithCancelCause(t.Context())
				leave(errors.New("the client left"))
				if _, err := route.answer(newRequest(sample.target, sample.body).WithContext(left)); !errors.Is(err, context.Cause(left)) {
					t.Errorf("after the client left, the error is %v", err)
				}
			}
		})
	}
}

func TestEveryRouteIsDocumented(t *testing.T) {
	doc, err := os.ReadFile("../../docs/web.md")
	if err != nil {
		t.Fatal(err)
	}
	var want []string
	for _, route := range newServer("").routes() {
		want = append(want, route.method+" "+strings.TrimSuffix(route.path, "{$}"))
	}
	var got []string
	for _, row := range regexp.MustCompile("(?m)^\\| `([A-Z]+ /.*?)`").FindAllSubmatch(doc, -1) {
		got = append(got, string(row[1]))
	}
	if fmt.Sprint(got) != fmt.Sprint(want) {
		t.Errorf("docs/web.md lists\n%q, want\n%q", got, want)
	}
}

func TestHosts(t *testing.T) {
	local := &net.TCPAddr{IP: net.ParseIP("192.0.2.1"), Port: 8092}
	for host, want := range map[string]bool{
		"localhost:8092": true, "LOCALHOST": true, "127.0.0.1:9000": true, "[::1]:8092": true,
		"teacher.example:8092": true, "192.0.2.1:8092": true,
		"": false, "192.0.2.2:8092": false, "localhost.foreign.example": false, "127.0.0.1.foreign.example:8092": false,
	} {
		r := newRequest("/", "").WithContext(context.WithValue(t.Context(), http.LocalAddrContextKey, local))
		r.Host = host
		if got := newServer("teacher.example").isOwnHost(r); got != want {
			t.Errorf("isOwnHost(%q) = %v, want %v", host, got, want)
		}
	}
}

func TestBadInput(t *testing.T) {
	for _, test := range []struct {
		target, body string
		status       int
		message      string
	}{
		{"/nowhere.js", "", 404, `nothing at "/nowhere.js"`},
		{"/api/nowhere", "{}", 404, "nothing at"},
		{"/..%2Fserver.go", "", 404, "nothing at"},
		{"/api/setup?n=8", "", 400, `no parameter "n"`},
		{"/api/outline", "", 400, `n must be a whole number from 1 to 12, not ""`},
		{"/api/outline?n=0", "", 400, `not "0"`},
		{"/api/outline?n=13", "", 400, `not "13"`},
		{"/api/outline?n=4&n=5", "", 400, "given 2 times"},
		{"/api/outline?n=%zz", "", 400, "invalid URL escape"},
		{"/api/outline?n=4&algorithm=magic", "", 400, `no algorithm "magic"`},
		{"/api/outline?n=6&algorithm=any-squares", "", 400, "up to n = 5, not 6"},
		{"/api/frames?n=9&algorithm=one-per-row", "", 400, "up to n = 8, not 9"},
		{"/api/frames?n=4&from=-1", "", 400, "from must be"},
		{"/api/frames?n=4&from=99999999999999999999", "", 400, "from must be"},
		{"/api/frames?n=4&stride=0", "", 400, "stride must be"},
		{"/api/frames?n=4&count=257", "", 400, "from 1 to 256"},
		{"/api/frames?n=4&clock=wall", "", 400, "clock must be step or work"},
		{"/api/local/history?n=8&algorithm=shift", "", 400, "shift"},
		{"/api/local/history?n=13", "", 400, "from 1 to 12"},
		{"/api/local/frames?n=8&seed=-1", "", 400, "seed must be"},
		{"/api/generate?n=3", "", 400, "no solution, and so no puzzle"},
		{"/api/generate?n=65", "", 400, "from 1 to 64"},
		{"/api/compare?n=13", "", 400, "from 1 to 12"},
		{"/api/solutions?n=13", "", 400, "from 1 to 12"},
		{"/api/solutions?n=8&page=5", "", 400, "page must be from 1 to 4"},
		{"/api/solutions?n=8&grouped=yes", "", 400, "grouped must be"},
		{"/api/download", "", 400, "cols must be"},
		{"/api/download?cols=1,x", "", 400, "cols must be"},
		{"/api/download?cols=0,7", "", 400, "7"},
		{"/api/download?cols=0&format=png", "", 400, "format must be"},
		{"/api/check", "[", 400, "must be a JSON object"},
		{"/api/check", `{"n":4} {}`, 400, "more follows"},
		{"/api/check", `{"n":"4"}`, 400, "n cannot be a JSON string"},
		{"/api/check", `{"n":4,"kings":[]}`, 400, "kings"},
		{"/api/check", `{"n":65}`, 400, "from 1 to 64, not 65"},
		{"/api/check", `{"n":4,"queens":[[1]]}`, 400, "a square is [row, col]"},
		{"/api/check", `{"n":4,"queens":[[1,null]]}`, 400, "a square is [row, col]"},
		{"/api/heat", `{"n":4,"queens":[[4,0]]}`, 400, "off the 4 × 4 board"},
		{"/api/solve", `{"n":4,"excluded_diags":[4]}`, 400, "off the board"},
		{"/api/read", "\n", 400, "holds no board"},
		{"/api/read", ".X..\n...Q\nQ...\n..Q.", 400, "--x-means"},
		{"/api/read?x-means=king", "0", 400, "queen, empty or blocked"},
		{"/api/read?base=2", "0", 400, "base must be"},
		{"/api/read?from=svg", "0", 400, "svg"},
		{"/api/read", "n = 1000000000;", 422, "it is a puzzle; the page draws only"},
		{"/api/read", "[[],[]]", 400, "does not show its size"},
		{"/api/read", `{"n":8,"excluded_diag":0}`, 400, "the nearest field is excluded_diags"},
		{"/api/read", "n = 8\nrow+col=8", 400, "no known form"},
		{"/api/read", "1 3 0 2\nSegmentation fault", 400, "reports an error"},
	} {
		t.Run(test.target+" "+test.body, func(t *testing.T) {
			wantRefusal(t, newServer("").record(newRequest(test.target, test.body)), test.status, test.message)
		})
	}
}

func FuzzRequest(f *testing.F) {
	s := newServer("")
	s.requestTime, s.searchTime = 20*time.Millisecond, 10*time.Millisecond
	routes := s.routes()
	for i, route := range routes {
		_, query, _ := strings.Cut(samples[route.path].target, "?")
		f.Add(uint(i), query, samples[route.path].body)
		f.Add(uint(i), "", `{"n":6,"queens":[[0,1]],"blocks":[[2,2]],"excluded_diags":[-1],"excluded_antis":[3]}`)
	}
	f.Fuzz(func(t *testing.T, i uint, query, body string) {
		route := routes[i%uint(len(routes))]
		r := newRequest(samples[route.path].target, body)
		r.Method, r.URL.RawQuery = route.method, query
		if w := s.record(r); w.Code != http.StatusOK && (!json.Valid(w.Body.Bytes()) || w.Code/100 != 4 && w.Code != errBusy.status) {
			t.Errorf("got %d %s", w.Code, w.Body)
		}
	})
}

func TestPageFiles(t *testing.T) {
	files, err := fs.Glob(page, "page/*")
	if err != nil || len(files) == 0 {
		t.Fatal(files, err)
	}
	for _, name := range files {
		w := newServer("").record(newRequest(strings.TrimPrefix(name, "page"), ""))
		if w.Code != http.StatusOK || w.Header().Get("Content-Type") == "" {
			t.Errorf("%s: status %d, type %q", name, w.Code, w.Header().Get("Content-Type"))
		}
		if strings.Contains(strings.ReplaceAll(w.Body.String(), "http://www.w3.org/2000/svg", ""), "://") {
			t.Errorf("%s names another host", name)
		}
	}
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(patience); !holds(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}

// endless is a position whose heat map is not refused, and takes many seconds.
const endless = `{"n":18}`

func TestConcurrencyIsBoundedAndWorkStopsWhenClientsLeave(t *testing.T) {
	s := newServer("")
	s.requestTime, s.heatTime = time.Hour, time.Hour
	s.requests, s.cores = make(chan struct{}, 3), make(chan struct{}, 1)
	site := httptest.NewServer(s.handler(s.routes()))
	defer site.Close()
	ctx, leave := context.WithCancel(t.Context())
	defer leave()
	var clients sync.WaitGroup
	search := func() {
		r, _ := http.NewRequestWithContext(ctx, http.MethodPost, site.URL+"/api/heat", strings.NewReader(endless))
		if response, err := site.Client().Do(r); err == nil {
			response.Body.Close()
			t.Errorf("an endless search answered %s", response.Status)
		}
	}

	clients.Go(search)
	eventually(t, "the search has the core", func() bool { return len(s.cores) == 1 })
	if w := s.record(newRequest("/api/check", endless)); w.Code != http.StatusOK {
		t.Errorf("with every core busy, a quick route got %d", w.Code)
	}
	soon, cancel := context.WithTimeoutCause(ctx, 50*time.Millisecond, errBusy)
	defer cancel()
	wantRefusal(t, s.record(newRequest("/api/solve", `{"n":1}`).WithContext(soon)), 503, "too busy")

	clients.Go(search)
	clients.Go(search)
	eventually(t, "the others wait", func() bool { return len(s.requests) == 3 })
	wantRefusal(t, s.record(newRequest("/api/setup", "")), 503, "too busy")

	leave()
	clients.Wait()
	eventually(t, "all work has stopped", func() bool { return len(s.requests)+len(s.cores) == 0 })
}

func TestTimeIsBounded(t *testing.T) {
	s := newServer("")
	s.heatTime = 10 * time.Millisecond
	wantRefusal(t, s.record(newRequest("/api/heat", endless)), 422, "more than 10ms; place more queens")
	s.heatTime = time.Hour
	wantRefusal(t, s.record(newRequest("/api/heat", `{"n":30}`)), 400, "too many completions to count here; place more")
	s.requestTime = 10 * time.Millisecond
	wantRefusal(t, s.record(newRequest("/api/heat", endless)), 503, "too busy")
}

// serve runs Serve on a free loopback port until the test ends, or stop is called.
func serve(t *testing.T) (url string, stop func()) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithCancelCause(context.Background())
	served := make(chan error)
	go func() { served <- Serve(ctx, listener, "") }()
	stop = sync.OnceFunc(func() {
		cause := errors.New("the test is over")
		cancel(cause)
		if err := <-served; !errors.Is(err, cause) {
			t.Errorf("Serve returned %v, want %v", err, cause)
		}
	})
	t.Cleanup(stop)
	return "http://" + listener.Addr().String(), stop
}

func TestServeBoundsHeaders(t *testing.T) {
	url, _ := serve(t)
	for padding, want := range map[int]int{1: http.StatusOK, 2 * maxHeaderBytes: http.StatusRequestHeaderFieldsTooLarge} {
		response, err := http.Get(url + "/?" + strings.Repeat("x", padding))
		if err != nil {
			t.Fatal(err)
		}
		response.Body.Close()
		if response.StatusCode != want {
			t.Errorf("with %d bytes of query, status = %d, want %d", padding, response.StatusCode, want)
		}
	}
}
