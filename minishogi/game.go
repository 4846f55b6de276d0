package minishogi

import (
	"fmt"
	"slices"
)

// Ending is the reason that a game is over. There are no draws.
type Ending uint8

// The ways to end.
const (
	NotOver        Ending = iota
	Checkmate             // the loser is in check and has no legal move
	Stalemate             // the loser is not in check and has no legal move
	Repetition            // sente loses
	PerpetualCheck        // the checker loses
)

// String returns the ending in words.
func (e Ending) String() string {
	return [...]string{"not over", "checkmate", "stalemate", "repetition", "perpetual check"}[e]
}

// RepetitionLimit is the occurrence of a position that ends the game.
const RepetitionLimit = 4

// Game is a position with the moves that led to it. Making and undoing a move
// takes constant time, and allocates only when the game is longer than ever before.
type Game struct {
	history []historyEntry
	// latest is a hash table of history by key, chained through historyEntry.older.
	// Links count from 1, so that 0 ends a chain.
	latest [keyBuckets]int32
}

const keyBuckets = 1024

func bucket(key uint64) uint64 { return key >> 1 % keyBuckets }

type historyEntry struct {
	position Position
	older    int32
	move     Move // the one that led here
}

// NewGame starts a game from p, which has no history.
func NewGame(p Position) *Game {
	g := &Game{history: []historyEntry{{position: p}}}
	g.latest[bucket(p.key)] = 1
	return g
}

// Clone returns an independent copy.
func (g *Game) Clone() *Game {
	return &Game{history: slices.Clone(g.history), latest: g.latest}
}

// Position returns the current position. It belongs to the game: do not change
// it, and copy it to keep it past the Undo that takes it back.
func (g *Game) Position() *Position { return &g.history[len(g.history)-1].position }

// Moves returns the moves played.
func (g *Game) Moves() []Move {
	moves := make([]Move, len(g.history)-1)
	for i := range moves {
		moves[i] = g.history[i+1].move
	}
	return moves
}

// LastMove returns the move that led to the current position, or NoMove at the start.
func (g *Game) LastMove() Move { return g.history[len(g.history)-1].move }

// Play plays m, or says which rule it breaks and leaves the game as it was.
func (g *Game) Play(m Move) error {
	if _, ending := g.Result(); ending != NotOver {
		return fmt.Errorf("illegal move %v: the game has ended by %v", m, ending)
	}
	if p := g.Position(); !p.IsLegal(m) {
		return fmt.Errorf("illegal move %v: %w", m, p.whyIllegal(m))
	}
	g.MakeLegal(m)
	return nil
}

// MakeLegal plays a move that came from the current position's move lists.
func (g *Game) MakeLegal(m Move) {
	n := len(g.history)
	g.history = slices.Grow(g.history, 1)[:n+1]
	t := &g.history[n]
	t.position = g.history[n-1].position
	t.position.MakeLegal(m)
	head := &g.latest[bucket(t.position.key)]
	t.move = m
	t.older = *head
	*head = int32(n + 1)
}

// Undo takes back the last move, and reports whether there was one.
func (g *Game) Undo() bool {
	n := len(g.history) - 1
	if n == 0 {
		return false
	}
	t := &g.history[n]
	g.latest[bucket(t.position.key)] = t.older
	g.history = g.history[:n]
	return true
}

// Occurrences returns how often the current position has stood, this time
// included, and how many moves ago it stood first and last. Both distances are
// 0 for a new position.
func (g *Game) Occurrences() (count, first, last int) {
	n := len(g.history)
	now := &g.history[n-1]
	count = 1
	for link := now.older; link != 0; link = g.history[link-1].older {
		if g.history[link-1].position.key == now.position.key {
			count++
			first = n - int(link)
			if last == 0 {
				last = first
			}
		}
	}
	return count, first, last
}

// JudgeCycle returns who wins if the game ends by repeating its last few
// moves, whose number is a distance from [Game.Occurrences].
func (g *Game) JudgeCycle(moves int) (winner Color, ending Ending) {
	alwaysChecked := [2]bool{true, true}
	for i := len(g.history) - moves; i < len(g.history); i++ {
		if p := &g.history[i].position; !p.InCheck() {
			alwaysChecked[p.side&1] = false
		}
	}
	switch {
	case alwaysChecked[Gote]:
		return Gote, PerpetualCheck
	case alwaysChecked[Sente]:
		return Sente, PerpetualCheck
	}
	return Gote, Repetition
}

// Result returns how the game has ended and, unless that is NotOver, who won.
func (g *Game) Result() (winner Color, ending Ending) {
	if count, first, _ := g.Occurrences(); count >= RepetitionLimit {
		return g.JudgeCycle(first)
	}
	p := g.Position()
	var buffer [MaxMoves]Move
	switch {
	case len(p.LegalMoves(buffer[:0])) > 0:
		return Sente, NotOver
	case p.InCheck():
		return p.side.Other(), Checkmate
	}
	return p.side.Other(), Stalemate
}
