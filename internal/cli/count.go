package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/nqueens/nqueens"
	"github.com/nqueens/nqueens/internal/checkpoint"
	"github.com/nqueens/nqueens/notation"
	"github.com/nqueens/nqueens/textbook"
)

// countFlags are the options of count.
type countFlags struct {
	backendFlags
	answerFlags
	estimate bool
	bySquare bool
	format   notation.Format // one of countFormats
	path     destination
	timeout  time.Duration

	checkpoint string
	part       checkpoint.Part // zero if it was not given
	algorithm  *textbook.Algorithm
	puzzle     puzzleFlags
}

// These are the formats of count beside the pictures. They hold numbers, and not boards.
const (
	plainText notation.Format = "text"
	csvText   notation.Format = "csv"
	jsonText                  = notation.JSON
)

var errFormatWithJSON = errors.New("--format does not go with --json; leave one of them out")

var countFormats = []notation.Format{plainText, csvText, jsonText, notation.SVG, notation.PNG}

func (f *countFlags) isPart() bool { return f.part.Of != 0 }

func newCountCommand() *cobra.Command {
	var flags countFlags
	cmd := &cobra.Command{
		Use:   "count N|FROM..TO|FILE",
		Short: "Count the solutions of a board, or the completions of a puzzle",
		Long: `Count the solutions of an N × N board, or the completions of a puzzle. A range of
sizes gives a table. A file of several puzzles, as JSON lines or grids, gives a
line for each; --timeout is then for each, and a bad one does not stop the rest.`,
		Example: `  nqueens count 18
  nqueens count 1..18 --format csv         a table, with the counts up to symmetry and the times
  nqueens count 8 --by-square -o map.svg   how many solutions have a queen on each square
  nqueens count 8 --unique                 up to turns and flips
  nqueens count 26 --estimate              how long would it take here?
  nqueens count 23 --checkpoint q23.ckpt   stop and resume at will
  nqueens count 24 --kernel gpu
  nqueens count 12 --algorithm backtrack
  nqueens count 8 --queen b4 --queen d5`,
		Args: oneArgument("a board size from 0 to 32 or a puzzle file"),
		RunE: flags.run,
	}
	flags.answerFlags.addTo(cmd)
	cmd.Flags().BoolVar(&flags.estimate, "estimate", false, "project the time and memory, in about a minute at most")
	cmd.Flags().BoolVar(&flags.bySquare, "by-square", false, "count the solutions that have a queen on each square")
	addChoiceFlag(cmd, choiceFlag(&flags.format, countFormats), "format", "", countFormats)
	cmd.Flags().VarP(pathFlag(&flags.path), "output", "o",
		"with --by-square, write to this `FILE`, in the format of an extension such as .svg")
	cmd.Flags().Var(durationFlag(&flags.timeout), "timeout", timeoutUsage)
	addAlgorithmFlag(cmd, &flags.algorithm)
	flags.puzzle.addTo(cmd)
	addCheckpointFlag(cmd, &flags.checkpoint)
	addPartFlag(cmd, &flags.part, "count only share I of K, such as 3/8, for nqueens merge to add up")
	flags.backendFlags.addTo(cmd)
	flags.puzzle.input.addTo(cmd)
	return cmd
}

func (f *countFlags) run(cmd *cobra.Command, args []string) error {
	if err := cmp.Or(f.chooseFormat(), f.path.refuseInputs(filesAmong(args)...)); err != nil {
		return err
	}
	if sizes := sizeRange.FindStringSubmatch(args[0]); sizes != nil {
		if err := f.conflict(cmd, f.puzzle.isPuzzle(cmd, sizes[1]), true); err != nil {
			return err
		}
		return f.countRange(cmd, sizes[1], sizes[2])
	}
	isPuzzle := f.puzzle.isPuzzle(cmd, args[0])
	first, all := f.puzzle.loadAll(cmd, args[0], f.timeout)
	if first.line > 0 {
		if err := f.conflict(cmd, isPuzzle, true); err != nil {
			return err
		}
		return f.countStream(cmd, all)
	}
	if err := cmp.Or(f.puzzle.checkSearchSize(cmd, args[0]), first.err, f.conflict(cmd, isPuzzle, false)); err != nil {
		return err
	}
	ctx, cancel := withTimeoutSince(cmd.Context(), first.start, f.timeout)
	defer cancel()
	cmd.SetContext(ctx)
	return f.countOne(cmd, first.puzzle, isPuzzle)
}

// chooseFormat sets f.format and f.json from --format, --json and the extension of -o.
func (f *countFlags) chooseFormat() error {
	extension := notation.Format(f.path.extension())
	switch {
	case f.json && cmp.Or(f.format, jsonText) != jsonText:
		return errFormatWithJSON
	case f.json:
		f.format = jsonText
	case f.format != "":
	case slices.Contains(countFormats, extension):
		f.format = extension
	case slices.Contains(otherPictures, string(extension)):
		return fmt.Errorf("cannot draw a .%s file; name it .svg or .png", extension)
	default:
		f.format = plainText
	}
	f.json = f.format == jsonText
	return nil
}

// countOne answers for a single board or puzzle.
func (f *countFlags) countOne(cmd *cobra.Command, p nqueens.Puzzle, isPuzzle bool) (err error) {
	var a answer
	switch {
	case f.estimate:
		return estimate(cmd, p.N, f)
	case f.bySquare:
		return f.writeSquares(cmd, p)
	case cmd.Flags().Changed("checkpoint"):
		a, err = countWithCheckpoint(cmd, p.N, f)
		if f.isPart() { // A part has no total to print.
			return err
		}
	default:
		bar := newProgressBar(cmd.ErrOrStderr(), 0)
		progress := bar.show
		if !isPuzzle {
			progress = showWithAdvice(bar, f.usesGPU())
		}
		a, err = f.count(cmd.Context(), p, progress)
		bar.clear()
	}
	if err != nil {
		return err
	} else if f.format == csvText {
		return f.printRow(cmd, a, true, p.N)
	}
	return f.printCount(cmd, a)
}

// count counts p by the method that the flags ask for.
func (f *countFlags) count(ctx context.Context, p nqueens.Puzzle, progress func(float64)) (answer, error) {
	opts := nqueens.CountOptions{Threads: f.threads, Kernel: f.kernelWithDevices(), Progress: progress}
	start := time.Now()
	var result nqueens.Result
	var err error
	switch {
	case f.bySquare:
		squares, err := p.CountBySquare(ctx, opts)
		return newSquaresAnswer(squares, time.Since(start).Seconds()), err
	case f.algorithm != nil:
		result, err = countWithAlgorithm(ctx, p.N, f)
	default:
		result, err = p.CountWith(ctx, opts)
	}
	if err != nil {
		return answer{}, err
	}
	a := newAnswer(p.N, result, time.Since(start))
	if f.algorithm != nil {
		a.Algorithm = f.algorithm.Name()
	}
	return a, nil
}

// conflict returns an error for the first flag that does not go with the others.
func (f *countFlags) conflict(cmd *cobra.Command, isPuzzle, isMany bool) error {
	const (
		notForAlgorithm = "belongs to the checkerboard engine, not to --algorithm; leave one of them out"
		notForPart      = "does not go with --part, which prints no count; give it to nqueens merge"
		notForMany      = "is for one board, not for a range of sizes or a file of several puzzles"
		notForSquares   = "does not go with --by-square; leave one of them out"
	)
	hasAlgorithm := f.algorithm != nil
	saves := cmd.Flags().Changed("checkpoint") || f.isPart()
	for _, rule := range []struct {
		broken    bool
		flag, why string
	}{
		{isPuzzle && saves, "--checkpoint or --part", notForPuzzles},
		{isPuzzle && f.unique, "--unique", notForPuzzles},
		{isPuzzle && hasAlgorithm, "--algorithm", notForPuzzles},
		{isPuzzle && f.estimate, "--estimate", notForPuzzles},
		{hasAlgorithm && saves, "--checkpoint or --part", notForAlgorithm},
		{hasAlgorithm && cmd.Flags().Changed("kernel"), "--kernel", notForAlgorithm},
		{hasAlgorithm && f.estimate, "--estimate", notForAlgorithm},
		{f.isPart() && f.unique, "--unique", notForPart},
		{f.isPart() && f.json, "--json", notForPart},
		{f.isPart() && f.format != plainText, "--format", notForPart},
		{isMany && saves, "--checkpoint or --part", notForMany},
		{isMany && f.estimate, "--estimate", notForMany},
		{isMany && f.path != "", "-o", notForMany},
		{isMany && f.bySquare && f.format != jsonText, "--by-square", "needs --json for more than one board"},
		{f.bySquare && (f.unique || hasAlgorithm), "--unique or --algorithm", notForSquares},
		{f.bySquare && (f.estimate || saves), "--estimate, --checkpoint or --part", notForSquares},
		{f.bySquare && f.usesGPU(), "--kernel gpu", notForSquares},
		{!f.bySquare && f.path != "", "-o", "needs --by-square; redirect any other output with >"},
		{!f.bySquare && f.format.IsPicture(), "--format " + string(f.format), "draws a heat map, so it needs --by-square"},
		{f.estimate && f.format == csvText, "--estimate", "has no format csv; use --json"},
		{f.estimate && saves, "--estimate", "counts nothing, so it takes neither --checkpoint nor --part"},
		{f.estimate && f.unique, "--unique", "does not apply to --estimate, which prints no count"},
		{f.isPart() && !cmd.Flags().Changed("checkpoint"), "--part", "needs --checkpoint FILE to keep its results in"},
	} {
		if rule.broken {
			return errors.New(rule.flag + " " + rule.why)
		}
	}
	return nil
}
