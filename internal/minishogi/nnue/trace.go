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
	score := e.Evaluate(p, &c)
	sign := 1 - 2*int(p.ToMove()) // makes a score sente's
	contribution := func(remove func(in *Input)) int {
		e.input.Set(p, &c)
		remove(&e.input)
		return sign * (score - e.forward(p))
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
		piece := p.At(s)
		switch {
		case piece.Kind() == minishogi.King:
			cell = name(piece)
		case piece != minishogi.NoPiece:
			cell = fmt.Sprintf("%s %+d", name(piece), contribution(func(in *Input) { in[pieceCells+s] = 0 }))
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
				state := uint8(held * (3 - 2*int(owner))) // as in handCells
				worth := contribution(func(in *Input) { in[handCells+k-minishogi.Pawn] -= state })
				fmt.Fprintf(&text, "in hand: %d %s %+d\n", held, name(minishogi.MakePiece(owner, k)), worth)
			}
		}
	}
	fmt.Fprintf(&text, "score for sente: %+d, a chance of %.0f%%\n", sign*score, 100*WinProbability(sign*score))
	if p.InCheck() {
		text.WriteString("the mover is in check, where the search does not use the score\n")
	}
	return text.String()
}
