package eye

import (
	"cmp"
	"fmt"
	"slices"
)

// Fight is a space being played out. One side has endless ko threats, and so may
// retake a ko at once.
type Fight struct {
	space  Space
	master Role
	judge  judge
	now    [2]position // as each search sees it: they differ only in the ko
	passes int         // in a row
}

// NewFight starts a fight with 0 to MaxLiberties outside liberties.
func NewFight(s Space, liberties int, first, threats Role) *Fight {
	p := start(s, liberties, first)
	return &Fight{space: s, master: threats, judge: newJudge(s), now: [2]position{p, p}}
}

// ToMove returns the side to move.
func (f *Fight) ToMove() Role { return f.now[f.master].toMove }

// Stones returns a side's stones in the space and on its islands.
func (f *Fight) Stones(r Role) Cells { return f.now[f.master].stones[r] }

// Wall returns those of the defender's stones that are joined to the wall.
func (f *Fight) Wall() Cells { return f.judge[f.master].wall(&f.now[f.master]) }

// Liberties returns how many outside liberties are left.
func (f *Fight) Liberties() int { return int(f.now[f.master].liberties) }

// Ko returns the cell where the side to move may not retake, if there is one.
func (f *Fight) Ko() (cell int, ok bool) { return int(f.now[f.master].ko), f.now[f.master].ko != Pass }

// MoveName returns a cell's name, "fill" or "pass".
func (s Shape) MoveName(m Move) string {
	switch m {
	case Fill:
		return "fill"
	case Pass:
		return "pass"
	}
	return s.CellName(int(m))
}

func (f *Fight) legal() (moves []Move) {
	r, p := f.judge[f.master], f.now[f.master]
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

// Play makes the move that MoveName calls name.
func (f *Fight) Play(name string) error {
	moves := f.legal()
	i := slices.IndexFunc(moves, func(m Move) bool { return f.space.MoveName(m) == name })
	if i < 0 {
		return fmt.Errorf("the %v cannot play %.20q", f.ToMove(), name)
	}
	for master, s := range f.judge {
		f.now[master], _ = s.play(f.now[master], moves[i])
	}
	if f.passes++; moves[i] != Pass {
		f.passes = 0
	}
	return nil
}

// Option is a legal move, and the outcome of best play after it.
type Option struct {
	Move    Move
	Outcome Outcome
	with    [2]Outcome // by master
	plies   int        // to the end of the proof that the mover should follow, or put off
}

// Assessment is what the search makes of a fight's position.
type Assessment struct {
	// Outcome is that of best play, whoever has the ko threats.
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
	var with [2]Outcome
	for master, s := range f.judge {
		n, err := s.solve(f.now[master])
		if err != nil {
			return Assessment{}, err
		}
		with[master] = n.outcome
	}
	a, moves := Assessment{Outcome: combine(with)}, f.legal()
	if len(moves) == 0 || f.passes >= 2 && with[f.master] == Seki {
		a.Result = with[f.master]
		return a, nil
	}
	for _, m := range moves {
		o, err := f.option(m, with)
		if err != nil {
			return Assessment{}, err
		}
		a.Options = append(a.Options, o)
	}
	slices.SortStableFunc(a.Options, f.compare)
	return a, nil
}

func (f *Fight) option(m Move, before [2]Outcome) (Option, error) {
	o, us := Option{Move: m}, f.ToMove()
	var plies [2]int
	for master, s := range f.judge {
		after, _ := s.play(f.now[master], m)
		n, err := s.solve(after)
		if err != nil {
			return o, err
		}
		o.with[master], plies[master] = n.outcome, int(n.plies)
		if m == f.now[master].ko {
			// Without the threats this retake is forbidden, so it gains nothing.
			o.with[master] = slices.MaxFunc([]Outcome{n.outcome, before[master]}, us.prefer)
		}
	}
	o.Outcome, o.plies = combine(o.with), plies[f.master]
	if o.with[us.Other()] == us.goal() {
		o.plies = plies[us.Other()] // a win that needs no ko threats
	}
	return o, nil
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
	if order := cmp.Or(us.prefer(a.with[f.master], b.with[f.master]), us.prefer(a.with[f.master.Other()], b.with[f.master.Other()])); order != 0 {
		return order
	}
	switch a.with[f.master] {
	case us.goal():
		return a.plies - b.plies
	case Seki:
		return cmp.Compare(b.Move, a.Move)
	}
	// A side that is lost still tries every stone that it can before it passes.
	return cmp.Or(cmp.Compare(a.Move/Pass, b.Move/Pass), b.plies-a.plies)
}
