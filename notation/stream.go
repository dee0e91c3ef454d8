package notation

import (
	"bytes"
	"errors"
	"io"
	"iter"

	"github.com/nqueens/nqueens"
	"github.com/nqueens/nqueens/internal/message"
)

const (
	maxRecord = 64 << 20 // bytes of one puzzle in a stream
	maxHeld   = 10       // results that may wait for a second puzzle to show that the input is a stream
)

// A Record is one of the puzzles that [ReadPuzzles] yields.
type Record struct {
	Puzzle nqueens.Puzzle
	Line   int // where it starts in a stream, from 1; it is 0 if the input is no stream
}

// ReadPuzzles yields the one puzzle in r, as [ReadPuzzle] reads it, or else each puzzle of a stream.
// A stream has two or more JSON objects that each start a line, or grids with blank lines between them.
//
// Each puzzle of a stream is read by itself. A bad one yields a [*ParseError] with its line, and the
// rest still follow. So does any text between them that is neither a comment nor a heading.
func ReadPuzzles(r io.Reader, opts ReadOptions) iter.Seq2[Record, error] {
	return func(yield func(Record, error) bool) {
		// One puzzle may have blank lines and several forms, so the input is cut only if it is not one.
		seen := new(recording)
		p, notOne := ReadPuzzle(io.TeeReader(r, seen), opts)
		if _, isBad := errors.AsType[*ParseError](notOne); !isBad || seen.Len() > maxRecord {
			yield(Record{Puzzle: p}, notOne)
			return
		}
		// A bad puzzle has parts that could be read, but their answers would mislead.
		var held []result
		puzzles := 0
		for next := range readStream(io.MultiReader(seen, r), opts) {
			held = append(held, next)
			if next.isPuzzle {
				puzzles++
			}
			if puzzles < 2 && len(held) == maxHeld {
				break
			}
			for ; puzzles >= 2 && len(held) > 0; held = held[1:] {
				if !yield(held[0].Record, held[0].err) {
					return
				}
			}
		}
		if puzzles < 2 {
			yield(Record{}, notOne)
		}
	}
}

// A recording keeps what is written to it, until that is more than maxRecord bytes.
type recording struct{ bytes.Buffer }

func (r *recording) Write(data []byte) (int, error) {
	if r.Len() > maxRecord {
		return len(data), nil
	}
	return r.Buffer.Write(data)
}

// A result is what one piece of a stream turned out to be.
type result struct {
	Record
	err      error
	isPuzzle bool // it is a JSON object or a grid, even if a bad one
}

// readStream cuts the input into pieces and reads each. If it cannot go on, the last result says why.
func readStream(in io.Reader, opts ReadOptions) iter.Seq[result] {
	opts.BaseIsOptional = true // Some puzzles of a stream may have no squares.
	return func(yield func(result) bool) {
		r := reader{source: newSource(in, 1)}
		err := catchAbort(func() {
			for len(r.nextLine().text) > 0 {
				line := r.at.line
				for _, next := range readPiece(r.cutPiece(), line, opts) {
					if !yield(next) {
						return
					}
				}
			}
		})
		if err != nil {
			yield(result{Record: Record{Line: r.at.line}, err: err})
		}
	}
}

func startsObject(text []byte) bool { return bytes.HasPrefix(blanks.trim(text), []byte("{")) }

// cutPiece passes and returns the lines of one JSON object, or else those up to a blank one.
// A line that starts an object always starts a piece, so that an unfinished one does not swallow the next.
func (r *reader) cutPiece() (text []byte) {
	isObject, open := startsObject(r.peekLine(0, maxHead)), 0
	for {
		l := r.peekLine(0, maxRecord)
		if text = append(append(text, l...), '\n'); len(text) > maxRecord {
			r.at.fail("a puzzle in a stream may have at most %d bytes", maxRecord)
		}
		r.skipLine()
		open += bytes.Count(l, []byte("{")) - bytes.Count(l, []byte("}"))
		if isObject && open <= 0 {
			return text
		}
		if next := r.peekLine(0, maxHead); spaces.holdsAll(next) || startsObject(next) {
			return text
		}
	}
}

// readPiece returns the puzzles in a piece that starts on a line, or else one error.
func readPiece(text []byte, line int, opts ReadOptions) (results []result) {
	r := reader{opts: opts, firstLine: line, wantsPuzzle: true, isPuzzle: true}
	for e, err := range r.scan(bytes.NewReader(text)) {
		if err == nil && !e.isGrid() && !startsObject(text) {
			// Other forms may go on after a blank line, so this may be only a part of a puzzle.
			err = place{e.Line, 1}.errorOf(errNotInStream)
		}
		if err != nil {
			isRowText := func(l []byte) bool { return isRow(cellsOf(nil, blanks.trim(l), style{})) }
			rows := countFunc(bytes.Split(text, []byte("\n")), isRowText)
			return []result{{Record{Line: line}, err, startsObject(text) || rows > 1}}
		}
		results = append(results, result{Record{e.Puzzle(), e.Line}, nil, true})
	}
	return results
}

var errNotInStream = message.Errorf("each puzzle of a stream must be a JSON object or a grid")
