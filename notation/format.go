// Package notation reads and writes N-Queens positions as text and JSON, and
// draws them as SVG and PNG.
//
// A [Writer] writes any number of boards in one [Format], and refuses a position
// that the format cannot hold. [Read] recognizes every text format from its
// content, along with grids as people type them and the files of constraint
// solvers. The forms, their order and their limits are listed in docs/formats.md.
package notation

import (
	"cmp"
	"fmt"
	"image"
	"io"
	"slices"
	"strings"

	"github.com/nqueens/nqueens"
	"github.com/nqueens/nqueens/internal/picture"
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

// A formatInfo is all that differs between formats, apart from their text.
type formatInfo struct {
	format    Format
	title     string // for a menu
	extension string // of a file that is written in this format by default
	maxN      int    // the largest size that can be written; 0 if none can
	canRead   bool

	// export writes one puzzle for another solver, and is nil for other formats.
	export func(*Writer, nqueens.Puzzle)
	draw   encoder // nil for text
}

// An encoder writes what paint puts on a canvas of some size.
type encoder func(w io.Writer, size image.Point, title string, paint func(picture.Canvas)) error

var formats = []formatInfo{
	{format: Grid, title: "grid", maxN: maxGridN, canRead: true},
	{format: LeetCode, title: "LeetCode", maxN: maxGridN, canRead: true},
	{format: Bits, title: "grid of 0s and 1s", maxN: maxGridN, canRead: true},
	{format: Cols, title: "list of columns", maxN: maxN, canRead: true},
	{format: JSON, title: "JSON", extension: ".json", maxN: maxN, canRead: true},
	{format: FEN, title: "FEN", extension: ".fen", maxN: maxN, canRead: true},
	{format: Squares, title: "chess squares", maxN: maxN, canRead: true},
	{format: SVG, title: "SVG", extension: ".svg", maxN: maxPictureN, draw: picture.WriteSVG},
	{format: PNG, title: "PNG", extension: ".png", maxN: maxPictureN, draw: writePNG},
	{format: DIMACS, title: "DIMACS", extension: ".cnf", maxN: maxFormulaN, canRead: true, export: (*Writer).writeFormula},
	{format: MiniZinc, title: "MiniZinc", extension: ".mzn", maxN: maxExportN, canRead: true, export: (*Writer).writeModel},
	{format: Essence, title: "Essence", extension: ".param", maxN: maxExportN, canRead: true, export: (*Writer).writeParameters},
	{format: XCSP3, title: "XCSP3", canRead: true},
	{format: ASP, title: "ASP", canRead: true},
}

// Limits on the size of a board.
const (
	maxN        = 1_000_000_000
	maxGridN    = 10_000 // for formats that spell out every square
	maxPictureN = 1_000
	maxFormulaN = 500 // which makes 2 × 10⁸ clauses
	maxExportN  = 1_000_000
)

// ReadableFormats returns the formats that [ReadOptions] may name.
func ReadableFormats() []Format { return formatsWhere(func(f formatInfo) bool { return f.canRead }) }

// WritableFormats returns the formats that a [Writer] writes.
func WritableFormats() []Format { return formatsWhere(func(f formatInfo) bool { return f.maxN > 0 }) }

// FormatOfExtension returns the format of files with an extension such as ".svg", or "" if there is none.
func FormatOfExtension(extension string) Format {
	return cmp.Or(formatsWhere(func(f formatInfo) bool { return extension != "" && strings.EqualFold(f.extension, extension) })...)
}

func formatsWhere(keep func(formatInfo) bool) (kept []Format) {
	for _, info := range formats {
		if keep(info) {
			kept = append(kept, info.format)
		}
	}
	return kept
}

func (f Format) info() formatInfo {
	if i := slices.IndexFunc(formats, func(info formatInfo) bool { return info.format == f }); i >= 0 {
		return formats[i]
	}
	return formatInfo{}
}

// Title returns the name of f for people, such as "list of columns".
func (f Format) Title() string { return f.info().title }

// IsPicture reports whether f is drawn rather than written as text.
func (f Format) IsPicture() bool { return f.info().draw != nil }

// CheckSize returns nil if a board of size n can be written in format f. It
// lets a caller refuse before it spends time on finding the board.
func (f Format) CheckSize(n int) error {
	switch limit := f.info().maxN; {
	case limit == 0:
		return f.notAmong(WritableFormats(), "written")
	case n < 0 || n > maxN:
		return fmt.Errorf("board size %d must be from 0 to %d", n, maxN)
	case n > limit:
		return fmt.Errorf("a board of size %d is too large for format %s, whose limit is %d; use cols or json",
			n, f, limit)
	}
	return nil
}

func (f Format) notAmong(known []Format, verb string) error {
	names := strings.ReplaceAll(strings.Trim(fmt.Sprint(known), "[]"), " ", ", ")
	return fmt.Errorf("%s is not a format that can be %s; use one of %s", quote(string(f)), verb, names)
}

// quote makes text from outside short and safe to print.
func quote[Text string | []byte](text Text) string {
	const maxLen = 40
	if len(text) > maxLen {
		return fmt.Sprintf("%q...", strings.ToValidUTF8(string(text[:maxLen]), ""))
	}
	return fmt.Sprintf("%q", text)
}
