package paper

import (
	"slices"

	"github.com/kishi/kishi/minishogi"
)

// scope says which moves a movePicker yields after the captures.
type scope uint8

const (
	allMoves scope = iota
	capturesAndChecks
	capturesOnly
)

type stage uint8

const (
	ttMoveStage stage = iota
	captureStage
	killerStage
	secondKillerStage
	quietStage
	lastStage
)

// movePicker yields a node's moves likeliest first: the TT move, captures by
// MVV-LVA, the killers, then the rest by history. It generates
// each group only when it gets there, since most nodes end on an early move.
//
// Without [Ordering] it yields the captures and then the rest, as they are generated.
type movePicker struct {
	position *minishogi.Position
	history  *history
	ttMove   minishogi.Move
	killers  [2]minishogi.Move // the last quiet moves to cause a beta cutoff in a sibling
	ordered  bool
	scope    scope
	stage    stage
	// The moves still to yield are scored[at:end], each as score<<16 | move.
	at, end int
	scored  [minishogi.MaxMoves]int32
	buffer  [minishogi.MaxMoves]minishogi.Move
}

// history is the history heuristic: by move, how often it has caused a beta cutoff rather than failed to.
type history [2048]int16

// maxHistory bounds a count either way.
const maxHistory = 1 << 14

func (h *history) add(m minishogi.Move, bonus int) {
	count := &h[m%2048]
	*count += int16(bonus - int(*count)*max(bonus, -bonus)/maxHistory)
}

// initPicker readies the movePicker of a ply for the current position.
func (e *Engine) initPicker(ply int, ttMove minishogi.Move, scope scope) *movePicker {
	k := &e.pickers[ply]
	k.position = e.game.Position()
	k.history = &e.history[k.position.ToMove()&1]
	k.ttMove = ttMove
	k.scope = scope
	k.stage = ttMoveStage
	k.at, k.end = 0, 0
	k.ordered = e.uses&Ordering != 0
	if !k.ordered {
		k.ttMove = minishogi.NoMove
	}
	return k
}

// next returns the next legal move, or NoMove.
func (k *movePicker) next() minishogi.Move {
	for {
		for k.at < k.end {
			m := k.takeBest()
			triedAsKiller := k.stage == lastStage && k.scope == allMoves && k.isKiller(m)
			if m != k.ttMove && !triedAsKiller {
				return m
			}
		}

		p := k.position
		stage := k.stage
		k.stage++
		switch stage {
		case ttMoveStage:
			if k.ttMove != minishogi.NoMove && p.IsLegal(k.ttMove) {
				return k.ttMove
			}
		case captureStage:
			k.scoreCaptures(p.Captures(k.buffer[:0]))
			if k.scope != allMoves {
				k.stage = quietStage
			}
		case killerStage, secondKillerStage:
			m := k.killers[stage-killerStage]
			if m != minishogi.NoMove && m != k.ttMove && isQuiet(p, m) && p.IsLegal(m) {
				return m
			}
		case quietStage:
			switch k.scope {
			case allMoves:
				k.scoreQuiets(p.Quiets(k.buffer[:0]))
			case capturesAndChecks:
				isCapture := func(m minishogi.Move) bool { return !isQuiet(p, m) }
				k.scoreQuiets(slices.DeleteFunc(p.Checks(k.buffer[:0]), isCapture))
			}
		default:
			return minishogi.NoMove
		}
	}
}

func (k *movePicker) isKiller(m minishogi.Move) bool { return m == k.killers[0] || m == k.killers[1] }

func isQuiet(p *minishogi.Position, m minishogi.Move) bool { return p.At(m.To()) == minishogi.NoPiece }

func (k *movePicker) takeBest() minishogi.Move {
	rest := k.scored[k.at:k.end]
	k.at++
	if !k.ordered {
		return minishogi.Move(rest[0])
	}
	// Carrying the best along needs no branch that depends on the scores.
	best := rest[0]
	for i, r := range rest[1:] {
		rest[i+1], best = min(r, best), max(r, best)
	}
	return minishogi.Move(best)
}

func (k *movePicker) scoreCaptures(moves []minishogi.Move) {
	for i, m := range moves {
		mvvLVA := 8*captureValue(k.position.At(m.To()).Kind()) - boardValue[k.position.At(m.From()).Kind()]
		if m.Promotes() {
			mvvLVA++
		}
		k.scored[i] = int32(mvvLVA)<<16 | int32(m)
	}
	k.at, k.end = 0, len(moves)
}

func (k *movePicker) scoreQuiets(moves []minishogi.Move) {
	for i, m := range moves {
		k.scored[i] = int32(k.history[m%2048])<<16 | int32(m)
	}
	k.at, k.end = 0, len(moves)
}

// updateHistory makes a killer of the quiet move that caused a beta cutoff and gives it a bonus,
// and gives a malus to those that were searched before it.
func (k *movePicker) updateHistory(bestMove minishogi.Move, searched []minishogi.Move, depth int) {
	if !k.ordered {
		return
	}
	if k.killers[0] != bestMove {
		k.killers = [2]minishogi.Move{bestMove, k.killers[0]}
	}
	bonus := min(16*depth*depth, maxHistory/4)
	k.history.add(bestMove, bonus)
	for _, m := range searched {
		k.history.add(m, -bonus)
	}
}
