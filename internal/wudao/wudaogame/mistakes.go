package wudaogame

import (
	"cmp"
	"context"
	"slices"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/wudao/opening"
	"github.com/kishi/kishi/internal/wudao/solver"
	"github.com/kishi/kishi/wudao"
)

// The kinds of mistake.
const (
	threwWin       game.MistakeKind = "threw-win"
	allowedCapture game.MistakeKind = "allowed-capture"
	missedCapture  game.MistakeKind = "missed-capture"
)

const (
	// The opening lasts while more than openingEmpty of the points are empty, and
	// the endgame begins at endgameEmpty.
	openingEmpty = 0.7
	endgameEmpty = 0.4
	// With more than maxProvableEmpty points empty, the solver seldom finishes in seconds.
	maxProvableEmpty = 16
	// maxProofPlies is the most of a proof's line that is worked out.
	maxProofPlies = 16
)

// Phase implements [game.Classifier].
func (Game) Phase(s game.State) game.Phase {
	p := Rules(s).Position()
	empty := float64(p.Empty().Count()) / float64(p.Size()*p.Size())
	switch {
	case empty > openingEmpty:
		return game.Opening
	case empty > endgameEmpty:
		return game.MiddleGame
	}
	return game.Endgame
}

// MistakeKinds implements [game.Classifier].
func (Game) MistakeKinds() []game.MistakeKind {
	return []game.MistakeKind{threwWin, allowedCapture, missedCapture, game.OtherMistake}
}

// Classify implements [game.Classifier].
func (Game) Classify(m game.Mistake) game.MistakeKind {
	played := firstCaptures(m.Before, m.Played)
	better := firstCaptures(m.Before, m.Better)
	switch {
	case m.MissedWin:
		return threwWin
	case played.byReply > better.byReply:
		return allowedCapture
	case played.byMove < better.byMove:
		return missedCapture
	}
	return game.OtherMistake
}

// captures are the stones that a move takes, and the reply to it.
type captures struct{ byMove, byReply int }

func firstCaptures(s game.State, line []string) captures {
	g := Rules(s).Clone()
	var taken [2]int
	for ply, text := range line[:min(len(line), len(taken))] {
		move, _ := wudao.ParseMove(text) // the line is legal
		if move != wudao.Pass {
			taken[ply] = g.Position().Captures(move).Count()
		}
		g.MakeLegal(move)
	}
	return captures{byMove: taken[0], byReply: taken[1]}
}

// Explain implements [game.Explainer].
func (g Game) Explain(m game.Mistake) game.Explanation {
	e := game.Explanation{Kind: g.Classify(m)}
	e.Provable = m.MissedWin || m.AllowedLoss || Rules(m.Before).Position().Empty().Count() <= maxProvableEmpty
	move, inBook := opening.Default().Move(Rules(m.Before))
	if inBook {
		e.Masters = &game.Precedent{Source: game.OpeningBook, Moves: []game.MoveCount{{Move: move.String()}}}
	}
	return e
}

// ProveMistake implements [game.Explainer]: who wins after each move? The results are for the mover.
func (Game) ProveMistake(ctx context.Context, m game.Mistake, o game.EngineOptions) *game.MistakeProof {
	exact := newSolver(o)
	better := resultAfter(ctx, exact, m, m.Better)
	played := resultAfter(ctx, exact, m, m.Played)
	proof := &game.MistakeProof{Owner: game.Nobody}
	proof.Proved = better.Exact() && played.Exact() && better.Lower > played.Lower
	proof.Better.Finding = game.Finding{Result: better.String(), Side: m.Before.ToMove()}
	proof.Played.Finding = game.Finding{Result: played.String(), Side: m.Before.ToMove()}
	proof.Better.Moves = []string{m.Better[0]}
	proof.Played.Moves = []string{m.Played[0]}
	if proof.Proved {
		proof.Better.Moves = append(proof.Better.Moves, bestPlay(ctx, exact, Rules(m.After(m.Better)))...)
		proof.Played.Moves = append(proof.Played.Moves, bestPlay(ctx, exact, Rules(m.After(m.Played)))...)
	}
	return proof
}

// resultAfter returns what the first move of a line leads to, for its maker.
func resultAfter(ctx context.Context, exact *solver.Solver, m game.Mistake, line []string) solver.Bounds {
	// The book's proofs are of moves, and are seen only from the position before.
	for _, c := range exact.NewQuery(Rules(m.Before).Clone()).Moves {
		if c.Move.String() == line[0] && c.Exact() {
			return c.Bounds
		}
	}
	q := exact.NewQuery(Rules(m.After(line)))
	q.Solve(ctx, solver.TheResult, 0)
	return forOpponent(q.Result())
}

func forOpponent(b solver.Bounds) solver.Bounds {
	return solver.Bounds{Lower: -b.Upper, Upper: -b.Lower}
}

// bestPlay plays proved moves in a game, until the settled stones decide it or a proof takes too long.
// The loser plays what seems its best try.
func bestPlay(ctx context.Context, exact *solver.Solver, g *wudao.Game) (line []string) {
	for len(line) < maxProofPlies && !decided(g) {
		q := exact.NewQuery(g)
		if !q.Solve(ctx, solver.TheResult, problemNodes) {
			break
		}
		move := surestMove(q)
		g.MakeLegal(move)
		line = append(line, move.String())
	}
	return line
}

// surestMove returns the first of the moves that are proved to get the most.
func surestMove(q *solver.Query) wudao.Move {
	return slices.MaxFunc(q.Moves, func(a, b solver.RootMove) int { return cmp.Compare(a.Lower, b.Lower) }).Move
}
