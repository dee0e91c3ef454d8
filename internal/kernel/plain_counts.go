package kernel

import "encoding/binary"

// The plain kernel handles eight cells at a time, as the bytes of a uint64. Its
// counts hold, for each run of 8 lanes, as many vectors as there are planes.
// Word w of vector p has classes 8w to 8w+7 in its bytes, and a byte has the
// counters of lanes p, p+planes, p+2*planes, ... side by side.

const lowBits = 0x0101_0101_0101_0101

// addGo is [Scanner.Add] for the group whose counters and cells these are. It
// leaves in intact a bit for each lane and class whose cell did not wrap, or if
// intact is nil it saturates. Assembly also prefetches the last argument.
func addGo(counters []Vector, planes int, counts *counts, cells []uint8, owners *[Lanes]uint32, intact *[Lanes]uint64, _ *[Lanes]uint32) (wrapped bool) {
	mergePlanes(counters, planes)
	transposeClasses(counts, counters, planes)
	clear(counters)
	mask := uint64(1<<planes-1) * lowBits
	for lane, owner := range owners {
		p := lane & (planes - 1)
		v, shift := &counts[lane/8*planes+p], uint(lane-p)%8
		to := (*[Group]uint8)(cells[owner:])
		if intact != nil {
			intact[lane] = ^uint64(0)
		}
		for w, packed := range v {
			eight, have := packed>>shift&mask, binary.LittleEndian.Uint64(to[8*w:])
			if (eight|have)&(lowBits<<7) == 0 { // so no byte can wrap
				binary.LittleEndian.PutUint64(to[8*w:], have+eight)
				continue
			}
			for class := 8 * w; class < 8*w+8; class, eight = class+1, eight>>8 {
				if to[class] += uint8(eight); to[class] >= uint8(eight) {
					continue
				}
				if intact == nil {
					to[class] = Saturated
				} else {
					intact[lane] &^= 1 << class
					wrapped = true
				}
			}
		}
	}
	return wrapped
}

// mergePlanes trades planes for lanes, within each run of as many lanes.
func mergePlanes(counters []Vector, planes int) {
	for step := 1; step < planes; step *= 2 {
		mask := ^uint64(0) / (1<<step + 1)
		for i := 0; i < len(counters); i = (i + step + 1) &^ step {
			a, b := &counters[i], &counters[i+step]
			for w := range a {
				a[w], b[w] = swapBits(a[w], b[w], uint(step)%64, mask)
			}
		}
	}
}

// transposeClasses trades runs of lanes for classes, eight by eight.
func transposeClasses(counts *counts, counters []Vector, planes int) {
	const evenBytes, evenPairs, lowHalf = 0x00ff_00ff_00ff_00ff, 0x0000_ffff_0000_ffff, 0xffff_ffff
	for w := range Group / 8 {
		for p := range planes {
			var from [8]Vector
			for i := range from {
				from[i] = counters[(8*w+i)*planes+p]
			}
			for i := range 8 {
				a, b := swapBits(from[0][i], from[1][i], 8, evenBytes)
				c, d := swapBits(from[2][i], from[3][i], 8, evenBytes)
				e, f := swapBits(from[4][i], from[5][i], 8, evenBytes)
				g, h := swapBits(from[6][i], from[7][i], 8, evenBytes)
				a, c = swapBits(a, c, 16, evenPairs)
				b, d = swapBits(b, d, 16, evenPairs)
				e, g = swapBits(e, g, 16, evenPairs)
				f, h = swapBits(f, h, 16, evenPairs)
				to := func(run int) *uint64 { return &counts[((8*i+run)*planes+p)&(len(counts)-1)][w] }
				*to(0), *to(4) = swapBits(a, e, 32, lowHalf)
				*to(1), *to(5) = swapBits(b, f, 32, lowHalf)
				*to(2), *to(6) = swapBits(c, g, 32, lowHalf)
				*to(3), *to(7) = swapBits(d, h, 32, lowHalf)
			}
		}
	}
}
