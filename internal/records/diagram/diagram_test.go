package diagram

import (
	"bytes"
	"encoding/xml"
	"image"
	"image/color"
	"image/png"
	"slices"
	"strings"
	"testing"

	"github.com/kishi/kishi/internal/baduk/gogame"
	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/game/gametest"
	"github.com/kishi/kishi/internal/minishogi/shogigame"
	"github.com/kishi/kishi/internal/records/record"
)

type picture struct {
	Title   string   `xml:"title"`
	Texts   []string `xml:"text"`
	Circles []struct {
		X    int    `xml:"cx,attr"`
		Y    int    `xml:"cy,attr"`
		Fill string `xml:"fill,attr"`
	} `xml:"circle"`
}

func parse(t *testing.T, d Diagram) (p picture) {
	if err := xml.Unmarshal(d.Picture().SVG(), &p); err != nil {
		t.Fatal(err)
	}
	return p
}

func TestStonesAndUsersText(t *testing.T) {
	const text = `</text><script>"&`
	s := gametest.Start(t, gogame.Game{}, game.Setup{"size": "3x2"}, "C1 A2")
	marks := []record.Mark{{Kind: "label", Cell: "A2", Label: text}}
	p := parse(t, Diagram{View: s.View(), Title: text + "\x00", Marks: marks})
	if p.Title != text+"\ufffd" || !slices.Equal(p.Texts, []string{"A", "B", "C", "2", "1", text}) {
		t.Errorf("the texts are %q and %q", p.Title, p.Texts)
	}
	c := p.Circles
	coloured := len(c) == 2 && c[0].Fill == white && c[1].Fill == black
	if !coloured || c[1].X-c[0].X != 2*cellSize || c[1].Y-c[0].Y != cellSize {
		t.Errorf("the stones are %+v", c)
	}
}

func TestPiecesAndHands(t *testing.T) {
	s := gametest.Start(t, shogigame.Game{}, game.Setup{"position": "4k/5/1+R3/5/K4 b 2Pg 1"}, "")
	texts := parse(t, Diagram{View: s.View(), NoCoordinates: true}).Texts
	if !slices.Equal(texts, []string{"玉", "龍", "玉", "歩", "2", "金"}) {
		t.Errorf("the pieces are %q", texts)
	}
}

// everyMark is a board with every kind of mark, on both colours and on none.
func everyMark(t *testing.T) Diagram {
	s := gametest.Start(t, gogame.Game{}, game.Setup{"size": "9"}, "A1 B1 C3 D3")
	d := Diagram{View: s.View(), Style: Style{Book: true}, Numbers: map[string]int{"C3": 123}, LastMove: "D3"}
	const kinds = "circle square triangle cross selected dimmed black-territory label arrow line"
	for kind := range strings.FieldsSeq(kinds) {
		for _, cell := range []string{"A1", "B1", "C3", "G7"} {
			m := record.Mark{Kind: kind, Cell: cell, Label: "a"}
			if kind == "arrow" || kind == "line" {
				m.To = "J9"
			}
			d.Marks = append(d.Marks, m)
		}
	}
	return d
}

func TestEveryMarkIsDrawn(t *testing.T) {
	d := everyMark(t)
	marks := d.Marks
	d.Marks = nil
	bare := len(d.Picture().shapes)
	for _, m := range marks {
		d.Marks = []record.Mark{m}
		hiddenByNumber := m.Kind == "black-territory" && m.Cell == "C3"
		if len(d.Picture().shapes) <= bare && !hiddenByNumber {
			t.Errorf("%v draws nothing", m)
		}
	}
}

func rasterised(t *testing.T, d Diagram, fonts []string) (image.Image, string) {
	data, missing := d.Picture().PNG(fonts)
	picture, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	return picture, string(missing)
}

func TestABookHasNoColour(t *testing.T) {
	picture, _ := rasterised(t, everyMark(t), nil)
	for y := 0; y < picture.Bounds().Dy(); y += 3 {
		for x := 0; x < picture.Bounds().Dx(); x += 3 {
			if r, g, b, a := picture.At(x, y).RGBA(); r != g || g != b || a != 0xffff {
				t.Fatalf("the pixel at %d, %d is %v", x, y, picture.At(x, y))
			}
		}
	}
}

func TestPNGHasWhatSVGHas(t *testing.T) {
	s := gametest.Start(t, gogame.Game{}, game.Setup{"size": "3x2"}, "C1 A2")
	d := Diagram{View: s.View(), Style: Style{Book: true}, Numbers: map[string]int{"C1": 1}}
	picture, missing := rasterised(t, d, nil)
	scale := float64(picture.Bounds().Dx()) / d.Picture().size.x
	// darkness is the mean over the middle of a stone, from 0 to 1.
	darkness := func(x, y int) (mean float64) {
		const reach = 12
		for i := range 4 * reach * reach {
			at := point{float64(x - reach + i%(2*reach)), float64(y - reach + i/(2*reach))}.times(scale)
			mean += 1 - float64(color.GrayModel.Convert(picture.At(int(at.x), int(at.y))).(color.Gray).Y)/255
		}
		return mean / (4 * reach * reach)
	}
	stones := parse(t, d).Circles
	plainWhite, numberedBlack := darkness(stones[0].X, stones[0].Y), darkness(stones[1].X, stones[1].Y)
	if missing != "" || plainWhite != 0 || numberedBlack < 0.8 || numberedBlack > 0.97 {
		t.Errorf("the stones' darkness is %.2f and %.2f, and %q is missing", plainWhite, numberedBlack, missing)
	}
}

func TestGlyphsThatCannotBeDrawnAreReported(t *testing.T) {
	d := Diagram{View: gametest.Start(t, gogame.Game{}, game.Setup{"size": "2"}, "").View()}
	d.Legend = []Paragraph{{Text: "Zoë Ж 碁 한 ب"}}
	if _, missing := rasterised(t, d, nil); missing != "ب碁한" {
		t.Errorf("without fonts, %q is missing", missing)
	}
	isCJK := func(file string) bool { return strings.Contains(file, "NotoSansCJK-Regular") }
	if !slices.ContainsFunc(fontFiles(SystemFonts()), isCJK) {
		t.Skip("Noto Sans CJK is not installed")
	}
	if _, missing := rasterised(t, d, SystemFonts()); missing != "ب" {
		t.Errorf("with the system's fonts, %q is missing", missing)
	}
	glyphs := findGlyphs(SystemFonts(), []text{{text: "直", language: "ja"}, {text: "直", language: "zh-Hans"}})
	if slices.Equal(glyphs[character{'直', "ja"}].contours[0], glyphs[character{'直', "zh-Hans"}].contours[0]) {
		t.Error("Japanese and Chinese have the same form of 直")
	}
}

func TestWrapping(t *testing.T) {
	for _, c := range []struct {
		paragraph Paragraph
		want      string
	}{
		{Paragraph{Text: "one two three\n\nfour"}, "one two|three||four"},
		{Paragraph{Text: "黒がよい。白は悪い"}, "黒がよい。|白は悪い"},
		{Paragraph{Text: "aaaaaaaaaaaa"}, "aaaaaaaa|aaaa"},
		{Paragraph{Text: "1. 金\t2. ４二銀", List: true}, "1. 金|2. ４二銀"},
	} {
		if got := strings.Join(c.paragraph.wrap(5), "|"); got != c.want {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
	d := everyMark(t)
	d.Legend = []Paragraph{{Text: strings.Repeat("word ", 100_000)}}
	if p := d.Picture(); !p.Truncated || p.size.y > 3000 {
		t.Errorf("a long text makes a picture of %v", p.size)
	}
}
