package papers

import (
	"context"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/corpus"
	"github.com/kishi/kishi/internal/baduk/engine/influence"
	"github.com/kishi/kishi/internal/baduk/gogame"
	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/records/diagram"
	"github.com/kishi/kishi/internal/system/plot"
)

func init() {
	register(Experiment{
		Name:           "fields",
		Paper:          potentialPaper + ", 3.1",
		Summary:        "pictures of the fields, and how often a master's next move lies in each region",
		Needs:          "records of professional Go, for all but the pictures",
		Source:         gamesSource,
		takes:          isGame,
		samplesRecords: true,
		optional:       true,
		noPlayouts:     true,
		run:            runFields,
	})
}

// picturedOpening is an opening to draw: the paper does not give its own.
const picturedOpening = "E5 G5 F3 C5 D7 G3 G2 H2 F2 G7 C3 B6"

// regionHits is how many of Black's opening moves in a game lay in each region.
type regionHits struct {
	Moves  int                      `json:"moves"`
	Inside map[influence.Method]int `json:"inside"`
}

func runFields(ctx context.Context, s *session) (*Report, error) {
	r := new(Report)
	if err := r.picture(); err != nil {
		return nil, err
	}
	r.note("The paper compares the fields with where a player looked, in data that we lack. " +
		"A master's next move stands in for the gaze.")
	if len(s.Paths) == 0 && !s.ReportOnly {
		r.note("Name some records of professional games for those figures.")
		return r, nil
	}
	games, data, err := s.games(ctx, s.scale(s.Samples, 1000, 0))
	if err != nil {
		return nil, err
	}
	work := func(_ context.Context, unit int, random *rand.Rand) (regionHits, error) {
		return countRegionHits(games[unit], random), nil
	}
	results, err := collect(ctx, s, &data, len(games), work)
	if err != nil {
		return nil, err
	}

	paper := map[influence.Method]string{
		influence.Crowded:  "closest",
		influence.Steepest: "second",
		influence.Lowest:   "third",
		influence.Highest:  "fourth",
	}
	chart := plot.Bars{Series: make([]plot.Series, 1), Labels: plot.Labels{
		Title:    "Masters' moves inside each region",
		Subtitle: "Black's moves while three quarters of the board is open, with 95% intervals",
		Percent:  true,
		Rules:    []plot.Rule{{Y: 0.5, Label: "chance"}},
	}}
	moves := column(results, func(a regionHits) float64 { return float64(a.Moves) })
	for _, m := range comparedMethods {
		share := ratio(column(results, func(a regionHits) float64 { return float64(a.Inside[m]) }), moves)
		r.addShare("Black's opening moves in "+m.Title(), paper[m], share)
		addBar(&chart, m.Title(), share)
	}
	leads := func(m, other influence.Method) Verdict {
		more := column(results, func(a regionHits) float64 { return float64(a.Inside[m] - a.Inside[other]) })
		return above(signedRatio(more, moves), 0)
	}
	inOrder := allOf(
		leads(influence.Crowded, influence.Steepest),
		leads(influence.Steepest, influence.Lowest),
		leads(influence.Lowest, influence.Highest),
	)
	r.claim(inOrder, "The regions nearest to a master's choice are 5, 4, 2 and 1, in that order")
	r.attach("-masters.svg", chart.SVG())
	return r, nil
}

// comparedMethods is the five methods and their control.
var comparedMethods = append(slices.Clone(influence.Methods), influence.Random)

func countRegionHits(g *corpus.Game, random *rand.Rand) regionHits {
	a := regionHits{Inside: map[influence.Method]int{}}
	width, height := g.Start.Size()
	var field influence.Field
	for i, played := range g.Turns() {
		if i == 0 || g.Moves[i].Color != baduk.Black {
			continue
		}
		board := played.Board()
		moves := legalMoves(played, baduk.Black)
		if !isOpening(len(moves), width*height) {
			break
		}
		field.Update(&board)
		a.Moves++
		for _, m := range comparedMethods {
			if slices.Contains(field.Region(m, i+1, moves, random), g.Moves[i].Point) {
				a.Inside[m]++
			}
		}
	}
	return a
}

// isOpening reports whether three quarters of the points are legal moves, as 61 are on 9x9.
func isOpening(moves, area int) bool { return 4*moves >= 3*area }

func legalMoves(g *baduk.Game, side baduk.Color) (moves []baduk.Point) {
	board := g.Board()
	for p := range board.Points() {
		if board.At(p) == baduk.Empty && g.Check(baduk.Move{Color: side, Point: p}) == nil {
			moves = append(moves, p)
		}
	}
	return moves
}

// picture attaches the fields of one position, drawn and as a table.
func (r *Report) picture() error {
	state, err := gogame.Game{}.Start(game.Setup{"size": "9"})
	if err == nil {
		err = game.PlayAll(state, strings.Fields(picturedOpening))
	}
	if err != nil {
		return err
	}
	shadings := gogame.Shadings(state)
	r.attach(".svg", diagram.Sheet("The fields after "+picturedOpening, diagram.ShadingPanels(state, shadings)))
	header := []string{"point"}
	var rows [][]any
	for _, cell := range state.View().Cells {
		rows = append(rows, []any{cell.Name})
	}
	for _, o := range shadings {
		header = append(header, o.Name)
		for i, v := range o.Values {
			rows[i] = append(rows[i], v)
		}
	}
	r.attachTable(".csv", header, rows)
	return nil
}
