// Package search is the Wudao engine. It plays from the opening book, turns to the exact
// solver when a proof seems in reach (both in engine.go), and otherwise runs a selective
// alpha-beta search (search.go) on the learned evaluation (eval.go), under the
// iterative deepening of package alphabeta. The eight images of a board count as one.
package search

import (
	"context"
	"math"
	"slices"
	"time"

	"github.com/kishi/kishi/internal/compute/alphabeta"
	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/wudao/board"
	"github.com/kishi/kishi/internal/wudao/eval"
	"github.com/kishi/kishi/internal/wudao/opening"
	"github.com/kishi/kishi/internal/wudao/solver"
	"github.com/kishi/kishi/wudao"
)

const (
	// spareMoves allows on the clock for the points that captures free again.
	spareMoves       = 4
	aspirationWindow = 40
	// provedDepth is how deep a proved move is searched, to choose among its equals.
	provedDepth = 6
	// resistEmpty is the fewest empty points with which a lost game is worth a full search.
	resistEmpty = 11
	// provedWin is added to a proved win's score, which puts it beyond all others.
	provedWin score = 10_000
	// solverShare is the most of a move's time or nodes that the solver may have.
	solverShare = 0.6
	// solverSpeed is about its nodes a second on a thread, each of which is solverNode of the search's.
	solverSpeed, solverNode = 1.5e6, 5
	// analysisTime stands for the time of a search that has no limit.
	analysisTime = 3 * time.Second
)

// Engine searches Wudao games, one at a time.
type Engine struct {
	team   *alphabeta.Team[*worker]
	solver *solver.Solver
	speed  float64 // the solver's
}

// New returns an engine. The search and the solver each have half of the memory.
func New(options game.EngineOptions) *Engine {
	options = options.Filled(2 * alphabeta.DefaultMemoryMB)
	options.MemoryMB = (options.MemoryMB + 1) / 2
	return &Engine{
		team:   alphabeta.NewTeam(options, func() *worker { return &worker{network: eval.Default()} }),
		solver: solver.New(options), speed: solverSpeed * float64(options.Threads),
	}
}

// NewGame forgets what earlier searches learned.
func (e *Engine) NewGame() {
	e.team.Forget()
	e.solver.Forget()
}

// proofs has for each move what is proved of it, as in [game.Candidate].
type proofs [32]string

// raise moves the score of a proved move beyond those of the others, and lower brings it back.
func (p *proofs) raise(m wudao.Move, s score) score {
	switch {
	case p[m] == game.Draw:
		return 0
	case p[m] == game.Win && s.Mate() <= 0:
		return max(s, -settledWin) + provedWin
	case p[m] == game.Loss && s.Mate() >= 0:
		return min(s, settledWin) - provedWin
	}
	return s
}

func (p *proofs) lower(a game.Analysis) game.Analysis {
	for i := range a.Candidates {
		c := &a.Candidates[i]
		m, _ := wudao.ParseMove(c.Move) // it is a legal one
		c.Proved = p[m]
		if c.Proved != game.Win && c.Proved != game.Loss {
			continue
		}
		sign := 1
		c.Winrate = 1
		if c.Proved == game.Loss {
			sign, c.Winrate = -1, 0
		}
		if lead := sign * *c.Score; c.Mate == 0 {
			if lead > int(provedWin)/2 {
				lead -= int(provedWin)
			}
			*c.Score = sign * max(lead, 1)
		}
	}
	return a
}

// Search finds a move as [game.Engine] describes. A search to a set depth uses
// neither the solver nor the book, and one of set nodes does not use the book.
func (e *Engine) Search(ctx context.Context, g *wudao.Game, limits game.Limits, report func(game.Analysis)) (game.Analysis, error) {
	began, p, moves := time.Now(), g.Position(), allowed(g, limits.Only)
	shape, movesLeft := board.Sized(p.Size()), p.Empty().Count()/2+spareMoves
	budget, playing := limits.Budget(movesLeft), limits.Lines <= 1 && limits.Bounded()

	// Step 1. Prove what can be proved.
	known, solverNodes := new(proofs), uint64(0)
	if limits.Depth == 0 && moves != 0 {
		q := e.prove(ctx, g, limits, budget.Target, playing && moves == g.LegalMoves())
		solverNodes = solverNode * q.Nodes
		for _, c := range q.Choices {
			if c.Exact() && (limits.Nodes == 0 || q.Cost() < float64(limits.Nodes)) {
				known[c.Move] = c.String()
			}
		}
	}
	var wins, losses, unproved wudao.Bitboard
	for rest := moves; rest != 0; rest &= rest - 1 {
		switch known[rest.First()] {
		case game.Win:
			wins |= rest.First().Bit()
		case game.Loss:
			losses |= rest.First().Bit()
		case "":
			unproved |= rest.First().Bit()
		}
	}

	// Step 2. With a win, a book move or nothing left in doubt, a brief search will do.
	ranking := known
	book, inBook := opening.Default().Move(g)
	switch {
	case limits.Depth > 0:
	case playing && wins != 0:
		moves, limits.Depth = wins, provedDepth
	case playing && inBook && moves.Has(book) && (limits.Book || limits.Lines == 0 && limits.Nodes == 0):
		moves, limits.Depth = book.Bit(), provedDepth
	case losses == moves && p.Empty().Count() >= resistEmpty:
		ranking = new(proofs) // the opponent may yet go wrong, so search as if nothing were known
	case unproved == 0:
		limits.Depth = provedDepth
	}
	if limits.Lines <= 1 && len(g.Moves()) < wudao.MaxSize { // later, a history could tell images apart
		moves = shape.Distinct(board.Of(p), moves)
	}

	// Step 3. Search with what is left.
	if solverNodes > 0 && budget.Limit > 0 {
		limits.Time, limits.Clock = max(budget.Target-time.Since(began), time.Microsecond), nil
	}
	if limits.Nodes > 0 {
		limits.Nodes -= min(solverNodes, limits.Nodes-1)
	}
	for _, w := range e.team.Workers() {
		w.game, w.shape, w.proofs = g.Clone(), shape, ranking
	}
	root := alphabeta.Root{
		Name:   func(m alphabeta.Move) string { return wudao.Move(m).String() },
		Glance: e.team.Workers()[0].glance,
		// The next depth takes several times as long as all before it.
		Patience:  0.5,
		MovesLeft: movesLeft, Window: aspirationWindow, Odds: oddsScale,
		Reduction: func(_, tried int, _ alphabeta.Move) int { return min(tried/3, 2) },
	}
	if e.team.Workers()[0].fullWidth {
		root.Reduction = nil
	}
	for ; moves != 0; moves &= moves - 1 {
		root.Moves = append(root.Moves, alphabeta.Move(moves.First()))
	}
	finish := func(a game.Analysis) game.Analysis {
		a.Nodes, a.Elapsed = a.Nodes+solverNodes, time.Since(began)
		return known.lower(a)
	}
	var onDepth func(game.Analysis)
	if report != nil {
		onDepth = func(a game.Analysis) { report(finish(a)) }
	}
	a, err := e.team.Search(ctx, root, limits, onDepth)
	return finish(a), err
}

// allowed returns the legal moves, or those of them that are named if any is.
func allowed(g *wudao.Game, only []string) (moves wudao.Bitboard) {
	for legal := g.LegalMoves(); legal != 0; legal &= legal - 1 {
		if slices.Contains(only, legal.First().String()) {
			moves |= legal.First().Bit()
		}
	}
	if moves == 0 {
		return g.LegalMoves()
	}
	return moves
}

// prove gives the solver its share of the limits, if the proof seems small enough for that.
func (e *Engine) prove(ctx context.Context, g *wudao.Game, limits game.Limits, target time.Duration, anyWin bool) *solver.Inquiry {
	q, nodes, maxNodes := e.solver.Begin(g), math.Inf(1), uint64(0)
	if !limits.Bounded() {
		target = analysisTime
	}
	if limits.Nodes > 0 {
		nodes = solverShare * float64(limits.Nodes) / solverNode
		maxNodes = uint64(nodes) + 1
	}
	if share := time.Duration(solverShare * float64(target)); share > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, share)
		defer cancel()
		nodes = min(nodes, share.Seconds()*e.speed)
	} else if limits.Nodes == 0 {
		return q // the clock has run out
	}
	if q.Cost() <= nodes && q.Pursue(ctx, solver.TheResult, maxNodes) && !anyWin && (maxNodes == 0 || q.Nodes < maxNodes) {
		q.Pursue(ctx, solver.EveryMove, maxNodes-min(q.Nodes, maxNodes))
	}
	return q
}
