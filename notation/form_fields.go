package notation

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"github.com/nqueens/nqueens/internal/message"
	"github.com/nqueens/nqueens/internal/pattern"
)

// A JSON object and a run of assignments, in Essence, MiniZinc or Prolog, are both
// a position described by named fields.

// fieldNames maps each documented name, in lower case and without underscores, to its usual spelling.
var fieldNames = map[string]string{
	"n": "n", "size": "n", "queens": "queens", "init": "init", "blocks": "blocks", "blocked": "blocks",
	"cols": "board", "columns": "board", "q": "board", "x": "board", "board": "board", "solution": "board",
	"solutions": "board", "boards": "board", "result": "board", "output": "board",
	"excludeddiags": "excluded_diags", "excludedantis": "sumdiags", "sumdiags": "sumdiags", "diffdiags": "diffdiags",
	"diags": "diags", "numdiags": "numdiags", "numsum": "numsum", "numdiff": "numdiff",
}

func fieldName(name string) string {
	return fieldNames[strings.ToLower(strings.ReplaceAll(name, "_", ""))]
}

// lengthFields maps each of CSPLib's fields that state a length to its list.
var lengthFields = map[string]string{"numdiags": "diags", "numsum": "sumdiags", "numdiff": "diffdiags"}

// startsAssignment reports whether l assigns something that describes a position.
// "time = 3 s" and "solutions = 92" are titles. A size may stand above a board in any format.
func startsAssignment(r *reader, l line) bool {
	match := pattern.Assignment.FindSubmatch(l.head())
	if match == nil || r.hasLooseLabel() {
		return false
	}
	name, rest := fieldName(string(match[1])+string(match[2])), l.head()[len(match[0]):]
	if name == "n" {
		return !pattern.SizeInTitle.Match(rest) && (match[2] == nil && !r.wantsSolutions || startsNumber(rest))
	}
	isList := pattern.Bracketed.Match(rest) || len(rest) == 0 && pattern.Bracketed.Match(r.lineAfter(l).head())
	return r.may(Essence, MiniZinc, ASP, Cols, LeetCode) &&
		(isList || strings.HasPrefix(name, "num") || bytes.HasPrefix(match[0], []byte("letting")))
}

// readAssignments reads assignments until one repeats a field. All unknown names count as one field.
func readAssignments(r *reader, first line) {
	var values []value
	for l := first; values == nil || startsAssignment(r, l) && !startsMapping(r, l); l = r.nextLine() {
		match := pattern.Assignment.FindSubmatch(l.head())
		name := string(match[1]) + string(match[2])
		if slices.ContainsFunc(values, func(v value) bool { return fieldName(v.name) == fieldName(name) }) {
			break
		}
		r.skipSpace()
		r.skip(len(match[0]))
		r.skipSpace()
		values = append(values, r.parseValue(0))
		values[len(values)-1].name = name
		r.skipWhile(afterValue)
	}
	r.emitFields(first.at, values, false)
}

// fieldsOf returns the values that matter, by their usual names. A list under any other name is under "".
func (r *reader) fieldsOf(values []value) map[string]value {
	fields := map[string]value{}
	for _, v := range values {
		name := fieldName(v.name)
		switch earlier, isRepeated := fields[name]; {
		case v.name == "":
			v.at.fail("this value has no name")
		case pattern.BaseField.MatchString(v.name) && r.opts.Base == nil:
			v.at.fail("the field %s is not read, and may change what the numbers mean; "+
				"say it with --base 0 or --base 1", quote(v.name))
		case pattern.BaseField.MatchString(v.name):
		case name != "" && name != "n" && (string(v.text) == "null" || string(v.text) == "None"):
		case !v.isList && (name == "" || name == "board"):
			r.isPuzzle = r.isPuzzle || name == "" && nearestField(v.name) != ""
			r.addText(line{at: v.at, text: slices.Concat([]byte(v.name+": "), v.text)}, false, false)
		case isRepeated && name == "":
			r.refuseInPuzzle(line{at: earlier.at, text: []byte(earlier.name)})
			v.at.fail("the lists %s and %s cannot both be the board", quote(earlier.name), quote(v.name))
		case isRepeated:
			v.at.fail("%s is given twice, the first time as %s", quote(v.name), quote(earlier.name))
		default:
			fields[name] = v
		}
	}
	return fields
}

// emitFields yields the position that values describe, in JSON or else in assignments.
func (r *reader) emitFields(at place, values []value, isJSON bool) {
	fields := r.fieldsOf(values)
	size, hasSize := fields["n"]
	if hasSize {
		r.setSize(size.integer(), size.at)
		delete(fields, "n")
	}
	v := fields["queens"]
	if v.isList && !fields["board"].isList && (!r.size.waiting || !v.isEmptyList() && !v.holdsSquares()) {
		// Without a size, or as a list of columns, "queens" names a whole board and not given queens.
		fields["board"] = v
		delete(fields, "queens")
	}
	board := fields["board"]
	other := fields[""]
	e := Entry{N: r.size.n}
	switch {
	case len(fields) == 0 && (!isJSON || r.wantsSolutions && len(values) <= 2):
		return // It gives just a size or a total. A longer object may be a damaged mapping.
	case other.isList:
		// A list under an unknown name may be a misspelled constraint, unless it stands alone and holds whole boards.
		r.isPuzzle = r.isPuzzle || len(fields) > 1 || r.size.waiting && !r.wantsSolutions &&
			(other.isEmptyList() || other.holdsSquares() && other.length() != e.N)
		r.addText(line{at: other.at, text: []byte(other.name)}, false, false)
		r.emitBoards(other)
		return
	case len(fields) == 1 && len(board.items) > 0 && holdsBoard(board.items[0]), board.isEmptyList() && e.N > 0:
		r.emitBoards(board)
		return
	case board.isList && isJSON && board.name == "cols":
		e = r.boardOf(board, new(0))
	case board.isList:
		e = r.boardOf(board, nil)
	case !r.size.waiting:
		at.fail("this position needs a size, such as n = 8")
	}
	// Blocks count from 1 in CSPLib's problem 80, but from 0 in its XCSP3 copy and in our own JSON.
	blocksBase := 1
	if isJSON {
		blocksBase = 0
	}
	for _, v := range values {
		if v.at == fields[fieldName(v.name)].at {
			r.addField(&e, v, fields, blocksBase)
		}
	}
	r.emit(at, e)
	if hasSize {
		r.size = sizeLine{} // A size among the fields does not carry over to the next position.
	}
}

// addField adds a constraint to e.
func (r *reader) addField(e *Entry, v value, fields map[string]value, blocksBase int) {
	diagonals := func(low int, what message.Phrase) []int {
		v.numbers().checkRange(low, low+2*e.N-2, what)
		return slices.Collect(v.numbers().minus(0))
	}
	switch p, name := &e.rest, fieldName(v.name); name {
	case "queens", "init":
		p.Queens = appendSquares(p.Queens, v.pairs("[row, col]"), e.N, r.baseOr(0))
	case "blocks":
		p.Blocked = appendSquares(p.Blocked, v.pairs("[row, col]"), e.N, r.baseOr(blocksBase))
	case "sumdiags":
		p.ExcludedAntis = append(p.ExcludedAntis, diagonals(0, "values of row + col")...)
	case "excluded_diags":
		p.ExcludedDiags = append(p.ExcludedDiags, diagonals(1-e.N, "values of row - col")...)
	case "diffdiags":
		for _, difference := range diagonals(1-e.N, "values of col - row") {
			p.ExcludedDiags = append(p.ExcludedDiags, -difference)
		}
	case "diags":
		r.addCSPLibDiagonals(e, v)
	case "numdiags", "numsum", "numdiff":
		if length := fields[lengthFields[name]].length(); v.integer() != length {
			v.at.fail("%s is %d, but %s lists %d; keep them equal, and see --first-diagonals",
				name, v.integer(), lengthFields[name], length)
		}
	}
}

// addCSPLibDiagonals reads "diags" of CSPLib's problem 79, where [k, 1] bans
// row + col = k and [k, 0] bans row − col = k − (n − 1).
func (r *reader) addCSPLibDiagonals(e *Entry, diags value) {
	used := *cmp.Or(r.opts.FirstDiagonals, new(diags.length()))
	if used > diags.length() {
		diags.at.fail("--first-diagonals is %d, but diags lists only %d", used, diags.length())
	}
	r.tookFirst = true
	for i, pair := range diags.pairs("[diagonal, direction]") {
		switch k, direction := int(pair.first), int(pair.second); {
		case k < 0 || k > 2*e.N-2:
			pair.at.fail("diagonal %d is off the board, where they run from 0 to %d", k, 2*e.N-2)
		case direction != 0 && direction != 1:
			pair.at.fail("a diagonal's direction must be 0 or 1, not %d", direction)
		case i < used && direction == 1:
			e.rest.ExcludedAntis = append(e.rest.ExcludedAntis, k)
		case i < used:
			e.rest.ExcludedDiags = append(e.rest.ExcludedDiags, k-(e.N-1))
		}
	}
}
