package judge

import (
	"cmp"
	"context"
	"regexp"
	"time"

	"github.com/nqueens/nqueens/textbook"
)

// ideas pairs a sign of some method in the code with the algorithm that is one step further. The first that matches counts.
var ideas = []struct {
	sign *regexp.Regexp
	next string
}{
	{regexp.MustCompile(`>>>?\s*1\b(?s:.*)&\s*\(?\s*[-~]|&\s*\(?\s*[-~](?s:.*)>>>?\s*1\b`), "dancing-links"},
	{regexp.MustCompile(`\b1[uUlL]*\s*<<\s*[\w(]`), "shift"},
	{regexp.MustCompile(`permutation|itertools\.product`), "backtrack"},
	{regexp.MustCompile(`\b2\s*\*\s*[a-zA-Z]|[a-zA-Z]\s*\*\s*2\b|\.(?:add|insert)\(\s*\w+\s*\+|\w\[\w+\s*\+\s*[a-z]\w*]\s*=[^=]`), "bitset"},
}

// nextToLearn is only advice, so it may go by the look of the code.
func (s source) nextToLearn() string {
	for _, idea := range ideas {
		if idea.sign.MatchString(s.code) {
			return idea.next
		}
	}
	return ""
}

// Next returns the textbook algorithm that the author of an accepted program might learn next.
func (r Report) Next() *textbook.Algorithm {
	a, _ := textbook.Lookup(cmp.Or(r.next, "arrays"))
	return a
}

// A Timing is how long a textbook algorithm took to count the solutions.
type Timing struct {
	Algorithm string
	Seconds   float64
}

// TextbookTimes times the algorithms that backtrack, for size n. It leaves out those that take more than a moment.
func TextbookTimes(ctx context.Context, n int) (times []Timing) {
	const bruteForce, limit = 2, 300 * time.Millisecond
	for _, a := range textbook.Algorithms()[bruteForce:] {
		limited, cancel := context.WithTimeout(ctx, limit)
		start := time.Now()
		if _, err := a.Count(limited, n); err == nil {
			times = append(times, Timing{a.Name(), time.Since(start).Seconds()})
		}
		cancel()
	}
	return times
}
