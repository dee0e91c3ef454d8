package web

import (
	"fmt"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// boxOf is an expression for the place and size of an element, whatever the page's scrolling.
func boxOf(selector string) string {
	return fmt.Sprintf(`((r) => [r.x, r.y + scrollY, r.width, r.height].map(Math.round))($(%q).getBoundingClientRect())`, selector)
}

func (b *tab) box(selector string) string { return b.eval(boxOf(selector)) }

// overlapping is an expression for those of the other elements that share some of the screen with the first.
func overlapping(first, others string) string {
	return fmt.Sprintf(`$$(%q).filter((e, _, __, a = e.getBoundingClientRect(), b = $(%q).getBoundingClientRect()) =>
		a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom).map((e) => e.id || e.tagName)`, others, first)
}

func testLearnHoldsStill(b *tab) {
	for _, screen := range [][2]int64{{1280, 620}, {800, 600}, {390, 720}} {
		b.do(chromedp.EmulateViewport(screen[0], screen[1]))
		b.show("#learn?algorithm=arrays&n=10")
		b.want(overlapping("#learn-source", "#learn-language, #learn-copy"), "")
		before := b.box("#learn-player input")
		b.press(kb.End)
		b.wantText(explanation, "The search is over")
		b.want(boxOf("#learn-player input"), before)

		for _, view := range [][2]string{{"#learn?algorithm=annealing", "#learn-n"}, {"#race?n=5", "#race-n"}} {
			b.show(view[0])
			b.eval(fmt.Sprintf("(scrollTo(0, 0), $(%q).focus())", view[1]))
			for range 7 {
				b.press(kb.Tab)
				b.want(`Boolean(document.activeElement.closest(".player")) + " " + scrollY`, "true 0")
			}
		}
	}
}

func testRaceExplains(b *tab) {
	b.show("#race?algorithms=arrays,forward-checking&n=8")
	b.wantText(".lane:last-child .idea", "keep each row's remaining columns")
	b.want(`$("#race-reason").textContent`, "")
	b.press(kb.End)
	b.wantText("#race-reason", "forward-checking beat arrays by trying less")
	b.wantText("#race > .note", "Work is not time")

	b.show("#race?algorithms=backtrack,arrays&n=8&work=999999")
	b.wantText("#race-reason", "arrays beat backtrack by cheaper tries")
	b.wantText("#race-reason", "15,720 and 15,720")
	b.show("#race?algorithms=bitset,arrays&n=4&work=999999")
	b.wantText("#race-reason", "the same work")
	b.wantText("#race-chart", "cover every row and column exactly once") // of an algorithm that is not racing
}

func testChartFits(b *tab) {
	b.show("#race?n=7")
	b.wantText("#race-chart", "checkerboard")
	for _, width := range []int64{320, 390, 720, 960} {
		b.do(chromedp.EmulateViewport(width, 720))
		b.want(`$$("#race-chart td").filter((e) => e.scrollWidth > e.clientWidth + 1 ||
			e.getBoundingClientRect().right > $(".chart").getBoundingClientRect().right).length`, 0)
	}
}

func testSmallThings(b *tab) {
	b.show("#Play?n=8&queens=B4,D5")
	b.wantText("#play-status", "2 of 8")
	b.wantHidden("#alert")
	b.open("#play?n=8&queens=z9")
	b.wantText("#alert", "of the 8 × 8 board")

	b.show("#play?n=1")
	b.click("#play-puzzle")
	b.want(`$(".advice").textContent`, "This puzzle has exactly one solution.")

	for link, kept := range map[string]string{
		"#browse?n=10&page=999":               "#browse?n=10&page=1",
		"#browse?page=3&n=6":                  "#browse?n=6&page=1",
		"#play?n=5&queens=a1&blocks=h8":       "#play?n=5&queens=a1",
		"#learn?algorithm=shift&n=99&speed=1": "#learn?algorithm=shift&n=8&step=0&speed=1&language=java",
	} {
		b.open(link)
		b.want("location.hash", kept)
		b.wantText("#alert", "could not be followed")
	}

	b.show("#browse?n=6&grouped=true")
	b.want(`Math.min(...$$("h2, dt").map((e) => parseFloat(getComputedStyle(e).fontSize))) >= 12`, true)
	b.want(`Math.min(...$$(".card button").flatMap((e) => [e.offsetWidth, e.offsetHeight]))`, 44)
}
