package cli

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/nqueens/nqueens"
	"github.com/nqueens/nqueens/notation"
)

// puzzleFlags make a puzzle of an N|FILE argument.
type puzzleFlags struct {
	queens, blocks, diagonals []string
	input                     inputFlags
}

// addTo leaves out the flags of input, which are rare and so come last in the help.
func (f *puzzleFlags) addTo(cmd *cobra.Command) {
	repeated := func(name, kind, usage string, values *[]string) {
		add := func(text string) ([]string, error) { return append(*values, text), nil }
		cmd.Flags().Var(flagValue[[]string]{values, kind, add}, name, usage+"; may be repeated")
	}
	repeated("queen", "square", "a given queen, as b4 or as row,col from 0 at the top left", &f.queens)
	repeated("block", "square", "a square to keep empty", &f.blocks)
	repeated("exclude-diagonal", "line", "a diagonal to keep empty: a1-h8, row+col=7 or row-col=-2", &f.diagonals)
}

// fileFlagNames returns the flags that make sense only with a file to read.
func (f *puzzleFlags) fileFlagNames() []string {
	if f.input.opts.BaseIsOptional {
		return slices.DeleteFunc(slices.Clone(inputFlagNames), func(name string) bool { return name == "base" })
	}
	return inputFlagNames
}

// isPuzzle is false for a size without any of the flags, which is an empty board.
func (f *puzzleFlags) isPuzzle(cmd *cobra.Command, arg string) bool {
	hasSquares := len(f.queens)+len(f.blocks)+len(f.diagonals) > 0
	return !isSize(arg) || hasSquares || slices.ContainsFunc(f.fileFlagNames(), cmd.Flags().Changed)
}

// checkSearchSize is for a command that finds every solution.
// Its limit for an empty board is much lower than for a puzzle.
func (f *puzzleFlags) checkSearchSize(cmd *cobra.Command, arg string) (err error) {
	if !f.isPuzzle(cmd, arg) {
		_, err = parseSearchSize(arg)
	}
	return err
}

// load returns the empty board or the one puzzle of the file that arg names, with the flags added.
func (f *puzzleFlags) load(ctx context.Context, cmd *cobra.Command, arg string) (p nqueens.Puzzle, err error) {
	if isSize(arg) {
		p.N, err = parseSize(arg, nqueens.MaxConstructN)
		err = cmp.Or(refuseFlags(cmd, "applies to a file, but "+arg+" is a board size", f.fileFlagNames()...), err)
	} else {
		p, err = f.input.readPosition(ctx, cmd, arg)
	}
	if err != nil {
		return p, explainMissing(arg, err)
	}
	err = f.addToPuzzle(&p)
	return p, err
}

// addToPuzzle adds the flags' squares and diagonals to p.
func (f *puzzleFlags) addToPuzzle(p *nqueens.Puzzle) error {
	queens, queenErr := parseSquares("--queen", f.queens, p.N)
	blocks, blockErr := parseSquares("--block", f.blocks, p.N)
	p.Queens = append(p.Queens, queens...)
	p.Blocked = append(p.Blocked, blocks...)
	if err := cmp.Or(queenErr, blockErr); err != nil {
		return err
	}
	for _, text := range f.diagonals {
		if err := excludeDiagonal(p, text); err != nil {
			return fmt.Errorf("--exclude-diagonal: %w", err)
		}
	}
	return nil
}

func parseSquares(flag string, texts []string, n int) (squares []nqueens.Square, _ error) {
	for _, text := range texts {
		square, err := notation.ParseSquare(text, n)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", flag, err)
		}
		squares = append(squares, square)
	}
	return squares, nil
}

var (
	diagonalByEquation = regexp.MustCompile(`^row([-+])col=([-+]?\d{1,10})$`)
	diagonalBySquares  = regexp.MustCompile(`^([a-z]+\d+|\d+,\d+)-([a-z]+\d+|\d+,\d+)$`)
)

// excludeDiagonal adds to p a diagonal named by its equation or by two of its squares.
func excludeDiagonal(p *nqueens.Puzzle, text string) error {
	plain := strings.ToLower(strings.ReplaceAll(text, " ", ""))
	if match := diagonalByEquation.FindStringSubmatch(plain); match != nil {
		value, err := strconv.Atoi(match[2])
		if match[1] == "-" {
			p.ExcludedDiags = append(p.ExcludedDiags, value)
		} else {
			p.ExcludedAntis = append(p.ExcludedAntis, value)
		}
		return cmp.Or(err, p.Validate())
	}
	match := diagonalBySquares.FindStringSubmatch(plain)
	if match == nil {
		return fmt.Errorf("%q is not a diagonal; give two of its squares, like a1-h8, "+
			"or its equation, like row+col=7 or row-col=-2", text)
	}
	a, errA := notation.ParseSquare(match[1], p.N)
	b, errB := notation.ParseSquare(match[2], p.N)
	switch {
	case errA != nil || errB != nil:
		return cmp.Or(errA, errB)
	case a == b:
		return fmt.Errorf("%s lies on two diagonals; choose row-col=%d or row+col=%d",
			match[1], a.Row-a.Col, a.Row+a.Col)
	case a.Row-a.Col == b.Row-b.Col:
		p.ExcludedDiags = append(p.ExcludedDiags, a.Row-a.Col)
	case a.Row+a.Col == b.Row+b.Col:
		p.ExcludedAntis = append(p.ExcludedAntis, a.Row+a.Col)
	default:
		return fmt.Errorf("%s and %s are not on one diagonal", match[1], match[2])
	}
	return nil
}

// notForPuzzles completes the sentence "--flag ...".
const notForPuzzles = "applies to an empty board given by its size, not to a puzzle; leave it out"
