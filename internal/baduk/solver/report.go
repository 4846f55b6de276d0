package solver

import (
	"fmt"
	"slices"
	"strings"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/record"
	"github.com/kishi/kishi/sgf"
)

// String returns the verdict in English, as in "ko, which black takes first".
func (v Verdict) String() string {
	switch {
	case v.KoFirst != baduk.Empty:
		return fmt.Sprintf("ko, which %v takes first", v.KoFirst)
	case v.MaybeSeki:
		return "alive, at least in seki"
	}
	return string(v.Result)
}

// Names returns points as vertices with spaces between.
func Names(points []baduk.Point) string { return strings.Trim(fmt.Sprint(points), "[]") }

// Describe returns a solution in English, a line for each part.
func (s *Solution) Describe() string {
	var text strings.Builder
	row := func(label, format string, values ...any) {
		fmt.Fprintf(&text, "%-10s %s\n", label+":", fmt.Sprintf(format, values...))
	}
	as := s.Assumptions
	row("Problem", "%v to %s; the target is %v", as.ToMove, as.Goal, as.Defender)
	if s.Settled {
		row("Result", "%v, whoever moves first", s.Verdict)
	} else {
		row("Result", "%v", s.Verdict)
	}
	if s.Guess != nil {
		row("Guess", "%s after %v (not proved)", s.Guess.Result, s.Guess.Move)
	}
	if len(s.Moves) > 0 {
		row("Moves", "%s", Names(s.Moves))
	}
	if len(s.Line) > 0 {
		row("Main line", "%s", Names(s.Line))
	}
	for _, v := range s.Variations {
		if !v.Right {
			row("Fails", "%s: %v", Names(append([]baduk.Point{v.Move}, v.Line...)), v.Verdict)
		}
	}
	row("Target", "%s", Names(as.Target))
	row("Region", "%s", Names(as.Region))
	if len(as.Exits) > 0 {
		row("Exits", "%s", Names(as.Exits))
	}
	if len(as.Safe) > 0 {
		row("Safe", "%s", Names(as.Safe))
	}
	if len(as.Inferred) > 0 {
		row("Inferred", "%s", strings.Replace(strings.Join(as.Inferred, ", "), "toMove", "side to move", 1))
	}
	return text.String()
}

// Record returns the solution of a problem on a board as a tree for the game of Go,
// right moves first. Triangles mark the target and crosses the region.
func (s *Solution) Record(g game.Game, board baduk.Board) (*record.Record, error) {
	as := s.Assumptions
	turn := map[baduk.Color]string{baduk.Black: " x", baduk.White: " o"}[as.ToMove]
	state, err := g.Start(game.Setup{"position": board.String() + turn})
	if err != nil {
		return nil, err
	}
	r := record.FromState(g, state)
	values := func(points []baduk.Point) (values []string) {
		for _, p := range points {
			values = append(values, r.PointValue(p.String()))
		}
		return values
	}
	r.Root.Set("TR", values(as.Target)...)
	// A point takes one mark, and the region read back gains its target and exits again.
	r.Root.Set("MA", values(slices.DeleteFunc(slices.Clone(as.Region), func(p baduk.Point) bool {
		return slices.Contains(as.Target, p) || slices.Contains(as.Exits, p)
	}))...)
	record.SetComment(r.Root, s.Describe())
	for _, v := range s.Variations {
		var first *sgf.Node
		node, side := r.Root, sideOf(as.ToMove)
		for i, move := range append([]baduk.Point{v.Move}, v.Line...) {
			if node, side = r.Add(node, game.Move{Side: side, Text: move.String()}), side.Other(); i == 0 {
				first = node
			}
		}
		remark, annotation := "Wrong", "BM"
		if v.Right {
			remark, annotation = "Correct", "TE"
		}
		first.Set(annotation, "1")
		record.SetComment(node, fmt.Sprintf("%s. Result: %v.", remark, v.Verdict))
	}
	return r, nil
}
