package figure

import (
	"slices"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/records/record"
	"github.com/kishi/kishi/sgf"
)

// draft is a figure whose moves, marks and comments are being gathered.
type draft struct {
	*Figure
	start, end game.View
	moves      []*Move
	marks      []record.Mark
	flags      flags
	inherited
	// inUse has the cells that an automatic crop shows. Figures that follow on from one another
	// share it, so that the opening of a game is not cropped to its first corner.
	inUse map[string]bool
}

func newDraft(start game.View, inUse map[string]bool) *draft {
	for _, cell := range start.Cells {
		if cell.Side != game.Nobody {
			inUse[cell.Name] = true
		}
	}
	return &draft{Figure: new(Figure), start: start, end: start, flags: defaultFlags, inUse: inUse}
}

// add takes in a node. Its move may be nil.
func (d *draft) add(m *Move, marks []record.Mark, comment string) {
	if m != nil {
		d.moves = append(d.moves, m)
		d.inUse[m.Text] = true
		if hasPieces(d.start) {
			d.marks = nil // what they point at may have moved
		}
	}
	for _, mark := range marks {
		if len(d.marks) < mostMarks && !slices.Contains(d.marks, mark) {
			d.marks = append(d.marks, mark)
			d.inUse[mark.Cell] = true
			d.inUse[mark.To] = true
		}
	}
	// A list of moves has their annotations.
	annotated := m != nil && m.Annotation != "" && !hasPieces(d.start)
	if comment != "" || annotated {
		d.Comments = append(d.Comments, Comment{Move: m, Text: comment})
	}
}

// lookAhead lets the moves that follow the figure widen its crop, as far as the next setup.
func (d *draft) lookAhead(r *record.Record, nodes []*sgf.Node) {
	for _, n := range nodes {
		if m, moved := r.Move(n); moved {
			d.inUse[m.Text] = true
		} else if r.SetsUp(n) {
			return
		}
	}
}

// mostMarks is more than a figure can legibly have.
const mostMarks = 2000

func hasPieces(v game.View) bool { return v.Style == "pieces" }

// finish completes the figure.
func (d *draft) finish(o Options) (err error) {
	d.Visible, err = o.Crop.visible(d.start, d.view, d.inUse)
	if err != nil {
		return err
	}
	d.NoCoordinates = d.flags&noCoordinates != 0
	d.NoStars = d.flags&noStars != 0
	d.Unnamed = d.flags&noName != 0
	if o.NoComments {
		d.Comments = nil
	}
	if len(d.moves) > 0 {
		d.First, d.Last = d.moves[0].Number, d.moves[len(d.moves)-1].Number
	}
	d.renumber()

	d.View = d.end
	if !hasPieces(d.start) {
		d.numberStones()
	} else {
		d.Marks = d.marks
		for _, m := range d.moves {
			d.Moves = append(d.Moves, *m)
			d.LastMove = m.Text
		}
	}
	d.Marks = slices.Concat(d.Marks, d.dimmed)
	if d.flags&noNotes != 0 {
		d.Moves, d.Notes = nil, nil
	}
	return nil
}

// renumber gives the moves the numbers that PM asks for.
func (d *draft) renumber() {
	const hundred = 100
	for _, m := range d.moves {
		switch d.numbering {
		case unnumbered:
			m.Number = 0
		case modulo100:
			if hundreds := (d.First - 1) / hundred * hundred; m.Number > hundreds {
				m.Number -= hundreds
			}
		}
	}
}
