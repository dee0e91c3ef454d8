package notation

import (
	"bytes"
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/nqueens/nqueens"
	"github.com/nqueens/nqueens/internal/message"
	"github.com/nqueens/nqueens/internal/pattern"
)

var (
	predicates = map[string]string{"row": "num", "col": "num", "blocked": "block", "q": "queen"}
	nameBytes  = classOf(`-\w`)
)

// startsAtoms accepts ASP facts, and the lines on which a solver prints its answer sets.
func startsAtoms(_ *reader, l line) bool {
	return pattern.KnownAtom.Match(l.head()) || pattern.OnlyAtoms.Match(l.text) && len(pattern.Square.FindAll(l.text, 4)) == 4
}

// atoms holds the argument lists of each predicate.
type atoms map[string][]value

// readAtoms reads one program or answer set. Answer sets may follow each other, one
// a line, so a line of several queens that repeats a row starts the next position.
func readAtoms(r *reader, l line) {
	at, all := l.at, atoms{}
	for ; startsAtoms(r, l); l = r.nextLine() {
		more := r.atomsOfLine()
		name := more.queenName()
		repeatsRow := func(queen value) bool {
			return queen.nums != nil && more[name][0].nums != nil && queen.nums.last[0] == more[name][0].nums.last[0]
		}
		if len(more[name]) >= 3 && slices.ContainsFunc(all[name], repeatsRow) {
			r.emitAtoms(at, all)
			at, all = l.at, atoms{}
		}
		for name, lists := range more {
			all[name] = append(all[name], lists...)
		}
	}
	r.emitAtoms(at, all)
}

func (r *reader) atomsOfLine() atoms {
	found := atoms{}
	for start := r.at.line; r.at.line == start && r.peek(0) != 0; {
		r.skipWhile(blanks)
		at, name := r.at, string(r.peekWhile(nameBytes))
		switch {
		case r.skipComment() || r.accept('\n') || r.peek(0) == 0:
			continue
		case r.peek(0) == ':':
			at.fail("only facts are read, not rules; ground the program first, as gringo --text does")
		case name == "":
			r.unexpected(message.Phrase("a fact such as block(1,2)."))
		}
		r.countItem(at)
		r.skip(len(name))
		r.skipWhile(blanks)
		var args value
		if r.peek(0) == '(' {
			args = r.parseList(0, nil)
		}
		r.accept('.')
		args.at = at
		name = cmp.Or(predicates[name], name)
		found[name] = append(found[name], args)
	}
	return found
}

// queenName returns the predicate of the queens. If there is no "queen", it is the one with
// the fewest atoms among those that have two arguments and at least four atoms.
func (a atoms) queenName() string {
	best := "queen"
	for _, name := range slices.Sorted(maps.Keys(a)) {
		isRarer := len(a[best]) == 0 || len(a[name]) < len(a[best])
		if a["queen"] == nil && a["block"] == nil && len(a[name]) >= 4 && a[name][0].isSquare() && isRarer {
			best = name
		}
	}
	return best
}

func (r *reader) emitAtoms(at place, a atoms) {
	queenName := a.queenName()
	queens := a[queenName]
	base := r.baseOr(1)
	e := Entry{N: len(queens), form: Squares}
	switch {
	case a["num"] != nil:
		e.N = r.countRows(a["num"], base)
	case r.size.waiting:
		e.N = r.size.n
	case a["block"] != nil:
		at.fail("these facts need a size, such as num(1..8).")
	}
	// Beside a whole board, other atoms are an encoding's helpers. Elsewhere they may be constraints.
	for _, name := range slices.Sorted(maps.Keys(a)) {
		isPuzzle := r.isPuzzle || len(queens) < max(e.N, 1) && !r.wantsSolutions
		if isPuzzle && name != "num" && name != "block" && name != "queen" {
			a[name][0].at.fail("the fact %s is not one of num, block and queen", quote(name))
		}
	}
	e.rest.Queens = appendSquares(nil, value{isList: true, items: queens}.pairs("[row, col]"), e.N, base)
	e.rest.Blocked = appendSquares(nil, value{isList: true, items: a["block"]}.pairs("[row, col]"), e.N, base)
	r.emit(at, e)
}

// countRows returns the board's size, if facts such as num(3), num(1..8) and
// num(1..n) name the rows from base on without a gap.
func (r *reader) countRows(facts []value, base int) int {
	ends := map[int]extreme{} // of the longest range from each row
	for _, fact := range facts {
		args := fact.spelledOut()
		if len(args) != 1 {
			fact.at.fail("this fact takes one number, or a range such as 1..8")
		}
		from, to, isRange := bytes.Cut(args[0].text, []byte(".."))
		if string(to) == "n" && r.size.waiting {
			to = numberText(r.size.n)
		} else if !isRange {
			to = from
		}
		first, last := integerAt(from, args[0].at), integerAt(to, args[0].at)
		ends[first] = extreme{max(last, ends[first].value), fact.at}
	}
	next := base
	for _, first := range slices.Sorted(maps.Keys(ends)) {
		switch end := ends[first]; {
		case first < base:
			end.at.fail("rows count from %d, not from %d; see --base", base, first)
		case first > next:
			end.at.fail("num(%d) is missing; name every row, as num(%d..%d) does", next, base, end.value)
		case end.value-base >= maxN:
			end.at.fail("a board's size may be at most %d", maxN)
		}
		next = max(next, ends[first].value+1)
	}
	return next - base
}

func startsModel(r *reader, l line) bool {
	return !r.hasLabel() && pattern.SATLine.Match(l.text) && (l.text[0] != 'c' || pattern.SATLine.Match(r.lineAfter(l).text))
}

// readModel reads a solver's lines, up to the literal 0 that ends a model, and the comments after that.
func readModel(r *reader, l line) {
	literals := new(numbers)
	at := place{}
	isEnded := false
	for ; pattern.SATLine.Match(l.text) && (!isEnded || l.text[0] == 'c'); l = r.nextLine() {
		switch l.text[0] {
		case 'p':
			l.at.fail("this is a formula, not a board; give it to a SAT solver, whose answer can be read")
		case 'v':
			at = cmp.Or(at, l.at)
			r.skipWhile(spaces)
			r.skip(1)
			r.eachWordOfLine("a literal", func(word []byte) {
				literals.add(integerAt(word, r.at), r.at)
				isEnded = string(word) == "0"
			})
		default:
			r.report(l, true)
			if l.text[0] == 'c' {
				r.refuseInPuzzle(l)
			}
			r.skipLine()
		}
	}
	if literals.count > 0 {
		if !isEnded {
			r.refuseInPuzzle(line{text: []byte("v"), at: at})
		}
		r.emitModel(at, literals)
	}
}

// isModel reports whether list gives the variables 1, 2, 3, ... in order, some of them negated.
func isModel(list *numbers) bool {
	next := 1
	for literal := range list.minus(0) {
		if list.min.value > -2 || max(literal, -literal) != next && (literal != 0 || next != list.count) {
			return false
		}
		next++
	}
	return list.count >= 4
}

// emitModel yields the board whose square at row r and column c is variable r·n + c + 1.
// Variables past n² are an encoding's own, so then the size has to come from elsewhere.
func (r *reader) emitModel(at place, literals *numbers) {
	variables := max(literals.max.value, -literals.min.value)
	given := cmp.Or(r.size.n, r.expectedN)
	e := Entry{N: cmp.Or(given, int(math.Sqrt(float64(variables)))), form: Squares}
	if given == 0 && e.N*e.N != variables {
		at.fail("this model has %d variables, which is not n × n; put a line such as n = 8 above it", variables)
	}
	for i := range literals.minus(1) {
		if i >= 0 && i < e.N*e.N {
			r.countItem(at)
			e.rest.Queens = append(e.rest.Queens, nqueens.Square{Row: i / e.N, Col: i % e.N})
		}
	}
	r.emit(at, e)
}
