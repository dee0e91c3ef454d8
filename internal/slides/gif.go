package slides

import (
	"image"
	"image/color"
	"image/color/palette"
	"image/draw"
	"image/gif"

	"github.com/nqueens/nqueens/internal/picture"
)

// A gifEncoder collects frames. It keeps only the pixels that differ from the
// frame before, which makes the file many times smaller.
type gifEncoder struct {
	gif      gif.GIF
	palette  color.Palette
	indexOf  map[color.RGBA]uint8 // remembers the search for the nearest color
	previous *image.RGBA
}

// unchanged is the index of the transparent color.
const unchanged = 0

func newGIFEncoder(size image.Point) *gifEncoder {
	colors := gifPalette()
	return &gifEncoder{
		gif:     gif.GIF{Config: image.Config{ColorModel: colors, Width: size.X, Height: size.Y}},
		palette: colors, indexOf: map[color.RGBA]uint8{}, previous: image.NewRGBA(image.Rectangle{Max: size}),
	}
}

// gifPalette has the exact color of every flat area, and general colors for the smoothed edges.
func gifPalette() color.Palette {
	colors := color.Palette{
		color.Transparent, picture.LightPaint, picture.DarkPaint, picture.FramePaint, picture.QueenPaint,
		picture.AttackPaint, picture.CaptionPaint, solvedPaint,
	}
	for _, square := range []color.Color{picture.LightPaint, picture.DarkPaint} {
		for _, tint := range []color.Color{picture.AttackedPaint, chosenPaint, shadePaint} {
			colors = append(colors, blend(square, tint), blend(blend(square, tint), ghostPaint))
		}
		colors = append(colors, blend(square, ghostPaint))
	}
	for gray := 0x11; gray < 0xff; gray += 0x11 {
		colors = append(colors, color.Gray{uint8(gray)})
	}
	return append(colors, palette.WebSafe...)
}

func blend(under, over color.Color) color.Color {
	pixel := image.NewRGBA(image.Rect(0, 0, 1, 1))
	pixel.Set(0, 0, under)
	draw.Draw(pixel, pixel.Rect, image.NewUniform(over), image.Point{}, draw.Over)
	return pixel.At(0, 0)
}

// add appends a frame that shows for delay hundredths of a second.
func (e *gifEncoder) add(pixels *image.RGBA, delay int) {
	var changed image.Rectangle
	for y := range pixels.Rect.Dy() {
		for x := range pixels.Rect.Dx() {
			if pixels.RGBAAt(x, y) != e.previous.RGBAAt(x, y) {
				changed = changed.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	frame := image.NewPaletted(changed, e.palette) // never empty, since each frame shows its number
	for y := changed.Min.Y; y < changed.Max.Y; y++ {
		for x := changed.Min.X; x < changed.Max.X; x++ {
			if pixels.RGBAAt(x, y) != e.previous.RGBAAt(x, y) {
				frame.SetColorIndex(x, y, e.nearest(pixels.RGBAAt(x, y)))
			}
		}
	}
	e.previous = pixels
	e.gif.Image = append(e.gif.Image, frame)
	e.gif.Delay = append(e.gif.Delay, delay)
	e.gif.Disposal = append(e.gif.Disposal, gif.DisposalNone)
}

func (e *gifEncoder) nearest(c color.RGBA) uint8 {
	index, known := e.indexOf[c]
	if !known {
		index = uint8(unchanged + 1 + e.palette[unchanged+1:].Index(c))
		e.indexOf[c] = index
	}
	return index
}
