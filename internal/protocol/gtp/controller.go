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
	process *transport.Process
	game    game.GTPGame
	timeout time.Duration
	name    string
	knows   map[string]bool

	// setup is nil until the engine has a board.
	setup game.Setup
	moves []game.Move
	// lastSent holds the last command sent of each kind that sets a limit.
	lastSent map[string]string
	// timeControl is the kind of clock that the engine has been told of in this game.
	timeControl timeControl
}

// NewController greets an engine. Each option, a name and a value, is sent as a
// command. The timeout bounds every response but a search's.
func NewController(
	ctx context.Context, p *transport.Process, g game.GTPGame, options [][2]string, timeout time.Duration,
) (*Controller, error) {
	c := &Controller{process: p, game: g, timeout: timeout, knows: map[string]bool{}, lastSent: map[string]string{}}
	// An engine that refuses any of these may still know how to play.
	answers := map[string]string{}
	for _, command := range []string{"name", "version", "list_commands"} {
		answer, err := c.ask(ctx, command)
		if err != nil && !Refused(err) {
			return nil, err
		}
		answers[command] = answer
	}
	c.name = strings.Join(strings.Fields(answers["name"]+" "+answers["version"]), " ")
	for command := range strings.FieldsSeq(answers["list_commands"]) {
		c.knows[command] = true
	}

	for _, option := range options {
		if err := c.sendAll(ctx, strings.TrimSpace(option[0]+" "+option[1])); err != nil {
			return nil, err
		}
	}
	return c, nil
}

// Name returns the engine's own name and version.
func (c *Controller) Name() string { return c.name }

func (c *Controller) ask(ctx context.Context, command string) (string, error) {
	ctx, cancel := transport.WithTimeout(ctx, c.timeout)
	defer cancel()
	return ask(ctx, c.process, command)
}

// sendAll sends commands that must all succeed.
func (c *Controller) sendAll(ctx context.Context, commands ...string) error {
	for _, command := range commands {
		if _, err := c.ask(ctx, command); err != nil {
			return err
		}
	}
	return nil
}

// trySend sends a command if the engine lists it, and reports whether it was accepted.
func (c *Controller) trySend(ctx context.Context, command string) (bool, error) {
	if name, _, _ := strings.Cut(command, " "); !c.knows[name] {
		return false, nil
	}
	err := c.sendAll(ctx, command)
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
		_, err = c.trySend(ctx, fmt.Sprint("set_random_seed ", seed%(1<<31-1)+1))
	}
	return err
}

// Sync brings the engine's board to the state's position.
func (c *Controller) Sync(ctx context.Context, s game.State) error {
	moves := s.Moves()
	shared := 0
	for shared < min(len(moves), len(c.moves)) && moves[shared] == c.moves[shared] {
		shared++
	}

	// Undo back to the shared moves, unless starting again takes fewer commands.
	sameSetup := c.setup != nil && maps.Equal(c.setup, s.Setup())
	inSync := sameSetup && len(c.moves)-shared <= max(shared, 1)
	for inSync && len(c.moves) > shared {
		var err error
		inSync, err = c.trySend(ctx, "undo")
		if err != nil {
			return err
		}
		c.moves = c.moves[:len(c.moves)-1]
	}
	if !inSync {
		if err := c.setUp(ctx, s.Setup()); err != nil {
			return err
		}
	}
	for _, move := range moves[len(c.moves):] {
		if err := c.sendAll(ctx, playCommand(move)); err != nil {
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

// setUp clears the engine's board, and gives it the rules, the komi and any stones.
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
	if err := c.sendAll(ctx, size, "clear_board"); err != nil {
		return err
	}
	// GTP itself has no rules: an engine that takes neither command plays by its own.
	if start.Rules != "" {
		kgsName := strings.Replace(start.Rules, "new-zealand", "new_zealand", 1)
		taken, err := c.trySend(ctx, "kgs-rules "+kgsName)
		if err == nil && !taken {
			_, err = c.trySend(ctx, kataRulesCommand(start))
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

	c.setup = game.Setup{}
	maps.Copy(c.setup, setup)
	c.moves = nil
	c.timeControl.stale = true
	return c.sendAll(ctx, commands...)
}

// DeadStones asks for the engine's list. The error is [errors.ErrUnsupported] if
// it has none to give, and the engine is then still in step.
func (c *Controller) DeadStones(ctx context.Context, s game.State) ([]string, error) {
	if !c.knows["final_status_list"] {
		return nil, errors.ErrUnsupported
	}
	if err := c.Sync(ctx, s); err != nil {
		return nil, err
	}
	list, err := c.ask(ctx, "final_status_list dead")
	if Refused(err) {
		return nil, errors.ErrUnsupported
	}
	return slices.Collect(strings.FieldsSeq(strings.ToUpper(list))), err
}
