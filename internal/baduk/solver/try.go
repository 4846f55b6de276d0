package solver

import (
	"context"
	"errors"
	"fmt"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/solver/localboard"
)

// Reply is the solver's answer to some moves.
type Reply struct {
	Verdict // after the moves
	// Right says that the last move was as good as any; where nothing helps, all are.
	// It is false if the result is unknown.
	Right bool `json:"right"`
	// Line is the best play from here: a refutation, or the most stubborn resistance.
	// It is empty when nothing is left to play for.
	Line []baduk.Point `json:"line"`
}

// Try plays moves from a problem, the sides alternating, and answers the last. Of p
// it uses Board and Ko; the assumptions, from Solve or from storage, give the rest.
// A move outside the region is a pass, and a ko may be retaken as if after a threat.
// Where the result turns on the boundary, the region grows, for searches of bounded size.
func Try(ctx context.Context, p Problem, as Assumptions, moves []baduk.Point, o Options) (*Reply, error) {
	reg, err := p.restore(as)
	if err != nil {
		return nil, err
	}
	p.ToMove = as.ToMove
	if p.ToMove > baduk.White {
		return nil, errors.New("the side to move is neither black nor white")
	}

	b := newBudget(ctx, o)
	defer b.close()
	for nodes := uint64(unbounded); ; nodes = trialNodes {
		before, now, err := p.play(reg.Board, moves)
		if err != nil {
			return nil, err
		}
		s := b.newSolver(reg, now)
		reply := s.reply(before, len(moves) > 0, nodes)
		if reply.Result != Unknown || !s.boundaryDecides || s.KillUnprovable {
			return reply, nil
		}
		grown, fits := s.Grown(s.wayOut)
		if !fits {
			return reply, nil
		}
		reg = grown
	}
}

// play returns the positions before and after the last of some moves.
func (p Problem) play(lb *localboard.Board, moves []baduk.Point) (before, now localboard.Position, err error) {
	before = p.start(lb)
	now = before
	for i, move := range moves {
		if move != baduk.Pass && !p.Board.Contains(move) {
			return before, now, fmt.Errorf("move %d, %v: %w", i+1, move, baduk.ErrOffBoard)
		}
		cell := lb.Cell(move)
		before = now
		if cell == before.Ko && cell != localboard.Pass {
			before.Ko = localboard.Pass
		}
		if cell != localboard.Pass && !lb.Empty(&before).Has(cell) {
			return before, now, fmt.Errorf("move %d, %v: %w", i+1, move, baduk.ErrOccupied)
		}
		if !lb.Play(&before, cell, &now) {
			if !lb.Exits.Has(cell) {
				return before, now, fmt.Errorf("move %d, %v: %w", i+1, move, baduk.ErrSuicide)
			}
			lb.Play(&before, localboard.Pass, &now) // an exit is outside the defender's region
		}
	}
	return before, now, nil
}

// reply answers the root, which a move from another position may have led to, with at most so many
// nodes for each search.
func (s *regionSolver) reply(before localboard.Position, moved bool, nodes uint64) *Reply {
	s.findStatus(nodes)
	reply := &Reply{Verdict: s.verdict(s.known), Line: []baduk.Point{}}
	if reply.Result == Unknown && s.boundaryDecides {
		if withExits := s.escape(s.root, nodes); withExits != nil {
			s = withExits
			reply.Verdict = escapes
		}
	}
	if reply.Result != Unknown {
		reply.Right = !moved || s.cannotBeat(before, s.known.low, nodes) ||
			s.known.low == koAttackerFirst && s.mustWait(before)
		reply.Line = s.line(s.root, s.known.low)
	}
	return reply
}
