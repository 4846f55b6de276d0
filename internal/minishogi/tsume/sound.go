package tsume

import (
	"context"
	"errors"
	"slices"

	"github.com/kishi/kishi/internal/minishogi/mate"
	"github.com/kishi/kishi/minishogi"
)

const (
	// composeNodes is spent on each proof. A diagram that needs more is too hard for a person.
	composeNodes = 5000
	// minChecks is the fewest first moves that leave something to find.
	minChecks = 3
)

// The ways in which a problem is unsound.
var (
	errNoMate   = errors.New("there is no mate")
	errUnproved = errors.New("no mate is proved the shortest")
	errObvious  = errors.New("there are too few checks to choose from")
	errLeftOver = errors.New("a piece is left in the attacker's hand")
	errCooked   = errors.New("another check is not proved to fail")
	errDual     = errors.New("after a longest defence the shortest mate is not proved unique")
)

// prover is a solver with a budget for each proof.
type prover struct {
	ctx    context.Context
	solver *mate.Solver
	nodes  uint64
}

func (pr prover) solve(p minishogi.Position) mate.Solution {
	return pr.solver.Solve(pr.ctx, minishogi.NewGame(p), pr.nodes)
}

// pose returns the problem in a position, or why it has no sound one.
func (pr prover) pose(start minishogi.Position) (Problem, error) {
	found := pr.solve(start)
	switch found.Result {
	case mate.None:
		return Problem{}, errNoMate
	case mate.Unknown:
		return Problem{}, errUnproved
	}
	p := Problem{Start: start, Line: found.Line}
	return p, pr.checkSound(p)
}

// checkSound returns why a problem, whose line is a shortest mate against a longest defence, is
// not sound. In one that is:
//
//   - Nothing is left in the attacker's hand at the mate. So the main line has no futile
//     interposition, which would be captured and left over.
//   - Where the attacker moves on the main line, no other check mates at any length. Only the last
//     move of a longer problem may have slower alternatives, as is the custom.
//   - After any defence that lasts as long, one move alone mates in time, down to the last.
func (pr prover) checkSound(p Problem) error {
	positions := p.positions()
	if len(p.Start.Checks(nil)) < minChecks {
		return errObvious
	}
	if handOf(positions[len(p.Line)], minishogi.Sente).size() > 0 {
		return errLeftOver
	}
	if !pr.hasNoDual(p.Start, len(p.Line)) {
		return errDual
	}
	for ply := 0; ply < max(len(p.Line)-1, 1); ply += 2 {
		if !pr.othersFail(positions[ply], p.Line[ply]) {
			return errCooked
		}
	}
	return nil
}

// othersFail reports whether every check but one is proved to lead to no mate.
func (pr prover) othersFail(p minishogi.Position, answer minishogi.Move) bool {
	mayMate := func(check minishogi.Move) bool {
		if check == answer {
			return false
		}
		return pr.solver.Defend(pr.ctx, minishogi.NewGame(after(p, check)), pr.nodes).Result != mate.None
	}
	return !slices.ContainsFunc(p.Checks(nil), mayMate)
}

// hasNoDual reports whether a mate in exactly so many plies is proved to have one
// move at each of the attacker's turns, along every longest defence.
func (pr prover) hasNoDual(p minishogi.Position, plies int) bool {
	answers, complete := pr.solver.FirstMoves(pr.ctx, minishogi.NewGame(p), plies, pr.nodes)
	if !complete || len(answers) != 1 {
		return false
	}
	checked := after(p, answers[0])
	for _, defence := range checked.LegalMoves(nil) {
		next := after(checked, defence)
		found := pr.solve(next)
		if found.Result != mate.Mate {
			return false
		}
		if found.AtMost == plies-2 && !pr.hasNoDual(next, plies-2) {
			return false
		}
	}
	return true
}
