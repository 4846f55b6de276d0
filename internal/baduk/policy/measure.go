package policy

import (
	"math"

	"github.com/kishi/kishi/internal/baduk/corpus"
	"github.com/kishi/kishi/internal/baduk/playout"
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
	*t = Tally{t.Games + other.Games, t.Positions + other.Positions, t.First + other.First, t.InFive + other.InFive, t.Surprise + other.Surprise}
}

// Measure adds every move of a game, other than a pass, to a tally. A guess that ties
// with the move played counts as better if it lies lower or further left.
func (p *Predictor) Measure(g *corpus.Game, t *Tally) {
	var r corpus.Replay
	var room [playout.Cells]playout.Point
	t.Games++
	for r.Start(g); r.Next(); {
		guesses := p.Guess(&r.Board, legal(&r.Board, room[:0]))
		var played Guess
		for _, guess := range guesses {
			if guess.Move == r.Move {
				played = guess
			}
		}
		better := 0
		for _, guess := range guesses {
			better += flag(guess.Chance > played.Chance || guess.Chance == played.Chance && guess.Move < played.Move)
		}
		t.Positions++
		t.First += flag(better == 0)
		t.InFive += flag(better < 5)
		t.Surprise -= math.Log(float64(played.Chance))
	}
}
