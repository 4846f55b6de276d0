package gtp

import (
	"errors"
	"strings"

	"github.com/kishi/kishi/internal/game"
)

// withDeadStones returns a copy of the game with the engine's dead stones marked, if it has such.
func (s *session) withDeadStones() (game.State, error) {
	state := s.withHandicap()
	scorer, counted := state.(game.TerritoryScorer)
	finder, able := s.Engine.(game.DeadStoneFinder)
	if !counted || !able {
		return state, nil
	}
	dead, err := finder.DeadStones(s.ctx, state)
	if err != nil {
		return nil, err
	}
	return state, scorer.MarkDead(dead)
}

// scoredIfOver returns the game, with dead stones marked if it is over, so that its count agrees with final_score.
func (s *session) scoredIfOver() (game.State, error) {
	if s.state.Outcome() == nil {
		return s.state, nil
	}
	return s.withDeadStones()
}

func (s *session) finalScore([]string) (string, error) {
	state, err := s.withDeadStones()
	if err != nil {
		return "", s.fail("cannot score", err)
	}
	if scorer, ok := state.(game.TerritoryScorer); ok {
		return scorer.Count().Score(), nil
	}
	if outcome := state.Outcome(); outcome != nil {
		return outcome.Score(), nil
	}
	return "", errors.New("cannot score")
}

// statuses has the test for each argument of final_status_list. A stone has one status.
var statuses = map[string]func(game.Cell) bool{
	"alive": func(c game.Cell) bool { return c.Side != game.Nobody && !c.Dead && !c.Seki },
	"dead":  func(c game.Cell) bool { return c.Dead },
	"seki":  func(c game.Cell) bool { return c.Seki },
}

func (s *session) finalStatusList(args []string) (string, error) {
	has := statuses[strings.ToLower(args[0])]
	if has == nil {
		return "", errSyntax
	}
	state, err := s.withDeadStones()
	if err != nil {
		return "", err
	}
	var stones []string
	for _, cell := range state.View().Cells {
		if has(cell) {
			stones = append(stones, cell.Name)
		}
	}
	return strings.Join(stones, " "), nil
}
