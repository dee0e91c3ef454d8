package web

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/nqueens/nqueens"
	"github.com/nqueens/nqueens/internal/lesson"
	"github.com/nqueens/nqueens/internal/testkit"
	"github.com/nqueens/nqueens/textbook"
)

const (
	explanation = "#learn-explanation"
	markedLine  = "#learn-source [aria-current]"
	shownSource = `$$("#learn-source li").map((line) => line.textContent + "\n").join("")`
)

func testListings(b *tab) {
	b.show("#learn?algorithm=arrays&n=4&step=1")
	b.want(`$("#learn-language").value`, "java")
	for _, listing := range lesson.Listings("arrays") {
		b.choose("#learn-language", listing.Language)
		b.want(shownSource, listing.Source)
		b.wantText(markedLine, " try")
		b.want("location.hash", "#learn?algorithm=arrays&n=4&step=1&speed=3&language="+listing.Language)
	}
	b.show("#learn?algorithm=shift&n=4&step=2&language=python")
	b.wantText(markedLine, "# place")
	b.press("n")
	b.wantText(markedLine, "# solution")
	b.press(kb.ArrowRight)
	b.wantText(markedLine, "# undo")

	for _, name := range []string{"clipboard-read", "clipboard-write"} {
		params := browser.SetPermissionParams{Permission: &browser.PermissionDescriptor{Name: name}, Setting: "granted"}
		_, err := chromedp.CallBrowser(b.ctx, browser.SetPermission, params)
		testkit.Check(b, err)
	}
	b.eval("window.clipboard = navigator.clipboard")
	for _, listing := range lesson.Listings("shift")[:2] {
		b.choose("#learn-language", listing.Language)
		b.click("#learn-copy")
		b.wantText("#learn-copy", "Copied")
		b.want("(clipboard.readText().then((text) => window.copied = text), window.copied)", listing.Source)
		// The second copy is made as at a plain http address.
		b.eval(`Object.defineProperty(navigator, "clipboard", {value: undefined})`)
	}

	// The choice outlasts an algorithm that has no listings.
	b.choose("#learn-algorithm", "dancing-links")
	b.want(`$("#learn-language").value`, "traced")
	b.choose("#learn-algorithm", "bitset")
	b.want(`$("#learn-language").value`, "python")
}

func testRemainingColumns(b *tab) {
	const remaining = `$$("#learn-state .cells").map((row) => [...row.querySelectorAll("span")].map((s) => s.textContent).join(""))`
	b.show("#learn?algorithm=forward-checking&n=4&step=2")
	b.want(remaining, "♛,23,13,12")
	b.press(kb.ArrowRight)
	b.wantText(explanation, "Try (1,2): row 1 has the fewest squares left, 2.")
	b.press(kb.ArrowRight)
	b.wantText(explanation, "No square is left in row 2.")
	b.want(remaining, "♛,♛,,1")

	b.show("#race?algorithms=forward-checking,dancing-links&n=6&work=999999")
	b.want(`$$(".lane.finished dl div:first-child dd").map((count) => count.textContent)`, "4,4")
}

// attackingPairs counts by brute force.
func attackingPairs(cols []int) (pairs int) {
	for row, col := range cols {
		for above, other := range cols[:row] {
			if attacks(nqueens.Square{Row: row, Col: col}, nqueens.Square{Row: above, Col: other}) {
				pairs++
			}
		}
	}
	return pairs
}

// shownColumns reads the queens off Learn's board.
func (b *tab) shownColumns() (cols []int) {
	for field := range strings.SplitSeq(b.eval(`$$("#learn-board .queen").map((q) => q.getAttribute("x"))`), ",") {
		cols = append(cols, testkit.Must(strconv.Atoi(field)))
	}
	return cols
}

func testLocalSearches(b *tab) {
	for _, search := range textbook.LocalSearches() {
		b.show("#learn?n=8&seed=2&algorithm=" + search.Name())
		b.want(shownSource, search.Source())
		start := b.shownColumns()
		b.press(kb.ArrowRight)
		b.wantText(learnPosition, "Step 1 ")
		cols := b.shownColumns()
		b.want(`$("#learn-counts dd").textContent`, attackingPairs(cols))
		b.wantCount("#learn-board .attack", attackingPairs(cols))
		b.wantCount(markedLine, 1)
		b.want(`$("#learn-score .past").getAttribute("d").split("L").length`, 2)

		var scores []string
		for i := range 64 {
			moved := slices.Clone(cols)
			moved[i/8] = i % 8
			if cols[i/8] != i%8 && search.Name() != "genetic" {
				scores = append(scores, strconv.Itoa(attackingPairs(moved)))
			}
		}
		b.want(`$$("#learn-board .score").map((score) => score.textContent)`, strings.Join(scores, ","))
		if search.Name() == "genetic" {
			b.wantText("#learn-state", "Parent 2")
		} else if !slices.Equal(cols, start) {
			b.wantCount("#learn-board .move, #learn-board .ghost", 2)
		}

		b.press(kb.ArrowLeft)
		b.wantText(learnPosition, "Step 0 ")
		if back := b.shownColumns(); !slices.Equal(back, start) {
			b.Errorf("%s: a step back shows %d, want %d", search.Name(), back, start)
		}
		b.press(kb.End)
		b.wantText(explanation, "Solved")
		if end := b.shownColumns(); attackingPairs(end) > 0 {
			b.Errorf("%s: %d is called solved", search.Name(), end)
		}
	}

	b.show("#learn?algorithm=hill-climbing&n=3&step=99999")
	b.wantText(explanation, "No solution exists")
	b.wantCount("#learn-board.solved", 0)
	b.choose("#learn-sideways", 100)
	b.want("location.hash.includes('seed=1&sideways=100&step=0')", true)
	b.click("#learn-new-seed")
	b.want(fmt.Sprintf("location.hash.includes(`seed=${$(%q).value}&`) && !location.hash.includes('seed=1&')", "#learn-seed"), true)
}

func testPressWhileItReloads(b *tab) {
	b.show("#learn?algorithm=annealing&speed=1")
	b.click("#learn-seed")
	b.press("7")
	// Going down on the triangle ends the typing, and the new run has loaded before the button comes up.
	x, y := b.point(action("learn", "play")+" svg", 0.5)
	b.do(chromedp.MouseEvent(chromedp.MousePressed, x, y, chromedp.ButtonLeft, chromedp.ClickCount(1)))
	b.want(`/seed=(17|71)&/.test(location.hash)`, true)
	b.settle()
	b.do(chromedp.MouseEvent(chromedp.MouseReleased, x, y, chromedp.ButtonLeft, chromedp.ClickCount(1)))
	b.want(fmt.Sprintf("$(%q).ariaLabel", action("learn", "play")), "Pause")
}

func testMenusNameTheRun(b *tab) {
	b.show("#learn?algorithm=hill-climbing&seed=7&sideways=20")
	b.eval(`$("#learn-seed").value = ""`)
	b.choose("#learn-algorithm", "backtrack")
	b.choose("#learn-n", 4)
	b.wantText(learnPosition, "Step 0 of 94")
	b.choose("#learn-algorithm", "annealing")
	b.choose("#learn-algorithm", "hill-climbing")
	b.want(`location.hash.split("&step")[0]`, "#learn?algorithm=hill-climbing&n=4&seed=7&sideways=20")
}

func testStateOfShift(b *tab) {
	const masks = `$$("#learn-state .name").map((name) => name.textContent.trim()).filter((name) => /cols|free/.test(name))`
	b.show("#learn?algorithm=shift&n=4&step=21&language=java")
	b.wantText(markedLine, "boards.add")
	b.want(masks, "cols = 0xf,free = 0x0")
	b.wantText("#learn-state", "row 4")
	b.press(kb.ArrowRight)
	b.wantText(markedLine, "free -= queen")
	b.want(masks, "cols = 0xb,free = 0x0")
	b.wantText("#learn-state", "row 3")
}

func testStuck(b *tab) {
	for run, why := range map[string]string{
		"hill-climbing&n=8": "no sideways move is left",
		"hill-climbing&n=2": "no sideways move is left. No solution exists for n = 2.",
		"min-conflicts&n=3": "used up its moves",
		"annealing&n=3":     "too cold",
		"genetic&n=2":       "used up its generations",
	} {
		history := call[lesson.History](b, "/api/local/history?seed=1&algorithm="+run, "")
		b.show(fmt.Sprintf("#learn?algorithm=%s&seed=1&step=%d", run, history.Starts[1]-2))
		b.wantText(explanation, why)
		b.wantCount("#learn-board .best", 0)
	}
	b.show("#learn?algorithm=annealing&n=3")
	b.wantText(explanation, "No solution exists for n = 3")
}
