package kernel

// Accumulate adds cells[i]<<shift to sums[i]. Cells must be one or more whole groups.
func (k *Kernel) Accumulate(sums []uint32, cells []uint8, shift uint) {
	k.accumulate(sums[:len(cells)], wholeGroups(cells), shift)
}

// Dot returns the sum of sums[i]*cells[i]. Cells must be one or more whole groups.
func (k *Kernel) Dot(sums []uint32, cells []uint8) uint64 {
	return k.dot(sums[:len(cells)], wholeGroups(cells))
}

func wholeGroups(cells []uint8) []uint8 {
	if len(cells) == 0 || len(cells)%Group != 0 {
		panic("kernel: cells are not whole groups")
	}
	return cells
}
