package picture

import (
	"image"
	"image/color"
	"image/draw"
	"math"
	"runtime/debug"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gomedium"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
	"golang.org/x/image/vector"
)

const largePicture = 8 << 20 // pixels, at 4 bytes each

// Render returns the pixels that paint puts on a canvas of that size.
func Render(size image.Point, paint func(Canvas)) (*image.RGBA, error) {
	typeface, err := opentype.Parse(gomedium.TTF)
	if err != nil {
		return nil, err
	}
	if size.X*size.Y > largePicture {
		// The pixels are one block, which cannot reuse the scattered memory that reading the boards has freed.
		debug.FreeOSMemory()
	}
	pixels := image.NewRGBA(image.Rectangle{Max: size})
	c := &pixelCanvas{pixels: pixels, typeface: typeface, masks: map[*Symbol]*image.Alpha{}}
	paint(c)
	return pixels, c.err
}

type pixelCanvas struct {
	pixels   *image.RGBA
	typeface *opentype.Font
	masks    map[*Symbol]*image.Alpha // a picture's squares all have one size
	err      error
}

func (c *pixelCanvas) Rectangle(r image.Rectangle, paint color.NRGBA) {
	draw.Draw(c.pixels, r, image.NewUniform(paint), image.Point{}, draw.Over)
}

func (c *pixelCanvas) Checkers(corner image.Point, cell, n int) {
	for row := range n {
		for col := range n {
			if isDark(row, col, n) {
				c.Rectangle(image.Rect(col*cell, row*cell, (col+1)*cell, (row+1)*cell).Add(corner), DarkPaint)
			}
		}
	}
}

func (c *pixelCanvas) Stamp(s *Symbol, corner image.Point, size int, paint color.NRGBA) {
	if c.masks[s] == nil {
		c.masks[s] = rasterize(s.polygons, float64(size)/symbolSide, image.Rect(0, 0, size, size))
	}
	c.paintThrough(c.masks[s], corner, paint)
}

func (c *pixelCanvas) Lines(segments []Segment, width float64, paint color.NRGBA) {
	var polygons [][]Point
	var bounds image.Rectangle
	for _, s := range segments {
		polygons = append(polygons, s.outline(width))
		ends := image.Rect(int(s.From.X), int(s.From.Y), int(s.To.X), int(s.To.Y))
		bounds = bounds.Union(ends.Inset(-int(math.Ceil(width)) - 1))
	}
	if len(polygons) > 0 {
		c.paintThrough(rasterize(polygons, 1, bounds), bounds.Min, paint)
	}
}

func (c *pixelCanvas) paintThrough(mask *image.Alpha, corner image.Point, paint color.NRGBA) {
	area := mask.Rect.Add(corner)
	draw.DrawMask(c.pixels, area, image.NewUniform(paint), image.Point{}, mask, image.Point{}, draw.Over)
}

// rasterize returns how much of each pixel within bounds the scaled polygons cover.
func rasterize(polygons [][]Point, scale float64, bounds image.Rectangle) *image.Alpha {
	r := vector.NewRasterizer(bounds.Dx(), bounds.Dy())
	for _, polygon := range polygons {
		penTo := r.MoveTo
		for _, p := range polygon {
			penTo(float32(p.X*scale-float64(bounds.Min.X)), float32(p.Y*scale-float64(bounds.Min.Y)))
			penTo = r.LineTo
		}
		r.ClosePath()
	}
	mask := image.NewAlpha(r.Bounds())
	r.Draw(mask, mask.Rect, image.Opaque, image.Point{})
	return mask
}

func (c *pixelCanvas) Text(s string, center image.Point, size int, paint color.NRGBA) {
	const dpi = 72 // at which a point is one pixel
	face, err := opentype.NewFace(c.typeface, &opentype.FaceOptions{Size: float64(size), DPI: dpi})
	if err != nil {
		c.err = err
		return
	}
	pen := font.Drawer{Dst: c.pixels, Src: image.NewUniform(paint), Face: face}
	pen.Dot = fixed.P(center.X, baseline(center.Y, size))
	pen.Dot.X -= pen.MeasureString(s) / 2
	pen.DrawString(s)
}
