package shogigame

import "strings"

// Turns implements [game.Turner]. The start has no mirror image, so games do not meet theirs.
func (*state) Turns() int { return 1 }

// TurnedPosition implements [game.Turner].
func (s *state) TurnedPosition(int) string {
	sfen := s.Position()
	return sfen[:strings.LastIndexByte(sfen, ' ')]
}

// TurnedMove implements [game.Turner].
func (*state) TurnedMove(move string, _ int) string { return move }
