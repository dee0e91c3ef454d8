package web

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/accessibility"
	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/nqueens/nqueens/internal/lesson"
	"github.com/nqueens/nqueens/internal/testkit"
	"github.com/nqueens/nqueens/textbook"
)

// pageTests hold for both forms of the page.
var pageTests = []pageTest{
	{"Learn", testLearn},
	{"PlayByMouse", testPlayByMouse},
	{"PasteGrades", testPasteGrades},
}

// usabilityTests also hold for both forms. They go into the details, and count as slow.
var usabilityTests = []pageTest{
	{"Race", testRace},
	{"Browse", testBrowse},
	{"Paste", testPaste},
	{"Mistakes", testMistakes},
	{"LearnEveryAlgorithm", testLearnEveryAlgorithm},
	{"LearnTwelveMillionSteps", testLearnTwelveMillionSteps},
	{"Listings", testListings},
	{"RemainingColumns", testRemainingColumns},
	{"LocalSearches", testLocalSearches},
	{"PlayByKeyboard", testPlayByKeyboard},
	{"NewPuzzle", testNewPuzzle},
	{"Phone", testPhone},
	{"Theme", testTheme},
	{"FitsOnAPhone", testFitsOnAPhone},
	{"KeysAfterAClick", testKeysAfterAClick},
	{"Back", testBack},
	{"PasteOptions", testPasteOptions},
	{"Readout", testReadout},
	{"NothingMisleads", testNothingMisleads},
	{"LanguageSwitch", testLanguageSwitch},
	{"NoEnglishInChinese", testNoEnglishInChinese},
	{"Stop", testStop},
	{"PasteOtherThings", testPasteOtherThings},
	{"CausesLinkToLearn", testCausesLinkToLearn},
	{"StopAPaste", testStopAPaste},
	{"ClearKeepsThePuzzle", testClearKeepsThePuzzle},
	{"HintAtABlock", testHintAtABlock},
	{"PlayOnAPhone", testPlayOnAPhone},
	{"PressWhileItReloads", testPressWhileItReloads},
	{"MenusNameTheRun", testMenusNameTheRun},
	{"StateOfShift", testStateOfShift},
	{"Stuck", testStuck},
	{"LearnHoldsStill", testLearnHoldsStill},
	{"RaceExplains", testRaceExplains},
	{"ChartFits", testChartFits},
	{"SmallThings", testSmallThings},
}

func TestPage(t *testing.T) { runInBrowser(t, servedSite(), pageTests) }

func TestPageIsUsable(t *testing.T) {
	testkit.Slow(t)
	runInBrowser(t, servedSite(), usabilityTests)
}

const (
	learnPosition = "#learn-player .position"
	learnCounts   = `$$("#learn-counts dd").map((count) => count.textContent).join(" ")`
)

func action(view, name string) string { return fmt.Sprintf("#%s-player [data-action=%s]", view, name) }

func cell(name string) string { return fmt.Sprintf(`#play-grid [aria-label^="%s,"]`, name) }

func (b *tab) wantCell(name, facts string) {
	b.Helper()
	b.want(fmt.Sprintf("$(%q).ariaLabel", cell(name)), name+", "+facts)
}

func testLearn(b *tab) {
	b.open("#learn?language=traced")
	b.wantText(learnPosition, "Step 0 of 19,924")
	b.press(kb.ArrowRight + kb.ArrowRight + kb.ArrowRight)
	b.wantText("#learn-explanation", "Try (1,0): same column as the queen at (0,0)")
	b.want(`["x1", "y1", "x2", "y2"].map((end) => Math.floor($("#learn-board .attack").getAttribute(end)))`, "0,0,0,1")
	b.wantText("#learn-source [aria-current]", "b.try(")
	b.wantCount("#learn-tree .on-path, #learn-tree .failed", 3)
	b.click(action("learn", "back"))
	b.wantText("#learn-source [aria-current]", "b.place(")
	b.wantCount("#learn-board .attack", 0)

	b.click(action("learn", "next"))
	b.wantText("#learn-explanation", "Solution 1: (0,0) (1,4) (2,7) (3,5) (4,2) (5,6) (6,1) (7,3)")
	b.wantText("#learn-counts dd", "876")
	b.wantCount("#learn-board .queen", 8)
	b.press("nnp")
	b.wantText("#learn-explanation", "Solution 2:")

	b.want(`location.hash.includes("step=" + $("#learn-player input").value + "&")`, true)
	b.do(chromedp.Reload())
	b.wantText("#learn-explanation", "Solution 2:")

	b.press(kb.Home + " ")
	b.want(`$("#learn-player input").value > 0`, true)
	b.click(action("learn", "play"))
	b.want(fmt.Sprintf("$(%q).ariaLabel", action("learn", "play")), "Start playing")
	b.choose("#learn-player input", 17000)
	b.choose("#learn-player select", 10000)
	b.click(action("learn", "play"))
	b.wantText("#learn-explanation", "The search is over")
	b.want(learnCounts, "15,720 2,056 92 46,752")
}

func testLearnEveryAlgorithm(b *tab) {
	b.open("#learn?n=4&language=traced")
	b.wantText(learnPosition, "Step 0")
	// What each shows as set, on the solution 1 3 0 2.
	set := map[string]int{"any-squares": 4, "one-per-row": 4, "backtrack": 4, "attack-map": 12, "arrays": 12, "bitset": 12, "shift": 8}
	for _, a := range textbook.Exhaustive() {
		b.choose("#learn-algorithm", a.Name())
		b.want(`$$("#learn-source li").map((line) => line.textContent + "\n").join("")`, a.Source())
		b.want(`$("#learn-n").length`, lesson.WatchMaxN(a))
		b.wantText(learnPosition, "Step 0")
		b.press("n")
		b.want(`$("#learn-explanation").textContent.match(/Solution 1|\(\d,\d\)/g).sort()`, "(0,1),(1,3),(2,0),(3,2),Solution 1")
		b.wantText("#learn-source [aria-current]", "b.found()")
		b.wantCount("#learn-state .set", set[a.Name()])
	}
}

func testLearnTwelveMillionSteps(b *tab) {
	if testing.Short() {
		b.Skip("the run is long")
	}
	b.open("#learn?n=12&step=11830444")
	b.wantText(learnPosition, "Step 11,830,444 of 11,830,444")
	b.want(learnCounts, "10,103,868 856,188 14,200 45,396,914")

	// The picture follows the thumb while it is still held.
	mouse := func(event input.DispatchMouseEventType, share float64) {
		x, y := b.point("#learn-player input", share)
		b.do(chromedp.MouseEvent(event, x, y, chromedp.ButtonLeft, chromedp.ClickCount(1)))
	}
	const millions = `Math.floor($("#learn-player .position").textContent.split(" ")[1].replaceAll(",", "") / 1e6)`
	mouse(chromedp.MousePressed, 0.8)
	b.want(millions, 9)
	mouse(chromedp.MouseMoved, 0.13)
	b.want(millions, 1)
	mouse(chromedp.MouseReleased, 0.13)
	b.want(`$("#learn-player .position").textContent.replaceAll(",", "").split(" ")[1] === $("#learn-player input").value`, true)
}

func testRace(b *tab) {
	const results = `$$(".lane").map((lane) => lane.ariaLabel + " " + lane.querySelector(".result").textContent).join("; ")`
	b.open("#race?algorithms=backtrack,shift&n=5&work=300")
	b.want(results, "backtrack 74% done; shift ⚑ 1st at 291")
	b.wantText("#race-chart", "53,130 boards")
	b.wantText("#race-chart", "dancing-links")
	b.want(`$$("#race-chart .bar").filter((bar) => bar.offsetWidth > 0).length >= 7`, true)

	b.click("#race-algorithms [value=shift]")
	b.wantText("#alert", "two algorithms or more")
	b.want(`$("#race-algorithms [value=shift]").checked`, true)
	b.click("#race-algorithms [value=any-squares]")
	b.wantCount(".lane", 3)
	b.choose("#race-player input", 75000)
	b.choose("#race-player select", 30000)
	b.click(action("race", "play"))
	b.want(results, "any-squares ⚑ 3rd at 82,775; backtrack ⚑ 2nd at 405; shift ⚑ 1st at 291")
	b.want(`$$(".lane dl div:first-child dd").map((count) => count.textContent)`, "10,10,10")
	b.want("location.hash", "#race?algorithms=any-squares,backtrack,shift&n=5&work=82775&speed=30000")

	b.eval(`($("#race-n").value = 6, $("#race-n").dispatchEvent(new Event("change")))`)
	b.wantText("#alert", "any-squares races on boards up to 5 × 5")
	b.want(`$("#race-n").value`, 5)
}

func testBrowse(b *tab) {
	b.open("#browse")
	b.wantText("#browse-summary", "92 solutions. Turns and flips sort them into 12 classes: 11 of size 8 and 1 of size 4.")
	b.wantCount(".card", 24)
	b.click("#browse-pager .next")
	b.wantText(".card b", "#25")
	b.choose("#browse-pager input", 4)
	b.wantCount(".card", 20)
	b.click("#browse-grouped")
	b.want(`$$(".class").map((group) => group.querySelectorAll(".card").length).sort().join("")`, "488888888888")
	b.want("location.hash", "#browse?n=8&grouped=true&page=1")

	b.choose("#browse-n", 3)
	b.wantText("#browse-summary", "no way to place 3 queens")
	b.choose("#browse-n", 4)
	b.wantCount(".card", 2)
	folder := b.TempDir()
	if _, err := chromedp.CallBrowser(b.ctx, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{Behavior: browser.SetDownloadBehaviorBehaviorAllow, DownloadPath: folder}); err != nil {
		b.Fatal(err)
	}
	for label, want := range map[string]struct{ name, content string }{"SVG": {"queens-1-3-0-2.svg", "</svg>"}, "Text": {"queens-1-3-0-2.txt", ".Q..\n...Q\nQ...\n..Q.\n"}} {
		b.click(fmt.Sprintf(`[aria-label="Download solution 1 as %s"]`, label))
		eventually(b.T, want.name+" is saved", func() bool {
			content, _ := os.ReadFile(filepath.Join(folder, want.name))
			return strings.Contains(string(content), want.content)
		})
	}
}

func testPlayByMouse(b *tab) {
	b.open("#play")
	b.click(cell("b4"))
	b.click(cell("d6"))
	b.wantText("#play-status", "d6 and b4 attack each other along their anti-diagonal")
	b.wantCount("#play-board .attack", 1)
	b.click("#play-hint")
	b.wantText("#play-status", "Take back the queen on d6")
	b.click("#play-undo")
	b.wantCell("d6", "attacked")

	// Nauck's puzzle has two completions, and only one without a7.
	b.click(cell("d5"))
	b.click("#play-heat")
	b.wantText("#play-heat-note", "2 completions")
	b.wantCell("e8", "2 completions")
	b.wantText(cell("c8"), "0")
	b.click(cell("a7"), chromedp.ButtonRight)
	b.wantCell("a6", "1 completion")
	b.click(cell("a7"))
	b.wantText("#play-status", "a7 is blocked")
	b.want("location.hash", "#play?n=8&queens=b4,d5&my_blocks=a7&heat=true")

	b.click("#play-hint")
	b.wantCell("e8", "hint, 1 completion")
	b.click("#play-solve")
	b.wantText("#play-status", "Solved")
	b.wantCell("a6", "queen")
	b.click("#play-undo")
	b.wantCount("#play-board .queen", 2)
	b.click("#play-redo")
	b.wantCount("#play-board .queen", 8)

	// A view keeps its state while another is shown, and the Back button returns to it.
	b.click("#browse-link")
	b.wantText("#browse-summary", "92")
	b.click("#play-link")
	b.wantText("#play-status", "Solved")
	b.eval("history.back()")
	b.wantText("#browse-summary", "92")
}

func testPlayByKeyboard(b *tab) {
	b.open("#play?n=4")
	b.wantText("#play-status", "0 of 4 queens")
	b.press(strings.Repeat(kb.Tab, 7))
	b.want("document.activeElement.ariaLabel", "a4, empty")
	b.press("b" + kb.ArrowRight + kb.Enter + kb.ArrowDown + kb.End + " " + kb.ArrowDown + kb.Home + "q" + kb.PageDown + "q")
	b.wantCell("a1", "queen, in a clash")
	b.press(kb.Delete + kb.ArrowRight + kb.ArrowRight + "q")
	b.wantText("#play-status", "Solved")
	b.wantCell("a4", "blocked")
	b.press("z", chromedp.ModifierCtrl)
	b.wantText("#play-status", "3 of 4 queens")
	b.press(kb.Tab + kb.Enter)
	b.wantText("#play-status", "a queen on c1")
}

func testPaste(b *tab) {
	b.open("#play")
	b.wantText("#play-status", "0 of 8 queens")
	b.click("#play-paste")
	b.choose("#paste-text", ".X..\n...Q\nQ...\n..Q.")
	b.click("#paste-load")
	b.wantText("#paste-message", "say which with “X means” queen, empty or blocked")
	b.choose("#paste [name=x-means]", "queen")
	b.click("#paste-load")
	b.wantText("#play-status", "Solved")
	b.want(`$("#paste").open`, false)

	b.paste("0 2 4 1 3")
	b.wantText("#play-status", "5 queens, and none")
	b.click("#play-undo")
	b.want("location.hash", "#play?n=4&queens=b4,d3,a2,c1")
	b.paste("<img src=x>")
	b.wantText("#paste-message", "<img")
	b.wantCount("img", 0)
}

func testPhone(b *tab) {
	b.do(chromedp.EmulateViewport(320, 640, chromedp.EmulateMobile, chromedp.EmulateTouch))
	for _, view := range [][3]string{
		{"#learn?algorithm=bitset&n=9&step=500", learnPosition, "Step 500"},
		{"#race?n=4", "#race-chart", "shift"},
		{"#browse?n=7", "#browse-summary", "40 solutions"},
		{"#play?n=5&queens=a1&excluded_diags=1", "#play-status", "1 of 5"},
	} {
		b.open(view[0])
		b.wantText(view[1], view[2])
		b.want("document.documentElement.scrollWidth", 320)
		b.wantEveryControlNamed()
	}
	b.do(chromedp.TapXY(b.point(cell("c4"), 0.5)))
	b.wantCell("c4", "queen")
	b.do(chromedp.TapXY(b.point("#play-block", 0.5)))
	b.do(chromedp.TapXY(b.point(cell("e2"), 0.5)))
	b.wantCell("e2", "blocked")
	b.wantCell("a4", "excluded")
}

// wantEveryControlNamed reads the page as a screen reader would.
func (b *tab) wantEveryControlNamed() {
	b.Helper()
	tree, err := chromedp.Call(b.ctx, accessibility.GetFullAXTree, accessibility.GetFullAXTreeParams{})
	if err != nil {
		b.Fatal(err)
	}
	controls := 0
	for _, node := range tree.Nodes {
		if node.Ignored || node.Role == nil {
			continue
		}
		switch role := strings.Trim(string(node.Role.Value), `"`); role {
		case "button", "link", "radio", "checkbox", "combobox", "slider", "spinbutton", "gridcell", "image", "progressbar":
			if controls++; node.Name == nil || string(node.Name.Value) == `""` {
				b.Errorf("at %s, a %s has no name", b.eval("location.hash"), role)
			}
		}
	}
	if controls < 10 {
		b.Errorf("found only %d controls", controls)
	}
}

func testTheme(b *tab) {
	const isDark = `getComputedStyle(document.body).backgroundColor.match(/\d+/)[0] < 128`
	b.open("#browse?n=1")
	for _, scheme := range []string{"light", "dark"} {
		features := []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}}
		if _, err := chromedp.Call(b.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: features}); err != nil {
			b.Fatal(err)
		}
		b.want(isDark, scheme == "dark")
	}
	b.wantText("#browse-summary", "1 solution")
	b.click("#theme")
	b.do(chromedp.Reload())
	b.wantText("#browse-summary", "1 solution")
	b.want(isDark, false)
}

func testMistakes(b *tab) {
	for _, link := range [][2]string{
		{"#<b>", "there is no view"},
		{"#learn?algorithm=%3Cimg%20src=x%3E", "no algorithm “<img src=x>”"},
		{"#learn?algorithm=any-squares&n=6", "from 1 to 5, not “6”"},
		{"#browse?n=8&page=9", "page must be from 1 to 4"},
		{"#play?n=4&queens=e5", "“e5” is not a square"},
		{"#play?n=4&excluded_antis=99", "from 0 to 6, not “99”"},
		{"#learn?language=cobol", "no language “cobol”"},
		{"#race?algorithms=shift,genetic", "no algorithm “genetic” here"},
		{"#play?n=4&givens=z9", "“z9” is not a square"},
	} {
		b.open(link[0])
		b.wantText("#alert", link[1])
		b.wantCount("img", 0)
	}
	b.wantText("#play-status", "0 of 4 queens")
}

func testNewPuzzle(b *tab) {
	b.show("#play?heat=true")
	b.click("#play-puzzle")
	b.wantText("#play-status", "exactly one solution")
	b.wantText("#play-heat-note", "1 completion.")
	link := b.eval("location.hash")
	givens := strings.Split(b.eval(`new URLSearchParams(location.hash).get("givens")`), ",")

	b.do(chromedp.Reload())
	b.wantCount("#play-board .given", len(givens))
	b.click(cell(givens[0]))
	b.wantText("#play-status", "is given, and cannot be moved")
	b.press(kb.Delete + "b")
	b.wantCell(givens[0], "given queen")
	b.click("#play-solve")
	b.wantText("#play-status", "Solved")
	b.click("#play-clear")
	b.want("location.hash", link)
	b.click("#play-empty")
	b.wantCount("#play-board .queen", 0)

	// Taking back the given a1 would help, but it is not the player's to take.
	b.show("#play?n=4&givens=a1")
	b.click("#play-hint")
	b.wantText("#play-status", "This board has no solution")
	b.show("#play?n=3")
	b.click("#play-puzzle")
	b.wantText("#play-status", "no solution, and so no puzzle")
}
