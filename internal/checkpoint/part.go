package checkpoint

import (
	"fmt"
	"strconv"
	"strings"
)

const maxParts = 1_000_000

// A Part is one of several pieces of a count that cost about the same. Index runs from 1 to Of.
type Part struct {
	Index, Of int
}

// Whole is the part that holds every task.
var Whole = Part{1, 1}

// ParsePart reads "I/K".
func ParsePart(text string) (Part, error) {
	before, after, _ := strings.Cut(text, "/")
	index, errIndex := strconv.Atoi(before)
	of, errOf := strconv.Atoi(after)
	if errIndex != nil || errOf != nil || index < 1 || index > of || of > maxParts {
		return Part{}, fmt.Errorf("it must be I/K, such as 3/8, with I from 1 to K and K at most %d", maxParts)
	}
	return Part{index, of}, nil
}

func (p Part) String() string { return fmt.Sprintf("%d/%d", p.Index, p.Of) }
