// Package region reads a board as a player reads a diagram: which group is in
// question, which stones around it are safe, and how far the fight can spread. It
// turns an open position into the closed one that package localboard plays.
//
// Start at [Interpretations], in this file. fight.go lists the questions that a board may ask, with
// the targets that targets.go guesses. build.go draws the region around one, boundary.go makes each side's
// worst case of what lies beyond it and grows it where a proof needs that, partial.go takes a part
// of a region that is too large, and survey.go finds the chains and the open space.
package region

import (
	"errors"
	"fmt"
	"slices"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/solver/localboard"
)

// Request is a board with whatever its user has said about it.
type Request struct {
	Board    baduk.Board
	Question             // whose Target may be empty
	Defender baduk.Color // the target's colour, if only that is known
	Region   []baduk.Point
	// OpenRegion asks for the worst cases of the boundary, although the region is given.
	OpenRegion bool
	// Suggested has further questions to offer, if Target is empty.
	Suggested []Question
}

// Interpretation is one way to take a request.
type Interpretation struct {
	Region
	// RegionGiven says that the region is the request's. One that is too large to
	// search only guides the choice of target.
	RegionGiven bool
	// wider has the same target in ever larger regions, as far as they fit.
	wider []Region
}

// WiderThan returns the first region that reaches further all round, and has more points than one.
func (r Interpretation) WiderThan(narrow Region) (Region, bool) {
	for _, reg := range r.wider {
		if len(reg.Layout.Region) > len(narrow.Layout.Region) {
			return reg, true
		}
	}
	return Region{}, false
}

var errNoFriend = errors.New("no safe stones are near for the target to connect to: name one of them too")

// Interpretations returns the ways to take a request, the likeliest first.
func Interpretations(r Request) ([]Interpretation, error) {
	s := newSurvey(r.Board)
	if err := s.check(r); err != nil {
		return nil, err
	}
	fights, err := s.fights(r)
	if err != nil {
		return nil, err
	}

	var interpretations []Interpretation
	for i, f := range fights {
		interpretation, fits := s.interpret(f, r)
		if !fits && i == 0 && f.aim == localboard.Life {
			interpretation.Region, err = s.partial(f.target[0], len(r.Target) > 0)
			fits = err == nil
		}
		switch {
		case !fits:
			err = fmt.Errorf("%w: give one of at most %d points", localboard.ErrTooLarge, localboard.MaxCells)
		case f.aim == localboard.Connection && len(interpretation.Layout.Other) == 0:
			err = errNoFriend
		default:
			interpretations = append(interpretations, interpretation)
		}
	}
	if interpretations == nil {
		return nil, err
	}
	return interpretations, nil
}

func (s *survey) check(r Request) error {
	for _, p := range slices.Concat(r.Target, r.Other, r.Region) {
		if !s.board.Contains(p) {
			return fmt.Errorf("%v is not on the board", p)
		}
	}
	for _, p := range r.Target {
		switch color := s.board.At(p); {
		case color == baduk.Empty:
			return fmt.Errorf("the target %v is not a stone", p)
		case color != s.board.At(r.Target[0]):
			return fmt.Errorf("the target has stones of both colours, %v and %v", r.Target[0], p)
		case color == r.Defender.Other() && r.Defender != baduk.Empty:
			return fmt.Errorf("the target %v is %v, which does not fit the goal", p, color)
		}
	}
	for _, p := range r.Other {
		const parties = "a race needs a stone of each side, and a connection two of one"
		isRace := r.Aim == localboard.Race
		if s.empty(p) || len(r.Target) == 0 || (s.board.At(p) == s.board.At(r.Target[0])) == isRace {
			return fmt.Errorf("%v does not fit the goal: %s", p, parties)
		}
	}

	for _, c := range s.chains {
		if len(c.liberties) == 0 {
			return fmt.Errorf("the stone at %v has no liberty", c.stones[0])
		}
	}
	if len(s.chains) == 0 {
		return errors.New("the board is empty")
	}
	return nil
}

// interpret lays out a fight, in the first region that fits.
func (s *survey) interpret(f fight, request Request) (r Interpretation, fits bool) {
	if len(request.Region) > 0 {
		lb := s.localBoard(f, s.given(f, request.Region))
		switch {
		case lb != nil && request.OpenRegion:
			return Interpretation{Region: s.newBuilder(f, extents[0], false).toRegion(lb, true)}, true
		case lb != nil:
			return Interpretation{Region: AsGiven(lb), RegionGiven: true}, true
		}
	}
	targetGiven := len(request.Target) > 0
	r.Region, fits = s.firstToFit(f, extents, targetGiven)
	if !fits {
		return r, false
	}
	last := r.Layout
	for _, extents := range widenings {
		reg, fits := s.firstToFit(f, extents, targetGiven)
		if fits && len(reg.Layout.Region) > len(last.Region) && slices.Equal(reg.Layout.Target, last.Target) {
			r.wider = append(r.wider, reg)
			last = reg.Layout
		}
	}
	return r, true
}

// firstToFit draws a region by each extent in turn. If none fits it tries again with the
// contested chains left outside, where they can show life and nothing else.
func (s *survey) firstToFit(f fight, extents []extent, targetGiven bool) (reg Region, fits bool) {
	for _, killUnprovable := range []bool{false, true} {
		for _, extent := range extents {
			if !killUnprovable && extent.steps < killSteps {
				continue
			}
			rb := s.newBuilder(f, extent, killUnprovable)
			if lb := s.localBoard(f, rb.infer()); lb != nil {
				return rb.toGrowable(lb, targetGiven), true
			}
		}
	}
	return reg, false
}

// Stored is a layout that was stored or sent, and so may be wrong, with how it came about.
type Stored struct {
	localboard.Layout
	TargetGiven, RegionGiven, KillUnprovable bool
}

// Restore returns the region of a stored layout.
func Restore(l Stored) (Region, error) {
	s := newSurvey(l.Board)
	q := Question{Target: l.Target, Aim: l.Aim, Other: l.Other}
	if err := s.check(Request{Question: q, Region: slices.Concat(l.Region, l.Exits)}); err != nil {
		return Region{}, err
	}
	region := setOf(l.Region)
	if len(l.Target) == 0 || region.count(l.Target) < len(l.Target) || len(region) < len(l.Region) {
		return Region{}, errors.New("the region must hold the target, and list no point twice")
	}
	if inside := region.count(l.Other); l.Aim == localboard.Race && inside < max(len(l.Other), 1) {
		return Region{}, errors.New("the region must hold both sides of a race")
	}
	if l.Aim == localboard.Connection && len(l.Other) == 0 {
		return Region{}, errNoFriend
	}
	lb, err := localboard.New(l.Layout)
	if err != nil {
		return Region{}, err
	}
	if l.RegionGiven {
		return AsGiven(lb), nil
	}
	rb := s.newBuilder(s.fightOf(q), extents[0], l.KillUnprovable)
	isExit := func(p baduk.Point) bool { return slices.Contains(l.Exits, p) }
	rb.needed = slices.DeleteFunc(slices.Clone(l.Region), isExit)
	return rb.toGrowable(lb, l.TargetGiven), nil
}
