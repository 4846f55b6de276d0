package gogame

import (
	"slices"

	"github.com/kishi/kishi/internal/baduk/engine/amateur"
	"github.com/kishi/kishi/internal/baduk/network/predict"
	"github.com/kishi/kishi/internal/game"
)

// RankedSetup implements [game.RankedGame].
func (Game) RankedSetup() game.Setup { return game.Setup{"size": "19"} }

// Imitate implements [game.Imitator].
func (e *engine) Imitate(s game.State, only []string, rank game.Rank, seed uint64) game.Analysis {
	st := s.(*state)
	prediction := e.predictPerson(st, rank, seed)
	a := rankGuesses(prediction, only, func(g predict.Guess) float64 { return g.Probability })
	unplayed := slices.IndexFunc(a.Candidates, func(c game.Candidate) bool { return c.Prior == 0 })
	if unplayed > 0 {
		a.Candidates = a.Candidates[:unplayed]
	}
	a.Resign = a.Best != game.Pass && shouldResign(st.game, prediction, amateur.StyleOf(rank).ResignMargin)
	return a
}

// predictPerson is the move chooser of the ranks: it gives each legal move the chance that a person of
// the rank plays it. Without a human-imitation network that is package amateur's model, which keeps to
// the built-in network, since it was calibrated on that.
func (e *engine) predictPerson(s *state, rank game.Rank, seed uint64) predict.Prediction {
	if human := e.custom.Network.Human(); human != nil {
		return amateur.PredictByNetwork(s.game, s.toMove, human, rank)
	}
	return amateur.Predict(s.game, s.toMove, amateur.StyleOf(rank), seed)
}
