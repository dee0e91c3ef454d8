package plan

import (
	"fmt"
	"hash/crc32"
	"reflect"
	"testing"

	"github.com/nqueens/nqueens/internal/testkit"
)

// Job arrays are resumed under later releases, so these values hold for good.
// They were computed in Python from the rule in docs/long-runs.md.
func TestThePartitionNeverChanges(t *testing.T) {
	costs := []uint64{5, 90, 5, 40, 1, 40, 7, 300, 5, 12, 90, 2, 33, 1, 64, 5}
	for k, want := range map[int][][]int{
		1:  {{7, 1, 10, 14, 3, 5, 12, 9, 6, 0, 2, 8, 15, 11, 4, 13}},
		2:  {{7, 12, 6, 2, 15}, {1, 10, 14, 3, 5, 9, 0, 8, 11, 4, 13}},
		3:  {{7}, {1, 14, 12, 0, 8, 11, 4}, {10, 3, 5, 9, 6, 2, 15, 13}},
		5:  {{7}, {1, 6, 15}, {10, 0, 8}, {14, 12, 11}, {3, 5, 9, 2, 4, 13}},
		18: {{7}, {1}, {10}, {14}, {3}, {5}, {12}, {9}, {6}, {0}, {2}, {8}, {15}, {11}, {4}, {13}, nil, nil},
	} {
		got := testkit.Must(balance(t.Context(), len(costs), k, func(task int) uint64 { return costs[task] }))
		if !reflect.DeepEqual(got, want) {
			t.Errorf("%d parts are %v, want %v", k, got, want)
		}
	}
}

// Partitioning depends on each task's cost, of which the fingerprint holds only sums.
func TestThePartsOfPlan1NeverChange(t *testing.T) {
	for n, want := range map[int]uint32{
		22: 0x9e590d93, 23: 0x8ddd726d, 24: 0x23e41bd5, 25: 0xd4d2eebb, 26: 0x265e933b, 27: 0xf471177d, 28: 0x4a581782,
	} {
		parts := testkit.Must(testkit.Must(New(n)).Parts(t.Context(), 100))
		if got := crc32.ChecksumIEEE(fmt.Append(nil, parts)); got != want {
			t.Errorf("n=%d: the parts have checksum %#08x, want %#08x", n, got, want)
		}
	}
}
