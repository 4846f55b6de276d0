package wudaogame

import "github.com/kishi/kishi/wudao"

// Symmetries implements [game.SymmetricState].
func (*state) Symmetries() int { return 8 }

// turned mirrors the files, the ranks and the diagonal, by the bits of turn.
func turned(file, rank, size, turn int) (int, int) {
	across := [2]int{file, size - 1 - file}[turn&1]
	up := [2]int{rank, size - 1 - rank}[turn>>1&1]
	if turn&4 != 0 {
		return up, across
	}
	return across, up
}

// TransformedPosition implements [game.SymmetricState].
func (s *state) TransformedPosition(turn int) string {
	from, size := s.Position(), s.game.Position().Size()
	at := func(file, rank int) int { return (size-1-rank)*(size+1) + file }
	to := []byte(from)
	for file := range size {
		for rank := range size {
			to[at(turned(file, rank, size, turn))] = from[at(file, rank)]
		}
	}
	return string(to)
}

// TransformedMove implements [game.SymmetricState].
func (s *state) TransformedMove(move string, turn int) string {
	m, err := wudao.ParseMove(move)
	if err != nil || m == wudao.Pass {
		return move
	}
	name := m.String()
	return wudao.Point(turned(int(name[0]-'a'), int(name[1]-'1'), s.game.Position().Size(), turn)).String()
}
