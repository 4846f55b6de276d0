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
// needs nothing of it but the seam. A line has a stop for each position in turn:
//
//	8 bytes  the hash of the position, in its least orientation
//	6 bytes  the move made there, in that orientation, or zeros
//	4 bytes  the position's node
//
// A hundred thousand games are few enough to read through.
type Positions struct{}

const moveAt, nodeAt, stopSize = 8, 14, 18

type moveText [nodeAt - moveAt]byte

// stance is a position in the orientation that is the same for all its images.
type stance struct {
	hash  uint64
	state game.State
	// turns has each orientation that gives it, if the game has any symmetry.
	turns []int
}

func stanceOf(s game.State) stance {
	st, least := stance{state: s}, ""
	if symmetric, ok := s.(game.SymmetricState); !ok {
		least = s.Position()
	} else {
		for turn := range symmetric.Symmetries() {
			if text := symmetric.TransformedPosition(turn); turn == 0 || text < least {
				least, st.turns = text, []int{turn}
			} else if text == least {
				st.turns = append(st.turns, turn)
			}
		}
	}
	hash := fnv.New64a()
	hash.Write([]byte(least))
	st.hash = hash.Sum64()
	return st
}

// move returns the same text for all the moves that are images of each other.
func (st stance) move(move string) (text moveText) {
	least := move
	for i, turn := range st.turns {
		if turned := st.state.(game.SymmetricState).TransformedMove(move, turn); i == 0 || turned < least {
			least = turned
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
	here := stanceOf(c.State())
	d.Line = appendStop(nil, here.hash, 0)
	path, followed := r.MainPath(), 0
	for node, n := range path {
		// Stones that are set up, and a first move out of turn, change the last stop.
		state, side := c.State(), c.State().ToMove()
		setup, play := record.SplitMove(n)
		_ = c.Enter(setup) // it does what can be done with a fault
		move, moves := r.Move(n)
		if moves && game.GiveTurn(c.State(), move.Side) != nil {
			break
		}
		if c.State() != state || c.State().ToMove() != side {
			here = stanceOf(c.State())
			d.Line = appendStop(d.Line[:len(d.Line)-stopSize], here.hash, max(node-one(moves), 0))
		}
		if !moves {
			followed++
			continue
		}
		if c.Enter(play) != nil {
			break
		}
		text := here.move(move.Text)
		copy(d.Line[len(d.Line)-stopSize+moveAt:], text[:])
		here = stanceOf(c.State())
		d.Line = appendStop(d.Line, here.hash, node)
		followed++
	}
	fingerprint := fnv.New64a()
	for stop := range slices.Chunk(d.Line, stopSize) {
		fingerprint.Write(stop[:nodeAt])
	}
	// Games that are the same up to an illegal move may differ afterwards.
	for _, n := range path[followed:] {
		if move, ok := r.Move(n); ok {
			fmt.Fprintln(fingerprint, move.Side, move.Text)
		}
	}
	d.Board, d.Fingerprint = BoardOf(c.State()), fingerprint.Sum64()
	return d, nil
}

func appendStop(line []byte, hash uint64, node int) []byte {
	return le.AppendUint32(append(le.AppendUint64(line, hash), make([]byte, len(moveText{}))...), uint32(node))
}

// Derive implements [Index].
func (Positions) Derive(Board, [][]byte) []byte { return nil }

// Position implements [Index].
func (Positions) Position(s game.State) (Query, error) {
	st := stanceOf(s)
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
		for move := within.FirstMove; move <= last && move < len(line)/stopSize; move++ {
			if stop := line[move*stopSize:]; le.Uint64(stop) == q.hash {
				slot, played := q.slots[moveText(stop[moveAt:])]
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
	return Place{Move: int(h.When), Node: int(le.Uint32(s.Line(game)[int(h.When)*stopSize+nodeAt:]))}
}
