// Package solver proves the life or death of a group in Go.
//
// [Solve] takes a [Problem], from record.go or built by hand, and returns a [Solution]; [Try]
// answers moves played from it.
//
//	goal.go       has the goals, and solution.go the answer's types
//	interpret.go  chooses the target and the goal, and widen.go grows a region that is too small
//	advice.go     has the network, through package stakes, suggest targets, goals and first moves
//	prove.go      runs one yes-or-no search within the budget
//	status.go     combines such searches into alive, seki, ko or dead
//	rank.go       finds and orders the right first moves
//	line.go       finds the main line and the refutations
//	try.go        answers moves
//	certify.go    says what a solution rests on, and has package certificate write it down for package checker
//	report.go     writes a solution as text or SGF
//
// Below it, package region infers the target and where play goes on, localboard has the rules
// there, dfpn the search, and guide the learned move ordering. Package train fits that to the
// problems of generate.go, solved by samples.go.
package solver

import (
	"context"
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
	ToMove baduk.Color // Black if not given
	Ko     baduk.Point // where ToMove may not retake at once
	// Target has stones of one colour, each standing for its chain. A race may have one of the opponent's too.
	// In a connection the first chain is to join any of the others.
	Target []baduk.Point
	Region []baduk.Point // where play is confined
	Goal   Goal          // of ToMove
	// OpenRegion says that the fight may leave Region. Each side must then win with
	// the boundary at its worst, as in a region that is inferred.
	OpenRegion bool
}

// Options bounds a search, beside its context. The zero value is ready for use.
type Options struct {
	Threads  int    // all cores if 0
	MemoryMB int    // the most for all tables and buffers; DefaultMemoryMB if 0
	Nodes    uint64 // no bound if 0. With one thread and no deadline, results repeat exactly.
	// Brief leaves out the lines, the wrong moves, the kind of a ko and doubts about safe stones.
	Brief bool
	// Guide replaces the built-in move order.
	Guide *guide.Network

	observe func(guide.Sample)
}

// DefaultMemoryMB is the most that a search takes unless told otherwise.
const DefaultMemoryMB = 256

// Solve answers a problem. When ctx ends or the nodes run out it returns what is
// proved by then, which may be Unknown; an error means that the problem is at fault.
func Solve(ctx context.Context, p Problem, o Options) (*Solution, error) {
	var opinion *stakes.Opinion
	if len(p.Target) == 0 {
		opinion = stakes.Ask(p.Board)
	}
	interpretations, err := p.interpretations(opinion)
	if err != nil {
		return nil, err
	}
	b := newBudget(ctx, o)
	defer b.close()
	b.opinion = opinion
	solution := b.solve(p, interpretations)
	solution.Nodes = b.spent
	if !o.Brief && solution.Caveat == "" && b.doubtsSafeStones(p, solution) {
		solution.Caveat = UnsafeStones
	}
	return solution, nil
}

func (p Problem) mover() baduk.Color { return max(p.ToMove, baduk.Black) }

// interpretations returns the ways to take a problem. The opinion may be nil.
func (p Problem) interpretations(opinion *stakes.Opinion) ([]region.Interpretation, error) {
	request, err := p.request()
	if err != nil {
		return nil, err
	}
	if opinion != nil {
		request.Suggested = p.suggestions(opinion, request.Aim)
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
		ToMove:    p.mover(),
		Defender:  lb.Colors[localboard.Defender],
		Goal:      goals[l.Aim][p.start(lb).Turn],
		Target:    l.Target,
		Other:     l.Other,
		Liberties: lb.EscapeLiberties,
		Region:    l.Region,
		Exits:     append(none, l.Exits...),
		Safe:      none,
		Inferred:  []string{},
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
	aim, _, err := as.Goal.Role()
	if err != nil {
		return region.Region{}, err
	}
	return region.Restore(region.Stored{
		Layout: localboard.Layout{
			Board:  p.Board,
			Target: as.Target,
			Aim:    aim,
			Other:  as.Other,
			Region: as.Region,
			Exits:  as.Exits,
		},
		TargetGiven:    !slices.Contains(as.Inferred, "target"),
		RegionGiven:    !slices.Contains(as.Inferred, "region"),
		KillUnprovable: as.Partial,
	})
}
