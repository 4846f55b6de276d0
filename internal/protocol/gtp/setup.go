package gtp

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/kishi/kishi/internal/game"
)

// setPosition is kishi-position. It starts from a position in the game's notation, until the board is cleared.
func (s *session) setPosition(args []string) (string, error) {
	state, err := s.Game.Start(s.Setup.With("size", "").With("position", strings.Join(args, " ")))
	if err == nil {
		s.startFrom(state)
	}
	return "", err
}

// setUpStones is gogui-setup. It puts pairs of a colour and a vertex on an empty board.
func (s *session) setUpStones(args []string) (string, error) {
	if len(stones(s.state)) > 0 {
		return "", errNotEmpty
	}
	view, err := s.boardOf(args)
	if err != nil {
		return "", err
	}
	return "", s.compose(s.state.Setup(), view, game.Black)
}

// setStones is KataGo's set_position, which clears the board first. Black stones alone are a handicap.
func (s *session) setStones(args []string) (string, error) {
	view, err := s.boardOf(args)
	if err != nil {
		return "", err
	}
	if len(args) == 0 {
		return s.clearBoard(nil)
	}
	setup := s.Setup
	hasWhite := slices.ContainsFunc(view.Cells, func(c game.Cell) bool { return c.Side == game.White })
	if len(args) > 2 && !hasWhite {
		komi, _ := s.getKomi(nil) // the setup is sound
		setup = setup.With("handicap", strconv.Itoa(len(args)/2)).With("komi", komi)
	}
	return "", s.compose(setup, view, game.Black)
}

// boardOf returns a board with only the given pairs of a colour and a vertex.
func (s *session) boardOf(args []string) (game.View, error) {
	view := s.state.View()
	if len(args)%2 != 0 {
		return view, errSyntax
	}
	for i := range view.Cells {
		view.Cells[i].Side = game.Nobody
	}
	for pair := range slices.Chunk(args, 2) {
		side, err := parseSide(pair[0])
		if err != nil {
			return view, err
		}
		i := slices.IndexFunc(view.Cells, func(c game.Cell) bool { return strings.EqualFold(c.Name, pair[1]) })
		if i < 0 || view.Cells[i].Side != game.Nobody {
			return view, fmt.Errorf("%.20q is not an empty point", pair[1])
		}
		view.Cells[i].Side = side
	}
	return view, nil
}

// compose starts a game from the stones of a view.
func (s *session) compose(base game.Setup, view game.View, toMove game.Side) error {
	setup, err := s.Game.Compose(base, view, toMove)
	if err != nil {
		return err
	}
	state, err := s.Game.Start(setup)
	if err == nil {
		s.startFrom(state)
	}
	return err
}

// setUpPlayer is gogui-setup_player, which says who is to move. Before the first move
// that is part of the setup, and so outlasts an undo.
func (s *session) setUpPlayer(args []string) (string, error) {
	side, err := parseSide(args[0])
	if err != nil {
		return "", err
	}
	if len(s.history()) == 0 {
		setup := s.state.Setup()
		if placed := strings.Fields(setup["stones"]); len(placed) > 0 {
			setup = setup.With("handicap", strconv.Itoa(len(placed)))
		}
		return "", s.compose(setup, s.state.View(), side)
	}
	return "", game.GiveTurn(s.state, side)
}
