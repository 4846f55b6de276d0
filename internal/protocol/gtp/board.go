package gtp

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/kishi/kishi/internal/game"
)

// stretch is a part of a game that ended with a move against the rules.
type stretch struct {
	game.State // before that move
	forced     game.Move
}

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
	s.newGame(state)
	return "", nil
}

func (s *session) newGame(state game.State) {
	s.state, s.earlier = state, nil
	s.clocks.reset()
	s.Engine.NewGame()
}

// setPosition starts from a position in the game's notation, until the board is cleared.
func (s *session) setPosition(args []string) (string, error) {
	state, err := s.Game.Start(s.Setup.With("size", "").With("position", strings.Join(args, " ")))
	if err == nil {
		s.state, s.earlier = state, nil
	}
	return "", err
}

// change alters a setting for the game in progress and those to come.
func (s *session) change(key, value string) error {
	state, earlier, err := s.replayed(s.first().Setup().With(key, value))
	if err == nil {
		s.state, s.earlier, s.Setup = state, earlier, s.Setup.With(key, value)
	}
	return err
}

// first returns the part of the game that has its first move.
func (s *session) first() game.State {
	if len(s.earlier) > 0 {
		return s.earlier[0].State
	}
	return s.state
}

// replayed plays the game again from another setup. Moves that its rules forbid are carried out.
func (s *session) replayed(setup game.Setup) (state game.State, earlier []stretch, err error) {
	state, err = s.Game.Start(setup)
	if err != nil {
		return nil, nil, err
	}
	for _, move := range s.history() {
		_ = game.GiveTurn(state, move.Side) // it was allowed before
		if err := state.Play(move.Text); err != nil {
			forcer, ok := state.(game.MoveForcer)
			if !ok {
				return nil, nil, err
			}
			earlier = append(earlier, stretch{state, move})
			state = forcer.Force(move.Text)
		}
	}
	return state, earlier, game.GiveTurn(state, s.state.ToMove())
}

// mostKomi is more than any board has points. The specification wants even a
// ridiculous komi accepted.
const mostKomi = 1000

func (s *session) komi(args []string) (string, error) {
	komi, err := strconv.ParseFloat(args[0], 64)
	if err != nil || math.IsNaN(komi) {
		return "", errSyntax
	}
	// Controllers send komi whatever the game.
	if !s.offers("komi") {
		return "", nil
	}
	return "", s.change("komi", strconv.FormatFloat(min(max(komi, -mostKomi), mostKomi), 'f', -1, 64))
}

func (s *session) getKomi([]string) (string, error) {
	start, err := s.Game.(game.GTPGame).GTPStart(s.state.Setup())
	return start.Komi, err
}

func (s *session) rules(args []string) (string, error) { return "", s.change("rules", args[0]) }

func (s *session) play(args []string) (string, error) { return "", s.playAll(args, s.Lenient) }

// playAll plays pairs of a colour and a vertex: all of them, or after an error none.
func (s *session) playAll(args []string, lenient bool) error {
	if len(args)%2 != 0 {
		return errSyntax
	}
	state, earlier := s.state, s.earlier
	if len(args) > 2 {
		s.state = state.Clone()
	}
	for pair := range slices.Chunk(args, 2) {
		side, err := parseSide(pair[0])
		if err == nil {
			err = s.move(side, pair[1], lenient)
			if err != nil {
				err = s.refuse("illegal move", err)
			}
		}
		if err != nil {
			s.state, s.earlier = state, earlier
			return err
		}
	}
	return nil
}

// move plays for a side, in turn or not. If lenient, it carries out any move on an
// empty point that the game can go on from. After an error nothing has changed.
func (s *session) move(side game.Side, vertex string, lenient bool) error {
	// Controllers end a game by relaying passes, even one that a full board has ended.
	if strings.EqualFold(vertex, game.Pass) && len(s.state.Legal()) == 0 {
		return nil
	}
	turn := s.state.ToMove()
	err := game.GiveTurn(s.state, side)
	if err != nil {
		return err
	}
	err = s.state.Play(vertex)
	if err == nil {
		return nil
	}
	vacant := func(c game.Cell) bool { return c.Side == game.Nobody && strings.EqualFold(c.Name, vertex) }
	if forcer, ok := s.state.(game.MoveForcer); ok && lenient && slices.ContainsFunc(s.state.View().Cells, vacant) {
		fmt.Fprintf(s.Log, "%v; played all the same\n", err)
		s.earlier, s.state = append(s.earlier, stretch{s.state, game.Move{Side: side, Text: vertex}}), forcer.Force(vertex)
		return nil
	}
	return errors.Join(err, game.GiveTurn(s.state, turn))
}

// undo takes back one move, or as many as its argument says.
func (s *session) undo(args []string) (string, error) {
	count := uint64(1)
	if len(args) > 0 {
		var err error
		count, err = strconv.ParseUint(args[0], 10, 30)
		if err != nil {
			return "", errSyntax
		}
	}
	state, earlier := s.state.Clone(), s.earlier
	for range count {
		if state.Undo() {
			continue
		}
		if len(earlier) == 0 {
			return "", errors.New("cannot undo")
		}
		state, earlier = earlier[len(earlier)-1].Clone(), earlier[:len(earlier)-1]
	}
	s.state, s.earlier = state, earlier
	return "", nil
}

func (s *session) showBoard([]string) (string, error) {
	state, err := s.concluded()
	if err != nil {
		return "", err
	}
	v := state.View()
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
