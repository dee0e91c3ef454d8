package kernel

import (
	"unsafe"

	"golang.org/x/sys/cpu"
)

// The plain kernel handles four cells at a time, as the 16-bit quarters of a
// uint64. Its counts hold, for each run of 16 lanes, as many vectors as there
// are planes. Word w of vector p has classes 4w to 4w+3 in its quarters, and a
// quarter has the counters of lanes p, p+planes, p+2*planes, ... side by side.

const quarters = 0x0001_0001_0001_0001

// transposeGo moves one group's counters to counts, and leaves them empty.
func transposeGo(counts *counts, counters []Vector, planes int) {
	// Within each run of lanes, trade planes for lanes.
	for step, mask := 1, uint64(0x5555*quarters); step < planes; step, mask = 2*step, ^uint64(0)/(1<<(2*step)+1) {
		for i := 0; i < len(counters); i = (i + step + 1) &^ step {
			a, b := &counters[i], &counters[i+step]
			for w := range a {
				a[w], b[w] = swapBits(a[w], b[w], uint(step)%64, mask)
			}
		}
	}
	// Trade runs of lanes for classes, four by four.
	for w := range Group / 4 {
		for p := range planes {
			from := counters[4*w*planes+p:]
			va, vb, vc, vd := &from[0], &from[planes], &from[2*planes], &from[3*planes]
			if cpu.IsBigEndian { // the first cell is then a word's top quarter
				va, vb, vc, vd = vd, vc, vb, va
			}
			for i := range va {
				a, b := swapBits(va[i], vb[i], 16, 0x0000_ffff_0000_ffff)
				c, d := swapBits(vc[i], vd[i], 16, 0x0000_ffff_0000_ffff)
				a, c = swapBits(a, c, 32, 0xffff_ffff)
				b, d = swapBits(b, d, 32, 0xffff_ffff)
				to := uint8(4*i*planes + p)
				step := uint8(planes)
				counts[to][w], counts[to+step][w], counts[to+2*step][w], counts[to+3*step][w] = a, b, c, d
			}
		}
	}
	clear(counters)
}

// cellsOf returns the group of cells that starts at owner, four to a word.
func cellsOf(cells []uint16, owner uint32) *Vector {
	return (*Vector)(unsafe.Pointer((*[Group]uint16)(cells[owner:])))
}

// addGo is [Scanner.Add].
func addGo(counts *counts, planes int, cells []uint16, owners *[Lanes]uint32) (overflow bool) {
	mask, seen := uint64(1<<planes-1)*quarters, uint64(0)
	for lane, owner := range owners {
		p := lane & (planes - 1)
		v, shift := &counts[uint8(lane/16*planes+p)], uint(lane-p)%16
		to := cellsOf(cells, owner)
		for w := 0; w < len(to); w += 4 {
			a, b, c, d := to[w]+v[w]>>shift&mask, to[w+1]+v[w+1]>>shift&mask, to[w+2]+v[w+2]>>shift&mask, to[w+3]+v[w+3]>>shift&mask
			to[w], to[w+1], to[w+2], to[w+3] = a, b, c, d
			seen |= a | b | c | d
		}
	}
	return seen&((MaxCell+1)*quarters) != 0
}

// weighGo is [Scanner.Weigh].
func weighGo(counts *counts, planes int, cells []uint16, owners *[Lanes]uint32) uint64 {
	const halves, evenQuarters = 0x1_0000_0001, 0x0000_ffff_0000_ffff
	mask, total := uint64(1<<planes-1)*halves, uint64(0)
	for lane, owner := range owners {
		p := lane & (planes - 1)
		v, shift := &counts[uint8(lane/16*planes+p)], uint(lane-p)%16
		var sum uint64
		for w, weights := range cellsOf(cells, owner) {
			// The top half of (a + b<<32) * (y + x<<32) is a*x + b*y.
			weights = weights<<32 | weights>>32
			four := v[w] >> shift
			sum += (four&mask)*(weights&evenQuarters) + (four>>16&mask)*(weights>>16&evenQuarters)
		}
		total += sum >> 32
	}
	return total
}
