package nnue

import (
	"fmt"
	"strings"

	"github.com/kishi/kishi/minishogi"
)

// Trace shows a position's score for sente, and what each piece adds: how much the
// score would change if it were gone, with the squares that are attacked as they are.
func (e *Evaluator) Trace(p *minishogi.Position) string {
	var c Control
	c.Set(p)
	whole, us := e.Evaluate(p, &c), p.ToMove()
	sign := 1 - 2*int(us)
	without := func(remove func(in *Input)) int {
		e.input.Set(p, &c)
		remove(&e.input)
		return sign * (whole - e.score(ViewOf(us, p.King(us)), ViewOf(us.Other(), p.King(us.Other()))))
	}
	name := func(piece minishogi.Piece) string {
		if piece.Color() == minishogi.Gote {
			return strings.ToLower(piece.Kind().String())
		}
		return piece.Kind().String()
	}

	var text strings.Builder
	for s := range minishogi.Square(minishogi.Squares) {
		cell := "."
		if piece := p.At(s); piece.Kind() == minishogi.King {
			cell = name(piece)
		} else if piece != minishogi.NoPiece {
			cell = fmt.Sprintf("%s %+d", name(piece), without(func(in *Input) { in[pieceCells+s] = 0 }))
		}
		if s%minishogi.Size < minishogi.Size-1 {
			fmt.Fprintf(&text, "%-10s", cell)
		} else {
			fmt.Fprintln(&text, cell)
		}
	}
	for _, owner := range []minishogi.Color{minishogi.Sente, minishogi.Gote} {
		for k := minishogi.Gold; k >= minishogi.Pawn; k-- {
			if held := p.InHand(owner, k); held > 0 {
				worth := without(func(in *Input) { in[handCells+k-minishogi.Pawn] -= uint8(held * (3 - 2*int(owner))) })
				fmt.Fprintf(&text, "in hand: %d %s %+d\n", held, name(minishogi.MakePiece(owner, k)), worth)
			}
		}
	}
	fmt.Fprintf(&text, "score for sente: %+d, a chance of %.0f%%\n", sign*whole, 100*Chance(sign*whole))
	if p.InCheck() {
		text.WriteString("the mover is in check, where the search does not use the score\n")
	}
	return text.String()
}
