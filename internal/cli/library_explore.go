package cli

import (
	"context"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"github.com/alecthomas/kong"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/records/library"
)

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
		return c.search(env, l, g, q, nil)
	})
}

// scopeFlags belong to every search.
type scopeFlags struct {
	FirstMove int  `help:"Count only what stands after at least so many moves." placeholder:"N"`
	LastMove  *int `help:"Count only what stands after at most so many moves." placeholder:"N"`
	filterFlags
	pageFlags
}

// search prints what a query finds. The diagram, if there is one, is given the result to draw.
func (f scopeFlags) search(
	env Env, l *library.Library, g game.Game, q library.Query, diagram func(*library.Result) string,
) error {
	scope := library.Scope{
		Filter: f.filter(g),
		Limits: library.Limits{FirstMove: f.FirstMove, LastMove: f.LastMove},
		Offset: f.Offset,
		Limit:  f.Limit,
	}
	r, err := l.Search(context.Background(), q, scope)
	if err != nil {
		return err
	}
	if r.Searched == 0 && !scope.Filter.Narrow() {
		fmt.Fprintf(env.Err,
			"The library has no game on a board where this could stand: add some with \"kishi %s library add\".\n",
			g.Info().Name)
	}

	if f.JSON {
		return env.printJSON(r)
	}
	out := tabwriter.NewWriter(env.Out, 0, 0, 2, ' ', 0)
	if diagram != nil {
		fmt.Fprint(out, diagram(r))
	}
	printResult(out, g.Info().Sides, r)
	return out.Flush()
}

// continuationLabels mark the most played moves. They leave out the letters of wildcards.
const continuationLabels = "abcdefghijkl"

func percent(part, whole int) string {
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
	fmt.Fprintf(out, "won by %s %d, by %s %d; the next move was elsewhere in %s\n",
		sides[game.Black], r.BlackWins, sides[game.White], r.WhiteWins, percent(r.Elsewhere, r.Hits))

	fmt.Fprintln(out, "\n\tmove\tby\tplayed\twon\tafter a move elsewhere")
	for i, c := range r.Continuations[:min(len(r.Continuations), len(continuationLabels))] {
		won := percent(c.Wins, c.Wins+c.Losses)
		later := percent(c.Later, c.Count)
		fmt.Fprintf(out, "%c\t%s\t%s\t%d\t%s\t%s\n", continuationLabels[i], c.Move, sides[c.Side], c.Count, won, later)
	}

	if decades := latestDecades(r); decades != nil {
		fmt.Fprintf(out, "\nof the games of the %s\n", strings.Join(decades, ", "))
	}

	fmt.Fprintln(out)
	for _, m := range r.Matches {
		fmt.Fprintln(out, listingLine(m.Listing, fmt.Sprint("move ", m.Move)))
	}
}

// latestDecades gives the share of each decade's games that have a hit, for as many as fit on a line.
func latestDecades(r *library.Result) (decades []string) {
	const shown = 8
	var withHit, total int
	for i, y := range r.Years {
		withHit += y.Games
		total += y.Of
		endsDecade := i+1 == len(r.Years) || r.Years[i+1].Year/10 != y.Year/10
		if endsDecade {
			decades = append(decades, fmt.Sprintf("%ds %s", y.Year/10*10, percent(withHit, total)))
			withHit = 0
			total = 0
		}
	}
	return decades[max(len(decades)-shown, 0):]
}
