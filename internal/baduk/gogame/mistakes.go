package gogame

import (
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
