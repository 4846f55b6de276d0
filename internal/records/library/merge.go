package library

import (
	"fmt"
	"slices"
	"strings"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/records/record"
	"github.com/kishi/kishi/sgf"
)

// The kinds of SGF property, as a merge sees them. Any other in the root is a fact of the game.
var (
	formatIDs = strings.Fields("AP CA FF GM ST SZ")
	playIDs   = strings.Fields("B W AB AW AE PL SFEN")
	markIDs   = strings.Fields("AR CR DD L LB LN M MA SL SQ TR")
	noteIDs   = slices.Concat(markIDs, strings.Fields("C N BM DM DO GB GW HO IT TE UC V"))
	// pointIDs are not notes, but like marks they cannot be taken from a rotated or mirrored board.
	pointIDs = strings.Fields("TB TW VW")
	notFacts = slices.Concat(formatIDs, playIDs, noteIDs, pointIDs)
)

// merger adds to a kept record what a duplicate of it has besides.
type merger struct {
	kept, duplicate *record.Record
	changed         bool
	// noted says that the duplicate has comments, marks or variations that the kept record had not.
	noted bool
}

// merge reports whether the kept record now has all the notes of the duplicate. It cannot if that is
// rotated or mirrored, since comments name points, or has its passes or empty nodes elsewhere.
func (m *merger) merge() bool {
	m.splitRanks()
	for _, p := range m.duplicate.Root.Properties {
		if !slices.Contains(notFacts, p.ID) {
			m.addFact(p)
		}
	}
	if !m.aligned() {
		m.noted = m.hasOtherNotes()
		return !m.noted
	}
	m.addTree(m.kept.Root, m.duplicate.Root, true)
	return true
}

// splitRanks takes the duplicate's name for a player whose kept one is that name and a rank.
func (m *merger) splitRanks() {
	for _, side := range []string{"B", "W"} {
		name := textOf(m.duplicate.Root.Values("P" + side))
		rank := textOf(m.duplicate.Root.Values(side + "R"))
		rest, begins := strings.CutPrefix(textOf(m.kept.Root.Values("P"+side)), name)
		if begins && name != "" && rank != "" && strings.Trim(rest, " ()（）*?") == rank {
			m.kept.Root.Set("P"+side, name)
			m.changed = true
		}
	}
}

// addFact fills in a fact of the game. One that differs from the kept one goes in the game's comment.
func (m *merger) addFact(p sgf.Property) {
	had := textOf(m.kept.Root.Values(p.ID))
	given := textOf(p.Values)
	switch {
	case given == "" || given == had:
	case had == "":
		m.kept.Root.Set(p.ID)
		m.kept.Root.Properties = append(m.kept.Root.Properties, p)
		m.changed = true
	case p.ID == "GC":
		m.addText(m.kept.Root, "GC", given)
	default:
		m.addText(m.kept.Root, "GC", p.ID+": "+given)
	}
}

func textOf(values []sgf.Value) string {
	texts := make([]string, len(values))
	for i, value := range values {
		texts[i] = value.Text()
	}
	return strings.TrimSpace(strings.Join(texts, "\n"))
}

// addText adds lines to a property that does not have them yet, and reports whether it did.
func (m *merger) addText(n *sgf.Node, id, text string) bool {
	holds := func(whole, part string) bool { return part == "" || strings.Contains("\n"+whole+"\n", "\n"+part+"\n") }
	had := textOf(n.Values(id))
	if holds(had, text) {
		return false
	}
	if !holds(text, had) {
		text = had + "\n" + text
	}
	n.Set(id, text)
	m.changed = true
	return true
}

// action is what a node does to the board.
type action struct {
	move  game.Move
	setup string
}

func actionOf(r *record.Record, n *sgf.Node) (a action) {
	a.move, _ = r.Move(n)
	for _, id := range []string{"AB", "AW", "AE"} {
		if points := n.Values(id); points != nil {
			slices.Sort(points)
			a.setup += fmt.Sprint(id, points)
		}
	}
	return a
}

// aligned reports whether the main lines agree node by node, as far as both go.
func (m *merger) aligned() bool {
	kept, duplicate := m.kept.MainPath(), m.duplicate.MainPath()
	for i := range min(len(kept), len(duplicate)) {
		if actionOf(m.kept, kept[i]) != actionOf(m.duplicate, duplicate[i]) {
			return false
		}
	}
	return true
}

// addTree merges two nodes of one action, and all below them.
func (m *merger) addTree(kept, duplicate *sgf.Node, root bool) {
	for _, p := range duplicate.Properties {
		if slices.Contains(noteIDs, p.ID) {
			m.noted = m.addProperty(kept, p) || m.noted
		} else if slices.Contains(pointIDs, p.ID) || !root && !slices.Contains(playIDs, p.ID) {
			m.addProperty(kept, p)
		}
	}
	// Variations that begin alike are paired in their order.
	unpaired := map[action][]*sgf.Node{}
	for _, child := range kept.Children {
		key := actionOf(m.kept, child)
		unpaired[key] = append(unpaired[key], child)
	}
	for _, child := range duplicate.Children {
		key := actionOf(m.duplicate, child)
		if alike := unpaired[key]; len(alike) > 0 {
			unpaired[key] = alike[1:]
			m.addTree(alike[0], child, false)
			continue
		}
		notes, branches := notesOf(child)
		m.noted = m.noted || len(kept.Children) > 0 || branches || len(notes) > 0
		kept.Children = append(kept.Children, child)
		m.changed = true
	}
}

// addProperty reports whether it changed the node. Of two values that cannot both stand,
// such as clock times, the kept one does.
func (m *merger) addProperty(n *sgf.Node, p sgf.Property) bool {
	had := n.Values(p.ID)
	switch {
	case p.ID == "C":
		return m.addText(n, "C", textOf(p.Values))
	case had == nil:
	case p.ID == "N" && textOf(had) != textOf(p.Values):
		return m.addText(n, "C", textOf(p.Values))
	case slices.Contains(markIDs, p.ID):
		marked := map[sgf.Value]bool{}
		for _, value := range had {
			marked[value] = true
		}
		fresh := slices.DeleteFunc(slices.Clone(p.Values), func(value sgf.Value) bool { return marked[value] })
		if len(fresh) == 0 {
			return false
		}
		n.Set(p.ID)
		p.Values = append(had, fresh...)
	default:
		return false
	}
	n.Properties = append(n.Properties, p)
	m.changed = true
	return true
}

// note is a value of one of the noteIDs.
type note struct{ id, text string }

// notesOf returns the notes in a tree, and whether it has variations.
func notesOf(root *sgf.Node) (notes map[note]bool, branches bool) {
	notes = map[note]bool{}
	for stack := []*sgf.Node{root}; len(stack) > 0; {
		n := stack[len(stack)-1]
		stack = append(stack[:len(stack)-1], n.Children...)
		branches = branches || len(n.Children) > 1
		for _, p := range n.Properties {
			if text := textOf(p.Values); slices.Contains(noteIDs, p.ID) && (text != "" || p.ID != "C") {
				notes[note{p.ID, text}] = true
			}
		}
	}
	return notes, branches
}

// hasOtherNotes reports whether the duplicate has a variation, or a note that is nowhere in the kept record.
func (m *merger) hasOtherNotes() bool {
	had, _ := notesOf(m.kept.Root)
	given, branches := notesOf(m.duplicate.Root)
	for n := range given {
		if !had[n] {
			return true
		}
	}
	return branches
}
