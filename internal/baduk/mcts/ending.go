package mcts

import (
	"context"
	"math"
	"slices"
	"sync"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/playout"
	"github.com/kishi/kishi/internal/baduk/settle"
)

// Ending a game. Ownership runs from -1 to 1.
const (
	// sureOwnership is how surely one side must have a point for there to be nothing more
	// to play for, and idleOwnership for a stone of its own there to be a waste.
	sureOwnership = 0.6
	idleOwnership = 0.8
	// Once one point in passingShare holds a stone, one playout in passTrials
	// shows what a pass would lead to.
	passingShare = 5
	passTrials   = 16
	// One point in spareShare may be undecided when the winner passes.
	spareShare = 10
	// fewNeutral is the most neutral points that may all be those of a seki.
	fewNeutral = 6
	// passMargin is how much better than a pass a stone must look to be played on
	// a settled board, and a pass than any stone on an unsettled one.
	passMargin = 0.05
	// passPoints is the same in points: a lead is worth keeping though the game is won.
	passPoints = 3
	// A stone in the mover's own territory gives way to a move with at least leastVisits
	// that is within idleMargin of its winning chance and idlePoints of its lead.
	leastVisits = 8
	idleMargin  = 0.03
	idlePoints  = 1.5
	// A stone in the mover's territory is ignored if that is held with harmlessOwnership
	// even so. A move within answerDistance of it is an answer.
	harmlessOwnership = 0.92
	answerDistance    = 3
	// invadingWinrate is the least chance for which the loser of a finished game tries something.
	invadingWinrate = 0.3

	resignWinrate  = 0.05
	resignPlayouts = 500
	// resignDoubt is the share of the undecided points that a player behind may
	// still hope for beyond the playouts' average. A game within resignPoints for each
	// line of the board is played to its end.
	resignDoubt  = 0.3
	resignPoints = 0.25
	// Playouts win a few lost games by the opponent's blunders. So up to routWinrate it also
	// resigns when behind by all that is undecided, and by one point in routShare.
	routWinrate = 0.12
	routShare   = 4
)

// dead returns the stones that the playouts lose, in the order of the board, and those
// whose fate they leave open.
func (o *outlook) dead(g *baduk.Game, b *playout.Board) (dead, unsure []baduk.Point) {
	board, kept := g.Board(), map[baduk.Point]float64{}
	for p := range board.Points() {
		if board.At(p) == baduk.Empty {
			continue
		}
		if _, known := kept[p]; !known {
			chain, sum := board.Chain(p), 0.0
			for _, stone := range chain {
				sum += o.share(board.At(p), b.From(stone))
			}
			for _, stone := range chain {
				kept[stone] = sum / float64(len(chain))
			}
		}
		if kept[p] < 0 {
			dead = append(dead, p)
		}
		if math.Abs(kept[p]) < sureOwnership {
			unsure = append(unsure, p)
		}
	}
	return dead, unsure
}

// ending is the choice of a move late in a game, where the tree is a poor guide: in a
// playout a pass or a needless stone loses only a move, and once the winner is clear that
// is nothing.
type ending struct {
	*search
	game             *baduk.Game
	searched, passed *outlook
	// dead and unsure are as the search sees them, and territory follows from them.
	dead, unsure []baduk.Point
	territory    baduk.Board
	late         bool                         // little is left open
	count        func() (settle.Result, bool) // judge, at most once
}

// conclude returns the root's children with the move to play first, and whether to resign
// instead. Under a clock it keeps within the move's time.
func (s *search) conclude(ctx context.Context, g *baduk.Game, searched, passed *outlook, timed bool) (ranked []*node, resign bool) {
	ranked = s.ranked()
	i := slices.IndexFunc(ranked, func(n *node) bool { return n.move == playout.Pass })
	if i < 0 || len(ranked) == 1 {
		return ranked, false
	}
	pass, stones := ranked[i], slices.Delete(slices.Clone(ranked), i, i+1)
	best, winrate := stones[0], stones[0].own.winrate()
	if timed {
		var cancel context.CancelFunc
		ctx, cancel = context.WithDeadline(ctx, s.began.Add(s.budget.Limit))
		defer cancel()
	}
	e := &ending{search: s, game: g, searched: searched, passed: passed}
	e.count = sync.OnceValues(func() (settle.Result, bool) { return e.judge(ctx) })
	if s.mayPass {
		if best = e.choose(stones); best == nil {
			best = pass
			pass.own.Add(passed.results) // the tree may never have tried it
		}
	}
	if i == 0 && pass.own.winrate() > winrate+passMargin {
		best = pass
	}
	ranked = slices.Insert(slices.DeleteFunc(ranked, func(n *node) bool { return n == best }), 0, best)
	return ranked, best != pass && e.hopeless(winrate)
}

// choose returns the stone to play, or nil to pass.
func (e *ending) choose(stones []*node) *node {
	b, allAlive := &e.start, e.game.Setup().Rules.AllAlive
	e.dead, e.unsure = e.searched.dead(e.game, b)
	removed := e.dead
	if allAlive {
		removed = nil
	}
	plain, _ := e.game.Count(removed) // they are stones of this board
	e.territory = plain.Territory
	best := e.leastIdle(stones)

	// Step 1. Play on while much is open, or the move is on a border that is.
	var open []baduk.Point
	doubtful := 0
	for _, p := range b.Empties() {
		if owner := e.owner(p); owner == baduk.Empty && b.Safe(p) && !b.IsEye(p) {
			open = append(open, b.To(p))
		} else if owner != baduk.Empty && e.passed.share(owner, p) < sureOwnership {
			doubtful++
		}
	}
	side, moves := b.ToMove(), e.game.Moves()
	answering := len(moves) > 0 && moves[len(moves)-1] == baduk.Move{Color: side.Other()}
	e.late = len(open)+doubtful <= max(b.Area()/spareShare, fewNeutral)
	if !e.late || !answering && (e.owner(best.move) == baduk.Empty && len(open) > fewNeutral || e.parries(best)) {
		return best
	}

	// Step 2. Count the game as it would be counted after two passes. The winner has no
	// need to try anything in the opponent's territory, whatever the playouts hope for.
	count, agreed := e.count()
	winning, invading := count.Lead()*e.sign > 0, e.owner(best.move) == side.Other()
	winrate, gain := stones[0].own.winrate(), e.sign*(e.searched.leadAfter(stones[0].move)-e.passed.lead())
	switch {
	case !agreed:
		return best
	case answering && winning && plain.Lead()*e.sign > 0:
		return nil // which takes the win, even on a server that closes no border
	case invading && !winning && gain > passPoints && winrate > invadingWinrate:
		return best
	case !invading && (gain > passPoints || gain > idlePoints && winrate > winrateOf(e.passed.results)+passMargin):
		return best
	}

	// Step 3. Fill the neutral points, and defend where that makes it necessary.
	if i := slices.IndexFunc(count.Moves, func(m baduk.Move) bool { return m.Color == side }); i >= 0 {
		p := b.From(count.Moves[i].Point)
		next := slices.IndexFunc(stones, func(n *node) bool { return n.move == p })
		if next < 0 || e.owner(best.move) == baduk.Empty && e.owner(p) == baduk.Empty {
			return best
		} else if i == 0 || e.owner(p) == baduk.Empty && b.Safe(p) {
			return stones[next]
		}
	}
	unfinished := func(p baduk.Point) bool {
		around := b.Neighbours(b.From(p))
		return !slices.ContainsFunc(count.Moves, func(m baduk.Move) bool { return m.Point == p }) &&
			!slices.ContainsFunc(around[:], func(n playout.Point) bool { return b.At(n) != baduk.Empty && slices.Contains(count.Seki, b.To(n)) })
	}
	if slices.ContainsFunc(open, unfinished) && e.owner(best.move) == baduk.Empty || allAlive && len(e.dead) > 0 ||
		!winning && winrate > invadingWinrate && len(e.unsure)+doubtful > 0 {
		return best
	}
	return nil
}

func (e *ending) owner(p playout.Point) baduk.Color { return e.territory.At(e.start.To(p)) }

// parries reports whether a move answers a stone just played in the mover's territory, of
// which some playouts make something. They would make more if they followed it up at once.
func (e *ending) parries(n *node) bool {
	b, side := &e.start, e.start.ToMove()
	x, y := b.To(n.move).XY()
	lastX, lastY := b.To(b.Last()).XY()
	return b.Last() != playout.Pass && e.owner(b.Last()) == side && max(x-lastX, lastX-x)+max(y-lastY, lastY-y) <= answerDistance &&
		min(e.passed.share(side, b.Last()), e.passed.share(side, n.move)) < harmlessOwnership
}

// judge returns the result of ending the game now, with the dead stones that the judge
// would list, and whether the search can accept those. With no time for the judge, the
// search's own must be beyond doubt.
func (e *ending) judge(ctx context.Context) (count settle.Result, agreed bool) {
	dead, err := settle.Judge(ctx, e.game)
	if err != nil {
		afterPass, unsure := e.passed.dead(e.game, &e.start)
		if dead = e.dead; len(e.unsure)+len(unsure) > 0 || !slices.Equal(dead, afterPass) {
			return count, false
		}
	}
	if e.game.Setup().Rules.AllAlive {
		dead = nil
	} else {
		// The search may see how to save or kill stones that the judge gives up or lets live.
		board := e.game.Board()
		for _, p := range slices.Concat(dead, e.dead) {
			ours, judged := board.At(p) == e.start.ToMove(), slices.Contains(dead, p)
			if judged != slices.Contains(e.dead, p) && (judged == ours || !slices.Contains(e.unsure, p)) {
				return count, false
			}
		}
	}
	over, side := e.game.Clone(), e.start.ToMove()
	for _, c := range [...]baduk.Color{side, side.Other()} {
		_ = over.Play(baduk.Move{Color: c}) // a pass is always legal
	}
	count, err = settle.Count(over, side, dead)
	return count, err == nil
}

// idle reports whether a move is inside territory that the mover keeps even by passing.
func (e *ending) idle(n *node) bool {
	side := e.start.ToMove()
	return e.owner(n.move) == side && e.passed.share(side, n.move) > idleOwnership
}

// worse reports whether the search has found one move to be worse than another.
func (e *ending) worse(n, than *node) bool {
	lost := e.sign * (e.searched.leadAfter(than.move) - e.searched.leadAfter(n.move))
	return n.own.visits() >= leastVisits && (n.own.winrate() < than.own.winrate()-idleMargin || lost > idlePoints)
}

// leastIdle returns the first of the stones, unless it is idle and another does as well.
func (e *ending) leastIdle(stones []*node) *node {
	if e.idle(stones[0]) {
		for _, n := range stones[1:] {
			if n.own.visits() >= leastVisits && e.owner(n.move) == baduk.Empty && !e.worse(n, stones[0]) {
				return n
			}
		}
	}
	return stones[0]
}

// hopeless reports whether the side to move is behind by more than it can
// recover. Early in a game, and so with a handicap, too much is undecided for that.
func (e *ending) hopeless(winrate float64) bool {
	if winrate >= routWinrate {
		return false
	}
	board, undecided := e.game.Board(), 0.0
	for p := range board.Points() {
		undecided += 1 - math.Abs(e.searched.share(baduk.Black, e.start.From(p)))
	}
	narrow := resignPoints * math.Sqrt(float64(e.start.Area()))
	least := max(resignDoubt*undecided, narrow)
	if winrate >= resignWinrate {
		least = max(undecided, float64(e.start.Area())/routShare)
	}
	if e.searched.playouts < resignPlayouts || len(e.game.Moves()) <= e.start.Area()/3 || -e.sign*e.searched.lead() <= least {
		return false
	}
	if !e.late {
		return true
	}
	count, agreed := e.count()
	return !agreed || -e.sign*count.Lead() > narrow
}
