package checkerboard

// A span is a run of a block's sets.
type span struct {
	block
	start int
}

// span returns the i-th of count runs of about equal length.
func (b block) span(i, count int) span {
	start := len(b.sets) * i / count
	return span{b.with(b.sets[start : len(b.sets)*(i+1)/count]), start}
}

// A patch is some classes of one quarter. They are numbered row set by row set
// within column set by column set.
type patch struct{ rows, cols span }

func (p patch) classes() int { return len(p.rows.sets) * len(p.cols.sets) }

// sets returns a class's places among the whole blocks' sets.
func (p patch) sets(class int) (row, col int) {
	return p.rows.start + class%len(p.rows.sets), p.cols.start + class/len(p.rows.sets)
}

// A grid cuts a quarter's classes into patches.
type grid struct{ rows, cols int }

func (g grid) count() int { return g.rows * g.cols }

func (g grid) patch(i int, rows, cols block) patch {
	return patch{rows.span(i%g.rows, g.rows), cols.span(i/g.rows, g.cols)}
}

// largest returns the most classes in a patch, given the numbers of sets.
func (g grid) largest(rows, cols int) int { return divideUp(rows, g.rows) * divideUp(cols, g.cols) }

// gridOf returns a grid whose patches have at most so many classes, or else one.
func gridOf(rows, cols, classes int) grid {
	g := grid{rows: divideUp(rows, max(classes, 1))}
	g.cols = divideUp(cols, max(classes/divideUp(rows, g.rows), 1))
	return g
}
