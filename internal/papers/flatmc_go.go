package papers

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/engine/flatmc"
	"github.com/kishi/kishi/internal/baduk/engine/influence"
)

// usualKomi is ours: the paper gives none.
const usualKomi = 6.5

// goGame is a game of Go between two plain Monte Carlo players, scored by area.
type goGame struct {
	game     *baduk.Game
	komi     float64
	random   *rand.Rand
	played   int
	searched int // Black's candidates so far

	position   flatmc.Position
	field      influence.Field
	candidates []baduk.Point // for the next move
}

func newGoGame(size int, komi float64, random *rand.Rand) *goGame {
	board, _ := baduk.NewBoard(size, size) // the experiments' own sizes are valid
	rules := baduk.Rules{Ko: baduk.PositionalSuperko}
	game, _ := baduk.NewGame(baduk.Setup{Board: board, First: baduk.Black, Komi: komi, Rules: rules})
	g := &goGame{game: game, komi: komi, random: random}
	g.candidates = g.position.Load(game, baduk.Black, komi)
	return g
}

// clone returns a copy that draws on the same generator.
func (g *goGame) clone() *goGame {
	clone := *g
	clone.game = g.game.Clone()
	clone.candidates = slices.Clone(g.candidates)
	return &clone
}

func (g *goGame) inProgress(ctx context.Context) bool { return !g.game.Over() && ctx.Err() == nil }

func (g *goGame) blackToMove() bool         { return g.game.ToMove() == baduk.Black }
func (g *goGame) board() baduk.Board        { return g.game.Board() }
func (g *goGame) legalMoves() []baduk.Point { return g.candidates }

func (g *goGame) wins(move baduk.Point, playouts int) float64 {
	return g.position.Wins(move, playouts, g.random.Uint64())
}

// move plays the next move, within the filter's region if it is Black's.
func (g *goGame) move(ctx context.Context, filter influence.Method, playouts int) {
	moves := g.candidates
	if g.blackToMove() {
		board := g.game.Board()
		g.field.Update(&board)
		moves = g.field.Region(filter, g.played+1, moves, g.random)
		g.searched += len(moves)
	}
	g.play(g.position.Best(ctx, moves, playouts, g.random))
}

// play plays a candidate, or a pass.
func (g *goGame) play(p baduk.Point) {
	if err := g.game.Play(baduk.Move{Color: g.game.ToMove(), Point: p}); err != nil {
		panic(err)
	}
	g.played++
	g.candidates = g.position.Load(g.game, g.game.ToMove(), g.komi)
}

// blackWon counts every stone as alive: the players pass only when nothing but
// their own eyes is left to fill.
func (g *goGame) blackWon() bool {
	count, _ := g.game.Count(nil) // only a dead stone can be wrong
	return count.Lead() > 0
}
