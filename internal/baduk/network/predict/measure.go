package predict

import (
	"iter"
	"math"
	"slices"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/corpus"
)

// Tally counts how well moves were predicted.
type Tally struct {
	Games, Positions int
	// Top1 and Top5 count the moves that were the best guess, and among the best five.
	Top1, Top5 int
	// LogLoss sums the negative natural logarithms of the moves' probabilities.
	LogLoss float64
}

// Add joins another tally to t.
func (t *Tally) Add(other Tally) {
	t.Games += other.Games
	t.Positions += other.Positions
	t.Top1 += other.Top1
	t.Top5 += other.Top5
	t.LogLoss += other.LogLoss
}

// Policy gives the probabilities of moves.
type Policy interface {
	// Guesses has every legal move, in rows from the top left, and then the pass.
	Guesses(g *baduk.Game, side baduk.Color) []Guess
}

// Measure adds the moves of a game, as [Stones] has them, to the tally.
func (t *Tally) Measure(p Policy, g *corpus.Game) {
	t.Games++
	for played, move := range Stones(g) {
		t.count(p.Guesses(played, move.Color), move.Point)
	}
}

// Stones yields every move of a record but the passes, with the game before it, which is good
// only until the next. The last may be an illegal move or a suicide, at which the game ends.
func Stones(g *corpus.Game) iter.Seq2[*baduk.Game, baduk.Move] {
	return func(yield func(*baduk.Game, baduk.Move) bool) {
		// Simple ko lets through the records that break a superko rule.
		rules := baduk.Rules{Scoring: g.Scoring}
		played, err := baduk.NewGame(baduk.Setup{Board: g.Start, First: baduk.Black, Rules: rules, Komi: g.Komi})
		for i := 0; err == nil && i < len(g.Moves); i++ {
			move := g.Moves[i]
			if move.Point != baduk.Pass && !yield(played, move) {
				return
			}
			err = played.Play(move)
		}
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

	chance := stones[at].Probability
	total := 0.0
	better := 0
	for i, g := range stones {
		total += g.Probability
		winsTie := g.Probability == chance && i < at
		if g.Probability > chance || winsTie {
			better++
		}
	}

	t.Positions++
	t.LogLoss -= math.Log(chance / total)
	if better == 0 {
		t.Top1++
	}
	if better < 5 {
		t.Top5++
	}
}
