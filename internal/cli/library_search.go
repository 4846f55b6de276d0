package cli

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"github.com/alecthomas/kong"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/study/pattern"
	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/records/library"
)

// scopeFlags belong to every search.
type scopeFlags struct {
	FirstMove int  `help:"Count only what stands after at least so many moves." placeholder:"N"`
	LastMove  *int `help:"Count only what stands after at most so many moves." placeholder:"N"`
	filterFlags
	pageFlags
}

// search prints what a query finds. The diagram, if there is one, is given the result to draw.
func (f scopeFlags) search(env Env, l *library.Library, g game.Game, q library.Query, diagram func(*library.Result) string) error {
	scope := library.Scope{Filter: f.filter(g), Limits: library.Limits{FirstMove: f.FirstMove, LastMove: f.LastMove}, Offset: f.Offset, Limit: f.Limit}
	r, err := l.Search(context.Background(), q, scope)
	if err != nil {
		return err
	}
	if r.Searched == 0 && !scope.Filter.Narrow() {
		fmt.Fprintf(env.Err, "The library has no game on a board where this could stand: add some with \"kishi %s library add\".\n", g.Info().Name)
	}
	if f.JSON {
		return env.printJSON(r)
	}
	out := tabwriter.NewWriter(env.Out, 0, 0, 2, ' ', 0)
	fmt.Fprint(out, diagram(r))
	printResult(out, g.Info().Sides, r)
	return out.Flush()
}

// continuationLabels mark the most played moves. They leave out the letters of wildcards.
const continuationLabels = "abcdefghijkl"

func share(part, whole int) string {
	if whole == 0 {
		return "-"
	}
	return fmt.Sprintf("%.1f%%", 100*float64(part)/float64(whole))
}

func printResult(out io.Writer, sides [2]string, r *library.Result) {
	fmt.Fprintf(out, "%d hits in %d of %d games\n", r.Hits, r.Games, r.Searched)
	if r.Hits == 0 {
		return
	}
	fmt.Fprintf(out, "won by %s %d, by %s %d; the next move was elsewhere in %s\n", sides[0], r.BlackWins, sides[1], r.WhiteWins, share(r.Elsewhere, r.Hits))
	fmt.Fprintln(out, "\n\tmove\tby\tplayed\twon\tafter a move elsewhere")
	for i, c := range r.Continuations[:min(len(r.Continuations), len(continuationLabels))] {
		fmt.Fprintf(out, "%c\t%s\t%s\t%d\t%s\t%s\n", continuationLabels[i], c.Move, sides[c.Side], c.Count, share(c.Wins, c.Wins+c.Losses), share(c.Later, c.Count))
	}
	// The latest decades, on one line.
	var decades []string
	games, of := 0, 0
	for i, y := range r.Years {
		games, of = games+y.Games, of+y.Of
		if i+1 == len(r.Years) || r.Years[i+1].Year/10 != y.Year/10 {
			decades, games, of = append(decades, fmt.Sprintf("%ds %s", y.Year/10*10, share(games, of))), 0, 0
		}
	}
	if decades != nil {
		fmt.Fprintf(out, "\nof the games of the %s\n", strings.Join(decades[max(len(decades)-8, 0):], ", "))
	}
	fmt.Fprintln(out)
	for _, m := range r.Matches {
		fmt.Fprintln(out, listingLine(m.Listing, fmt.Sprint("move ", m.Move)))
	}
}

type librarySearchCommand struct {
	Pattern string `required:"" help:"Rows from the top, as in XO./OX./... with X black, O white, . empty, x black or empty, o white or empty, * anything." placeholder:"ROWS"`
	At      string `help:"Where: corner (drawn as the upper left), side (drawn as the top), anywhere, or board (the whole of it)." enum:"corner,side,anywhere,board" default:"anywhere" placeholder:"PLACE"`
	Swap    bool   `help:"Also find it with the colours reversed." default:"true" negatable:""`
	Next    string `help:"Count only where this side, black or white, played next in the pattern." enum:"black,white," default:"" placeholder:"SIDE"`
	scopeFlags
}

var patternEdges = map[string]pattern.Edges{"corner": pattern.Corner, "side": pattern.Side, "anywhere": pattern.Anywhere, "board": pattern.Board}

func (c *librarySearchCommand) Run(env Env, data dataDir, command *kong.Context) error {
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
	diagram := func(r *library.Result) string {
		marked := []byte(p.Cells)
		for i := min(len(r.Continuations), len(continuationLabels)) - 1; i >= 0; i-- {
			point, _ := baduk.ParsePoint(r.Continuations[i].Move) // the query named it
			x, y := point.XY()
			marked[(top-y)*p.Width+x] = continuationLabels[i]
		}
		text := ""
		for _, row := range (pattern.Pattern{Width: p.Width, Height: p.Height, Cells: string(marked)}).Rows() {
			text += strings.Join(strings.Split(row, ""), " ") + "\n"
		}
		return text + "\n"
	}
	return withLibrary(data, command, func(l *library.Library, g game.Game) error {
		return c.search(env, l, g, pattern.Search(p, options), diagram)
	})
}

type libraryExploreCommand struct {
	positionFlags
	scopeFlags
}

func (c *libraryExploreCommand) Run(env Env, data dataDir, command *kong.Context) error {
	return withLibrary(data, command, func(l *library.Library, g game.Game) error {
		setup := game.Setup{}
		for _, option := range g.Info().Options {
			if option.Key == "size" && c.Position == "" {
				setup["size"] = c.Size
			}
		}
		state, err := c.state(g, setup)
		if err != nil {
			return err
		}
		q, err := l.Index(g.Info().Name).Position(state)
		if err != nil {
			return err
		}
		return c.search(env, l, g, q, func(*library.Result) string { return "" })
	})
}
