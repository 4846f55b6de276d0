package match

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/kishi/kishi/internal/game"
)

// deadList is a list of dead stones, with the count that follows from it.
type deadList struct {
	dead    []string // every stone, in the order of the board
	outcome *game.Outcome
}

// countWith marks some stones dead in a copy of a game. It returns nil if they are
// not all stones.
func countWith(s game.State, dead []string) *deadList {
	s = s.Clone()
	scorer := s.(game.TerritoryScorer)
	if scorer.MarkDead(dead) != nil {
		return nil
	}
	list := &deadList{outcome: scorer.Count()}
	for _, cell := range s.View().Cells {
		if cell.Dead {
			list.dead = append(list.dead, cell.Name)
		}
	}
	return list
}

// score scores a game that may have dead stones. The players' lists are taken if
// they agree. A dispute goes to the referee, or without one is played out.
func (g *matchGame) score(ctx context.Context) *game.Outcome {
	rules := g.state.(game.TerritoryScorer)
	if rules.AllAlive() {
		return rules.Count()
	}

	var lists [2]*deadList
	for i, s := range g.sides {
		dead, err := s.DeadStones(ctx, g.state)
		if err == nil {
			lists[i] = countWith(g.state, dead)
		} else if !errors.Is(err, errors.ErrUnsupported) {
			return g.forfeit(game.Side(i), err)
		}
	}
	black, white := lists[0], lists[1]
	both := black != nil && white != nil
	if both && slices.Equal(black.dead, white.dead) {
		return g.accept(black, "")
	}

	if g.Referee != nil {
		if list := g.askReferee(ctx); list != nil {
			return g.accept(list, "dead stones judged by "+g.Referee.Name)
		}
	}
	if both && black.outcome.Winner == white.outcome.Winner {
		closer := black
		if white.outcome.Margin < black.outcome.Margin {
			closer = white
		}
		return g.accept(closer, "dead stones disputed, but not the winner")
	}
	if g.state.Outcome() != nil {
		if outcome := g.playOut(ctx, rules.FreeToCapture()); outcome != nil {
			return outcome
		}
	}

	// An engine that cannot play a dispute out would lose it by passing.
	var dead []string
	if finder, ok := g.Game.NewEngine(game.EngineOptions{Threads: 1}).(game.DeadStoneFinder); ok {
		dead, _ = finder.DeadStones(ctx, g.state) // it fails only when the match is stopping
	}
	list := cmp.Or(countWith(g.state, dead), countWith(g.state, nil))
	return g.accept(list, "dead stones judged by Kishi")
}

func (g *matchGame) askReferee(ctx context.Context) *deadList {
	referee := g.playersFor(g.worker, refereeIndex)[0]
	referee.Reseed(1)
	dead, err := referee.DeadStones(ctx, g.state)
	if err == nil {
		if list := countWith(g.state, dead); list != nil {
			return list
		}
		err = fmt.Errorf("%.60q are not all stones", strings.Join(dead, " "))
	}
	if ctx.Err() == nil {
		g.warn("the referee gave no list of dead stones: %v", err)
	}
	return nil
}

// accept marks a list's stones in the game.
func (g *matchGame) accept(list *deadList, how string) *game.Outcome {
	_ = g.state.(game.TerritoryScorer).MarkDead(list.dead) // countWith has marked them in a copy
	g.Detail = how
	return list.outcome
}

// playOut resumes the game until both sides pass again, and then takes all stones
// for alive. Where capturing costs points it only finds out which stones were
// dead, and the board is counted as it stood. It returns nil, with the game as it
// was, if an engine cannot take part.
func (g *matchGame) playOut(ctx context.Context, freeToCapture bool) *game.Outcome {
	before := g.state.Clone()
	plies := len(g.annotations)
	lastPly := plies + g.maxPlies()
	for passes := 0; passes < 2; {
		a, outcome, supported := g.move(ctx, true)
		if outcome != nil {
			return outcome
		}
		if !supported || len(g.annotations) > lastPly {
			g.state = before
			g.annotations = g.annotations[:plies]
			return nil
		}
		passes++
		if a.Best != game.Pass {
			passes = 0
		}
	}
	g.Detail = fmt.Sprintf("dead stones disputed at move %d, and played out", plies)
	if freeToCapture {
		return g.state.Outcome()
	}

	var dead []string
	after := g.state.View().Cells
	for i, cell := range before.View().Cells {
		if cell.Side != game.Nobody && after[i].Side != cell.Side && after[i].Owner != cell.Side {
			dead = append(dead, cell.Name)
		}
	}
	return countWith(before, dead).outcome
}
