package notation

import (
	"errors"
	"fmt"
	"io"
	"iter"
	"strconv"

	"github.com/nqueens/nqueens"
)

// A Writer writes a stream of positions in one format. It buffers its output,
// and [Writer.Close] must follow the last position. Pictures are drawn only then.
//
// A position that is refused leaves the stream as it was. After any other error,
// every call fails.
type Writer struct {
	formatInfo
	out     io.Writer
	buf     []byte
	written int // positions so far
	base    int // the number of the first column
	sheet   sheet
	err     error
}

const flushAt = 64 << 10

var errClosed = errors.New("the writer is closed")

// NewWriter returns a Writer that writes to w in format f. If f cannot be
// written, every method says so.
func NewWriter(w io.Writer, f Format) *Writer {
	return &Writer{formatInfo: f.info(), out: w, err: f.CheckSize(0)}
}

// SetBase makes w count columns from 0, as it does at first, or from 1. Only format [Cols] can count
// from 1. A list with neither 0 nor n does not show its base, so it is read back only with [ReadOptions].Base.
// Every solution shows it.
func (w *Writer) SetBase(base int) error {
	if base != 0 && (base != 1 || w.format != Cols) {
		return fmt.Errorf("format %s cannot count from %d; every format counts from 0, and cols also from 1", w.format, base)
	}
	w.base = base
	return nil
}

// WriteBoard writes b, which need not be a solution. It does not keep b, and in
// a text format it does not allocate.
func (w *Writer) WriteBoard(b nqueens.Board) error {
	n := len(b)
	if err := w.validateSize(n); err != nil {
		return err
	}
	for row, col := range b {
		if uint(col) >= uint(n) {
			return badColumn(row, col, n)
		}
	}
	switch {
	case w.needsPuzzle():
		return w.WritePuzzle(b.Puzzle())
	case w.format == Cols && 0 < n && n+w.base <= len(smallNumbers):
		w.appendSmallCols(b)
	default:
		w.beginBoard(n)
		for row := 0; row < n && w.err == nil; row++ {
			w.appendQueenRow(n, row, b[row])
		}
	}
	return w.endBoard()
}

// WriteColumns writes the board of size n whose columns, row by row, are cols.
// In a text format it uses constant memory. If cols does not yield exactly n
// columns of the board, part of the board may have been written.
func (w *Writer) WriteColumns(n int, cols iter.Seq[int]) error {
	if err := w.validateSize(n); err != nil {
		return err
	}
	var held nqueens.Board
	if !w.needsPuzzle() {
		w.beginBoard(n)
	}
	row := 0
	for col := range cols {
		switch {
		case row == n:
			w.err = fmt.Errorf("a board of size %d was given more than %[1]d columns", n)
		case uint(col) >= uint(n):
			w.err = badColumn(row, col, n)
		case w.needsPuzzle():
			held = append(held, col)
		default:
			w.appendQueenRow(n, row, col)
		}
		if w.err != nil {
			return w.err
		}
		row++
	}
	switch {
	case row < n:
		w.err = fmt.Errorf("a board of size %d was given only %d columns", n, row)
		return w.err
	case w.needsPuzzle():
		return w.WritePuzzle(held.Puzzle())
	}
	return w.endBoard()
}

// Flush writes out the text that is buffered.
func (w *Writer) Flush() error {
	if w.err == nil && len(w.buf) > 0 {
		_, w.err = w.out.Write(w.buf)
	}
	w.buf = w.buf[:0]
	return w.err
}

// Close ends the stream and flushes it. It does not close the underlying writer.
func (w *Writer) Close() error {
	switch {
	case errors.Is(w.err, errClosed):
		return nil
	case w.err != nil:
		return w.err
	case w.draw != nil:
		w.err = w.sheet.write(w.out, w.draw)
	case w.format == LeetCode && w.written == 0:
		w.add("[]\n")
	case w.format == LeetCode:
		w.add("]\n")
	}
	if err := w.Flush(); err != nil {
		return err
	}
	w.err = errClosed
	return nil
}

// needsPuzzle reports whether the format is written from a whole position rather than row by row.
func (w *Writer) needsPuzzle() bool { return w.draw != nil || w.export != nil }

func (w *Writer) validateSize(n int) error {
	if w.err != nil || uint(n) <= uint(w.maxN) {
		return w.err
	}
	return w.format.CheckSize(n)
}

func badColumn(row, col, n int) error {
	return fmt.Errorf("column %d in row %d is off the %d × %[3]d board", col, row, n)
}

func (w *Writer) add(text string)      { w.buf = append(w.buf, text...) }
func (w *Writer) addNumber(number int) { w.buf = strconv.AppendInt(w.buf, int64(number), 10) }

// flushIfFull flushes the buffer if it is full. Any error is kept in w.err.
func (w *Writer) flushIfFull() {
	if len(w.buf) >= flushAt {
		_ = w.Flush()
	}
}
