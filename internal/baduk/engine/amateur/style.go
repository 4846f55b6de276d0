package amateur

import (
	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/game"
)

// Style is how a rank plays.
type Style struct {
	// Skill is the exponent of the masters' policy, and Habit the weight of a move's appeal.
	Skill, Habit float64
	// BlindSpots is the share of the easily missed moves that the player does not see.
	BlindSpots float64
	// LadderMisreads is the chance, at each step of a ladder, that the player goes on whether or not it works.
	LadderMisreads float64
	// ResignMargin is the share of the board by which the player must be lost to resign.
	ResignMargin float64
}

// knots are the styles that were calibrated, weakest first. The ranks between them are interpolated.
var knots = []struct {
	rank  game.Rank
	style Style
}{
	{1, Style{Skill: 0.36, Habit: 1, BlindSpots: 0.36, LadderMisreads: 0.6, ResignMargin: 0.2}},
	{5, Style{Skill: 0.42, Habit: 0.92, BlindSpots: 0.32, LadderMisreads: 0.4, ResignMargin: 0.17}},
	{9, Style{Skill: 0.49, Habit: 0.84, BlindSpots: 0.28, LadderMisreads: 0.22, ResignMargin: 0.14}},
	{13, Style{Skill: 0.58, Habit: 0.76, BlindSpots: 0.23, LadderMisreads: 0.1, ResignMargin: 0.1}},
	{17, Style{Skill: 0.72, Habit: 0.66, BlindSpots: 0.16, LadderMisreads: 0.03, ResignMargin: 0.06}},
	{21, Style{Skill: 1, Habit: 0.5, BlindSpots: 0.07, ResignMargin: 0.04}},
}

// StyleOf returns a rank's style.
func StyleOf(rank game.Rank) Style {
	i := 1
	for i < len(knots)-1 && knots[i].rank < rank {
		i++
	}
	below, above := knots[i-1], knots[i]
	return below.style.towards(above.style, float64(rank-below.rank)/float64(above.rank-below.rank))
}

// towards interpolates linearly.
func (s Style) towards(other Style, share float64) Style {
	between := func(a, b float64) float64 { return a + share*(b-a) }
	return Style{
		Skill:          between(s.Skill, other.Skill),
		Habit:          between(s.Habit, other.Habit),
		BlindSpots:     between(s.BlindSpots, other.BlindSpots),
		LadderMisreads: between(s.LadderMisreads, other.LadderMisreads),
		ResignMargin:   between(s.ResignMargin, other.ResignMargin),
	}
}

// Everybody has learned to open in the corners and along the sides, so a game begins in a style near
// openingStyle, which fades out until one point in openingDivisor holds a stone.
var openingStyle = Style{Skill: 1, Habit: 0.2}

const openingDivisor = 8

// openingShare is 1 on an empty board, and 0 after the opening.
func openingShare(b *baduk.Board) float64 {
	stones := 0
	for p := range b.Points() {
		if b.At(p) != baduk.Empty {
			stones++
		}
	}
	width, height := b.Size()
	return max(1-float64(stones*openingDivisor)/float64(width*height), 0)
}
