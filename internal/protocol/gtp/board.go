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

func (s *session) boardSize(args []string) (string, error) {
	if !strings.ContainsAny(args[0], "0123456789") {
		return "", errSyntax
	}
	setup := s.Setup.With("size", strings.Join(args, "x"))
	if _, err := s.Game.Start(setup); err != nil {
		return "", s.fail("unacceptable size", err)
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
	s.startFrom(state)
	s.clocks.reset()
	s.Engine.NewGame()
}

// maxKomi is more than any board has points. The specification wants even a
// ridiculous komi accepted.
const maxKomi = 1000

func (s *session) komi(args []string) (string, error) {
	komi, err := strconv.ParseFloat(args[0], 64)
	if err != nil || math.IsNaN(komi) {
		return "", errSyntax
	}
	// Controllers send komi whatever the game.
	if !s.hasOption("komi") {
		return "", nil
	}
	komi = min(max(komi, -maxKomi), maxKomi)
	return "", s.changeSetting("komi", strconv.FormatFloat(komi, 'f', -1, 64))
}

func (s *session) getKomi([]string) (string, error) {
	start, err := s.Game.(game.GTPGame).GTPStart(s.state.Setup())
	return start.Komi, err
}

func (s *session) kgsRules(args []string) (string, error) {
	return "", s.changeSetting("rules", args[0])
}

func (s *session) play(args []string) (string, error) { return "", s.playAll(args, s.Lenient) }

// playAll plays pairs of a colour and a vertex: all of them, or after an error none.
func (s *session) playAll(args []string, lenient bool) error {
	if len(args)%2 != 0 {
		return errSyntax
	}
	state, segments := s.state, s.segments
	if len(args) > 2 {
		s.state = state.Clone()
	}
	for pair := range slices.Chunk(args, 2) {
		if err := s.playPair(pair[0], pair[1], lenient); err != nil {
			s.state, s.segments = state, segments
			return err
		}
	}
	return nil
}

func (s *session) playPair(colour, vertex string, lenient bool) error {
	side, err := parseSide(colour)
	if err != nil {
		return err
	}
	if err := s.move(side, vertex, lenient); err != nil {
		return s.fail("illegal move", err)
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
	forcer, canForce := s.state.(game.MoveForcer)
	if canForce && lenient && slices.ContainsFunc(s.state.View().Cells, vacant) {
		fmt.Fprintf(s.Log, "%v; played all the same\n", err)
		s.segments = append(s.segments, segment{State: s.state, forced: game.Move{Side: side, Text: vertex}})
		s.state = forcer.Force(vertex)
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

	state := s.state.Clone()
	segments := s.segments
	for range count {
		if state.Undo() {
			continue
		}
		if len(segments) == 0 {
			return "", errors.New("cannot undo")
		}
		last := len(segments) - 1
		state = segments[last].Clone()
		segments = segments[:last]
	}
	s.state, s.segments = state, segments
	return "", nil
}

func (s *session) showBoard([]string) (string, error) {
	state, err := s.scoredIfOver()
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
