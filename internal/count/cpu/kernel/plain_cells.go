package kernel

// accumulateGo is [Kernel.Accumulate].
func accumulateGo(sums []uint32, cells []uint8, shift uint) {
	for i, cell := range cells[:len(sums)] {
		sums[i] += uint32(cell) << (shift % 32)
	}
}

// dotGo is [Kernel.Dot].
func dotGo(sums []uint32, cells []uint8) (total uint64) {
	for i, cell := range cells[:len(sums)] {
		total += uint64(sums[i]) * uint64(cell)
	}
	return total
}
