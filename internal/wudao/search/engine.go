// Package search is the Wudao engine. It plays from the opening book, turns to the exact
// solver when a proof seems in reach, and otherwise runs a selective alpha-beta search.
//
// Start at [Engine.Search], which chooses among the three. search.go is the alpha-beta search,
// with its pruning rules and their margins, and eval.go its static evaluation. Iterative
// deepening, aspiration windows, Lazy SMP and the transposition table are in package alphabeta.
// proofs.go runs the solver and ranks what it proves. growbook.go and selfplay.go use the engine
// to make the book and test positions.
package search

import (
	"context"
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
	spareMoves = 4
	// softLimit suits a depth that takes several times as long as all before it.
	softLimit       = 0.5
	aspirationDelta = 40
	// provedDepth is how deep a proved move is searched, to choose among its equals.
	provedDepth = 6
	// minSwindleEmpty is the fewest empty points with which a lost game is worth a full search.
	minSwindleEmpty = 11
)

// Engine searches Wudao games, one at a time.
type Engine struct {
	pool        *alphabeta.Pool[*worker]
	solver      *solver.Solver
	solverSpeed float64 // in nodes a second, on all threads
	// lastWin is the board after the last move that was chosen and proved to win, or 0.
	lastWin board.Board
}

// New returns an engine. The search and the solver each have half of the memory.
func New(options game.EngineOptions) *Engine {
	options = options.WithDefaults(2 * alphabeta.DefaultMemoryMB)
	options.MemoryMB = (options.MemoryMB + 1) / 2
	return &Engine{
		pool:        alphabeta.NewPool(options, func() *worker { return &worker{network: eval.Default()} }),
		solver:      solver.New(options),
		solverSpeed: solverNodesPerSecond * float64(options.Threads),
	}
}

// NewGame clears the transposition tables.
func (e *Engine) NewGame() {
	e.pool.Clear()
	e.solver.Clear()
	e.lastWin = 0
}

// Search finds a move as [game.Engine] describes. A search to a set depth uses
// neither the solver nor the book, and one of set nodes does not use the book.
func (e *Engine) Search(
	ctx context.Context, g *wudao.Game, limits game.Limits, report func(game.Analysis),
) (game.Analysis, error) {
	began := time.Now()
	p := g.Position()
	moves := allowedMoves(g, limits.Only)
	shape := board.Sized(p.Size())
	movesLeft := p.Empty().Count()/2 + spareMoves
	budget := limits.Budget(movesLeft)
	playing := limits.Lines <= 1 && limits.Bounded() // and not analysing

	// Step 1. Prove what can be proved.
	proved := new(proofs)
	var solverNodes uint64
	if limits.Depth == 0 && moves != 0 {
		q := e.prove(ctx, g, limits, budget.Target, playing && moves == g.LegalMoves())
		solverNodes = solverNodeWeight * q.Nodes
		for _, c := range q.Moves {
			if c.Exact() && (limits.Nodes == 0 || q.Cost() < float64(limits.Nodes)) {
				proved[c.Move] = c.String()
			}
		}
	}
	wins := proved.with(game.Win, moves)
	losses := proved.with(game.Loss, moves)
	unproved := proved.with("", moves)

	// Step 2. With a win, a book move or every move proved, a brief search will do.
	ranking := proved
	bookMove, inBook := opening.Default().Find(board.Of(p))
	bookAllowed := shape == board.Full && (limits.Book || limits.Lines == 0 && limits.Nodes == 0)
	switch {
	case limits.Depth > 0:
		// The caller has set the depth.
	case playing && wins != 0:
		moves = wins
		limits.Depth = provedDepth
	case playing && bookAllowed && inBook && moves.Has(bookMove):
		moves = bookMove.Bit()
		limits.Depth = provedDepth
	case losses == moves && p.Empty().Count() >= minSwindleEmpty:
		ranking = new(proofs) // the opponent may yet go wrong, so search as if nothing were known
	case unproved == 0:
		limits.Depth = provedDepth
	}
	if limits.Lines <= 1 && len(g.Moves()) < wudao.MaxSize { // later, a history could tell symmetric moves apart
		moves = shape.Distinct(board.Of(p), moves)
	}

	// Step 3. Search with the time and nodes that are left.
	if solverNodes > 0 && budget.Limit > 0 {
		limits.Time = max(budget.Target-time.Since(began), time.Microsecond)
		limits.Clock = nil
	}
	if limits.Nodes > 0 {
		limits.Nodes -= min(solverNodes, limits.Nodes-1)
	}
	for _, w := range e.pool.Workers() {
		w.game = g.Clone()
		w.shape = shape
		w.proofs = ranking
	}
	finish := func(a game.Analysis) game.Analysis {
		a.Nodes += solverNodes
		a.Elapsed = time.Since(began)
		return proved.annotate(a)
	}
	var onDepth func(game.Analysis)
	if report != nil {
		onDepth = func(a game.Analysis) { report(finish(a)) }
	}
	a, err := e.pool.Search(ctx, e.root(moves, movesLeft), limits, onDepth)
	if best, _ := wudao.ParseMove(a.Best); best != wudao.Pass && wins.Has(best) {
		e.lastWin = board.Of(p).Play(best)
	}
	return finish(a), err
}

func (e *Engine) root(moves wudao.Bitboard, movesLeft int) alphabeta.Root {
	w := e.pool.Workers()[0]
	root := alphabeta.Root{
		Name:            func(m alphabeta.Move) string { return wudao.Move(m).String() },
		StaticEval:      w.evaluateRootMove,
		MovesLeft:       movesLeft,
		SoftLimit:       softLimit,
		AspirationDelta: aspirationDelta,
		ScorePerLogit:   scorePerLogit,
	}
	if !w.fullWidth {
		root.Reduction = rootReduction
	}
	for ; moves != 0; moves &= moves - 1 {
		root.Moves = append(root.Moves, alphabeta.Move(moves.First()))
	}
	return root
}

// allowedMoves returns the legal moves, or only the legal moves that are named if any is.
func allowedMoves(g *wudao.Game, only []string) (moves wudao.Bitboard) {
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
