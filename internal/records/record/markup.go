package record

import (
	"slices"
	"strings"

	"github.com/kishi/kishi/sgf"
)

// Mark is something that a record draws on its board.
type Mark struct {
	// Kind is "circle", "square", "triangle", "cross", "selected", "dimmed",
	// "black-territory", "white-territory", "label", "arrow" or "line".
	Kind  string `json:"kind"`
	Cell  string `json:"cell"`
	To    string `json:"to,omitempty"` // the other end of an arrow or a line
	Label string `json:"label,omitempty"`
}

// markKinds has the properties that list points. M is the cross of FF[1].
var markKinds = map[string]string{
	"CR": "circle", "SQ": "square", "TR": "triangle", "MA": "cross", "M": "cross", "SL": "selected", "DD": "dimmed",
	"TB": "black-territory", "TW": "white-territory",
}

// lineKinds has the properties that join two points.
var lineKinds = map[string]string{"AR": "arrow", "LN": "line"}

// maxMarks is more than the largest board has room for.
const maxMarks = 5000

// Marks returns the markup of a node. What is off the board is left out.
func (r *Record) Marks(n *sgf.Node) (marks []Mark) {
	letters := 0 // L of FF[1] labels its points a, b, c and so on
	for _, p := range n.Properties {
		for _, value := range p.Values {
			if len(marks) >= maxMarks {
				return marks
			}
			first, second, _ := strings.Cut(value.Text(), ":")
			cells := r.notation.ReadPoints(first)
			switch kind := markKinds[p.ID]; {
			case len(cells) == 0:
			case kind != "":
				for _, cell := range r.notation.ReadPoints(value.Text()) {
					marks = append(marks, Mark{Kind: kind, Cell: cell})
				}
			case p.ID == "LB":
				marks = append(marks, Mark{Kind: "label", Cell: cells[0], Label: second})
			case p.ID == "L":
				marks = append(marks, Mark{Kind: "label", Cell: cells[0], Label: string(rune('a' + letters%26))})
				letters++
			case lineKinds[p.ID] != "":
				if to := r.notation.ReadPoints(second); len(to) == 1 {
					marks = append(marks, Mark{Kind: lineKinds[p.ID], Cell: cells[0], To: to[0]})
				}
			}
		}
	}
	return marks
}

type markProperty struct{ kind, id string }

// editableMarks has the property of each kind of mark that [Record.SetMarks] writes, in the order written.
var editableMarks = []markProperty{
	{"triangle", "TR"}, {"square", "SQ"}, {"circle", "CR"}, {"cross", "MA"}, {"selected", "SL"},
	{"label", "LB"}, {"arrow", "AR"}, {"line", "LN"},
}

// Editable reports whether [Record.SetMarks] writes such a mark. Territory and dimmed points stay as they are.
func (m Mark) Editable() bool {
	return slices.ContainsFunc(editableMarks, func(e markProperty) bool { return e.kind == m.Kind })
}

// SetMarks replaces the editable marks of a node.
func (r *Record) SetMarks(n *sgf.Node, marks []Mark) {
	values := map[string][]sgf.Value{}
	for _, m := range marks {
		value := sgf.Text(r.PointValue(m.Cell))
		if m.Kind == "label" {
			value = composed(string(value), m.Label)
		} else if m.To != "" {
			value = composed(string(value), r.PointValue(m.To))
		}
		values[m.Kind] = append(values[m.Kind], value)
	}
	n.Set("L")
	n.Set("M")
	for _, e := range editableMarks {
		setValues(n, e.id, values[e.kind]...)
	}
}

// composed returns a value of two parts, of which the second is any text.
func composed(first, text string) sgf.Value {
	return sgf.Value(first + ":" + strings.ReplaceAll(string(sgf.Text(text)), ":", `\:`))
}

// setValues is [sgf.Node.Set] for values that are already escaped.
func setValues(n *sgf.Node, id string, values ...sgf.Value) {
	if len(values) == 0 {
		n.Set(id)
		return
	}
	n.Set(id, "")
	at := slices.IndexFunc(n.Properties, func(p sgf.Property) bool { return p.ID == id })
	n.Properties[at].Values = values
}

// HasMarks reports whether a node has any markup, without reading it.
func HasMarks(n *sgf.Node) bool { return slices.ContainsFunc(n.Properties, isMark) }

func isMark(p sgf.Property) bool {
	return markKinds[p.ID] != "" || lineKinds[p.ID] != "" || p.ID == "LB" || p.ID == "L"
}

// IsMarkup reports whether a property marks the board, annotates a move or starts a figure.
func IsMarkup(p sgf.Property) bool {
	annotates := slices.ContainsFunc(annotations, func(a annotationProperty) bool { return a.id == p.ID })
	return isMark(p) || annotates || p.ID == "FG"
}

// PointValue returns a cell as the record's properties write it.
func (r *Record) PointValue(cell string) string { return r.notation.WritePoint(cell) }
