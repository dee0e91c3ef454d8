package complete

import (
	"slices"

	"github.com/nqueens/nqueens/internal/bitset"
)

// The most live squares that a layout holds, in all and in one row or column.
const (
	maxDense = 4096
	maxField = 63
)

// A layout numbers a short list of squares and packs them into machine words.
// It keeps only which squares share a line, so the board's size does not matter.
//
// With k queens left, lines 0 to k − 1 are the empty rows and lines k to 2k − 1
// the empty columns; each of these needs a queen. The diags follow and then the
// antis, each of which takes at most one.
//
// A state has a field for each row and each column, so each square appears twice.
// A field has a bit for each of its squares, set while that is live, and above
// them a guard bit, set until the line has its queen:
//
//	state   1 0110 | 0 000 | 1 00100    two squares; has its queen; one square
//	guards  1 0000 | 1 000 | 1 00000
//	lows    0 0001 | 0 001 | 0 00001
//
// A queen is placed by an AND with its square's mask, and one subtraction of
// lows tests all the fields of a word at once.
type layout struct {
	k         int
	firstAnti int
	places    []queen  // where each square is on the board
	squares   []square // and on which lines
	values    []int    // each line's row, col, row − col or row + col

	fields   []field // by row or column
	rowWords int     // the rows' fields come first, and fill this many words
	words    []word
	masks    []uint64 // for each square, the state's bits that survive a queen there
}

type square struct{ row, col, diag, anti uint16 }

// A field is where a row or column lies in a state.
type field struct {
	word    int
	squares uint64
}

// A word describes one word of a state.
type word struct {
	guards, lows uint64
	owners       *[64]uint16 // each bit's square, or for a guard its line
}

// newLayout lays out the live squares of rows × cols, given row by row, and
// returns the state in which all are live. It fails if a line has too many.
func newLayout(rows, cols []int, places []queen) (l layout, start bitset.Set, ok bool) {
	l.number(rows, cols, places)
	members := make([][]int, 2*l.k)
	for i, sq := range l.squares {
		members[sq.row] = append(members[sq.row], i)
		members[sq.col] = append(members[sq.col], i)
	}

	squareBits, guardBits := make([][2]int, len(places)), make([]int, len(members))
	used := 64 // the bits taken in the last word; 64 makes the next field start a new one
	for line, squares := range members {
		if len(squares) > maxField {
			return l, nil, false
		}
		if line == l.k {
			l.rowWords = len(l.words)
			used = 64
		}
		if used+len(squares) >= 64 {
			l.words = append(l.words, word{owners: new([64]uint16)})
			start = append(start, 0)
			used = 0
		}
		w := len(l.words) - 1
		low, guard := uint64(1)<<used, uint64(1)<<(used+len(squares))
		l.fields = append(l.fields, field{w, guard - low})
		l.words[w].lows |= low
		l.words[w].guards |= guard
		start[w] |= guard | (guard - low)
		for _, i := range squares {
			l.words[w].owners[used] = uint16(i)
			squareBits[i][line/l.k] = w*64 + used
			used++
		}
		l.words[w].owners[used] = uint16(line)
		guardBits[line] = w*64 + used
		used++
	}
	l.makeMasks(squareBits, guardBits)
	return l, start, true
}

func (l *layout) number(rows, cols []int, places []queen) {
	diags, antis := make([]int, len(places)), make([]int, len(places))
	for i, q := range places {
		diags[i], antis[i] = int(q.row-q.col), int(q.row+q.col)
	}
	slices.Sort(diags)
	slices.Sort(antis)
	diags, antis = slices.Compact(diags), slices.Compact(antis)

	l.k = len(rows)
	l.places = places
	l.firstAnti = 2*l.k + len(diags)
	l.values = slices.Concat(rows, cols, diags, antis)
	line := func(first int, values []int, value int32) uint16 {
		index, _ := slices.BinarySearch(values, int(value))
		return uint16(first + index)
	}
	l.squares = make([]square, len(places))
	for i, q := range places {
		l.squares[i] = square{
			line(0, rows, q.row), line(l.k, cols, q.col),
			line(2*l.k, diags, q.row-q.col), line(l.firstAnti, antis, q.row+q.col),
		}
	}
}

func (l *layout) makeMasks(squareBits [][2]int, guardBits []int) {
	size := len(l.words)
	all := make(bitset.Set, len(l.values)*size)
	onLine := func(line uint16) bitset.Set { return all[int(line)*size:][:size] }
	for line, guard := range guardBits {
		onLine(uint16(line)).Add(guard)
	}
	for i, sq := range l.squares {
		for _, line := range [...]uint16{sq.row, sq.col, sq.diag, sq.anti} {
			onLine(line).Add(squareBits[i][0])
			onLine(line).Add(squareBits[i][1])
		}
	}
	l.masks = make([]uint64, 0, len(l.squares)*size)
	for _, sq := range l.squares {
		row, col, diag, anti := onLine(sq.row), onLine(sq.col), onLine(sq.diag), onLine(sq.anti)
		for w := range size {
			l.masks = append(l.masks, ^(row[w] | col[w] | diag[w] | anti[w]))
		}
	}
}
