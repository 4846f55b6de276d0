package review

import (
	"fmt"
	"slices"
	"strings"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/records/record"
	"github.com/kishi/kishi/sgf"
)

// signature begins each line of comment that a review adds. Comments are all
// that every format keeps, so they also say which marks and variations are its own.
const signature = "Kishi review: "

// mark is how a grade is written.
type mark struct {
	id, value  string // in SGF
	name, sign string
}

// heading begins the comment on a move to which the review gave the mark.
func (m mark) heading() string { return m.name + " (" + m.sign + ")." }

var marks = map[Grade]mark{
	Inaccuracy: {id: "DO", name: "Inaccuracy", sign: "?!"},
	Mistake:    {id: "BM", value: "1", name: "Mistake", sign: "?"},
	Blunder:    {id: "BM", value: "2", name: "Blunder", sign: "??"},
}

// Annotation returns the mark of a faulty grade, such as "??", or else "".
func (g Grade) Annotation() record.Annotation { return record.Annotation(marks[g].sign) }

// Annotate writes a review into the record that it is of, in place of any earlier
// review: a summary at the root, a comment on each move, and for each fault a mark
// and the better line. By names the engine. Nothing else in the record changes.
func Annotate(r *record.Record, report Report, by string) {
	verdicts := map[int]Verdict{}
	for _, v := range report.Moves {
		verdicts[v.Number] = v
	}
	path := r.MainPath()
	cursor := r.Cursor()
	for _, n := range path {
		_ = cursor.Enter(n) // the state serves only to name moves
		erase(r, n, cursor.State())
	}

	sides := r.Game.Info().Sides
	addComment(r.Root, "By "+by+".")
	for side, tally := range report.Sides {
		addComment(r.Root, fmt.Sprintf("%s: %v.", sides[side], tally))
	}

	number := 0
	cursor = r.Cursor()
	var parent *sgf.Node
	for _, n := range path {
		if _, moved := r.Move(n); moved {
			number++
			if v, judged := verdicts[number]; judged {
				annotate(r, parent, n, cursor.State(), v)
			}
		}
		_ = cursor.Enter(n)
		parent = n
	}
}

// AnnotateMove writes the verdict on the last move of a path into a variation, in place of any earlier one.
func AnnotateMove(r *record.Record, path []*sgf.Node, v Verdict) {
	last := len(path) - 1
	erase(r, path[last], r.StateAt(path))
	annotate(r, path[last-1], path[last], r.StateAt(path[:last]), v)
}

// annotate writes a verdict on a node, whose parent is nil if it is the root.
func annotate(r *record.Record, parent, n *sgf.Node, before game.State, v Verdict) {
	black := r.Game.Info().Sides[game.Black]
	if !v.Grade.Faulty() {
		addComment(n, fmt.Sprintf("%s %s.", black, formatValue(v.After)))
		return
	}
	annotateFault(n, v, black)
	addComment(n, "Better was "+lineNames(before, v.Best)[0]+".")
	if len(v.Reply) > 0 {
		reply := lineNames(before, append([]string{v.Move}, v.Reply...)...)[1:]
		addComment(n, "Now comes "+strings.Join(reply, " ")+".")
	}
	// A variation branches before the node, and so would miss its setup.
	if parent != nil && !hasProperty(n, "AB", "AW", "AE") {
		addLine(r, parent, before, v)
	}
}

func annotateFault(n *sgf.Node, v Verdict, black string) {
	m := marks[v.Grade]
	text := m.name + "."
	if !hasProperty(n, "BM", "DO", "IT", "TE") { // SGF allows a move only one of these
		n.Add(m.id, m.value)
		text = m.heading()
	}
	text += fmt.Sprintf(" %s %s, from %s.", black, formatValue(v.After), formatValue(v.Before))
	if v.Points != nil {
		text += " It loses " + v.Cost() + "."
	}
	if v.Reason != "" {
		text += " It " + v.Reason.Describe() + "."
	}
	addComment(n, text)
}

// lineNames writes moves that are played in turn, as players do.
func lineNames(s game.State, moves ...string) []string { return game.NameLine(s, moves, game.Western) }

// addLine adds the better line as a variation, unless the record has its first move.
func addLine(r *record.Record, parent *sgf.Node, before game.State, v Verdict) {
	variations := len(parent.Children)
	n := parent
	for i, move := range v.Line {
		n = r.Add(n, game.Move{Side: v.Side ^ game.Side(i%2), Text: move})
		if len(parent.Children) == variations {
			return
		}
		if i == 0 {
			record.SetComment(n, lineComment(lineNames(before, v.Line...)))
		}
	}
}

func lineComment(line []string) string {
	return signature + "The better line, " + strings.Join(line, " ") + "."
}

// erase removes from a node what a review put there.
func erase(r *record.Record, n *sgf.Node, after game.State) {
	if len(n.Children) > 1 {
		isOwn := func(first *sgf.Node) bool { return isOwnLine(r, first, after) }
		variations := slices.DeleteFunc(n.Children[1:], isOwn)
		n.Children = n.Children[:1+len(variations)]
	}

	text := record.Comment(n)
	if !strings.Contains(text, signature) {
		return
	}
	for _, m := range marks {
		value, marked := n.Get(m.id)
		if marked && value == m.value && strings.Contains(text, signature+m.heading()) {
			n.Set(m.id)
		}
	}
	signed := func(line string) bool { return strings.HasPrefix(line, signature) }
	lines := slices.DeleteFunc(strings.Split(text, "\n"), signed)
	record.SetComment(n, strings.Join(lines, "\n"))
}

// isOwnLine reports whether a variation is a review's, with nothing added since.
func isOwnLine(r *record.Record, first *sgf.Node, before game.State) bool {
	var line []string
	for n := range first.MainLine() {
		properties := 1
		if n == first {
			properties++ // the comment
		}
		m, ok := r.Move(n)
		if !ok || len(n.Properties) != properties || len(n.Children) > 1 {
			return false
		}
		line = append(line, m.Text)
	}
	// The first release wrote minishogi's moves in USI.
	comment := record.Comment(first)
	return comment == lineComment(line) || comment == lineComment(lineNames(before, line...))
}

func hasProperty(n *sgf.Node, ids ...string) bool {
	return slices.ContainsFunc(n.Properties, func(p sgf.Property) bool { return slices.Contains(ids, p.ID) })
}

// addComment adds a line to a node's comment.
func addComment(n *sgf.Node, line string) {
	text := record.Comment(n)
	if text != "" {
		text += "\n"
	}
	record.SetComment(n, text+signature+strings.Join(strings.Fields(line), " "))
}

// formatValue writes Black's chance, and lead if that is known.
func formatValue(v Value) string {
	if v.Lead == nil {
		return percent(v.Winrate)
	}
	return fmt.Sprintf("%s (%+.1f)", percent(v.Winrate), *v.Lead)
}

func percent(share float64) string { return fmt.Sprintf("%.0f%%", 100*share) }
