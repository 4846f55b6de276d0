package puct

import (
	"cmp"
	"context"
	"math"
	"slices"
	"time"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/network/position"
	"github.com/kishi/kishi/internal/baduk/scoring"
)

// deadStones returns the chains that go to the opponent, given how surely Black has each point.
func deadStones(g *baduk.Game, blacks func(baduk.Point) float64) (dead []baduk.Point) {
	if g.Setup().Rules.AllAlive {
		return nil
	}
	board, seen := g.Board(), map[baduk.Point]bool{}
	for p := range board.Points() {
		if board.At(p) == baduk.Empty || seen[p] {
			continue
		}
		chain, kept := board.Chain(p), 0.0
		for _, stone := range chain {
			seen[stone], kept = true, kept+float64(position.Sign(board.At(p)))*blacks(stone)
		}
		if kept < -deadOwnership*float64(len(chain)) {
			dead = append(dead, chain...)
		}
	}
	return dead
}

// conclude puts the move to play first, and says whether to resign instead. The tree
// alone cannot tell when to pass. By area a needless stone costs nothing, and the
// networks learned from games that went on until every dead stone was taken; nor do
// they mind a count with open borders.
func (s *search) conclude(ranked []option) (_ []option, resign bool) {
	pass := slices.IndexFunc(ranked, func(o option) bool { return o.move == s.pass })
	if pass < 0 || len(ranked) == 1 || pass > 0 && !s.ending {
		return ranked, len(ranked) > 1 && s.hopeless(ranked[0])
	}
	// The search's own view of the dead is at hand, but the count will use the judge's.
	c := s.count(deadStones(s.game, s.blacks))
	chosen := s.passOrPlay(ranked, pass, c)
	if chosen == pass {
		if dead, err := s.judge(); err == nil {
			c = s.count(dead)
			if s.timeToCount() {
				c.lead = s.finalLead(dead)
			}
			chosen = s.passOrPlay(ranked, pass, c)
		}
	}
	if o := &ranked[pass]; chosen == pass && c.sure && s.answering {
		o.stats = exact(c.lead)
	}
	resign = !(chosen == pass && c.sure) && s.hopeless(ranked[chosen])
	return promote(ranked, chosen), resign
}

// judge returns the stones that the count will call dead, unless the time runs out first.
func (s *search) judge() ([]baduk.Point, error) {
	ctx := s.ctx
	if s.budget.Limit > 0 {
		var cancel func()
		ctx, cancel = context.WithDeadline(ctx, s.began.Add(s.budget.Limit-s.workers[0].each))
		defer cancel()
	}
	return scoring.Judge(ctx, s.game, s.workers[0].evaluator)
}

// timeToCount reports whether the clock can bear the whole count, which cannot be stopped.
func (s *search) timeToCount() bool {
	longest := max(time.Duration(s.pass)*countTimeForPoint, countEvaluations*s.workers[0].each)
	return s.limits.Clock == nil || time.Since(s.began)+longest < s.budget.Limit
}

func (s *search) blacks(point baduk.Point) float64 {
	return float64(position.Sign(s.side)) * s.ownership(s.workers[0].position.MoveAt(point))
}

// passOrPlay returns the index of the move to play.
func (s *search) passOrPlay(ranked []option, pass int, c reckoning) int {
	stone := 0
	if pass == 0 {
		stone = 1
	}
	// The network's lead is the noisier the larger it is, and its ownership is not.
	noise := leadNoise * math.Abs(ranked[0].lead)
	within := func(o *option, points float64) bool {
		return o.tried() && o.lead >= ranked[0].lead-points-noise && o.winrate() >= ranked[0].winrate()-freeChance
	}
	keepsResult := float64(1+cmp.Compare(c.lead, 0))/2 >= ranked[stone].winrate()-fairChance
	keepsLead := c.lead >= ranked[stone].lead-fairPoints-noise
	// If the opponent could gain by playing on, a group lives only while it is our move.
	unsettled := ranked[pass].lead < ranked[stone].lead-fairPoints-noise
	quiet := c.hope < fairPoints
	fair := c.sure && (quiet && len(c.open) == 0 || keepsResult && (keepsLead || quiet && within(&ranked[pass], freePoints)))
	switch {
	case !s.answering && s.hardlyBegun() && s.workers[0].position.Safe(ranked[stone].move):
		return stone
	case pass > 0 && !(fair && (s.answering && !unsettled || within(&ranked[pass], freePoints))):
		return stone
	case fair && s.answering && s.setup.Rules.Scoring == baduk.Territory:
		return pass
	}
	// Nothing is left to gain, but a stone that costs little may make the count plain.
	tidy := slices.IndexFunc(ranked, func(o option) bool {
		if fair {
			return slices.Contains(c.open, o.move) && within(&o, freePoints)
		}
		return o.move != s.pass && within(&o, freePoints) || slices.Contains(c.open, o.move) && within(&o, fairPoints)
	})
	switch {
	case tidy >= 0:
		return tidy
	case pass > 0 && len(c.open) > 0, s.answering && !fair && !keepsResult:
		return stone
	}
	return pass
}

// hardlyBegun reports whether it is too early to pass first, however hopeless a handicap
// makes the game. On a tiny board it may be right at any time.
func (s *search) hardlyBegun() bool {
	board, stones := s.game.Board(), 0
	for p := range board.Points() {
		if board.At(p) != baduk.Empty {
			stones++
		}
	}
	return s.pass > tinyBoard && max(stones, len(s.game.Moves()))*earlyShare < int(s.pass)
}

// reckoning is how the game would be counted if it ended now.
type reckoning struct {
	lead float64         // of the side to move
	open []position.Move // the points that are nobody's, and that it could still fill
	sure bool            // the search agrees on every point that is counted
	hope float64         // the points that the search expects it to win from the opponent
}

func (s *search) count(dead []baduk.Point) reckoning {
	count, err := s.game.Count(dead)
	if err != nil {
		panic(err) // the dead are stones of this board
	}
	board, p := s.game.Board(), &s.workers[0].position
	c := reckoning{lead: float64(position.Sign(s.side)) * count.Lead(), sure: true}
	for point := range board.Points() {
		m, owner := p.MoveAt(point), count.Territory.At(point)
		if owner == baduk.Empty && !slices.Contains(dead, point) {
			owner = board.At(point)
		}
		if owner == baduk.Empty {
			if p.Safe(m) {
				c.open = append(c.open, m)
			}
			continue
		}
		c.sure = c.sure && float64(position.Sign(owner))*s.blacks(point) >= sureOwnership
		if owner != s.side {
			c.hope += max(1+s.ownership(m)-ownershipNoise, 0)
		}
	}
	return c
}

// finalLead returns the lead of the side to move as it would be scored after two passes.
// By territory that also charges for defences left unplayed, and leaves out eyes in seki.
func (s *search) finalLead(dead []baduk.Point) float64 {
	count, err := scoring.AfterPasses(s.game, scoring.Next(s.game, s.side), dead)
	if err != nil {
		panic(err) // the dead are stones of this board
	}
	return float64(position.Sign(s.side)) * count.Lead()
}

// hopeless reports whether the side to move is behind by more than it can recover.
// Early in a game, and so with a handicap, too much is undecided for that, and a close
// game is played out.
func (s *search) hopeless(best option) bool {
	deficit, area := -best.lead, float64(s.pass)
	return best.tried() && best.winrate() < resignWinrate && float64(len(s.game.Moves())) > area/earlyShare &&
		deficit > max(resignDoubt*s.undecided(), resignPoints*math.Sqrt(area))
}
