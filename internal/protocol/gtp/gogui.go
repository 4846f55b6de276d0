package gtp

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/kishi/kishi/internal/game"
)

// playSequence is lenient, since GoGui sends it only to move about in a record.
func (s *session) playSequence(args []string) (string, error) { return "", s.playAll(args, true) }

// setUpStones puts pairs of a colour and a vertex on an empty board.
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
	if len(args) > 2 && !slices.ContainsFunc(view.Cells, func(c game.Cell) bool { return c.Side == game.White }) {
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

func (s *session) compose(base game.Setup, view game.View, toMove game.Side) error {
	setup, err := s.Game.Compose(base, view, toMove)
	if err != nil {
		return err
	}
	state, err := s.Game.Start(setup)
	if err == nil {
		s.state, s.earlier = state, nil
	}
	return err
}

// setUpPlayer says who is to move. Before the first move that is part of the setup,
// and so outlasts an undo.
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

// analyzeMenu is what GoGui offers its user, each as "type/label/command".
var analyzeMenu = []string{
	"gfx/Best Moves/kishi-candidates",
	"dboard/Ownership/kishi-ownership",
	"varc/Suggest a Move/reg_genmove %c",
	"string/Final Score/final_score",
	"plist/Dead Stones/final_status_list dead",
	"plist/Stones in Seki/final_status_list seki",
	"string/Show Board/showboard",
	"string/CPU Time/cputime",
}

func (s *session) analyzeCommands([]string) (string, error) {
	unknown := func(entry string) bool {
		return s.commands[words(entry[strings.LastIndex(entry, "/")+1:])[0]].run == nil
	}
	return strings.Join(slices.DeleteFunc(slices.Clone(analyzeMenu), unknown), "\n"), nil
}

// glance searches as for a move, but off the clock.
func (s *session) glance(r request) (game.Analysis, error) {
	r.side, r.lines = s.state.ToMove(), defaultLines
	limits := s.moveLimits(r.side)
	limits.Clock = nil
	return s.search(r, limits.OrDefault())
}

// drawCandidates labels the best moves with their chances, in GoGui's graphics commands.
func (s *session) drawCandidates([]string) (string, error) {
	a, err := s.glance(request{})
	if err != nil {
		return "", err
	}
	labels := "LABEL"
	for _, c := range a.Candidates {
		if c.Move != game.Pass {
			labels += fmt.Sprintf(" %s %.0f", vertex(c.Move), 100*c.Winrate)
		}
	}
	best := a.Candidates[0]
	return fmt.Sprintf("%s\nTEXT %.0f%%:%s", labels, 100*best.Winrate, vertices(best.PV)), nil
}

// drawOwnership answers with a board of numbers, from 1 for Black to -1 for White.
func (s *session) drawOwnership([]string) (string, error) {
	a, err := s.glance(request{ownership: true})
	if err != nil {
		return "", err
	} else if len(a.Ownership) == 0 {
		return "", errors.New("this search does not estimate ownership")
	}
	var b strings.Builder
	for row := range slices.Chunk(a.Ownership, len(s.state.View().Columns)) {
		b.WriteString("\n")
		for _, owner := range row {
			if s.state.ToMove() == game.White {
				owner = -owner
			}
			fmt.Fprintf(&b, "%6.2f", owner)
		}
	}
	return b.String(), nil
}
