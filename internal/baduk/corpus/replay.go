package corpus

import (
	"math/rand/v2"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/playout"
)

// Replay steps through a game on a playout's board.
type Replay struct {
	// Board is the position, and Move what was played there.
	Board playout.Board
	Move  playout.Point

	left []baduk.Move
}

// Start goes to just before a game's first position.
func (r *Replay) Start(g *Game) {
	r.Move, r.left = playout.Pass, nil
	if played, err := baduk.NewGame(baduk.Setup{Board: g.Start, First: baduk.Black}); err == nil && len(g.Moves) > 0 {
		r.Board.Load(played, g.Moves[0].Color)
		r.left = g.Moves
	}
}

// Next goes to the next position in which a stone was played, and reports whether there
// is one. A game ends early at an illegal move or a suicide.
func (r *Replay) Next() bool {
	b := &r.Board
	if r.Move != playout.Pass {
		b.Play(r.Move)
	}
	for r.Move = playout.Pass; r.Move == playout.Pass && len(r.left) > 0; r.left = r.left[1:] {
		if b.ToMove() != r.left[0].Color {
			b.Play(playout.Pass)
		}
		switch p := b.From(r.left[0].Point); {
		case p == playout.Pass:
			b.Play(p)
		case b.At(p) != baduk.Empty || !b.Legal(p):
			r.left = nil
			return false
		default:
			r.Move = p
		}
	}
	return r.Move != playout.Pass
}

// Tables is how many games [Mix] has under way at once.
const Tables = 128

// Mix visits every position of some games, until visit returns false. The games come in
// random order and many at once, each at one table, so that positions that follow each
// other have little in common.
func Mix(games []*Game, random *rand.Rand, visit func(table int, r *Replay) bool) {
	order, tables := random.Perm(len(games)), make([]Replay, Tables)
	busy := random.Perm(Tables)
	for round := 0; len(busy) > 0; round++ {
		// The tables open one by one, or all would reach the same stage of a game together.
		for i := 0; i < min(len(busy), round+1); i++ {
			r := &tables[busy[i]]
			more := r.Next()
			for ; !more && len(order) > 0; order = order[1:] {
				r.Start(games[order[0]])
				more = r.Next()
			}
			if !more {
				busy = append(busy[:i], busy[i+1:]...)
			} else if !visit(busy[i], r) {
				return
			}
		}
	}
}

// BySize parts the games on large boards from those on small ones.
func BySize(games []*Game) (large, small []*Game) {
	for _, g := range games {
		if width, height := g.Start.Size(); width*height <= playout.SmallArea {
			small = append(small, g)
		} else {
			large = append(large, g)
		}
	}
	return large, small
}

// CountMoves returns the number of moves in some games.
func CountMoves(games []*Game) (moves int) {
	for _, g := range games {
		moves += len(g.Moves)
	}
	return moves
}
