package web

import (
	"strings"

	"github.com/chromedp/chromedp"
)

func testClearKeepsThePuzzle(b *tab) {
	clearTwice := func(puzzle string) {
		b.Helper()
		b.click(cell("a1"))
		b.click(cell("b1"), chromedp.ButtonRight)
		b.want(`location.hash.includes("queens=a1") && location.hash.includes("my_blocks=b1")`, true)
		b.click("#play-clear")
		b.click("#play-clear")
		b.want("location.hash", puzzle)
	}
	const linked = "#play?n=6&givens=b6&blocks=c3&excluded_diags=-4&excluded_antis=9"
	b.show(linked)
	clearTwice(linked)
	b.click(cell("c3"), chromedp.ButtonRight)
	b.wantText(".advice", "blocked by the puzzle")

	b.paste(".Q..\n....\n..#.\n....")
	b.wantText("#play-status", "1 of 4")
	clearTwice("#play?n=4&givens=b4&blocks=c2")
	b.click("#play-empty")
	b.want("location.hash", "#play?n=4")
}

func testHintAtABlock(b *tab) {
	b.show("#play?n=8&givens=c8,g7,e4")
	b.click(cell("b6"), chromedp.ButtonRight)
	b.click(cell("a8"), chromedp.ButtonRight) // This one is in no solution's way.
	b.click("#play-hint")
	b.wantText(".advice", "Take back the block on b6")
	b.wantCell("b6", "blocked, hint")

	// No single mark is to blame here, and the hints still lead to the solution.
	b.show("#play?n=8&givens=c8,g7,e4&queens=a1,a2&my_blocks=b6")
	for range 3 + 5 {
		b.click("#play-hint")
		b.wantCount("#play-board .hinted", 1)
		b.click("#play-accept")
		b.wantCount("#play-board .hinted", 0)
	}
	b.wantText("#play-status", "Solved")

	b.show("#play?n=8&givens=c8,g7,e4&blocks=b6&my_blocks=a8")
	b.click("#play-hint")
	b.wantText(".advice", "This board has no solution")
}

func testPlayOnAPhone(b *tab) {
	b.do(chromedp.EmulateViewport(390, 720, chromedp.EmulateMobile, chromedp.EmulateTouch))
	b.show("#play?n=8&queens=a1,b2,c3,d4,e5,f6,g7,h8")
	b.click("#play-hint")
	b.wantCount("#play-board .hinted", 1)
	b.wantText("#play-status p:last-child", "b2 and a1 attack")
	b.eval(`$("#play-status").scrollIntoView({block: "center"})`)
	b.wantInSight("#play-status")
	b.wantText("#play-keys", "Tap or click")
	b.wantHidden("#play-keys .keys")

	b.show("#play?n=64")
	b.want(`$("#play-accept").ariaDisabled`, true)
	b.click("#play-hint")
	b.wantCount("#play-board .hinted", 1)
	square, _, _ := strings.Cut(b.eval(`$("#play-readout").textContent`), ",")
	b.do(chromedp.TapXY(b.point("#play-accept", 0.5)))
	b.want("location.hash", "#play?n=64&queens="+square)
}
