package web

import (
	"fmt"
	"strings"

	"github.com/chromedp/chromedp/kb"

	"github.com/nqueens/nqueens/internal/bugs"
)

// paste does what Ctrl+V does on Play.
func (b *tab) paste(text string) {
	b.Helper()
	b.eval(`$("#paste").close()`)
	b.eval(fmt.Sprintf(`((data) => (data.setData("text", %q),
		document.dispatchEvent(new ClipboardEvent("paste", {clipboardData: data}))))(new DataTransfer())`, text))
}

const pasteVerdict = "#paste-verdict"

func testPasteGrades(b *tab) {
	b.show("#play")
	b.paste("Solution 1: 0 2 4 1 3\nSolution 2: 0 3 1 4 4\nSolution 3: 0 2 4 1 3\nSolution 4: 1 3 0 2 4\n")
	b.wantText(pasteVerdict, "n = 5: 2 right, 1 wrong, 1 repeated, 8 missing.")
	b.wantCount(pasteVerdict+" .good", 0)
	b.wantText("#paste-caption", "Board 2, on line 2, is wrong")
	b.wantCount("#paste-board .attack", 2)
	for _, caption := range []string{"Board 3, on line 3, repeats", "lacks", "Board 1, on line 1, is a solution", "5 of 5. Board 4"} {
		b.click("#paste-next")
		b.wantText("#paste-caption", caption)
		b.wantCount("#paste-board .attack", 0)
	}
	b.click("#paste-previous")
	b.click("#paste-open")
	b.want("location.hash", "#play?n=5&queens=a5,c4,e3,b2,d1")

	// The verdict is there to return to, but goes as soon as the text changes.
	b.click("#play-paste")
	b.wantText(pasteVerdict, "8 missing")
	b.click("#paste-text")
	b.press("0")
	b.want(`$("#paste-verdict").textContent`, "")
	b.wantHidden("#paste-samples")

	b.paste("1 3 0 2\n2 0 3 1")
	b.wantText(pasteVerdict+" .good", "Every solution, exactly once")
	b.paste("n = 4\n2\nn = 5\n12\nn = 6\n4\nn = 7\n46")
	b.wantText(pasteVerdict, "✕ n = 5: The total is 10, not 12.")
	b.wantText(pasteVerdict+" .cause", "mirror: Half of the first row")
	b.click(pasteVerdict + " a")
	b.wantText(explanation, "Place a queen at (0,2)")
	b.want(`$("#paste").open`, false)
}

func testPasteOtherThings(b *tab) {
	b.show("#play")
	b.paste("92")
	b.wantText(pasteVerdict, "✓ n = 8: The total is 92.")
	b.wantText(pasteVerdict, "that of the open board")
	b.choose("#paste [name=n]", 9)
	b.click("#paste-load")
	b.wantText(pasteVerdict, "✕ n = 9: The total is 352, not 92.")

	b.paste("0 2 4 1 3\n1 3 0 2 4")
	b.wantText(pasteVerdict, "Some solutions are missing")
	b.choose("#paste-task", "some")
	b.click("#paste-load")
	b.wantText(pasteVerdict, "Every board is a solution")

	b.paste("https://example.org/queens/#play?n=6&queens=b6")
	b.wantText("#play-status", "1 of 6")
	b.paste("b4 d5")
	b.want("location.hash", "#play?n=6&givens=b4,d5")

	b.paste("def solve(n):\n    print([1, 3, 0, 2])\n")
	b.wantText("#paste-message", "nqueens judge queens.py")
	b.paste("Total: <b>9</b> or 2 solutions")
	b.wantText("#paste-message", "cannot tell")
	b.wantCount("#paste b", 0)
}

func testCausesLinkToLearn(b *tab) {
	// Each cause has a part of the marked line in Java, and a part of the step's explanation.
	want := map[string][2]string{
		"alias":             {"attacked = copy(saved)", "take back"},
		"early-base-case":   {"boards.add", "Solution 1"},
		"no-undo":           {"anti[a] = false", "take back"},
		"erased-marks":      {"attacked = copy(saved)", "take back"},
		"early-return":      {"// undo", "take back"},
		"same-list":         {"boards.add(draw())", "Solution 1"},
		"one-diagonal":      {"!diag[d] && !anti[a]", "same anti-diagonal"},
		"no-column-test":    {"!cols[col]", "same column"},
		"previous-row-only": {"isSafe", "Try (2,0): same column as the queen at (0,0)"},
		"abs-index":         {"diag[d] = anti[a] = true", "(1,2)"},
		"short-loop":        {"isSafe", "Try (1,3): safe"},
		"narrow-mask":       {"cols |= c", ",8)"},
		"mirror":            {"// place", "(0,2)"},
		"stale-state":       {"boards.add", "Solution 1"},
	}
	for _, cause := range bugs.Causes {
		if want[cause.Name][0] == "" {
			b.Fatalf("this test lacks %s", cause.Name)
		}
		b.show("#learn?" + cause.Lesson)
		b.wantText(markedLine, want[cause.Name][0])
		b.wantText(explanation, want[cause.Name][1])
	}
}

func testStopAPaste(b *tab) {
	b.show("#play")
	b.click("#play-paste")
	for _, stop := range []func(){func() { b.click("#paste-stop") }, func() { b.press(kb.Escape) }} {
		// Neither the server nor a worker of the static site answers until the paste has been stopped.
		release := b.hold()
		b.eval(`(window.post = Worker.prototype.postMessage,
			Worker.prototype.postMessage = function (call) { if (!call.url) post.call(this, call) })`)
		b.choose("#paste-text", strings.Repeat("1 3 0 2\n", 3))
		b.click("#paste-load")
		b.wantText("#paste-stop", "Stop")
		stop()
		b.wantText("#paste-message:not(.bad)", "Stopped")
		b.wantHidden("#paste-stop")
		b.want(`$("#paste-verdict").textContent`, "")
		release()
		b.eval("Worker.prototype.postMessage = post")
		b.click("#paste-load")
		b.wantText(pasteVerdict, "2 repeated")
	}
	b.press(kb.Escape)
	b.want(`$("#paste").open`, false)
}
