package notation

import (
	"bytes"
	"regexp"
	"unicode"
	"unicode/utf8"
)

// Titles are skipped, so to mistake a board or a constraint for one would
// change the answer without a word.

var (
	dimensions = regexp.MustCompile(`^\d+ ?[x×] ?\d+:?$`)
	// boardInText finds what is probably a damaged board, which must not pass for a title.
	boardInText = regexp.MustCompile(`^"?\d+[\s,;"]+\d+[\s,;"]|(?:^|[\s,;])\d+(?:[\s,;]+\d+){2}(?:$|[\s,;])` +
		`|\[\s*(?:[\["'.(]|\d+[\s,]+\d)|\.Q\.|\.\.Q|Q\.\.|\. Q \.|\. \. Q|Q \. \.|Q\d*/\d*Q|\d/\d*Q\d*/|Q\d*/\d+/\d+/` +
		`|\w\(\d+,\s*\d+\)|\b(?:block|blocked|queen|q)\(\w+,|\w\[\d+(?:,\s*\d+)?\]\s*[!<>=]|\b[a-z]\d+(?:[\s,;]+[a-z]\d+){2}\b`)
)

var (
	ordinal = regexp.MustCompile(`^(?:# ?\d+:?|\d+[:)])$`)
	hashes  = classOf("#")
)

// isOrnament reports whether l is a title without a word, such as "#1" or "2:",
// or a line of # beside a title. These could be rows, so what follows decides.
func (p *parser) isOrnament(l line) bool {
	isBanner := hashes.holdsAll(l.text)
	if l.next == 0 || !isBanner && (len(l.text) > 16 || !ordinal.Match(l.text)) {
		return false
	}
	next := p.upcoming(l.next, make([]line, 1))
	if len(next) == 0 {
		return false
	}
	this, _ := p.parseRow(l.text, layout{})
	if below, ok := p.parseRow(next[0].text, layout{}); ok && below.width == this.width {
		return false
	}
	return !isBanner || p.afterTitle || isTitle(next[0].text)
}

// isTitle reports whether text is words for people: it has a word and no board.
func isTitle(text []byte) bool {
	if !hasWord(text) {
		return len(text) < 16 && bytes.ContainsAny(text, "x×") && dimensions.Match(text)
	}
	return !looksBinary(text) && (bytes.HasPrefix(text, []byte("# ")) || !boardInText.Match(text))
}

// hasWord looks for three letters in a row that are not all cells, or a letter beyond ASCII.
func hasWord(text []byte) bool {
	run, allCells := 0, true
	for i, c := range text {
		if c >= utf8.RuneSelf && utf8.RuneStart(c) {
			if wide, _ := utf8.DecodeRune(text[i:]); unicode.IsLetter(wide) {
				return true
			}
		}
		if !isLetter(c) {
			run, allCells = 0, true
		} else if run, allCells = run+1, allCells && cellBytes[c]; run >= 3 && !allCells {
			return true
		}
	}
	return false
}

// Constraints in a form of the writer's own, such as "blocked: a7" or "queen at 4,1".
var (
	forbidsInWords = regexp.MustCompile(`(?i)^(?:block(?:s|ed)?|forbid(?:den)?|exclude[ds]?|ban(?:ned)?|avoid|disallowed|holes?|obstacles?|walls?)(?:[ _-](?:square|cell|diag(?:onal)?|anti)s?)?` +
		`(?:\s*(?:[:=]|$)|` + someSquares + `)`)
	placesInWords = regexp.MustCompile(`(?i)^(?:(?:given|fixed|place[d]?)[ _])?(?:queens?|givens?|fixed|placed?|init)` + someSquares)
)

const someSquares = `(?:\W+(?:(?:at|on|and)\W+)?(?:[a-z]{1,2}\d+|\d+[, ]+\d+))+\W*$`

func unreadConstraint(at place, text []byte) error {
	return at.errorf(`%s looks like part of a puzzle, in no known form; draw a grid with Q and #, or write {"n": 8, "queens": [[4, 1]], "blocks": [[1, 0]]}; a comment starts with //`, quote(text))
}
