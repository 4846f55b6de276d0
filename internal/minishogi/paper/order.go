package paper

import (
	"slices"

	"github.com/kishi/kishi/minishogi"
)

// scope says which moves a picker yields after the captures.
type scope uint8

const (
	allMoves scope = iota
	capturesAndChecks
	capturesOnly
)

type stage uint8

const (
	hashStage stage = iota
	captureStage
	killerStage
	secondKillerStage
	quietStage
	lastStage
)

// picker yields a node's moves likeliest first: the table's move, captures of
// the most by the least, the killers, then the rest by history. It generates
// each group only when it gets there, since most nodes end on an early move.
//
// Without [Ordering] it yields the captures and then the rest, as they are generated.
type picker struct {
	position *minishogi.Position
	history  *history
	hashMove minishogi.Move
	killers  [2]minishogi.Move // the last quiet moves to refute a sibling
	ordered  bool
	scope    scope
	stage    stage
	// The moves still to yield are ranked[at:end], each with its rank above it.
	at, end int
	ranked  [minishogi.MaxMoves]int32
	buffer  [minishogi.MaxMoves]minishogi.Move
}

// history counts, by move, how often it has refuted rather than failed to.
type history [2048]int16

// historyLimit bounds a count either way.
const historyLimit = 1 << 14

func (h *history) add(m minishogi.Move, bonus int) {
	count := &h[m%2048]
	*count += int16(bonus - int(*count)*max(bonus, -bonus)/historyLimit)
}

// pick readies the picker of a ply for the current position.
func (e *Engine) pick(ply int, hashMove minishogi.Move, scope scope) *picker {
	k := &e.pickers[ply]
	k.position = e.game.Position()
	k.history = &e.history[k.position.ToMove()&1]
	k.hashMove, k.scope, k.stage, k.at, k.end = hashMove, scope, hashStage, 0, 0
	k.ordered = e.uses&Ordering != 0
	if !k.ordered {
		k.hashMove = minishogi.NoMove
	}
	return k
}

// next returns the next legal move, or NoMove.
func (k *picker) next() minishogi.Move {
	for {
		for k.at < k.end {
			if m := k.takeBest(); m != k.hashMove && (k.stage != lastStage || k.scope != allMoves || !k.isKiller(m)) {
				return m
			}
		}
		p, stage := k.position, k.stage
		k.stage++
		switch stage {
		case hashStage:
			if k.hashMove != minishogi.NoMove && p.IsLegal(k.hashMove) {
				return k.hashMove
			}
		case captureStage:
			k.rankCaptures(p.Captures(k.buffer[:0]))
			if k.scope != allMoves {
				k.stage = quietStage
			}
		case killerStage, secondKillerStage:
			m := k.killers[stage-killerStage]
			if m != minishogi.NoMove && m != k.hashMove && isQuiet(p, m) && p.IsLegal(m) {
				return m
			}
		case quietStage:
			switch k.scope {
			case allMoves:
				k.rankQuiets(p.Quiets(k.buffer[:0]))
			case capturesAndChecks:
				k.rankQuiets(slices.DeleteFunc(p.Checks(k.buffer[:0]), func(m minishogi.Move) bool { return !isQuiet(p, m) }))
			}
		default:
			return minishogi.NoMove
		}
	}
}

func (k *picker) isKiller(m minishogi.Move) bool { return m == k.killers[0] || m == k.killers[1] }

func isQuiet(p *minishogi.Position, m minishogi.Move) bool { return p.At(m.To()) == minishogi.NoPiece }

func (k *picker) takeBest() minishogi.Move {
	rest := k.ranked[k.at:k.end]
	k.at++
	if !k.ordered {
		return minishogi.Move(rest[0])
	}
	// Carrying the best along needs no branch that depends on the ranks.
	best := rest[0]
	for i, r := range rest[1:] {
		rest[i+1], best = min(r, best), max(r, best)
	}
	return minishogi.Move(best)
}

func (k *picker) rankCaptures(moves []minishogi.Move) {
	for i, m := range moves {
		rank := 8*captureValue(k.position.At(m.To()).Kind()) - boardValue[k.position.At(m.From()).Kind()]
		if m.Promotes() {
			rank++
		}
		k.ranked[i] = int32(rank)<<16 | int32(m)
	}
	k.at, k.end = 0, len(moves)
}

func (k *picker) rankQuiets(moves []minishogi.Move) {
	for i, m := range moves {
		k.ranked[i] = int32(k.history[m%2048])<<16 | int32(m)
	}
	k.at, k.end = 0, len(moves)
}

// learn rewards the quiet move that refuted a node, and marks down those that
// were tried before it.
func (k *picker) learn(refutation minishogi.Move, failed []minishogi.Move, depth int) {
	if !k.ordered {
		return
	}
	if k.killers[0] != refutation {
		k.killers = [2]minishogi.Move{refutation, k.killers[0]}
	}
	bonus := min(16*depth*depth, historyLimit/4)
	k.history.add(refutation, bonus)
	for _, m := range failed {
		k.history.add(m, -bonus)
	}
}
