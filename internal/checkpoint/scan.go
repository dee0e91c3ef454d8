package checkpoint

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"os"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// ErrEmpty says that a file has nothing in it, not even a header.
var ErrEmpty = errors.New("it is empty, so no count has begun in it")

// An entry is a line after the header: a record, or else a timestamp.
type entry struct {
	Record
	timestamp
	kind entryKind
}

type entryKind int

const (
	recordEntry entryKind = iota
	runEntry
	timeEntry
)

// A scanner reads a checkpoint line by line. It overlooks what editors and
// transfers do to text: CRLF, blank lines, and space around lines.
type scanner struct {
	id       Identity
	checksum checksum
	in       *bufio.Reader
	records  recordParser

	line         int
	fileSize     int64
	read         int64 // bytes of text, after decoding
	sound        int64 // the bytes up to the end of the last sound line
	unterminated bool  // that line lacks its newline
	torn         bool  // what follows it is a torn record
}

// newScanner reads the header.
func newScanner(r io.Reader) (*scanner, error) {
	s := &scanner{in: bufio.NewReaderSize(r, 64<<10)}
	line, err := s.next()
	switch {
	case errors.Is(err, io.EOF):
		return nil, ErrEmpty
	case err != nil:
		return nil, err
	}
	switch {
	case !bytes.HasPrefix(line, []byte(magic)):
		return nil, fmt.Errorf("it is no checkpoint, which is text that begins with %q; name another file", magic)
	case bytes.ContainsRune(line, '\r'):
		return nil, errors.New(`its lines end in CR alone; convert them with tr '\r' '\n'`)
	}
	s.id, err = parseHeader(line)
	if err != nil {
		if _, end := s.next(); errors.Is(end, io.EOF) && s.line == 1 && errors.Is(err, errDamagedHeader) {
			return nil, errors.New(
				"its header is cut short or damaged, and it holds no results; delete it and start again")
		}
		return nil, err
	}
	s.checksum = s.id.checksum()
	s.sound = s.read
	return s, nil
}

// decoded returns the text of a file, which a byte order mark may declare to be UTF-16.
func decoded(r io.Reader) io.Reader {
	return transform.NewReader(r, unicode.BOMOverride(transform.Nop))
}

// next returns the next line that is not blank, trimmed. A line that is far too
// long comes in pieces.
func (s *scanner) next() ([]byte, error) {
	for {
		raw, err := s.in.ReadSlice('\n')
		if err != nil && !errors.Is(err, bufio.ErrBufferFull) && (len(raw) == 0 || !errors.Is(err, io.EOF)) {
			return nil, err
		}
		s.line++
		s.read += int64(len(raw))
		s.unterminated = err != nil
		if line := bytes.TrimSpace(raw); len(line) > 0 {
			return line, nil
		}
	}
}

// each calls visit with every entry.
func (s *scanner) each(ctx context.Context, visit func(*entry) error) error {
	var e entry
	for entries := 0; ; entries++ {
		if entries%4096 == 0 && ctx.Err() != nil {
			return context.Cause(ctx)
		}
		unterminated := s.unterminated
		line, err := s.next()
		if errors.Is(err, io.EOF) {
			s.sound = s.read
			return nil
		} else if err != nil {
			return err
		}
		text, ok := s.checksum.verify(line)
		if !ok {
			err := s.tornOrDamaged(line)
			s.unterminated = unterminated
			return err
		}
		if !s.parse(text, &e) {
			return fmt.Errorf("line %d, %.60q, is no line of format %d; delete it to go on without it",
				s.line, text, format)
		}
		if err := visit(&e); err != nil {
			return err
		}
		s.sound = s.read
	}
}

func (s *scanner) parse(text []byte, e *entry) (ok bool) {
	if text[0] <= '9' {
		e.kind = recordEntry
		e.Record, ok = s.records.parse(text)
		return ok
	}
	e.kind = runEntry
	e.timestamp, ok = parseTimestamp(text)
	if e.run == nil {
		e.kind = timeEntry
	}
	return ok
}

// tornOrDamaged decides whether a line with a wrong checksum is an error. A crash
// tears only the last line, though a power cut can leave zero bytes in and after it.
func (s *scanner) tornOrDamaged(line []byte) error {
	if bytes.HasPrefix(line, []byte(magic)) {
		return fmt.Errorf("line %d begins a second checkpoint; split the file there, "+
			"and combine the two with nqueens merge", s.line)
	}
	damaged := fmt.Errorf("line %d is damaged: %.60q does not match its checksum; "+
		"delete that line, and its task will be counted again", s.line, line)
	if len(line)-bytes.Count(line, []byte{0}) > maxLine {
		return damaged
	}
	for {
		rest, err := s.next()
		switch {
		case errors.Is(err, io.EOF):
			s.torn = true
			return nil
		case err != nil:
			return err
		case bytes.Count(rest, []byte{0}) < len(rest):
			return damaged
		}
	}
}

// openRegular opens a regular file. Checkpoints are read
// more than once, which rules out pipes.
func openRegular(path string, flag int) (*os.File, error) {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s: a checkpoint must be a regular file, not a folder, pipe or device", path)
	}
	return os.OpenFile(path, flag, 0o666)
}

// scan calls use with a scanner that has read the header. A running count may be
// appending, so the first pass fixes the size, and later ones read no further.
func (f *File) scan(use func(*scanner) error) (err error) {
	file := f.locked
	if file == nil {
		file, err = openRegular(f.Path, os.O_RDONLY)
		if err != nil {
			return err
		}
		defer file.Close()
	}
	info, err := file.Stat()
	if err != nil {
		return err
	}
	text := decoded(io.NewSectionReader(file, 0, info.Size()))
	s, err := newScanner(io.LimitReader(text, cmp.Or(f.size, math.MaxInt64)))
	if err == nil {
		s.fileSize = info.Size()
		err = use(s)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", f.Path, err)
	}
	return nil
}

func (f *File) identity() (id Identity, err error) {
	err = f.scan(func(s *scanner) error {
		id = s.id
		return nil
	})
	return id, err
}

// ReadIdentity returns the identity in a checkpoint's header.
func ReadIdentity(path string) (Identity, error) { return (&File{Path: path}).identity() }

// IsCheckpoint reports whether a file begins as a checkpoint does, even if it is damaged or of a later format.
func IsCheckpoint(path string) bool {
	file, err := openRegular(path, os.O_RDONLY)
	if err != nil {
		return false
	}
	defer file.Close()
	start, _ := io.ReadAll(io.LimitReader(decoded(file), maxLine))
	return bytes.HasPrefix(bytes.TrimSpace(start), []byte(magic))
}
