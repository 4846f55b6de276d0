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
)

// Kinds lists them.
var Kinds = []game.MistakeKind{LifeAndDeath, Ladder, Atari, SmallAnswer, Endgame, game.OtherMistake}

const (
	// MinGroupStones is the fewest stones whose fate is a matter of life and death.
	MinGroupStones = 4
	// answerReach is the Manhattan distance within which a move answers the last.
	answerReach = 2
	// A move is elsewhere at a Manhattan distance of minElsewhere, or of elsewhereShare of the board if that is more.
	minElsewhere   = 4
	elsewhereShare = 0.4
)

// Kind returns the first kind whose definition fits.
func (c *Comparison) Kind() game.MistakeKind {
	if c.misreadsLadder() {
		return Ladder
	}
	inAtari := c.overlookedAtari()
	switch {
	case c.decidesLife(inAtari):
		return LifeAndDeath
	case len(inAtari) > 0:
		return Atari
	case c.answersSmallMove():
		return SmallAnswer
	case PhaseOf(&c.board) == game.Endgame:
		return Endgame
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

// answersSmallMove reports whether the move is beside the opponent's last, and the better one far from both.
func (c *Comparison) answersSmallMove() bool {
	last := c.lastPoint(c.mover.Other(), 1)
	played, better := c.played.move(0), c.better.move(0)
	if slices.Contains([]baduk.Point{last, played, better}, baduk.Pass) {
		return false
	}
	width, height := c.board.Size()
	far := max(minElsewhere, int(elsewhereShare*float64(max(width, height))))
	isElsewhere := grid.Distance(better, last) >= far && grid.Distance(better, played) >= far
	return grid.Distance(played, last) <= answerReach && isElsewhere
}
