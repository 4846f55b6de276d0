package tsumego

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/grid"
	"github.com/kishi/kishi/internal/baduk/solver"
	"github.com/kishi/kishi/internal/play/problem"
	"github.com/kishi/kishi/internal/system/disk"
	"github.com/kishi/kishi/sgf"
)

// Composed is a problem on a 19x19 board, with Black to play, that has one proved first move.
type Composed struct {
	Black, White, Target []baduk.Point
	Answer               baduk.Point
	// Effort is the nodes that prove the answer and refute every other first move inside
	// the wall, times Black's moves in the main line.
	Effort uint64
}

// recipes spread the problems from easy to hard.
var recipes = []struct {
	room  int // points of eye space to begin with
	moves int // the fewest in the main line
}{{3, 1}, {5, 3}, {6, 3}, {7, 3}, {9, 3}}

const (
	// A position is dropped if it needs more nodes, within its wall or on the open board.
	walledNodes, openNodes = 4000, 20_000
	maxChanges             = 8 // to one draft
)

// Compose returns the problem of a seed and a number, which is always the same for one
// version of the solver. Odd numbers are to live, and even ones to kill.
func Compose(ctx context.Context, seed uint64, number int) (Composed, error) {
	rng := rand.New(rand.NewPCG(seed, uint64(number)))
	recipe := recipes[number%len(recipes)]
	for ctx.Err() == nil {
		d := newDraft(rng, baduk.White-baduk.Color(number%2), recipe.room+rng.IntN(2))
		for range rng.IntN(3) {
			d.favour(rng, d.defender.Other())
		}
		walled := d.balance(ctx, rng)
		if walled == nil || !slices.Contains(d.inner, walled.Moves[0]) {
			continue
		}
		options := solver.Options{Threads: 1, Nodes: openNodes}
		reply, err := solver.Try(ctx, d.problem(nil), walled.Assumptions, walled.Moves, options)
		if err != nil || !reply.Right || 1+len(reply.Line) < recipe.moves {
			continue
		}
		// Balancing took the wall for safe. The proof that counts lets the defender attack it.
		open := d.solve(ctx, nil, openNodes)
		if open != nil && d.hasOneAnswer(open) && open.Moves[0] == walled.Moves[0] {
			return d.composed(rng, open.Moves[0], walled.Nodes*uint64(1+len(reply.Line)/2)), nil
		}
	}
	return Composed{}, ctx.Err()
}

func (d *draft) problem(region []baduk.Point) solver.Problem {
	return solver.Problem{Board: d.board, ToMove: baduk.Black, Target: d.target(), Region: region}
}

// solve returns nil unless every first move is settled within so many nodes.
func (d *draft) solve(ctx context.Context, region []baduk.Point, nodes uint64) *solver.Solution {
	s, err := solver.Solve(ctx, d.problem(region), solver.Options{Threads: 1, Nodes: nodes, Brief: true})
	if err != nil || s.Result == solver.Unknown || s.Nodes >= nodes {
		return nil
	}
	return s
}

// wins reports whether Black lives or kills outright: not in seki, nor by ko.
func (d *draft) wins(s *solver.Solution) bool {
	if d.defender == baduk.Black {
		return s.Verdict == solver.Verdict{Result: solver.Alive}
	}
	return s.Result == solver.Dead
}

func (d *draft) hasOneAnswer(s *solver.Solution) bool {
	return d.wins(s) && !s.Settled && len(s.Moves) == 1 && len(s.Assumptions.Target) == len(d.target())
}

// balance helps whichever side is losing until Black wins by one move only. It returns
// that proof, or nil.
func (d *draft) balance(ctx context.Context, rng *rand.Rand) *solver.Solution {
	for changes := 0; changes < maxChanges && d.natural(); changes++ {
		s := d.solve(ctx, d.inner, walledNodes)
		if s == nil || d.hasOneAnswer(s) {
			return s
		}
		helped := baduk.Black
		if d.wins(s) {
			helped = baduk.White
		}
		if !d.favour(rng, helped) {
			break
		}
	}
	return nil
}

// composed moves the draft to a random corner or side.
func (d *draft) composed(rng *rand.Rand, answer baduk.Point, effort uint64) Composed {
	symmetry := grid.Symmetries[rng.IntN(grid.SymmetryCount)]
	if !d.corner {
		symmetry &^= grid.Transpose // a problem on the side is at the top or the bottom
	}
	c := Composed{Answer: transform(answer, symmetry), Effort: effort}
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

// setFormat has an SGF collection as its body.
var setFormat = disk.Format{Name: "a set of problems", Command: "kishi go compose", Header: "kishi problems %d\n"}

// FormatSet returns problems as an SGF collection, the easiest first, in grades (DI)
// of equal size. KN has the effort.
func FormatSet(problems []Composed) []byte {
	problems = slices.Clone(problems)
	slices.SortStableFunc(problems, func(a, b Composed) int { return cmp.Compare(a.Effort, b.Effort) })
	values := func(points ...baduk.Point) (values []string) {
		for _, p := range points {
			x, y := p.XY()
			values = append(values, fmt.Sprintf("%c%c", 'a'+x, 'a'+boardSize-1-y))
		}
		return values
	}

	var roots []*sgf.Node
	for i, c := range problems {
		root := &sgf.Node{Children: []*sgf.Node{{}}}
		root.Set("SZ", strconv.Itoa(boardSize))
		root.Set("DI", strconv.Itoa(1+i*problem.Grades/len(problems)))
		root.Set("KN", strconv.FormatUint(c.Effort, 10))
		root.Set("AB", values(c.Black...)...)
		root.Set("AW", values(c.White...)...)
		root.Set("TR", values(c.Target...)...)
		root.Children[0].Set("B", values(c.Answer)...)
		roots = append(roots, root)
	}
	return setFormat.Seal([]byte(sgf.Format(roots...)))
}
