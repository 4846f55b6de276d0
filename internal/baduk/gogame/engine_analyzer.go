package gogame

import (
	"context"
	"errors"

	"github.com/kishi/kishi/internal/baduk/network"
	"github.com/kishi/kishi/internal/baduk/network/position"
	"github.com/kishi/kishi/internal/game"
)

// Analyze implements [game.Analyzer].
func (e *engine) Analyze(
	ctx context.Context, s game.State, o game.AnalysisOptions, report func(*game.Report),
) (*game.Report, error) {
	st := s.(*state)
	human, err := e.imitate(st, o)
	if err != nil {
		return nil, err
	}
	return e.treeSearch().Analyze(ctx, st.game, st.toMove, o, human, report), nil
}

// imitate returns the human-imitation network's evaluation, or nil if the options name no profile.
func (e *engine) imitate(s *state, o game.AnalysisOptions) (*network.Output, error) {
	if o.HumanProfile == "" {
		return nil, nil
	}
	profile, err := position.ParseProfile(o.HumanProfile)
	if err != nil {
		return nil, err
	}
	human := e.custom.Network.Human()
	if human == nil {
		return nil, errors.New("humanSLProfile needs a human-imitation network: give one with --human-model")
	}

	q := network.Query{Game: s.game, ToMove: s.toMove, Profile: profile, ConservativePass: true}
	if o.IgnorePreRootHistory {
		q.HiddenMoves = len(s.game.Moves())
	}
	mean := new(network.Output)
	for i := range max(o.RootSymmetries, 1) {
		q.Symmetry = i
		if o.Symmetry != nil {
			q.Symmetry ^= *o.Symmetry
		}
		mean.MoveTowards(human.Evaluate(q), 1/float32(i+1))
	}
	return mean, nil
}
