package certificate

import (
	"cmp"
	"slices"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/wudao/board"
	"github.com/kishi/kishi/internal/wudao/eval"
	"github.com/kishi/kishi/internal/wudao/solver"
	"github.com/kishi/kishi/wudao"
)

// claim is that a side wins after a first move, or if a draw suffices, does not lose.
type claim struct {
	first        wudao.Move
	prover       wudao.Color
	drawSuffices bool
}

// likelyResults returns the results for Black that a certificate could show, the likeliest first.
// A board of an odd size is drawn only by passes, which come of the cycle rule, and lemmas have no history.
func likelyResults(shape *board.Shape, first wudao.Move) []string {
	switch {
	case shape.Size%2 == 0:
		return []string{game.Draw, game.Win, game.Loss}
	case shape == board.Full && logit(board.Board(0).Play(first)) > 0:
		return []string{game.Loss, game.Win}
	}
	return []string{game.Win, game.Loss}
}

// claimsOf returns the claims that together show a result for Black.
func claimsOf(result string, first wudao.Move) []claim {
	switch result {
	case game.Win:
		return []claim{{first: first, prover: wudao.Black}}
	case game.Loss:
		return []claim{{first: first, prover: wudao.White}}
	}
	return []claim{
		{first: first, prover: wudao.Black, drawSuffices: true},
		{first: first, prover: wudao.White, drawSuffices: true},
	}
}

// logit returns the network's log-odds that the side to move wins.
func logit(b board.Board) float32 { return eval.Default().Evaluate(b, board.Full.Settle(b)).Logit }

// root returns the board after the first move.
func (c claim) root() board.Board { return board.Board(0).Play(c.first) }

// top returns the first board on which the defender is to move.
func (c claim) top(guide *solver.Prover) board.Board {
	if c.prover == wudao.White {
		return c.root().Play(guide.BestMove(c.root()))
	}
	return c.root()
}

// branch is a unit of the job: a position with the prover to move, and the one before it.
type branch struct{ board, parent board.Board }

// branches lists the positions after two moves of the defender's. Those with one parent stay
// together, because they transpose most, and the prover's doubtful ones come first.
func (c claim) branches(shape *board.Shape) (list []branch) {
	guide := solver.NewProver(shape, 1, nil)
	seen := map[board.Board]bool{}
	defences := func(b board.Board) (after []board.Board) {
		for moves := shape.Empty(b); moves != 0; moves &= moves - 1 {
			if next := b.Play(moves.First()); !seen[shape.Canonical(next)] {
				seen[shape.Canonical(next)] = true
				after = append(after, next)
			}
		}
		slices.SortStableFunc(after, func(a, b board.Board) int { return cmp.Compare(logit(a), logit(b)) })
		return after
	}
	for _, defended := range defences(c.top(guide)) {
		parent := defended.Play(guide.BestMove(defended))
		for _, b := range defences(parent) {
			list = append(list, branch{board: b, parent: parent})
		}
	}
	return list
}
