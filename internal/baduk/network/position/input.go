package position

import (
	"math"

	"github.com/kishi/kishi/baduk"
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
	// Symmetry is the caller's choice of how the board is turned for the network:
	// 1 flips its rows, 2 its columns, and 4 then transposes it if it is square.
	Symmetry int
	// Optimism, from 0 to 1, is the caller's too. It leans the policy towards moves that
	// may turn out unexpectedly well, in a network that has learned those.
	Optimism float32
}

// The planes. Those left out serve only the playoffs in which KataGo settles dead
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
	lastPassed    = 0 // then the four moves before
	komi          = 5
	hasSuperko    = 6
	superkoKind   = 7
	suicideLegal  = 8
	byTerritory   = 9
	noEyesInSeki  = 10
	passWouldEnd  = 14
	komiNearADraw = 18
)

const (
	movesShown   = 5
	laddersShown = 2  // earlier boards
	komiUnit     = 20 // points
	komiBeyond   = 20 // the most that komi may exceed the board's area by
)

// View says how to describe a position.
type View struct {
	// Afresh hides how the position arose, and so that a pass might end the game.
	Afresh bool
	// LifeWithSuicide is as in [model.Model].
	LifeWithSuicide bool
}

// Describe fills in all of an input but its symmetry and optimism.
func (p *Position) Describe(in *Input, view View) {
	now, rules := p.now(), p.setup.Rules
	in.Width, in.Height, in.Globals = p.width, p.height, [model.Globals]float32{}
	clear(p.planes[:])
	in.Key = p.markStones(in) ^ p.key ^ uint64(p.toMove)*whiteKey ^ uint64(p.width<<8|p.height)

	// A network expects a second pass to end the game with every stone alive. Where
	// the players will agree on the dead, it is not told of the first.
	cycle := p.passedHereBefore()
	if view.Afresh || now.passes == 1 && !cycle && rules.Scoring == baduk.Area && !rules.AllAlive {
		now.shown = 0
	} else if now.passes > 0 || cycle {
		in.Globals[passWouldEnd] = 1
	}
	if now.ended {
		now.shown = min(now.shown, 1)
	}
	shown := p.markMoves(in, min(int(now.shown), movesShown))

	p.markLadders(laddered, ladderMove, p.toMove)
	p.markEarlierLadders(1, min(shown, laddersShown))
	if rules.Scoring == baduk.Area {
		owners := p.findOwners(rules.Suicide || view.LifeWithSuicide)
		for _, at := range p.points {
			p.planes[at] |= p.side(owners[at], ownArea, opposingArea)
		}
	}
	for m, at := range p.points {
		in.Planes[m] = p.planes[at]
	}

	p.describeRules(in)
	for _, x := range in.Globals[komi:] {
		in.Key = (in.Key ^ in.Key>>29 ^ uint64(math.Float32bits(x))) * whiteKey
	}
}

// LocalPattern returns a key of the last two moves, and of the stones, ataris and ko bans
// within two lines of the last. The input is the position's own.
func (p *Position) LocalPattern(in *Input) uint64 {
	const reach, shown = 2, ownStone | opposingStone | oneLiberty | koBan
	key := uint64(p.toMove)
	mix := func(x uint64) { key = (key ^ key>>29 ^ x) * whiteKey }
	for _, c := range p.changes[max(len(p.changes)-2, 0):] {
		mix(uint64(c.at))
	}
	if last := p.LastPoint(); last != baduk.Pass {
		m := int(p.MoveAt(last))
		for y := max(m/p.width-reach, 0); y < min(m/p.width+reach+1, p.height); y++ {
			for x := max(m%p.width-reach, 0); x < min(m%p.width+reach+1, p.width); x++ {
				mix(uint64(in.Planes[y*p.width+x] & shown))
			}
		}
	}
	return key
}

// side returns own for the side to move, opposing for the other, and else zero.
func (p *Position) side(c baduk.Color, own, opposing uint32) uint32 {
	switch c {
	case p.toMove:
		return own
	case p.toMove.Other():
		return opposing
	}
	return 0
}

// markStones describes the stones and the legal moves, and returns a key of the ko bans.
func (p *Position) markStones(in *Input) (bans uint64) {
	for m, at := range p.points {
		in.Legal[m] = false
		if p.color[at] == baduk.Empty {
			var ko bool
			in.Legal[m], ko = p.check(at)
			if ko {
				p.planes[at] |= koBan
				bans += stoneKeys[at][baduk.Black] * whiteKey
			}
		} else if p.planes[at] == 0 {
			planes := p.side(p.color[at], ownStone, opposingStone)
			if n := p.liberties(at, 4); n < 4 {
				planes |= oneLiberty << (n - 1)
			}
			for _, stone := range p.chain {
				p.planes[stone] = planes
			}
		}
	}
	in.Legal[p.Pass()] = true
	return bans
}

// markMoves describes the latest moves as far as they alternate, and returns how many.
func (p *Position) markMoves(in *Input, most int) (shown int) {
	for mover := p.toMove.Other(); shown < most; shown, mover = shown+1, mover.Other() {
		switch c := p.changes[len(p.changes)-1-shown]; {
		case c.mover != mover:
			return shown
		case c.at == 0:
			in.Globals[lastPassed+shown] = 1
		default:
			p.planes[c.at] |= lastMove << shown
		}
	}
	return shown
}

// markEarlierLadders describes the ladders of so many moves ago and before. For a
// board that is not shown, it repeats the one after.
func (p *Position) markEarlierLadders(ago, shown int) {
	if ago > shown {
		for ; ago <= laddersShown; ago++ {
			for _, at := range p.points {
				p.planes[at] |= p.planes[at] & (laddered << (ago - 1)) << 1
			}
		}
		return
	}
	last := p.changes[len(p.changes)-1]
	p.undo()
	p.markLadders(laddered<<ago, 0, baduk.Empty)
	p.markEarlierLadders(ago+1, shown)
	p.play(last.at, last.mover)
}

// describeRules shows a tax as the usual one, and a button as komi, since the built-in
// network has learned no other.
func (p *Position) describeRules(in *Input) {
	rules, g, area := p.setup.Rules, &in.Globals, float64(len(p.points))
	if rules.Ko != baduk.SimpleKo {
		g[hasSuperko], g[superkoKind] = 1, 0.5
	}
	if rules.Ko == baduk.SituationalSuperko {
		g[superkoKind] = -0.5
	}
	if rules.Suicide {
		g[suicideLegal] = 1
	}
	in.MayCycle = rules.Ko == baduk.SimpleKo || rules.Scoring == baduk.Territory

	// The network always counts area. Territory is area less a point for each stone played.
	bonus := p.bonus()
	if rules.Scoring == baduk.Territory {
		g[byTerritory], g[noEyesInSeki] = 1, 1
		bonus += float64(p.now().stones)
	}
	bonus = min(max(-float64(Sign(p.toMove))*bonus, -area-komiBeyond), area+komiBeyond)
	g[komi] = float32(bonus / komiUnit)

	// A count by area nearly always has the board's parity, so komi matters most
	// around the values that allow a draw. A triangular wave rises through those.
	if rules.Scoring == baduk.Area {
		past := bonus - area + 0.5
		g[komiNearADraw] = float32(0.5 - math.Abs(past-2*math.Floor(past/2)-1))
	}
}
