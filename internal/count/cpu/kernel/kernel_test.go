package kernel

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// onEveryKernel runs test on each kernel, with the same random numbers.
func onEveryKernel(t *testing.T, test func(t *testing.T, k *Kernel, random *rand.Rand)) {
	for _, name := range Names() {
		t.Run(name, func(t *testing.T) {
			i := slices.Index(UsableNames(), name)
			if i < 0 {
				t.Skipf("kernel %s cannot run on this CPU or build", name)
			}
			k := Usable()[i]
			test(t, k, rand.New(rand.NewPCG(1, 2)))
		})
	}
	for _, k := range otherForms {
		t.Run(k.Name+" in its other form", func(t *testing.T) { test(t, k, rand.New(rand.NewPCG(1, 2))) })
	}
}

// otherForms are kernels that can run here, but that Choose never returns.
var otherForms []*Kernel

// randomWords returns words that each have up to so many of the first diagonals.
func randomWords(random *rand.Rand, count, each, diagonals int) []uint64 {
	words := Aligned[uint64](max(count, Lanes))[:count]
	for i := range words {
		for range each {
			words[i] |= 1 << (FirstBit + random.IntN(diagonals))
		}
	}
	return words
}

func wantEqual[T comparable](t *testing.T, what string, got, want []T) {
	t.Helper()
	if len(got) != len(want) {
		t.Fatalf("%s: length %d, want %d", what, len(got), len(want))
	}
	for i := range got {
		if got[i] != want[i] {
			t.Fatalf("%s[%d] = %v, want %v", what, i, got[i], want[i])
		}
	}
}

func TestFilter(t *testing.T) {
	onEveryKernel(t, func(t *testing.T, k *Kernel, random *rand.Rand) {
		for count := range 100 {
			src, bits := randomWords(random, count, 12, 61), randomWords(random, 1, 2, 61)[0]
			want := slices.DeleteFunc(append([]uint64{0}, src...), func(word uint64) bool { return word&bits != 0 })
			wantEqual(t, "Filter", k.Filter(Aligned[uint64](count + 1)[:1], src, bits), want)
		}
	})
}

func TestExtend(t *testing.T) {
	onEveryKernel(t, func(t *testing.T, k *Kernel, random *rand.Rand) {
		for each := 1; each <= 12; each++ {
			src := Lists{Ends: []uint32{0}}
			for i := range 20 {
				src.Ends = append(src.Ends, src.Ends[i]+uint32(random.IntN(30)))
			}
			src.Words = randomWords(random, int(src.Ends[20]), 10, 50)
			squares, moves := (*[16]uint64)(randomWords(random, 16, 2, 50)), make([]Move, 7*each)
			for i := range moves {
				moves[i] = Move{uint16(random.IntN(20)), uint16(random.IntN(16))}
			}
			var made [2]Lists
			for i, k := range []*Kernel{k, &plain} {
				made[i] = Lists{Aligned[uint64](30 * len(moves))[:3], []uint32{0, 3}}
				k.Extend(&made[i], &src, moves, each, squares, 5<<56, 1<<56)
			}
			wantEqual(t, "Words", made[0].Words, made[1].Words)
			wantEqual(t, "Ends", made[0].Ends, made[1].Ends)
		}
	})
}

func TestSplit(t *testing.T) {
	onEveryKernel(t, func(t *testing.T, k *Kernel, random *rand.Rand) {
		for count := range 70 {
			const after = 20 // words that follow the split ones, and must stay
			o := Owned{randomWords(random, count+after, 3, 6), Aligned[uint32](count + after)}
			for i := range o.Owners {
				o.Owners[i] = uint32(i)
			}
			before, bit := slices.Clone(o.Words), uint64(1)<<(FirstBit+count%6)
			var with, without []uint32
			for i, word := range before {
				if i < count && word&bit != 0 {
					with = append(with, uint32(i))
				} else {
					without = append(without, uint32(i))
				}
			}
			if got := k.Split(o.Range(0, count), Owned{Aligned[uint64](count), Aligned[uint32](count)}, bit); got != len(with) {
				t.Fatalf("Split = %d, want %d", got, len(with))
			}
			wantEqual(t, "Owners", o.Owners, append(with, without...))
			for i, owner := range o.Owners {
				if o.Words[i] != before[owner] {
					t.Fatalf("word %d left its owner", i)
				}
			}
		}
	})
}

func TestSlice(t *testing.T) {
	onEveryKernel(t, func(t *testing.T, k *Kernel, random *rand.Rand) {
		var words [64]Vector
		for i := range Lanes {
			words[i/8][i%8] = random.Uint64()
		}
		columns := words
		k.slice(&columns)
		for i := range Lanes * 64 {
			if row, j, bit := i/Lanes, i/64%8, i%64; words[row][j]>>bit&1 != columns[bit][j]>>row&1 {
				t.Fatalf("bit %d of words[%d][%d] went astray", bit, row, j)
			}
		}
	})
}

func TestInterleaveAndDot(t *testing.T) {
	onEveryKernel(t, func(t *testing.T, k *Kernel, random *rand.Rand) {
		for groups := 1; groups < 5; groups++ {
			var columns [2][Abreast][]uint8
			var strips [2][]uint8
			for side := range columns {
				for i := range Abreast {
					for range groups * Group {
						columns[side][i] = append(columns[side][i], uint8(random.Uint32()))
					}
				}
				strips[side] = make([]uint8, groups*Group*Abreast)
				k.Interleave(strips[side], &columns[side])
			}
			links, want := make([][2]uint16, 100*(groups-1)), uint64(0)
			for l := range links {
				links[l] = [2]uint16{uint16(random.IntN(groups * Group)), uint16(random.IntN(groups * Group))}
				for i := range Abreast {
					want += uint64(columns[0][i][links[l][0]]) * uint64(columns[1][i][links[l][1]])
				}
			}
			if got := k.Dot(strips[0], strips[1], links); got != want {
				t.Fatalf("Dot of %d links = %d, want %d", len(links), got, want)
			}
		}
	})
}

func TestDotOfTheLargestCells(t *testing.T) {
	const last, count = math.MaxUint16, 100_000
	strip := append(make([]uint8, last*Abreast), slices.Repeat([]uint8{255}, Abreast)...)
	onEveryKernel(t, func(t *testing.T, k *Kernel, _ *rand.Rand) {
		got := k.Dot(strip, strip, slices.Repeat([][2]uint16{{last, last}}, count))
		if want := uint64(count * Abreast * 255 * 255); got != want {
			t.Errorf("Dot = %d, want %d", got, want)
		}
	})
}
