package mistake

import (
	"slices"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/grid"
	"github.com/kishi/kishi/internal/game"
)

// The kinds of mistake.
const (
	LifeAndDeath game.MistakeKind = "life-and-death"
	Ladder       game.MistakeKind = "ladder"
	Atari        game.MistakeKind = "atari"
	SmallAnswer  game.MistakeKind = "small-answer"
	Endgame      game.MistakeKind = "endgame"
	Cut          game.MistakeKind = "cut"
	Tenuki       game.MistakeKind = "tenuki"
	WrongArea    game.MistakeKind = "wrong-area"
	LocalPlay    game.MistakeKind = "local-play"
)

// Kinds lists them.
var Kinds = []game.MistakeKind{
	LifeAndDeath, Ladder, Atari, SmallAnswer, Endgame, Cut, Tenuki, WrongArea, LocalPlay, game.OtherMistake,
}

const (
	// MinGroupStones is the fewest stones whose fate is a matter of life and death.
	MinGroupStones = 4
	// answerReach is the Manhattan distance within which a move answers the last.
	answerReach = 2
	// localReach is that within which two moves are tries at the same thing.
	localReach = 4
	// A move is elsewhere at a distance of minElsewhere, or of elsewhereShare of the board if that is more.
	minElsewhere   = 4
	elsewhereShare = 0.4
)

// Kind returns the first kind whose definition fits.
func (c *Comparison) Kind() game.MistakeKind {
	if c.misreadsLadder() {
		return Ladder
	}
	inAtari := c.overlookedAtari()
	played, better := c.played.move(0), c.better.move(0)
	switch {
	case c.decidesLife(inAtari):
		return LifeAndDeath
	case len(inAtari) > 0:
		return Atari
	case c.answersAlone(played, better):
		return SmallAnswer
	case PhaseOf(&c.board) == game.Endgame:
		return Endgame
	case c.overlooksCut():
		return Cut
	case c.answersAlone(better, played):
		return Tenuki
	case c.areInDifferentParts(played, better):
		return WrongArea
	case areWithin(localReach, played, better):
		return LocalPlay
	}
	return game.OtherMistake
}

// decidesLife reports whether a group changes hands, not counting some stones that are simply taken.
func (c *Comparison) decidesLife(taken []baduk.Point) bool {
	return slices.ContainsFunc(c.Groups(), func(g Group) bool {
		rest := slices.DeleteFunc(g.Stones(), func(p baduk.Point) bool { return slices.Contains(taken, p) })
		return len(rest) >= MinGroupStones
	})
}

// overlooksCut reports whether the better move cuts or connects, or the punishment cuts.
func (c *Comparison) overlooksCut() bool {
	isCut := func(p baduk.Point, of baduk.Color) bool {
		return p != baduk.Pass && grid.IsCuttingPoint(&c.board, p, of)
	}
	better := c.better.move(0)
	return isCut(better, c.mover) || isCut(better, c.mover.Other()) || isCut(c.played.move(1), c.mover)
}

// answersAlone reports whether a move is beside the opponent's last, and another far from both.
func (c *Comparison) answersAlone(answer, other baduk.Point) bool {
	last := c.lastPoint(c.mover.Other(), 1)
	if other == baduk.Pass || !areWithin(answerReach, answer, last) {
		return false
	}
	return min(grid.Distance(other, last), grid.Distance(other, answer)) >= c.far()
}

// areInDifferentParts reports whether two moves are far apart along one axis. Steps along
// both would part the two sides of a corner.
func (c *Comparison) areInDifferentParts(p, q baduk.Point) bool {
	if p == baduk.Pass || q == baduk.Pass {
		return false
	}
	px, py := p.XY()
	qx, qy := q.XY()
	return max(px-qx, qx-px, py-qy, qy-py) >= c.far()
}

// far is the distance at which a move is elsewhere.
func (c *Comparison) far() int {
	width, height := c.board.Size()
	return max(minElsewhere, int(elsewhereShare*float64(max(width, height))))
}

func areWithin(distance int, p, q baduk.Point) bool {
	return p != baduk.Pass && q != baduk.Pass && grid.Distance(p, q) <= distance
}
