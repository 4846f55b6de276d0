// Package paper has the two searches of Zhang's Wudao program (2010), to compare ours
// with: breadth-first over a tree held in memory, and plain alpha-beta. Both look a fixed
// number of plies ahead and find the same value. The paper's text breaks off before its
// evaluation, so they take one as an argument.
package paper

import (
	"cmp"
	"math/rand/v2"

	"github.com/kishi/kishi/internal/wudao/board"
	"github.com/kishi/kishi/internal/wudao/eval"
	"github.com/kishi/kishi/wudao"
)

// Evaluation returns the static evaluation of a position for the side to move, within ±win.
type Evaluation func(wudao.Position) float32

const win = 1000

// Material counts stones.
func Material(p wudao.Position) float32 { return float32(board.Of(p).Lead()) }

// Learned is the engine's evaluation of a 5x5 position.
func Learned(p wudao.Position) float32 {
	b := board.Of(p)
	s := board.Full.Settle(b)
	switch {
	case s.Own() >= board.Full.Majority():
		return win / 2
	case s.Enemy() >= board.Full.Majority():
		return -win / 2
	default:
		return eval.Default().Evaluate(b, s).Logit
	}
}

// Found is the result of a search.
type Found struct {
	Move  wudao.Move
	Value float32
	Nodes uint64
}

// Search looks depth plies ahead, at least 1, in a game that is not over. It chooses at random among equal moves.
type Search func(g *wudao.Game, depth int, evaluate Evaluation, random *rand.Rand) Found

func leaf(g *wudao.Game, evaluate Evaluation) float32 {
	if g.Over() {
		return win * float32(cmp.Compare(board.Of(g.Position()).Lead(), 0))
	}
	return evaluate(g.Position())
}

func shuffled(moves wudao.Bitboard, random *rand.Rand) (list []wudao.Move) {
	for ; moves != 0; moves &= moves - 1 {
		list = append(list, moves.First())
	}
	random.Shuffle(len(list), func(i, j int) { list[i], list[j] = list[j], list[i] })
	return list
}

// BreadthFirst is a [Search] that expands the tree level by level, and then backs its values up.
func BreadthFirst(g *wudao.Game, depth int, evaluate Evaluation, random *rand.Rand) Found {
	type node struct {
		parent int32
		move   wudao.Move
		level  uint8
		value  float32
	}
	tree := []node{{value: -2 * win}}
	// The game is kept at the node in hand, for the sake of the cycle rule.
	var walkTo func(i int32)
	walkTo = func(i int32) {
		if i > 0 {
			walkTo(tree[i].parent)
			g.MakeLegal(tree[i].move)
		}
	}
	// The nodes before open are the paper's CLOSED list, and the rest its OPEN list.
	for open := int32(0); int(open) < len(tree) && int(tree[open].level) < depth; open++ {
		walkTo(open)
		level := tree[open].level
		expand := func(m wudao.Move) {
			g.MakeLegal(m)
			child := node{parent: open, move: m, level: level + 1, value: -2 * win}
			if int(child.level) == depth || g.Over() {
				child.value = leaf(g, evaluate)
			}
			tree = append(tree, child)
			g.Undo()
		}
		if open == 0 {
			for _, m := range shuffled(g.LegalMoves(), random) {
				expand(m)
			}
		}
		for moves := g.LegalMoves(); open > 0 && moves != 0; moves &= moves - 1 {
			expand(moves.First())
		}
		for range level {
			g.Undo()
		}
	}

	// Negamax, from the leaves up.
	found := Found{Nodes: uint64(len(tree) - 1)}
	for i := len(tree) - 1; i > 0; i-- {
		n := tree[i]
		parent := &tree[n.parent]
		if -n.value >= parent.value {
			parent.value = -n.value
			if n.parent == 0 {
				found.Move, found.Value = n.move, parent.value
			}
		}
	}
	return found
}

// AlphaBeta is a [Search] with no transposition table, and no move ordering but captures first.
func AlphaBeta(g *wudao.Game, depth int, evaluate Evaluation, random *rand.Rand) Found {
	found := Found{Value: -2 * win}
	var searchMove func(m wudao.Move, depth int, alpha, beta float32) float32
	// searchMove returns the value of a move for its maker.
	searchMove = func(m wudao.Move, depth int, alpha, beta float32) float32 {
		found.Nodes++
		g.MakeLegal(m)
		defer g.Undo()
		moves := g.LegalMoves()
		if depth == 1 || moves == 0 {
			return -leaf(g, evaluate)
		}
		captures := moves & g.Position().Capturing(g.Position().ToMove())
		for _, some := range [...]wudao.Bitboard{captures, moves &^ captures} {
			for ; some != 0 && alpha < beta; some &= some - 1 {
				beta = min(beta, -searchMove(some.First(), depth-1, -beta, -alpha))
			}
		}
		return beta
	}
	for _, m := range shuffled(g.LegalMoves(), random) {
		if value := searchMove(m, depth, found.Value, 2*win); value > found.Value {
			found.Move, found.Value = m, value
		}
	}
	return found
}
