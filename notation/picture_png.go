package notation

import (
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"io"
	"math"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gomedium"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
	"golang.org/x/image/vector"
)

func (s *sheet) writePNG(w io.Writer) error {
	typeface, err := opentype.Parse(gomedium.TTF)
	if err != nil {
		return err
	}
	p := s.layout()
	pixels := image.NewRGBA(image.Rectangle{Max: p.size})
	c := &pixelCanvas{pixels: pixels, typeface: typeface, masks: map[*symbol]*image.Alpha{}}
	s.draw(c, p)
	if c.err != nil {
		return c.err
	}
	return png.Encode(w, c.pixels)
}

type pixelCanvas struct {
	pixels   *image.RGBA
	typeface *opentype.Font
	masks    map[*symbol]*image.Alpha // a picture's squares all have one size
	err      error
}

func (c *pixelCanvas) rectangle(r image.Rectangle, paint color.NRGBA) {
	draw.Draw(c.pixels, r, image.NewUniform(paint), image.Point{}, draw.Over)
}

func (c *pixelCanvas) checkers(corner image.Point, cell, n int) {
	for row := range n {
		for col := range n {
			if isDark(row, col, n) {
				c.rectangle(image.Rect(col*cell, row*cell, (col+1)*cell, (row+1)*cell).Add(corner), darkPaint)
			}
		}
	}
}

func (c *pixelCanvas) stamp(s *symbol, corner image.Point, size int, paint color.NRGBA) {
	if c.masks[s] == nil {
		c.masks[s] = rasterize(s.polygons, float64(size)/symbolSide, image.Rect(0, 0, size, size))
	}
	c.paintThrough(c.masks[s], corner, paint)
}

func (c *pixelCanvas) lines(segments []segment, width float64, paint color.NRGBA) {
	var polygons [][]point
	var bounds image.Rectangle
	for _, s := range segments {
		polygons = append(polygons, s.outline(width))
		ends := image.Rect(int(s.from.x), int(s.from.y), int(s.to.x), int(s.to.y))
		bounds = bounds.Union(ends.Inset(-int(math.Ceil(width)) - 1))
	}
	if len(polygons) > 0 {
		c.paintThrough(rasterize(polygons, 1, bounds), bounds.Min, paint)
	}
}

func (c *pixelCanvas) paintThrough(mask *image.Alpha, corner image.Point, paint color.NRGBA) {
	draw.DrawMask(c.pixels, mask.Rect.Add(corner), image.NewUniform(paint), image.Point{}, mask, image.Point{}, draw.Over)
}

// rasterize returns how much of each pixel within bounds the scaled polygons cover.
func rasterize(polygons [][]point, scale float64, bounds image.Rectangle) *image.Alpha {
	r := vector.NewRasterizer(bounds.Dx(), bounds.Dy())
	for _, polygon := range polygons {
		penTo := r.MoveTo
		for _, p := range polygon {
			penTo(float32(p.x*scale-float64(bounds.Min.X)), float32(p.y*scale-float64(bounds.Min.Y)))
			penTo = r.LineTo
		}
		r.ClosePath()
	}
	mask := image.NewAlpha(r.Bounds())
	r.Draw(mask, mask.Rect, image.Opaque, image.Point{})
	return mask
}

func (c *pixelCanvas) text(s string, center image.Point, size int, paint color.NRGBA) {
	const dpi = 72 // at which a point is one pixel
	face, err := opentype.NewFace(c.typeface, &opentype.FaceOptions{Size: float64(size), DPI: dpi})
	if err != nil {
		c.err = err
		return
	}
	pen := font.Drawer{Dst: c.pixels, Src: image.NewUniform(paint), Face: face, Dot: fixed.P(center.X, baseline(center.Y, size))}
	pen.Dot.X -= pen.MeasureString(s) / 2
	pen.DrawString(s)
}
