package cpu

import (
	"encoding/binary"

	"github.com/nqueens/nqueens/internal/count/checkerboard"
)

// A tablePart is the cells that one join fills. Its box stores the quarter that the join stores.
// The offset of a stored class and that of a query class add up to the offset of their cell in the table.
// The cells of one stored column set and one query column set are a run within a column.
type tablePart struct {
	checkerboard.Box
	table                   *table
	first                   int
	storedStride, colStride int // from one stored column set to the next, and from one query column set to the next
}

// part returns the cells that one pair of t's rows makes with one pair of its columns.
func (t *table) part(join checkerboard.Join) tablePart {
	rows, cols := t.rows[join.Rows], t.cols[join.Cols]
	p := tablePart{rows.Box(cols), t, cols.First*t.height + rows.First, len(cols.Query.Sets) * t.height, t.height}
	if t.swapped[join.Rows] {
		p.Box = p.Swapped()
		p.storedStride, p.colStride = p.colStride, p.storedStride
	}
	return p
}

func (p *tablePart) storedOffset(row, col int) int {
	return p.first + col*p.storedStride + row*len(p.QueryRows.Sets)
}

func (p *tablePart) queryOffset(row, col int) int { return col*p.colStride + row }

// clear sets the lowest digit of each cell to 0.
func (p *tablePart) clear() {
	for stored := range p.StoredCols.Sets {
		for query := range p.QueryCols.Sets {
			column := p.table.digits[0][p.storedOffset(0, stored)+p.queryOffset(0, query):]
			clear(column[:len(p.StoredRows.Sets)*len(p.QueryRows.Sets)])
		}
	}
}

// putCells puts the joiner's cells in their places in the table. Width is the distance from one owner to the next.
func (j *joiner) putCells(p tablePart, stored checkerboard.Tile, width int, put putRuns) {
	height := len(p.QueryRows.Sets)
	r := runs{count: len(stored.Rows.Sets), fromStride: width, toStride: height}
	for col := range stored.Cols.Sets {
		// The query classes of one column set are neighbors in the table too.
		for class := 0; class < j.batch.classes; class += r.length {
			queryRow, queryCol := (j.batch.first+class)%height, (j.batch.first+class)/height
			r.length = min(height-queryRow, j.batch.classes-class)
			to := p.storedOffset(stored.Rows.Start, stored.Cols.Start+col) + p.queryOffset(queryRow, queryCol)
			put(p.table, to, j.cells[col*r.count*width+class:], r)
		}
	}
}

// runs are some equally long runs of cells, at equal distances.
type runs struct{ count, length, fromStride, toStride int }

// A putRuns puts runs of cells into a table, from an offset on.
type putRuns func(t *table, offset int, from []uint8, r runs)

// copyRuns replaces the table's cells. The runs are too short to be worth a call of copy.
func copyRuns(t *table, offset int, from []uint8, r runs) {
	type chunk = [16]uint8
	last := r.length - len(chunk{})
	for i := range r.count {
		to, from := t.digits[0][offset+i*r.toStride:][:r.length], from[i*r.fromStride:][:r.length]
		if last < 0 {
			copy(to, from)
			continue
		}
		for at := 0; at < last; at += len(chunk{}) {
			*(*chunk)(to[at:]) = chunk(from[at:])
		}
		*(*chunk)(to[last:]) = chunk(from[last:])
	}
}

// addRuns adds to the table's cells. It takes eight at a time wherever all of them are too small to wrap around.
func addRuns(t *table, offset int, from []uint8, r runs) {
	const highBits = 0x8080_8080_8080_8080
	for i := range r.count {
		start := offset + i*r.toStride
		to, from := t.digits[0][start:][:r.length], from[i*r.fromStride:][:r.length]
		for at := 0; at < r.length; {
			if at+8 <= r.length {
				old, more := binary.LittleEndian.Uint64(to[at:]), binary.LittleEndian.Uint64(from[at:])
				if (old|more)&highBits == 0 {
					binary.LittleEndian.PutUint64(to[at:], old+more)
					at += 8
					continue
				}
			}
			for end := min(at+8, r.length); at < end; at++ {
				if to[at] += from[at]; to[at] < from[at] {
					t.carryAt(start + at)
				}
			}
		}
	}
}
