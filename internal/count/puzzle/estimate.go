package puzzle

import (
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"

	"github.com/nqueens/nqueens/internal/count/checkerboard"
	"github.com/nqueens/nqueens/internal/count/tuning"
)

// Seconds estimates how long one thread of a kernel takes to count p. It is infinite if the
// method does not suit p at all.
func Seconds(p *checkerboard.Puzzle, kernel string) float64 {
	estimates, seconds := estimateSplits(p)
	if slices.ContainsFunc(estimates, func(e splitEstimate) bool { return e.largestClass > tuning.MaxClassSize }) {
		return math.Inf(1)
	}
	if kernel == "go" {
		seconds *= tuning.PlainFactor
	}
	return tuning.StartSeconds + seconds
}

type splitEstimate struct {
	split                 checkerboard.Split
	seconds, largestClass float64
}

func estimateSplits(p *checkerboard.Puzzle) (estimates []splitEstimate, total float64) {
	random := rand.New(rand.NewPCG(1, 2))
	blockSets := float64(blockSets(p))
	for _, s := range p.Splits() {
		var sizes [len(s)]float64
		seconds := 0.0
		for i, q := range s {
			partial := placementsByQueens(p, q, random)
			sizes[i] = partial[q.Queens]
			// A class is listed again for each box of the other quarter of its color.
			other := s[i^1]
			boxes := math.Ceil(subsets(other.Rows, other.Queens)/blockSets) *
				math.Ceil(subsets(other.Cols, other.Queens)/blockSets)
			seconds += boxes * classes(q) * classSeconds(q, partial, blockSets)
		}
		pairs := sizes[0]*sizes[1] + sizes[2]*sizes[3]
		seconds += classes(s[0]) * classes(s[1]) * (tuning.CellSeconds + pairs*tuning.PairSeconds)
		estimates = append(estimates, splitEstimate{s, seconds, slices.Max(sizes[:])})
		total += seconds
	}
	return estimates, total
}

func classes(q checkerboard.Quarter) float64 {
	return subsets(q.Rows, q.Queens) * subsets(q.Cols, q.Queens)
}

// classSeconds estimates the time to list one class. That goes through the placements on
// the subsets of its rows, which the row sets of a block share. If given queens leave one
// quarter with most of the free lines, this takes far longer than all the rest.
func classSeconds(q checkerboard.Quarter, placements []float64, blockSets float64) (seconds float64) {
	sharing := min(subsets(q.Rows, q.Queens), blockSets)
	for queens := 1; queens <= q.Queens; queens++ {
		lists := min(subsets(q.Rows, queens)/sharing, subsets(1<<q.Queens-1, queens))
		seconds += lists * float64(queens) * (tuning.ListSeconds + placements[queens-1]*tuning.WordSeconds)
	}
	return seconds
}

// subsets returns the number of ways to choose k of the lines.
func subsets(lines uint32, k int) float64 {
	ways := 1
	for i := range k {
		ways = ways * (bits.OnesCount32(lines) - i) / (i + 1)
	}
	return float64(ways)
}

// placementsByQueens estimates, for each k up to the quarter's queens, the mean number of
// placements on k of its rows and k of its columns. It uses Knuth's method: it puts queens
// at random on random rows, and multiplies the numbers of choices that it had.
func placementsByQueens(p *checkerboard.Puzzle, q checkerboard.Quarter, random *rand.Rand) []float64 {
	const samples = 64
	means := make([]float64, q.Queens+1)
	means[0] = 1
	for range samples {
		product := 1.0
		rows := q.Rows
		var cols, diags, antis uint64
		for queens := 1; queens <= q.Queens; queens++ {
			row := randomBit(rows, random)
			free := p.Live[row] & q.Cols &^ uint32(cols|diags>>(31-row)|antis>>row)
			if free == 0 {
				break
			}
			// Each sample stands for the placements on one row set, with every column set.
			product *= float64(bits.OnesCount32(free))
			means[queens] += product / samples / subsets(q.Cols, queens)
			col := randomBit(free, random)
			rows, cols, diags, antis = rows&^(1<<row), cols|1<<col, diags|1<<(col+31-row), antis|1<<(col+row)
		}
	}
	return means
}

// randomBit returns the index of a random one of the bits that are 1.
func randomBit(set uint32, random *rand.Rand) int {
	for range random.IntN(bits.OnesCount32(set)) {
		set &= set - 1
	}
	return bits.TrailingZeros32(set)
}
