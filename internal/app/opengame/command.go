package opengame

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/records/record"
	"github.com/kishi/kishi/internal/system/store"
	"github.com/kishi/kishi/sgf"
)

// Command is a change asked of a table. Its Look says where, and how to show the result.
type Command struct {
	Look
	// Revision is the one that the page has seen. Without it, any will do.
	Revision *int64 `json:"revision"`
	// Show is the node to answer with, in place of the one that the command leads to.
	Show *int   `json:"show"`
	Move string `json:"move"`
	Cell string `json:"cell"`
	// Side is whose name it is, or who resigns.
	Side *game.Side `json:"side"`
	Text string     `json:"text"`
	// Was is the comment that Text replaces.
	Was *string `json:"was"`
	// Copy has a line removed or promoted in a copy of the game, which has no result.
	Copy bool `json:"copy"`

	inCopy bool
}

type command struct {
	// run returns the node to show.
	run func(t *Table, node int, c Command) (int, error)
	// phases are those in which it applies, with "" for a record that was not played here.
	phases []Phase
	kind   kind
}

// kind says how a command gets on with changes that its page has not seen.
type kind int

const (
	informed kind = iota // its page must have seen all but notes
	blind                // it means the same whatever has happened meanwhile
	note                 // it is blind, and changes no other command's meaning
)

var (
	always     = []Phase{"", Playing, Counting, Over}
	studying   = []Phase{"", Over}
	inProgress = []Phase{Playing, Counting}
)

var commands = map[string]command{
	"move":    {(*Table).move, []Phase{"", Playing, Over}, informed},
	"undo":    {(*Table).takeBack, inProgress, informed},
	"resign":  {(*Table).resign, inProgress, blind},
	"pause":   {(*Table).pause, []Phase{Playing}, blind},
	"resume":  {(*Table).resume, inProgress, blind},
	"dead":    {(*Table).toggleDead, []Phase{Counting}, informed},
	"accept":  {(*Table).accept, []Phase{Counting}, informed},
	"comment": {(*Table).comment, always, note},
	"name":    {(*Table).rename, always, note},
	"remove":  {(*Table).remove, studying, informed},
	"promote": {(*Table).promote, studying, informed},
}

// Commands returns the names of the commands, in no order.
func Commands() []string { return slices.Collect(maps.Keys(commands)) }

// ErrNoCommand is the answer to a name that is no command's.
var ErrNoCommand = errors.New("there is no such command")

var errNotNow = refuse("error.notNow", "that cannot be done at this point of the game")

// Do carries out a command, and saves its effect.
func (t *Table) Do(name string, c Command) (*Frame, error) {
	do, ok := commands[name]
	if !ok {
		return nil, ErrNoCommand
	}
	if c.Copy {
		if name != "remove" && name != "promote" {
			return nil, detailed("error.other", errors.New(`only "remove" and "promote" make a copy`))
		}
		return t.doOnCopy(name, c)
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.flagFell() { // its timer may still be waiting for the lock
		if err := t.change(t.loseOnTime); err != nil {
			return nil, err
		}
	}
	node := t.usualNode()
	if c.Node != nil {
		node = *c.Node
	}
	if err := t.reach(node); err != nil {
		return nil, err
	}
	moved := t.moved
	if do.kind == informed && c.Revision != nil && (*c.Revision < moved || *c.Revision > t.entry.Revision) {
		return nil, store.ErrStale
	}
	if !slices.Contains(do.phases, cmp.Or(t.play, &Play{}).Phase) {
		return nil, errNotNow
	}
	err := t.change(func() (err error) {
		node, err = do.run(t, node, c)
		return err
	})
	if err != nil {
		return nil, err
	}
	if do.kind == note {
		t.moved = moved
	}
	c.Node = cmp.Or(c.Show, &node)
	return t.frame(c.Look)
}

func (t *Table) move(node int, c Command) (int, error) {
	p := t.play
	if !p.live() {
		if p != nil && c.Node == nil { // it was meant for the game, and not for a variation
			return 0, errLate
		}
		child, _, err := t.addMove(t.tree.lastReached(node), c.Move, func(*sgf.Node) {})
		return child, err
	}
	if node != p.Head || p.Paused || p.Players[t.turn.mover] != "" {
		return 0, errNotNow
	}
	err := t.playMove(c.Move)
	return p.Head, err
}

// takeBack removes the last move that a person made, and any reply to it.
func (t *Table) takeBack(int, Command) (int, error) {
	p := t.play
	var moves []*sgf.Node
	for at := p.Head; at != t.tree.root; at = t.tree.parent(at) {
		moves = append(moves, t.tree.node(at))
		if m, ok := t.tree.record.Move(t.tree.node(at)); ok && p.Players[m.Side] == "" {
			t.rewindClocks(moves, m.Side)
			t.tree.rearrange(removeEdit, at)
			p.Head, p.Phase, p.Dead, p.Outcome = t.tree.parent(at), Playing, nil, nil
			t.failure = ""
			return p.Head, nil
		}
	}
	return 0, errNotNow
}

// rewindClocks gives a side the turn again, after some moves that are taken back. The
// time that people have used stays used, and the moves' increments go.
func (t *Table) rewindClocks(moves []*sgf.Node, next game.Side) {
	p, mover, spent := t.play, t.turn.mover, t.spent()
	p.Spent = 0
	if p.Clocks == nil {
		return
	}
	if next == mover {
		p.Spent = spent
	} else if p.Players[mover] == "" {
		p.Clocks[mover].run(spent)
	}
	for _, n := range moves {
		m, moved := t.tree.record.Move(n)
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
func (t *Table) resign(_ int, c Command) (int, error) {
	usual := t.turn.mover
	if t.play.Players[usual] != "" {
		usual = usual.Other()
	}
	side, err := c.sideOr(usual)
	if err != nil {
		return 0, err
	}
	if t.play.Players[side] != "" {
		return 0, errNotNow
	}
	t.play.Dead, t.failure = nil, ""
	t.end(&game.Outcome{Winner: side.Other(), Reason: record.Resignation})
	return t.play.Head, nil
}

func (c Command) sideOr(usual game.Side) (game.Side, error) {
	side := *cmp.Or(c.Side, &usual)
	if side != game.Black && side != game.White {
		return 0, detailed("error.other", fmt.Errorf("there is no side %d", side))
	}
	return side, nil
}

func (t *Table) pause(int, Command) (int, error) {
	t.play.Spent, t.play.Paused = t.spent(), true
	return t.play.Head, nil
}

func (t *Table) resume(int, Command) (int, error) {
	t.play.Paused, t.failure = false, ""
	return t.play.Head, nil
}

func (t *Table) toggleDead(_ int, c Command) (int, error) {
	if t.play.Outcome == nil {
		return 0, errNotNow
	}
	s := t.tree.stateAt(t.play.Head)
	dead, err := toggled(s, t.play.Dead, c.Cell)
	if err == nil {
		err = t.markDead(s, dead)
	}
	return t.play.Head, err
}

// accept ends a game by the count.
func (t *Table) accept(int, Command) (int, error) {
	if t.play.Outcome == nil {
		return 0, errNotNow
	}
	t.end(t.play.Outcome)
	return t.play.Head, nil
}

func (t *Table) comment(node int, c Command) (int, error) {
	if c.Was != nil && *c.Was != record.Comment(t.tree.node(node)) {
		return 0, store.ErrStale
	}
	t.tree.set(node, func(n *sgf.Node) { record.SetComment(n, c.Text) })
	return node, nil
}

func (t *Table) rename(node int, c Command) (int, error) {
	side, err := c.sideOr(game.Black)
	if err != nil {
		return 0, err
	}
	t.tree.set(t.tree.root, func(root *sgf.Node) { root.Set("P"+game.MoveID(side), strings.TrimSpace(brief(c.Text))) })
	return node, nil
}

func (t *Table) remove(node int, c Command) (int, error) {
	parent := t.tree.parent(node)
	if parent == noParent {
		return 0, errNotNow
	}
	if t.tree.onMainLine(node) && t.tree.finished() && !c.inCopy {
		return 0, errFinished
	}
	t.tree.rearrange(removeEdit, node)
	if left := t.tree.node(parent).Children; len(left) == 1 && len(left[0].Properties)+len(left[0].Children) == 0 {
		t.tree.rearrange(removeEdit, t.tree.id(left[0])) // an end mark has no more use
	}
	if t.play != nil && !t.tree.has(t.play.Head) {
		t.play = nil // what is left is a record like any other
	}
	return parent, nil
}

// promote makes the line through a node the main one.
func (t *Table) promote(node int, c Command) (int, error) {
	if !t.tree.onMainLine(node) && t.tree.finished() && !c.inCopy {
		return 0, errFinished
	}
	for at := node; at != t.tree.root; at = t.tree.parent(at) {
		first := t.tree.id(t.tree.node(t.tree.parent(at)).Children[0])
		if first == at {
			continue
		}
		if t.tree.isEndMark(first) {
			t.tree.rearrange(removeEdit, first)
		}
		t.tree.rearrange(promoteEdit, at)
	}
	return node, nil
}
