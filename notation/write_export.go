package notation

import (
	"fmt"
	"iter"
	"strings"

	"github.com/nqueens/nqueens"
)

// writeFormula writes the direct encoding. The header needs the number of
// clauses, so they are generated twice rather than held in memory.
func (w *Writer) writeFormula(p nqueens.Puzzle) {
	count := 0
	for range clauses(p) {
		count++
	}
	w.buf = fmt.Appendf(w.buf, "c N-Queens. Row r and column c, from 0, is variable r*%d + c + 1.\n", p.N)
	w.buf = fmt.Appendf(w.buf, "p cnf %d %d\n", p.N*p.N, count)
	for clause := range clauses(p) {
		for _, literal := range clause {
			w.addNumber(literal)
			w.add(" ")
		}
		w.add("0\n")
		w.flushIfFull()
		if w.err != nil {
			return
		}
	}
}

// clauses yields the direct encoding of p: a unit clause for each given queen
// and each forbidden square, at least one queen in each row and column, and at
// most one on each line, pair by pair. A clause is valid until the next one.
func clauses(p nqueens.Puzzle) iter.Seq[[]int] {
	n := p.N
	isForbidden := forbiddenSquares(p)
	variable := func(s nqueens.Square) int { return s.Row*n + s.Col + 1 }
	return func(yield func([]int) bool) {
		var clause []int
		more := true
		add := func(literals ...int) {
			clause = append(clause[:0], literals...)
			more = more && yield(clause)
		}
		for _, queen := range p.Queens {
			add(variable(queen))
		}
		row, col := make([]int, n), make([]int, n)
		for i := range n {
			for j := range n {
				row[j], col[j] = i*n+j+1, j*n+i+1
			}
			add(row...)
			add(col...)
		}
		for i := 0; i < n*n && more; i++ {
			s := nqueens.Square{Row: i / n, Col: i % n}
			if isForbidden(s) {
				add(-variable(s))
				continue
			}
			for _, step := range [...]nqueens.Square{{Col: 1}, {Row: 1, Col: -1}, {Row: 1}, {Row: 1, Col: 1}} {
				for t := moved(s, step); onBoard(t, n); t = moved(t, step) {
					if !isForbidden(t) {
						add(-variable(s), -variable(t))
					}
				}
			}
		}
	}
}

func moved(s, step nqueens.Square) nqueens.Square {
	return nqueens.Square{Row: s.Row + step.Row, Col: s.Col + step.Col}
}

// miniZincModel follows the data in format minizinc. The reader knows this text,
// so that an export can be read back. A change to it must keep the old one readable.
const miniZincModel = `include "alldifferent.mzn";
int: n;
array[int, int] of int: init;
array[int, int] of int: blocks;
array[int] of int: excluded_diags;
array[int] of int: excluded_antis;
array[1..n] of var 1..n: q;
constraint alldifferent(q);
constraint alldifferent([q[i] - i | i in 1..n]);
constraint alldifferent([q[i] + i | i in 1..n]);
constraint forall(k in index_set_1of2(init))(q[init[k, 1] + 1] = init[k, 2] + 1);
constraint forall(k in index_set_1of2(blocks))(q[blocks[k, 1]] != blocks[k, 2]);
constraint forall(i in 1..n, d in excluded_diags)(i - q[i] != d);
constraint forall(i in 1..n, a in excluded_antis)(i + q[i] - 2 != a);
solve :: int_search(q, first_fail, indomain_median) satisfy;
`

// writeModel writes p's data and then the model, so that minizinc needs no other file.
func (w *Writer) writeModel(p nqueens.Puzzle) {
	w.buf = fmt.Appendf(w.buf, "%% N-Queens. In the answer, q[i] is the column of row i, both from 1.\nn = %d;\n", p.N)
	appendList(w, "init = [| ", " | ", " |]; % queens: row and column, from 0\n", p.Queens, w.addPair("%d, %d", 0))
	appendList(w, "blocks = [| ", " | ", " |]; % blocked squares, from 1\n", p.Blocked, w.addPair("%d, %d", 1))
	appendList(w, "excluded_diags = [", ", ", "]; % row - col\n", p.ExcludedDiags, w.addNumber)
	appendList(w, "excluded_antis = [", ", ", "]; % row + col, from 0\n", p.ExcludedAntis, w.addNumber)
	w.add("\n" + miniZincModel)
}

// writeParameters writes p with the names and bases of the Essence models of
// CSPLib's problems 79 and 80. Each model takes only some of the names, so
// those that p does not need are left out.
func (w *Writer) writeParameters(p nqueens.Puzzle) {
	w.buf = fmt.Appendf(w.buf, "language ESSENCE' 1.0\nletting n = %d\n", p.N)
	if len(p.Queens) > 0 {
		appendList(w, "letting init = [", ", ", "] $ row and column, from 0\n", p.Queens, w.addPair("[%d, %d]", 0))
	}
	if len(p.Blocked) > 0 {
		appendList(w, "letting blocks = [", ", ", "] $ row and column, from 1\n", p.Blocked, w.addPair("[%d, %d]", 1))
	}
	if len(p.ExcludedDiags)+len(p.ExcludedAntis) > 0 {
		w.buf = fmt.Appendf(w.buf, "letting numdiff = %d\n", len(p.ExcludedDiags))
		w.buf = fmt.Appendf(w.buf, "letting numsum = %d\n", len(p.ExcludedAntis))
		addNegated := func(diag int) { w.addNumber(-diag) }
		appendList(w, "letting diffdiags = [", ", ", "] $ col - row\n", p.ExcludedDiags, addNegated)
		appendList(w, "letting sumdiags = [", ", ", "] $ row + col, from 0\n", p.ExcludedAntis, w.addNumber)
	}
}

func startsOwnModel(_ *reader, l line) bool {
	return strings.HasPrefix(miniZincModel, string(l.head())+"\n")
}

// readOwnModel passes the model in an export that is read back. Any change to it may be a constraint.
func readOwnModel(r *reader, _ line) {
	for want := range strings.Lines(miniZincModel) {
		if string(r.nextLine().text) != strings.TrimSpace(want) {
			r.at.fail("of a MiniZinc file only the data can be read, and the model that --format minizinc writes")
		}
		r.skipLine()
	}
}
