package eye

import (
	"cmp"
	"slices"
)

// Fight is a space being played out. One side, the komaster, has endless ko threats, and so may
// retake a ko at once.
type Fight struct {
	koMaster Role
	solvers  solvers
	now      [2]position // as each search sees it: they differ only in the ko
	passes   int         // in a row
}

// NewFight starts a fight with 0 to MaxLiberties outside liberties.
func NewFight(s Space, liberties int, first, threats Role) *Fight {
	p := start(s, liberties, first)
	return &Fight{koMaster: threats, solvers: newSolvers(s), now: [2]position{p, p}}
}

// ToMove returns the side to move.
func (f *Fight) ToMove() Role { return f.now[f.koMaster].toMove }

// Stones returns a side's stones in the space and on its islands.
func (f *Fight) Stones(r Role) Cells { return f.now[f.koMaster].stones[r] }

// Ko returns the cell where the side to move may not retake, if there is one.
func (f *Fight) Ko() (cell int, ok bool) {
	return int(f.now[f.koMaster].ko), f.now[f.koMaster].ko != Pass
}

func (f *Fight) legal() (moves []Move) {
	r, p := f.solvers[f.koMaster], f.now[f.koMaster]
	if p.captured || r.twoEyes(&p) {
		return nil
	}
	for m := range r.candidates(&p).All() {
		if _, ok := r.play(p, Move(m)); ok {
			moves = append(moves, Move(m))
		}
	}
	return moves
}

// Play makes a move, and reports whether it is legal.
func (f *Fight) Play(m Move) bool {
	if !slices.Contains(f.legal(), m) {
		return false
	}
	for koMaster, s := range f.solvers {
		f.now[koMaster], _ = s.play(f.now[koMaster], m)
	}
	f.passes++
	if m != Pass {
		f.passes = 0
	}
	return true
}

// Option is a legal move, and the outcome of best play after it, which is Unknown
// if that took too long to find.
type Option struct {
	Move       Move
	Outcome    Outcome
	Retake     bool       // of a ko, which takes a threat
	byKoMaster [2]Outcome // with each side as komaster
	plies      int        // to the end of the proof that the mover should follow, or put off
}

// Assessment is what the search makes of a fight's position.
type Assessment struct {
	// Outcome is the result of best play, whoever has the ko threats.
	Outcome Outcome
	// Result is Dead, Seki or Alive once the wall is captured, both sides have
	// passed in a seki, or it has two eyes. Until then it is Unknown.
	Result Outcome
	// Options has the legal moves, best first. A side that always takes the first
	// gets all that its ko threats allow, in a finite number of moves, provided
	// that Assess was called on this Fight before each of them.
	Options []Option
}

// Assess solves the position and each move from it.
func (f *Fight) Assess() (Assessment, error) {
	var byKoMaster [2]Outcome
	for koMaster, s := range f.solvers {
		n, err := s.solve(f.now[koMaster])
		if err != nil {
			return Assessment{}, err
		}
		byKoMaster[koMaster] = n.outcome
	}
	a := Assessment{Outcome: combine(byKoMaster)}
	moves := f.legal()
	if len(moves) == 0 || f.passes >= 2 && byKoMaster[f.koMaster] == Seki {
		a.Result = byKoMaster[f.koMaster]
		return a, nil
	}
	for _, m := range moves {
		a.Options = append(a.Options, f.option(m, byKoMaster))
	}
	slices.SortStableFunc(a.Options, f.compare)
	return a, nil
}

// optionPositions bounds the work on a move that the position's own proof did not
// need. It is met only after a large island has been captured.
const optionPositions = 20_000

func (f *Fight) option(m Move, before [2]Outcome) Option {
	o := Option{Move: m}
	us := f.ToMove()
	solved := true
	var plies [2]int
	for koMaster, s := range f.solvers {
		after, _ := s.play(f.now[koMaster], m)
		n, err := s.solveWithin(after, min(len(s.nodes)+optionPositions, maxPositions/2))
		if err != nil {
			n.outcome = us.Other().goal()
			solved = false // so that it is never relied on
		}
		o.byKoMaster[koMaster] = n.outcome
		plies[koMaster] = int(n.plies)
		if m != Pass && m == f.now[koMaster].ko {
			// Without the threats it is forbidden, so it gains nothing.
			o.Retake = true
			o.byKoMaster[koMaster] = slices.MaxFunc([]Outcome{n.outcome, before[koMaster]}, us.prefer)
		}
	}

	if solved {
		o.Outcome = combine(o.byKoMaster)
	}
	o.plies = plies[f.koMaster]
	if o.byKoMaster[us.Other()] == us.goal() {
		o.plies = plies[us.Other()] // a win that needs no ko threats
	}
	return o
}

// prefer orders outcomes, best for a side first.
func (r Role) prefer(a, b Outcome) int {
	if r == Defender {
		return cmp.Compare(b, a)
	}
	return cmp.Compare(a, b)
}

// compare orders options, best first: a quick win, a quiet seki, a slow loss.
func (f *Fight) compare(a, b Option) int {
	us := f.ToMove()
	actual := us.prefer(a.byKoMaster[f.koMaster], b.byKoMaster[f.koMaster])
	reversed := us.prefer(a.byKoMaster[f.koMaster.Other()], b.byKoMaster[f.koMaster.Other()])
	if order := cmp.Or(actual, reversed); order != 0 {
		return order
	}
	switch a.byKoMaster[f.koMaster] {
	case us.goal():
		return a.plies - b.plies
	case Seki:
		return cmp.Compare(b.Move, a.Move)
	}
	// A lost attacker tries every stone before it passes. A lost defender would
	// only be filling its own liberties.
	stonesFirst := cmp.Compare(a.Move/Pass, b.Move/Pass)
	if us == Attacker {
		return cmp.Or(stonesFirst, b.plies-a.plies)
	}
	return cmp.Or(b.plies-a.plies, stonesFirst)
}
