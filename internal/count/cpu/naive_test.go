package cpu

import (
	"math/bits"

	"github.com/nqueens/nqueens/internal/count/checkerboard"
)

// A naive counter shares nothing with the real one: it lists each quarter's
// placements by backtracking, and tries every pair.
type naive map[[2]uint32][][2]uint64

func (known naive) placements(rows, cols uint32) [][2]uint64 {
	if list, ok := known[[2]uint32{rows, cols}]; ok {
		return list
	}
	var list [][2]uint64
	var place func(rows, cols uint32, diag, anti uint64)
	place = func(rows, cols uint32, diag, anti uint64) {
		if rows == 0 {
			list = append(list, [2]uint64{diag, anti})
			return
		}
		row := bits.TrailingZeros32(rows)
		for left := cols; left != 0; left &= left - 1 {
			col := bits.TrailingZeros32(left)
			if d, a := uint64(1)<<(row-col+31), uint64(1)<<(row+col); diag&d == 0 && anti&a == 0 {
				place(rows&(rows-1), cols&^(1<<col), diag|d, anti|a)
			}
		}
	}
	place(rows, cols, 0, 0)
	known[[2]uint32{rows, cols}] = list
	return list
}

// cell counts the placements of one color, which is 0 for the dark squares.
func (known naive) cell(rows, cols uint32, color int) (count uint64) {
	const even = 0x5555_5555
	colsOfEven := uint32(even) << color
	others := known.placements(rows&^even, cols&^colsOfEven)
	for _, p := range known.placements(rows&even, cols&colsOfEven) {
		for _, q := range others {
			if p[0]&q[0]|p[1]&q[1] == 0 {
				count++
			}
		}
	}
	return count
}

// sum returns the solutions that have one color's queens on sets of b.
func (known naive) sum(b checkerboard.Box) (total uint64) {
	color, all := b.StoredRows.Parity^b.StoredCols.Parity, uint32(uint64(1)<<b.StoredRows.N-1)
	for _, rows := range choices(b.StoredRows, b.QueryRows) {
		for _, cols := range choices(b.StoredCols, b.QueryCols) {
			if count := known.cell(rows, cols, color); count > 0 {
				total += count * known.cell(all^rows, all^cols, 1-color)
			}
		}
	}
	return total
}

func choices(a, b checkerboard.Block) (lines []uint32) {
	for _, s := range a.Sets {
		for _, t := range b.Sets {
			lines = append(lines, s.Lines(a.Parity)|t.Lines(b.Parity))
		}
	}
	return lines
}

// task returns what Count should. On a cyclic board, that has both parities of each axis.
func (known naive) task(b checkerboard.Box) uint64 {
	total := known.sum(b)
	for i := 0; i < 3 && b.StoredRows.Cyclic; i++ {
		stored, query := &b.StoredRows, &b.QueryRows
		if i == 1 {
			stored, query = &b.StoredCols, &b.QueryCols
		}
		stored.Parity, query.Parity = query.Parity, stored.Parity
		total += known.sum(b)
	}
	return total
}
