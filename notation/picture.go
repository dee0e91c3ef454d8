package notation

import (
	"errors"
	"io"

	"github.com/nqueens/nqueens"
)

type sheet struct{}

func (*sheet) add(nqueens.Puzzle) error { return errors.ErrUnsupported }
func (*sheet) writeSVG(io.Writer) error { return errors.ErrUnsupported }
func (*sheet) writePNG(io.Writer) error { return errors.ErrUnsupported }
