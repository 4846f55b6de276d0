package gtp

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/kishi/kishi/internal/game"
)

func (s *session) boardSize(args []string) (string, error) {
	if !strings.ContainsAny(args[0], "0123456789") {
		return "", errSyntax
	}
	setup := s.Setup.With("size", strings.Join(args, "x"))
	if _, err := s.Game.Start(setup); err != nil {
		return "", s.refuse("unacceptable size", err)
	}
	s.Setup = setup
	return s.clearBoard(nil)
}

func (s *session) clearBoard([]string) (string, error) {
	state, err := s.Game.Start(s.Setup)
	if err != nil {
		return "", err
	}
	s.state = state
	s.clocks.reset()
	s.Engine.NewGame()
	return "", nil
}

// setPosition starts from a position in the game's notation, until the board is cleared.
func (s *session) setPosition(args []string) (string, error) {
	state, err := s.Game.Start(s.Setup.With("size", "").With("position", strings.Join(args, " ")))
	if err == nil {
		s.state = state
	}
	return "", err
}

// change alters a setting for the game in progress and those to come.
func (s *session) change(key, value string) error {
	state, err := game.Replay(s.Game, s.state.Setup().With(key, value), s.state.Moves())
	if err == nil {
		s.state, s.Setup = state, s.Setup.With(key, value)
	}
	return err
}

func (s *session) komi(args []string) (string, error) {
	if _, err := strconv.ParseFloat(args[0], 64); err != nil {
		return "", errSyntax
	}
	// Controllers send komi whatever the game.
	if !s.offers("komi") {
		return "", nil
	}
	return "", s.change("komi", args[0])
}

func (s *session) rules(args []string) (string, error) { return "", s.change("rules", args[0]) }

func (s *session) play(args []string) (string, error) {
	side, err := parseSide(args[0])
	if err != nil {
		return "", err
	}
	if err := s.move(side, args[1]); err != nil {
		return "", s.refuse("illegal move", err)
	}
	return "", nil
}

// move plays for a side, in turn or not. After an error nothing has changed.
func (s *session) move(side game.Side, vertex string) error {
	// Controllers end a game by relaying passes, even one that a full board has ended.
	if strings.EqualFold(vertex, game.Pass) && len(s.state.Legal()) == 0 {
		return nil
	}
	turn := s.state.ToMove()
	err := game.GiveTurn(s.state, side)
	if err == nil {
		err = s.state.Play(vertex)
	}
	if err != nil {
		return errors.Join(err, game.GiveTurn(s.state, turn))
	}
	return nil
}

func (s *session) undo([]string) (string, error) {
	if !s.state.Undo() {
		return "", errors.New("cannot undo")
	}
	return "", nil
}

func (s *session) showBoard([]string) (string, error) {
	v := s.state.View()
	var b strings.Builder
	fmt.Fprintf(&b, "\n   %s", strings.ToUpper(strings.Join(v.Columns, " ")))
	for i, cell := range v.Cells {
		if i%len(v.Columns) == 0 {
			fmt.Fprintf(&b, "\n%2s", v.Rows[i/len(v.Columns)])
		}
		b.WriteString([...]string{" .", " X", " O"}[cell.Side+1])
	}
	for side, name := range s.Game.Info().Sides {
		fmt.Fprintf(&b, "\n%s (%c):", name, "XO"[side])
		for _, tally := range v.Tallies[side] {
			fmt.Fprintf(&b, " %s %g", tally.Key, tally.Value)
		}
	}
	fmt.Fprintf(&b, "\n%s to move", s.Game.Info().Sides[s.state.ToMove()])
	return b.String(), nil
}

// stones lists the points that hold a stone.
func stones(state game.State) (points []string) {
	for _, cell := range state.View().Cells {
		if cell.Side != game.Nobody {
			points = append(points, cell.Name)
		}
	}
	return points
}

// deadStones asks the engine, if it can tell.
func (s *session) deadStones() ([]string, error) {
	if judge, ok := s.Engine.(game.Judge); ok {
		return judge.DeadStones(s.ctx, s.state)
	}
	return nil, nil
}

func (s *session) finalScore([]string) (string, error) {
	outcome := s.state.Outcome()
	if counter, ok := s.state.Clone().(game.Counter); ok {
		dead, err := s.deadStones()
		if err == nil {
			err = counter.MarkDead(dead)
		}
		if err != nil {
			return "", err
		}
		outcome = counter.Count()
	}
	if outcome == nil {
		return "", errors.New("cannot score")
	}
	return outcome.Score(), nil
}

// finalStatusList lists stones in seki as alive, which the specification allows.
func (s *session) finalStatusList(args []string) (string, error) {
	switch status := strings.ToLower(args[0]); status {
	case "seki":
		return "", nil
	case "dead", "alive":
		dead, err := s.deadStones()
		other := func(p string) bool { return slices.Contains(dead, p) != (status == "dead") }
		return strings.Join(slices.DeleteFunc(stones(s.state), other), " "), err
	}
	return "", errSyntax
}
