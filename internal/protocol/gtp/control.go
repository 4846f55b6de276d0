package gtp

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/protocol/transport"
)

// Controller drives an outside engine. It keeps track of the engine's board, and
// sends only what differs. After an error the two may be out of step, and the
// engine should be started afresh.
type Controller struct {
	process  *transport.Process
	game     game.GTPGame
	patience time.Duration
	name     string
	knows    map[string]bool

	// setup is nil until the engine has a board.
	setup game.Setup
	moves []game.Move
	// told holds the last command sent of each kind that sets a limit.
	told map[string]string
	// timed is the kind of clock that the engine has been told of in this game.
	timed timing
}

// Control greets an engine. Each option, a name and a value, is sent as a
// command. Patience bounds every answer but that of a search.
func Control(ctx context.Context, p *transport.Process, g game.GTPGame, options [][2]string, patience time.Duration) (*Controller, error) {
	c := &Controller{process: p, game: g, patience: patience, knows: map[string]bool{}, told: map[string]string{}}
	// An engine that refuses any of these may still know how to play.
	var answers [3]string
	for i, command := range []string{"name", "version", "list_commands"} {
		var err error
		answers[i], err = c.ask(ctx, command)
		if err != nil && !Refused(err) {
			return nil, err
		}
	}
	c.name = strings.Join(strings.Fields(answers[0]+" "+answers[1]), " ")
	for command := range strings.FieldsSeq(answers[2]) {
		c.knows[command] = true
	}
	for _, option := range options {
		if err := c.tell(ctx, strings.TrimSpace(option[0]+" "+option[1])); err != nil {
			return nil, err
		}
	}
	return c, nil
}

// Name returns the engine's own name and version.
func (c *Controller) Name() string { return c.name }

func (c *Controller) ask(ctx context.Context, command string) (string, error) {
	ctx, cancel := transport.Within(ctx, c.patience)
	defer cancel()
	return ask(ctx, c.process, command)
}

// tell sends commands that must all succeed.
func (c *Controller) tell(ctx context.Context, commands ...string) error {
	for _, command := range commands {
		if _, err := c.ask(ctx, command); err != nil {
			return err
		}
	}
	return nil
}

// offer sends a command if the engine lists it, and reports whether it was accepted.
func (c *Controller) offer(ctx context.Context, command string) (bool, error) {
	if name, _, _ := strings.Cut(command, " "); !c.knows[name] {
		return false, nil
	}
	err := c.tell(ctx, command)
	if Refused(err) {
		return false, nil
	}
	return err == nil, err
}

// NewGame makes the next position begin with a cleared board, and seeds an
// engine that takes a seed, unless that is zero.
func (c *Controller) NewGame(ctx context.Context, seed uint64) (err error) {
	c.setup = nil
	if seed != 0 {
		_, err = c.offer(ctx, fmt.Sprint("set_random_seed ", seed%(1<<31-1)+1))
	}
	return err
}

// Show brings the engine's board to that of the state.
func (c *Controller) Show(ctx context.Context, s game.State) error {
	moves, shared := s.Moves(), 0
	for shared < min(len(moves), len(c.moves)) && moves[shared] == c.moves[shared] {
		shared++
	}
	inStep := c.setup != nil && maps.Equal(c.setup, s.Setup()) && len(c.moves)-shared <= max(shared, 1)
	for inStep && len(c.moves) > shared {
		var err error
		inStep, err = c.offer(ctx, "undo")
		if err != nil {
			return err
		}
		c.moves = c.moves[:len(c.moves)-1]
	}
	if !inStep {
		if err := c.setUp(ctx, s.Setup()); err != nil {
			return err
		}
	}
	for _, move := range moves[len(c.moves):] {
		if err := c.tell(ctx, playCommand(move)); err != nil {
			return err
		}
		c.moves = append(c.moves, move)
	}
	return nil
}

func colour(side game.Side) string { return "bw"[side : side+1] }

func playCommand(m game.Move) string { return "play " + colour(m.Side) + " " + vertex(m.Text) }

// colouredStones lists the stones of a start, each as "b D4".
func colouredStones(start game.GTPStart) (stones []string) {
	for side, points := range start.Stones {
		for _, point := range points {
			stones = append(stones, colour(game.Side(side))+" "+vertex(point))
		}
	}
	return stones
}

func (c *Controller) setUp(ctx context.Context, setup game.Setup) error {
	start, err := c.game.GTPStart(setup)
	if err != nil {
		return err
	}
	size := fmt.Sprint("boardsize ", start.Width)
	if start.Width != start.Height {
		size = fmt.Sprint("rectangular_", size, " ", start.Height)
		if !c.knows["rectangular_boardsize"] {
			return errors.New("the engine plays only on square boards")
		}
	}
	if err := c.tell(ctx, size, "clear_board"); err != nil {
		return err
	}
	// GTP itself has no rules: an engine that takes neither command plays by its own.
	if start.Rules != "" {
		taken, err := c.offer(ctx, "kgs-rules "+strings.Replace(start.Rules, "new-zealand", "new_zealand", 1))
		if err == nil && !taken {
			_, err = c.offer(ctx, kataRulesCommand(start))
		}
		if err != nil {
			return err
		}
	}
	var commands []string
	if start.Komi != "" {
		commands = append(commands, "komi "+start.Komi)
	}
	switch {
	case start.Handicap && c.knows["set_free_handicap"]:
		commands = append(commands, "set_free_handicap "+strings.Join(start.Stones[game.Black], " "))
	case start.Position != "" && c.knows["kishi-position"]:
		commands = append(commands, "kishi-position "+start.Position)
	case start.Position != "" && len(start.Stones[game.Black])+len(start.Stones[game.White]) == 0:
		return errors.New("the engine can begin only from an empty board, since it lacks the command kishi-position")
	case start.Position != "" && c.knows["set_position"]:
		commands = append(commands, "set_position "+strings.Join(colouredStones(start), " "))
	default:
		for _, stone := range colouredStones(start) {
			commands = append(commands, "play "+stone)
		}
	}
	c.setup, c.moves, c.timed.stale = game.Setup{}, nil, true
	maps.Copy(c.setup, setup)
	return c.tell(ctx, commands...)
}

// DeadStones asks for the engine's list. The error is [errors.ErrUnsupported] if
// it has none to give, and the engine is then still in step.
func (c *Controller) DeadStones(ctx context.Context, s game.State) ([]string, error) {
	if !c.knows["final_status_list"] {
		return nil, errors.ErrUnsupported
	}
	if err := c.Show(ctx, s); err != nil {
		return nil, err
	}
	list, err := c.ask(ctx, "final_status_list dead")
	if Refused(err) {
		return nil, errors.ErrUnsupported
	}
	return slices.Collect(strings.FieldsSeq(strings.ToUpper(list))), err
}
