package opengame

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/records/record"
	"github.com/kishi/kishi/internal/system/store"
	"github.com/kishi/kishi/sgf"
)

// The commands that say something about a node, and leave the play as it is.

const (
	maxLabelLength = 12 // characters
	labelLetters   = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"
)

var (
	errNoMove  = userError("error.noMove", "only a move can be annotated")
	errNoLine  = userError("error.noLine", "an answer has at least one move")
	errLabel   = userError("error.label", fmt.Sprintf("a label has at most %d characters", maxLabelLength))
	errLetters = userError("error.letters", "every letter is in use")
)

func badCommand(format string, args ...any) error {
	return withDetail("error.other", fmt.Errorf(format, args...))
}

// oneLine returns a text as SGF's simple text has it.
func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

func (og *Game) comment(node int, c Command) (int, error) {
	if c.Was != nil && *c.Was != record.Comment(og.tree.node(node)) {
		return 0, store.ErrStale
	}
	og.tree.set(node, func(n *sgf.Node) { record.SetComment(n, c.Text) })
	return node, nil
}

func (og *Game) annotate(node int, c Command) (int, error) {
	a := record.Annotation(c.Mark)
	if !a.Valid() {
		return 0, badCommand("there is no annotation %.20q", c.Mark)
	}
	if _, moved := og.tree.record.Move(og.tree.node(node)); !moved {
		return 0, errNoMove
	}
	og.tree.set(node, func(n *sgf.Node) { record.SetAnnotation(n, a) })
	return node, nil
}

// answer calls the line that leads to a node right or wrong.
func (og *Game) answer(node int, c Command) (int, error) {
	a := record.Answer(c.Mark)
	if a != "" && a != record.Correct && a != record.Wrong {
		return 0, badCommand("an answer is %q, %q or empty", record.Correct, record.Wrong)
	}
	if a != "" && !slices.ContainsFunc(og.tree.path(node), og.tree.hasMove) {
		return 0, errNoLine
	}
	og.tree.set(node, func(n *sgf.Node) { record.SetAnswer(n, a) })
	return node, nil
}

func (t *tree) hasMove(n *sgf.Node) bool {
	_, moved := t.record.Move(n)
	return moved
}

func (og *Game) figure(node int, c Command) (int, error) {
	og.tree.set(node, func(n *sgf.Node) {
		if c.Off {
			n.Set("FG")
		} else {
			record.SetFigure(n, truncate(oneLine(c.Text)))
		}
	})
	return node, nil
}

// mark changes the markup of a node as a click or a drag with one of the tools does.
func (og *Game) mark(node int, c Command) (int, error) {
	r := og.tree.record
	cells, err := checkCells(r, c.Cells)
	if err != nil {
		return 0, err
	}
	marks := slices.DeleteFunc(r.Marks(og.tree.node(node)), func(m record.Mark) bool { return !m.Editable() })

	switch {
	case c.Mark == "clear":
		marks = nil
	case c.Mark == "erase":
		marks = slices.DeleteFunc(marks, func(m record.Mark) bool {
			return slices.Contains(cells, m.Cell) || slices.Contains(cells, m.To)
		})
	case slices.Contains([]string{"triangle", "square", "circle", "cross"}, c.Mark):
		marks = toggleShape(marks, c.Mark, cells)
	case (c.Mark == "arrow" || c.Mark == "line") && len(cells) == 2:
		marks = toggleConnector(marks, record.Mark{Kind: c.Mark, Cell: cells[0], To: cells[1]})
	case c.Mark == "label" && len(cells) == 1:
		marks, err = setLabel(marks, cells[0], oneLine(c.Text))
	case c.Mark == "letter" && len(cells) == 1:
		marks, err = toggleLabel(marks, cells[0], nthLetter)
	case c.Mark == "number" && len(cells) == 1:
		marks, err = toggleLabel(marks, cells[0], func(i int) string { return strconv.Itoa(i + 1) })
	default:
		err = badCommand("there is no mark %.20q for %d cells", c.Mark, len(cells))
	}
	if err != nil {
		return 0, err
	}
	og.tree.set(node, func(n *sgf.Node) { r.SetMarks(n, marks) })
	return node, nil
}

// checkCells returns some cells without repeats, if all are on the board.
func checkCells(r *record.Record, names []string) (cells []string, _ error) {
	board := r.Cursor().State().View().Cells
	for _, name := range names {
		i := slices.IndexFunc(board, func(c game.Cell) bool { return strings.EqualFold(c.Name, name) })
		if i < 0 {
			return nil, badCommand("the board has no cell %.20q", name)
		}
		if !slices.Contains(cells, board[i].Name) {
			cells = append(cells, board[i].Name)
		}
	}
	return cells, nil
}

// vacate takes the shapes and labels off some cells. Each cell has room for one.
func vacate(marks []record.Mark, cells ...string) []record.Mark {
	return slices.DeleteFunc(marks, func(m record.Mark) bool { return m.To == "" && slices.Contains(cells, m.Cell) })
}

// toggleShape puts a shape on some cells, or takes it off if all have it.
func toggleShape(marks []record.Mark, kind string, cells []string) []record.Mark {
	lacksIt := func(cell string) bool { return !slices.Contains(marks, record.Mark{Kind: kind, Cell: cell}) }
	adding := slices.ContainsFunc(cells, lacksIt)
	marks = vacate(marks, cells...)
	if adding {
		for _, cell := range cells {
			marks = append(marks, record.Mark{Kind: kind, Cell: cell})
		}
	}
	return marks
}

// toggleConnector draws an arrow or a line, or takes it away. A line has no direction.
func toggleConnector(marks []record.Mark, drawn record.Mark) []record.Mark {
	reversed := record.Mark{Kind: "line", Cell: drawn.To, To: drawn.Cell}
	same := func(m record.Mark) bool { return m == drawn || drawn.Kind == "line" && m == reversed }
	if slices.ContainsFunc(marks, same) {
		return slices.DeleteFunc(marks, same)
	}
	return append(marks, drawn)
}

// setLabel writes a text on a cell, which an empty text leaves bare.
func setLabel(marks []record.Mark, cell, text string) ([]record.Mark, error) {
	if utf8.RuneCountInString(text) > maxLabelLength {
		return nil, errLabel
	}
	marks = vacate(marks, cell)
	if text == "" {
		return marks, nil
	}
	return append(marks, record.Mark{Kind: "label", Cell: cell, Label: text}), nil
}

// toggleLabel takes the label off a cell, or gives it the first of a series that is not in use.
func toggleLabel(marks []record.Mark, cell string, series func(i int) string) ([]record.Mark, error) {
	used := map[string]bool{}
	for _, m := range marks {
		if m.Kind == "label" && m.Cell == cell {
			return vacate(marks, cell), nil
		}
		used[m.Label] = true
	}
	for i := 0; series(i) != ""; i++ {
		if !used[series(i)] {
			return setLabel(marks, cell, series(i))
		}
	}
	return nil, errLetters
}

func nthLetter(i int) string {
	if i >= len(labelLetters) {
		return ""
	}
	return labelLetters[i : i+1]
}
