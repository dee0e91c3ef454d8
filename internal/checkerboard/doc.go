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
//     each family of up to eight that the board's symmetries make equal.
//   - box.go arranges a task for the join, and count.go runs it.
//   - placements.go lists the placements of each class.
//   - index.go sorts one quarter's placements into leaves by their diagonals.
//   - join.go sends the other quarter's placements down that index, and counts
//     the peaceful pairs of every cell with package kernel.
//
// The identity is from SergeyChere/colorsplit-nqueens; see docs/algorithms.md.
package checkerboard
