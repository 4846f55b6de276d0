package gogame

import (
	"github.com/kishi/kishi/internal/baduk/network"
	"github.com/kishi/kishi/internal/baduk/network/position"
	"github.com/kishi/kishi/internal/baduk/study/mistake"
	"github.com/kishi/kishi/internal/game"
)

// Phase implements [game.Classifier].
func (Game) Phase(s game.State) game.Phase {
	board := s.(*state).game.Board()
	return mistake.PhaseOf(&board)
}

// MistakeKinds implements [game.Classifier].
func (Game) MistakeKinds() []game.MistakeKind { return mistake.Kinds }

// Classify implements [game.Classifier].
func (Game) Classify(m game.Mistake) game.MistakeKind { return CompareLines(m).Kind() }

// CompareLines evaluates the two lines of a mistake in Go.
func CompareLines(m game.Mistake) *mistake.Comparison {
	st := m.Before.(*state)
	played, _ := parsePoints(m.Played) // the lines are legal
	better, _ := parsePoints(m.Better)
	return mistake.Compare(st.game, st.toMove, played, better)
}

// HumanChances returns the policy of the human-imitation network, which the game must have, for some legal moves.
func (c Custom) HumanChances(s game.State, profile position.Profile, moves []string) (chances []float64) {
	st := s.(*state)
	out := c.Network.Human().Evaluate(network.Query{Game: st.game, ToMove: st.toMove, Profile: profile})
	var p position.Position
	p.Load(st.game, st.toMove)
	points, _ := parsePoints(moves)
	for _, point := range points {
		chances = append(chances, float64(out.Policy[p.MoveAt(point)]))
	}
	return chances
}
