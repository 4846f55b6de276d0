package library

import (
	"context"
	"fmt"
	"hash/fnv"
	"slices"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/records/record"
)

// Positions is the [Index] of a game that is searched only by whole positions, and
// needs nothing of it but the seam. A line has an entry for each position in turn:
//
//	8 bytes  the hash of the position, in its canonical orientation
//	6 bytes  the move made there, in that orientation, or zeros
//	4 bytes  the position's node
//
// A hundred thousand games are few enough to read through.
type Positions struct{}

// The layout of an entry.
const (
	moveAt    = 8
	nodeAt    = 14
	entrySize = 18
)

type moveText [nodeAt - moveAt]byte

// canonical is a position in the orientation whose text is least, which all its symmetric images share.
type canonical struct {
	hash  uint64
	state game.State
	// symmetries has each symmetry that gives it, if the game has any.
	symmetries []int
}

func canonicalize(s game.State) canonical {
	st := canonical{state: s}
	least := ""
	if symmetric, ok := s.(game.SymmetricState); !ok {
		least = s.Position()
	} else {
		for symmetry := range symmetric.Symmetries() {
			text := symmetric.TransformedPosition(symmetry)
			if symmetry == 0 || text < least {
				least = text
				st.symmetries = []int{symmetry}
			} else if text == least {
				st.symmetries = append(st.symmetries, symmetry)
			}
		}
	}

	hash := fnv.New64a()
	hash.Write([]byte(least))
	st.hash = hash.Sum64()
	return st
}

// move returns the same text for all the moves that are images of each other.
func (st canonical) move(move string) (text moveText) {
	least := move
	for i, symmetry := range st.symmetries {
		transformed := st.state.(game.SymmetricState).TransformedMove(move, symmetry)
		if i == 0 || transformed < least {
			least = transformed
		}
	}
	if copy(text[:], least) < len(least) {
		panic(fmt.Sprintf("the move %q is too long for the index", least))
	}
	return text
}

// Digest implements [Index]. A line ends before an illegal move.
func (Positions) Digest(r *record.Record) (d Digest, _ error) {
	c := r.Cursor()
	here := canonicalize(c.State())
	d.Line = appendEntry(nil, here.hash, 0)
	path := r.MainPath()
	followed := 0
	for node, n := range path {
		// Stones that are set up, and a first move out of turn, change the last entry.
		state := c.State()
		side := state.ToMove()
		setup, play := record.SplitMove(n)
		_ = c.Enter(setup) // it does what can be done with a fault
		move, moves := r.Move(n)
		if moves && game.GiveTurn(c.State(), move.Side) != nil {
			break
		}
		if c.State() != state || c.State().ToMove() != side {
			here = canonicalize(c.State())
			d.Line = appendEntry(d.Line[:len(d.Line)-entrySize], here.hash, max(node-boolToInt(moves), 0))
		}
		if !moves {
			followed++
			continue
		}
		if c.Enter(play) != nil {
			break
		}
		text := here.move(move.Text)
		copy(d.Line[len(d.Line)-entrySize+moveAt:], text[:])
		here = canonicalize(c.State())
		d.Line = appendEntry(d.Line, here.hash, node)
		followed++
	}

	fingerprint := fnv.New64a()
	for entry := range slices.Chunk(d.Line, entrySize) {
		fingerprint.Write(entry[:nodeAt])
	}
	// Games that are the same up to an illegal move may differ afterwards.
	for _, n := range path[followed:] {
		if move, ok := r.Move(n); ok {
			fmt.Fprintln(fingerprint, move.Side, move.Text)
		}
	}
	d.Board = BoardOf(c.State())
	d.Fingerprint = fingerprint.Sum64()
	return d, nil
}

func appendEntry(line []byte, hash uint64, node int) []byte {
	var noMove moveText
	line = le.AppendUint64(line, hash)
	line = append(line, noMove[:]...)
	return le.AppendUint32(line, uint32(node))
}

// Derive implements [Index].
func (Positions) Derive(Board, [][]byte) []byte { return nil }

// Position implements [Index].
func (Positions) Position(s game.State) (Query, error) {
	st := canonicalize(s)
	q := &positionQuery{hash: st.hash, board: BoardOf(s), toMove: s.ToMove(), slots: map[moveText]int32{}}
	for _, move := range s.Legal() {
		if slot, ok := q.slots[st.move(move)]; ok {
			q.moves[slot].Also = append(q.moves[slot].Also, move)
		} else {
			q.slots[st.move(move)] = int32(len(q.moves))
			q.moves = append(q.moves, Continuation{Move: move, Side: q.toMove})
		}
	}
	return q, nil
}

type positionQuery struct {
	hash   uint64
	board  Board
	toMove game.Side
	moves  []Continuation
	slots  map[moveText]int32
}

func (q *positionQuery) Fits(b Board) bool     { return b == q.board }
func (q *positionQuery) Moves() []Continuation { return q.moves }

func (q *positionQuery) Scan(_ context.Context, s *Segment, within Limits, t *Tally) {
	last := within.Last()
	for g := range s.Games {
		if !t.Wants(g) {
			continue
		}
		line := s.Line(g)
		for move := within.FirstMove; move <= last && move < len(line)/entrySize; move++ {
			if entry := line[move*entrySize:]; le.Uint64(entry) == q.hash {
				slot, played := q.slots[moveText(entry[moveAt:])]
				if !played {
					slot = NoMove
				}
				t.Add(g, Hit{When: int32(move), Move: slot, Mover: q.toMove})
				break
			}
		}
	}
}

func (q *positionQuery) Place(s *Segment, game int, h Hit) Place {
	return Place{Move: int(h.When), Node: int(le.Uint32(s.Line(game)[int(h.When)*entrySize+nodeAt:]))}
}
