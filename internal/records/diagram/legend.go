package diagram

import (
	"slices"
	"strings"
	"unicode"

	"github.com/rivo/uniseg"
)

// Paragraph is text under a board.
type Paragraph struct {
	Text string
	// Language chooses the forms of Chinese characters, and may be "".
	Language string
	Centred  bool
	// List says that the text is items with tabs between them, and is broken only between them.
	List bool
}

// MaxLegendLines is how many lines of text a picture has room for.
const MaxLegendLines = 80

// withLegend returns the picture with paragraphs beneath it, in type that suits its width.
func (p Picture) withLegend(paragraphs []Paragraph) Picture {
	if len(paragraphs) == 0 {
		return p
	}
	const (
		narrowest   = 300
		emsInLine   = 30
		largestType = 22
		leading     = 1.4
	)
	width := max(p.size.x, narrowest)
	size := min(width/emsInLine, largestType)
	padding := size / 2

	var lines []shape
	y := p.size.y + size
	for _, paragraph := range paragraphs {
		line := text{size: size, colour: ink, language: paragraph.Language, fromLeft: !paragraph.Centred}
		line.at.x = padding
		if paragraph.Centred {
			line.at.x = width / 2
		}
		for _, line.text = range paragraph.wrap((width - 2*padding) / size) {
			if len(lines) == MaxLegendLines {
				line.text = "…"
				p.Truncated = true
			}
			if len(lines) <= MaxLegendLines {
				line.at.y = y
				lines = append(lines, line)
				y += size * leading
			}
		}
	}

	board := group{corner: point{(width - p.size.x) / 2, 0}, scale: 1, shapes: p.shapes}
	p.size = point{width, y - padding}
	p.shapes = slices.Concat([]shape{rectangle{size: p.size, paint: paint{fill: paper}}, board}, lines)
	return p
}

// words yields the parts between which a line may be broken, and whether it must be after each.
func (p Paragraph) words(yield func(word string, mustBreak bool) bool) {
	for rest, state := p.Text, -1; rest != ""; {
		var word string
		var mustBreak bool
		if p.List {
			word, rest, _ = strings.Cut(rest, "\t")
			word += listGap
		} else {
			word, rest, mustBreak, state = uniseg.FirstLineSegmentInString(rest, state)
		}
		if !yield(word, mustBreak || rest == "") {
			return
		}
	}
}

// listGap has a space that SVG does not collapse.
const listGap = "\u00a0 "

// wrap breaks a paragraph into lines of so many ems, and within a word only if that is too long.
// It stops once there are more lines than a picture can hold.
func (p Paragraph) wrap(room float64) (lines []string) {
	var line strings.Builder
	used := 0.0
	endLine := func() {
		lines = append(lines, strings.TrimSpace(line.String()))
		line.Reset()
		used = 0
	}
	for word, mustBreak := range p.words {
		if used > 0 && used+ems(strings.TrimSpace(word)) > room {
			endLine()
		}
		for _, r := range word {
			width := ems(string(r))
			if used+width > room && !unicode.IsSpace(r) {
				endLine()
			}
			line.WriteRune(r)
			used += width
		}
		if mustBreak {
			endLine()
		}
		if len(lines) > MaxLegendLines {
			break
		}
	}
	return lines
}
