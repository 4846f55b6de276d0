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

// opinion is a list of dead stones, with the count that follows from it.
type opinion struct {
	dead    []string // every stone, in the order of the board
	outcome *game.Outcome
}

// opine marks some stones dead in a copy of a game. It returns nil if they are
// not all stones.
func opine(s game.State, dead []string) *opinion {
	s = s.Clone()
	scorer := s.(game.TerritoryScorer)
	if scorer.MarkDead(dead) != nil {
		return nil
	}
	o := &opinion{outcome: scorer.Count()}
	for _, cell := range s.View().Cells {
		if cell.Dead {
			o.dead = append(o.dead, cell.Name)
		}
	}
	return o
}

// settle scores a game that may have dead stones. The players' word is taken if
// they agree. A dispute goes to the referee, or without one is played out.
func (b *bout) settle(ctx context.Context) *game.Outcome {
	rules := b.state.(game.TerritoryScorer)
	if rules.AllAlive() {
		return rules.Count()
	}
	var opinions [2]*opinion
	for i, s := range b.sides {
		if dead, err := s.DeadStones(ctx, b.state); err == nil {
			opinions[i] = opine(b.state, dead)
		} else if !errors.Is(err, errors.ErrUnsupported) {
			return b.forfeit(game.Side(i), err)
		}
	}
	black, white := opinions[0], opinions[1]
	both := black != nil && white != nil
	if both && slices.Equal(black.dead, white.dead) {
		return b.accept(black, "")
	}

	if b.Referee != nil {
		if o := b.askReferee(ctx); o != nil {
			return b.accept(o, "dead stones judged by "+b.Referee.Name)
		}
	}
	if both && black.outcome.Winner == white.outcome.Winner {
		if white.outcome.Margin < black.outcome.Margin {
			black = white
		}
		return b.accept(black, "dead stones disputed, but not the winner")
	}
	if b.state.Outcome() != nil {
		if outcome := b.playOut(ctx, rules.FreeToCapture()); outcome != nil {
			return outcome
		}
	}
	// An engine that cannot play a dispute out would lose it by passing.
	var dead []string
	if finder, ok := b.Game.NewEngine(game.EngineOptions{Threads: 1}).(game.DeadStoneFinder); ok {
		dead, _ = finder.DeadStones(ctx, b.state) // it fails only when the match is stopping
	}
	return b.accept(cmp.Or(opine(b.state, dead), opine(b.state, nil)), "dead stones judged by Kishi")
}

func (b *bout) askReferee(ctx context.Context) *opinion {
	referee := b.seat(b.worker, refereeSeat)[0]
	referee.Reseed(1)
	dead, err := referee.DeadStones(ctx, b.state)
	if err == nil {
		if o := opine(b.state, dead); o != nil {
			return o
		}
		err = fmt.Errorf("%.60q are not all stones", strings.Join(dead, " "))
	}
	if ctx.Err() == nil {
		b.warn("the referee gave no list of dead stones: %v", err)
	}
	return nil
}

// accept marks an opinion's stones in the game.
func (b *bout) accept(o *opinion, how string) *game.Outcome {
	_ = b.state.(game.TerritoryScorer).MarkDead(o.dead) // opine has marked them in a copy
	b.Detail = how
	return o.outcome
}

// playOut resumes the game until both sides pass again, and then takes all stones
// for alive. Where capturing costs points it only finds out which stones were
// dead, and the board is counted as it stood. It returns nil, with the game as it
// was, if an engine cannot take part.
func (b *bout) playOut(ctx context.Context, freeToCapture bool) *game.Outcome {
	before, plies, passes := b.state.Clone(), len(b.notes), 0
	for longest := plies + b.longest(); passes < 2; {
		a, outcome, able := b.move(ctx, true)
		if outcome != nil {
			return outcome
		}
		if !able || len(b.notes) > longest {
			b.state, b.notes = before, b.notes[:plies]
			return nil
		}
		passes++
		if a.Best != game.Pass {
			passes = 0
		}
	}
	b.Detail = fmt.Sprintf("dead stones disputed at move %d, and played out", plies)
	if freeToCapture {
		return b.state.Outcome()
	}
	var dead []string
	after := b.state.View().Cells
	for i, cell := range before.View().Cells {
		if cell.Side != game.Nobody && after[i].Side != cell.Side && after[i].Owner != cell.Side {
			dead = append(dead, cell.Name)
		}
	}
	return opine(before, dead).outcome
}
