package main

import (
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/play/review"
)

// tally counts the cards that have each part.
type tally struct {
	cards int
	parts map[string]int
	// withProof has the times of the cards for which a solver was asked.
	explained, withProof []time.Duration
}

func (t *tally) add(c card) {
	t.cards++
	t.parts["kind "+string(c.Kind)]++
	if len(c.Places) > 0 {
		t.parts["places"]++
	}
	if c.Material != nil {
		t.parts["material"]++
	}
	if c.Masters != nil {
		t.parts["masters, "+c.Masters.Source]++
	}
	if c.proof != nil {
		t.parts[fmt.Sprintf("proof of %s, %s", c.Kind, outcome(c.proof))]++
	}
	t.explained = append(t.explained, c.explained)
	if c.Provable {
		t.withProof = append(t.withProof, c.settled)
	}
}

func outcome(p *game.MistakeProof) string {
	switch {
	case p.Proved:
		return "proved"
	case p.Better.Result == game.Unproved || p.Played.Result == game.Unproved:
		return "unknown"
	}
	return "no difference"
}

func (t *tally) print() {
	fmt.Println(t.cards, "cards")
	for _, part := range slices.Sorted(maps.Keys(t.parts)) {
		fmt.Printf("%5d %3.0f%%  %s\n", t.parts[part], 100*float64(t.parts[part])/float64(t.cards), part)
	}
	printTimes("explanation", t.explained)
	printTimes("with the solver", t.withProof)
}

func printTimes(what string, times []time.Duration) {
	if len(times) == 0 {
		return
	}
	slices.Sort(times)
	at := func(percent int) time.Duration { return times[(len(times)-1)*percent/100].Round(time.Millisecond / 10) }
	fmt.Printf("%s: median %v, 90th percentile %v, longest %v\n", what, at(50), at(90), at(100))
}

func (c card) print(name string, v review.Verdict) {
	fmt.Printf("\n%s, move %d by %c: %s, %s\n", name, v.Number, "XO"[v.Side], v.Cost(), c.Kind)
	fmt.Println("played", c.mistake.Played, "better", c.mistake.Better, "places", c.Places)
	if c.Material != nil {
		fmt.Printf("material %+v\n", *c.Material)
	}
	if c.Masters != nil {
		fmt.Println("masters", *c.Masters)
	}
	if c.proof != nil {
		fmt.Println(outcome(c.proof), c.proof.Group, "played", c.proof.Played.Line, "better", c.proof.Better.Line)
	}
	c.printBoard()
}

// printBoard writes 1 for the move played and 2 for the better one, and after a point a minus
// or a plus if it is strongly shaded.
func (c card) printBoard() {
	view := c.mistake.Before.View()
	if view.Style != "stones" {
		fmt.Println(c.mistake.Before.Position())
		return
	}
	const strongShade = 0.25
	shadeMarks := map[string]string{"lost": "-", "gained": "+"}
	shades := map[string]string{}
	for _, sign := range c.Shading {
		if sign.Strength >= strongShade {
			shades[sign.Cell] = shadeMarks[sign.Tone]
		}
	}

	fmt.Print("  ")
	for _, column := range view.Columns {
		fmt.Print(" ", column)
	}
	for i, cell := range view.Cells {
		if i%len(view.Columns) == 0 {
			fmt.Printf("\n%2s ", view.Rows[i/len(view.Columns)])
		}
		letter := ".XO"[cell.Side+1]
		switch cell.Name {
		case c.mistake.Played[0]:
			letter = '1'
		case c.mistake.Better[0]:
			letter = '2'
		}
		fmt.Printf("%c%1s", letter, shades[cell.Name])
	}
	fmt.Println()
}
