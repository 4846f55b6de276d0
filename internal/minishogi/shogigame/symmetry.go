package shogigame

import "strings"

// Symmetries implements [game.SymmetricState]. The start has no mirror image, so games do not meet theirs.
func (*state) Symmetries() int { return 1 }

// TransformedPosition implements [game.SymmetricState].
func (s *state) TransformedPosition(int) string {
	sfen := s.Position()
	return sfen[:strings.LastIndexByte(sfen, ' ')]
}

// TransformedMove implements [game.SymmetricState].
func (*state) TransformedMove(move string, _ int) string { return move }
