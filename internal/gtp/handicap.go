package gtp

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/kishi/kishi/internal/game"
)

var (
	errNotEmpty   = errors.New("board not empty")
	errStoneCount = errors.New("invalid number of stones")
)

// handicapCount reads the argument of a command that places handicap stones.
func (s *session) handicapCount(text string) (int, error) {
	count, err := strconv.Atoi(text)
	switch {
	case err != nil:
		return 0, errSyntax
	case len(stones(s.state)) > 0:
		return 0, errNotEmpty
	case count < 2 || count >= len(s.state.View().Cells):
		return 0, errStoneCount
	}
	return count, nil
}

func (s *session) fixedHandicap(args []string) (string, error) {
	if _, err := s.handicapCount(args[0]); err != nil {
		return "", err
	}
	state, err := s.Game.Start(s.Setup.With("handicap", args[0]))
	if err != nil {
		return "", s.refuse(errStoneCount.Error(), err)
	}
	s.state, s.earlier = state, nil
	return strings.Join(stones(state), " "), nil
}

// freeStonePlayouts is the search for each stone beyond the usual points.
const freeStonePlayouts = 300

// placeFreeHandicap takes the usual points while they last, and then lets the
// engine choose. The specification lets it place fewer stones than were asked for.
func (s *session) placeFreeHandicap(args []string) (string, error) {
	count, err := s.handicapCount(args[0])
	if err != nil {
		return "", err
	}
	state := s.state.Clone()
	count = max(min(count, len(state.View().Cells)/8), min(count, 9))
	for usual := count; usual >= 2; usual-- {
		if fixed, err := s.Game.Start(s.Setup.With("handicap", strconv.Itoa(usual))); err == nil {
			state = fixed
			break
		}
	}
	for len(stones(state)) < count {
		if err := game.GiveTurn(state, game.Black); err != nil {
			return "", err
		}
		points := slices.DeleteFunc(state.Legal(), func(move string) bool { return move == game.Pass })
		a, err := s.Engine.Search(s.ctx, state, game.Limits{Nodes: freeStonePlayouts, Only: points}, nil)
		if err != nil || a.Best == game.Pass || state.Play(a.Best) != nil {
			break
		}
	}
	if _, err := s.setFreeHandicap(stones(state)); err != nil {
		return "", err
	}
	return strings.Join(stones(state), " "), nil
}

func (s *session) setFreeHandicap(vertices []string) (string, error) {
	if len(stones(s.state)) > 0 {
		return "", errNotEmpty
	}
	state, err := s.Game.Start(s.Setup.With("stones", strings.Join(vertices, " ")))
	if err == nil && len(vertices) < 2 {
		err = errors.New("a handicap is two stones or more")
	}
	if err != nil {
		return "", s.refuse("bad vertex list", err)
	}
	s.state, s.earlier = state, nil
	return "", nil
}
