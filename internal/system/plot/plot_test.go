package plot

import (
	"encoding/xml"
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

type picture struct {
	Texts []string `xml:"text"`
	Lines []struct {
		Points string `xml:"points,attr"`
	} `xml:"polyline"`
}

func TestPlacesPointsAndKeepsText(t *testing.T) {
	const name = `<script>"&'</script>`
	chart := Lines{Labels: Labels{Title: name, Percent: true}, ReverseX: true,
		Series: []Series{{Name: "a\x00b", Points: []Point{{X: 0, Y: 0.2}, {X: 5, Y: math.NaN()}, {X: 10, Y: 0.8}}}}}
	var p picture
	if err := xml.Unmarshal(chart.SVG(), &p); err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{name, "20%", "80%", "10", "a\uFFFDb"} {
		if !slices.Contains(p.Texts, want) {
			t.Errorf("no %q in %q", want, p.Texts)
		}
	}
	if got := p.Lines[0].Points; got != "732.0,388.0 72.0,68.0" {
		t.Errorf("the line runs through %s", got)
	}
}

func TestDrawsAnyNumbers(t *testing.T) {
	special := rapid.SampledFrom([]float64{0, math.NaN(), math.Inf(1), math.Inf(-1)})
	number := rapid.OneOf(rapid.Float64(), rapid.Float64Range(-3, 3), special)
	point := rapid.Custom(func(t *rapid.T) Point {
		return Point{number.Draw(t, "x"), number.Draw(t, "y"), number.Draw(t, "low"), number.Draw(t, "high")}
	})
	rapid.Check(t, func(t *rapid.T) {
		series := []Series{{Points: rapid.SliceOfN(point, 0, 4).Draw(t, "points")}}
		lines := Lines{Series: series}
		bars := Bars{Groups: []string{"a", "b"}, Series: series}
		for _, svg := range [][]byte{lines.SVG(), bars.SVG()} {
			text := string(svg)
			notFinite := strings.Contains(text, "NaN") || strings.Contains(text, "Inf")
			if xml.Unmarshal(svg, new(picture)) != nil || notFinite {
				t.Fatal(text)
			}
		}
	})
}

func TestCSVHasNoFormulas(t *testing.T) {
	var out strings.Builder
	table := NewCSV(&out, "name", "value")
	table.Row("=1+1", -2)
	table.Row(" @SUM(A1)", -0.5)
	table.Row(`a,"b"`, math.NaN())
	const want = "name,value\n'=1+1,-2\n' @SUM(A1),-0.5\n\"a,\"\"b\"\"\",\n"
	if table.Flush() != nil || out.String() != want {
		t.Errorf("got %q, want %q", out.String(), want)
	}
}
