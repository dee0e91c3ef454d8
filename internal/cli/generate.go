package cli

import (
	"iter"
	"math/rand/v2"

	"github.com/spf13/cobra"

	"github.com/nqueens/nqueens"
	"github.com/nqueens/nqueens/notation"
)

type generateFlags struct {
	output outputFlags
	count  int
	blocks bool
	random nqueens.RandomOptions
}

func newGenerateCommand() *cobra.Command {
	flags := generateFlags{count: 1, random: nqueens.RandomOptions{Seed: rand.Uint64()}}
	cmd := &cobra.Command{
		Use:   "generate N",
		Short: "Make puzzles with exactly one completion, or random instances",
		Long: `Make puzzles with exactly one completion, for N up to 1000, or 32 with --blocks.
None of a puzzle's given queens or blocked squares can be spared.

With --queens or --density, make plain random instances of any size instead.
Those may have many completions, or none.

The default format is grid up to N = 64 and json above.`,
		Example: `  nqueens generate 8
  nqueens generate 8 --count 12 -o sheet.svg
  nqueens generate 10 --blocks --seed 7
  nqueens generate 1000 --queens 900
  nqueens generate 50 --density 0.85 -o blocked.json`,
		Args: oneArgument("a board size"),
		RunE: flags.run,
	}
	cmd.Flags().Var(positiveFlag(&flags.count), "count", "how many puzzles to make")
	addSeedFlag(cmd, &flags.random.Seed, "the same seed gives the same puzzles (default: at random)")
	cmd.Flags().BoolVar(&flags.blocks, "blocks", false, "use blocked squares instead of given queens")
	flags.output.addTo(cmd)
	cmd.Flags().Var(naturalFlag(&flags.random.Queens), "queens", "make a random instance with this many non-attacking queens")
	cmd.Flags().Var(fractionFlag(&flags.random.Density), "density",
		"make a random instance that blocks each square with this probability")
	addTimeoutFlag(cmd, timeoutUsage)
	return cmd
}

func (f *generateFlags) run(cmd *cobra.Command, args []string) error {
	n, err := parseSize(args[0], nqueens.MaxConstructN)
	if err != nil {
		return err
	}
	puzzles, err := f.puzzles(cmd, n)
	if err != nil {
		return err
	}
	return f.output.write(cmd, gridOr(notation.JSON, n), n, func(w *notation.Writer) error {
		left := f.count
		for p, err := range puzzles {
			if err != nil {
				return err
			}
			left--
			if err := w.WritePuzzle(p); err != nil || left == 0 {
				return err
			}
		}
		return nil
	})
}

func (f *generateFlags) puzzles(cmd *cobra.Command, n int) (iter.Seq2[nqueens.Puzzle, error], error) {
	if cmd.Flags().Changed("queens") || cmd.Flags().Changed("density") {
		err := refuseFlags(cmd, "is for puzzles with one completion; for a random instance, use --density", "blocks")
		return nqueens.RandomPuzzles(cmd.Context(), n, f.random), err
	}
	return nqueens.Generate(cmd.Context(), n, nqueens.GenerateOptions{Seed: f.random.Seed, Blocks: f.blocks}), nil
}
