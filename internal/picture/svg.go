package picture

import (
	"bufio"
	"fmt"
	"html"
	"image"
	"image/color"
	"io"
)

// WriteSVG writes what paint puts on a canvas of that size.
func WriteSVG(w io.Writer, size image.Point, title string, paint func(Canvas)) error {
	c := &svgCanvas{out: bufio.NewWriterSize(w, 64<<10), defined: map[*Symbol]bool{}}
	c.printf(`<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"`+
		` width="%d" height="%d" viewBox="0 0 %[1]d %[2]d" role="img" font-family="Helvetica, Arial, sans-serif"`+
		` text-anchor="middle">`+"\n<title>%s</title>\n", size.X, size.Y, html.EscapeString(title))
	paint(c)
	c.printf("</svg>\n")
	return c.out.Flush()
}

type svgCanvas struct {
	out     *bufio.Writer // keeps the first error for Flush
	defined map[*Symbol]bool
}

func (c *svgCanvas) printf(format string, args ...any) { fmt.Fprintf(c.out, format, args...) }

// svgPaint returns the attributes that set a property, fill or stroke.
func svgPaint(property string, paint color.NRGBA) string {
	text := fmt.Sprintf(`%s="#%02x%02x%02x"`, property, paint.R, paint.G, paint.B)
	if paint.A < 0xff {
		text += fmt.Sprintf(` %s-opacity="%.2f"`, property, float64(paint.A)/0xff)
	}
	return text
}

func (c *svgCanvas) Rectangle(r image.Rectangle, paint color.NRGBA) {
	c.printf(`<rect x="%d" y="%d" width="%d" height="%d" %s/>`+"\n",
		r.Min.X, r.Min.Y, r.Dx(), r.Dy(), svgPaint("fill", paint))
}

// checkers crosses every other row with every other column. Under the even-odd
// rule their crossings cancel, so the path grows with n, not n².
func (c *svgCanvas) Checkers(corner image.Point, cell, n int) {
	c.printf(`<path fill-rule="evenodd" %s d="`, svgPaint("fill", DarkPaint))
	for i := range n {
		if isDark(i, 0, n) {
			c.printf("M%d %dh%dv%dh-%[3]dz", corner.X, corner.Y+i*cell, n*cell, cell)
		}
		if i%2 == 1 {
			c.printf("M%d %dh%dv%dh-%[3]dz", corner.X+i*cell, corner.Y, cell, n*cell)
		}
	}
	c.printf("\"/>\n")
}

func (c *svgCanvas) Stamp(s *Symbol, corner image.Point, size int, paint color.NRGBA) {
	if !c.defined[s] {
		c.defined[s] = true
		c.printf(`<defs><path id="%s" d="`, s.name)
		for _, polygon := range s.polygons {
			c.printf("M")
			for _, p := range polygon {
				c.printf(" %.1f,%.1f", p.X, p.Y)
			}
			c.printf("z")
		}
		c.printf("\"/></defs>\n")
	}
	c.printf(`<use xlink:href="#%s" transform="translate(%d %d) scale(%g)" %s/>`+"\n",
		s.name, corner.X, corner.Y, float64(size)/symbolSide, svgPaint("fill", paint))
}

func (c *svgCanvas) Lines(segments []Segment, width float64, paint color.NRGBA) {
	for _, s := range segments {
		c.printf(`<line x1="%.1f" y1="%.1f" x2="%.1f" y2="%.1f" stroke-width="%.1f" %s/>`+"\n",
			s.From.X, s.From.Y, s.To.X, s.To.Y, width, svgPaint("stroke", paint))
	}
}

func (c *svgCanvas) Text(s string, center image.Point, size int, paint color.NRGBA) {
	c.printf(`<text x="%d" y="%d" font-size="%d" %s>%s</text>`+"\n",
		center.X, baseline(center.Y, size), size, svgPaint("fill", paint), html.EscapeString(s))
}
