package figure

import (
	"slices"
	"strings"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/records/record"
)

// Scene is a position and some lines from it, such as a problem and its answer. Its figures are all cropped alike.
type Scene struct {
	Start game.State
	// Marks are drawn on the position alone.
	Marks []record.Mark
	// View has the cells of the record's VW, or is nil.
	View  []string
	Lines [][]Step
	// Foresee draws a line of pieces before its moves, with the first as an arrow, rather than after them.
	Foresee bool
}

// Step is a move of a line. The sides alternate.
type Step struct {
	Move, Comment string
	Marks         []record.Mark
}

// StartView returns the cells that VW shows at the start of a record, or nil.
func StartView(r *record.Record) []string {
	path, _ := PathAfter(r, 0) // every record has a start
	w := newWalker(r)
	for _, n := range path {
		w.setUp(n)
	}
	return w.view
}

// Figures returns the figure of the position, and then one for each line, as far as it can be played.
func (s Scene) Figures(o Options) ([]*Figure, error) {
	start := s.Start.View()
	inUse := map[string]bool{}
	drafts := []*draft{newDraft(start, inUse)}
	drafts[0].add(nil, s.Marks, "")
	for _, line := range s.Lines {
		d := newDraft(start, inUse)
		d.end = d.playOut(s.Start.Clone(), line, o.Notation).View()
		drafts = append(drafts, d)
	}

	var figures []*Figure
	for _, d := range drafts {
		d.view = s.View
		if err := d.finish(o); err != nil {
			return nil, err
		}
		if s.Foresee && len(d.Moves) > 0 {
			d.View = start
			d.LastMove = ""
			d.Marks = []record.Mark{arrowOf(start, d.Moves[0].Text)}
		}
		figures = append(figures, d.Figure)
	}
	return figures, nil
}

// playOut adds the steps of a line, and returns the state after them.
func (d *draft) playOut(s game.State, line []Step, style game.MoveStyle) game.State {
	for i, step := range line {
		m := named(s, game.Move{Side: s.ToMove(), Text: step.Move}, style)
		m.Number = i + 1
		after, err := game.PlayAnyway(s, step.Move)
		if err != nil {
			break
		}
		s = after
		d.add(m, step.Marks, step.Comment)
	}
	return s
}

// arrowOf returns an arrow between the two squares that a move names, or a ring on the one of a drop.
func arrowOf(board game.View, move string) record.Mark {
	var squares []string
	for _, cell := range board.Cells {
		if strings.Contains(move, cell.Name) {
			squares = append(squares, cell.Name)
		}
	}
	if len(squares) == 1 {
		return record.Mark{Kind: "circle", Cell: squares[0]}
	}
	if !strings.HasPrefix(move, squares[0]) {
		slices.Reverse(squares)
	}
	return record.Mark{Kind: "arrow", Cell: squares[0], To: squares[1]}
}
