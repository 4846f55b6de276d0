package wudaogame

import (
	"github.com/kishi/kishi/internal/wudao/board"
	"github.com/kishi/kishi/wudao"
)

// Symmetries implements [game.SymmetricState].
func (*state) Symmetries() int { return board.Symmetries }

// TransformedPosition implements [game.SymmetricState].
func (s *state) TransformedPosition(symmetry int) string {
	p := s.game.Position()
	b := board.Sized(p.Size()).Transform(board.New(p.Stones(wudao.Black), p.Stones(wudao.White)), symmetry)
	image, _ := wudao.Arrange(p.Size(), b.Own(), b.Enemy(), p.ToMove()) // a symmetry keeps it valid
	return image.String()
}

// TransformedMove implements [game.SymmetricState].
func (s *state) TransformedMove(move string, symmetry int) string {
	shape := board.Sized(s.game.Position().Size())
	m, err := wudao.ParseMove(move)
	if err != nil || !shape.Points.Has(m) {
		return move
	}
	return shape.TransformMove(m, symmetry).String()
}
