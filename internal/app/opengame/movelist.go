package opengame

import (
	"errors"
	"fmt"
	"slices"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/play/review"
	"github.com/kishi/kishi/internal/records/record"
	"github.com/kishi/kishi/sgf"
)

// Step is a node in a list of moves.
type Step struct {
	ID      int            `json:"id"`
	Number  int            `json:"number"` // of moves so far
	Side    game.Side      `json:"side"`
	Move    string         `json:"move,omitempty"`
	Names   game.MoveNames `json:"names,omitempty"`
	Comment bool           `json:"comment,omitempty"`
	// Marks, Setup and Figure say that it has markup, sets up a position, or starts a figure.
	Marks      bool              `json:"marks,omitempty"`
	Setup      bool              `json:"setup,omitempty"`
	Figure     bool              `json:"figure,omitempty"`
	Annotation record.Annotation `json:"annotation,omitempty"`
	Answer     record.Answer     `json:"answer,omitempty"`
	Illegal    bool              `json:"illegal,omitempty"`
	// End says that it has no move, and stands for the end of its line.
	End bool `json:"end,omitempty"`
	// Value is Black's chance of winning after it, if an engine has looked.
	Value *float64 `json:"value,omitempty"`
	// Lead is Black's then, as [review.Value.Margin] gives it.
	Lead  *float64     `json:"lead,omitempty"`
	Grade review.Grade `json:"grade,omitempty"`
	// Others are the beginnings of the variations beside it, of which Rank come
	// before it. Hidden counts those left out.
	Others [][]Step `json:"others,omitempty"`
	Rank   int      `json:"rank,omitempty"`
	Hidden int      `json:"hidden,omitempty"`
	// After are the beginnings of the variations that go on from the end of a line.
	After [][]Step `json:"after,omitempty"`

	illegal error
}

func (og *Game) step(r *record.Record, n *sgf.Node, movesBefore int) Step {
	move, moved := r.Move(n)
	s := Step{
		ID:         og.tree.id(n),
		Number:     movesBefore,
		Side:       move.Side,
		Marks:      record.HasMarks(n),
		Setup:      r.SetsUp(n),
		Annotation: record.AnnotationOf(n),
		Answer:     record.AnswerOf(n),
	}
	_, s.Comment = n.Get("C")
	_, s.Figure = record.FigureOf(n)
	s.Grade = og.verdicts[s.ID].Grade
	if moved {
		s.Number++
		s.Move = fmt.Sprintf("%.12s", move.Text)
	} else if n != r.Root {
		s.End = og.tree.endsLine(n) || og.tree.isEndMark(s.ID)
	}
	return s
}

// enter takes a cursor to a step's node, and notes the names of its move and whether that is legal.
func (s *Step) enter(cursor *record.Cursor, n *sgf.Node) {
	if s.Move != "" {
		s.Names = game.NameMoves(cursor.State(), s.Move)
	}
	s.illegal = cursor.Enter(n)
	s.Illegal = s.illegal != nil
	if s.Illegal {
		s.Names = nil
	}
}

// steps plays through a line.
func (og *Game) steps(r *record.Record, line []*sgf.Node) []Step {
	steps := make([]Step, len(line))
	cursor := r.Cursor()
	for i, n := range line {
		s := &steps[i]
		*s = og.step(r, n, cursor.Moves())
		s.enter(cursor, n)
	}
	og.addValues(steps)
	return steps
}

// addVariations fills in the forks of a line, the nearest to the node shown first.
func (og *Game) addVariations(r *record.Record, line []*sgf.Node, steps []Step, at int) {
	last := len(line) - 1
	if og.tree.hasEndMark(line[last]) {
		tried := line[last].Children[1:]
		for _, first := range tried[:min(len(tried), maxVariationsAtFork)] {
			steps[last].After = append(steps[last].After, og.previewVariation(r, first, steps[last].Number))
		}
	}

	room := maxVariations
	addFork := func(i int) {
		if i < 1 || i > last {
			return
		}
		s := &steps[i]
		siblings := line[i-1].Children
		own := slices.Index(siblings, line[i])
		// Of too many siblings, take those around the line's own.
		first := max(min(own-maxVariationsAtFork/2, len(siblings)-maxVariationsAtFork-1), 0)
		for j := first; j < len(siblings) && len(s.Others) < maxVariationsAtFork && room > 0; j++ {
			if j < own {
				s.Rank++
			}
			if j != own {
				s.Others = append(s.Others, og.previewVariation(r, siblings[j], steps[i-1].Number))
				room--
			}
		}
		s.Hidden = len(siblings) - 1 - len(s.Others)
	}
	addFork(at)
	for distance := 1; distance <= lineRadius; distance++ {
		addFork(at + distance)
		addFork(at - distance)
	}
}

func (og *Game) previewVariation(r *record.Record, first *sgf.Node, moves int) (steps []Step) {
	for n := range first.MainLine() {
		steps = append(steps, og.step(r, n, moves))
		moves = steps[len(steps)-1].Number
		if len(steps) == variationPreviewMoves {
			break
		}
	}
	return steps
}

// illegalWarnings describes the first illegal moves of a line.
func illegalWarnings(line []*sgf.Node, steps []Step) (warnings []string) {
	for i, step := range steps {
		if step.illegal == nil || errors.Is(step.illegal, record.ErrUnreached) {
			continue
		}
		fault := record.Fault{Node: line[i], Number: step.Number, Err: step.illegal}
		warnings = append(warnings, fault.String())
		if len(warnings) == maxWarnings {
			break
		}
	}
	return warnings
}
