package notation

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"
)

// A line that no form takes is skipped only if, by its shape, it cannot be a
// board, a part of one or a constraint. What counts is whether it holds rows,
// squares, or enough numbers that are small enough to be rows and columns. The
// last depends on the board's size, so the titles above the first board wait for it.

// titles is what a reader keeps of the lines that it has skipped.
type titles struct {
	waiting    []title
	above      line   // the last one since the last position or size
	harmless   []byte // a recent one that passed vetTitle, with 0 for each number
	first      line   // the error, if the input turns out to be nothing but titles
	constraint line   // the error, if the input turns out to be one puzzle
	shape      string // of the latest one, which so many lines in a row have had
	run        int
}

type title struct {
	line
	plain   []byte // without noise
	isBelow bool   // it comes after a puzzle has begun
}

var (
	// noise matches dates, times, amounts, versions, addresses, paths and sizes such as 8x8.
	noise = regexp.MustCompile(`20\d\d[-/.年]\d\d?[-/.月]\d\d?|\d\d?[-/.]\d\d?[-/.]20\d\d|\d+:\d\d(?::\d\d)?\b` +
		`|[\d.]*\d ?(?:(?:[mnuµμ]?s|secs?|seconds?|[KMG]i?B)\b|%|毫秒|纳秒|秒)|\d{1,3}(?:,\d{3})+` +
		`|(?:^|[^.\d])\d+\.\d+(?:\.\d+)?(?:$|[^.\d])|\d\d+(?:\.\d+){3}|\S*[\\/]\pL\pL\S*` +
		`|\d+[xX×*]\d+|(?:^|\D )\d+ [xX×] \d+(?:$| ?[^ \d])`)
	partOfBoard = regexp.MustCompile(`\d[\s,;]+-?\d+[\s,;]+-?\d|\[\s*[\["']|\. ?Q ?\.|\. ?\. ?Q\b|\bQ ?\. ?\.` +
		`|Q\d*/\d*Q|\d/\d*Q\d*/|Q\d*/\d+/\d+/|(?:(?i:\ba\b|zero|零|` + coordinate.String() + `)[\s,;-]*){4}`)
	squareOrRule = regexp.MustCompile(`[\[({]\s*\d+\s*(?:[\s,;:]|]\s*\[)\s*\d+[\s,]*(?:$|[\])}])` +
		`|\w\[[^\]]+]\s*[!<>=]|:-\s|\b(?:block|queen|q)\(\w+,`)
	// step matches a line of a trace, which says whether a square is safe: [1][3]=true.
	step = regexp.MustCompile(`^[\pL ]*(?:[\[(]\d+(?:] ?\[|, ?)\d+[\])]\s*)+(?:is|[-=:>]+)\s*(?i:true|false)[;,.]?$`)
	// coordinate matches a row or column that is not in digits.
	coordinate = regexp.MustCompile(`\b(?i:[b-h]|one|two|three|four|five|six|seven|eight|first|second|third` +
		`|(?:four|fif|six|seven|eigh)th|last)\b|[一二三四五六七八九十\p{No}]`)
	chessName = regexp.MustCompile(`\b(?:Q[a-z]|[A-Za-z]{1,2})[1-9]\d{0,2}\b`)
	number    = regexp.MustCompile(`\d+`)
	adjacent  = regexp.MustCompile(`\d[^\pL\d]+\d`)
	word      = regexp.MustCompile(`[^\x00-\x7f\PL]|\x{fffd}|[A-PR-WYZa-pr-wyz]\pL|\pL[A-PR-WYZa-pr-wyz]`) // not QX
	garbled   = regexp.MustCompile(`^[^\dA-PR-Za-z]*\x{fffd}[^\dA-PR-Za-z]*$`)
	notText   = regexp.MustCompile(`^\x{fffd}PNG|^<svg|[\x01-\x08\x0e-\x1a]`)

	noSolution = regexp.MustCompile(`(?i)unsat|infeasible|(?:im|not )possible|unsolvable` +
		`|^\W*(?:false|no|none|null|nil|0)\W*$|(?:^|\D)0\s*[种个组]|[数共]\D*0\W*$` +
		`|(?:\b(?:no|0|zero|not|cannot)|n't)\b.*(?:solution|solv|answer|way|place|arrangement|result)` +
		`|(?:solution|answer|total|count|models).*(?:not |n't |\b0\W*$)|无解|无法|没有|未找到|不存在`)
)

func hasWord(text []byte) bool { return word.Match(text) }

// skipTitle passes a line that no form has taken.
func (r *reader) skipTitle() {
	column := r.at.column
	r.skipWhile(blanks)
	l := line{at: r.at, text: blanks.trim(r.peekLine(0, maxTitle))}
	if len(r.peekLine(0, maxTitle)) == maxTitle {
		l.at.fail("this line is too long for a title, and a row of a grid may have at most %d cells", maxGridN)
	}
	cells := cellsOf(nil, l.text, style{})
	switch isText := hasWord(l.text) || noise.Match(l.text); {
	case notText.Match(l.text):
		l.at.fail("this is not a board in text; pictures, workbooks and archives cannot be read, " +
			"but a sheet saved as CSV can")
	case ordinal.Match(l.text):
	case !isText && bytes.ContainsAny(l.text, ".Qq") && slices.ContainsFunc(cells, isUnknown):
		failAsCell(l, cells[slices.IndexFunc(cells, isUnknown)])
	case hasOneMark(cells), !isText && (!isRow(cells) || len(distinct(cells)) > 2 || slices.Contains(cells, 'Q')):
		r.failAsBoard(l)
	}
	r.addTitle(l, column)
	r.skipLine()
}

// addTitle skips text, if that is safe, and tells the caller.
func (r *reader) addTitle(l line, column int) {
	r.vetTitle(l, r.heading.waiting || r.count > 0)
	r.titles.above, r.sawNothing = l, r.sawNothing || r.count == 0 && noSolution.Match(l.text)
	r.report(l, column)
}

func (r *reader) report(l line, column int) {
	if r.titles.first.text == nil {
		r.titles.first = l
	}
	if r.skipped != nil {
		r.skipped(Remark{l.at.line, column, string(l.text)})
	}
}

// vetTitle fails if l could be part of a board of any size, and leaves the rest to checkTitles.
func (r *reader) vetTitle(l line, isBelow bool) {
	plain, shape := l.text, number.ReplaceAll(l.text, []byte("0"))
	if !bytes.Equal(shape, r.titles.harmless) { // the patterns are slow, and most titles repeat
		plain = noise.ReplaceAll(l.text, []byte("_"))
		isRow := func(word []byte) bool { return hasOneMark(cellsOf(nil, word, style{})) && !number.Match(word) }
		if partOfBoard.Match(plain) || slices.ContainsFunc(rowWords(plain), isRow) {
			r.failAsBoard(l)
		} else if squareOrRule.Match(plain) {
			failAsSquare(l)
		} else if !adjacent.Match(l.text) && bytes.Equal(plain, l.text) {
			r.titles.harmless = shape
		}
	}
	r.titles.waiting = append(r.titles.waiting, title{l, plain, isBelow})
	if r.count > 0 || len(r.titles.waiting) == maxWaitingTitles {
		r.checkTitles()
	}
}

// checkTitles judges the waiting titles by the size of the latest board.
func (r *reader) checkTitles() {
	for _, t := range r.titles.waiting {
		r.checkTitle(t, max(r.last.N, 4))
	}
	r.titles.waiting = r.titles.waiting[:0]
}

func (r *reader) checkTitle(t title, n int) {
	for _, name := range chessName.FindAll(t.plain, -1) {
		if col, _, _ := splitSquare(name); col < max(n, 8) {
			failAsSquare(t.line)
		}
	}
	words, value, small := number.FindAll(t.plain, -1), 0, 0
	isHeader := !t.isBelow && len(words) > 3 && !adjacent.Match(t.plain) // such as "Row 1, Row 2, ..."
	for i, word := range words {
		before, isLast := bytes.CutSuffix(t.plain, word)
		isValue := word[0] == '0' || isLast && (len(before) == 0 || isAnnounced(before))
		if len(word) == n && (isBoardInDigits(word) || isValue && int(slices.Max(word)-'0') <= n) {
			t.fail("%s may be a board with a digit for each column; put spaces between the digits")
		}
		value, _ = parseDigits(word)
		isHeader = isHeader && (value == i || value == i+1)
		if value <= n {
			small++
		}
	}
	// So many lines that are alike, each with a small number or with nothing but unreadable bytes, may be rows.
	shape := fmt.Sprint(r.count, string(garbled.ReplaceAll(number.ReplaceAll(t.plain, nil), nil)))
	if shape != r.titles.shape || small == 0 && !garbled.Match(t.text) {
		r.titles.shape, r.titles.run = shape, 0
	}
	r.titles.run++
	switch {
	case r.titles.run == n, !isHeader && (small >= n || small == n-1 && adjacent.Match(t.plain)):
		r.failAsBoard(t.line)
	case isHeader || r.count > 1:
	case small+len(coordinate.FindAll(t.plain, 2)) >= 2, t.isBelow && len(words) == 1 && value < 2*n && value != n:
		r.titles.constraint = t.line
	}
}

func failAsSquare(l line) {
	l.fail("%s may name a square or a constraint, in no known form; %s; a comment starts with //", howToConstrain)
}

func (r *reader) failAsBoard(l line) {
	if r.opts.From != "" {
		l.fail("%s is not a board in format %s, which --from asks for", r.opts.From)
	}
	l.fail("%s is not a board in any known form, such as rows like .Q.. or columns like 1 3 0 2")
}

func startsStep(r *reader, l line) bool { return !r.hasLabel() && step.Match(l.text) }

// readStep skips a step of a search. In a puzzle, the same line would be a constraint.
func readStep(r *reader, l line) {
	r.titles.constraint = l
	r.report(l, r.at.column)
	r.skipLine()
}

// skipComment passes a comment, if one comes next after blanks.
func (r *reader) skipComment() bool {
	indent := len(r.peekWhile(blanks))
	text, column := r.peekLine(indent, glance), r.at.column
	isBlock := commentStarts[r.peek(indent)] && blockComment.Match(text)
	if !isBlock && !startsComment(text) {
		return false
	}
	r.skip(indent)
	start := r.at
	if r.wantsSolutions && r.skipped != nil {
		r.skipped(Remark{start.line, column, string(text)})
	}
	if !isBlock {
		r.skipLine()
		return true
	}
	for r.skip(2); r.peek(0) != '*' || r.peek(1) != text[0]; r.skip(1) {
		if r.peek(0) == 0 {
			start.fail("this comment is never closed")
		}
	}
	r.skip(2)
	return true
}

// skipSpace passes white space and comments.
func (r *reader) skipSpace() {
	for c := r.peek(0); blanks[c] || c == '\n' || commentStarts[c] && r.skipComment(); c = r.peek(0) {
		if !commentStarts[c] {
			r.skip(1)
		}
	}
}

// nextLine passes blank lines and comments, and returns the line after them. That
// line is left whole, since its first tab may be a cell.
func (r *reader) nextLine() line {
	for {
		for r.skipComment() {
		}
		if l := r.lineAt(0); len(l.text) > 0 || r.peek(0) == 0 {
			return l
		}
		if r.peek(0) == ' ' {
			r.skipWhile(spaces)
		} else {
			r.skipLine()
		}
	}
}
