package masters

import (
	"slices"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/network"
	"github.com/kishi/kishi/internal/baduk/network/position"
	"github.com/kishi/kishi/internal/baduk/study/joseki"
	"github.com/kishi/kishi/internal/records/library"
)

// follower makes the head's inputs. They depend on an evaluation of every earlier position
// of the game, so it keeps its place, and a game that is followed move by move costs one
// evaluation a move. What it gives does not depend on what it was asked before.
type follower struct {
	trunk    *network.TrunkEvaluator
	channels int // of the trunk
	lookup   *joseki.Lookup
	// firstSymmetry is that of a game's first position.
	firstSymmetry int

	// The history is of these moves. If evaluated is set, the state is the position after them.
	setup     baduk.Setup
	moves     []baduk.Move
	evaluated bool
	state     state

	position position.Position
	inputs   []position.Input
	outputs  []network.Output
}

func newFollower(statistics *joseki.Statistics, symmetries int) *follower {
	n := network.BuiltIn()
	f := &follower{
		trunk:    n.NewTrunkEvaluator(len(features)),
		channels: n.Info().Channels,
		lookup:   statistics.NewLookup(library.Board{Width: size, Height: size}),
		inputs:   make([]position.Input, symmetries),
		outputs:  make([]network.Output, symmetries),
	}
	f.state.input = &f.inputs[0]
	return f
}

// follow leaves the head's inputs for a position in the trunk's rows, once for each symmetry.
func (f *follower) follow(g *baduk.Game, toMove baduk.Color) {
	if !f.canFollow(g) {
		f.restart(g.Setup())
	}

	for _, m := range g.Moves()[len(f.moves):] {
		if !f.evaluated || f.state.toMove != m.Color {
			f.evaluate(rewound(g, len(f.moves)), m.Color)
		}
		f.state.history.add(&f.state.output, m.Color, f.position.MoveAt(m.Point))
		f.moves = append(f.moves, m)
		f.evaluated = false
	}

	f.evaluate(g, toMove)
	f.fillFeatures(g)
}

// canFollow reports whether a game begins with all that has been followed so far.
func (f *follower) canFollow(g *baduk.Game) bool {
	moves := g.Moves()
	return f.setup == g.Setup() && len(f.moves) <= len(moves) && slices.Equal(f.moves, moves[:len(f.moves)])
}

func (f *follower) restart(setup baduk.Setup) {
	f.setup = setup
	f.moves = f.moves[:0]
	f.evaluated = false
	f.state.history = history{}
	f.state.komi = float32(setup.Komi)
}

// rewound returns a copy of a game as it stood after so many moves.
func rewound(g *baduk.Game, moves int) *baduk.Game {
	earlier := g.Clone()
	for range len(g.Moves()) - moves {
		earlier.Undo()
	}
	return earlier
}

// evaluate runs the network on the position after the moves that have been followed.
func (f *follower) evaluate(g *baduk.Game, toMove baduk.Color) {
	f.position.Load(g, toMove)
	f.position.Describe(&f.inputs[0], position.View{})
	for i := range f.inputs {
		f.inputs[i] = f.inputs[0]
		// Each move takes other symmetries, so that the history averages their errors out.
		f.inputs[i].Symmetry = (f.firstSymmetry + 3*(len(f.moves)+i)) % network.Symmetries
	}
	f.trunk.Evaluate(f.inputs, f.outputs)

	f.state.output = f.outputs[0]
	for i := 1; i < len(f.outputs); i++ {
		f.state.output.MoveTowards(&f.outputs[i], 1/float32(i+1))
	}
	f.state.toMove = toMove
	f.evaluated = true
}

func (f *follower) fillFeatures(g *baduk.Game) {
	board := g.Board()
	var stones [points]baduk.Color
	for m := range pass {
		stones[m] = board.At(f.position.Point(m))
	}
	f.lookup.Count(stones[:], f.state.opening[:], f.state.corners[:])

	values := make([]float32, len(features))
	for m := range pass {
		for i := range features {
			values[i] = features[i].value(&f.state, int(m))
		}
		for i := range f.inputs {
			row := f.inputs[i].Transform(int(m))
			copy(f.trunk.Rows(i).From(row, f.channels).Data, values)
		}
	}
}
