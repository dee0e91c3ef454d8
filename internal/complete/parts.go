package complete

import (
	"context"
	"math"
	"slices"

	"github.com/nqueens/nqueens/internal/bitset"
)

// Parts are a count by exact search, cut into pieces that threads can share. The pieces
// are subtrees in random order, so the time of the first ones predicts that of the rest.
type Parts struct {
	Found uint64 // the completions that lie in no part

	pos    *Position
	layout *layout // nil if the position is too large for one, and so is a single part
	roots  []subtree
}

// A subtree is a node of the dense search without its scratch space.
type subtree struct {
	state bitset.Set
	left  int
}

// maxParts is enough for many threads to end together, and takes about a millisecond to reach.
const maxParts = 1024

// Split searches the top of p's tree breadth first, and returns what remains. For a small
// tree that is nothing. The parts keep p, which must not be changed.
func (p *Position) Split(ctx context.Context) (*Parts, error) {
	parts := &Parts{pos: p, roots: make([]subtree, 1)}
	s := &search{ctx: ctx, pos: p}
	if p.left() > maxDense {
		return parts, nil
	}
	if s.isRefuted() {
		return new(Parts), context.Cause(ctx)
	}
	rows, cols, _ := s.emptyLines()
	squares, _ := s.liveSquares(nil, rows, cols, maxDense+1)
	if s.stopped || len(squares) > maxDense {
		return parts, context.Cause(ctx)
	}
	l, start, ok := newLayout(rows, cols, squares)
	if !ok {
		return parts, nil
	}
	parts.layout = &l
	parts.roots = nil
	d := s.newDense(l)
	root := &node{state: start, left: l.k}
	if d.propagate(root) {
		parts.add(root)
	}
	for len(parts.roots) > 0 && len(parts.roots) < maxParts {
		if ctx.Err() != nil {
			return nil, context.Cause(ctx)
		}
		root.state, root.left = parts.roots[0].state, parts.roots[0].left
		parts.roots = parts.roots[1:]
		d.eachChild(root, parts.add)
	}
	shuffle(newRNG(0), parts.roots)
	return parts, nil
}

func (p *Parts) add(at *node) {
	if at.left == 0 {
		p.Found++
		return
	}
	p.roots = append(p.roots, subtree{slices.Clone(at.state), at.left})
}

// eachChild calls visit with each child of a node that survives propagation.
func (d *dense) eachChild(at *node, visit func(*node)) {
	child := d.nodeAt(0)
	for _, choice := range d.choose(at) {
		child.left = at.left
		d.put(child, at.state, choice.square)
		if d.propagate(child) {
			visit(child)
		}
	}
}

// Len returns the number of parts.
func (p *Parts) Len() int { return len(p.roots) }

// Nodes estimates the nodes in all the parts, by Knuth's method: it follows random paths to
// a leaf, and supposes that each node's siblings are like it. It stops once that has taken
// a hundredth of the work. It is infinite if the position is too large to be split,
// or as soon as the estimate is sure to pass a limit.
func (p *Parts) Nodes(limit float64) float64 {
	const minPaths, maxPaths = 16, 1024
	if len(p.roots) == 0 {
		return 0
	} else if p.layout == nil {
		return math.Inf(1)
	}
	d := (&search{pos: p.pos}).newDense(*p.layout)
	rng := newRNG(0)
	at := &node{state: make(bitset.Set, len(d.words))}
	next := make(bitset.Set, len(d.words))
	var sum, paths, work float64
	for ; paths < minPaths || paths < maxPaths && 100*work < sum/paths; paths++ {
		root := p.roots[int(paths)%len(p.roots)]
		copy(at.state, root.state)
		at.left = root.left
		for weight := float64(len(p.roots)); weight > 0 && at.left > 0; {
			children, left := 0, 0
			d.eachChild(at, func(child *node) {
				children++
				if rng.below(children) == 0 {
					copy(next, child.state)
					left = child.left
				}
			})
			if sum += weight; sum > limit*maxPaths {
				return math.Inf(1)
			}
			work++
			weight *= float64(children)
			at.state, next = next, at.state
			at.left = left
		}
	}
	return sum / paths
}

// Count returns the number of completions in the parts from first to end − 1, which must be at least one.
// It visits each completion, so it cannot run long enough for the count to overflow. Now and then it
// calls progress with the fraction that is done. Several threads may count different parts at once.
func (p *Parts) Count(ctx context.Context, first, end int, progress func(done float64)) (uint64, error) {
	s := &search{ctx: ctx, pos: p.pos}
	if p.layout == nil {
		s.run()
		return s.count, context.Cause(ctx)
	}
	d, part := s.newDense(*p.layout), first
	s.afterTurn = func() bool {
		progress((float64(part-first) + d.fractionDone()) / float64(end-first))
		return true
	}
	for root := d.nodeAt(0); part < end && !s.stopped; part++ {
		copy(root.state, p.roots[part].state)
		root.left = p.roots[part].left
		root.tried, root.branches = 0, 0
		d.explore(0)
	}
	return s.count, context.Cause(ctx)
}

// fractionDone estimates how much of the tree has been searched, as if siblings were equally
// large. The nodes below the current one hold old values, but they change the sum very little.
func (d *dense) fractionDone() (done float64) {
	weight := 1.0
	for _, at := range d.path {
		if at.branches == 0 {
			break
		}
		weight /= float64(at.branches)
		done += weight * float64(at.tried)
	}
	return done
}
