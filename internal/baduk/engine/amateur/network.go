package amateur

import (
	"math"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/network"
	"github.com/kishi/kishi/internal/baduk/network/position"
	"github.com/kishi/kishi/internal/baduk/network/predict"
	"github.com/kishi/kishi/internal/game"
)

// As in KataGo's example of a human opponent, a temperature damps the moves below dampedPolicy.
const (
	dampedPolicy       = 0.01
	dampingTemperature = 0.7
)

// PredictByNetwork is [Predict] with the stones' shares from a human-imitation network. People pass
// and resign erratically, so the pass and the lead are still the built-in network's.
func PredictByNetwork(g *baduk.Game, side baduk.Color, human *network.Network, rank game.Rank) predict.Prediction {
	profile, err := position.ParseProfile("rank_" + rank.String())
	if err != nil {
		panic(err) // its ranks include all of ours
	}
	out := human.Evaluate(network.Query{Game: g, ToMove: side, Profile: profile})
	var p position.Position
	p.Load(g, side)

	prediction := predict.New(network.BuiltIn(), 1).Evaluate(g, side)
	weights := make([]float64, len(prediction.Guesses)-1)
	for i := range weights {
		policy := float64(out.Policy[p.MoveAt(prediction.Guesses[i].Move)])
		weights[i] = min(policy, dampedPolicy*math.Pow(policy/dampedPolicy, 1/dampingTemperature))
	}
	reweigh(prediction.Guesses, weights)
	return prediction
}
