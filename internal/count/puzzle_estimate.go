package count

import (
	"math"
	"math/big"
	"math/bits"
	"math/rand/v2"
	"slices"

	"github.com/nqueens/nqueens/internal/count/checkerboard"
)

// These were fitted to puzzles with 12 to 18 free lines, with AVX2 on an AMD Zen 3. They
// decide which method counts a puzzle and how its progress is weighted, but never a result.
const (
	startSeconds = 5e-3
	cellSeconds  = 2e-9  // for a cell of each color, and their product
	pairSeconds  = 1e-11 // for a stored word and a query
	plainFactor  = 4     // how much slower the kernel in plain Go is

	// maxClassSize is more than any class of an empty board has. Given queens can leave one
	// quarter with nearly all the work, and then a single class would not fit in memory.
	maxClassSize = 1 << 22
)

// Seconds estimates how long one thread takes to count p. It is infinite if the method
// does not suit p at all.
func (b PuzzleBackend) Seconds(p *checkerboard.Puzzle) float64 {
	estimates, seconds := estimateSplits(p)
	if slices.ContainsFunc(estimates, func(e splitEstimate) bool { return e.largestClass > maxClassSize }) {
		return math.Inf(1)
	}
	if b.Name() == "go" {
		seconds *= plainFactor
	}
	return startSeconds + seconds
}

type splitEstimate struct {
	split                 checkerboard.Split
	seconds, largestClass float64
}

func estimateSplits(p *checkerboard.Puzzle) (estimates []splitEstimate, total float64) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, s := range p.Splits() {
		var sizes [len(s)]float64
		for i, q := range s {
			sizes[i] = meanClassSize(p, q, random)
		}
		pairs := sizes[0]*sizes[1] + sizes[2]*sizes[3]
		seconds := classes(s[0]) * classes(s[1]) * (cellSeconds + pairs*pairSeconds)
		estimates, total = append(estimates, splitEstimate{s, seconds, slices.Max(sizes[:])}), total+seconds
	}
	return estimates, total
}

func classes(q checkerboard.Quarter) float64 {
	return subsets(q.Rows, q.Queens) * subsets(q.Cols, q.Queens)
}

// subsets returns the number of ways to choose k of the lines.
func subsets(lines uint32, k int) float64 {
	return float64(new(big.Int).Binomial(int64(bits.OnesCount32(lines)), int64(k)).Int64())
}

// meanClassSize estimates how many placements a class of the quarter has, by Knuth's method.
// It puts queens at random on random rows, and multiplies the numbers of choices that it had.
func meanClassSize(p *checkerboard.Puzzle, q checkerboard.Quarter, random *rand.Rand) float64 {
	const samples = 64
	sum := 0.0
	for range samples {
		product, rows := 1.0, q.Rows
		var cols, diags, antis uint64
		for range q.Queens {
			row := randomBit(rows, random)
			free := p.Live[row] & q.Cols &^ uint32(cols|diags>>(31-row)|antis>>row)
			product *= float64(bits.OnesCount32(free))
			if free == 0 {
				break
			}
			col := randomBit(free, random)
			rows, cols, diags, antis = rows&^(1<<row), cols|1<<col, diags|1<<(col+31-row), antis|1<<(col+row)
		}
		sum += product
	}
	// Each sample stands for the placements on one row set, with every column set.
	return sum / samples / subsets(q.Cols, q.Queens)
}

// randomBit returns the index of a random one of the bits that are 1.
func randomBit(set uint32, random *rand.Rand) int {
	for range random.IntN(bits.OnesCount32(set)) {
		set &= set - 1
	}
	return bits.TrailingZeros32(set)
}
