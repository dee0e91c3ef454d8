package plan

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"hash"
	"testing"

	"github.com/nqueens/nqueens/internal/count/checkerboard"
	"github.com/nqueens/nqueens/internal/testkit"
)

// A fingerprint covers the tables of a plan, but not the code that finds a task in them.
// If that code changed, old checkpoints would still open, and would add up to a wrong total.
// So this test pins what each task number means. Never change these hashes.
func TestTaskNumbersKeepTheirMeaning(t *testing.T) {
	for n, want := range []string{
		"f6a203d74758ffd6", "f118fb727f73bc84", "d40cf7b035c62478", "e2296799188f1383", "02cc1e5f3e5e6838",
		"703856fb5f6dbd66", "cb6c9361a593893c", "38da5f3a047fd758", "990085ca3b13daf3", "2611d85bb7b2c58f",
		"3ff72a03f269a524", "78a92cf50259edc7", "4c91c26713128ff2", "1a6a4093b0e9584f", "62dd218ad1d83184",
		"21bf192137f6ce0f", "7bb24065b8924b88", "e7ed78bb34275173", "63913fb28b68f3a9", "856f759014b87d7e",
		"6f40fa658efbbbf3", "5e35e5621eeaad05", "aa8508a0696c8601", "ffc6053471ff7c9a", "93b709e2e2055017",
		"d98df4137416552d", "c93fa698cceed6ee", "cf9a4a9d9ca489ec", "99b81bfdd139957f", "9bb4293e5cd31a7b",
		"abddb691e1a511bd", "611cfcd6b782e9d9", "8a506a3bae98d3b4",
	} {
		if !testkit.RunsSlow() && n > 24 {
			break
		}
		if got := hashTasks(testkit.Must(New(n))); got != want {
			t.Errorf("n = %d: the tasks hash to %s, want %s", n, got, want)
		}
	}
}

// hashTasks hashes the box, the weight and the cost of every task up to n = 28, and of a
// sample beyond. The stride is a prime, so that it does not follow a period of the numbering.
func hashTasks(p *Plan) string {
	stride := 1
	switch {
	case p.N() > 30:
		stride = 997
	case p.N() > 28:
		stride = 61
	}
	h := sha256.New()
	for i := 0; i < p.firstCheck; i += stride {
		b := p.Box(i)
		fmt.Fprintln(h, "task", i, p.Task(i).Weight, p.Cost(i))
		for _, block := range []checkerboard.Block{b.StoredRows, b.StoredCols, b.QueryRows, b.QueryCols} {
			hashBlock(h, block)
		}
	}
	for i := p.firstCheck; i < p.Len(); i++ {
		fmt.Fprintln(h, "check", i, p.isQuarterTurn(i), i-p.firstCheck, p.Cost(i))
	}
	return fmt.Sprintf("%x", h.Sum(nil)[:8])
}

func hashBlock(h hash.Hash, b checkerboard.Block) {
	fmt.Fprintln(h, "block", b.N, b.Cyclic, b.Parity, b.Taken, len(b.Sets))
	sets := make([]byte, 0, 2*len(b.Sets))
	for _, s := range b.Sets {
		sets = binary.LittleEndian.AppendUint16(sets, uint16(s))
	}
	h.Write(sets)
}
