package nqueens

import "testing"

// AlwaysCount makes the rest of a test count even the parts that it would be faster to list,
// so that small puzzles take the path of large ones.
func AlwaysCount(t *testing.T) {
	usual := listedPerCount
	listedPerCount = 2
	t.Cleanup(func() { listedPerCount = usual })
}

// Check is the self-check of CountBySquare.
func (s SquareCounts) Check() error { return s.check() }
