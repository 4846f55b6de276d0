package record

import (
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

// PointValue returns a cell as the record's properties write it.
func (r *Record) PointValue(cell string) string { return r.notation.WritePoint(cell) }
