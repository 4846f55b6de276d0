package opengame

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/records/record"
	"github.com/kishi/kishi/internal/system/store"
	"github.com/kishi/kishi/sgf"
)

// Command is a change asked of a [Game]. Its NodeViewRequest says where, and how to show the result.
type Command struct {
	NodeViewRequest
	// Revision is the one that the page has seen. Without it, any will do.
	Revision *int64 `json:"revision"`
	// Show is the node to answer with, in place of the one that the command leads to.
	Show *int   `json:"show"`
	Move string `json:"move"`
	Cell string `json:"cell"`
	// Side is whose name it is, who resigns, or who is to move in a View.
	Side *game.Side `json:"side"`
	Text string     `json:"text"`
	// Was is the comment that Text replaces.
	Was *string `json:"was"`
	// Amend has a comment undone together with the last edit, if that was to the same comment.
	Amend bool `json:"amend"`
	// Mark is a kind of mark for some Cells, an annotation or an answer.
	Mark  string   `json:"mark"`
	Cells []string `json:"cells"`
	// Off takes a figure away.
	Off bool `json:"off"`
	// View is the position to set up.
	View *game.View `json:"view"`
	// Info has the items of the game information that are to change.
	Info map[string]string `json:"info"`
	// Copy has a line removed or moved in a copy of the game, which has no result.
	Copy bool `json:"copy"`

	inCopy bool
}

type command struct {
	// run returns the node to show.
	run func(og *Game, node int, c Command) (int, error)
	// phases are those in which it applies, with "" for a record that was not played here.
	phases    []Phase
	conflicts conflictRule
}

// conflictRule says whether a command may follow changes that its page has not seen.
type conflictRule int

const (
	needsLatest   conflictRule = iota // its page must have seen all but annotations
	needsAll                          // its page must have seen everything
	unconditional                     // it means the same whatever has happened meanwhile
	annotation                        // it is unconditional, and changes no other command's meaning
)

var (
	always     = []Phase{"", Playing, Counting, Over}
	studying   = []Phase{"", Over}
	inProgress = []Phase{Playing, Counting}
)

var commands = map[string]command{
	"move":   {(*Game).move, []Phase{"", Playing, Over}, needsLatest},
	"undo":   {(*Game).undo, inProgress, needsLatest},
	"resign": {(*Game).resign, inProgress, unconditional},
	"pause":  {(*Game).pause, []Phase{Playing}, unconditional},
	"resume": {(*Game).resume, inProgress, unconditional},
	"dead":   {(*Game).toggleDead, []Phase{Counting}, needsLatest},
	"accept": {(*Game).accept, []Phase{Counting}, needsLatest},

	"comment":  {(*Game).comment, always, annotation},
	"name":     {(*Game).rename, always, annotation},
	"mark":     {(*Game).mark, always, annotation},
	"annotate": {(*Game).annotate, always, annotation},
	"answer":   {(*Game).answer, always, annotation},
	"figure":   {(*Game).figure, always, annotation},
	"info":     {(*Game).editInfo, always, unconditional},

	"setup":   {(*Game).setUp, studying, needsLatest},
	"remove":  {(*Game).remove, studying, needsLatest},
	"promote": {(*Game).promote, studying, needsLatest},
	"raise":   {(*Game).raise, studying, needsLatest},
	"lower":   {(*Game).lower, studying, needsLatest},
	"paste":   {(*Game).paste, studying, needsLatest},

	undoCommand: {(*Game).undoEdit, studying, needsAll},
	redoCommand: {(*Game).redoEdit, studying, needsAll},
}

// copyingCommands may change a main line, and so may be done to a copy.
var copyingCommands = []string{"remove", "promote", "raise", "lower"}

// Commands returns the names of the commands, in no order.
func Commands() []string { return slices.Collect(maps.Keys(commands)) }

// ErrNoCommand is the answer to a name that is no command's.
var ErrNoCommand = errors.New("there is no such command")

var errNotNow = userError("error.notNow", "that cannot be done at this point of the game")

// Do carries out a command, and saves its effect.
func (og *Game) Do(name string, c Command) (*NodeView, error) {
	cmd, ok := commands[name]
	if !ok {
		return nil, ErrNoCommand
	}
	if c.Copy {
		if !slices.Contains(copyingCommands, name) {
			return nil, withDetail("error.other", fmt.Errorf("only %q make a copy", copyingCommands))
		}
		return og.doOnCopy(name, c)
	}

	og.mu.Lock()
	defer og.mu.Unlock()
	if og.flagFell() { // its timer may still be waiting for the lock
		if err := og.transact(og.loseOnTime); err != nil {
			return nil, err
		}
	}

	// Check that the command applies.
	node := og.defaultNode()
	if c.Node != nil {
		node = *c.Node
	}
	if err := og.openNode(node); err != nil {
		return nil, err
	}
	if og.isStale(c.Revision, cmd.conflicts) {
		return nil, store.ErrStale
	}
	if !slices.Contains(cmd.phases, og.phase()) {
		return nil, errNotNow
	}

	// Run it, and show the result.
	lastMoveRevision := og.lastMoveRevision
	undoable := !og.play.live()
	err := og.transact(func() (err error) {
		given := node
		node, err = cmd.run(og, given, c)
		if err == nil && undoable {
			og.tree.endStep(step{command: name, from: given, to: node}, c.Amend)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	if cmd.conflicts == annotation {
		og.lastMoveRevision = lastMoveRevision
	}
	c.Node = cmp.Or(c.Show, &node)
	return og.nodeView(c.NodeViewRequest)
}

// isStale reports whether a page that has seen a revision has missed more than a rule allows.
func (og *Game) isStale(seen *int64, rule conflictRule) bool {
	switch {
	case seen == nil:
		return false
	case rule == needsLatest:
		return *seen < og.lastMoveRevision || *seen > og.entry.Revision
	case rule == needsAll:
		return *seen != og.entry.Revision
	}
	return false
}

// phase returns the phase of a game played here, or else "".
func (og *Game) phase() Phase {
	if og.play == nil {
		return ""
	}
	return og.play.Phase
}

func (og *Game) move(node int, c Command) (int, error) {
	p := og.play
	if !p.live() {
		if p != nil && c.Node == nil { // it was meant for the game, and not for a variation
			return 0, errLate
		}
		child, _, err := og.addMove(og.tree.lastPlayable(node), c.Move)
		return child, err
	}
	if node != p.Head || p.Paused || p.isEngine(og.turn.mover) {
		return 0, errNotNow
	}
	err := og.playMove(c.Move)
	return p.Head, err
}

// undo removes the last move that a person made, and any reply to it.
func (og *Game) undo(int, Command) (int, error) {
	p := og.play
	var undone []*sgf.Node
	for at := p.Head; at != og.tree.root; at = og.tree.parent(at) {
		undone = append(undone, og.tree.node(at))
		move, moved := og.tree.record.Move(og.tree.node(at))
		if !moved || p.isEngine(move.Side) {
			continue
		}

		og.rewindClocks(undone, move.Side)
		og.takeBack(at)
		p.Phase = Playing
		p.Dead = nil
		p.Outcome = nil
		og.failure = ""
		return p.Head, nil
	}
	return 0, errNotNow
}

// rewindClocks gives a side the turn again, after some moves that are taken back. The
// time that people have used stays used, and the moves' increments go.
func (og *Game) rewindClocks(moves []*sgf.Node, next game.Side) {
	p := og.play
	mover := og.turn.mover
	spent := og.spent()
	p.Spent = 0
	if p.Clocks == nil {
		return
	}
	if next == mover {
		p.Spent = spent
	} else if !p.isEngine(mover) {
		p.Clocks[mover].elapse(spent)
	}
	for _, n := range moves {
		m, moved := og.tree.record.Move(n)
		if !moved || !wasTimed(n, game.MoveID(m.Side)) {
			continue
		}
		if m.Side == next {
			p.Clocks[m.Side].withdrawIncrement(p.Spent)
		} else {
			p.Clocks[m.Side].withdrawIncrement(0)
		}
	}
}

// resign gives up for the side named. With none that is the person, or between two
// people the one to move.
func (og *Game) resign(_ int, c Command) (int, error) {
	fallback := og.turn.mover
	if og.play.isEngine(fallback) {
		fallback = fallback.Other()
	}
	side, err := c.sideOr(fallback)
	if err != nil {
		return 0, err
	}
	if og.play.isEngine(side) {
		return 0, errNotNow
	}
	og.play.Dead = nil
	og.failure = ""
	og.end(&game.Outcome{Winner: side.Other(), Reason: record.Resignation})
	return og.play.Head, nil
}

func (c Command) sideOr(fallback game.Side) (game.Side, error) {
	side := *cmp.Or(c.Side, &fallback)
	if side != game.Black && side != game.White {
		return 0, withDetail("error.other", fmt.Errorf("there is no side %d", side))
	}
	return side, nil
}

func (og *Game) pause(int, Command) (int, error) {
	og.play.Spent = og.spent()
	og.play.Paused = true
	return og.play.Head, nil
}

func (og *Game) resume(int, Command) (int, error) {
	og.play.playOn()
	og.play.Paused = false
	og.failure = ""
	return og.play.Head, nil
}

func (og *Game) toggleDead(_ int, c Command) (int, error) {
	if og.play.Outcome == nil {
		return 0, errNotNow
	}
	s := og.tree.stateAt(og.play.Head)
	dead, err := toggleChain(s, og.play.Dead, c.Cell)
	if err == nil {
		err = og.markDead(s, dead)
	}
	return og.play.Head, err
}

// accept ends a game by the count.
func (og *Game) accept(int, Command) (int, error) {
	if og.play.Outcome == nil {
		return 0, errNotNow
	}
	og.end(og.play.Outcome)
	return og.play.Head, nil
}
