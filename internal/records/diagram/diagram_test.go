package diagram

import (
	"encoding/xml"
	"slices"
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
	Pieces  []string `xml:"g>text"`
	Circles []struct {
		X    int    `xml:"cx,attr"`
		Y    int    `xml:"cy,attr"`
		Fill string `xml:"fill,attr"`
	} `xml:"circle"`
}

func parse(t *testing.T, d Diagram) (p picture) {
	if err := xml.Unmarshal(d.SVG(), &p); err != nil {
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
	if got := parse(t, Diagram{View: s.View()}).Pieces; !slices.Equal(got, []string{"玉", "龍", "玉", "歩", "歩", "金"}) {
		t.Errorf("the pieces are %q", got)
	}
}
