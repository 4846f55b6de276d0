package predict

import (
	"math"
	"slices"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/corpus"
)

// Tally counts how well moves were predicted.
type Tally struct {
	Games, Positions int
	// First and InFive count the moves that were the best guess, and among the best five.
	First, InFive int
	// Surprise sums the negative natural logarithms of the moves' chances.
	Surprise float64
}

// Add joins another tally to t.
func (t *Tally) Add(other Tally) {
	t.Games += other.Games
	t.Positions += other.Positions
	t.First += other.First
	t.InFive += other.InFive
	t.Surprise += other.Surprise
}

// Measure adds every move of a game, other than a pass, to a tally. The game ends at an
// illegal move or a suicide.
func (p *Predictor) Measure(g *corpus.Game, t *Tally) {
	t.Games++
	// Simple ko lets through the records that break a superko rule.
	played, err := baduk.NewGame(baduk.Setup{Board: g.Start, First: baduk.Black, Rules: baduk.Rules{Scoring: g.Scoring}, Komi: g.Komi})
	for i := 0; err == nil && i < len(g.Moves); i++ {
		m := g.Moves[i]
		if m.Point != baduk.Pass {
			t.count(p.Evaluate(played, m.Color).Guesses, m.Point)
		}
		err = played.Play(m)
	}
}

// count ranks a move among the guesses that are stones. Of equal guesses the earlier is
// the better.
func (t *Tally) count(guesses []Guess, move baduk.Point) {
	stones := guesses[:len(guesses)-1]
	at := slices.IndexFunc(stones, func(g Guess) bool { return g.Move == move })
	if at < 0 {
		return
	}
	chance, total, better := stones[at].Chance, 0.0, 0
	for i, g := range stones {
		total += g.Chance
		if g.Chance > chance || g.Chance == chance && i < at {
			better++
		}
	}
	t.Positions++
	t.Surprise -= math.Log(chance / total)
	if better == 0 {
		t.First++
	}
	if better < 5 {
		t.InFive++
	}
}
