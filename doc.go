// Package nqueens counts, lists, finds and verifies solutions of the N-Queens
// problem: n queens on an n × n board, no two in the same row, column or
// diagonal.
//
// Rows and columns are numbered from 0, starting at the top left. A [Board] is
// a full placement, one column for each row. A [Puzzle] is any position at
// all, with queens and forbidden squares.
//
// Package notation reads and writes boards, and package textbook holds the
// classic algorithms, written to be read.
package nqueens
