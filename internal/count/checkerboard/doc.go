// Package checkerboard defines the method by which solutions are counted without
// being visited. It holds the mathematics that every back end shares.
//
// Call a square dark if row + col is even, and light otherwise. A diagonal keeps to
// one color, so a dark queen and a light queen can attack each other only along a
// row or a column. Once we choose the rows R and the columns C that hold the dark
// queens, the two colors are therefore independent:
//
//	Q(n) = Σ Dark(R, C) × Light(the other rows, the other columns)
//
// Dark(R, C) is the number of non-attacking placements on dark squares that use
// exactly those rows and columns. This identity was published in 2026 by
// SergeyChere/colorsplit-nqueens. That program goes through each color's placements
// one at a time. We count them in bulk, by cutting each color into two quarters
// that share no row and no column:
//
//	A a A a    dark:  A has even rows and even columns, B odd rows and odd columns
//	b B b B    light: a has even rows and odd columns, b odd rows and even columns
//	A a A a
//	b B b B
//
// # Glossary
//
//   - A line is a row or a column.
//   - A set ([Set]) is some of the even lines, or some of the odd lines.
//   - A class is a set of a quarter's rows with an equally large set of its columns.
//   - A placement puts one queen on each row and column of a class, with no attack.
//     A class has few placements: about 25 at n = 20, and 480 at n = 28.
//   - A word ([Squares]) is a placement written as one bit for each diagonal that it
//     occupies. Two placements are non-attacking if their words share no bit.
//   - A cell is a class in each quarter of one color. Its value is the number of
//     non-attacking pairs of their words, which is one Dark(R, C) or Light(R, C).
//   - A join computes many cells at once. The words of one quarter are stored in an
//     index, and those of the other quarter are the queries.
//   - A slab ([Slab]) is the stored words that have some diagonals and lack others.
//     A join takes one slab at a time if its index cannot hold all the words.
//   - A tile ([Tile]) is some of a quarter's classes.
//   - A split is the part of the sum with a given number of dark queens on even rows.
//     That number fixes how many queens each quarter has.
//   - The heavy color is the one with more queens, and the other is the minor color.
//     Either of them may be the dark one.
//   - A block ([Block]) is a list of about a hundred sets of one size and parity.
//   - A box ([Box]) is the cells of four blocks: the rows and the columns of each quarter.
//   - A task is the part of the sum that one box covers. A plan numbers the tasks,
//     and adds a few more for its self-check.
//   - A board is cyclic if n is even and each task holds every rotation of its lines.
//     It is no torus: attacks never wrap around.
//   - A shape is one color's rows, or its columns, slid until the first is line 0.
//   - A link ([Axis]) is the heavy and the minor shape that one choice of lines gives.
//
// # Outline
//
//  1. Package plan leaves out the splits that the bound of bound.go rules out. It cuts
//     the others into tasks, and keeps one task from each group that the board's
//     symmetries make equal, with a weight that says how many it stands for.
//     It does not list the tasks, so its time grows only as the square root of their number.
//  2. Package count hands each task's box to a worker of a back end, at a constant cost.
//  3. The worker finds the shapes and links of the box's rows and columns ([NewAxes]).
//     For blocks of b sets that takes O(b²) time, while the box has b⁴ cells.
//  4. For each color, it lists the words of both quarters and joins them. That fills
//     a table with one cell for each row shape and column shape. With S stored words and
//     Q queries, listing is O(S + Q) and the index O(S log S). The index has leaves of 512
//     words, and the number that a query is tested against grows about as √S. So the join is
//     O(Q √S), and its counters add O(S) for each class of queries. Slabs keep to about that
//     cost in less memory, but list a query once for each slab that it reaches.
//  5. For each row link and column link, it multiplies the heavy cell by the minor
//     cell, in O(b⁴) time. The sum of those products is the task's result.
//  6. Package plan adds up the weighted results, at a constant cost for each, and checks the
//     total. The search for that check takes about 1% of the time at n = 20, and less beyond.
//
// Step 4 takes over nine tenths of the time. A test against a leaf costs 6 to 10 ns on Zen 3, and a heavy
// cell needs about 1 of them at n = 21, and dozens or more at n = 28. The memory is the index and the two tables:
// about 100 MB a thread at n = 20, and up to 1.5 GB beyond, unless the machine has more to spare.
// docs/performance.md has the times.
//
// # A worked example
//
// Take n = 4. The bound rules out four queens of one color, so there is one split, with
// one queen in each quarter. R is then one even row and one odd row, which leaves four
// choices, and C likewise. Each class is a single square, with a single placement.
//
// Five dark diagonals have more than one square, so a word has five bits. Take R = {1, 2},
// whose even row is 2 and whose odd row is 1. With C = {0, 3}, the words share no bit
// and the cell is 1. With C = {0, 1}, they share a diagonal and the cell is 0:
//
//	C = {0, 3}:  (2, 0) is 10010, (1, 3) is 01100
//	C = {0, 1}:  (2, 0) is 10010, (1, 1) is 00011
//
// Here are all 16 terms of the sum, as Dark × Light, with R down the side:
//
//	        {0, 1}  {0, 3}  {1, 2}  {2, 3}
//	{0, 1}  0 × 0   1 × 0   0 × 1   0 × 0
//	{0, 3}  1 × 0   0 × 0   1 × 1   1 × 0
//	{1, 2}  0 × 1   1 × 1   0 × 0   0 × 1
//	{2, 3}  0 × 0   1 × 0   0 × 1   0 × 0
//
// They add up to Q(4) = 2. That took 16 cells of each color, but sliding all of a color's
// queens up or sideways changes no attack. The lines {1, 2} and {2, 3} both slide to
// {0, 1}, so there are only two shapes, and a color needs only four cells:
//
//	        {0, 1}  {0, 3}
//	{0, 1}  0       1
//	{0, 3}  1       0
//
// The links say which shapes each choice of lines gives to the two colors:
//
//	lines   shape   others  shape
//	{0, 1}  {0, 1}  {2, 3}  {0, 1}
//	{0, 3}  {0, 3}  {1, 2}  {0, 1}
//	{1, 2}  {0, 1}  {0, 3}  {0, 3}
//	{2, 3}  {0, 1}  {0, 1}  {0, 1}
//
// For R = {1, 2} and C = {0, 3}, the dark cell is at shapes {0, 1} and {0, 3}, and the light
// cell at shapes {0, 3} and {0, 1}. Both are 1, as in the first table.
//
// The plan for n = 4 has one such task. The code keeps each shape twice, since after a slide
// line 0 may belong to either quarter. For the same reason a task on an even board also has
// the terms with the even and the odd lines exchanged, for rows and for columns. That makes
// four times the terms of the first table, and the task's weight makes up for it:
//
//	64 products, with the result 8 and the weight 1/4, give Q(4) = 2
package checkerboard
