package cli

import (
	"cmp"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/study/pattern"
	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/records/library"
)

type goLibrarySearchCommand struct {
	Pattern string `required:"" help:"Rows from the top, as in XO./OX./... with X black, O white, . empty, x black or empty, o white or empty, * anything." placeholder:"ROWS"`
	At      string `help:"Where: corner (drawn as the upper left), side (drawn as the top), anywhere, or board (the whole of it)." enum:"corner,side,anywhere,board" default:"anywhere" placeholder:"PLACE"`
	Swap    bool   `help:"Also find it with the colours reversed." default:"true" negatable:""`
	Next    string `help:"Count only where this side, black or white, played next in the pattern." enum:"black,white," default:"" placeholder:"SIDE"`
	scopeFlags
}

var patternEdges = map[string]pattern.Edges{
	"corner":   pattern.Corner,
	"side":     pattern.Side,
	"anywhere": pattern.Anywhere,
	"board":    pattern.Board,
}

func (c *goLibrarySearchCommand) Run(env Env, data dataDir, command *kong.Context) error {
	p, err := pattern.Parse(c.Pattern, patternEdges[c.At])
	if err != nil {
		return err
	}

	// Moves are named as if the pattern lay in the upper left of the board.
	board, err := library.ParseBoard(cmp.Or(c.Size, "19"))
	if err != nil {
		return err
	}
	top := min(max(board.Height, p.Height), baduk.MaxSize) - 1
	if p.Edges == pattern.Board {
		top = p.Height - 1
	}

	options := pattern.Options{Swap: c.Swap, OnlyNext: c.Next != "", TopLeft: baduk.Pt(0, top)}
	if c.Next == "white" {
		options.Next = game.White
	}
	diagram := func(r *library.Result) string { return drawPattern(p, top, r) }
	return withLibrary(data, command, func(l *library.Library, g game.Game) error {
		return c.search(env, l, g, pattern.Search(p, options), diagram)
	})
}

// drawPattern shows a pattern whose first row is at y = top, with the labels of its continuations.
func drawPattern(p pattern.Pattern, top int, r *library.Result) string {
	cells := []byte(p.Cells)
	labelled := r.Continuations[:min(len(r.Continuations), len(continuationLabels))]
	for i, c := range slices.Backward(labelled) { // so that a point keeps its most played
		point, _ := baduk.ParsePoint(c.Move) // the query named it
		x, y := point.XY()
		cells[(top-y)*p.Width+x] = continuationLabels[i]
	}

	marked := pattern.Pattern{Width: p.Width, Height: p.Height, Cells: string(cells)}
	text := ""
	for _, row := range marked.Rows() {
		text += strings.Join(strings.Split(row, ""), " ") + "\n"
	}
	return text + "\n"
}
