package amateur

import "github.com/kishi/kishi/internal/game"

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
	{1, Style{Skill: 0.41, Habit: 1.35, BlindSpots: 0.46, LadderMisreads: 0.5, ResignMargin: 0.2}},
	{5, Style{Skill: 0.48, Habit: 1.28, BlindSpots: 0.4, LadderMisreads: 0.36, ResignMargin: 0.17}},
	{9, Style{Skill: 0.55, Habit: 1.21, BlindSpots: 0.35, LadderMisreads: 0.22, ResignMargin: 0.14}},
	{13, Style{Skill: 0.64, Habit: 1.13, BlindSpots: 0.28, LadderMisreads: 0.11, ResignMargin: 0.1}},
	{17, Style{Skill: 0.79, Habit: 1.02, BlindSpots: 0.19, LadderMisreads: 0.03, ResignMargin: 0.06}},
	{21, Style{Skill: 1.1, Habit: 0.75, BlindSpots: 0.08, ResignMargin: 0.04}},
}

// StyleOf returns a rank's style.
func StyleOf(rank game.Rank) Style {
	i := 1
	for i < len(knots)-1 && knots[i].rank < rank {
		i++
	}
	below, above := knots[i-1], knots[i]
	share := float64(rank-below.rank) / float64(above.rank-below.rank)
	between := func(a, b float64) float64 { return a + share*(b-a) }
	return Style{
		Skill:          between(below.style.Skill, above.style.Skill),
		Habit:          between(below.style.Habit, above.style.Habit),
		BlindSpots:     between(below.style.BlindSpots, above.style.BlindSpots),
		LadderMisreads: between(below.style.LadderMisreads, above.style.LadderMisreads),
		ResignMargin:   between(below.style.ResignMargin, above.style.ResignMargin),
	}
}
