package web

import (
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/nqueens/nqueens/internal/testkit"
)

func TestPageWithAFailingServer(t *testing.T) {
	testkit.Slow(t)
	runInBrowser(t, servedSite(), []pageTest{
		{"Play", testPlayWithoutAServer},
		{"Views", testViewsWithoutAServer},
		{"Loading", testLoading},
		{"ChoicesWhileLoading", testChoicesWhileLoading},
	})
}

// retry starts the server again, and presses the button.
func (b *tab) retry() {
	b.Helper()
	b.wantText("#alert", "Try again")
	b.down.Store(false)
	b.click("#alert-retry")
	b.settle()
	b.wantHidden("#alert")
}

func testPlayWithoutAServer(b *tab) {
	b.show("#play?n=4&queens=b4,d3,a2,c1")
	b.wantText("#play-status", "Solved")
	b.down.Store(true)
	b.click(cell("c1"))
	b.click(cell("b1"))
	b.wantText("#alert", "The server does not answer")
	b.want(`$("#play-status").textContent`, "4 of 4 queensNot checked yet.")
	b.wantCount("#play-board.solved, #play-board .attacked", 0)
	b.retry()
	b.wantText("#play-status", "attack each other")

	// The next move that is answered also ends the failure.
	b.down.Store(true)
	b.click(cell("b1"))
	b.wantText("#alert", "does not answer")
	b.down.Store(false)
	b.click(cell("c1"))
	b.wantText("#play-status", "Solved")
	b.wantHidden("#alert")
}

func testViewsWithoutAServer(b *tab) {
	b.show("#learn?n=4&step=7")
	b.down.Store(true)
	b.choose("#learn-algorithm", "shift")
	b.wantText("#alert", "does not answer")
	for _, stale := range []string{"#learn-board", explanation, "#learn-counts", "#learn-state", "#learn-tree"} {
		b.wantHidden(stale)
	}
	b.down.Store(false)
	b.press(kb.ArrowRight) // the player tries again too
	b.wantText(learnPosition, "Step 1 of 50")
	b.wantHidden("#alert")

	b.down.Store(true)
	b.press(kb.End)
	b.wantHidden("#learn-board")
	b.retry()
	b.wantText(explanation, "The search is over")

	b.show("#browse")
	b.down.Store(true)
	b.choose("#browse-n", 6)
	b.wantText("#alert", "does not answer")
	b.wantHidden("#browse-summary")
	b.wantHidden(".card")
	b.retry()
	b.wantText("#browse-summary", "4 solutions")

	for _, link := range [][3]string{
		{"#learn?algorithm=arrays&n=5&step=9&speed=3&language=go", learnPosition, "Step 9 "},
		{"#race?algorithms=arrays,shift&n=4&work=50&speed=3", "#race-player .position", "Work 50 "},
		{"#browse?n=8&page=2", ".card b", "#25"},
		{"#play?n=5&queens=a1", "#play-status", "No attacks"},
	} {
		b.down.Store(true)
		b.open(link[0])
		b.wantText("#alert", "does not answer")
		b.want("location.hash", link[0])
		b.retry()
		b.wantText(link[1], link[2])
	}
}

func testLoading(b *tab) {
	b.show("#learn?n=4&speed=100")
	release := b.hold()
	b.choose("#learn-algorithm", "shift")
	b.wantText(learnPosition, "Loading")
	b.wantText("#busy", "Working")
	b.want(`getComputedStyle($("#learn-board")).opacity < 0.5`, true)
	b.click(action("learn", "play"))
	b.want(fmt.Sprintf("$(%q).ariaLabel", action("learn", "play")), "Pause")
	release()
	b.wantText(explanation, "The search is over")

	release = b.hold()
	b.choose("#learn-n", 5)
	before := b.box("#learn-n")
	b.click("#busy-stop")
	b.wantText("#alert.stopped", "Stopped")
	b.want(boxOf("#learn-n"), before)
	release()
	b.retry()
	b.wantText(learnPosition, "Step 0 ")
}

func testChoicesWhileLoading(b *tab) {
	b.show("#browse")
	for view, link := range map[string]string{"learn": "#learn?n=4", "race": "#race?n=4"} {
		player := "#" + view + "-player"
		release := b.hold()
		b.open(link)
		b.wantText(player+" .position", "Loading")
		b.choose(player+" select", 30)
		x, y := b.point(player+" input", 0.5)
		b.do(chromedp.MouseClickXY(x, y))
		release()
		b.settle()
		b.want(fmt.Sprintf(`((e) => Math.round(10 * e.value / e.max))($("%s input"))`, player), 5)
		b.want(fmt.Sprintf(`$("%s select").value + location.hash.includes("speed=30")`, player), "30true")
	}
}

// TestStaticSite builds the site with the documented command, and serves it from a folder deep in a plain file server.
func TestStaticSite(t *testing.T) {
	testkit.Slow(t)
	static, folder := compileSite(t)
	var spoil atomic.Pointer[spoiler]
	files := site{http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if s := spoil.Load(); s != nil && strings.HasSuffix(r.URL.Path, s.file) {
			w.Header().Set("Cache-Control", "no-store")
			s.serve(w, testkit.Must(os.ReadFile(filepath.Join(folder, s.file))))
		} else {
			w.Header().Set("Cache-Control", "no-cache")
			static.handler.ServeHTTP(w, r)
		}
	}), static.path}
	runInBrowser(t, files, slices.Concat(pageTests, usabilityTests, []pageTest{
		{"Download", testEngineDownload},
		{"BrokenDownload", func(b *tab) { testBrokenDownloads(b, &spoil) }},
		{"LongWork", testLongWorkInWorkers},
	}))
}

func testEngineDownload(b *tab) {
	release := b.hold()
	b.open("#browse?n=6")
	b.wantText("#download", "Loading the solver")
	b.down.Store(true)
	release()
	b.wantText("#alert", "could not be loaded")
	b.want("location.hash", "#browse?n=6")
	b.retry()
	b.wantText("#browse-summary", "4 solutions")
	b.want(`$("#download-progress").position`, 1)
	b.wantHidden("#download")

	// From now on the page needs no server, even if it would like to start more workers.
	b.down.Store(true)
	b.show("#race?n=6&work=99999")
	b.wantCount(".lane.finished", 4)
}

// A spoiler answers for one file of the static site, whose true content it is given.
type spoiler struct {
	file  string
	serve func(w http.ResponseWriter, content []byte)
}

func testBrokenDownloads(b *tab, spoil *atomic.Pointer[spoiler]) {
	defer spoil.Store(nil)
	missing := func(w http.ResponseWriter, _ []byte) { w.WriteHeader(http.StatusNotFound) }
	for _, s := range []spoiler{
		{"engine.bin", missing},
		{"engine.bin", func(w http.ResponseWriter, content []byte) { _, _ = w.Write(content[:len(content)/2]) }},
		{"engine.bin", func(w http.ResponseWriter, _ []byte) { _, _ = w.Write([]byte("<p>Log in to this network")) }},
		{"worker.js", missing},
	} {
		spoil.Store(&s)
		b.do(chromedp.Navigate("about:blank"))
		b.open("#play?n=4&queens=b4,d3,a2,c1")
		b.wantText("#alert", "could not be loaded")
		b.wantHidden("#download")
		spoil.Store(nil)
		b.retry()
		b.wantText("#play-status", "Solved")
	}
}

func testLongWorkInWorkers(b *tab) {
	// Each move abandons a long count. If those kept their workers, none would be left for the verdict.
	b.open("#play?n=17&heat=true")
	for move := range 5 {
		b.wantText("#play-heat-note", "Counting")
		b.click(cell("a1"))
		b.wantText("#play-status", []string{"1 of 17 queensNo attacks", "0 of 17 queensPlace them"}[move%2])
	}

	// With two of every three light diagonals excluded, the search can neither finish nor rule out a completion.
	var antis []string
	for sum := 1; sum < 126; sum += 6 {
		antis = append(antis, fmt.Sprint(sum), fmt.Sprint(sum+2))
	}
	b.show("#play?n=64&excluded_antis=" + strings.Join(antis, ","))
	b.click("#play-hint")
	b.wantText("#play-status", "the search takes more than 5s")

	b.open("#play?n=16&heat=true")
	b.wantText("#play-heat-note", "14,772,512 completions")

	// Nothing can interrupt the timing of brute force there, so it must not start.
	b.open("#race?n=8")
	b.wantText("#race-chart", "too slow to try past n = 5")
}

// compileSite builds the static site. Its server has only files, so every answer must come from WebAssembly.
func compileSite(t *testing.T) (_ site, folder string) {
	folder = t.TempDir()
	build := exec.CommandContext(t.Context(), "go", "run", "./internal/web/site", folder)
	build.Dir = testkit.Root(t)
	if output, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	const path = "/any/path/"
	return site{http.StripPrefix(path, http.FileServer(http.Dir(folder))), path}, folder
}
