package cli

import (
	"fmt"
	"io"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kishi/kishi/internal/baduk/gogame"
	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/records/diagram"
	"github.com/kishi/kishi/internal/records/record"
)

type goInfluenceCommand struct {
	File   string   `arg:"" help:"A record of Go, or - for standard input."`
	Move   *int     `help:"Show the position after this many moves (default: the end)." placeholder:"N"`
	Output string   `short:"o" help:"Draw a picture in place of the tables." placeholder:"PICTURE.svg"`
	Show   []string `help:"What to show (default: all): replies, influence, potential, unsigned, gradient, region-1 to region-5." placeholder:"NAME"`
	JSON   bool     `help:"Print one JSON object."`
	bookFlag
	recordFlags
	forceFlag
}

// repliesName stands beside the shadings' names for the masters' replies.
const repliesName = "replies"

func (c *goInfluenceCommand) Run(env Env) error {
	if c.Output != "" && !strings.EqualFold(filepath.Ext(c.Output), ".svg") {
		return fmt.Errorf("the picture is SVG, so %s must end in .svg", c.Output)
	}
	g, err := c.goGame()
	if err != nil {
		return err
	}
	found, err := c.firstOf(env, c.File, g)
	if err != nil {
		return err
	}
	state, err := stateAfter(found, c.Move)
	if err != nil {
		return err
	}
	shadings, err := c.chosen(gogame.Shadings(state))
	if err != nil {
		return err
	}
	var replies []gogame.MasterMove // nil unless they are to be shown
	if c.shows(repliesName) {
		replies = g.MasterMoves(state)
	}

	if c.Output != "" {
		picture := diagram.Sheet(found.Name(), panels(state, shadings, replies))
		if err := c.outputs(env).WriteFile(c.Output, picture); err != nil {
			return err
		}
	}
	switch {
	case c.JSON:
		return env.printJSON(shadingsJSON(state.View(), shadings, replies))
	case c.Output == "":
		return printShadings(env.Out, state.View(), shadings, replies)
	}
	return nil
}

func (c *goInfluenceCommand) shows(name string) bool {
	return len(c.Show) == 0 || slices.Contains(c.Show, name)
}

// chosen returns the shadings that --show names.
func (c *goInfluenceCommand) chosen(all []game.Shading) ([]game.Shading, error) {
	names := []string{repliesName}
	for _, o := range all {
		names = append(names, o.Name)
	}
	for _, name := range c.Show {
		if !slices.Contains(names, name) {
			return nil, fmt.Errorf("there is no %.40q to show: choose from %s", name, strings.Join(names, ", "))
		}
	}
	return slices.DeleteFunc(all, func(o game.Shading) bool { return !c.shows(o.Name) }), nil
}

// panels returns the boards of the picture: one for any replies, and one for each shading.
func panels(s game.State, shadings []game.Shading, replies []gogame.MasterMove) []diagram.Panel {
	if replies == nil {
		return diagram.ShadingPanels(s, shadings)
	}
	cells := s.View().Cells
	favourites := game.Shading{
		Title:  "Masters' replies, the most played in green",
		Kind:   game.ShadeRegion,
		Values: make([]float64, len(cells)),
		Full:   1,
	}
	var counts []record.Mark
	for _, r := range replies {
		if r.Doubtful {
			break
		}
		label := fmt.Sprint(r.Count)
		if r.Count >= 1000 { // a longer label is too small to read
			label = fmt.Sprint((r.Count+500)/1000, "K")
		}
		counts = append(counts, record.Mark{Kind: "label", Cell: r.Move, Label: label})
		if r.Count == replies[0].Count {
			cell := slices.IndexFunc(cells, func(c game.Cell) bool { return c.Name == r.Move })
			favourites.Values[cell] = 1
		}
	}
	panels := diagram.ShadingPanels(s, slices.Insert(shadings, 0, favourites))
	panels[0].Marks = counts
	return panels
}

// shadingsJSON has each field by point, and under "regions" the points of each.
func shadingsJSON(v game.View, shadings []game.Shading, replies []gogame.MasterMove) map[string]any {
	result := map[string]any{}
	regions := map[string][]string{}
	for _, o := range shadings {
		values := map[string]float64{}
		inside := []string{}
		for i, cell := range v.Cells {
			values[cell.Name] = o.Values[i]
			if o.Values[i] != 0 {
				inside = append(inside, cell.Name)
			}
		}
		if o.Kind == game.ShadeRegion {
			regions[strings.TrimPrefix(o.Name, "region-")] = inside
			result["regions"] = regions
		} else {
			result[o.Name] = values
		}
	}
	if replies != nil {
		result[repliesName] = replies
	}
	return result
}

func printShadings(w io.Writer, v game.View, shadings []game.Shading, replies []gogame.MasterMove) error {
	var parts []string
	if replies != nil {
		text := "Masters' replies\n"
		for i, r := range replies {
			if r.Doubtful && (i == 0 || !replies[i-1].Doubtful) {
				text += "On an edge that the pattern cannot see, so mostly played elsewhere:\n"
			}
			counts := fmt.Sprintf("played %d, won %d, lost %d", r.Count, r.Wins, r.Losses)
			text += printable(fmt.Sprintf("%-4s %s, as in %s", r.Move, counts, r.Source)) + "\n"
		}
		if len(replies) == 0 {
			text += "The book has none.\n"
		}
		parts = append(parts, text)
	}
	for _, o := range shadings {
		parts = append(parts, o.Title+"\n"+shadingTable(v, o))
	}
	_, err := io.WriteString(w, strings.Join(parts, "\n"))
	return err
}

// shadingTable lays a shading out as the board.
func shadingTable(v game.View, shading game.Shading) string {
	hasFractions := slices.ContainsFunc(shading.Values, func(value float64) bool { return value != math.Trunc(value) })
	width := 4
	decimals := 0
	switch {
	case shading.Kind == game.ShadeRegion:
		width = 2
	case hasFractions:
		width = 6
		decimals = 2
	}

	var text strings.Builder
	text.WriteString("  ")
	for _, label := range v.Columns {
		fmt.Fprintf(&text, "%*s", width, label)
	}
	for i, cell := range v.Cells {
		if i%len(v.Columns) == 0 {
			fmt.Fprintf(&text, "\n%2s", v.Rows[i/len(v.Columns)])
		}
		fmt.Fprintf(&text, "%*s", width, shadingCell(cell, shading, i, decimals))
	}
	return text.String() + "\n"
}

// shadingCell shows a stone as X or O, a point of a region as a star, and any other as its value.
func shadingCell(cell game.Cell, shading game.Shading, i, decimals int) string {
	value := shading.Values[i]
	switch {
	case cell.Side == game.Black:
		return "X"
	case cell.Side == game.White:
		return "O"
	case shading.Kind == game.ShadeRegion && value != 0:
		return "*"
	case shading.Kind == game.ShadeRegion:
		return "."
	}
	text := fmt.Sprintf("%.*f", decimals, value)
	if text == "-0.00" {
		return "0.00"
	}
	return text
}
