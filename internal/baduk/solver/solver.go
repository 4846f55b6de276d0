// Package solver proves the life or death of a group in Go.
//
// Solve takes a Problem, from record.go or built by hand, and returns a Solution; Try
// answers moves played from it. interpret.go chooses one interpretation and one region,
// study.go runs single proofs, grade.go turns them into alive, seki, ko or dead, rank.go
// orders the first moves, line.go finds the variations, and report.go writes them out.
//
// Below it, package frame decides what the problem is, fight has the rules, proof the
// search, and guide the learned move ordering. Package train fits that to the problems of
// generate.go, solved by samples.go.
package solver

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/grid"
	"github.com/kishi/kishi/internal/baduk/solver/fight"
	"github.com/kishi/kishi/internal/baduk/solver/frame"
	"github.com/kishi/kishi/internal/baduk/solver/guide"
)

// Problem is a position and a question. Only Board is needed; the rest is inferred.
type Problem struct {
	Board  baduk.Board
	ToMove baduk.Color   // Black if not given
	Ko     baduk.Point   // where ToMove may not retake at once
	Target []baduk.Point // stones of one colour, each standing for its chain
	Region []baduk.Point // where play is confined
	Goal   Goal          // of ToMove
}

// Goal is what the side to move wants.
type Goal string

// The goals.
const (
	Live Goal = "live"
	Kill Goal = "kill"
)

// Options bounds a search, beside its context. The zero value is ready for use.
type Options struct {
	Threads  int    // all cores if 0
	MemoryMB int    // the most for the table; DefaultMemoryMB if 0
	Nodes    uint64 // no bound if 0. With one thread and no deadline, results repeat exactly.
	// Brief leaves out the lines and the wrong moves.
	Brief bool
	// Guide replaces the built-in move order.
	Guide *guide.Network

	observe func(nodes uint64, sample func() guide.Sample)
}

// DefaultMemoryMB is the most that the table takes unless told otherwise.
const DefaultMemoryMB = 256

// Result is the fate of the target under best play.
type Result string

// The results.
const (
	Alive   Result = "alive"
	Seki    Result = "seki"
	Ko      Result = "ko"
	Dead    Result = "dead"
	Unknown Result = "unknown"
)

// Verdict is a proved result.
type Verdict struct {
	Result Result `json:"result"`
	// KoFirst is the side that takes a ko first, and so wins it if nobody has a threat.
	KoFirst baduk.Color `json:"ko_first,omitempty"`
	// MaybeSeki says that the target is proved to live, but not yet with two eyes.
	MaybeSeki bool `json:"maybe_seki,omitempty"`
	// Escapes says that the target is only proved to reach an exit. It refutes a move,
	// and is never the result of a problem.
	Escapes bool `json:"escapes,omitempty"`
}

// Assumptions is the problem as it was solved. A proof holds under them.
type Assumptions struct {
	ToMove   baduk.Color   `json:"to_move"`
	Defender baduk.Color   `json:"defender"`
	Goal     Goal          `json:"goal"`
	Target   []baduk.Point `json:"target"` // it lives if any of these stones does
	Region   []baduk.Point `json:"region"` // no move elsewhere is considered
	Exits    []baduk.Point `json:"exits"`  // the target has escaped if it extends to one
	Safe     []baduk.Point `json:"safe"`   // stones of either colour beside the region, taken as alive
	// Partial says that the fight has too much room to search, and that the region is
	// only a part of it. The result is then alive or unknown.
	Partial bool `json:"partial,omitempty"`
	// Inferred names what was not given: "to_move", "target", "goal", "region".
	Inferred []string `json:"inferred"`
}

// Variation is a first move with its outcome.
type Variation struct {
	Move baduk.Point `json:"move"`
	Verdict
	Right bool          `json:"right"` // it is one of Solution.Moves
	Line  []baduk.Point `json:"line"`  // what follows, the opponent's reply first
}

// Solution is the answer to a problem.
type Solution struct {
	Verdict
	// Moves are first moves proved to get the result, the best first. There are none
	// if the result is unknown, or the worst that the side to move can have.
	Moves []baduk.Point `json:"moves"`
	// Settled says that the result is the same whoever moves first.
	Settled bool `json:"settled"`
	// Waits says that the attacker captures only by a ko, which it may start whenever
	// it likes and so after removing all threats, as with bent four in the corner. The
	// result is dead, and Moves and Line are what it then plays.
	Waits bool `json:"waits,omitempty"`
	// Line is the main line, from the first move on. The sides alternate.
	Line []baduk.Point `json:"line"`
	// Variations has the right moves, then the plausible wrong ones with their refutations.
	Variations []Variation `json:"variations"`
	// Guess is not proved. It is there only if the result is unknown.
	Guess       *Guess      `json:"guess,omitempty"`
	Doubt       Doubt       `json:"doubt,omitempty"`
	Assumptions Assumptions `json:"assumptions"`
	Nodes       uint64      `json:"nodes"`
}

// Doubt is a reason to look at the assumptions.
type Doubt string

// The doubts.
const (
	// LeavesRegion says that the result is unknown however long the search: it turns on
	// a ladder, an escape or a fight beyond the largest region that fits.
	LeavesRegion Doubt = "rim"
	// NeedsRoom says that the result is unknown since the budget ran out in a wider region,
	// the first having proved too small.
	NeedsRoom Doubt = "room"
	// OtherStones says that the first move makes no difference to the inferred target.
	OtherStones Doubt = "target"
)

// Guess is where an unfinished search was leaning.
type Guess struct {
	Result Result      `json:"result"`
	Move   baduk.Point `json:"move"`
}

// Solve answers a problem. When ctx ends or the nodes run out it returns what is
// proved by then, which may be Unknown; an error means that the problem is at fault.
func Solve(ctx context.Context, p Problem, o Options) (*Solution, error) {
	interpretations, err := p.interpretations()
	if err != nil {
		return nil, err
	}
	return newBudget(ctx, o).solve(p, interpretations), nil
}

func (p Problem) mover() baduk.Color { return max(p.ToMove, baduk.Black) }

func (p Problem) interpretations() ([]frame.Interpretation, error) {
	request := frame.Request{Board: p.Board, Target: p.Target, Region: p.Region}
	switch p.Goal {
	case Live:
		request.Defender = p.mover()
	case Kill:
		request.Defender = p.mover().Other()
	case "":
	default:
		return nil, fmt.Errorf("the goal is %q or %q, not %.20q", Live, Kill, p.Goal)
	}
	return frame.Interpretations(request)
}

func (p Problem) start(a *fight.Arena) fight.Position {
	position := a.Start(fight.Side(slices.Index(a.Colors[:], p.mover())))
	if a.Empty(&position).Has(a.Cell(p.Ko)) {
		position.Ko = a.Cell(p.Ko)
	}
	return position
}

func (p Problem) assumptions(a *fight.Arena, regionGiven bool) Assumptions {
	l := a.Layout
	none := []baduk.Point{}
	as := Assumptions{
		ToMove: p.mover(), Defender: a.Colors[fight.Defender], Goal: Kill,
		Target: l.Target, Region: l.Region, Exits: append(none, l.Exits...), Safe: none, Inferred: []string{},
	}
	if as.ToMove == as.Defender {
		as.Goal = Live
	}

	for _, p := range grid.Border(&l.Board, l.Region, grid.Orthogonal) {
		if l.Board.At(p) != baduk.Empty && a.Cell(p) == fight.Pass && !slices.Contains(as.Safe, p) {
			as.Safe = append(as.Safe, l.Board.Chain(p)...)
		}
	}
	infer := func(what string, missing bool) {
		if missing {
			as.Inferred = append(as.Inferred, what)
		}
	}

	infer("to_move", p.ToMove == baduk.Empty)
	infer("target", len(p.Target) == 0)
	infer("goal", len(p.Target) == 0 && p.Goal == "")
	infer("region", !regionGiven)
	return as
}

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
func Try(ctx context.Context, p Problem, as Assumptions, moves []baduk.Point, o Options) (*Reply, error) {
	framed, err := frame.Restore(frame.Stored{
		Layout:      fight.Layout{Board: p.Board, Target: as.Target, Region: as.Region, Exits: as.Exits},
		TargetGiven: !slices.Contains(as.Inferred, "target"),
		RegionGiven: !slices.Contains(as.Inferred, "region"),
		LifeOnly:    as.Partial,
	})
	if err != nil {
		return nil, err
	}

	a := framed.Arena
	p.ToMove = as.ToMove
	if p.ToMove > baduk.White {
		return nil, errors.New("the side to move is neither black nor white")
	}
	before := p.start(a)
	now := before
	for i, move := range moves {
		if move != baduk.Pass && !p.Board.Contains(move) {
			return nil, fmt.Errorf("move %d, %v: %w", i+1, move, baduk.ErrOffBoard)
		}
		cell := a.Cell(move)
		before = now
		if cell == before.Ko && cell != fight.Pass {
			before.Ko = fight.Pass
		}
		if cell != fight.Pass && !a.Empty(&before).Has(cell) {
			return nil, fmt.Errorf("move %d, %v: %w", i+1, move, baduk.ErrOccupied)
		}
		if !a.Play(&before, cell, &now) {
			if !a.Exits.Has(cell) {
				return nil, fmt.Errorf("move %d, %v: %w", i+1, move, baduk.ErrSuicide)
			}
			a.Play(&before, fight.Pass, &now) // an exit is outside the defender's region
		}
	}

	b := newBudget(ctx, o)
	s := b.open(framed, now, b.MemoryMB)
	s.grade(unbounded)
	reply := &Reply{Verdict: s.verdict(s.known), Line: []baduk.Point{}}
	if reply.Result == Unknown && s.atRim {
		if plain := s.escape(now, unbounded); plain != nil {
			s = plain
			reply.Verdict = escapes
		}
	}
	if reply.Result != Unknown {
		reply.Right = len(moves) == 0 || s.cannotBeat(before, s.known.low, unbounded) ||
			s.known.low == koToFind && s.mustWait(before)
		reply.Line = s.line(now, s.known.low)
	}
	return reply, nil
}
