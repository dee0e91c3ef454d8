package nqueens

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"
)

// In ascending order, the completions with a queen on one square of the first empty row come
// together. Counting those of each square therefore finds the square that a number belongs to,
// and the same step then applies to the next row.

// SolutionAt returns the completion of p that has the given number, counted from 0 in the order
// of [Puzzle.Solutions]. If there are not so many, the error wraps [ErrNoSolution].
//
// It counts the completions that come first and does not list them, unless p has over 32 empty rows.
// A small number is quick even on a large board. A large one takes several counts of p, and for an
// empty board up to 30. Progress is a rough guide. If ctx ends first, the error is [context.Cause].
func (p Puzzle) SolutionAt(ctx context.Context, number uint64, opts CountOptions) (Board, error) {
	boards, err := counter{ctx, opts}.find(p, number)
	if err != nil {
		return nil, err
	}
	if len(boards) == 0 {
		return nil, fmt.Errorf("%w with the number %d", ErrNoSolution, number)
	}
	opts.report(1)
	return boards[0], nil
}

// SolutionsFrom is [Puzzle.Solutions] without the first skip completions, which it passes
// as [Puzzle.SolutionAt] does. It yields nothing if there are no more than that.
func (p Puzzle) SolutionsFrom(ctx context.Context, skip uint64, opts CountOptions) iter.Seq2[Board, error] {
	return func(yield func(Board, error) bool) {
		first, err := p.SolutionAt(ctx, skip, opts)
		if err == nil {
			p.solutions(ctx, first, opts.Threads)(yield)
		} else if !errors.Is(err, ErrNoSolution) {
			yield(nil, err)
		}
	}
}

// NumberOf is the inverse of [Puzzle.SolutionAt]: it returns how many completions of p come
// before b. If b is not one of them, the error is that of [Puzzle.Verify].
func (p Puzzle) NumberOf(ctx context.Context, b Board, opts CountOptions) (uint64, error) {
	if err := p.Verify(b); err != nil {
		return 0, err
	}
	position, err := p.position(ctx)
	if err != nil {
		return 0, err
	}
	var number uint64
	if !position.ListsAscending() {
		for other, err := range p.Solutions(ctx) {
			if err != nil {
				return 0, err
			} else if slices.Equal(other, b) {
				break
			}
			number++
		}
		opts.report(1)
		return number, nil
	}
	c := counter{ctx, opts}
	for row, cols := range position.LiveRows() {
		// These completions agree with b above this row, and have their queen further left in it.
		earlier := p
		for _, col := range cols[slices.Index(cols, b[row]):] {
			earlier.Blocked = append(slices.Clip(earlier.Blocked), Square{row, col})
		}
		count, _, err := c.step(0, 2).count(earlier)
		if number += count; err != nil {
			return 0, err
		} else if number < count {
			return 0, errTooMany
		}
		p, c = p.withQueen(row, b[row]), c.step(1, 2)
	}
	opts.report(1)
	return number, nil
}

// find returns the completion with a number, or none if there are not so many.
//
// A small number must not cost a whole count. So it counts the parts of p that follow the first
// completion: those that differ from it in the last row, then in the row above, and so on.
func (c counter) find(p Puzzle, number uint64) ([]Board, error) {
	position, err := p.position(c.ctx)
	if err != nil {
		return nil, err
	}
	if p.listingIsFaster(number, 1) || !position.ListsAscending() {
		return c.pickByListing(p, []uint64{number})
	}
	first, err := c.pickByListing(p, []uint64{0})
	if len(first) == 0 {
		return nil, err
	}
	var following []Puzzle
	above := p
	for row, cols := range position.LiveRows() {
		// For the top row one count of all p is cheaper than its parts, and lets pick start from either end.
		if len(above.Queens) > len(p.Queens) {
			following = append(above.withEachQueen(row, cols[slices.Index(cols, first[0][row])+1:]), following...)
		}
		above = above.withQueen(row, first[0][row])
	}
	unmeasured := c.steps(0, 0, 1) // It is not known yet how much work there is.
	rest := number - 1
	for _, part := range following {
		size, _, err := unmeasured.count(part)
		if err != nil {
			return nil, err
		} else if rest < size {
			return c.pick(part, size, []uint64{rest})
		}
		rest -= size
	}
	total, _, err := c.step(0, 4).count(p)
	if err != nil || number >= total {
		return nil, err
	}
	return c.steps(1, 4, 4).pick(p, total, []uint64{number})
}

// pick returns the completions with some ascending and distinct numbers, all below p's total.
// It counts each part of p at most once, however many of the numbers lie in it.
func (c counter) pick(p Puzzle, total uint64, numbers []uint64) ([]Board, error) {
	if len(numbers) == 0 {
		return nil, nil
	}
	position, err := p.position(c.ctx)
	if err != nil {
		return nil, err
	}
	if p.listingIsFaster(total, len(numbers)) || !position.ListsAscending() {
		boards, err := c.pickByListing(p, numbers)
		if err == nil && len(boards) < len(numbers) {
			err = errCountsDiffer
		}
		return boards, err
	}
	var parts []Puzzle
	for row, cols := range position.LiveRows() {
		parts = p.withEachQueen(row, cols)
		break
	}
	// Counting starts from the end of the row that is nearer to the numbers.
	first, last := numbers[0], numbers[len(numbers)-1]
	backward := total-first < last
	if backward {
		slices.Reverse(parts)
	}
	// This guesses how many parts will be counted, for the progress. Those near an edge are the smallest.
	steps := 2 + int(float64(len(parts))*float64(min(last, total-first))/float64(total))
	boards := make([]Board, len(numbers))
	var passed uint64
	for i, found := 0, 0; found < len(numbers); i++ {
		if i == len(parts) {
			return nil, errCountsDiffer
		}
		size, _, err := c.step(2*i, 2*steps).count(parts[i])
		if err != nil {
			return nil, err
		} else if size > total-passed {
			return nil, errCountsDiffer
		}
		start := passed
		if backward {
			start = total - passed - size
		}
		from, _ := slices.BinarySearch(numbers, start)
		var within []uint64
		for _, number := range numbers[from:] {
			if number >= start+size {
				break
			}
			within = append(within, number-start)
		}
		picked, err := c.step(2*i+1, 2*steps).pick(parts[i], size, within)
		if err != nil {
			return nil, err
		}
		found += copy(boards[from:], picked)
		passed += size
	}
	return boards, nil
}

// pickByListing returns the completions with some ascending and distinct numbers, as far as they exist.
func (c counter) pickByListing(p Puzzle, numbers []uint64) (boards []Board, _ error) {
	var number uint64
	for b, err := range p.solutions(c.ctx, nil, c.opts.Threads) {
		if err != nil {
			return nil, err
		}
		if number == numbers[len(boards)] {
			boards = append(boards, b)
		}
		if len(boards) == len(numbers) {
			break
		}
		number++
		c.reportListed(number, numbers[len(numbers)-1])
	}
	return boards, nil
}
