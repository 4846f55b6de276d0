// Package drill turns the mistakes of a review into problems of one move, which the engine judges.
//
// Start at [Make], which searches a mistake again, and refuses one that would be no fair question.
// [Judge] answers a move: any that loses little is right. repeats.go tells which mistakes are one
// and the same, within a game and between games.
package drill

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/play/problem"
	"github.com/kishi/kishi/internal/play/review"
)

// effort has the limits of the second search, of judging an answer and of sampling other moves.
// The nodes decide, but for a slow network or computer.
type effort struct{ search, judge, sample game.Limits }

var (
	networkEffort = effort{
		search: game.Limits{Nodes: 600, Time: 4 * time.Second},
		judge:  game.Limits{Nodes: 150, Time: time.Second},
		sample: game.Limits{Nodes: 16, Time: time.Second},
	}
	alphaBetaEffort = effort{
		search: game.Limits{Nodes: 600_000, Time: 4 * time.Second},
		judge:  game.Limits{Nodes: 150_000, Time: time.Second},
		sample: game.Limits{Nodes: 15_000, Time: time.Second},
	}
)

func effortFor(s game.State) effort {
	if _, counted := s.(game.TerritoryScorer); counted {
		return networkEffort
	}
	return alphaBetaEffort
}

const (
	// naturalMoves is how many moves a person is taken to look at: the policy's first, or
	// those of a search to glanceDepth.
	naturalMoves = 10
	glanceDepth  = 4
	// A right move can be found if the policy gives it minPrior, or the glance puts it
	// among its first glanceFinds.
	minPrior    = 0.01
	glanceFinds = 2
	// More than minWrongShare of the natural moves, with the one that was played, must be wrong.
	minWrongShare = 0.25
	// maxLine is the most moves of a refutation that are shown.
	maxLine = 5
)

// The reasons that a mistake is not set.
var (
	ErrUnconfirmed = errors.New("a second search does not bear the review out")
	ErrObscure     = errors.New("no person would find the answer")
	ErrTrivial     = errors.New("nearly any move is right")
)

// Mistake is a faulted move, with the game before it.
type Mistake struct {
	review.Verdict
	State game.State
}

// Serious reports whether a grade is bad enough for a problem. It leaves a margin between the
// move to avoid and the answers that are right.
func Serious(g review.Grade) bool { return g == review.Mistake || g == review.Blunder }

// Answer is the judgement of a move.
type Answer struct {
	Move  string       `json:"move"`
	Grade review.Grade `json:"grade"`
	problem.Cost
	// Line is the play that follows.
	Line []string `json:"line"`
}

// Right reports whether the move loses little.
func (a Answer) Right() bool { return !a.Grade.Faulty() }

// Make returns the answers that are known of a mistake's position, the best move's first, or
// why it is not to be set.
func Make(ctx context.Context, g game.Game, e game.Engine, m Mistake) ([]Answer, error) {
	limits := effortFor(m.State)

	// Step 1. Search again. The review's move must hold, and the mistake must still be serious.
	second, err := e.Search(ctx, m.State, limits.search, nil)
	if err != nil {
		return nil, err
	}
	best := Answer{Move: second.Best, Grade: review.Best, Line: shortened(second.Candidates[0].PV[1:])}
	if second.Candidates[0].Lead != nil {
		best.Points = new(0.0)
	}
	answers := []Answer{best}
	if m.Best != best.Move {
		reviewed, err := Judge(ctx, e, m.State, best.Move, m.Best)
		if err != nil {
			return nil, err
		}
		if !reviewed.Right() {
			return nil, ErrUnconfirmed
		}
		answers = append(answers, reviewed)
	}
	played, err := Judge(ctx, e, m.State, best.Move, m.Move)
	if err != nil {
		return nil, err
	}
	if !Serious(played.Grade) {
		return nil, ErrUnconfirmed
	}

	// Step 2. A person must be able to find a right move, and to miss one.
	natural, findable, err := glance(ctx, g, m.State)
	if err != nil {
		return nil, err
	}
	if !slices.ContainsFunc(answers, func(a Answer) bool { return slices.Contains(findable, a.Move) }) {
		return nil, ErrObscure
	}
	answers = append(answers, played)
	if err := checkChoice(ctx, e, m.State, answers, natural); err != nil {
		return nil, err
	}
	return answers, nil
}

// glance returns the moves that a person would look at, the likeliest first, and those among
// them that one could be expected to find. Its engine is new, and so remembers no deeper search.
func glance(ctx context.Context, g game.Game, s game.State) (natural, findable []string, err error) {
	e := g.NewEngine(game.EngineOptions{Threads: 1, MemoryMB: 1})
	ranker, hasPolicy := e.(game.PolicyRanker)
	var a game.Analysis
	if hasPolicy {
		a = ranker.RankByPolicy(s, s.Legal(), 0)
	} else {
		a, err = e.Search(ctx, s, game.Limits{Depth: glanceDepth, Lines: naturalMoves}, nil)
	}
	for rank, c := range a.Candidates[:min(len(a.Candidates), naturalMoves)] {
		natural = append(natural, c.Move)
		if hasPolicy && c.Prior >= minPrior || !hasPolicy && rank < glanceFinds {
			findable = append(findable, c.Move)
		}
	}
	return natural, findable, err
}

// checkChoice returns [ErrTrivial] unless enough of the natural moves are wrong. Of the known
// answers, the first is the best move's, and one is wrong.
func checkChoice(ctx context.Context, e game.Engine, s game.State, known []Answer, natural []string) error {
	others := slices.DeleteFunc(natural, func(move string) bool {
		return slices.ContainsFunc(known, func(a Answer) bool { return a.Move == move })
	})
	enough := minWrongShare * float64(len(known)+len(others))
	wrong := 1.0
	for _, move := range slices.Backward(others) { // the likeliest to be wrong first
		if wrong > enough {
			break
		}
		a, err := judgeWithin(ctx, e, s, known[0].Move, move, effortFor(s).sample)
		if err != nil {
			return err
		}
		if !a.Right() {
			wrong++
		}
	}
	if wrong <= enough {
		return ErrTrivial
	}
	return nil
}

// Judge answers a move in a problem, by what it loses against the problem's best move.
func Judge(ctx context.Context, e game.Engine, s game.State, best, move string) (Answer, error) {
	return judgeWithin(ctx, e, s, best, move, effortFor(s).judge)
}

func judgeWithin(
	ctx context.Context, e game.Engine, s game.State, best, move string, limits game.Limits,
) (Answer, error) {
	v, err := review.JudgeAgainst(ctx, e, s, best, move, limits)
	cost := problem.Cost{Loss: v.Loss, Points: v.Points}
	return Answer{Move: v.Move, Grade: v.Grade, Cost: cost, Line: shortened(v.Reply)}, err
}

func shortened(line []string) []string { return line[:min(len(line), maxLine)] }
