package wudao

import (
	"fmt"
	"slices"
)

// Game is a position with the moves that led to it. Making and undoing a move
// takes constant time, and allocates only when the game is longer than ever before.
type Game struct {
	position Position
	history  []historyEntry
	// latest is a hash table of history by position, chained through
	// historyEntry.older. Links count from 1, so that 0 ends a chain.
	latest [1 << bucketBits]int32
}

const bucketBits = 10

func bucket(p Position) uint32 {
	return (uint32(p.own)*0x9e3779b1 + uint32(p.enemy)*0x85ebca6b) >> (32 - bucketBits)
}

// historyEntry is a move and the position that it was played from.
type historyEntry struct {
	from  Position
	older int32
	move  Move
}

// NewGame starts a game from p, which has no history.
func NewGame(p Position) *Game { return &Game{position: p} }

// Clone returns an independent copy.
func (g *Game) Clone() *Game {
	clone := *g
	clone.history = slices.Clone(g.history)
	return &clone
}

// Position returns the current position.
func (g *Game) Position() Position { return g.position }

// Moves returns the moves played.
func (g *Game) Moves() []Move {
	moves := make([]Move, len(g.history))
	for i, t := range g.history {
		moves[i] = t.move
	}
	return moves
}

// Barred returns the empty points that the cycle rule forbids.
func (g *Game) Barred() (barred Bitboard) {
	for link := g.latest[bucket(g.position)]; link != 0; {
		t := &g.history[link-1]
		if t.from == g.position {
			barred |= t.move.Bit()
		}
		link = t.older
	}
	return barred &^ Pass.Bit()
}

// Over reports whether the board is full or both players have just passed.
func (g *Game) Over() bool {
	n := len(g.history)
	return g.position.Empty() == 0 || n >= 2 && g.history[n-1].move == Pass && g.history[n-2].move == Pass
}

// Lead returns black's stones less white's. It decides a game that is over.
func (g *Game) Lead() int {
	return g.position.Stones(Black).Count() - g.position.Stones(White).Count()
}

// LegalMoves returns the legal placements, or Pass alone if there is none, or
// nothing once the game is over.
func (g *Game) LegalMoves() Bitboard {
	if g.Over() {
		return 0
	}
	if open := g.position.Empty() &^ g.Barred(); open != 0 {
		return open
	}
	return Pass.Bit()
}

// Play plays m, or says which rule it breaks and leaves the game as it was.
func (g *Game) Play(m Move) error {
	var reason string
	p := g.position
	switch {
	case g.LegalMoves().Has(m):
		g.MakeLegal(m)
		return nil
	case g.Over():
		reason = "the game is over"
	case m == Pass:
		reason = "a player may pass only when no stone can be placed"
	case !boards[p.size].Has(m):
		reason = "the point is off the board"
	case !p.Empty().Has(m):
		reason = "the point is occupied"
	default:
		reason = p.side.String() + " has already played it from this position"
	}
	return fmt.Errorf("illegal move %v: %s", m, reason)
}

// MakeLegal plays a move that came from [Game.LegalMoves].
func (g *Game) MakeLegal(m Move) {
	head := &g.latest[bucket(g.position)]
	g.history = append(g.history, historyEntry{from: g.position, older: *head, move: m})
	*head = int32(len(g.history))
	g.position = g.position.after(m)
}

// Undo takes back the last move, and reports whether there was one.
func (g *Game) Undo() bool {
	n := len(g.history) - 1
	if n < 0 {
		return false
	}
	t := &g.history[n]
	g.position = t.from
	g.latest[bucket(t.from)] = t.older
	g.history = g.history[:n]
	return true
}

// Perft counts the sequences of exactly depth legal moves. A pass is a move.
func (g *Game) Perft(depth int) uint64 {
	if depth <= 0 {
		return 1
	}
	moves := g.LegalMoves()
	if depth == 1 {
		return uint64(moves.Count())
	}
	var nodes uint64
	for ; moves != 0; moves &= moves - 1 {
		g.MakeLegal(moves.First())
		nodes += g.Perft(depth - 1)
		g.Undo()
	}
	return nodes
}
