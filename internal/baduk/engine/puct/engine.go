// Package puct is the Go engine: a Monte Carlo graph search guided by a neural network,
// after Silver and others, "Mastering the game of Go without human knowledge" (2017), Wu,
// "Accelerating self-play learning in Go" (2019), and the methods that KataGo's manual adds.
//
// Start at step in worker.go, which gathers a batch of leaves, has them evaluated and
// backs the results up. Evaluation takes nearly all the time, so one lock guards everything else.
//
//   - select.go: the PUCT formula, first-play urgency (FPU), virtual loss and the score utility
//   - expand.go: a leaf's network input, and its new node
//   - backup.go and bias.go: value weighting, and subtree value bias correction
//   - node.go and graph.go: the nodes, their transposition table, graph reuse and garbage collection
//   - search.go and root.go: the threads, when they stop, and the root's evaluation
//   - analysis.go: the choice of a move by its lower confidence bound (LCB), and principal variations
//   - analyzer.go: a search for the analysis protocol, with report.go and tally.go for its answer,
//     symmetry.go for a symmetric root, and cache.go for the evaluations that such searches share
//   - ending.go and count.go: when to pass or to resign
//   - params.go: the tuned numbers
//
// There is no uncertainty weighting, noise pruning or FPU from a node's own evaluation, and no dynamic
// komi in handicap games: on 9x9, at about 100 evaluations a move, matches showed no gain from them.
package puct

import (
	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/engine/patternbook"
	"github.com/kishi/kishi/internal/baduk/network"
	"github.com/kishi/kishi/internal/game"
)

// Engine searches Go games, one at a time. It keeps its graph from one search to the next.
type Engine struct {
	params
	network *network.Network
	book    *patternbook.Book // or nil
	cache   *Cache            // or nil
	options game.EngineOptions
	setup   baduk.Setup // of the game in the graph
	graph   graph
	biases  biasTable
	workers []*worker
}

// New returns an engine. It allocates its graph at the first search.
func New(n *network.Network, options game.EngineOptions) *Engine {
	e := &Engine{params: defaultParams, network: n, options: options.WithDefaults(defaultMemoryMB)}
	for range e.options.Threads {
		e.workers = append(e.workers, &worker{evaluator: n.NewEvaluator()})
	}
	return e
}

// SetBook gives a pattern book's replies a share of the priors at every node.
func (e *Engine) SetBook(b *patternbook.Book) { e.book = b }

// SetCache has analyses keep their evaluations in a cache.
func (e *Engine) SetCache(c *Cache) { e.cache = c }

// NewGame forgets the graph.
func (e *Engine) NewGame() { e.graph.clear() }

// Reseed changes the symmetries in which positions are evaluated, which is all that is left to chance.
func (e *Engine) Reseed(seed uint64) { e.options.Seed = seed }

// Raw is [network.Network.Raw], on the engine's network.
func (e *Engine) Raw(g *baduk.Game, side baduk.Color, symmetry int) string {
	return e.network.Raw(e.mainWorker().evaluator, g, side, symmetry)
}

// mainWorker runs on the caller's goroutine. It also does what comes before and after the playouts.
func (e *Engine) mainWorker() *worker { return e.workers[0] }
