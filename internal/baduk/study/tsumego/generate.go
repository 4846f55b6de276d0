package tsumego

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/grid"
	"github.com/kishi/kishi/internal/baduk/solver"
)

// Composed is a problem on a 19x19 board, with Black to play, that has one proved first move.
type Composed struct {
	Black, White []baduk.Point
	Target       []baduk.Point // in a race, both chains
	Answer       baduk.Point
	// Effort is the nodes that prove the answer and refute every other first move, times Black's
	// moves in the main line.
	Effort uint64
}

// kind is what Black gets by the answer.
type kind int

const (
	outright kind = iota // life or a kill, without seki or ko
	ko
	race
)

// recipes spread the problems over the kinds, and from easy to hard. Their number is odd, so that each
// serves both for life and for killing.
var recipes = []struct {
	kind  kind
	room  int // points of eye space to begin with
	moves int // the fewest in the main line
}{
	{outright, 5, 3}, {outright, 7, 3}, {ko, 5, 3}, {outright, 8, 3}, {race, 0, 3},
	{outright, 6, 3}, {ko, 6, 3}, {outright, 7, 5}, {race, 0, 5},
}

const (
	// A position is dropped if it needs more nodes, within its wall or on the open board.
	walledNodes, openNodes = 4000, 20_000
	maxChanges             = 8 // to one draft
	memoryMB               = 16
)

// Compose returns the problem of a seed and a number, which is always the same for one
// version of the solver. Odd numbers are to live, and even ones to kill, unless they are races.
func Compose(ctx context.Context, seed uint64, number int) (Composed, error) {
	rng := rand.New(rand.NewPCG(seed, uint64(number)))
	recipe := recipes[number%len(recipes)]
	for ctx.Err() == nil {
		var d *draft
		if recipe.kind == race {
			d = newRace(rng)
		} else {
			d = newDraft(rng, baduk.White-baduk.Color(number%2), recipe.room+rng.IntN(2))
			d.kind = recipe.kind
		}
		for range rng.IntN(3) {
			d.favour(rng, d.defender.Other())
		}
		walled := d.balance(ctx, rng)
		if walled == nil || !slices.Contains(d.inner, walled.Moves[0]) || d.mainLine(ctx, walled) < recipe.moves {
			continue
		}
		// Balancing took the wall for safe. The proof that counts lets the defender attack it, and
		// is of the problem as it will stand.
		c := d.composed(rng, walled.Moves[0])
		if result := c.prove(ctx, openNodes); result == walled.Result {
			return c, nil
		}
	}
	return Composed{}, ctx.Err()
}

// prove sets a problem's effort, and returns its result. That is unknown unless the answer is proved
// to be the only one, and a pass is refuted, within so many nodes.
func (c *Composed) prove(ctx context.Context, nodes uint64) solver.Result {
	d := &draft{inner: c.Target}
	d.board, _ = baduk.NewBoard(boardSize, boardSize) // a size that exists
	for color, stones := range [...][]baduk.Point{baduk.Black: c.Black, baduk.White: c.White} {
		for _, p := range stones {
			d.put(p, baduk.Color(color))
		}
	}
	d.defender = d.board.At(c.Target[0])
	other := slices.IndexFunc(c.Target, func(p baduk.Point) bool { return d.board.At(p) != d.defender })
	if other >= 0 {
		d.kind = race
		d.rivals = []baduk.Point{c.Target[0], c.Target[other]}
	}

	s := d.solve(ctx, nil, nodes)
	if s == nil || !d.hasOneMove(s) || s.Moves[0] != c.Answer {
		return solver.Unknown
	}
	if vague := s.MaybeSeki || s.Result == solver.Ko && s.KoFirst == baduk.Empty; vague || s.DoubleKo {
		return solver.Unknown
	}
	options := solver.Options{Threads: 1, MemoryMB: memoryMB, Nodes: nodes}
	passed, err := solver.Try(ctx, d.problem(nil), s.Assumptions, []baduk.Point{baduk.Pass}, options)
	if err != nil || passed.Result == solver.Unknown {
		return solver.Unknown
	}
	c.Effort = s.Nodes * uint64(1+d.mainLine(ctx, s)/2)
	return s.Result
}

// mainLine returns how many moves the main line of a solution has, or 0 if that is not found.
func (d *draft) mainLine(ctx context.Context, s *solver.Solution) int {
	options := solver.Options{Threads: 1, MemoryMB: memoryMB, Nodes: openNodes}
	reply, err := solver.Try(ctx, d.problem(nil), s.Assumptions, s.Moves, options)
	if err != nil || !reply.Right {
		return 0
	}
	return 1 + len(reply.Line)
}

func (d *draft) problem(region []baduk.Point) solver.Problem {
	p := solver.Problem{Board: d.board, ToMove: baduk.Black, Target: d.target(), Region: region}
	if d.kind == race {
		p.Goal = solver.Race
	}
	return p
}

// solve returns nil unless every first move is settled within so many nodes.
func (d *draft) solve(ctx context.Context, region []baduk.Point, nodes uint64) *solver.Solution {
	options := solver.Options{Threads: 1, MemoryMB: memoryMB, Nodes: nodes, Brief: true}
	s, err := solver.Solve(ctx, d.problem(region), options)
	if err != nil || s.Result == solver.Unknown || s.Nodes >= nodes {
		return nil
	}
	return s
}

// surplus compares what Black gets with what the draft's kind asks for.
func (d *draft) surplus(s *solver.Solution) int {
	const short, exact, over = -1, 0, 1
	wins := s.Result == solver.Dead
	if d.defender == baduk.Black {
		wins = s.Verdict == solver.Verdict{Result: solver.Alive} || s.Verdict == solver.Verdict{Result: solver.WinsRace}
	}
	switch {
	case d.kind == ko && (wins || s.Result == solver.Seki && d.defender == baduk.Black):
		return over
	case wins, d.kind == ko && s.Result == solver.Ko:
		return exact
	}
	return short
}

func (d *draft) hasOneMove(s *solver.Solution) bool {
	wholeTarget := len(s.Assumptions.Target)+len(s.Assumptions.Other) == len(d.target())
	return !s.Settled && len(s.Moves) == 1 && wholeTarget
}

// balance helps whichever side is losing until Black gets what is asked by one move only. It returns
// that proof, or nil.
func (d *draft) balance(ctx context.Context, rng *rand.Rand) *solver.Solution {
	for changes := 0; changes < maxChanges && d.natural(); changes++ {
		s := d.solve(ctx, d.inner, walledNodes)
		if s == nil || d.surplus(s) == 0 && d.hasOneMove(s) {
			return s
		}
		helped := baduk.Black
		if d.surplus(s) >= 0 {
			helped = baduk.White
		}
		if !d.favour(rng, helped) {
			break
		}
	}
	return nil
}

// composed moves the draft to a random corner or side.
func (d *draft) composed(rng *rand.Rand, answer baduk.Point) Composed {
	symmetry := grid.Symmetries[rng.IntN(grid.SymmetryCount)]
	if !d.corner {
		symmetry &^= grid.Transpose // a problem on the side is at the top or the bottom
	}
	c := Composed{Answer: transform(answer, symmetry)}
	target := d.target()
	for p := range d.board.Points() {
		switch d.board.At(p) {
		case baduk.Black:
			c.Black = append(c.Black, transform(p, symmetry))
		case baduk.White:
			c.White = append(c.White, transform(p, symmetry))
		}
		if slices.Contains(target, p) {
			c.Target = append(c.Target, transform(p, symmetry))
		}
	}
	return c
}

// Shape is the same for problems that have one target and one answer, however they
// are rotated, mirrored, shifted or walled in.
func (c Composed) Shape() string { return shapeKey(c.Target, []baduk.Point{c.Answer}) }
