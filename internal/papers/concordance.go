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
	add := func(name, section, where string, c concordance) {
		register(Experiment{Name: name, Paper: potentialPaper + ", " + section, Summary: summary + where, run: c.run})
	}
	add("concordance", "3.4", "on 9x9", concordance{
		title:   "9x9 Go",
		area:    81,
		games:   60,
		every:   1,
		between: flatmc.PaperPlayouts,
		bin:     4,
		start:   goOn(9),
		inPaper: true,
	})
	add("concordance-19", "5", "on 19x19", concordance{
		title:   "19x19 Go",
		area:    361,
		games:   10,
		every:   15,
		between: 10,
		bin:     30,
		start:   goOn(19),
	})
	add("concordance-wudao", "5", "in Wudao chess", concordance{
		title:   "Wudao chess",
		area:    25,
		games:   500,
		every:   1,
		between: flatmc.PaperPlayouts,
		bin:     2,
		start:   newWudaoGame,
	})
}

// concordance is the experiment for one game.
type concordance struct {
	title string
	area  int
	// A default run has so many games, measures one in every so many of Black's
	// moves, and chooses the other moves with so many playouts for each candidate.
	games, every, between int
	bin                   int // the width of the curves' steps, in legal moves
	start                 func(*rand.Rand) flatMCGame
	inPaper               bool
}

// flatMCGame is a game of black and white stones, as plain Monte Carlo sees it.
type flatMCGame interface {
	inProgress(context.Context) bool
	blackToMove() bool
	board() baduk.Board
	legalMoves() []baduk.Point // not to be changed
	wins(move baduk.Point, playouts int) float64
	play(baduk.Point)
}

func goOn(size int) func(*rand.Rand) flatMCGame {
	return func(random *rand.Rand) flatMCGame { return newGoGame(size, usualKomi, random) }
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

// minMoves is the smallest choice that is measured.
const minMoves = 4

func (c concordance) run(ctx context.Context, s *session) (*Report, error) {
	settings := concordanceSettings{Playouts: cmp.Or(s.Playouts, flatmc.PaperPlayouts), Every: c.every}
	settings.Between = min(settings.Playouts, s.scale(0, c.between, flatmc.PaperPlayouts))
	work := func(ctx context.Context, _ int, random *rand.Rand) ([]agreement, error) {
		return settings.play(ctx, c.start(random), random), nil
	}
	results, err := collect(ctx, s, &settings, s.scale(s.Samples, c.games, 1000), work)
	if err != nil {
		return nil, err
	}
	return c.report(settings, results), nil
}

// play measures positions of a game between two plain Monte Carlo players.
func (s concordanceSettings) play(ctx context.Context, g flatMCGame, random *rand.Rand) []agreement {
	ranked := func(playouts int) []baduk.Point {
		moves := slices.Clone(g.legalMoves())
		wins := map[baduk.Point]float64{}
		random.Shuffle(len(moves), func(i, j int) { moves[i], moves[j] = moves[j], moves[i] })
		for i := 0; i < len(moves) && ctx.Err() == nil; i++ {
			wins[moves[i]] = g.wins(moves[i], playouts)
		}
		slices.SortStableFunc(moves, func(a, b baduk.Point) int { return cmp.Compare(wins[b], wins[a]) })
		return moves
	}

	var field influence.Field
	measured := []agreement{}
	turn := random.IntN(s.Every)
	for number := 1; g.inProgress(ctx); number++ {
		n := len(g.legalMoves())
		if g.blackToMove() {
			turn++
		}
		// The empty board has no field.
		if number == 1 || !g.blackToMove() || turn%s.Every != 0 || n < minMoves {
			g.play(append(ranked(s.Between), baduk.Pass)[0])
			continue
		}

		a := agreement{Moves: n}
		better := ranked(s.Playouts)[:influence.Half(n)]
		isWorse := func(p baduk.Point) bool { return !slices.Contains(better, p) }
		share := func(half []baduk.Point) { a.Shared = append(a.Shared, len(slices.DeleteFunc(half, isWorse))) }
		board := g.board()
		field.Update(&board)
		for _, m := range comparedMethods {
			share(field.Region(m, number, slices.Clone(g.legalMoves()), random))
		}
		share(ranked(s.Playouts)[:influence.Half(n)])
		measured = append(measured, a)
		g.play(better[0])
	}
	return measured
}

// concordanceStats returns the mean and the standard deviation of a region's concordance, over
// the positions with so many legal moves.
func concordanceStats(games [][]agreement, region int, inPhase func(moves int) bool) (Estimate, float64) {
	sums, counts, all := sumByGame(games, func(a agreement) float64 { return a.rate(region) }, inPhase)
	return ratio(sums, counts), stat.StdDev(all, nil)
}

// sumByGame returns each game's sum of some value and count of positions, and all the values.
func sumByGame(
	games [][]agreement, value func(agreement) float64, inPhase func(moves int) bool,
) (sums, counts, all []float64) {
	for _, positions := range games {
		sum, count := 0.0, 0.0
		for _, a := range positions {
			if inPhase(a.Moves) {
				sum += value(a)
				count++
				all = append(all, value(a))
			}
		}
		if count > 0 {
			sums = append(sums, sum)
			counts = append(counts, count)
		}
	}
	return sums, counts, all
}

// chanceTolerance is how near to the random half's concordance a region's must be, to count as chance.
const chanceTolerance = 0.05

// judge tests what section 4.4 says, or for another game the outlook of section 5.
func (c concordance) judge(r *Report, games [][]agreement, early, late func(moves int) bool) {
	lead := func(m, other influence.Method, inPhase func(moves int) bool) Estimate {
		i, j := slices.Index(comparedMethods, m), slices.Index(comparedMethods, other)
		sums, counts, _ := sumByGame(games, func(a agreement) float64 { return a.rate(i) - a.rate(j) }, inPhase)
		return signedRatio(sums, counts)
	}
	r.claim(above(lead(influence.Crowded, influence.Random, early), 0),
		"In the opening of %s, method 5 agrees with Monte Carlo more than the random half does", c.title)
	if !c.inPaper {
		return
	}
	var highest, atChance []Verdict
	for _, m := range influence.Methods {
		atChance = append(atChance, within(lead(m, influence.Random, late), -chanceTolerance, chanceTolerance))
		if m != influence.Crowded {
			highest = append(highest, above(lead(influence.Crowded, m, early), 0))
		}
	}
	r.claim(allOf(highest...), "Method 5, the most effective, agrees most in the opening")
	r.claim(allOf(atChance...), "Every method ends at chance, within %g of the random half", chanceTolerance)
}

// concordanceClaims is what the paper says of the concordance, by region.
type concordanceClaims struct {
	inOpening, inEnding, deviationInEnding map[int]string
}

func (c concordance) claims() concordanceClaims {
	if !c.inPaper {
		return concordanceClaims{}
	}
	claims := concordanceClaims{
		inOpening:         map[int]string{slices.Index(comparedMethods, influence.Crowded): "highest"},
		inEnding:          map[int]string{},
		deviationInEnding: map[int]string{slices.Index(comparedMethods, influence.Crowded): "larger"},
	}
	for i := range influence.Methods {
		claims.inEnding[i] = "0.5"
	}
	return claims
}

func (c concordance) report(settings concordanceSettings, games [][]agreement) *Report {
	names := append(column(comparedMethods, influence.Method.Title), "Monte Carlo again")
	claims := c.claims()
	early := func(moves int) bool { return isOpening(moves, c.area) }
	late := func(moves int) bool { return 3*moves < c.area }

	r := new(Report)
	for i, name := range names {
		rate, _ := concordanceStats(games, i, early)
		r.add("Opening: "+name, claims.inOpening[i], rate)
	}
	for i, name := range names {
		rate, _ := concordanceStats(games, i, late)
		r.add("Ending: "+name, claims.inEnding[i], rate)
	}
	for _, m := range []influence.Method{influence.Crowded, influence.Random} {
		i := slices.Index(comparedMethods, m)
		_, before := concordanceStats(games, i, early)
		_, after := concordanceStats(games, i, late)
		r.add("Deviation in the opening: "+m.Title(), "", exact(before))
		r.add("Deviation in the ending: "+m.Title(), claims.deviationInEnding[i], exact(after))
	}
	r.note("The opening has legal moves on at least three quarters of the board, " +
		"and the ending on less than a third. Samples are games.")

	c.judge(r, games, early, late)
	c.attachCurves(r, names, settings.Playouts, games)
	return r
}

// attachCurves plots each region's concordance against the number of legal moves.
func (c concordance) attachCurves(r *Report, names []string, playouts int, games [][]agreement) {
	labels := plot.Labels{
		Subtitle: fmt.Sprintf("%s, Black to move, %d playouts a candidate, %d games", c.title, playouts, len(games)),
		XLabel:   "Legal moves",
	}
	means := plot.Lines{Labels: labels, ReverseX: true}
	means.Title = "Concordance with Monte Carlo's better half"
	means.YLabel = "Mean, with its 95% interval"
	means.Rules = []plot.Rule{{Y: 0.5}}
	deviations := plot.Lines{Labels: labels, ReverseX: true}
	deviations.Title = "Spread of the concordance"
	deviations.YLabel = "Standard deviation"

	var rows [][]any
	for i, name := range names {
		mean := plot.Series{Name: name}
		deviation := plot.Series{Name: name}
		for least := minMoves; least < c.area; least += c.bin {
			most := min(least+c.bin, c.area) - 1
			rate, spread := concordanceStats(games, i, func(moves int) bool { return least <= moves && moves <= most })
			if rate.Samples <= 1 {
				continue
			}
			x := float64(least+most) / 2
			mean.Points = append(mean.Points, rate.at(x))
			deviation.Points = append(deviation.Points, plot.Point{X: x, Y: spread})
			rows = append(rows, slices.Concat([]any{name, least, most}, rate.cells(), []any{spread}))
		}
		means.Series = append(means.Series, mean)
		deviations.Series = append(deviations.Series, deviation)
	}

	r.attach(".svg", means.SVG())
	r.attach("-deviation.svg", deviations.SVG())
	header := slices.Concat([]string{"region", "fewest_moves", "most_moves"}, estimateHeader("concordance"))
	r.attachTable(".csv", append(header, "deviation"), rows)
}
