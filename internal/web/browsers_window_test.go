package web

import (
	"bytes"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"path"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/nqueens/nqueens/internal/testkit"
)

// watcher reports the errors of a page or a worker to the test's server, because WebDriver has no command that
// reads the console. It sends each at once and waits, so that none is lost when the page is left.
const watcher = `{
	const report = (text) => {
		const request = new XMLHttpRequest();
		request.open("POST", "/script-error", false);
		request.send(text);
	};
	// Capturing also catches a script or a style sheet that fails to load, whose event has no message.
	addEventListener("error", (e) => report(e.message ? e.message + " at " + e.filename + ":" + e.lineno :
		"cannot load " + (e.target.src ?? e.target.href)), true);
	addEventListener("unhandledrejection", (e) => report("unhandled rejection: " + e.reason));
	addEventListener("securitypolicyviolation", (e) => report(e.violatedDirective + " forbids " + e.blockedURI));
	console.error = (...values) => report("console.error: " + values.join(" "));
}
`

// plantedErrors makes one error of each kind. It is a file, because browsers keep quiet about a driver's own scripts.
const plantedErrors = `
	Promise.reject(new Error("planted rejection"));
	console.error("planted complaint");
	document.body.setAttribute("style", "color: red");
	throw new Error("planted exception");`

var testScripts = map[string]string{"/watcher.js": watcher, "/planted.js": plantedErrors}

// A window shows the page to one test through WebDriver, as a [tab] does in Chromium.
// The test fails if the page or a worker throws an exception or breaks the security policy.
type window struct {
	*testing.T
	driver  webDriver
	site    site
	address string

	mu           sync.Mutex
	scriptErrors []string
}

// newWindow reuses the browser's one window. A server on a new port gives the page empty storage.
func newWindow(t *testing.T, driver webDriver, s site) *window {
	w := &window{T: t, driver: driver, site: s}
	server := httptest.NewServer(w)
	w.address = server.URL + s.path
	t.Cleanup(func() {
		for _, text := range w.takeScriptErrors() {
			t.Errorf("script error: %s", text)
		}
		// Leaving aborts the page's requests. What it says about that is of no interest, since no user sees it.
		if err := driver.send("POST", "/url", jsonObject{"url": "about:blank"}, nil); err != nil {
			t.Error(err)
		}
		server.Close()
	})
	return w
}

// ServeHTTP serves the site, with the watcher put before all other code of the page and of its workers.
func (w *window) ServeHTTP(out http.ResponseWriter, r *http.Request) {
	switch {
	case r.URL.Path == "/script-error":
		text, _ := io.ReadAll(r.Body)
		w.mu.Lock()
		defer w.mu.Unlock()
		w.scriptErrors = append(w.scriptErrors, string(text))
	case testScripts[r.URL.Path] != "":
		out.Header().Set("Content-Type", "text/javascript")
		fmt.Fprint(out, testScripts[r.URL.Path])
	case r.URL.Path == w.site.path:
		w.serveEdited(out, r, "<title>", `<script src="/watcher.js"></script><title>`)
	case path.Base(r.URL.Path) == "worker.js":
		w.serveEdited(out, r, "", `import "/watcher.js";`)
	default:
		w.site.handler.ServeHTTP(out, r)
	}
}

// serveEdited serves a file with one text replaced. The empty text stands for the start of the file.
func (w *window) serveEdited(out http.ResponseWriter, r *http.Request, old, replacement string) {
	file := httptest.NewRecorder()
	w.site.handler.ServeHTTP(file, r)
	maps.Copy(out.Header(), file.Header())
	out.Header().Del("Content-Length")
	out.WriteHeader(file.Code)
	_, _ = out.Write(bytes.Replace(file.Body.Bytes(), []byte(old), []byte(replacement), 1))
}

// takeScriptErrors returns the errors that have been reported since it was last called.
func (w *window) takeScriptErrors() []string {
	w.mu.Lock()
	defer w.mu.Unlock()
	taken := w.scriptErrors
	w.scriptErrors = nil
	return taken
}

func (w *window) post(command string, params jsonObject, result any) {
	w.Helper()
	testkit.Check(w, w.driver.send("POST", command, params, result))
}

// show loads the page afresh at a link, and waits until its view is drawn.
func (w *window) show(link string) {
	w.Helper()
	w.post("/url", jsonObject{"url": "about:blank"}, nil)
	w.post("/url", jsonObject{"url": w.address + link}, nil)
	w.settle()
}

// settle waits until the page has nothing left to load.
func (w *window) settle() {
	w.Helper()
	w.want(`$("main").dataset.state + " " + $("#busy").hidden`, "ready true")
}

// eval returns the value of a JavaScript expression as text. In it, $ finds an element and $$ lists all that match.
func (w *window) eval(expression string) (value string) {
	w.Helper()
	const frame = `const $ = (s) => document.querySelector(s), $$ = (s) => [...document.querySelectorAll(s)];
		try { return String(%s) } catch (error) { return String(error) }`
	w.post("/execute/sync", jsonObject{"script": fmt.Sprintf(frame, expression), "args": []any{}}, &value)
	return value
}

func (w *window) await(expression, want string, matches func(got, want string) bool) {
	w.Helper()
	for deadline := time.Now().Add(patience); ; time.Sleep(25 * time.Millisecond) {
		got := w.eval(expression)
		if matches(got, want) {
			return
		}
		if time.Now().After(deadline) {
			w.Fatalf("%s = %q, want %q; the page's alert is %q", expression, got, want, w.eval(`$("#alert-text").textContent`))
		}
	}
}

// want waits until an expression has a value.
func (w *window) want(expression string, value any) {
	w.Helper()
	w.await(expression, fmt.Sprint(value), func(got, want string) bool { return got == want })
}

// wantText waits until an element is visible and shows some text.
func (w *window) wantText(selector, text string) {
	w.Helper()
	w.await(fmt.Sprintf("$(%q).checkVisibility({visibilityProperty: true}) && $(%[1]q).textContent", selector), text, strings.Contains)
}

func (w *window) wantCount(selector string, count int) {
	w.Helper()
	w.want(fmt.Sprintf("$$(%q).length", selector), count)
}

// click clicks an element with the mouse. It first lets the page finish loading, which may move the element.
func (w *window) click(selector string) {
	w.Helper()
	w.settle()
	w.want(fmt.Sprintf("$(%q).checkVisibility({visibilityProperty: true}) && !$(%[1]q).disabled", selector), true)
	w.eval(fmt.Sprintf(`$(%q).scrollIntoView({block: "center"})`, selector))
	var element jsonObject
	w.post("/element", jsonObject{"using": "css selector", "value": selector}, &element)
	w.post("/actions", jsonObject{"actions": []jsonObject{{"type": "pointer", "id": "mouse", "actions": []jsonObject{
		{"type": "pointerMove", "origin": element, "x": 0, "y": 0},
		{"type": "pointerDown", "button": 0},
		{"type": "pointerUp", "button": 0},
	}}}}, nil)
}

// These are WebDriver's codes for keys that type no character.
const (
	keyEnter   = "\ue006"
	keyControl = "\ue009"
	keyEnd     = "\ue010"
	keyRight   = "\ue014"
)

// press presses keys one after another. Control stays down until the last of them.
func (w *window) press(keys string) {
	w.Helper()
	var actions, releases []jsonObject
	for key := range strings.SplitSeq(keys, "") {
		actions = append(actions, jsonObject{"type": "keyDown", "value": key})
		release := jsonObject{"type": "keyUp", "value": key}
		if key == keyControl {
			releases = append(releases, release)
		} else {
			actions = append(actions, release)
		}
	}
	w.post("/actions", jsonObject{"actions": []jsonObject{{"type": "key", "id": "keyboard", "actions": append(actions, releases...)}}}, nil)
}

// choose sets a field, as picking from its list would, and waits for what that loads.
func (w *window) choose(selector string, value any) {
	w.Helper()
	w.want(fmt.Sprintf(`($(%q).value = %q, $(%[1]q).dispatchEvent(new Event("change", {bubbles: true})), $(%[1]q).value)`, selector, fmt.Sprint(value)), value)
	w.settle()
}
