package papers

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/engine/flatmc"
	"github.com/kishi/kishi/internal/baduk/engine/influence"
	"github.com/kishi/kishi/internal/system/plot"
)

func init() {
	const summary = "how much of plain Monte Carlo's better half of the moves each region has, "
	for _, c := range []struct {
		name, section, where string
		concordance
	}{
		{"concordance", "3.4", "on 9x9", concordance{"9x9 Go", 81, 60, 1, flatmc.PaperPlayouts, 4, goOn(9), true}},
		{"concordance-19", "5", "on 19x19", concordance{"19x19 Go", 361, 10, 15, 10, 30, goOn(19), false}},
		{"concordance-wudao", "5", "in Wudao chess", concordance{"Wudao chess", 25, 500, 1, flatmc.PaperPlayouts, 2, newWudaoGame, false}},
	} {
		register(Experiment{Name: c.name, Paper: potentialPaper + ", " + c.section, Summary: summary + c.where, run: c.run})
	}
}

// concordance is the experiment for one game.
type concordance struct {
	title string
	area  int
	// A default run has so many games, measures one in every so many of Black's
	// moves, and chooses the other moves with so many playouts for each candidate.
	games, every, between int
	bin                   int // the width of the curves' steps, in legal moves
	start                 func(*rand.Rand) subject
	inPaper               bool
}

// subject is a game of black and white stones, as plain Monte Carlo sees it.
type subject interface {
	goesOn(context.Context) bool
	blackToMove() bool
	board() baduk.Board
	options() []baduk.Point // not to be changed
	wins(move baduk.Point, playouts int) float64
	play(baduk.Point)
}

func goOn(size int) func(*rand.Rand) subject {
	return func(random *rand.Rand) subject { return newFlatGame(size, random) }
}

type concordanceSettings struct {
	Playouts int `json:"per-candidate"`
	Every    int `json:"every"`
	Between  int `json:"between"`
}

// agreement is one position with Black to move.
type agreement struct {
	Moves int `json:"moves"`
	// Shared counts the moves of Monte Carlo's better half that are in each compared
	// region, and last, in the better half of a second Monte Carlo search.
	Shared []int `json:"shared"`
}

func (a agreement) rate(i int) float64 {
	return float64(a.Shared[i]) / float64(influence.Half(a.Moves))
}

// fewestMoves is the smallest choice that is measured.
const fewestMoves = 4

func (c concordance) run(ctx context.Context, s *session) (*Report, error) {
	settings := concordanceSettings{Playouts: cmp.Or(s.Playouts, flatmc.PaperPlayouts), Every: c.every}
	settings.Between = min(settings.Playouts, s.scale(0, c.between, flatmc.PaperPlayouts))
	results, err := collect(ctx, s, &settings, s.scale(s.Samples, c.games, 1000), func(ctx context.Context, _ int, random *rand.Rand) ([]agreement, error) {
		return settings.play(ctx, c.start(random), random), nil
	})
	if err != nil {
		return nil, err
	}
	return c.report(settings, results), nil
}

// play measures positions of a game between two plain Monte Carlo players.
func (s concordanceSettings) play(ctx context.Context, g subject, random *rand.Rand) []agreement {
	ranked := func(playouts int) []baduk.Point {
		moves, wins := slices.Clone(g.options()), map[baduk.Point]float64{}
		random.Shuffle(len(moves), func(i, j int) { moves[i], moves[j] = moves[j], moves[i] })
		for i := 0; i < len(moves) && ctx.Err() == nil; i++ {
			wins[moves[i]] = g.wins(moves[i], playouts)
		}
		slices.SortStableFunc(moves, func(a, b baduk.Point) int { return cmp.Compare(wins[b], wins[a]) })
		return moves
	}
	var field influence.Field
	measured, turn := []agreement{}, random.IntN(s.Every)
	for number := 1; g.goesOn(ctx); number++ {
		n := len(g.options())
		if g.blackToMove() {
			turn++
		}
		// The empty board has no field.
		if number == 1 || !g.blackToMove() || turn%s.Every != 0 || n < fewestMoves {
			g.play(append(ranked(s.Between), baduk.Pass)[0])
			continue
		}
		a, better, board := agreement{Moves: n}, ranked(s.Playouts)[:influence.Half(n)], g.board()
		share := func(half []baduk.Point) {
			a.Shared = append(a.Shared, len(slices.DeleteFunc(half, func(p baduk.Point) bool { return !slices.Contains(better, p) })))
		}
		field.Update(&board)
		for _, m := range compared {
			share(field.Region(m, number, slices.Clone(g.options()), random))
		}
		share(ranked(s.Playouts)[:influence.Half(n)])
		measured = append(measured, a)
		g.play(better[0])
	}
	return measured
}

// rates returns the mean and the standard deviation of a region's concordance, over
// the positions with so many legal moves.
func rates(games [][]agreement, region int, chosen func(moves int) bool) (Estimate, float64) {
	var sums, counts, all []float64
	for _, positions := range games {
		sum, before := 0.0, len(all)
		for _, a := range positions {
			if chosen(a.Moves) {
				sum, all = sum+a.rate(region), append(all, a.rate(region))
			}
		}
		if len(all) > before {
			sums, counts = append(sums, sum), append(counts, float64(len(all)-before))
		}
	}
	return ratio(sums, counts), stat.StdDev(all, nil)
}

func (c concordance) report(settings concordanceSettings, games [][]agreement) *Report {
	names := append(column(compared, influence.Method.Title), "Monte Carlo again")
	said := func(words string) string { return map[bool]string{true: words}[c.inPaper] }
	early := func(moves int) bool { return opening(moves, c.area) }
	late := func(moves int) bool { return 3*moves < c.area }
	r := new(Report)
	for i, name := range names {
		rate, _ := rates(games, i, early)
		r.add("Opening: "+name, said(map[int]string{2: "lowest", 3: "near 5's", 4: "highest"}[i]), rate)
	}
	for i, name := range names {
		rate, _ := rates(games, i, late)
		r.add("Ending: "+name, said(map[bool]string{true: "0.5"}[i < len(influence.Methods)]), rate)
	}
	for _, m := range []influence.Method{influence.Crowded, influence.Random} {
		_, before := rates(games, slices.Index(compared, m), early)
		_, after := rates(games, slices.Index(compared, m), late)
		r.add("Deviation in the opening: "+m.Title(), "", exact(before))
		r.add("Deviation in the ending: "+m.Title(), said(map[bool]string{true: "larger"}[m == influence.Crowded]), exact(after))
	}
	r.note("The opening has legal moves on at least three quarters of the board, and the ending on less than a third. Samples are games.")

	labels := plot.Labels{XLabel: "Legal moves", Subtitle: fmt.Sprintf("%s, Black to move, %d playouts a candidate, %d games", c.title, settings.Playouts, len(games))}
	means, deviations := plot.Lines{Labels: labels, ReverseX: true}, plot.Lines{Labels: labels, ReverseX: true}
	means.Title, means.YLabel, means.Rules = "Concordance with Monte Carlo's better half", "Mean, with its 95% interval", []plot.Rule{{Y: 0.5}}
	deviations.Title, deviations.YLabel = "Spread of the concordance", "Standard deviation"
	var rows [][]any
	for i, name := range names {
		mean, deviation := plot.Series{Name: name}, plot.Series{Name: name}
		for least := fewestMoves; least < c.area; least += c.bin {
			most := min(least+c.bin, c.area) - 1
			if rate, spread := rates(games, i, func(moves int) bool { return least <= moves && moves <= most }); rate.Samples > 1 {
				x := float64(least+most) / 2
				mean.Points, deviation.Points = append(mean.Points, rate.at(x)), append(deviation.Points, plot.Point{X: x, Y: spread})
				rows = append(rows, slices.Concat([]any{name, least, most}, rate.cells(), []any{spread}))
			}
		}
		means.Series, deviations.Series = append(means.Series, mean), append(deviations.Series, deviation)
	}
	r.attach(".svg", means.SVG())
	r.attach("-deviation.svg", deviations.SVG())
	r.attachTable(".csv", slices.Concat([]string{"region", "fewest_moves", "most_moves"}, estimateHeader("concordance"), []string{"deviation"}), rows)
	return r
}
