package kernel

import "encoding/binary"

// The plain kernel handles eight cells at a time, as the bytes of a uint64. Its
// counts hold, for each plane p, a vector for each run of 8 lanes. Word w of it
// has classes 8w to 8w+7 in its bytes, and a byte has the counters of lanes
// p, p+planes, p+2*planes, ... side by side.

const (
	runs     = Lanes / 8
	lowBits  = 0x0101_0101_0101_0101
	highBits = lowBits << 7
)

// addGo is [Scanner.Add] for the group whose counters and cells these are. It
// leaves in intact a bit for each lane and class whose cell did not wrap, or if
// intact is nil it saturates. Assembly may leave alone the words of intact that are
// to be all 1, as they are at first. It also prefetches the last argument.
func addGo(counters []Vector, planes int, counts *counts, cells []uint8, owners *[Lanes]uint32,
	intact *[Lanes]uint64, _ *[Lanes]uint32) (wrapped bool) {
	mergePlanes(counters, planes)
	transposeClasses(counts, counters, planes)
	clear(counters)
	mask := uint64(1<<planes-1) * lowBits
	for lane, owner := range owners {
		p := lane & (planes - 1)
		v := &counts[p*runs+lane/8]
		shift := uint(lane-p) % 8
		to := (*[Group]uint8)(cells[owner:])
		kept := ^uint64(0)
		if !addSmall(to, v, shift, mask) {
			kept = addBytes(to, v, shift, mask, intact == nil)
		}
		if intact != nil {
			intact[lane] = kept
			wrapped = wrapped || kept != ^uint64(0)
		}
	}
	return wrapped
}

// addSmall adds the bytes v>>shift&mask to cells, unless one of either is over
// 127, so that a sum might wrap.
func addSmall(cells *[Group]uint8, v *Vector, shift uint, mask uint64) (added bool) {
	have := func(w int) uint64 { return binary.LittleEndian.Uint64(cells[8*w:]) }
	all := have(0) | have(1) | have(2) | have(3) | have(4) | have(5) | have(6) | have(7)
	if mask&highBits != 0 {
		all |= v[0] | v[1] | v[2] | v[3] | v[4] | v[5] | v[6] | v[7]
	}
	if all&highBits != 0 {
		return false
	}
	add := func(w int) { binary.LittleEndian.PutUint64(cells[8*w:], have(w)+v[w]>>(shift%8)&mask) }
	add(0)
	add(1)
	add(2)
	add(3)
	add(4)
	add(5)
	add(6)
	add(7)
	return true
}

// addBytes is addSmall for any bytes. It returns a bit for each cell that did not wrap.
func addBytes(cells *[Group]uint8, v *Vector, shift uint, mask uint64, saturate bool) (intact uint64) {
	for w, packed := range v {
		a, b := packed>>shift&mask, binary.LittleEndian.Uint64(cells[8*w:])
		sum := (a&^highBits + b&^highBits) ^ (a^b)&highBits
		wraps := (a&b | (a|b)&^sum) & highBits >> 7
		if saturate {
			sum |= wraps * Saturated
		}
		binary.LittleEndian.PutUint64(cells[8*w:], sum)
		intact |= (wraps ^ lowBits) * 0x0102_0408_1020_4080 >> 56 << (8 * w) // gathers the bytes' low bits
	}
	return intact
}

// mergePlanes transposes squares of planes × planes bits, so that the bits of one counter become neighbors.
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
				to := (*[8]Vector)(counts[p*runs+8*i:])
				to[0][w], to[4][w] = swapBits(a, e, 32, lowHalf)
				to[1][w], to[5][w] = swapBits(b, f, 32, lowHalf)
				to[2][w], to[6][w] = swapBits(c, g, 32, lowHalf)
				to[3][w], to[7][w] = swapBits(d, h, 32, lowHalf)
			}
		}
	}
}
