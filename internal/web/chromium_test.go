package web

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"

	"github.com/nqueens/nqueens/internal/testkit"
)

// startChromium returns a headless browser, or skips the test if there is none.
func startChromium(t *testing.T) context.Context {
	var path string
	for _, name := range []string{os.Getenv("NQUEENS_CHROMIUM"), "chromium", "chromium-browser", "google-chrome"} {
		if found, err := exec.LookPath(name); err == nil && path == "" {
			path = found
		}
	}
	if path == "" {
		testkit.Missing(t, "Chromium is not on PATH, nor named by NQUEENS_CHROMIUM")
	}
	options := []chromedp.ExecAllocatorOption{
		chromedp.ExecPath(path), chromedp.Headless, chromedp.DisableGPU, chromedp.NoFirstRun,
		chromedp.Flag("no-sandbox", os.Geteuid() == 0), // Chromium refuses to sandbox root
	}
	for _, feature := range []string{"quic", "background-networking", "component-update", "sync", "dev-shm-usage"} {
		options = append(options, chromedp.Flag("disable-"+feature, true))
	}
	allocator, stop := chromedp.NewExecAllocator(context.Background(), options...)
	t.Cleanup(stop)
	browser, stop := chromedp.NewContext(allocator)
	t.Cleanup(stop)
	if err := chromedp.Do(browser); err != nil {
		t.Fatal(err)
	}
	return browser
}

// A site serves one form of the page: with its server, or as static files.
type site struct {
	handler http.Handler
	path    string // of the page's folder
}

func servedSite() site {
	s := newServer("")
	return site{s.handler(s.routes()), "/"}
}

// A tab shows the page to one test, which fails if the page throws an
// exception, breaks its security policy or asks for anything outside its folder.
type tab struct {
	*testing.T
	ctx     context.Context
	address string

	down atomic.Bool  // while set, the server drops every request
	gate sync.RWMutex // while locked, requests to the routes and for the engine wait
}

// A pageTest is a test that drives the page.
type pageTest struct {
	name string
	run  func(*tab)
}

func runInBrowser(t *testing.T, s site, tests []pageTest) {
	chromium := startChromium(t)
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) { test.run(newTab(chromium, t, s)) })
	}
}

// hold keeps requests waiting until release is called.
func (b *tab) hold() (release func()) {
	b.gate.Lock()
	release = sync.OnceFunc(b.gate.Unlock)
	b.Cleanup(release)
	return release
}

// newTab reuses the browser's one window, since a new one costs more than most
// tests. A server on a new port gives the page empty storage.
func newTab(browser context.Context, t *testing.T, s site) *tab {
	ctx, stopListening := context.WithCancel(browser)
	b := &tab{T: t, ctx: ctx}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.HasPrefix(r.URL.Path, "/api/") || strings.HasSuffix(r.URL.Path, "engine.bin") {
			b.gate.RLock()
			defer b.gate.RUnlock()
		}
		if b.down.Load() {
			panic(http.ErrAbortHandler)
		}
		s.handler.ServeHTTP(w, r)
	}))
	t.Cleanup(server.Close)
	b.address = server.URL + s.path
	b.speak("en-US")
	b.do(chromedp.EmulateViewport(1000, 620))
	messages, requests := chromedp.Console(ctx), chromedp.Events(ctx, network.RequestWillBeSent)
	done := make(chan struct{})
	go func() {
		defer func() { done <- struct{}{} }()
		for message, err := range messages {
			if err == nil && !strings.HasPrefix(message.Text, "Failed to load resource") { // a refusal, which tests ask for
				t.Errorf("the console says: %v", message)
			}
		}
	}()
	go func() {
		defer func() { done <- struct{}{} }()
		for sent, err := range requests {
			if err == nil && !strings.HasPrefix(sent.Request.URL, b.address) {
				t.Errorf("the page asked for %s", sent.Request.URL)
			}
		}
	}()
	t.Cleanup(func() {
		b.do(chromedp.Navigate("about:blank"))
		stopListening()
		<-done
		<-done
	})
	return b
}

func (b *tab) do(actions ...chromedp.Action[chromedp.Void]) {
	b.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, patience)
	defer cancel()
	if err := chromedp.Do(ctx, actions...); err != nil {
		b.Fatal(err)
	}
}

// open follows a link within the page, which it loads first if need be.
func (b *tab) open(address string) {
	b.Helper()
	if b.eval("location.origin + location.pathname") == b.address {
		b.eval(fmt.Sprintf(`($("main").dataset.state = "loading", location.hash = %q)`, address)) // its event comes later
	} else {
		b.do(chromedp.Navigate(b.address + address))
	}
}

// show opens a link, and waits until its view is drawn.
func (b *tab) show(address string) {
	b.Helper()
	b.open(address)
	b.settle()
}

// settle waits until the page has nothing left to load.
func (b *tab) settle() {
	b.Helper()
	b.want(`$("main").dataset.state + " " + $("#busy").hidden`, "ready true")
}

// speak sets the languages that the browser's user prefers.
func (b *tab) speak(languages string) {
	b.Helper()
	params := emulation.SetUserAgentOverrideParams{UserAgent: "test", AcceptLanguage: languages}
	_, err := chromedp.Call(b.ctx, emulation.SetUserAgentOverride, params)
	testkit.Check(b, err)
}

// eval returns the value of a JavaScript expression as text. In it, $ finds an
// element and $$ lists all that match.
func (b *tab) eval(expression string) string {
	b.Helper()
	const frame = `(($, $$) => { try { return String(%s) } catch (error) { return String(error) } })
		((s) => document.querySelector(s), (s) => [...document.querySelectorAll(s)])`
	ctx, cancel := context.WithTimeout(b.ctx, patience)
	defer cancel()
	value, err := chromedp.Run(ctx, chromedp.Evaluate[string](fmt.Sprintf(frame, expression)))
	if err != nil {
		b.Fatalf("%s: %v", expression, err)
	}
	return value
}

func (b *tab) await(expression, want string, matches func(got, want string) bool) {
	b.Helper()
	for deadline := time.Now().Add(patience); ; time.Sleep(15 * time.Millisecond) {
		got := b.eval(expression)
		if matches(got, want) {
			return
		}
		if time.Now().After(deadline) {
			b.Fatalf("%s = %q, want %q", expression, got, want)
		}
	}
}

// want waits until an expression has a value.
func (b *tab) want(expression string, value any) {
	b.Helper()
	b.await(expression, fmt.Sprint(value), func(got, want string) bool { return got == want })
}

// wantText waits until an element is visible and shows some text.
func (b *tab) wantText(selector, text string) {
	b.Helper()
	b.await(fmt.Sprintf("$(%q).checkVisibility({visibilityProperty: true}) && $(%[1]q).textContent", selector), text, strings.Contains)
}

func (b *tab) wantHidden(selector string) {
	b.Helper()
	b.want(fmt.Sprintf("$(%q).checkVisibility({visibilityProperty: true})", selector), false)
}

// wantInSight waits until each element is wholly on the screen, with nothing over it and no box cutting it.
func (b *tab) wantInSight(selectors ...string) {
	b.Helper()
	for _, selector := range selectors {
		b.want(fmt.Sprintf(`((e, r = e.getBoundingClientRect()) => r.height > 8 && e.scrollHeight <= e.clientHeight + 1 &&
			[[r.left + 6, r.top + 4], [r.right - 6, r.bottom - 4]].every((p) => e.contains(document.elementFromPoint(...p))))($(%q))`,
			selector), true)
	}
}

func (b *tab) wantCount(selector string, count int) {
	b.Helper()
	b.want(fmt.Sprintf("$$(%q).length", selector), count)
}

// point returns the place on the screen that lies a share of the way across an element.
func (b *tab) point(selector string, share float64) (x, y float64) {
	b.Helper()
	b.want(fmt.Sprintf("$(%q).checkVisibility({visibilityProperty: true})", selector), true)
	b.eval(fmt.Sprintf(`$(%q).scrollIntoView({block: "nearest"})`, selector))
	place := b.eval(fmt.Sprintf(`((r) => [r.x + r.width * %v, r.y + r.height / 2].join(" "))($(%q).getBoundingClientRect())`, share, selector))
	if _, err := fmt.Sscan(place, &x, &y); err != nil {
		b.Fatalf("%s is at %q", selector, place)
	}
	return x, y
}

func (b *tab) click(selector string, options ...chromedp.MouseOption) {
	b.Helper()
	x, y := b.point(selector, 0.5)
	b.do(chromedp.MouseClickXY(x, y, options...))
}

func (b *tab) press(keys string, modifiers ...chromedp.Modifier) {
	b.Helper()
	b.do(chromedp.KeyEvent(keys, chromedp.KeyModifiers(modifiers...)))
}

// choose sets a field, as picking from its list or typing in it would.
func (b *tab) choose(selector string, value any) {
	b.Helper()
	b.want(fmt.Sprintf(`($(%q).value = %q, $(%[1]q).dispatchEvent(new Event("change", {bubbles: true})), $(%[1]q).value)`, selector, fmt.Sprint(value)), value)
}
