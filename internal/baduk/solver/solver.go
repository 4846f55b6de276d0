// Package solver proves the life or death of a group in Go.
//
// [Solve] takes a [Problem], from record.go or built by hand, and returns a [Solution]; [Try]
// answers moves played from it.
//
//	interpret.go  chooses the target and the region, and widens one that is too small
//	advice.go     has the network, through package stakes, suggest targets and first moves
//	prove.go      runs one yes-or-no search within the budget
//	status.go     combines such searches into alive, seki, ko or dead
//	rank.go       finds and orders the right first moves
//	line.go       finds the main line and the refutations
//	certify.go    has package certificate write a solution down for package checker
//	report.go     writes a solution as text or SGF
//
// Below it, package region infers the target and where play goes on, localboard has the rules
// there, dfpn the search, and guide the learned move ordering. Package train fits that to the
// problems of generate.go, solved by samples.go.
package solver

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/grid"
	"github.com/kishi/kishi/internal/baduk/solver/guide"
	"github.com/kishi/kishi/internal/baduk/solver/localboard"
	"github.com/kishi/kishi/internal/baduk/solver/region"
	"github.com/kishi/kishi/internal/baduk/solver/stakes"
)

// Problem is a position and a question. Only Board is needed; the rest is inferred.
type Problem struct {
	Board  baduk.Board
	ToMove baduk.Color   // Black if not given
	Ko     baduk.Point   // where ToMove may not retake at once
	Target []baduk.Point // stones of one colour, each standing for its chain
	Region []baduk.Point // where play is confined
	Goal   Goal          // of ToMove
	// OpenRegion says that the fight may leave Region. Each side must then win with
	// the boundary at its worst, as in a region that is inferred.
	OpenRegion bool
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
	MemoryMB int    // the most for all tables and buffers; DefaultMemoryMB if 0
	Nodes    uint64 // no bound if 0. With one thread and no deadline, results repeat exactly.
	// Brief leaves out the lines, the wrong moves, the kind of a ko and doubts about safe stones.
	Brief bool
	// Guide replaces the built-in move order.
	Guide *guide.Network

	observe func(nodes uint64, sample func() guide.Sample)
}

// DefaultMemoryMB is the most that a search takes unless told otherwise.
const DefaultMemoryMB = 256

// Result is the status of the target under best play.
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
	// DoubleKo says that the target is alive, but makes its eyes only when the attacker has no
	// more ko threats. The attacker cannot capture it with any number of them.
	DoubleKo bool `json:"double_ko,omitempty"`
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
	// TenThousandYearKo says that the ko is one that either side may start, at the price of
	// letting the other take first, and that is otherwise a seki.
	TenThousandYearKo bool `json:"ten_thousand_year_ko,omitempty"`
	// Line is the main line, from the first move on. The sides alternate.
	Line []baduk.Point `json:"line"`
	// Variations has the right moves, then the plausible wrong ones with their refutations.
	Variations []Variation `json:"variations"`
	// Guess is not proved. It is there only if the result is unknown.
	Guess       *Guess      `json:"guess,omitempty"`
	Caveat      Caveat      `json:"doubt,omitempty"`
	Assumptions Assumptions `json:"assumptions"`
	Nodes       uint64      `json:"nodes"`
}

// Caveat is a reason to look at the assumptions.
type Caveat string

// The caveats.
const (
	// LeavesRegion says that the result is unknown however long the search: it turns on
	// a ladder, an escape or a fight beyond the largest region that fits.
	LeavesRegion Caveat = "rim"
	// NeedsRoom says that the result is unknown since the budget ran out in a wider region,
	// the first having proved too small.
	NeedsRoom Caveat = "room"
	// OtherStones says that the first move makes no difference to the inferred target.
	OtherStones Caveat = "target"
	// UnsafeStones says that the network expects the winner to lose some stones that are taken as safe.
	UnsafeStones Caveat = "safe"
)

// Guess is where an unfinished search was leaning.
type Guess struct {
	Result Result      `json:"result"`
	Move   baduk.Point `json:"move"`
}

// Solve answers a problem. When ctx ends or the nodes run out it returns what is
// proved by then, which may be Unknown; an error means that the problem is at fault.
func Solve(ctx context.Context, p Problem, o Options) (*Solution, error) {
	var opinion *stakes.Opinion
	if len(p.Target) == 0 {
		opinion = stakes.Ask(p.Board)
	}
	interpretations, err := p.interpretations(suggestions(opinion)...)
	if err != nil {
		return nil, err
	}
	b := newBudget(ctx, o)
	defer b.close()
	b.opinion = opinion
	solution := b.solve(p, interpretations)
	if !o.Brief && solution.Caveat == "" && b.doubtsSafeStones(p, solution) {
		solution.Caveat = UnsafeStones
	}
	return solution, nil
}

func (p Problem) mover() baduk.Color { return max(p.ToMove, baduk.Black) }

func (p Problem) interpretations(suggested ...baduk.Point) ([]region.Interpretation, error) {
	request := region.Request{Board: p.Board, Target: p.Target, Region: p.Region, OpenRegion: p.OpenRegion}
	request.Suggested = suggested
	switch p.Goal {
	case Live:
		request.Defender = p.mover()
	case Kill:
		request.Defender = p.mover().Other()
	case "":
	default:
		return nil, fmt.Errorf("the goal is %q or %q, not %.20q", Live, Kill, p.Goal)
	}
	return region.Interpretations(request)
}

func (p Problem) start(lb *localboard.Board) localboard.Position {
	position := lb.Start(localboard.Side(slices.Index(lb.Colors[:], p.mover())))
	if lb.Empty(&position).Has(lb.Cell(p.Ko)) {
		position.Ko = lb.Cell(p.Ko)
	}
	return position
}

func (p Problem) assumptions(lb *localboard.Board, regionGiven bool) Assumptions {
	l := lb.Layout
	none := []baduk.Point{}
	as := Assumptions{
		ToMove: p.mover(), Defender: lb.Colors[localboard.Defender], Goal: Kill,
		Target: l.Target, Region: l.Region, Exits: append(none, l.Exits...), Safe: none, Inferred: []string{},
	}
	if as.ToMove == as.Defender {
		as.Goal = Live
	}

	for _, p := range grid.Border(&l.Board, l.Region, grid.Orthogonal) {
		if l.Board.At(p) != baduk.Empty && lb.Cell(p) == localboard.Pass && !slices.Contains(as.Safe, p) {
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

// restore returns the region that some assumptions describe.
func (p Problem) restore(as Assumptions) (region.Region, error) {
	return region.Restore(region.Stored{
		Layout:         localboard.Layout{Board: p.Board, Target: as.Target, Region: as.Region, Exits: as.Exits},
		TargetGiven:    !slices.Contains(as.Inferred, "target"),
		RegionGiven:    !slices.Contains(as.Inferred, "region"),
		KillUnprovable: as.Partial,
	})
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
	reg, err := p.restore(as)
	if err != nil {
		return nil, err
	}

	lb := reg.Board
	p.ToMove = as.ToMove
	if p.ToMove > baduk.White {
		return nil, errors.New("the side to move is neither black nor white")
	}
	before := p.start(lb)
	now := before
	for i, move := range moves {
		if move != baduk.Pass && !p.Board.Contains(move) {
			return nil, fmt.Errorf("move %d, %v: %w", i+1, move, baduk.ErrOffBoard)
		}
		cell := lb.Cell(move)
		before = now
		if cell == before.Ko && cell != localboard.Pass {
			before.Ko = localboard.Pass
		}
		if cell != localboard.Pass && !lb.Empty(&before).Has(cell) {
			return nil, fmt.Errorf("move %d, %v: %w", i+1, move, baduk.ErrOccupied)
		}
		if !lb.Play(&before, cell, &now) {
			if !lb.Exits.Has(cell) {
				return nil, fmt.Errorf("move %d, %v: %w", i+1, move, baduk.ErrSuicide)
			}
			lb.Play(&before, localboard.Pass, &now) // an exit is outside the defender's region
		}
	}

	b := newBudget(ctx, o)
	defer b.close()
	s := b.newSolver(reg, now)
	s.findStatus(unbounded)
	reply := &Reply{Verdict: s.verdict(s.known), Line: []baduk.Point{}}
	if reply.Result == Unknown && s.boundaryDecides {
		if withExits := s.escape(now, unbounded); withExits != nil {
			s = withExits
			reply.Verdict = escapes
		}
	}
	if reply.Result != Unknown {
		reply.Right = len(moves) == 0 || s.cannotBeat(before, s.known.low, unbounded) ||
			s.known.low == koAttackerFirst && s.mustWait(before)
		reply.Line = s.line(now, s.known.low)
	}
	return reply, nil
}
