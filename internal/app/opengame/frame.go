package opengame

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/play/review"
	"github.com/kishi/kishi/internal/records/record"
	"github.com/kishi/kishi/sgf"
)

// A frame's size does not depend on that of its record.
const (
	reach         = 600 // nodes of the line, on each side of the one shown
	mostOthers    = 40  // variations at one fork
	variationPeek = 4   // moves of each
	mostAside     = 800 // variations in all
	mostWarnings  = 20
)

// Look says which frame is wanted.
type Look struct {
	// Node is by default the newest move of a game played here, or else the root.
	Node *int `json:"node"`
	// Toward is a node to which the line goes on, if it can. Going back along a
	// variation then keeps to it.
	Toward   *int     `json:"toward"`
	Overlays []string `json:"overlays"`
}

// Frame is all that a page shows of one node.
type Frame struct {
	ID       int64  `json:"id"`
	Revision int64  `json:"revision"`
	Stamp    string `json:"stamp"`
	Game     string `json:"game"`
	// Root and End are the first and the last node of the line through Node.
	Node     int      `json:"node"`
	Root     int      `json:"root"`
	End      int      `json:"end"`
	Line     []Step   `json:"line"`
	Position Position `json:"position"`

	Comment string      `json:"comment,omitempty"`
	Markup  []game.Sign `json:"markup,omitempty"`
	// Fault is what is illegal about the node.
	Fault string `json:"fault,omitempty"`
	// Result is the record's, at the end of its main line.
	Result   *game.Outcome `json:"result,omitempty"`
	Names    [2]string     `json:"names"`
	Facts    []Fact        `json:"facts,omitempty"`
	Warnings []string      `json:"warnings,omitempty"`
	// Index is which of a collection's Records this is.
	Records int `json:"records"`
	Index   int `json:"index"`

	Play  *Play     `json:"play,omitempty"`
	Mover game.Side `json:"mover"`
	// Spent is the time that the mover has taken, and Running whether it grows.
	Spent   Milliseconds `json:"spent"`
	Running bool         `json:"running,omitempty"`
	Busy    bool         `json:"busy,omitempty"`
	Failure string       `json:"failure,omitempty"`
	Review  Review       `json:"review"`
}

// Step is a node in a list of moves.
type Step struct {
	ID      int       `json:"id"`
	Number  int       `json:"number"` // of moves so far
	Side    game.Side `json:"side"`
	Move    string    `json:"move,omitempty"`
	Comment bool      `json:"comment,omitempty"`
	Illegal bool      `json:"illegal,omitempty"`
	// End says that it has no move, and stands for the end of its line.
	End bool `json:"end,omitempty"`
	// Value is Black's chance of winning after it, if an engine has looked.
	Value *float64     `json:"value,omitempty"`
	Grade review.Grade `json:"grade,omitempty"`
	// Others are the beginnings of the variations beside it, of which Rank come
	// before it. Hidden counts those left out.
	Others [][]Step `json:"others,omitempty"`
	Rank   int      `json:"rank,omitempty"`
	Hidden int      `json:"hidden,omitempty"`
	// After are the beginnings of the variations that go on from the end of a line.
	After [][]Step `json:"after,omitempty"`

	fault error
}

// Fact is something that a record says of its game.
type Fact struct {
	Key  string `json:"key"`
	Text string `json:"text"`
}

// Frame returns a frame. For a node that is gone it gives the nearest that is not.
func (t *Table) Frame(look Look) (*Frame, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.frame(look)
}

// NodeOr returns a node that was named, or else the latest of a game that is played, or the first.
func (t *Table) NodeOr(named *int) int {
	if named != nil {
		return *named
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.usualNode()
}

func (t *Table) usualNode() int {
	if t.play != nil {
		return t.play.Head
	}
	return t.stored.root(0)
}

func (t *Table) frame(look Look) (*Frame, error) {
	node := t.usualNode()
	if look.Node != nil && t.stored.exists(*look.Node) {
		node = *look.Node
	}
	if err := t.open(t.stored.indexOf(node)); err != nil {
		return nil, err
	}
	node = t.tree.survivor(node)
	line := t.tree.line(node)
	if t.tree.isEndMark(node) {
		node = t.tree.parent(node)
	} else if look.Toward != nil && t.tree.has(*look.Toward) {
		if longer := t.tree.line(*look.Toward); slices.Contains(longer, t.tree.node(node)) {
			line = longer
		}
	}
	r, n := t.tree.record, t.tree.node(node)
	at := slices.Index(line, n)
	steps := t.steps(r, line)
	info := r.Info()
	f := &Frame{
		ID: t.entry.ID, Revision: t.entry.Revision, Stamp: t.stamp, Game: r.Game.Info().Name,
		Node: node, Root: steps[0].ID, End: steps[len(steps)-1].ID, Line: steps[max(at-reach, 0):min(at+reach+1, len(steps))],
		Comment: record.Comment(n), Markup: markup(r, n), Names: [2]string{brief(info.Players[0]), brief(info.Players[1])},
		Facts: facts(r, info), Warnings: slices.Clone(t.warnings), Records: t.stored.count(), Index: t.tree.index,
		Play: t.play.clone(), Failure: t.failure, Review: t.report(steps, at),
	}
	t.addVariations(r, line, steps, at)
	for i, step := range steps {
		if step.fault != nil && i == at {
			f.Fault = step.fault.Error()
		}
		if step.fault != nil && !errors.Is(step.fault, record.ErrUnreached) && len(f.Warnings) < len(t.warnings)+mostWarnings {
			f.Warnings = append(f.Warnings, record.Fault{Node: line[i], Number: step.Number, Err: step.fault}.String())
		}
	}

	s := r.StateAt(line[:at+1])
	dead, agreed := t.agreedDead(node, s)
	counted := agreed && s.(game.TerritoryScorer).MarkDead(dead) == nil
	f.Position = Describe(s, look.Overlays)
	if !counted {
		f.Position.uncounted(s)
	}
	if main := t.tree.line(t.tree.root); t.play == nil && n == main[len(main)-1] {
		f.Result = r.Result()
	}
	if t.play != nil {
		f.Mover, f.Spent, f.Running, f.Busy = t.turn.mover, t.spent(), !t.turn.since.IsZero(), t.turn.busy
		f.Play.Paused = f.Play.Paused || t.failure != ""
	}
	return f, nil
}

// agreedDead returns the dead stones, if a game played here was counted at a node, whose state is s.
func (t *Table) agreedDead(node int, s game.State) (dead []string, counted bool) {
	_, countable := s.(game.TerritoryScorer)
	p := t.play
	if !countable || p == nil || node != p.Head || p.Outcome == nil || p.Outcome.Reason == record.Resignation || s.Outcome() == nil {
		return nil, false
	}
	return append([]string{}, p.Dead...), true
}

func (t *Table) step(r *record.Record, n *sgf.Node, movesBefore int) Step {
	s := Step{ID: t.tree.id(n), Number: movesBefore, Comment: len(n.Values("C")) > 0}
	m, moved := r.Move(n)
	s.Side = m.Side
	s.End = !moved && n != r.Root && (t.tree.closes(n) || t.tree.isEndMark(s.ID))
	if moved {
		s.Number, s.Move = movesBefore+1, fmt.Sprintf("%.12s", m.Text)
	}
	return s
}

// steps plays through a line.
func (t *Table) steps(r *record.Record, line []*sgf.Node) []Step {
	steps, cursor := make([]Step, len(line)), r.Cursor()
	for i, n := range line {
		s := &steps[i]
		*s = t.step(r, n, cursor.Moves())
		s.fault = cursor.Enter(n)
		s.Illegal = s.fault != nil
		if v, judged := t.verdicts[s.ID]; judged {
			s.Value, s.Grade = new(v.After.Winrate), v.Grade
			if i > 0 && steps[i-1].Value == nil {
				steps[i-1].Value = new(v.Before.Winrate)
			}
		} else if value, seen := t.values[s.ID]; seen {
			s.Value = new(value)
		}
	}
	return steps
}

// addVariations fills in the forks of a line, the nearest to the node shown first.
func (t *Table) addVariations(r *record.Record, line []*sgf.Node, steps []Step, at int) {
	room := mostAside
	if last := len(line) - 1; t.tree.hasEndMark(line[last]) {
		tried := line[last].Children[1:]
		for _, first := range tried[:min(len(tried), mostOthers)] {
			steps[last].After = append(steps[last].After, t.peek(r, first, steps[last].Number))
		}
	}
	for k := range 2*reach + 1 {
		i := at + (k+1)/2*(2*(k%2)-1) // at, at+1, at-1, at+2 and so on
		if i < 1 || i >= len(line) {
			continue
		}
		s, siblings := &steps[i], line[i-1].Children
		own := slices.Index(siblings, line[i])
		first := max(min(own-mostOthers/2, len(siblings)-mostOthers-1), 0)
		for j := first; j < len(siblings) && len(s.Others) < mostOthers && room > 0; j++ {
			if j < own {
				s.Rank++
			}
			if j != own {
				s.Others, room = append(s.Others, t.peek(r, siblings[j], steps[i-1].Number)), room-1
			}
		}
		s.Hidden = len(siblings) - 1 - len(s.Others)
	}
}

func (t *Table) peek(r *record.Record, first *sgf.Node, moves int) (steps []Step) {
	for n := range first.MainLine() {
		steps = append(steps, t.step(r, n, moves))
		moves = steps[len(steps)-1].Number
		if len(steps) == variationPeek {
			break
		}
	}
	return steps
}

// markSigns has the marks that are not drawn as the shape of their own name.
var markSigns = map[string]game.Sign{
	"selected": {Shape: "fill", Tone: "best", Strength: 0.4}, "dimmed": {Shape: "fill", Tone: "wood", Strength: 0.65},
	"black-territory": {Shape: "owner", Tone: "black"}, "white-territory": {Shape: "owner", Tone: "white"},
	"arrow": {Shape: "arrow", Tone: "good"}, "line": {Shape: "line", Tone: "good"},
}

func markup(r *record.Record, n *sgf.Node) (signs []game.Sign) {
	for _, m := range r.Marks(n) {
		sign, special := markSigns[m.Kind]
		if !special {
			sign.Shape = m.Kind
		}
		sign.Cell, sign.To, sign.Text = m.Cell, m.To, fmt.Sprintf("%.12s", m.Label)
		signs = append(signs, sign)
	}
	return signs
}

func facts(r *record.Record, info record.Info) []Fact {
	ranks := ""
	if info.Ranks != [2]string{} {
		ranks = strings.Join(info.Ranks[:], " – ")
	}
	root := func(id string) string {
		text, _ := r.Root.Get(id)
		return text
	}
	all := []Fact{
		{"ranks", ranks}, {"name", info.Name}, {"event", info.Event}, {"place", info.Place}, {"date", info.Date},
		{"rules", root("RU")}, {"handicap", root("HA")}, {"result", r.ResultText()}, {"about", root("GC")},
	}
	for i := range all {
		all[i].Text = fmt.Sprintf("%.4000s", all[i].Text)
	}
	return slices.DeleteFunc(all, func(f Fact) bool { return f.Text == "" })
}
