package web

import (
	"fmt"
	"strings"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

func testFitsOnAPhone(b *tab) {
	for range 2 { // in English and in Chinese
		for _, screen := range [][2]int64{{390, 720}, {360, 640}, {720, 390}, {640, 360}} {
			b.do(chromedp.EmulateViewport(screen[0], screen[1], chromedp.EmulateMobile, chromedp.EmulateTouch))
			show := func(address string) {
				b.show(address)
				b.eval("scrollTo(0, 0)")
				b.want("document.documentElement.scrollWidth", screen[0])
			}
			for _, run := range []string{
				"bitset&step=11046&language=java", "one-per-row&n=6&step=99999", "forward-checking&step=9", "annealing&step=20",
			} {
				show("#learn?algorithm=" + run)
				b.wantInSight("#learn-board", explanation+" span", markedLine, "#learn-algorithm", action("learn", "play"))
			}

			show("#play?n=8")
			b.click("#play-hint")
			b.wantCount("#play-board .hinted", 1)
			b.wantInSight("#play-grid", ".advice", "#play-hint")

			show("#race?algorithms=one-per-row,backtrack,attack-map,arrays,bitset,dancing-links,shift&n=5&work=99999")
			b.wantText("#race-standing", "shift")
			b.wantInSight("#race-standing")
			b.click("#race-choice summary")
			b.wantInSight("#race-algorithms")
			b.click(action("race", "end"))
			b.wantInSight("#race-standing")
			b.eval(`$$(".lane dd").forEach((count) => count.textContent = "16,777,216")`)
			b.want(`$$(".lane, .lane *").filter((e) => e.scrollWidth > e.clientWidth + 1).length`, 0)

			show("#browse?n=8")
			b.click("#browse-bottom-pager .next")
			b.wantText(".card b", "#25")
			b.want("scrollY", 0)
		}
		b.click("#language")
	}
}

// pick chooses from a list as the mouse does, which leaves the focus on it.
func (b *tab) pick(selector string, value any) {
	b.Helper()
	b.eval(fmt.Sprintf(`($(%q).dispatchEvent(new PointerEvent("pointerdown")), $(%[1]q).focus())`, selector))
	b.choose(selector, value)
}

func testKeysAfterAClick(b *tab) {
	playButton := fmt.Sprintf("$(%q).ariaLabel", action("learn", "play"))
	b.show("#learn?speed=1")
	for selector, value := range map[string]string{"#learn-n": "6", "#learn-algorithm": "arrays", "#learn-language": "cpp"} {
		b.press(kb.Home)
		b.pick(selector, value)
		b.press(kb.ArrowRight)
		b.wantText(learnPosition, "Step 1 ")
		b.want(fmt.Sprintf("$(%q).value", selector), value)
	}
	b.click(action("learn", "start"))
	b.press(" ")
	b.want(playButton, "Pause")
	b.press(" ")
	b.want(playButton, "Start playing")

	// A button that the keyboard reached is still pressed by Space.
	b.click(action("learn", "next"))
	b.press(kb.Tab + " ")
	b.wantText(explanation, "The search is over")

	b.show("#race?n=4&speed=1")
	b.click("#race-algorithms [value=bitset]")
	b.press(" ")
	b.wantCount(".lane", 5)
	b.want(fmt.Sprintf("$(%q).ariaLabel", action("race", "play")), "Pause")
}

func testBack(b *tab) {
	back := func() { b.eval("history.back()") }
	b.show("#learn?n=4&step=5")
	b.choose("#learn-algorithm", "shift")
	b.wantText(learnPosition, "Step 0 ")
	back()
	b.wantText(learnPosition, "Step 5 ")
	b.want(`$("#learn-algorithm").value`, "backtrack")

	b.show("#race?n=4")
	b.click("#race-algorithms [value=bitset]")
	b.wantCount(".lane", 5)
	back()
	b.wantCount(".lane", 4)

	b.show("#browse")
	b.click("#browse-pager .next")
	b.wantText(".card b", "#25")
	back()
	b.want(`$(".card b").textContent`, "#1")

	b.show("#play?n=6&queens=a1,b3")
	b.click("#play-clear")
	b.wantText("#play-status", "0 of 6")
	back()
	b.wantText("#play-status", "2 of 6")

	// These are more moves than the address takes at once, and the view changes in the same instant.
	b.eval(`($$("#play-grid [role=gridcell]").slice(0, 18).forEach((cell) => cell.click()), $("#browse-link").click())`)
	b.wantText("#browse-summary", "92")
	back()
	b.wantText("#play-status", "20 of 6")

	b.show("#learn?n=4")
	b.eval(fmt.Sprintf(`([1, 2, 3].forEach(() => $(%q).click()), $("#browse-link").click())`, action("learn", "forward")))
	b.wantText("#browse-summary", "92")
	b.click("#learn-link")
	b.wantText(learnPosition, "Step 3 ")
}

func testPasteOptions(b *tab) {
	b.show("#play")
	b.click("#play-paste")
	b.choose("#paste-text", "2 2 1 1")
	b.click("#paste-load")
	b.wantText("#paste-message", "say which with “First column: 0” or “First column: 1”")
	b.want(`$("#paste").textContent.includes("--")`, false)
	b.choose("#paste [name=base]", 1)
	b.click("#paste-load")
	b.want("location.hash", "#play?n=4&queens=b4,b3,a2,a1")

	b.click("#play-paste")
	b.choose("#paste-text", "1 3 0 2")
	b.click("#paste-load")
	b.wantText("#play-status", "Solved")
}

func testReadout(b *tab) {
	// The first ten queens of a solution for n = 20.
	b.show("#play?n=20&heat=true&queens=b20,d19,f18,h17,j16,l15,n14,p13,r12,t11")
	b.wantText("#play-heat-note", "counts those")
	b.click("#play-inspect")
	b.click(cell("c10"))
	b.await(`$("#play-readout").textContent`, "c10, ", strings.HasPrefix)
	b.wantText("#play-readout", "completion")
	b.wantCount("#play-board .queen", 10)
	b.press(kb.ArrowRight)
	b.wantText("#play-readout", "d10, attacked")

	b.do(chromedp.EmulateViewport(360, 640))
	b.want(`$("#play-grid").textContent`, "") // the numbers would be too small to read
	b.click("#play-hint")
	b.wantText("#play-readout", "hint")
	b.wantCount("#play-board .band", 2)
}

func testNothingMisleads(b *tab) {
	// The queen at (0,0) attacks (2,2) too, but the code tests the column first.
	b.show("#learn?algorithm=bitset&n=8&step=9")
	b.wantText(explanation, "Try (2,2): same column as the queen at (1,2)")
	b.show("#learn?algorithm=bitset&n=8&step=17") // with queens in columns 0, 2, 4 and 1
	b.wantText("#learn-state .name", "0x17")
	b.want(`$("#learn-state .cells").textContent`, "00010111")

	b.show("#race?n=3&work=99999")
	b.wantCount(".lane.finished", 4)
	b.wantCount(".lane .solved", 0)
	b.wantText("#race-chart-note", "checkerboard, is the method")
	b.want(`$("#race-chart-note").textContent.includes("against checkerboard")`, false)

	for _, position := range []string{"n=2&queens=a1", "n=3&queens=a1,b3"} {
		b.show("#play?" + position)
		b.click("#play-hint")
		b.wantText(".advice", "This board has no solution")
	}
}

func testStop(b *tab) {
	for _, width := range []int64{1000, 320} {
		b.do(chromedp.EmulateViewport(width, 620))
		for _, byKey := range []bool{false, true} {
			b.show("#play?n=18")
			before := b.box("#play-board")
			b.eval(`$("#play-heat").click()`)
			b.wantText("#play-heat-note", "Counting")
			x, y := b.point("#busy-stop", 0.5)
			b.want(overlapping("#busy", "a, button:not(#busy-stop), select, #play-board"), "")
			if byKey {
				b.press(kb.Escape)
			} else {
				b.do(chromedp.MouseClickXY(x, y))
			}
			b.wantText("#play-heat-note", "Stopped")
			b.wantHidden("#busy")
			b.wantHidden("#alert")
			b.want(boxOf("#play-board"), before)
			// A click that comes too late finds no control where the button was.
			b.want(fmt.Sprintf(`document.elementFromPoint(%v, %v).closest("a, button, select, main")`, x, y), "null")
		}
	}
	b.click("#play-heat")
	b.click(cell("a1"))
	b.wantText("#play-status", "No attacks so far")
	b.wantHidden("#alert")
}
