package shogigame

import (
	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/kifu"
	"github.com/kishi/kishi/minishogi"
)

// NameMove implements [game.MoveNamer].
func (s *state) NameMove(move string) game.MoveName {
	p := *s.game.Position()
	m, err := minishogi.ParseMove(move)
	if err != nil || !m.IsDrop() && p.At(m.From()) == minishogi.NoPiece {
		return nil
	}
	return game.MoveName{
		game.Japanese: kifu.JapaneseMove(p, m, s.game.LastMove()),
		game.Western:  kifu.WesternMove(p, m),
	}
}
