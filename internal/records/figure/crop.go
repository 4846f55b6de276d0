package figure

import (
	"fmt"
	"image"
	"regexp"
	"slices"
	"strings"

	"github.com/kishi/kishi/internal/game"
)

// Crop names the part of a board to show: one of the constants, a corner such as "top-left", a side
// such as "top", or two opposite points such as "A1-K10". An empty one is [Auto].
type Crop string

const (
	// Auto is the record's VW if it has one, and otherwise the corner or side in use.
	Auto Crop = "auto"
	// Whole is the whole board, whatever VW says.
	Whole Crop = "none"
	// AsRecorded is the record's VW if it has one, and otherwise the whole board.
	AsRecorded Crop = "record"
)

var (
	namedCrop     = regexp.MustCompile(`^(?:(top|bottom)|(left|right)|(top|bottom)-(left|right))$`)
	rectangleCrop = regexp.MustCompile(`^([a-z]\d{1,2}|\d[a-z])\s*[-–:]\s*([a-z]\d{1,2}|\d[a-z])$`)
)

// ParseCrop checks a crop, as far as that can be done without its board.
func ParseCrop(text string) (Crop, error) {
	name := strings.NewReplacer("upper", "top", "lower", "bottom").Replace(strings.ToLower(strings.TrimSpace(text)))
	known := slices.Contains([]Crop{"", Auto, Whole, AsRecorded}, Crop(name))
	switch {
	case known || namedCrop.MatchString(name):
		return Crop(name), nil
	case rectangleCrop.MatchString(name):
		return Crop(strings.TrimSpace(text)), nil
	}
	const choices = "give auto, none, a corner such as top-left, a side such as top, or two points such as A1-K10"
	return "", fmt.Errorf("the crop %.40q is unknown: %s", text, choices)
}

// visible returns which cells of a board to draw, or nil for all. The record's view may be nil,
// and inUse has the cells that an automatic crop must show.
func (c Crop) visible(v game.View, recorded []string, inUse map[string]bool) ([]bool, error) {
	board := image.Rect(0, 0, len(v.Columns), len(v.Rows))
	automatic := c == "" || c == Auto
	switch {
	case recorded != nil && (automatic || c == AsRecorded):
		return recordedView(v, recorded), nil
	case automatic:
		return mask(v, around(v, inUse)), nil
	case c == Whole || c == AsRecorded:
		return nil, nil
	}

	corners := rectangleCrop.FindStringSubmatch(strings.ToLower(string(c)))
	if corners == nil {
		return mask(v, namedPart(board, string(c))), nil
	}
	var part image.Rectangle
	for _, name := range corners[1:] {
		cell := cellAt(v, name)
		if cell.Empty() {
			return nil, fmt.Errorf("the crop %q is impossible: the board runs from %s to %s",
				c, v.Cells[len(v.Cells)-board.Dx()].Name, v.Cells[board.Dx()-1].Name)
		}
		part = part.Union(cell)
	}
	return mask(v, part), nil
}

// cellAt returns the rectangle of one cell, which is empty if the board has none of that name.
func cellAt(v game.View, name string) image.Rectangle {
	i := slices.IndexFunc(v.Cells, func(c game.Cell) bool { return strings.EqualFold(c.Name, name) })
	if i < 0 {
		return image.Rectangle{}
	}
	return cellRectangle(v, i)
}

func cellRectangle(v game.View, i int) image.Rectangle {
	column, row := i%len(v.Columns), i/len(v.Columns)
	return image.Rect(column, row, column+1, row+1)
}

func mask(v game.View, part image.Rectangle) []bool {
	if part.Dx()*part.Dy() == len(v.Cells) {
		return nil
	}
	visible := make([]bool, len(v.Cells))
	for i := range visible {
		visible[i] = cellRectangle(v, i).In(part)
	}
	return visible
}

// recordedView returns the cells that VW lists. Before FF[4] it listed only two opposite corners.
func recordedView(v game.View, cells []string) []bool {
	if len(cells) == 2 {
		return mask(v, cellAt(v, cells[0]).Union(cellAt(v, cells[1])))
	}
	visible := make([]bool, len(v.Cells))
	for i, cell := range v.Cells {
		visible[i] = slices.Contains(cells, cell.Name)
	}
	return visible
}

// namedPart returns a corner or a side, as far as the middle lines.
func namedPart(board image.Rectangle, name string) image.Rectangle {
	part := board
	for side := range strings.SplitSeq(name, "-") {
		switch side {
		case "top":
			part.Max.Y = (board.Dy() + 1) / 2
		case "bottom":
			part.Min.Y = board.Dy() / 2
		case "left":
			part.Max.X = (board.Dx() + 1) / 2
		case "right":
			part.Min.X = board.Dx() / 2
		}
	}
	return part
}

// The automatic crop, in lines.
const (
	largestWhole = 9 // a board no larger is never cropped
	breathing    = 2 // empty lines beyond the last stone
	nearEdge     = 4 // a stone with no more lines than this between it and an edge shows the edge
	fewestLines  = 7
	fewestCut    = 3 // fewer are not worth cutting off
)

// around returns the corner or side that holds some cells.
func around(v game.View, inUse map[string]bool) image.Rectangle {
	board := image.Rect(0, 0, len(v.Columns), len(v.Rows))
	var used image.Rectangle
	for i, cell := range v.Cells {
		if inUse[cell.Name] {
			used = used.Union(cellRectangle(v, i))
		}
	}
	if used.Empty() {
		return board
	}
	left, right := linesAround(used.Min.X, used.Max.X, board.Dx())
	top, bottom := linesAround(used.Min.Y, used.Max.Y, board.Dy())
	return image.Rect(left, top, right, bottom)
}

// linesAround widens the lines from one up to another, of so many across the board.
func linesAround(from, to, size int) (int, int) {
	if from <= nearEdge {
		from = 0
	}
	if size-to <= nearEdge {
		to = size
	}
	length := max(min(to+breathing, size)-max(from-breathing, 0), fewestLines)
	if size <= largestWhole || size-length < fewestCut {
		return 0, size
	}
	start := (from + to - length) / 2
	start = min(max(start, 0), size-length)
	return start, start + length
}
