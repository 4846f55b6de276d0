package papers

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/corpus"
	"github.com/kishi/kishi/internal/baduk/engine/influence"
	"github.com/kishi/kishi/internal/baduk/solver"
	"github.com/kishi/kishi/internal/system/plot"
)

func init() {
	register(Experiment{
		Name:           "life-and-death",
		Paper:          potentialPaper + ", 3.2",
		run:            runRanks,
		noPlayouts:     true,
		Summary:        "the rank that each method gives to the answer of a life-and-death problem",
		Needs:          "problems whose main line begins with the answer, such as Cho Chikun's elementary ones",
		Source:         problemsSource,
		takes:          isProblem,
		samplesRecords: true,
	})
}

// paperMoves is the number of legal moves that the paper's ranks imply: those of
// methods 1 and 2, which are each other's reverse, add up to 80.
const paperMoves = 79

// ranking is a problem, with the colours such that Black is to play.
type ranking struct {
	Name string `json:"name"`
	// Goal is known only if the solver proves that the answer achieves it.
	Goal     solver.Goal              `json:"goal,omitempty"`
	Moves    int                      `json:"moves"`    // in the cropped board; 0 if it is no problem
	Touching int                      `json:"touching"` // of those, beside a stone
	Ranks    map[influence.Method]int `json:"ranks"`
}

func runRanks(ctx context.Context, s *session) (*Report, error) {
	problems, data, err := s.games(ctx, s.Samples)
	if err != nil {
		return nil, err
	}
	settings := struct {
		dataset
		Nodes uint64 `json:"nodes"` // for the solver
	}{data, uint64(s.scale(0, 200_000, 20_000_000))}
	work := func(ctx context.Context, unit int, random *rand.Rand) (ranking, error) {
		return rankAnswer(ctx, problems[unit], settings.Nodes, random), nil
	}
	results, err := collect(ctx, s, &settings, len(problems), work)
	if err != nil {
		return nil, err
	}
	given := len(results)
	results = slices.DeleteFunc(results, func(r ranking) bool { return r.Moves == 0 })
	if len(results) == 0 && s.Shard.Whole() {
		return nil, errors.New("none of the records is a problem, with stones set up and a legal answer")
	}
	r := reportRanks(results)
	if given > len(results) {
		r.note("Records left out, with no stones set up or no legal answer: %d.", given-len(results))
	}
	return r, nil
}

func rankAnswer(ctx context.Context, problem *corpus.Game, nodes uint64, random *rand.Rand) ranking {
	r := ranking{Name: problem.Name, Ranks: map[influence.Method]int{}}
	if len(problem.Moves) == 0 {
		return r
	}
	answer := problem.Moves[0]
	board := problem.Start
	var stones []baduk.Point
	for p := range board.Points() {
		if c := board.At(p); c != baduk.Empty {
			stones = append(stones, p)
			if answer.Color == baduk.White {
				_ = board.Set(p, c.Other()) // p is on the board
			}
		}
	}
	g, err := baduk.NewGame(baduk.Setup{Board: board, First: baduk.Black})
	if err != nil || len(stones) == 0 {
		return r
	}
	moves := crop(legalMoves(g, baduk.Black), append(stones, answer.Point))
	if !slices.Contains(moves, answer.Point) {
		return r
	}

	r.Moves = len(moves)
	for _, p := range moves {
		x, y := p.XY()
		touches := func(stone baduk.Point) bool {
			sx, sy := stone.XY()
			return max(sx-x, x-sx, sy-y, y-sy) == 1
		}
		if slices.ContainsFunc(stones, touches) {
			r.Touching++
		}
	}
	var field influence.Field
	field.Update(&board)
	for _, m := range comparedMethods {
		field.Rank(m, 1, moves, random)
		r.Ranks[m] = 1 + slices.Index(moves, answer.Point)
	}

	limits := solver.Options{Threads: 1, Nodes: nodes, Brief: true}
	solution, err := solver.Solve(ctx, solver.Problem{Board: board, ToMove: baduk.Black}, limits)
	if err == nil && slices.Contains(solution.Moves, answer.Point) {
		r.Goal = solver.Kill
		if solution.Assumptions.Defender == baduk.Black {
			r.Goal = solver.Live
		}
	}
	return r
}

// crop returns the moves in a rectangle around some points, which grows on each side
// in turn until it has as near the paper's number of moves as it can.
func crop(moves, around []baduk.Point) []baduk.Point {
	box := [4]int{-baduk.MaxSize, -baduk.MaxSize, 0, 0} // how far it reaches left, down, right and up
	for _, p := range around {
		x, y := p.XY()
		box = [4]int{max(box[0], -x), max(box[1], -y), max(box[2], x), max(box[3], y)}
	}
	var smaller []baduk.Point
	for side := 0; ; side = (side + 1) % len(box) {
		inside := slices.DeleteFunc(slices.Clone(moves), func(p baduk.Point) bool {
			x, y := p.XY()
			return -x > box[0] || -y > box[1] || x > box[2] || y > box[3]
		})
		if smaller != nil && len(inside)-paperMoves > paperMoves-len(smaller) {
			return smaller
		}
		if len(inside) >= min(paperMoves, len(moves)) {
			return inside
		}
		smaller = inside
		box[side]++
	}
}

// judgeRanks tests what section 4.2 says.
func judgeRanks(r *Report, results []ranking) {
	better := func(problems []ranking, m, other influence.Method) Verdict {
		return below(mean(column(problems, func(p ranking) float64 { return float64(p.Ranks[m] - p.Ranks[other]) })), 0)
	}
	inOrder := []Verdict{better(results, influence.Crowded, influence.Steepest)}
	for _, m := range []influence.Method{influence.Highest, influence.Lowest, influence.Middle} {
		inOrder = append(inOrder, better(results, influence.Steepest, m))
	}
	r.claim(allOf(inOrder...), "Method 5 ranks the answer best, and method 4 next")

	overGuess := func(p ranking) float64 { return float64(p.Ranks[influence.Crowded]) - float64(p.Touching+1)/2 }
	r.claim(below(mean(column(results, overGuess)), 0), "Method 5 beats a guess among the moves next to a stone")

	living := chosen(results, func(p ranking) bool { return p.Goal == solver.Live })
	killing := chosen(results, func(p ranking) bool { return p.Goal == solver.Kill })
	byGoal := allOf(
		better(living, influence.Highest, influence.Lowest),
		better(killing, influence.Lowest, influence.Highest),
	)
	r.claim(byGoal, "Method 1 beats method 2 where Black lives, and the reverse where White dies")
}

func reportRanks(results []ranking) *Report {
	r := new(Report)
	moves := column(results, func(p ranking) float64 { return float64(p.Moves) })
	touching := column(results, func(p ranking) float64 { return float64(p.Touching) })
	r.add("Legal moves in the cropped board", "about 79", mean(moves))
	r.add("Of those, next to a stone", "about 25", mean(touching))

	chart := plot.Bars{Labels: plot.Labels{
		Title:    "Mean rank of the right move",
		Subtitle: "Lower is better; with 95% intervals",
		YLabel:   "Rank",
	}}
	for _, m := range comparedMethods {
		chart.Groups = append(chart.Groups, m.Title())
	}
	for _, group := range []struct {
		name  string
		goal  solver.Goal
		paper [6]string
	}{
		{"All", "", [6]string{"37.3", "42.3", "63.4", "21.4", "7.9"}},
		{"Black lives", solver.Live, [6]string{"10.8", "69.9", "65.5", "24.6", "8.3"}},
		{"White dies", solver.Kill, [6]string{"67.3", "11.1", "61.5", "17.5", "7.7"}},
	} {
		otherGoal := func(p ranking) bool { return group.goal != "" && p.Goal != group.goal }
		problems := slices.DeleteFunc(slices.Clone(results), otherGoal)
		bars := plot.Series{Name: group.name + ", ours"}
		paperBars := plot.Series{Name: group.name + ", paper"}
		for i, m := range comparedMethods {
			rank := mean(column(problems, func(p ranking) float64 { return float64(p.Ranks[m]) }))
			bars.Points = append(bars.Points, rank.at(0))
			paperRank, err := strconv.ParseFloat(group.paper[i], 64)
			if err != nil {
				paperRank = math.NaN() // the paper has no random half
			}
			paperBars.Points = append(paperBars.Points, exact(paperRank).at(0))
			if m != influence.Random || group.goal == "" {
				r.add(group.name+": "+m.Title(), group.paper[i], rank)
			}
		}
		chart.Series = append(chart.Series, paperBars, bars)
	}
	judgeRanks(r, results)
	r.note("A problem has a goal only where the solver proves that the answer achieves it.")
	header := []string{"problem", "goal", "moves"}
	for _, m := range comparedMethods {
		header = append(header, "rank_"+m.String())
	}
	var rows [][]any
	for _, p := range results {
		row := []any{p.Name, p.Goal, p.Moves}
		for _, m := range comparedMethods {
			row = append(row, p.Ranks[m])
		}
		rows = append(rows, row)
	}
	r.attach(".svg", chart.SVG())
	r.attachTable(".csv", header, rows)
	return r
}
