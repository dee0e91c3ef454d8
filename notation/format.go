// Package notation reads and writes N-Queens positions as text and JSON, and
// draws them as SVG and PNG.
//
// A [Writer] writes any number of boards in one [Format], and refuses a position
// that the format cannot hold. [Read] recognizes every text format from its
// content, along with grids as people type them and the files of constraint
// solvers. The forms, their order and their limits are listed in docs/formats.md.
package notation

import (
	"fmt"
	"slices"
	"strings"
)

// A Format is a way to write positions down.
type Format string

// The formats that a [Writer] writes. All but the pictures can be read.
const (
	Grid     Format = "grid"     // rows such as .Q.., with # for a blocked square
	LeetCode Format = "leetcode" // one JSON array of boards, each an array of rows
	Bits     Format = "bits"     // rows such as "0 1 0 0 ", then 30 hyphens
	Cols     Format = "cols"     // 1 3 0 2
	JSON     Format = "json"     // {"n":4,"cols":[1,3,0,2]}; it can hold any puzzle
	FEN      Format = "fen"      // 1Q2/3Q/Q3/2Q1 w - - 0 1
	Squares  Format = "squares"  // b4 d3 a2 c1
	SVG      Format = "svg"      // a board, or a contact sheet of several
	PNG      Format = "png"      // the same picture in pixels
)

// The formats in which a [Writer] exports one puzzle for another solver.
const (
	DIMACS   Format = "dimacs"   // a formula; what is read is a solver's model, such as v -1 2 -3 ... 0
	MiniZinc Format = "minizinc" // n = 4; blocks = [| 1, 2 |]; and a model that uses them
	Essence  Format = "essence"  // CSPLib's parameter files
)

// The formats that can only be read.
const (
	XCSP3 Format = "xcsp3" // {"n": 4, "blocks": [[0, 1]]}
	ASP   Format = "asp"   // num(1..4). block(1,2).
)

var (
	writable = []Format{Grid, LeetCode, Bits, Cols, JSON, FEN, Squares, SVG, PNG, DIMACS, MiniZinc, Essence}
	readable = []Format{Grid, LeetCode, Bits, Cols, JSON, FEN, Squares, Essence, MiniZinc, XCSP3, ASP, DIMACS}
)

// Limits on the size of a board.
const (
	maxN        = 1_000_000_000
	maxGridN    = 10_000 // for formats that spell out every square
	maxPictureN = 1_000
	maxFormulaN = 500 // which makes 2 × 10⁸ clauses
	maxExportN  = 1_000_000
)

// CheckSize returns nil if a board of size n can be written in format f. It
// lets a caller refuse before it spends time on finding the board.
func (f Format) CheckSize(n int) error {
	limit := maxN
	switch f {
	case Grid, LeetCode, Bits:
		limit = maxGridN
	case SVG, PNG:
		limit = maxPictureN
	case DIMACS:
		limit = maxFormulaN
	case MiniZinc, Essence:
		limit = maxExportN
	case Cols, JSON, FEN, Squares:
	default:
		return f.checkAmong(writable, "written")
	}
	switch {
	case n < 0 || n > maxN:
		return fmt.Errorf("board size %d must be from 0 to %d", n, maxN)
	case n > limit:
		return fmt.Errorf("a board of size %d is too large for format %s, whose limit is %d; use cols or json",
			n, f, limit)
	}
	return nil
}

func (f Format) checkAmong(known []Format, verb string) error {
	if slices.Contains(known, f) {
		return nil
	}
	names := make([]string, len(known))
	for i, format := range known {
		names[i] = string(format)
	}
	return fmt.Errorf("%s is not a format that can be %s; use one of %s",
		quote(string(f)), verb, strings.Join(names, ", "))
}

func (f Format) isPicture() bool { return f == SVG || f == PNG }
func (f Format) isExport() bool  { return f == DIMACS || f == MiniZinc || f == Essence }

// needsPuzzle reports whether f is written from a whole position rather than row by row.
func (f Format) needsPuzzle() bool { return f.isPicture() || f.isExport() }

// quote makes text from outside short and safe to print.
func quote[Text string | []byte](text Text) string {
	const maxLen = 40
	if len(text) > maxLen {
		return fmt.Sprintf("%q...", strings.ToValidUTF8(string(text[:maxLen]), ""))
	}
	return fmt.Sprintf("%q", text)
}
