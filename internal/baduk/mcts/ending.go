package mcts

import (
	"context"
	"math"
	"slices"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/playout"
)

// Ending a game. Ownership runs from -1 to 1.
const (
	// deadOwnership is how surely the opponent must have a chain's points for it
	// to be called dead, and sureOwnership how surely one side must have a point
	// for there to be nothing more to play for.
	deadOwnership = 0.25
	sureOwnership = 0.6
	// Once one point in passingShare holds a stone, one playout in passTrials
	// shows what a pass would lead to.
	passingShare = 5
	passTrials   = 16
	// judgePlayouts are played to find the dead stones.
	judgePlayouts = 1000
	// One point in spareShare may be undecided when the winner passes.
	spareShare = 10
	// passMargin is how much better than a pass a stone must look to be played on
	// a settled board, and a pass than any stone on an unsettled one.
	passMargin = 0.1

	resignWinrate  = 0.05
	resignPlayouts = 500
	// resignDoubt is the share of the undecided points that a player behind may
	// still hope for beyond the playouts' average.
	resignDoubt = 0.3
)

// dead returns the stones that the playouts lose, and whether the fate of every
// chain is clear.
func (o *outlook) dead(g *baduk.Game, b *playout.Board) (dead []baduk.Point, sure bool) {
	board, seen := g.Board(), map[baduk.Point]bool{}
	sure = true
	for p := range board.Points() {
		if board.At(p) == baduk.Empty || seen[p] {
			continue
		}
		chain, kept := board.Chain(p), 0.0
		for _, stone := range chain {
			seen[stone] = true
			kept += o.share(board.At(p), b.From(stone)) / float64(len(chain))
		}
		if kept < -deadOwnership {
			dead = append(dead, chain...)
		}
		sure = sure && math.Abs(kept) > sureOwnership
	}
	if g.Setup().Rules.AllAlive {
		return nil, sure && len(dead) == 0
	}
	return dead, sure
}

// DeadStones returns the stones that seldom survive when the game is played out
// with either side first. The same position always gives the same answer.
func DeadStones(ctx context.Context, g *baduk.Game) ([]baduk.Point, error) {
	var start, b playout.Board
	var o outlook
	var player playout.Player
	var random playout.Random
	var moves []playout.Point
	for _, first := range []baduk.Color{baduk.Black, baduk.White} {
		start.Load(g, first)
		for range judgePlayouts / 2 {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			b.CopyFrom(&start)
			moves = player.Finish(&b, playout.BuiltIn().For(b.Area()), &random, moves[:0])
			o.record(&b, 0)
		}
	}
	dead, _ := o.dead(g, &start)
	return dead, nil
}

// conclude returns the root's children with the move to play first, and whether
// to resign instead. The tree cannot tell when to pass: in a playout a pass loses
// only a move, and once the winner is clear that is nothing.
func (s *search) conclude(g *baduk.Game, searched, passed *outlook) (ranked []*node, resign bool) {
	ranked = s.ranked()
	pass := slices.IndexFunc(ranked, func(n *node) bool { return n.move == playout.Pass })
	if pass < 0 || len(ranked) == 1 {
		return ranked, false
	}
	stone := 0
	if pass == 0 {
		stone = 1
	}
	winrate := ranked[stone].own.winrate()

	best := stone
	if s.mayPass && s.finished(g, searched, passed, winrate) {
		best = pass
		ranked[pass].own.Add(passed.results) // the tree may never have tried it
	} else if pass == 0 && ranked[pass].own.winrate() > winrate+passMargin {
		best = pass
	}
	chosen := ranked[best]
	ranked = slices.Insert(slices.Delete(ranked, best, best+1), 0, chosen)
	return ranked, best != pass && winrate < resignWinrate && s.hopeless(g, searched)
}

// finished reports whether nothing is left to play for, given the winning chance
// after the best stone. Playouts alone can overlook how a group lives, and the
// search takes for granted that its side will kill, so the two must agree.
func (s *search) finished(g *baduk.Game, searched, passed *outlook, winrate float64) bool {
	b := &s.start
	dead, sure := passed.dead(g, b)
	deadInSearch, sureInSearch := searched.dead(g, b)
	count, err := g.Count(dead)
	if err != nil || !slices.Equal(dead, deadInSearch) {
		return false
	}
	open, doubtful := 0, 0
	for _, p := range b.Empties() {
		if owner := count.Territory.At(b.To(p)); owner == baduk.Empty && b.Safe(p) && !b.IsEye(p) {
			open++
		} else if owner != baduk.Empty && passed.share(owner, p) < sureOwnership {
			doubtful++
		}
	}
	winning, moves := count.Lead()*s.sign > 0, g.Moves()
	mostlyDecided := open+doubtful <= b.Area()/spareShare

	// A pass in answer to a pass ends the game as counted, so take the win.
	if n := len(moves); n > 0 && moves[n-1] == (baduk.Move{Color: b.ToMove().Other()}) && winning {
		return mostlyDecided
	}
	if open > 0 || winrate > winrateOf(passed.results)+passMargin {
		return false
	}
	// Making sure costs nothing by area, but by territory a point for each stone.
	return sure && sureInSearch && doubtful == 0 || g.Setup().Rules.Scoring == baduk.Territory && winning && mostlyDecided
}

// hopeless reports whether the side to move is behind by more than it can
// recover. Early in a game, and so with a handicap, too much is undecided for that.
func (s *search) hopeless(g *baduk.Game, o *outlook) bool {
	board, undecided := g.Board(), 0.0
	for p := range board.Points() {
		undecided += 1 - math.Abs(o.share(baduk.Black, s.start.From(p)))
	}
	deficit := -s.sign * o.leads / float64(o.playouts)
	return o.playouts >= resignPlayouts && len(g.Moves()) > s.start.Area()/3 && deficit > resignDoubt*undecided
}
