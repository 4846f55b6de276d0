package gogame

import (
	"context"
	"errors"

	"github.com/kishi/kishi/internal/baduk/network"
	"github.com/kishi/kishi/internal/baduk/puct"
	"github.com/kishi/kishi/internal/game"
)

// WithWeights implements [game.Weighted], for one of KataGo's networks.
func (Game) WithWeights(path string) (game.Game, error) { return Custom{}.WithWeights(path) }

// WithWeights implements [game.Weighted].
func (c Custom) WithWeights(path string) (game.Game, error) {
	n, err := network.Load(path)
	if err != nil {
		return nil, err
	}
	n.Prepare()
	c.Network = network.NewSlot(n)
	return c, nil
}

func (c Custom) network() *network.Network {
	if c.Network == nil {
		return nil
	}
	return c.Network.Load()
}

// Strengths implements [game.Calibrated]. A network's first thought is already a
// strong player's, so the low levels choose widely among its thoughts.
func (c Custom) Strengths(s game.State) [game.Levels - 1]game.Strength {
	if c.network() == nil {
		return c.Game.Strengths(s)
	}
	const passNodes = 64
	return [...]game.Strength{
		{Nodes: 24, Lines: 19, Doubt: 2.1, PassNodes: passNodes},
		{Nodes: 20, Lines: 13, Doubt: 1.7, PassNodes: passNodes},
		{Nodes: 18, Lines: 9, Doubt: 1.4, PassNodes: passNodes},
		{Nodes: 16, Lines: 6, Doubt: 1.2, PassNodes: passNodes},
		{Nodes: 16, Lines: 4, Doubt: 0.9, PassNodes: passNodes},
		{Nodes: 16, Lines: 3, Doubt: 0.6, PassNodes: passNodes},
		{Nodes: 12, PassNodes: passNodes},
		{Nodes: 48, PassNodes: passNodes},
		{Nodes: 256},
	}
}

// follower is the engine for whatever a slot holds when each search begins.
type follower struct {
	custom  Custom
	options game.EngineOptions
	network *network.Network
	engine  engine
}

func (f *follower) current() engine {
	if n := f.custom.network(); n != f.network || f.engine == (engine{}) {
		if f.network = n; n == nil {
			f.engine = f.custom.builtIn(f.options)
		} else {
			f.engine = engine{custom: f.custom, neural: puct.New(n, f.options)}
		}
	}
	return f.engine
}

func (f *follower) Search(ctx context.Context, s game.State, limits game.Limits, report func(game.Analysis)) (game.Analysis, error) {
	return f.current().Search(ctx, s, limits, report)
}

func (f *follower) NewGame() { f.current().NewGame() }

// DeadStones implements [game.Judge].
func (f *follower) DeadStones(ctx context.Context, s game.State) ([]string, error) {
	return f.current().DeadStones(ctx, s)
}

// Reseed implements [game.Reseeder].
func (f *follower) Reseed(seed uint64) {
	f.options.Seed = seed
	f.current().Reseed(seed)
}

// Appraise implements [game.Appraiser].
func (f *follower) Appraise(s game.State, symmetry int) (string, error) {
	e, st := f.current(), s.(*state)
	if e.neural == nil {
		return "", errors.New("no network is loaded")
	}
	return e.neural.Raw(st.game, st.toMove, symmetry), nil
}
