package position

import (
	"math"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/grid"
	"github.com/kishi/kishi/internal/baduk/network/model"
)

// Input is a position as a network takes it, always for the side to move.
type Input struct {
	Width, Height int
	// Planes has a bit for each feature of a point. The first, which says that the
	// point is on the board, is left out.
	Planes  [MaxPoints]uint32
	Globals [model.Globals]float32
	Legal   [MaxPoints + 1]bool
	// MayCycle says that the rules let a game repeat for ever, without a result.
	MayCycle bool
	// Key is the same for positions that differ only in the order of their moves.
	Key uint64
	// Symmetry is the caller's choice of the orientation in which the network sees the board,
	// by KataGo's numbers: 1 mirrors the rows, 2 the columns, and 4 then transposes a square.
	Symmetry int
	// Optimism, from 0 to 1, is the caller's too. It leans the policy towards moves that
	// may turn out unexpectedly well, in a network that has learned those.
	Optimism float32
	// Profile is the caller's as well, from [Profile.For]. Only a human-imitation network reads it.
	Profile Profile
}

// Transform returns where the network sees a point, both being counted as [Move] is.
func (in *Input) Transform(point int) int {
	symmetry := kataGoSymmetries[in.Symmetry%grid.SymmetryCount]
	if in.Width != in.Height {
		symmetry &^= grid.Transpose
	}
	return symmetry.Index(point, in.Width, in.Height)
}

// Stone returns the colour of the stone on a point, given the side to move.
func (in *Input) Stone(point int, toMove baduk.Color) baduk.Color {
	switch {
	case in.Planes[point]&ownStone != 0:
		return toMove
	case in.Planes[point]&opposingStone != 0:
		return toMove.Other()
	}
	return baduk.Empty
}

// kataGoSymmetries translates KataGo's numbers, in which the two mirrors are exchanged.
var kataGoSymmetries = [grid.SymmetryCount]grid.Symmetry{0, 2, 1, 3, 4, 6, 5, 7}

// The planes. Those left out serve only the encore in which KataGo settles dead
// stones under territory rules.
const (
	ownStone      = 1 << 1
	opposingStone = 1 << 2
	oneLiberty    = 1 << 3 // then two and three
	koBan         = 1 << 6
	lastMove      = 1 << 9  // then the four before
	laddered      = 1 << 14 // then the same a move ago, and two
	ladderMove    = 1 << 17
	ownArea       = 1 << 18
	opposingArea  = 1 << 19
)

// The global inputs, likewise.
const (
	lastPassed     = 0 // then the four moves before
	komi           = 5
	hasSuperko     = 6
	superkoKind    = 7
	suicideLegal   = 8
	byTerritory    = 9
	sekiTax        = 10
	groupTax       = 11
	passWouldEnd   = 14
	hasAdvantage   = 15
	advantage      = 16
	button         = 17
	komiParityWave = 18
)

const (
	movesShown     = 5
	laddersShown   = 2  // earlier boards
	komiUnit       = 20 // points
	komiClipMargin = 20 // the most that komi may exceed the board's area by
)

// View says how to describe a position.
type View struct {
	// Afresh hides how the position arose, and so that a pass might end the game.
	Afresh bool
	// ConservativePass does the same, but only where a pass would end a game that is counted by area.
	ConservativePass bool
	// LifeWithSuicide is as in [model.Model].
	LifeWithSuicide bool
	// AllInputs is for KataGo's networks. Kishi's own have learned no button, no advantage and no
	// tax but the usual one of the scoring, and are shown none.
	AllInputs bool
	// HiddenMoves is how many of the game's first moves the network is not shown.
	HiddenMoves int
	// PlayoutDoublingAdvantage is log2 of how many times the opponent's playouts the side to move is taken to have.
	PlayoutDoublingAdvantage float32
}

// tax returns the tax that the network is shown under some rules.
func (v View) tax(rules baduk.Rules) baduk.Tax {
	if !v.AllInputs {
		rules.Tax = baduk.UsualTax
	}
	return rules.Taxed()
}

// Describe fills in all of an input but its symmetry, optimism and profile.
func (p *Position) Describe(in *Input, view View) {
	rules := p.setup.Rules
	in.Width, in.Height = p.width, p.height
	in.Globals = [model.Globals]float32{}
	clear(p.planes[:])
	in.Key = p.markStones(in) ^ p.board.Key() ^ uint64(p.toMove)*whiteKey ^ uint64(p.width<<8|p.height)

	// A network expects a second pass to end the game with every stone alive. Where
	// the players will agree on the dead, it is not told of the first.
	passes := p.state().endingPasses(view)
	cycle := p.passedHereBefore()
	wouldEnd := passes > 0 || cycle
	friendlyPass := passes == 1 && !cycle && !rules.AllAlive
	hidesEnd := wouldEnd && rules.Scoring == baduk.Area && (friendlyPass || view.ConservativePass)
	shown := 0
	if !view.Afresh && !hidesEnd {
		shown = p.markMoves(in, p.movesToShow(view))
		if wouldEnd {
			in.Globals[passWouldEnd] = 1
		}
	}

	p.markLadders(laddered, ladderMove, p.toMove)
	p.markEarlierLadders(1, min(shown, laddersShown))
	if rules.Scoring == baduk.Area {
		p.markAreas(rules.Suicide || view.LifeWithSuicide, view.tax(rules) != baduk.NoTax)
	}
	for m, at := range p.cells {
		in.Planes[m] = p.planes[at]
	}

	p.describeRules(in, view)
	if view.AllInputs && view.PlayoutDoublingAdvantage != 0 {
		in.Globals[hasAdvantage] = 1
		in.Globals[advantage] = view.PlayoutDoublingAdvantage / 2
	}
	for _, x := range in.Globals[komi:] {
		in.Key = mix(in.Key, uint64(math.Float32bits(x)))
	}
}

// movesToShow returns how many of the latest moves the network may see. It has never been shown a
// game that goes on after its end, so it sees nothing before the pass that made one.
func (p *Position) movesToShow(view View) int {
	limit := min(movesShown, max(p.MovesPlayed()-view.HiddenMoves, 0))
	for ago := range limit {
		then := p.states[len(p.states)-1-ago]
		if then.endingPasses(view) >= 2 || then.closedCycle {
			return ago + 1
		}
	}
	return limit
}

func mix(key, x uint64) uint64 { return (key ^ key>>29 ^ x) * whiteKey }

// LocalPattern returns a key of the last two moves, and of the stones, ataris and ko bans
// within two lines of the last. The input is the position's own.
func (p *Position) LocalPattern(in *Input) uint64 {
	const radius = 2
	const planes = ownStone | opposingStone | oneLiberty | koBan
	key := uint64(p.toMove)
	history := p.board.History()
	for _, turn := range history[max(len(history)-2, 0):] {
		key = mix(key, uint64(turn.Point))
	}

	last := p.LastPoint()
	if last == baduk.Pass {
		return key
	}
	m := int(p.MoveAt(last))
	column, row := m%p.width, m/p.width
	for y := max(row-radius, 0); y < min(row+radius+1, p.height); y++ {
		for x := max(column-radius, 0); x < min(column+radius+1, p.width); x++ {
			key = mix(key, uint64(in.Planes[y*p.width+x]&planes))
		}
	}
	return key
}

// describeRules fills in the global inputs for the rules and komi. A button that has been taken is komi.
func (p *Position) describeRules(in *Input, view View) {
	rules := p.setup.Rules
	g := &in.Globals
	area := float64(len(p.cells))
	if rules.Ko != baduk.SimpleKo {
		g[hasSuperko], g[superkoKind] = 1, 0.5
	}
	if rules.Ko == baduk.SituationalSuperko {
		g[superkoKind] = -0.5
	}
	if rules.Suicide {
		g[suicideLegal] = 1
	}
	tax := view.tax(rules)
	if tax != baduk.NoTax {
		g[sekiTax] = 1
	}
	if tax == baduk.GroupTax {
		g[groupTax] = 1
	}
	if view.AllInputs && p.hasButton() {
		g[button] = 1
	}
	in.MayCycle = rules.Ko == baduk.SimpleKo || rules.Scoring == baduk.Territory

	// The network always counts area. Territory is area less a point for each stone played.
	bonus := p.bonus()
	if rules.Scoring == baduk.Territory {
		g[byTerritory] = 1
		bonus += float64(p.state().stones)
	}
	bonus = min(max(-float64(Sign(p.toMove))*bonus, -area-komiClipMargin), area+komiClipMargin)
	g[komi] = float32(bonus / komiUnit)

	// A count by area nearly always has the board's parity, so komi matters most
	// around the values that allow a draw. A triangular wave rises through those.
	if rules.Scoring == baduk.Area {
		past := bonus - area + 0.5
		g[komiParityWave] = float32(0.5 - math.Abs(past-2*math.Floor(past/2)-1))
	}
}
