package coach

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/corpus"
	"github.com/kishi/kishi/internal/baduk/network"
	"github.com/kishi/kishi/internal/baduk/network/position"
	"github.com/kishi/kishi/internal/baduk/playout"
)

// Lesson is the position at the end of some moves, with who should own its points.
type Lesson struct {
	corpus.Game
	// Owners is in the order of the board's points, from -fullOwner for White to fullOwner.
	Owners []int8
}

const fullOwner = 127

// setUp puts the lesson's position on a replay's board.
func (l *Lesson) setUp(r *corpus.Replay) {
	for r.Start(&l.Game); r.Next(); {
	}
}

// Teacher makes lessons, which a network labels.
type Teacher struct {
	network   *network.Network
	evaluator *network.Evaluator
	random    *rand.Rand
	player    playout.Player
	position  position.Position
}

// NewTeacher returns a teacher, which is for one goroutine.
func NewTeacher(n *network.Network, seed uint64) *Teacher {
	return &Teacher{network: n, evaluator: n.NewEvaluator(), random: rand.New(rand.NewPCG(seed, 1))}
}

const (
	teacherKomi = 7
	// strayMoves is the most moves in a short stray from a game.
	strayMoves = 8
)

// Lessons makes up to n lessons from some games, and calls progress for each that it tries.
func (t *Teacher) Lessons(ctx context.Context, games []*corpus.Game, policy *playout.Policy, n int, progress func()) (lessons []Lesson) {
	for ; n > 0 && len(games) > 0 && ctx.Err() == nil; n-- {
		if l, ok := t.lesson(games, policy); ok {
			lessons = append(lessons, l)
		}
		progress()
	}
	return lessons
}

// lesson takes a position from one of some games. Searches and playouts meet worse moves
// than a game has, so it mostly strays from there by a policy's moves, few or many. It
// reports false if the game was too short.
func (t *Teacher) lesson(games []*corpus.Game, policy *playout.Policy) (Lesson, bool) {
	source := games[t.random.IntN(len(games))]
	g, err := baduk.NewGame(baduk.Setup{Board: source.Start, First: baduk.Black, Komi: teacherKomi})
	if err != nil {
		return Lesson{}, false
	}
	// The later of two draws, since an opening has few fights to learn from.
	for _, m := range source.Moves[:max(t.random.IntN(len(source.Moves)+1), t.random.IntN(len(source.Moves)+1))] {
		if m.Point == baduk.Pass || g.Play(m) != nil {
			break
		}
	}
	var b playout.Board
	b.Load(g, g.ToMove())
	t.player.Start(&b, policy)
	random := playout.Random(t.random.Uint64())
	for range t.random.IntN([...]int{1, strayMoves, strayMoves, 1 + len(b.Empties())*2/3}[t.random.IntN(4)]) {
		t.player.Consider()
		p := t.player.Draw(&random).Move
		if p == playout.Pass || g.Play(baduk.Move{Color: b.ToMove(), Point: b.To(p)}) != nil {
			break
		}
		t.player.Play(p)
	}
	if len(g.Moves()) == 0 {
		return Lesson{}, false
	}

	var input [1]position.Input
	var output [1]network.Output
	t.position.Load(g, g.ToMove())
	t.position.Describe(&input[0], position.View{LifeWithSuicide: t.network.LifeWithSuicide()})
	input[0].Symmetry = t.random.IntN(network.Symmetries)
	t.evaluator.Evaluate(input[:], output[:])
	l, scale := Lesson{Game: corpus.Game{Start: source.Start, Moves: slices.Clone(g.Moves())}}, float64(fullOwner)
	if g.ToMove() == baduk.White {
		scale = -scale
	}
	for p := range source.Start.Points() {
		l.Owners = append(l.Owners, int8(math.Round(scale*float64(output[0].Ownership[t.position.MoveAt(p)]))))
	}
	return l, true
}
