package textbook

import (
	"math/rand/v2"

	"github.com/nqueens/nqueens"
)

// A fullBoard is what a local search works on: a queen in every row, some of
// which attack each other. It counts the queens on each line, so that scoring a
// move takes constant time. Its methods start, move, reject, generation, stuck
// and found report each step to the observer.
type fullBoard struct {
	n                int
	queens           nqueens.Board
	cols, diag, anti []int // the queens on each line, indexed as in arrays.go
	pairs            int   // of queens that attack each other
	rng              *rand.Rand
	maxSideways      int

	stopper
	observer func(*LocalStep, error) bool
	step     LocalStep
	breeding Breeding
}

// attackers returns how many queens of other rows attack a square.
func (b *fullBoard) attackers(row, col int) int {
	count := b.cols[col] + b.diag[row-col+b.n-1] + b.anti[row+col]
	if b.queens[row] == col {
		count -= 3 // the row's own queen is on all three lines
	}
	return count
}

// score returns the attacking pairs that there would be if a row's queen moved to col.
func (b *fullBoard) score(row, col int) int {
	return b.pairs - b.attackers(row, b.queens[row]) + b.attackers(row, col)
}

// randomBoard puts each row's queen in a random column.
func (b *fullBoard) randomBoard() nqueens.Board {
	queens := make(nqueens.Board, b.n)
	for row := range queens {
		queens[row] = b.rng.IntN(b.n)
	}
	return queens
}

// start begins an attempt from queens.
func (b *fullBoard) start(queens nqueens.Board) {
	b.replace(queens)
	b.step.Starts++
	b.reportWholeBoard(Start)
}

// propose notes the temperature and the chance of the move or rejection that follows.
func (b *fullBoard) propose(temperature, chance float64) {
	b.step.Temperature, b.step.Chance = temperature, chance
}

// move moves a row's queen to col.
func (b *fullBoard) move(row, col int) {
	b.noteMove(row, col)
	b.pairs += b.step.Change
	b.addToLines(row, -1)
	b.queens[row] = col
	b.addToLines(row, +1)
	b.report(Move)
}

// reject reports a move that was proposed and not made.
func (b *fullBoard) reject(row, col int) {
	b.noteMove(row, col)
	b.report(Reject)
}

// generation reports a new population by its best board.
func (b *fullBoard) generation(best individual) {
	b.replace(best.queens)
	b.breeding = best.breeding
	b.step.Steps++
	b.reportWholeBoard(Generation)
}

// stuck reports that this attempt has failed, and found that it has succeeded.
func (b *fullBoard) stuck() { b.reportWholeBoard(Stuck) }
func (b *fullBoard) found() { b.reportWholeBoard(Solution) }

func (b *fullBoard) replace(queens nqueens.Board) {
	b.queens = queens
	b.pairs = 0
	b.cols, b.diag, b.anti = make([]int, b.n), make([]int, diagonals(b.n)), make([]int, diagonals(b.n))
	for row, col := range queens {
		b.addToLines(row, +1)
		b.pairs += b.attackers(row, col) // only the queens above are counted so far
	}
}

func (b *fullBoard) addToLines(row, amount int) {
	col := b.queens[row]
	b.cols[col] += amount
	b.diag[row-col+b.n-1] += amount
	b.anti[row+col] += amount
}

func (b *fullBoard) noteMove(row, col int) {
	s := &b.step
	s.From, s.To = nqueens.Square{Row: row, Col: b.queens[row]}, nqueens.Square{Row: row, Col: col}
	s.Change = b.score(row, col) - b.pairs
	s.Steps++
}

// reportWholeBoard reports a step that is not about one move, and so clears the fields that are.
func (b *fullBoard) reportWholeBoard(kind Kind) {
	b.step = LocalStep{Steps: b.step.Steps, Starts: b.step.Starts, search: b.step.search, board: b}
	b.report(kind)
}

func (b *fullBoard) report(kind Kind) {
	b.stopIfCanceled()
	b.step.Kind = kind
	b.step.Pairs = b.pairs
	if !b.observer(&b.step, nil) {
		b.stop(errLoopLeft)
	}
}
