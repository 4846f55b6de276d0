package diagram

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"math"
	"slices"
	"strconv"

	"golang.org/x/image/vector"
)

// leastPixels is the width of the narrowest PNG, which is 300 dots to an inch across a page of a book.
const leastPixels = 1400

// PNG returns the picture in pixels, with its text in the fonts under some folders, such as
// [SystemFonts]. It also returns the characters that none of them can draw, which appear as boxes.
func (p Picture) PNG(fontFolders []string) (data []byte, missing []rune) {
	const largestScale = 6
	scale := min(math.Ceil(leastPixels/p.size.x), largestScale)
	r := &raster{
		image:  image.NewRGBA(image.Rect(0, 0, int(p.size.x*scale), int(p.size.y*scale))),
		scale:  scale,
		glyphs: findGlyphs(fontFolders, textsOf(p.shapes)),
	}
	for _, s := range p.shapes {
		s.rasterise(r)
	}
	var file bytes.Buffer
	_ = png.Encode(&file, r.image) // a Buffer never fails, and the image is not empty
	slices.Sort(r.missing)
	return file.Bytes(), slices.Compact(r.missing)
}

func textsOf(shapes []shape) (texts []text) {
	for _, s := range shapes {
		switch s := s.(type) {
		case text:
			texts = append(texts, s)
		case group:
			texts = append(texts, textsOf(s.shapes)...)
		}
	}
	return texts
}

// raster draws every shape as filled polygons.
type raster struct {
	image *image.RGBA
	// A point of a shape is at the pixel origin + scale*point.
	origin point
	scale  float64

	glyphs  map[character]glyph
	missing []rune
	filler  vector.Rasterizer
}

// fill paints the area inside some contours. One that winds against the others is a hole in them.
func (r *raster) fill(colour string, transparency float64, contours ...[]point) {
	var box image.Rectangle
	for i, contour := range contours {
		contours[i] = placed(contour, r.origin, r.scale)
		for _, p := range contours[i] {
			x, y := int(math.Floor(p.x)), int(math.Floor(p.y))
			box = box.Union(image.Rect(x, y, x+1, y+1))
		}
	}
	box = box.Intersect(r.image.Rect)
	if colour == "" || box.Empty() {
		return
	}

	r.filler.Reset(box.Dx(), box.Dy())
	for _, contour := range contours {
		reach := r.filler.MoveTo
		for _, p := range contour {
			reach(float32(p.x)-float32(box.Min.X), float32(p.y)-float32(box.Min.Y))
			reach = r.filler.LineTo
		}
		r.filler.ClosePath()
	}
	rgb, _ := strconv.ParseUint(colour[1:], 16, 32) // the colours are ours
	tint := color.NRGBA{R: uint8(rgb >> 16), G: uint8(rgb >> 8), B: uint8(rgb), A: uint8(255 * (1 - transparency))}
	r.filler.Draw(r.image, box, image.NewUniform(tint), image.Point{})
}

// disc returns a polygon that cannot be told from a circle. It winds clockwise on the page.
func disc(middle point, radius float64) []point {
	const sides = 96
	contour := make([]point, sides)
	for i := range contour {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / sides)
		contour[i] = middle.plus(point{cos, sin}.times(radius))
	}
	return contour
}

func (c circle) rasterise(r *raster) {
	r.fill(c.fill, c.transparency, disc(c.middle, c.radius))
	hole := disc(c.middle, c.radius-c.width/2)
	slices.Reverse(hole)
	r.fill(c.stroke, 0, disc(c.middle, c.radius+c.width/2), hole)
}

func (s rectangle) rasterise(r *raster) {
	r.fill(s.fill, s.transparency, placed([]point{{}, {s.size.x, 0}, s.size, {0, s.size.y}}, s.corner, 1))
}

func (p path) rasterise(r *raster) {
	for _, line := range p.lines {
		if p.closed {
			r.fill(p.fill, p.transparency, line)
			line = append(slices.Clone(line), line[0])
		}
		// A stroke is a band along each side and a disc at each corner, which all wind one way.
		contours := [][]point{disc(line[0], p.width/2)}
		for i, to := range line[1:] {
			from := line[i]
			if from == to {
				continue
			}
			side := to.minus(from).direction().normal().times(p.width / 2)
			band := []point{from.minus(side), to.minus(side), to.plus(side), from.plus(side)}
			contours = append(contours, band, disc(to, p.width/2))
		}
		r.fill(p.stroke, 0, contours...)
	}
}

func (t text) rasterise(r *raster) {
	var contours [][]point // in ems, from the start of the baseline
	width := 0.0
	for _, c := range t.characters() {
		g, found := r.glyphs[c]
		if !found {
			g = missingGlyph
			r.missing = append(r.missing, c.rune)
		}
		for _, contour := range g.contours {
			contours = append(contours, placed(contour, point{width, 0}, 1))
		}
		width += g.advance
	}

	start := point{-width / 2, baselineDrop}
	if t.fromLeft {
		start.x = 0
	}
	scale := t.scale().times(t.size)
	for _, contour := range contours {
		for i, p := range contour {
			p = p.plus(start)
			contour[i] = t.at.plus(point{p.x * scale.x, p.y * scale.y})
		}
	}
	r.fill(t.colour, 0, contours...)
}

func (g group) rasterise(r *raster) {
	origin, scale := r.origin, r.scale
	r.origin = origin.plus(g.corner.times(scale))
	r.scale *= g.scale
	for _, s := range g.shapes {
		s.rasterise(r)
	}
	r.origin, r.scale = origin, scale
}
