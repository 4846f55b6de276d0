package cli

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/play/review"
	"github.com/kishi/kishi/internal/system/store"
)

// What kishi review prints, and whose games it takes.

const (
	// shownMistakes is how many of a game's mistakes the text lists.
	shownMistakes = 5
	// shownNames is how many players a message suggests.
	shownNames = 8
)

func printReview(out io.Writer, r review.Result) {
	g, _ := findGame(r.Game) // the record was read as one of them
	sides := g.Info().Sides
	fmt.Fprintln(out, printable(r.Input+" -> "+r.Output))
	for side, tally := range r.Sides {
		name := sides[side]
		if r.Players[side] != "" {
			name += fmt.Sprintf(" (%.40s)", printable(r.Players[side]))
		}
		fmt.Fprintf(out, "  %s: %v\n", name, tally)
	}
	mistakes := slices.DeleteFunc(slices.Clone(r.Mistakes), func(i int) bool { return !r.Concerns(r.Moves[i]) })
	for _, i := range mistakes[:min(len(mistakes), shownMistakes)] {
		fmt.Fprintf(out, "  %s\n", describeMistake(sides, r.Example(i)))
	}
}

func describeMistake(sides [2]string, e review.Example) string {
	what := "loses " + e.Cost()
	if e.Reason != "" {
		what += " and " + e.Reason.Describe()
	}
	text := fmt.Sprintf("move %d, %s %s: %s, %s; better was %s", e.Number, sides[e.Side], e.Move, e.Grade, what, e.Best)
	if e.MoveName != e.Move || e.BestName != e.Best {
		text += fmt.Sprintf(" (%s instead of %s)", e.BestName, e.MoveName)
	}
	return text
}

// printSummary prints the summary of some players' moves, or with none, of everybody's.
func printSummary(out io.Writer, s *review.Summary, players []string) {
	g, _ := findGame(s.Game)
	sides := g.Info().Sides
	whose := "all players"
	results := fmt.Sprintf("%s won %d, %s won %d", sides[0], s.Results.BlackWins, sides[1], s.Results.WhiteWins)
	if len(players) > 0 {
		whose = printable(strings.Join(players, ", "))
		results = fmt.Sprintf("won %d, lost %d", s.Results.Wins, s.Results.Losses)
	}
	if s.Results.Draws > 0 {
		results += fmt.Sprintf(", %d drawn", s.Results.Draws)
	}
	if s.Results.Unknown > 0 {
		results += fmt.Sprintf(", %d with no result", s.Results.Unknown)
	}
	fmt.Fprintf(out, "\n%s, %s: %s; %s\n", g.Info().Title, whose, countGames(s.Games), results)

	fmt.Fprintf(out, "  in all: %v\n", s.Total)
	for _, p := range s.Phases {
		fmt.Fprintf(out, "  %s: %v\n", keyInWords(p.Phase), p.Tally)
	}
	var kinds []string
	for _, k := range s.Kinds {
		kinds = append(kinds, fmt.Sprint(keyInWords(k.Kind), " ", k.Count))
	}
	if len(kinds) > 0 {
		fmt.Fprintf(out, "  kinds of mistake and blunder: %s\n", strings.Join(kinds, ", "))
	}
	if len(s.Worst) > 0 {
		fmt.Fprintln(out, "  the worst:")
	}
	for _, e := range s.Worst {
		fmt.Fprintf(out, "    %s, %s\n", printable(e.Input), describeMistake(sides, e))
	}
}

func keyInWords[Key ~string](key Key) string { return strings.ReplaceAll(string(key), "-", " ") }

func countGames(n int) string {
	if n == 1 {
		return "1 game"
	}
	return fmt.Sprint(n, " games")
}

// playerFilter picks the games of the players that --player names, and counts every name that it sees.
type playerFilter struct {
	names   store.MyNames
	skipped int
	// seen has each name as it was first written, and games their number, both by [store.NameKey].
	seen  map[string]string
	games map[string]int
}

func newPlayerFilter(names []string) (*playerFilter, error) {
	if i := slices.IndexFunc(names, store.Blank); i >= 0 {
		return nil, fmt.Errorf("--player needs a name, and %q is none", names[i])
	}
	return &playerFilter{names: names, seen: map[string]string{}, games: map[string]int{}}, nil
}

// pick is a [review.Batch.Player].
func (f *playerFilter) pick(players [2]string) (side game.Side, wanted bool) {
	for _, name := range players {
		if key := store.NameKey(name); key != "" {
			f.seen[key] = cmp.Or(f.seen[key], store.BareName(name))
			f.games[key]++
		}
	}
	side = game.Side(slices.IndexFunc(players[:], f.names.Has))
	wanted = side != game.Nobody || len(f.names) == 0
	if !wanted {
		f.skipped++
	}
	return side, wanted
}

// checkNames returns an error if any of the names has matched no player.
func (f *playerFilter) checkNames() error {
	seen := slices.Collect(maps.Values(f.seen))
	var unmatched []string
	for _, name := range f.names {
		if !slices.ContainsFunc(seen, store.MyNames{name}.Has) {
			unmatched = append(unmatched, fmt.Sprintf("%q", name))
		}
	}
	if unmatched == nil {
		return nil
	}

	keys := slices.SortedFunc(maps.Keys(f.games), func(a, b string) int {
		return cmp.Or(cmp.Compare(f.games[b], f.games[a]), cmp.Compare(a, b))
	})
	var commonest []string
	for _, key := range keys[:min(len(keys), shownNames)] {
		commonest = append(commonest, fmt.Sprintf("%.40q (%s)", f.seen[key], countGames(f.games[key])))
	}
	advice := "the commonest names are " + strings.Join(commonest, ", ")
	if commonest == nil {
		advice = "the records name nobody"
	}
	return fmt.Errorf("no player is called %s; %s", strings.Join(unmatched, " or "), advice)
}
