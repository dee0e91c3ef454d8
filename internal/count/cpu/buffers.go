package cpu

import "github.com/nqueens/nqueens/internal/count/cpu/kernel"

// empty removes all the lists of l, and keeps its memory.
func empty(l *kernel.Lists) { l.Words, l.Ends = l.Words[:0], append(l.Ends[:0], 0) }

// eachList yields the lists of l.
func eachList(l *kernel.Lists) classWords {
	return func(yield func(int, []uint64) bool) {
		for i, end := range l.Ends[1:] {
			if !yield(i, l.Words[l.Ends[i]:end]) {
				return
			}
		}
	}
}

// reserve returns list with room for more elements, aligned and with slack.
func reserve[T kernel.Element](list []T, more int) []T {
	if len(list)+more+kernel.Slack <= cap(list) {
		return list
	}
	// Doubling leaves little garbage, which could stay for minutes beside so large an arena.
	grown := kernel.Aligned[T](max(len(list)+more, 2*cap(list)))
	return grown[:copy(grown, list)]
}

// resized returns a list of the given length. It reuses list if that has the room.
func resized[T kernel.Element](list []T, length int) []T {
	return reserve(list[:0], length)[:length]
}

// appendAlone appends a list that has just one word.
func appendAlone(l *kernel.Lists, word uint64) {
	l.Words = append(reserve(l.Words, 1), word)
	l.Ends = append(l.Ends, uint32(len(l.Words)))
}
