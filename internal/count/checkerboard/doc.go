// Package checkerboard counts solutions without visiting them.
//
// Queens on dark squares never share a diagonal with queens on light ones. So
// once we say which rows R and columns C have the dark queens, the two colors
// are independent:
//
//	Q(n) = Σ Dark(R, C) × Light(other rows, other columns)
//
// Each color is in turn two quarters of the board that share no row or column,
// one on the even rows and one on the odd rows:
//
//	A a A a    dark:  A and B
//	b B b B    light: a and b
//	A a A a
//	b B b B
//
// A class is a set of a quarter's rows with a set of its columns. A cell is a
// pair of classes, one in each quarter of a color, and its value is the number
// of peaceful pairs of their placements.
//
// The steps, in running order:
//
//   - plan.go, split.go and blocks.go cut the sum into numbered tasks, one for
//     each family that the board's symmetries make equal.
//   - count.go runs a task, and axis.go finds which of its cells are the same.
//   - fill.go fills a table with each color's cells. For that, placements.go
//     lists placements, index.go sorts those of one quarter by their diagonals,
//     and join.go sends those of the other down that index, to package kernel.
//   - product.go multiplies the two tables.
//
// The identity is from SergeyChere/colorsplit-nqueens; see docs/algorithms.md.
package checkerboard
