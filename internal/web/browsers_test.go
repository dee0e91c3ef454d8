package web

import (
	"fmt"
	"strings"
	"testing"

	"github.com/nqueens/nqueens/internal/testkit"
)

// mainFlows are what most visitors do. The tests in Chromium cover these and all the details.
var mainFlows = []struct {
	name string
	run  func(*window)
}{
	{"Learn", learnFlow},
	{"LocalSearch", localSearchFlow},
	{"Race", raceFlow},
	{"Browse", browseFlow},
	{"Play", playFlow},
	{"Paste", pasteFlow},
	{"Chinese", chineseFlow},
	{"PlantedErrors", plantedErrorsFlow},
}

// TestOtherBrowsers runs the main flows in Firefox and in WebKit, on both forms of the page.
func TestOtherBrowsers(t *testing.T) {
	testkit.Slow(t)
	served := servedSite()
	static, _ := compileSite(t)
	t.Run("Firefox", func(t *testing.T) { runMainFlows(t, startFirefox(t), served, static) })
	t.Run("WebKit", func(t *testing.T) { runMainFlows(t, startWebKit(t), served, static) })
}

func runMainFlows(t *testing.T, driver webDriver, served, static site) {
	for _, flow := range mainFlows {
		t.Run("Server/"+flow.name, func(t *testing.T) { flow.run(newWindow(t, driver, served)) })
		t.Run("Static/"+flow.name, func(t *testing.T) { flow.run(newWindow(t, driver, static)) })
	}
}

func learnFlow(w *window) {
	w.show("#learn")
	w.wantText(learnPosition, "Step 0 of 19,924")
	w.click(action("learn", "forward"))
	w.wantText(learnPosition, "Step 1 ")
	w.press(keyRight + keyRight)
	w.wantText(explanation, "Try (1,0): same column as the queen at (0,0)")
	w.wantText(markedLine, "// try")
	w.click(action("learn", "next"))
	w.wantText(explanation, "Solution 1: (0,0) (1,4) (2,7) (3,5) (4,2) (5,6) (6,1) (7,3)")
	w.wantCount("#learn-board .queen", 8)
	w.want(`((box) => Math.min(box.width, box.height) > 200)($("#learn-board").getBoundingClientRect())`, true)

	w.choose("#learn-algorithm", "shift")
	w.choose("#learn-n", 4)
	w.wantText(learnPosition, "Step 0 of 50")
	w.choose("#learn-player select", 30)
	w.click(action("learn", "play"))
	w.wantText(explanation, "The search is over")
	w.want(`location.hash.startsWith("#learn?algorithm=shift&n=4&step=50&")`, true)
}

func localSearchFlow(w *window) {
	w.show("#learn?algorithm=hill-climbing&n=8&seed=2")
	w.wantCount("#learn-board .score", 56)
	w.click(action("learn", "forward"))
	w.wantText(learnPosition, "Step 1 ")
	w.wantCount("#learn-board .move, #learn-board .ghost", 2)
	w.press(keyEnd)
	w.wantText(explanation, "Solved")
	w.wantCount("#learn-board .attack", 0)
	w.want(`$("#learn-score .past").getBoundingClientRect().width > 50`, true)
}

func raceFlow(w *window) {
	const results = `$$(".lane").map((lane) => lane.ariaLabel + " " + lane.querySelector(".result").textContent).join("; ")`
	w.show("#race?algorithms=backtrack,shift&n=5&work=300&speed=3000")
	w.want(results, "backtrack 74% done; shift ⚑ 1st at 291")
	w.wantText("#race-chart", "checkerboard")
	w.want(`$$("#race-chart .bar").some((bar) => bar.offsetWidth > 0)`, true)
	w.click(action("race", "play"))
	w.want(results, "backtrack ⚑ 2nd at 405; shift ⚑ 1st at 291")
}

func browseFlow(w *window) {
	w.show("#play")
	w.click("#browse-link")
	w.wantText("#browse-summary", "92 solutions")
	w.wantCount(".card", 24)
	w.click("#browse-pager .next")
	w.wantText(".card b", "#25")
	w.click("#browse-grouped")
	w.want(`$$(".class").map((group) => group.querySelectorAll(".card").length).sort().join("")`, "488888888888")
	w.eval("history.back()")
	w.wantCount(".card", 24)
}

func playFlow(w *window) {
	w.show("#play")
	w.click(cell("b4"))
	w.click(cell("d6"))
	w.wantText("#play-status", "d6 and b4 attack each other")
	w.press(keyControl + "z")
	w.wantText("#play-status", "1 of 8 queens")

	// Nauck's puzzle has two completions, and only one without a7.
	w.click(cell("d5"))
	w.click("#play-heat")
	w.wantText("#play-heat-note", "2 completions")
	w.click("#play-block")
	w.click(cell("a7"))
	w.wantText("#play-heat-note", "1 completion")
	w.click("#play-hint")
	w.want(fmt.Sprintf("$(%q).ariaLabel", cell("e8")), "e8, hint, 1 completion")

	w.click("#play-puzzle")
	w.wantText("#play-status", "exactly one solution")
	w.wantText("#play-heat-note", "1 completion")
	w.click("#play-solve")
	w.wantText("#play-status", "Solved")
	w.wantCount("#play-board .queen", 8)
}

func pasteFlow(w *window) {
	const verdict = "1 right, 1 wrong"
	w.show("#play")
	w.click("#play-paste")
	w.click("#paste-text")
	w.press("0 2 4 1 3" + keyEnter + "0 3 1 4 4")
	w.press(keyControl + "ac") // This fills the clipboard, for the second way to paste.
	w.click("#paste-load")
	w.wantText("#paste-verdict", verdict)
	w.wantCount("#paste-board .attack", 2)
	w.click("#paste-open")
	w.wantText("#play-status", "attack each other")
	w.wantCount("#play-board .queen", 5)
	w.want(`$("#paste").open`, false)

	w.show("#play")
	w.click(cell("a1"))
	w.wantText("#play-status", "1 of 8 queens")
	w.press(keyControl + "v")
	w.wantText("#paste-verdict", verdict)
}

func chineseFlow(w *window) {
	w.show("#play?n=4&queens=a1,b2")
	w.click("#language")
	w.want("document.documentElement.lang + document.title", "zh-CN试玩 · N 皇后")
	w.wantText("#play-status", "b2 和 a1 在同一副对角线上，互相攻击。")

	// The choice is remembered when the page is loaded again.
	w.show("#learn?step=3")
	w.wantText(explanation, "尝试 (1,0)：与 (0,0) 的皇后在同一列上，剪枝。")
	w.click("#browse-link")
	w.wantText("#browse-summary", "）和 1 类")
}

// plantedErrorsFlow makes sure that this browser reports each kind of error, since the other flows rely on that.
func plantedErrorsFlow(w *window) {
	w.show("#play?n=4")
	w.eval(`document.head.append(Object.assign(document.createElement("script"), {src: "/planted.js"}))`)
	var reported string
	for _, want := range []string{"planted exception", "planted rejection", "planted complaint", "style-src"} {
		eventually(w.T, want+" is reported", func() bool {
			reported += strings.Join(w.takeScriptErrors(), "\n")
			return strings.Contains(reported, want)
		})
	}
}
