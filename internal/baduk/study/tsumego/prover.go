package tsumego

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/solver"
	"github.com/kishi/kishi/internal/baduk/solver/localboard"
	"github.com/kishi/kishi/internal/game"
)

// Prover is the life-and-death solver as a [game.Prover]. Its results are alive,
// alive-or-seki, seki, dead, ko, and ko-first with the side that takes the ko first.
// A move may also be refuted by escapes. Other goals add wins-race, connected and cut.
type Prover struct{}

// Prove implements [game.Prover].
func (Prover) Prove(ctx context.Context, s game.State, q game.Question, o game.EngineOptions) (*game.Proof, error) {
	p, err := solver.FromState(s)
	var groupErr, regionErr error
	p.Target, groupErr = parsePoints(q.Group)
	p.Region, regionErr = parsePoints(q.Region)
	if err := errors.Join(err, groupErr, regionErr); err != nil {
		return nil, err
	}
	p.Goal, err = goalFor(p, solver.Goal(q.Goal))
	if err != nil {
		return nil, err
	}
	return Prove(ctx, p, o)
}

// goalFor returns, of a goal and its opposite, the one that the side to move has with a problem's target.
func goalFor(p solver.Problem, goal solver.Goal) (solver.Goal, error) {
	if goal == "" || len(p.Target) == 0 || !p.Board.Contains(p.Target[0]) {
		return goal, nil
	}
	if p.Board.At(p.Target[0]) == p.ToMove {
		return goal.For(localboard.Defender)
	}
	return goal.For(localboard.Attacker)
}

// Prove solves a problem, and puts the solution in the words of a proof.
func Prove(ctx context.Context, p solver.Problem, o game.EngineOptions) (*game.Proof, error) {
	solution, err := solver.Solve(ctx, p, options(o))
	if err != nil {
		return nil, err
	}
	proof := &game.Proof{
		Finding:     finding(solution.Verdict),
		Moves:       names(solution.Moves),
		Line:        names(solution.Line),
		Failures:    []game.Line{},
		Remarks:     []string{},
		Assumptions: assumptions(solution),
		Nodes:       solution.Nodes,
	}

	for _, v := range solution.Variations {
		if !v.Right {
			moves := names(append([]baduk.Point{v.Move}, v.Line...))
			proof.Failures = append(proof.Failures, game.Line{Finding: finding(v.Verdict), Moves: moves})
		}
	}
	if guess := solution.Guess; guess != nil {
		proof.Guess = &game.Line{
			Finding: finding(solver.Verdict{Result: guess.Result}),
			Moves:   []string{guess.Move.String()},
		}
	}
	if solution.Waits {
		proof.Remarks = append(proof.Remarks, "waits")
	} else if solution.Settled {
		proof.Remarks = append(proof.Remarks, "settled")
	}
	if solution.DoubleKo {
		proof.Remarks = append(proof.Remarks, "double-ko")
	}
	if solution.TenThousandYearKo {
		proof.Remarks = append(proof.Remarks, "ten-thousand-year-ko")
	}
	if solution.Assumptions.Partial {
		proof.Remarks = append(proof.Remarks, "partial")
	}
	if solution.Assumptions.Liberties > 0 && solution.Result != solver.Dead {
		proof.Remarks = append(proof.Remarks, "liberties")
	} else if solution.IsUnconditional() {
		proof.Remarks = append(proof.Remarks, "unconditional")
	}
	if solution.Caveat != "" {
		proof.Remarks = append(proof.Remarks, string(solution.Caveat))
	}
	proof.Terms, err = json.Marshal(solution.Assumptions)
	return proof, err
}

// Try implements [game.Prover].
func (Prover) Try(
	ctx context.Context,
	s game.State,
	terms json.RawMessage,
	moves []string,
	o game.EngineOptions,
) (*game.Reply, error) {
	var as solver.Assumptions
	if err := json.Unmarshal(terms, &as); err != nil {
		return nil, fmt.Errorf("the terms are not those of a proof: %w", err)
	}

	p, err := solver.FromState(s)
	points, movesErr := parsePoints(moves)
	if err := errors.Join(err, movesErr); err != nil {
		return nil, err
	}
	reply, err := solver.Try(ctx, p, as, points, options(o))
	if err != nil {
		return nil, err
	}
	if ctx.Err() != nil && !reply.Right { // it is not proved that another move does better
		reply = &solver.Reply{Verdict: solver.Verdict{Result: solver.Unknown}}
	}
	line := game.Line{Finding: finding(reply.Verdict), Moves: names(reply.Line)}
	return &game.Reply{Line: line, Right: reply.Right}, nil
}

func options(o game.EngineOptions) solver.Options {
	return solver.Options{Threads: o.Threads, MemoryMB: o.MemoryMB}
}

func sideOf(c baduk.Color) game.Side { return game.Side(c) - 1 }

func finding(v solver.Verdict) game.Finding {
	f := game.Finding{Result: string(v.Result), Side: sideOf(v.KoFirst)}
	if v.Escapes {
		f.Result = "escapes"
	} else if v.MaybeSeki {
		f.Result = "alive-or-seki"
	} else if f.Side != game.Nobody {
		f.Result = "ko-first"
	}
	return f
}

// assumptions returns what a solution rests on: of the boundary, only the part that its proof has used.
func assumptions(s *solver.Solution) (list []game.Assumption) {
	add := func(key string, side game.Side, look game.Sign, points []baduk.Point) {
		a := game.Assumption{Key: key, Side: side}
		for _, p := range points {
			look.Cell = p.String()
			a.Signs = append(a.Signs, look)
		}
		if len(points) > 0 {
			list = append(list, a)
		}
	}
	without := func(points, others []baduk.Point) []baduk.Point {
		return slices.DeleteFunc(slices.Clone(points), func(p baduk.Point) bool { return slices.Contains(others, p) })
	}
	as := s.Assumptions
	safe, exits := as.Safe, as.Exits
	var basis solver.Basis
	if s.Basis != nil {
		basis = *s.Basis
		safe = basis.Safe
		exits = without(exits, without(exits, basis.Rim))
	}

	add("target", sideOf(as.Defender), game.Sign{Shape: "triangle"}, as.Target)
	if as.Goal == solver.Race {
		add("rival", sideOf(as.Defender.Other()), game.Sign{Shape: "square"}, as.Other)
	} else {
		add("friend", sideOf(as.Defender), game.Sign{Shape: "square"}, as.Other)
	}
	add("region", game.Nobody, game.Sign{Shape: "fill", Tone: "field"}, as.Region)
	add("zone", game.Nobody, game.Sign{Shape: "fill", Tone: "zone"}, basis.Zone)
	add("safe", game.Nobody, game.Sign{Shape: "dot", Tone: "good"}, without(safe, as.Other))
	add("exits", game.Nobody, game.Sign{Shape: "circle", Tone: "exit"}, exits)
	add("rim", game.Nobody, game.Sign{Shape: "cross", Tone: "exit"}, without(basis.Rim, exits))
	return list
}

func names(points []baduk.Point) []string {
	names := make([]string, len(points))
	for i, p := range points {
		names[i] = p.String()
	}
	return names
}

// maxPoints is as many as the largest board has.
const maxPoints = baduk.MaxSize * baduk.MaxSize

func parsePoints(names []string) (points []baduk.Point, err error) {
	if len(names) > maxPoints {
		return nil, fmt.Errorf("a list can have at most %d points", maxPoints)
	}
	points = make([]baduk.Point, len(names))
	for i := 0; i < len(names) && err == nil; i++ {
		points[i], err = baduk.ParsePoint(names[i])
	}
	return points, err
}
