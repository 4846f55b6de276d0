package selfplay

import (
	"math"
	"math/rand/v2"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/corpus"
	"github.com/kishi/kishi/internal/baduk/grid"
	"github.com/kishi/kishi/internal/baduk/network/position"
)

const (
	minTemperature     = 0.6
	maxTemperature     = 1.3
	blunderTemperature = 2.5

	unplayedRate      = 0.3  // of short episodes that are labelled as they begin
	passLabelRate     = 0.4  // the extra chance of a label after a pass
	hiddenHistoryRate = 0.06 // of labels, as for a position that was set up

	balancedRate  = 0.6  // of episodes
	rebalanceRate = 0.15 // of the moves of a whole game
	maxKomi       = 90
)

// table plays the episodes of one scenario.
type table struct {
	Options
	*scenario
	kind    int // the scenario's index
	random  *rand.Rand
	records []*corpus.Game

	game         *baduk.Game
	position     position.Position
	input        position.Input
	movesLeft    int
	temperatures [3]float64 // by colour
	balanced     bool       // komi follows the lead, so that the result stays open
}

func newTable(o Options, records []*corpus.Game, index int) *table {
	stream := uint64(o.Frame)<<32 | uint64(index)
	if o.HeldOut {
		stream = ^stream
	}
	kind := scenarioCycle[index%len(scenarioCycle)]
	t := &table{
		Options:  o,
		scenario: &scenarios[kind],
		kind:     kind,
		random:   rand.New(rand.NewPCG(o.Seed, stream)),
		records:  records,
	}
	t.begin()
	return t
}

func (t *table) chance(p float64) bool { return t.random.Float64() < p }

// between draws a whole number from least to most.
func (t *table) between(least, most int) int { return least + t.random.IntN(most-least+1) }

func (t *table) uniform(least, most float64) float64 { return least + (most-least)*t.random.Float64() }

func pick[T any](t *table, choices []T) T { return choices[t.random.IntN(len(choices))] }

// begin starts an episode.
func (t *table) begin() {
	for {
		if t.load(t.open(t)) && !t.game.Over() {
			break
		}
	}
	switch board := t.game.Board(); {
	case t.maxMoves == 0:
		width, height := board.Size()
		t.movesLeft = 2 * width * height
	case t.chance(unplayedRate):
		t.movesLeft = 0
	default:
		t.movesLeft = t.between(1, t.maxMoves)
	}
	t.balanced = t.chance(balancedRate)
	for c := range t.temperatures {
		t.temperatures[c] = t.extraTemperature + t.uniform(minTemperature, maxTemperature)
	}
}

// replay plays moves up to the first that is illegal. It returns nil if a chain of the setup has no liberty.
func replay(setup baduk.Setup, moves []baduk.Move) *baduk.Game {
	g, err := baduk.NewGame(setup)
	if err != nil {
		return nil
	}
	for _, m := range moves {
		if g.Play(m) != nil {
			break
		}
	}
	return g
}

// load puts a game on the table, if its setup is legal.
func (t *table) load(setup baduk.Setup, moves []baduk.Move) bool {
	g := replay(setup, moves)
	if g == nil {
		return false
	}
	t.game = g
	t.position.Load(g, g.ToMove())
	return true
}

// describe fills in the network's input, and reports whether to label it.
func (t *table) describe() (label bool) {
	endsEpisode := t.maxMoves > 0 && t.movesLeft == 0
	afterPass := t.position.Passes() > 0
	label = t.chance(t.labelRate) || endsEpisode || afterPass && t.chance(passLabelRate)

	hideHistory := t.game.Over() || label && t.chance(hiddenHistoryRate)
	t.position.Describe(&t.input, position.View{Afresh: hideHistory})
	return label
}

func (t *table) temperature() float64 {
	if t.chance(t.blunderRate) {
		return blunderTemperature
	}
	return t.temperatures[t.game.ToMove()]
}

// advance plays the network's move, or begins the next episode. The lead is the mover's.
func (t *table) advance(point baduk.Point, lead float64) {
	mover := t.game.ToMove()
	if t.chance(t.weakMoveRate) {
		point = t.weakMove()
	}
	t.movesLeft--
	if t.movesLeft < 0 || t.game.Over() || t.game.Play(baduk.Move{Color: mover, Point: point}) != nil {
		t.begin()
		return
	}
	t.position.Play(t.position.MoveAt(point))

	due := t.movesLeft == 0 || t.maxMoves == 0 && t.chance(rebalanceRate)
	if due && t.balanced && math.Abs(lead) > float64(t.Frame)/5 {
		setup := t.game.Setup()
		shift := float64(position.Sign(mover)) * lead * t.uniform(0.6, 1.2)
		setup.Komi = min(max(toHalves(setup.Komi+shift), -maxKomi), maxKomi)
		t.load(setup, t.game.Moves())
	}
}

func toHalves(komi float64) float64 { return math.Round(2*komi) / 2 }

// weakMove returns a legal move such as a weak player makes and no network would: mostly an
// answer next to the last move, whatever is at stake elsewhere, else any move or a pass.
func (t *table) weakMove() baduk.Point {
	const (
		passRate   = 0.1
		tenukiRate = 0.25
		nearby     = 2 // Manhattan distance
	)
	if t.chance(passRate) {
		return baduk.Pass
	}
	last := baduk.Pass
	if moves := t.game.Moves(); len(moves) > 0 && !t.chance(tenukiRate) {
		last = moves[len(moves)-1].Point
	}
	var choices []baduk.Point
	for m := range t.position.Pass() {
		p := t.position.Point(m)
		if t.input.Legal[m] && (last == baduk.Pass || grid.Distance(p, last) <= nearby) {
			choices = append(choices, p)
		}
	}
	if len(choices) == 0 {
		return baduk.Pass
	}
	return pick(t, choices)
}
