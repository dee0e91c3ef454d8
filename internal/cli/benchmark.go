package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/nqueens/nqueens/internal/bench"
	"github.com/nqueens/nqueens/internal/count"
	"github.com/nqueens/nqueens/internal/count/cpu/kernel"
)

type benchmarkFlags struct {
	opts        bench.Options
	threads     int
	peers, skip []string
	kernels     []string
	devices     deviceList
	json        bool
}

func newBenchmarkCommand() *cobra.Command {
	flags := benchmarkFlags{opts: bench.Options{Runs: 3, Timeout: time.Minute}, threads: 1}
	cmd := &cobra.Command{
		Use:   "benchmark N...",
		Short: "Time the kernels, the shift algorithm and other programs in turn",
		Long: `Count each board with every kernel of this CPU, with the shift algorithm and
with each peer, as whole processes that take turns. Print the median times and
their ratios to the fastest, or exit with status 1 if any two counts differ.

In a peer's command, {n} stands for the board size, and words are quoted as in
a shell. The largest whole number that it prints is taken for its count.`,
		Example: `  nqueens benchmark 15 16
  nqueens benchmark 18 --skip shift --peer 'mine=./queens {n}'
  nqueens benchmark 20 --skip shift --kernel auto,gpu`,
		RunE: flags.run,
	}
	cmd.Flags().StringArrayVar(&flags.peers, "peer", nil, "another `program`, as 'name=command {n}'; may be repeated")
	cmd.Flags().StringSliceVar(&flags.skip, "skip", nil, "`names` of our programs to leave out, such as go,shift")
	completeFlag(cmd, "skip", ourPrograms())
	cmd.Flags().Var(positiveFlag(&flags.opts.Runs), "runs", "how often to run each program")
	cmd.Flags().Var(durationFlag(&flags.opts.Timeout), "timeout", "time allowed to each run")
	cmd.Flags().BoolVar(&flags.json, "json", false, "print a JSON object for each size, with every run's time")
	cmd.Flags().Var(positiveFlag(&flags.threads), "threads", "threads for the kernels; shift has one")
	cmd.Flags().StringSliceVar(&flags.kernels, "kernel", []string{"auto"}, "`names` of kernels; auto is all the CPU's")
	completeFlag(cmd, "kernel", kernelChoices())
	flags.devices.addTo(cmd, func() bool {
		return slices.ContainsFunc(flags.kernels, func(name string) bool { return strings.EqualFold(name, count.GPU) })
	})
	return cmd
}

func (f *benchmarkFlags) run(cmd *cobra.Command, args []string) error {
	programs, err := f.programs(cmd.Context())
	if err != nil {
		return err
	}
	sizes, err := benchmarkSizes(args, programs)
	if err != nil {
		return err
	}
	status := statusLine(cmd.ErrOrStderr())
	f.opts.Starting = func(name string, run int) { status(fmt.Sprintf("run %d of %.16s", run, name)) }
	gap := "" // A blank line separates the tables.
	for _, n := range sizes {
		table, err := bench.Measure(cmd.Context(), n, programs, f.opts)
		status("")
		if err != nil {
			return err
		}
		if table.Total == "" {
			err := fmt.Errorf("no program counted n = %d within --timeout %v", n, f.opts.Timeout)
			return statusError{exitTimeout, err}
		}
		if err := printAnswer(cmd.OutOrStdout(), f.json, table, gap+timesText(table, f.opts.Timeout)); err != nil {
			return err
		}
		gap = "\n"
	}
	return nil
}

// benchmarkSizes finds every mistake before the first run, which may be a long one.
func benchmarkSizes(args []string, programs []bench.Program) (sizes []int, err error) {
	if len(args) == 0 {
		return nil, errors.New("benchmark needs one or more board sizes from 0 to 32; see nqueens benchmark --help")
	}
	for _, arg := range args {
		n, err := parseSearchSize(arg)
		if err != nil {
			return nil, err
		}
		for _, p := range programs {
			if err := p.Check(n); err != nil {
				return nil, err
			}
		}
		sizes = append(sizes, n)
	}
	return sizes, nil
}

func ourPrograms() []string { return append(count.Names(), "shift") }

// programs returns ours, less those to skip, and then the peers.
func (f *benchmarkFlags) programs(ctx context.Context) (programs []bench.Program, err error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	ours := ourPrograms()
	for _, name := range f.skip {
		if !slices.Contains(ours, name) {
			return nil, fmt.Errorf("--skip %q must be one of: %s", name, strings.Join(ours, ", "))
		}
	}
	add := func(name string, flags ...string) {
		if !slices.Contains(f.skip, name) && !hasProgram(programs, name) {
			command := append([]string{self, "count", "{n}"}, flags...)
			programs = append(programs, bench.Program{Name: name, Command: command})
		}
	}
	for _, choice := range f.kernels {
		if strings.EqualFold(choice, "auto") {
			for _, name := range kernel.UsableNames() {
				add(name, "--kernel", name, "--threads", strconv.Itoa(f.threads))
			}
			continue
		}
		chosen := backendFlags{kernel: choice, devices: f.devices}
		backend, err := chosen.choose(ctx)
		if err != nil {
			return nil, err
		}
		add(backend.Name(), "--kernel", chosen.kernelWithDevices(), "--threads", strconv.Itoa(f.threads))
	}
	add("shift", "--algorithm", "shift")
	for _, text := range f.peers {
		peer, err := bench.ParsePeer(text)
		if err != nil {
			return nil, err
		}
		if hasProgram(programs, peer.Name) {
			return nil, fmt.Errorf("two programs are named %q; give each --peer a name of its own", peer.Name)
		}
		programs = append(programs, peer)
	}
	if len(programs) == 0 {
		return nil, errors.New("--skip leaves no program to run")
	}
	return programs, nil
}

func hasProgram(programs []bench.Program, name string) bool {
	return slices.ContainsFunc(programs, func(p bench.Program) bool { return p.Name == name })
}

func timesText(table bench.Table, timeout time.Duration) string {
	text := fmt.Sprintf("n = %d: %s solutions\nprogram\tmedian\tratio\trange\n", table.N, table.Total)
	for _, row := range table.Rows {
		if row.TimedOut {
			text += fmt.Sprintf("%s\t-\t-\ttimed out after %v\n", row.Name, timeout)
			continue
		}
		text += fmt.Sprintf("%s\t%s\t%.2f\t%s to %s\n", row.Name, shortTime(row.Median), row.Ratio,
			shortTime(slices.Min(row.Seconds)), shortTime(slices.Max(row.Seconds)))
	}
	return tabulate(text)
}
