package textbook

import (
	"slices"

	"github.com/nqueens/nqueens"
)

// A State is a copy of an algorithm's own variables. Those it lacks are nil,
// and the first three algorithms have nothing but their queens. An integer
// appears as its bits, the lowest first.
type State struct {
	// Attacked is the map of attack-map, by row and column.
	Attacked [][]bool

	// For arrays and bitset, Cols, Diag and Anti say which lines hold a queen:
	// n columns, and 2n − 1 values each of row − col + n − 1 and of row + col.
	// For shift they are the attacked columns of the step's row, which is row n for
	// a solution, and Free has the safe columns that the row is not yet done with.
	Cols, Diag, Anti, Free []bool

	// Remaining has, by row and column, the squares that can still take a queen: the domains
	// of forward-checking, or the options of dancing-links. A row with a queen has none.
	Remaining [][]bool
	ByColumn  bool // the remaining squares are listed for each column too, as in dancing-links
}

// masks are the variables of one call of shift.
type masks struct {
	cols, diag, anti, free uint64
}

// Each function below sets up an algorithm's variables, tells the board how to
// read them, and starts the search.

func startAttackMap(b *board) {
	attacked := make(attackMap, b.n*b.n)
	b.state = func() State {
		return State{Attacked: slices.Collect(slices.Chunk([]bool(slices.Clone(attacked)), max(b.n, 1)))}
	}
	attacked.solve(b, 0)
}

func startArrays(b *board) {
	s := &arrays{make([]bool, b.n), make([]bool, diagonals(b.n)), make([]bool, diagonals(b.n))}
	b.state = func() State {
		return State{Cols: slices.Clone(s.cols), Diag: slices.Clone(s.diag), Anti: slices.Clone(s.anti)}
	}
	s.solve(b, 0)
}

func startBitset(b *board) {
	s := new(bitset)
	lines := diagonals(b.n)
	b.state = func() State {
		return State{Cols: lowBits(s.cols, b.n), Diag: lowBits(s.diag, lines), Anti: lowBits(s.anti, lines)}
	}
	s.solve(b, 0)
}

func startShift(b *board) {
	b.state = func() State {
		// The masks are recorded at each try, and the other steps follow from those.
		m := b.masks[b.step.Square.Row]
		n := b.n
		switch {
		case b.step.Kind == Undo:
			m.free -= bit(b.step.Square.Col)
		case b.step.Kind == Solution && n > 0:
			last, queen := b.masks[n-1], bit(b.queens[n-1].Col)
			m = masks{cols: last.cols | queen, diag: (last.diag | queen) << 1, anti: (last.anti | queen) >> 1}
		}
		return State{
			Cols: lowBits(m.cols, n), Diag: lowBits(m.diag, n), Anti: lowBits(m.anti, n), Free: lowBits(m.free, n),
		}
	}
	shift(b, 0, 0, 0, 0)
}

func startForwardChecking(b *board) {
	s := new(forwardChecking)
	every := make([]int, b.n)
	for i := range b.n {
		every[i] = i
		s.open = append(s.open, domain{i, every})
	}
	b.state = func() State {
		remaining := newGrid(b.n)
		for _, d := range s.open {
			for _, col := range d.cols {
				remaining[d.row][col] = true
			}
		}
		return State{Remaining: remaining}
	}
	s.solve(b)
}

func startDancingLinks(b *board) {
	s := newDancingLinks(b.n)
	b.state = func() State {
		remaining := newGrid(b.n)
		add := func(it *item) {
			for x := it.head.down; x != &it.head; x = x.down {
				remaining[x.row][x.col] = true
			}
		}
		for it := s.root.next; it != &s.root; it = it.next {
			add(it)
		}
		// The chosen item is covered while its options are tried, so only its own list has them.
		switch step := b.step; {
		case step.Kind != Try && step.Kind != Undo:
		case step.Along == nqueens.Row:
			add(&s.items[step.Square.Row])
		default:
			add(&s.items[b.n+step.Square.Col])
		}
		return State{Remaining: remaining, ByColumn: true}
	}
	s.solve(b)
}

func newGrid(n int) [][]bool { return slices.Collect(slices.Chunk(make([]bool, n*n), max(n, 1))) }

// diagonals returns how many diagonals run each way on an n × n board.
func diagonals(n int) int { return max(2*n-1, 0) }

func lowBits(mask uint64, count int) []bool {
	bits := make([]bool, count)
	for i := range bits {
		bits[i] = mask&bit(i) != 0
	}
	return bits
}
