package kernel

import "slices"

// Abreast is how many columns of a table are multiplied at once. A strip is that many columns
// side by side: its rows follow one another, and each of them fits in a register.
const Abreast = 16

// Interleave makes a strip of the columns, which must be equally long, and one or more whole
// groups. It sets strip[row*Abreast+i] to columns[i][row].
func (k *Kernel) Interleave(strip []uint8, columns *[Abreast][]uint8) {
	rows := len(columns[0])
	for _, column := range columns {
		if len(column) != rows || rows == 0 || rows%Group != 0 {
			panic("kernel: columns are not equally many whole groups")
		}
	}
	k.interleave(strip[:rows*Abreast], columns)
}

// Dot multiplies, cell by cell, the row of strip a and the row of strip b that each link names.
// It returns the sum of all those products. The rows must exist.
func (k *Kernel) Dot(a, b []uint8, links [][2]uint16) (total uint64) {
	// Assembly adds up to four products of each link to a sum of 32 bits.
	const most = 1 << 14
	for some := range slices.Chunk(links, most) {
		total += k.dot(a, b, some)
	}
	return total
}
