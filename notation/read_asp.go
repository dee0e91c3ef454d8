package notation

import (
	"bytes"
	"cmp"
	"regexp"
	"slices"
)

var fact = regexp.MustCompile(`^[ \t]*([a-z]\w*) ?\(\s*-?\d`)

func startsFact(text []byte) bool {
	if !isLetter(text[0]) {
		return false
	}
	match := fact.FindSubmatch(text[:min(len(text), glance)])
	return match != nil && slices.Contains([]string{"num", "block", "blocked", "queen", "q"}, string(match[1]))
}

// An interval is the rows from first to last that one num fact names.
type interval struct {
	first, last int
	at          place
}

// readFacts reads the ASP facts num, block and queen, with or without their
// periods, so that a solver's answer set is a position too.
func (p *parser) readFacts() error {
	p.skipSpace()
	at := p.at
	var rows []interval
	queens, blocks := value{at: at, isList: true}, value{at: at, isList: true}
	for more := true; more; more = p.skipToContent() {
		match := fact.FindSubmatch(p.peekLine(0, glance))
		if match == nil {
			if p.at.column > 1 && p.at.line == at.line {
				return p.unexpected("a fact such as block(1,2).")
			}
			break
		}
		p.skipWhile(blanks)
		name, nameAt := string(match[1]), p.at
		p.skip(len(name))
		p.skipWhile(blanks)
		args, err := p.parseList(0, nil)
		if err = cmp.Or(err, p.list(nameAt)); err != nil {
			return err
		}
		switch name {
		case "num":
			var span interval
			span, err = p.intervalOf(args)
			rows = append(rows, span)
		case "block", "blocked":
			blocks.items = append(blocks.items, args)
		case "queen", "q":
			queens.items = append(queens.items, args)
		default:
			err = nameAt.errorf("the fact %s is not one of num, block and queen", quote(name))
		}
		if err != nil {
			return err
		}
		if p.skipWhile(blanks); p.peek(0) == ':' {
			return p.at.errorf("only facts are read, not rules; ground the program first, as gringo --text does")
		}
		p.accept('.')
	}
	return p.emitFacts(at, rows, queens, blocks)
}

func (p *parser) emitFacts(at place, rows []interval, queens, blocks value) (err error) {
	var e Entry
	base := p.baseOr(1)
	switch {
	case len(rows) > 0:
		e.N, err = countRows(rows, base)
	case p.heading.waiting:
		e.N = p.heading.n
	case len(blocks.items) == 0:
		e.N = len(queens.items)
	default:
		err = at.errorf("these facts need a size, such as num(1..8).")
	}
	if err == nil {
		e.rest.Queens, err = squaresOf(queens, e.N, base)
	}
	if err == nil {
		e.rest.Blocked, err = squaresOf(blocks, e.N, base)
	}
	if err != nil {
		return err
	}
	return p.emit(at, e)
}

// intervalOf reads the argument of num(3), num(1..8) or num(1..n).
func (p *parser) intervalOf(args value) (interval, error) {
	if args.nums != nil && args.nums.count == 1 {
		return interval{args.nums.least.value, args.nums.least.value, args.at}, nil
	}
	if len(args.items) != 1 {
		return interval{}, args.at.errorf("num takes one number, or a range such as 1..8")
	}
	from, to, isRange := bytes.Cut(args.items[0].text, []byte(".."))
	first, err := value{at: args.items[0].at, text: from}.integer()
	if err != nil || !isRange || string(to) == "n" && p.heading.waiting {
		return interval{first, p.heading.n, args.at}, err
	}
	last, err := value{at: args.items[0].at, text: to}.integer()
	return interval{first, last, args.at}, err
}

// countRows returns the board's size, if the rows run from base on without a gap.
func countRows(rows []interval, base int) (int, error) {
	slices.SortFunc(rows, func(a, b interval) int { return cmp.Compare(a.first, b.first) })
	next := base
	for _, span := range rows {
		switch {
		case span.first < base:
			return 0, span.at.errorf("rows count from %d, not from %d; see --base", base, span.first)
		case span.first > next:
			return 0, span.at.errorf("num(%d) is missing; name every row, as num(%d..%d) does", next, base, span.last)
		case span.last-base >= maxN:
			return 0, span.at.errorf("a board's size may be at most %d", maxN)
		}
		next = max(next, span.last+1)
	}
	return next - base, nil
}
