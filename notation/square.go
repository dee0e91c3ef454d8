package notation

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/nqueens/nqueens"
	"github.com/nqueens/nqueens/internal/message"
)

// SquareName returns the chess name of s on a board of size n: a1 is at the
// bottom left, and after file z come aa, ab and so on.
func SquareName(s nqueens.Square, n int) string {
	return string(appendSquare(nil, s, n))
}

func appendSquare(buf []byte, s nqueens.Square, n int) []byte {
	return strconv.AppendInt(appendFile(buf, s.Col), int64(n-s.Row), 10)
}

func appendFile(buf []byte, col int) []byte {
	start := len(buf)
	for ; col >= 0; col = col/26 - 1 {
		buf = append(buf, byte('a'+col%26))
	}
	slices.Reverse(buf[start:])
	return buf
}

// ParseSquare reads a square of a board of size n, written as in chess ("b4")
// or as "row,col", counted from 0 at the top left.
func ParseSquare(text string, n int) (nqueens.Square, error) {
	var s nqueens.Square
	first, last := "a1", SquareName(nqueens.Square{Col: n - 1}, n)
	if col, rank, ok := splitSquare([]byte(strings.TrimSpace(text))); ok {
		s = nqueens.Square{Row: n - rank, Col: col}
	} else {
		before, after, _ := strings.Cut(text, ",")
		row, rowErr := strconv.Atoi(strings.TrimSpace(before))
		col, colErr := strconv.Atoi(strings.TrimSpace(after))
		if rowErr != nil || colErr != nil {
			return s, message.Errorf("%s is not a square; write it as in chess, like b4, or as row,col from 0, like 4,1",
				quote(text))
		}
		s = nqueens.Square{Row: row, Col: col}
		first, last = "0,0", fmt.Sprintf("%d,%[1]d", n-1)
	}
	if onBoard(s, n) {
		return s, nil
	}
	err := message.Errorf("square %s is off the %d × %[2]d board", quote(text), n)
	if n > 0 {
		err = message.Errorf("%w, which runs from %s to %s", err, first, last)
	}
	return nqueens.Square{}, err
}

func onBoard(s nqueens.Square, n int) bool {
	return 0 <= s.Row && s.Row < n && 0 <= s.Col && s.Col < n
}

// splitSquare reads a chess name in either case. Values past maxN stay just past it.
func splitSquare(name []byte) (col, rank int, ok bool) {
	// In Qb4, the change of case tells the piece from the file qb.
	if len(name) > 2 && name[0] == 'Q' && name[1]-'a' < 26 && isDigit(name[2]) {
		name = name[1:]
	}
	var file int64
	letters := 0
	for ; letters < len(name) && isLetter(name[letters]); letters++ {
		file = min(file*26+int64(name[letters]|0x20-'a')+1, maxN+1)
	}
	rank, ok = parseDigits(name[letters:])
	return int(file) - 1, rank, ok && letters > 0
}

// parseDigits reads a number that has no sign. Values past the largest number
// of a diagonal stay just past it, so none overflows.
func parseDigits(text []byte) (value int, ok bool) {
	var sum int64
	for _, c := range text {
		if !isDigit(c) {
			return 0, false
		}
		sum = min(sum*10+int64(c-'0'), tooLarge)
	}
	return int(sum), len(text) > 0
}

const tooLarge = 2*maxN + 1

func isDigit(c byte) bool  { return c-'0' < 10 }
func isLetter(c byte) bool { return c|0x20-'a' < 26 }
