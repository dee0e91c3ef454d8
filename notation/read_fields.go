package notation

import (
	"bytes"
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/nqueens/nqueens"
)

// A JSON object and a run of assignments, in Essence or MiniZinc, are both a
// position described by named fields.

// fieldNames maps each name that we know to its usual spelling.
var fieldNames = map[string]string{
	"n": "n", "size": "n",
	"cols": "cols", "columns": "cols", "q": "q", "x": "q", "board": "q", "solution": "q",
	"queens": "queens", "init": "init", "blocks": "blocks", "blocked": "blocks",
	"diags": "diags", "numdiags": "numdiags",
	"excluded_diags": "excluded_diags", "excluded_antis": "excluded_antis",
	"solutions": "boards", "boards": "boards", "result": "boards", "output": "boards",
}

func fieldName(name string) string { return fieldNames[strings.ToLower(name)] }

var (
	assignment  = regexp.MustCompile(`^[ \t]*(?:(?:letting|#const)\s+)?([A-Za-z_]\w*)\s*(?:=|\sbe\b)[ \t]*`)
	sizeInTitle = regexp.MustCompile(`^\d+[\s,:]+[(\pL][^=]*$`)
	sizeHeading = regexp.MustCompile(`^[nN]\s*=\s*\d+[\s;:,]*$`)
)

func startsHeading(text []byte) bool { return text[0]|0x20 == 'n' && sizeHeading.Match(text) }

// startsAssignment reports whether text assigns something that describes a
// position. "time = 3 s", "solutions = 92" and "N = 8 queens" are titles.
func startsAssignment(text []byte) bool {
	if !isLetter(text[0]) && text[0] != '#' {
		return false
	}
	text = text[:min(len(text), glance)]
	match := assignment.FindSubmatch(text)
	if match == nil {
		return false
	}
	rest := text[len(match[0]):]
	switch name := fieldName(string(match[1])); {
	case len(rest) == 0 || closers[rest[0]] != 0 || bytes.HasPrefix(rest, []byte("array1d")):
		return true
	case name == "n":
		return !sizeInTitle.Match(rest)
	default:
		return name == "numdiags" || bytes.HasPrefix(text, []byte("letting"))
	}
}

// readAssignments reads assignments until one repeats a name.
func (p *parser) readAssignments() error {
	p.skipSpace()
	at := p.at
	var fields []value
	for {
		text := p.peekLine(0, glance)
		match := assignment.FindSubmatch(text)
		if match == nil || len(fields) > 0 && !startsAssignment(blanks.trim(text)) {
			break
		}
		name := string(match[1])
		if slices.ContainsFunc(fields, func(v value) bool { return strings.EqualFold(v.name, name) }) {
			break
		}
		if len(fields) == len(fieldNames) {
			return p.at.errorf("a position may have at most %d assignments", len(fieldNames))
		}
		p.skip(len(match[0]))
		p.skipSpace()
		v, err := p.parseValue(0)
		if err != nil {
			return err
		}
		v.name = name
		fields = append(fields, v)
		p.skipWhile(afterAssignment)
		if !p.skipToContent() {
			break
		}
	}
	if len(fields) == 0 {
		return p.unexpected("an assignment such as n = 8")
	}
	return p.emitFields(at, fields, false)
}

var afterAssignment = classOf(" \t;,:")

// skipToContent passes blank lines and comments, and reports whether the line
// after them starts with a letter. That line is left whole, since its first tab
// may be a cell.
func (p *parser) skipToContent() bool {
	for p.peek(0) != 0 {
		raw := p.peekLine(0, glance)
		indent := blanks.span(raw)
		switch text := raw[indent:]; {
		case bytes.HasPrefix(text, []byte("/*")):
			p.skip(indent)
			p.skipBlockComment()
		case len(text) == 0 && len(raw) == glance:
			p.skip(indent)
		case spaces.holdsAll(raw) || startsComment(text) || bytes.HasPrefix(text, []byte("# ")) && hasWord(text):
			p.skipLine()
		case len(text) > 0 && isLetter(text[0]):
			return true
		default:
			return false
		}
	}
	return false
}

// fields are the values of a position, by their usual names.
type fields map[string]value

// namesBase matches fields such as "base" and "one_indexed".
var namesBase = regexp.MustCompile(`(?i)^(?:(?:index|zero|one|0|1)[ _-]?)?(?:based?|indexed|indexing)$`)

func (p *parser) fieldsOf(values []value) (fields, error) {
	f := fields{}
	for _, v := range values {
		name := fieldName(v.name)
		if _, repeated := f[name]; repeated {
			return nil, v.at.errorf("%s is given twice", quote(v.name))
		}
		switch {
		case v.name == "":
			return nil, v.at.errorf("this value has no name")
		case name == "" && v.isList:
			// It may be a misspelled constraint, and to drop that would change the answer.
			return nil, v.at.errorf("the list %s is not one of cols, q, queens, init, blocks, diags, excluded_diags and excluded_antis", quote(v.name))
		case name != "" && (name != "boards" || v.isList):
			f[name] = v
		case p.opts.Base == nil && namesBase.MatchString(v.name):
			return nil, v.at.errorf("the field %s is not read, and may change what the numbers mean; say it with --base 0 or --base 1", quote(v.name))
		case boardInText.Match(v.text):
			return nil, unreadConstraint(v.at, v.text)
		default:
			if words := slices.Concat([]byte(v.name+" "), v.text); forbidsInWords.Match(words) || placesInWords.Match(words) {
				return nil, unreadConstraint(v.at, words)
			}
		}
	}
	return f, nil
}

// emitFields yields the position that values describe, in JSON or else in assignments.
func (p *parser) emitFields(at place, values []value, isJSON bool) error {
	f, err := p.fieldsOf(values)
	if err != nil {
		return err
	}
	size, hasSize := f["n"]
	if hasSize {
		n, err := size.integer()
		if err == nil {
			err = p.readSize(n, size.at)
		}
		if delete(f, "n"); err != nil || len(f) == 0 && !isJSON {
			return err
		}
	}
	if boards, ok := f["boards"]; ok && len(f) == 1 {
		return p.emitBoards(boards)
	}
	entry, hasBoard, err := p.takeBoard(f, isJSON)
	switch {
	case err != nil:
		return err
	case !hasBoard && !p.heading.waiting:
		return at.errorf("this position needs a size, such as n = 8")
	case !hasBoard:
		entry.N = p.heading.n
	}
	if err := p.addConstraints(&entry, f, isJSON); err != nil {
		return err
	}
	err = p.emit(at, entry)
	if hasSize {
		p.heading = heading{} // the size was this position's alone
	}
	return err
}

// emitBoards yields the boards of a field that may hold one, many or none.
func (p *parser) emitBoards(v value) error {
	switch {
	case v.isEmptyList():
		p.sawNothing, p.heading.waiting = true, false
		return nil
	case len(v.items) > 0 && holdsBoard(v.items[0]):
		return p.emitEach(v.items)
	}
	return p.emitValue(v)
}

// takeBoard reads the field that holds a whole board, if there is one, and removes it.
func (p *parser) takeBoard(f fields, isJSON bool) (entry Entry, found bool, err error) {
	for _, name := range []string{"cols", "q", "queens", "boards"} {
		v, ok := f[name]
		if listsGivens := name == "queens" && v.nums == nil && p.heading.waiting; !ok || listsGivens {
			continue
		}
		if found {
			return entry, found, v.at.errorf("%s is a second board in one position", quote(v.name))
		}
		base := noBase
		if isJSON && name == "cols" {
			base = 0
		}
		if entry, err = p.boardOf(v, base); err != nil {
			return entry, found, err
		}
		found = true
		delete(f, name)
	}
	return entry, found, nil
}

func (p *parser) addConstraints(e *Entry, f fields, isJSON bool) error {
	blocksBase := 1 // in CSPLib's problem 80, but not in its XCSP3 copy
	if isJSON {
		blocksBase = 0
	}
	var err error
	addSquares := func(list *[]nqueens.Square, name string, base int) {
		if v, ok := f[name]; ok && err == nil {
			var squares []nqueens.Square
			squares, err = squaresOf(v, e.N, p.baseOr(base))
			*list = append(*list, squares...)
		}
	}
	addDiagonals := func(list *[]int, name string, least int, what string) {
		if v, ok := f[name]; ok && err == nil {
			var values *numbers
			if values, err = v.numbers(); err == nil {
				err = values.within(least, least+2*e.N-2, what)
				*list = slices.AppendSeq(*list, values.minus(0))
			}
		}
	}
	addSquares(&e.rest.Queens, "queens", 0)
	addSquares(&e.rest.Queens, "init", 0)
	addSquares(&e.rest.Blocked, "blocks", blocksBase)
	addDiagonals(&e.rest.ExcludedDiags, "excluded_diags", 1-e.N, "values of row - col")
	addDiagonals(&e.rest.ExcludedAntis, "excluded_antis", 0, "values of row + col")
	return cmp.Or(err, p.addCSPLibDiagonals(e, f))
}

// addCSPLibDiagonals reads "diags" of CSPLib's problem 79, where [k, 1] bans
// row + col = k and [k, 0] bans row − col = k − (n − 1).
func (p *parser) addCSPLibDiagonals(e *Entry, f fields) error {
	var pairs []value
	diags, hasDiags := f["diags"]
	if hasDiags {
		var err error
		if pairs, err = pairsOf(diags, "[diagonal, direction]"); err != nil {
			return err
		}
	}
	if v, ok := f["numdiags"]; ok {
		if count, err := v.integer(); err != nil || count != len(pairs) {
			return cmp.Or(err, v.at.errorf("numdiags is %d, but diags lists %d; to use only some, keep them equal and add --first-diagonals", count, len(pairs)))
		}
	}
	used := len(pairs)
	if first := p.opts.FirstDiagonals; first != nil && hasDiags {
		if used, p.tookFirst = *first, true; used > len(pairs) {
			return diags.at.errorf("--first-diagonals is %d, but diags lists only %d", used, len(pairs))
		}
	}
	for i, pair := range pairs {
		switch k, direction := pair.pair(); {
		case k < 0 || k > 2*e.N-2:
			return pair.at.errorf("diagonal %d is off the board, where they run from 0 to %d", k, 2*e.N-2)
		case direction != 0 && direction != 1:
			return pair.at.errorf("a diagonal's direction must be 0 or 1, not %d", direction)
		case i >= used:
		case direction == 1:
			e.rest.ExcludedAntis = append(e.rest.ExcludedAntis, k)
		default:
			e.rest.ExcludedDiags = append(e.rest.ExcludedDiags, k-(e.N-1))
		}
	}
	return nil
}
