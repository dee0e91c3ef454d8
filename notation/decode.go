package notation

import (
	"bufio"
	"io"
	"unicode"
	"unicode/utf8"

	textunicode "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// decode returns in as UTF-8 with \n line ends, and with the characters that
// have a meaning here folded to ASCII, so that no parser has to know about them.
func decode(in io.Reader) io.Reader {
	text := transform.NewReader(bufio.NewReaderSize(in, readSize), textunicode.BOMOverride(transform.Nop))
	return transform.NewReader(text, &folder{})
}

// A folder is the transformer that folds line ends and look-alikes.
type folder struct{ afterCR bool }

func (f *folder) Reset() { f.afterCR = false }

func (f *folder) Transform(dst, src []byte, atEOF bool) (nDst, nSrc int, err error) {
	for nSrc < len(src) {
		if plain := copyPlain(dst[nDst:], src[nSrc:]); plain > 0 {
			nDst, nSrc, f.afterCR = nDst+plain, nSrc+plain, false
			continue
		}
		if len(dst)-nDst < utf8.UTFMax {
			return nDst, nSrc, transform.ErrShortDst
		}
		if !atEOF && !utf8.FullRune(src[nSrc:]) {
			return nDst, nSrc, transform.ErrShortSrc
		}
		c, size := utf8.DecodeRune(src[nSrc:])
		if c != '\n' || !f.afterCR {
			nDst += len(appendFolded(dst[nDst:nDst], c))
		}
		nSrc, f.afterCR = nSrc+size, c == '\r'
	}
	return nDst, nSrc, nil
}

// copyPlain copies the printable ASCII at the start of src.
func copyPlain(dst, src []byte) int {
	end := 0
	for end < len(src) && src[end]-' ' <= '~'-' ' {
		end++
	}
	return copy(dst, src[:end])
}

func appendFolded(dst []byte, c rune) []byte {
	switch c {
	case '\n', '\r', '\u0085', '\u2028', '\u2029':
		return append(dst, '\n')
	case '\t':
		return append(dst, '\t')
	case 0: // the parsers' end of input
		return utf8.AppendRune(dst, utf8.RuneError)
	case '\x1a': // DOS's end of file
		return dst
	case '♛', '♕':
		return append(dst, 'Q')
	case '·':
		return append(dst, '.')
	case '…':
		return append(dst, "..."...)
	case '−', '–':
		return append(dst, '-')
	case '“', '”':
		return append(dst, '"')
	case '‘', '’':
		return append(dst, '\'')
	case '│', '┃', '║', '┆', '┇', '┊', '┋', '╎', '╏':
		return append(dst, '|')
	}
	switch {
	case '─' <= c && c <= '╿': // every other piece of a box
		c = '='
	case '！' <= c && c <= '～': // full-width ASCII
		c -= '！' - '!'
	case unicode.IsSpace(c):
		c = ' '
	case unicode.In(c, unicode.Cf, unicode.Variation_Selector): // invisible, like a byte-order mark
		return dst
	}
	return utf8.AppendRune(dst, c)
}
