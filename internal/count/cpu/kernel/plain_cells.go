package kernel

import "encoding/binary"

// interleaveGo is [Kernel.Interleave].
func interleaveGo(strip []uint8, columns *[Abreast][]uint8) {
	rows := len(strip) / Abreast
	for i := 0; i < Abreast; i += 4 {
		a, b, c, d := columns[i][:rows], columns[i+1][:rows], columns[i+2][:rows], columns[i+3][:rows]
		for row := range a {
			four := uint32(a[row]) | uint32(b[row])<<8 | uint32(c[row])<<16 | uint32(d[row])<<24
			binary.LittleEndian.PutUint32(strip[row*Abreast+i:], four)
		}
	}
}

// dotGo is [Kernel.Dot], for at least one link.
func dotGo(a, b []uint8, links [][2]uint16) (total uint64) {
	for _, link := range links {
		x, y := (*[Abreast]uint8)(a[int(link[0])*Abreast:]), (*[Abreast]uint8)(b[int(link[1])*Abreast:])
		four := func(i int) uint64 {
			return uint64(x[i])*uint64(y[i]) + uint64(x[i+1])*uint64(y[i+1]) +
				uint64(x[i+2])*uint64(y[i+2]) + uint64(x[i+3])*uint64(y[i+3])
		}
		total += four(0) + four(4) + four(8) + four(12)
	}
	return total
}
