package mcts

import (
	"context"
	"slices"
	"sync"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/network"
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
)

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
	plainLead    float64 // Black's, on that territory
	// open are the neutral points, and doubtful counts those of a territory that a pass puts in doubt.
	open      []baduk.Point
	doubtful  int
	late      bool           // little is left open
	answering bool           // the opponent has just passed
	verdict   func() verdict // judge, at most once
}

// verdict is the result of ending the game now.
type verdict struct {
	settle.Result
	dead   []baduk.Point
	agreed bool // the search can accept the dead
}

// mayEnd reports whether the search so far would ask the judge.
func (s *search) mayEnd(g *baduk.Game, searched, passed *outlook) bool {
	stones := slices.DeleteFunc(s.ranked(), func(n *node) bool { return n.move == playout.Pass })
	e := &ending{search: s, game: g, searched: searched, passed: passed}
	return len(stones) > 0 && !e.playsOn(e.survey(stones))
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
	e.verdict = sync.OnceValue(func() verdict { return e.judge(ctx) })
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

// survey finds what is left to play for, and returns the stone that the search prefers.
func (e *ending) survey(stones []*node) *node {
	b := &e.start
	e.dead, e.unsure = e.searched.dead(e.game, b)
	plain, _ := e.game.Count(e.removed(e.dead)) // they are stones of this board
	e.territory, e.plainLead = plain.Territory, plain.Lead()
	for _, p := range b.Empties() {
		if owner := e.owner(p); owner == baduk.Empty && b.Safe(p) && !b.IsEye(p) {
			e.open = append(e.open, b.To(p))
		} else if owner != baduk.Empty && e.passed.share(owner, p) < sureOwnership {
			e.doubtful++
		}
	}
	moves := e.game.Moves()
	e.answering = len(moves) > 0 && moves[len(moves)-1] == baduk.Move{Color: b.ToMove().Other()}
	e.late = len(e.open)+e.doubtful <= max(b.Area()/spareShare, fewNeutral)
	return e.leastIdle(stones)
}

// removed returns those of the dead stones that the rules take off.
func (e *ending) removed(dead []baduk.Point) []baduk.Point {
	if e.game.Setup().Rules.AllAlive {
		return nil
	}
	return dead
}

// playsOn reports whether a move needs no count: much is open, or it is on a border that is.
func (e *ending) playsOn(best *node) bool {
	if e.answering {
		return !e.late && !e.costsAPoint(best)
	}
	return !e.late || e.owner(best.move) == baduk.Empty && len(e.open) > fewNeutral || e.parries(best)
}

// costsAPoint reports whether a move fills territory, which the tree, counting area, does not feel.
func (e *ending) costsAPoint(n *node) bool {
	return e.game.Setup().Rules.Scoring == baduk.Territory && e.owner(n.move) == e.start.ToMove()
}

// choose returns the stone to play, or nil to pass.
func (e *ending) choose(stones []*node) *node {
	// Step 1. Play on while the game is not over.
	b, side, best := &e.start, e.start.ToMove(), e.survey(stones)
	if e.playsOn(best) {
		return best
	}

	// Step 2. Count the game as it would be counted after two passes. The winner has no
	// need to try anything in the opponent's territory, whatever the playouts hope for.
	count := e.verdict()
	winning, invading := count.Lead()*e.sign > 0, e.owner(best.move) == side.Other()
	winrate, gain := stones[0].own.winrate(), e.sign*(e.searched.leadAfter(stones[0].move)-e.passed.lead())
	switch {
	case e.answering && winning && e.plainLead*e.sign > 0 && (count.agreed || e.costsAPoint(best)):
		return nil // which takes the win, even on a server that closes no border
	case !count.agreed || !e.late:
		return best
	case invading && !winning && gain > passPoints && winrate > invadingWinrate:
		return best
	case !invading && (gain > passPoints || gain > idlePoints && winrate > winrateOf(e.passed.results)+passMargin):
		return best
	}

	// Step 3. Fill the neutral points, and defend where that makes it necessary. The count
	// gave the first of those moves to an opponent who has passed it up.
	if settle.Next(e.game, side) != side {
		count.Result, _ = settle.AfterPasses(e.game, side, count.dead)
	}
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
	if slices.ContainsFunc(e.open, unfinished) && e.owner(best.move) == baduk.Empty || e.game.Setup().Rules.AllAlive && len(e.dead) > 0 ||
		!winning && winrate > invadingWinrate && len(e.unsure)+e.doubtful > 0 {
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

// judge counts with the dead stones that the judge would list. With no time for the
// judge, the search's own are agreed only if they are beyond doubt.
func (e *ending) judge(ctx context.Context) verdict {
	dead, err := settle.Judge(ctx, e.game, network.BuiltIn().NewEvaluator())
	agreed := true
	if err != nil {
		afterPass, unsure := e.passed.dead(e.game, &e.start)
		dead, agreed = e.dead, len(e.unsure)+len(unsure) == 0 && slices.Equal(e.dead, afterPass)
	}
	// The search may see how to save or kill stones that the judge gives up or lets live.
	board, side := e.game.Board(), e.start.ToMove()
	for _, p := range e.removed(slices.Concat(dead, e.dead)) {
		ours, judged := board.At(p) == side, slices.Contains(dead, p)
		if judged != slices.Contains(e.dead, p) && (judged == ours || !slices.Contains(e.unsure, p)) {
			agreed = false
		}
	}
	dead = e.removed(dead)
	count, _ := settle.AfterPasses(e.game, settle.Next(e.game, side), dead) // they are stones of this board
	return verdict{count, dead, agreed}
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
