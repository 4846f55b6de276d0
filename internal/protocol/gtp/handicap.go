package gtp

import (
	"errors"
	"maps"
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
		return "", s.fail(errStoneCount.Error(), err)
	}
	s.startFrom(state)
	return strings.Join(stones(state), " "), nil
}

// freeStoneVisits is the search for each stone beyond the usual points.
const freeStoneVisits = 16

// placeFreeHandicap takes the usual points while they last, and then lets the
// engine choose. The specification lets it place fewer stones than were asked for.
func (s *session) placeFreeHandicap(args []string) (string, error) {
	count, err := s.handicapCount(args[0])
	if err != nil {
		return "", err
	}
	state := s.state.Clone()
	count = min(count, max(len(state.View().Cells)/8, 9))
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
		a, err := s.Engine.Search(s.ctx, state, game.Limits{Nodes: freeStoneVisits, Only: points}, nil)
		if err != nil || a.Best == game.Pass || state.Play(a.Best) != nil {
			break
		}
	}
	placed := stones(state)
	setup := s.Setup.With("handicap", strconv.Itoa(len(placed)))
	return strings.Join(placed, " "), s.startWith(setup, placed)
}

// setFreeHandicap leaves the number out of the setup, since only later moves show that this is a handicap.
func (s *session) setFreeHandicap(vertices []string) (string, error) {
	if len(stones(s.state)) > 0 {
		return "", errNotEmpty
	}
	return "", s.startWith(s.Setup, vertices)
}

func (s *session) startWith(setup game.Setup, vertices []string) error {
	state, err := s.Game.Start(setup.With("stones", strings.Join(vertices, " ")))
	if err == nil && len(vertices) < 2 {
		err = errors.New("a handicap is two stones or more")
	}
	if err != nil {
		return s.fail("bad vertex list", err)
	}
	s.startFrom(state)
	return nil
}

// hasHandicaps reports whether the game's handicap is Go's: stones that may be placed freely.
func (s *session) hasHandicaps() bool {
	_, counted := s.state.(game.TerritoryScorer)
	return counted && s.hasOption("handicap")
}

// withHandicap returns a copy of the game with the handicap that the controller means. The next
// move, if one is given, is about to be made.
func (s *session) withHandicap(next ...game.Move) game.State {
	setup := s.inferSetup(append(s.history(), next...))
	if !maps.Equal(setup, s.firstSegment().Setup()) {
		if state, _, err := s.replayFrom(setup); err == nil {
			return state
		}
	}
	return s.state.Clone()
}

// inferSetup tells a handicap from a position that was set up, which commands alone do not:
// gtp2ogs sends a handicap by play, and Sabaki a position's black stones by set_free_handicap.
func (s *session) inferSetup(moves []game.Move) game.Setup {
	setup := s.firstSegment().Setup()
	if !s.hasHandicaps() || setup["handicap"] != "" || setup["position"] != "" {
		return setup
	}
	placed := len(strings.Fields(setup["stones"]))
	count := game.InferHandicap(placed, moves)
	if count == placed {
		return setup
	}
	position := game.Beginning(s.firstSegment()).Position()
	inferred := setup.With("position", position).With("stones", "").With("handicap", strconv.Itoa(count))
	if count > 0 {
		inferred["komi"], _ = s.getKomi(nil) // which a handicap would otherwise change; the setup is sound
	}
	return inferred
}
