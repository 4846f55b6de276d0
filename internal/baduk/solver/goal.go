package solver

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/solver/localboard"
	"github.com/kishi/kishi/internal/baduk/solver/region"
)

// Goal is what the side to move wants.
type Goal string

// The goals. The side to move owns the target in the first of each pair, and in a race.
const (
	Live Goal = "live"
	Kill Goal = "kill"
	// Escape and Capture are about stones that cut, which are out once they reach an exit or have enough liberties.
	Escape  Goal = "escape"
	Capture Goal = "capture"
	// Connect and Cut are about joining the target to other stones, which are taken to be safe.
	Connect Goal = "connect"
	Cut     Goal = "cut"
	// Race is to capture a chain of the opponent's before the target is captured.
	Race Goal = "race"
)

// goals has, by aim, the goal of the defender and that of the attacker.
var goals = [...][2]Goal{
	localboard.Life:       {Live, Kill},
	localboard.Connection: {Connect, Cut},
	localboard.Race:       {Race, Race},
	localboard.Flight:     {Escape, Capture},
}

// Role returns a goal's aim, and the side that has it. No goal at all is taken as Live.
func (g Goal) Role() (localboard.Aim, localboard.Side, error) {
	for aim, pair := range goals {
		if side := slices.Index(pair[:], cmp.Or(g, Live)); side >= 0 {
			return localboard.Aim(aim), localboard.Side(side), nil
		}
	}
	return 0, 0, fmt.Errorf("the goal is live, kill, escape, capture, connect, cut or race, not %.20q", string(g))
}

// For returns, of the two goals with g's aim, that of a side.
func (g Goal) For(side localboard.Side) (Goal, error) {
	aim, _, err := g.Role()
	return goals[aim][side], err
}

// request returns what a problem says of itself. Its stones make two parties in a race, one for each
// side, and in a connection, the first chain and the rest.
func (p Problem) request() (region.Request, error) {
	aim, side, err := p.Goal.Role()
	r := region.Request{Board: p.Board, Region: p.Region, OpenRegion: p.OpenRegion}
	r.Aim = aim
	if p.Goal != "" {
		r.Defender = [...]baduk.Color{p.mover(), p.mover().Other()}[side]
	}
	for _, stone := range p.Target {
		isOther := false
		switch {
		case !p.Board.Contains(stone) || !p.Board.Contains(p.Target[0]):
		case aim == localboard.Race:
			isOther = p.Board.At(stone) == r.Defender.Other()
		case aim == localboard.Connection:
			isOther = stone != p.Target[0] && !slices.Contains(p.Board.Chain(p.Target[0]), stone)
		}
		if isOther {
			r.Other = append(r.Other, stone)
		} else {
			r.Target = append(r.Target, stone)
		}
	}
	return r, err
}
