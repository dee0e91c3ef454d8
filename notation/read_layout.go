package notation

import (
	"bytes"
	"strconv"
)

// startsGrid reports whether l is the first row of a grid, and how that grid is laid out.
func (p *parser) startsGrid(l line) (layout, bool) {
	if !p.may(Grid, Bits) || l.next == 0 {
		return layout{}, false
	}
	lay := p.rankedLayout(l)
	lay.framed = true
	text, _ := lay.withoutRanks(l.text, 0)
	lay.framed = isFramed(text)
	first, ok := p.parseRankedRow(l, lay, 0)
	if !ok {
		return layout{}, false
	}
	if lay.spellsEmpty = p.spellsEmpty(first.cells); !lay.spellsEmpty && lay.framed && !p.frameGoesOn(l, lay) {
		lay.framed = false
		first, _ = p.parseRankedRow(l, lay, 0)
	}
	lay.width = first.width
	tiny := lay.width <= 2 && bitBytes.holdsAll(first.cells)
	if lay.width > 2 && bytes.IndexByte(first.cells, ' ') == lay.width-1 && p.rowsBelowSpellEmpty(l, lay) {
		lay.spellsEmpty = true
		lay.width--
	}
	if p.opts.From == "" && tiny && !lay.left {
		return lay, p.isTinyBitGrid(l, lay)
	}
	return lay, true
}

func (p *parser) parseRankedRow(l line, lay layout, index int) (row, bool) {
	text, ok := lay.withoutRanks(l.text, index)
	if !ok {
		return row{}, false
	}
	return p.parseRow(text, lay)
}

// nearby is the most rows to look at before a grid's layout is settled.
const nearby = 32

// rowsBelowSpellEmpty tells a trailing delimiter from a blank last cell, in a
// first row such as "#,Q,#,#," that has no empty square to show which it is.
func (p *parser) rowsBelowSpellEmpty(first line, lay layout) bool {
	for i, l := range p.upcoming(first.next, make([]line, min(lay.width-2, nearby))) {
		if r, ok := p.parseRankedRow(l, lay, i+1); ok && p.spellsEmpty(r.cells) {
			return r.width == lay.width-1
		}
	}
	return false
}

// frameGoesOn tells a border from blank cells at both ends of the first row.
func (p *parser) frameGoesOn(first line, lay layout) bool {
	for i, l := range p.upcoming(first.next, make([]line, min(len(first.text), nearby))) {
		text, ok := lay.withoutRanks(l.text, i+1)
		if _, isRow := p.parseRow(text, lay); !ok || !isRow {
			break
		}
		if !isFramed(text) {
			return false
		}
	}
	return true
}

// isTinyBitGrid decides between a grid and a list of columns for a line such as
// "0" or "1 0", by what follows it.
func (p *parser) isTinyBitGrid(first line, lay layout) bool {
	if lay.width == 1 {
		return p.ruleAt(first.next)
	}
	next := p.upcoming(first.next, make([]line, 1))
	if len(next) == 0 {
		return false
	}
	second, ok := p.parseRow(next[0].text, lay)
	return ok && second.width == 2
}

// ruleAt reports whether the hyphens that end a board in format bits come at an
// offset, or after a few blank lines.
func (p *parser) ruleAt(offset int) bool {
	for range 8 {
		l := p.lineAt(offset)
		if offset = l.next; offset == 0 || !blanks.holdsAll(l.text) {
			return isRule(l.text) && bytes.Contains(l.text, []byte("---"))
		}
	}
	return false
}

// rankedLayout looks for rank labels: numbers beside the rows that go up or down
// by one. Since 0 and 1 are cells too, they have to reach 2.
func (p *parser) rankedLayout(first line) layout {
	dotted := p.ranksAreDotted(first)
	leftRank, _, left := cutLeftRank(first.text, dotted)
	rightRank, _, right := cutRightRank(first.text)
	for _, lay := range []layout{
		{left: left, right: right, rank: leftRank},
		{left: left, rank: leftRank},
		{right: right, rank: rightRank},
	} {
		if !lay.left && !lay.right {
			continue
		}
		lay.framed, lay.dotted = true, dotted
		top, ok := p.parseRankedRow(first, lay, 0)
		if !ok || top.width < 3 && bitBytes.holdsAll(top.cells) {
			continue
		}
		var room [2]line
		below := p.upcoming(first.next, room[:])
		for _, lay.step = range []int{-1, 1} {
			if p.ranksGoOn(below, lay) {
				return lay
			}
		}
	}
	return layout{}
}

// ranksAreDotted tells the period of the label in "4. Q . ." from an empty square
// that touches its label: it has to be in the rows below too.
func (p *parser) ranksAreDotted(first line) bool {
	_, rest, ok := cutLeftRank(first.text, true)
	if !ok {
		return false
	}
	top, ok := p.parseRow(rest, layout{framed: true})
	if !ok {
		return false
	}
	for _, l := range p.upcoming(first.next, make([]line, min(top.width-1, nearby))) {
		if _, _, ok := cutLeftRank(l.text, true); !ok {
			return false
		}
	}
	return true
}

func (p *parser) ranksGoOn(below []line, lay layout) bool {
	for i, l := range below {
		if _, ok := p.parseRankedRow(l, lay, i+1); !ok {
			return false
		}
		if max(lay.rank, lay.rank+lay.step*(i+1)) >= 2 {
			return true
		}
	}
	return false
}

var labelGaps = classOf(" \t|,;\"+=")

// isFileLabels reports whether l names a grid's columns. Letters always do, but
// "0 1 2 3" only beside a grid of that width.
func (p *parser) isFileLabels(l line) bool {
	text := labelGaps.trim(l.text)
	if !p.may(Grid, Bits) || len(text) == 0 || l.next == 0 {
		return false
	}
	if text[0]|0x20 == 'a' {
		return countLabels(text, appendFile) > 0
	}
	if !bitBytes[text[0]] {
		return false
	}
	width := countLabels(text, func(buf []byte, col int) []byte { return strconv.AppendInt(buf, int64(col)+int64(text[0]-'0'), 10) })
	if width < 2 || width == 2 && text[0] == '0' {
		return false
	}
	if width == p.gridWidth {
		return true
	}
	next := p.upcoming(l.next, make([]line, 1))
	if len(next) == 0 {
		return false
	}
	lay, ok := p.startsGrid(next[0])
	return ok && lay.width == width
}

// countLabels returns how many labels text holds, or 0 unless they are just
// those that name gives to columns 0, 1, 2 and so on.
func countLabels(text []byte, name func(buf []byte, col int) []byte) int {
	var want []byte
	count := 0
	for ; len(text) > 0; count++ {
		want = name(want[:0], count)
		if len(text) < len(want) || !bytes.EqualFold(text[:len(want)], want) {
			return 0
		}
		text = text[len(want):]
		text = text[labelGaps.span(text):]
	}
	return count
}
