package plan

import (
	"cmp"
	"container/heap"
	"context"
	"maps"
	"slices"
)

// Parts returns the tasks of each of k parts that cost about the same.
func (p *Plan) Parts(ctx context.Context, k int) ([][]int, error) {
	return balance(ctx, p.Len(), k, p.Cost)
}

// balance divides tasks into k parts. It takes them in order of falling
// cost, and gives each to the part that costs least so far; ties go to the lower
// number. Costs differ so widely that splitting by task number alone left the
// most expensive of 100 parts of n = 26 a fifth above the mean.
//
// Job arrays get resumed under later releases. So this rule never changes, and
// neither do the costs of a plan that has been released.
func balance(ctx context.Context, tasks, k int, cost func(task int) uint64) ([][]int, error) {
	// Many tasks have the same cost, so grouping them is far quicker than sorting them.
	byCost := make(map[uint64][]int)
	for task := range tasks {
		if ctx.Err() != nil {
			return nil, context.Cause(ctx)
		}
		price := cost(task)
		byCost[price] = append(byCost[price], task)
	}
	parts := make([][]int, k)
	loads := make(cheapestFirst, k)
	for part := range loads {
		loads[part].part = part
	}
	for _, price := range slices.Backward(slices.Sorted(maps.Keys(byCost))) {
		for _, task := range byCost[price] {
			if ctx.Err() != nil {
				return nil, context.Cause(ctx)
			}
			cheapest := &loads[0]
			parts[cheapest.part] = append(parts[cheapest.part], task)
			cheapest.cost += price
			heap.Fix(&loads, 0)
		}
	}
	return parts, nil
}

// A load is what a part costs so far.
type load struct {
	cost uint64
	part int
}

// cheapestFirst is a heap of a fixed size.
type cheapestFirst []load

func (h cheapestFirst) Len() int      { return len(h) }
func (h cheapestFirst) Swap(i, j int) { h[i], h[j] = h[j], h[i] }
func (cheapestFirst) Push(any)        { panic("unused") }
func (cheapestFirst) Pop() any        { panic("unused") }

func (h cheapestFirst) Less(i, j int) bool {
	return cmp.Or(cmp.Compare(h[i].cost, h[j].cost), h[i].part-h[j].part) < 0
}
