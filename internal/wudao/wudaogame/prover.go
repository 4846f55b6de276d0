package wudaogame

import (
	"context"
	"encoding/json"
	"errors"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/wudao/board"
	"github.com/kishi/kishi/internal/wudao/search"
	"github.com/kishi/kishi/internal/wudao/solver"
	"github.com/kishi/kishi/wudao"
)

const (
	// proofMemoryMB is for a question from the app, unless the engines have been given a size.
	proofMemoryMB = 64
	// estimateDepth is the depth of the search whose values stand in for proofs.
	estimateDepth = 6
	// maxMainLineEmpty is the most empty points with which a proof's main line is worked out.
	maxMainLineEmpty = 12
)

func newSolver(o game.EngineOptions) *solver.Solver { return solver.New(o.WithDefaults(proofMemoryMB)) }

// Prove implements [game.Prover]: who wins, and after which moves?
func (Game) Prove(
	ctx context.Context, s game.State, question game.Question, o game.EngineOptions,
) (*game.Proof, error) {
	g := s.(*state).game
	exact := newSolver(o)
	estimates := map[string]float64{}
	if !question.Brief && !g.Over() {
		// It takes milliseconds, and cut short it would leave moves without a value.
		engine := search.New(game.EngineOptions{Threads: 1, MemoryMB: 2})
		a, err := engine.Search(context.WithoutCancel(ctx), g, game.Limits{Depth: estimateDepth, Lines: everyMove}, nil)
		if err != nil {
			return nil, err
		}
		for _, c := range a.Candidates {
			estimates[c.Move] = c.Winrate
		}
	}

	q := exact.NewQuery(g)
	q.Solve(ctx, solver.TheResult, 0)
	if !question.Brief {
		q.Solve(ctx, solver.EveryMove, 0)
	}

	proof := &game.Proof{
		Finding:     game.Finding{Result: q.Result().String(), Side: s.ToMove()},
		Moves:       []string{},
		Line:        []string{},
		Nodes:       q.Nodes,
		Failures:    []game.Line{},
		Remarks:     []string{},
		Assumptions: []game.Assumption{},
		Terms:       json.RawMessage("{}"),
	}
	for _, c := range q.Moves {
		move := c.Move.String()
		proof.Points = append(proof.Points, game.Point{Move: move, Result: c.String(), Winrate: estimates[move]})
		if c.Lower == solver.Win {
			proof.Moves = append(proof.Moves, move)
		}
	}
	if len(proof.Moves) > 0 {
		proof.Line = proof.Moves[:1]
		if question.Brief && g.Position().Empty().Count() <= maxMainLineEmpty {
			proof.Line = mainLine(ctx, exact, g, q.With(solver.Win).First())
		}
	}
	return proof, nil
}

// mainLine follows a winning move with the most testing defences, until nothing is left to find.
func mainLine(ctx context.Context, exact *solver.Solver, g *wudao.Game, m wudao.Move) (line []string) {
	g = g.Clone()
	for {
		g.MakeLegal(m)
		line = append(line, m.String())
		defence, answers, testing := hardestDefence(ctx, exact, g)
		if !testing {
			return line
		}
		g.MakeLegal(defence)
		line = append(line, defence.String())
		m = answers.First()
	}
}

// hardestDefence returns the move in a lost game after which the smallest share of answers
// win, with those answers. It is testing unless most do, or the settled stones have decided.
func hardestDefence(
	ctx context.Context, exact *solver.Solver, g *wudao.Game,
) (defence wudao.Move, answers wudao.Bitboard, testing bool) {
	if decided(g) {
		return 0, 0, false
	}
	leastShare := 0.51
	for moves := g.LegalMoves(); moves != 0; moves &= moves - 1 {
		g.MakeLegal(moves.First())
		if q := exact.NewQuery(g); !decided(g) && q.Solve(ctx, solver.EveryWin, problemNodes) {
			wins := q.With(solver.Win)
			if share := float64(wins.Count()) / float64(len(q.Moves)); wins != 0 && share < leastShare {
				defence = moves.First()
				answers = wins
				testing = true
				leastShare = share
			}
		}
		g.Undo()
	}
	return defence, answers, testing
}

// decided reports whether the game is over, or a side is sure of a majority.
func decided(g *wudao.Game) bool {
	shape := board.Sized(g.Position().Size())
	s := shape.Settle(board.Of(g.Position()))
	return g.Over() || max(s.Own(), s.Enemy()) >= shape.Majority()
}

// Try implements [game.Prover]. The result is for the side to move in s, and a move of its
// is right if it wins. The reply refutes a wrong move, and tests a right one.
func (Game) Try(
	ctx context.Context, s game.State, _ json.RawMessage, moves []string, o game.EngineOptions,
) (*game.Reply, error) {
	if len(moves) == 0 {
		return nil, errors.New("there is no move to try")
	}
	end := s.Clone()
	if err := game.PlayAll(end, moves); err != nil {
		return nil, err
	}

	g := end.(*state).game
	exact := newSolver(o)
	attackerMoved := len(moves)%2 == 1
	q := exact.NewQuery(g)
	q.Solve(ctx, solver.TheResult, 0)
	result := q.Result()
	if attackerMoved {
		result = forOpponent(result)
	}
	reply := &game.Reply{Right: result.Lower == solver.Win || !attackerMoved}
	reply.Result = result.String()
	reply.Side = s.ToMove()
	reply.Moves = []string{}
	switch {
	case attackerMoved && reply.Right:
		if defence, _, testing := hardestDefence(ctx, exact, g); testing {
			reply.Moves = []string{defence.String()}
		} else {
			reply.Result = game.Won
		}
	case result.Exact() && !g.Over():
		reply.Moves = []string{surestMove(q).String()}
	}
	return reply, nil
}
