package solver

import (
	"fmt"
	"slices"
	"strings"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/records/record"
	"github.com/kishi/kishi/sgf"
)

// String returns the verdict in English, as in "ko, which black takes first".
func (v Verdict) String() string {
	switch {
	case v.KoFirst != baduk.Empty:
		return fmt.Sprintf("ko, which %v takes first", v.KoFirst)
	case v.Escapes:
		return "gets out of the region"
	case v.Result == WinsRace && v.DoubleKo:
		return "wins the race by double ko"
	case v.Result == WinsRace:
		return "wins the race"
	case v.DoubleKo:
		return "alive by double ko"
	case v.MaybeSeki:
		return "alive, at least in seki"
	}
	return string(v.Result)
}

var caveats = map[Caveat]string{
	LeavesRegion: "the result turns on a ladder, an escape or a fight beyond the region, " +
		"so more time will not prove it",
	NeedsRoom:    "the first region was too small, and the search of this wider one did not finish",
	LesserFight:  "the likeliest group was not settled in time, so this is about another fight in the position",
	UnsafeStones: "the network doubts some stones that are taken as safe, so the result may not hold in the game",
	OtherStones:  "the first move makes no difference to this target, so the problem may be about other stones",
}

// names returns points as vertices with spaces between.
func names(points []baduk.Point) string { return strings.Trim(fmt.Sprint(points), "[]") }

// Summary returns a solution in one line of English.
func (s *Solution) Summary() string {
	text := fmt.Sprintf("%v to %s: %v", s.Assumptions.ToMove, s.Assumptions.Goal, s.Verdict)
	if len(s.Moves) > 0 {
		text += ": " + names(s.Moves)
	}
	if s.Settled {
		text += " (whoever moves first)"
	}
	if s.Caveat == LeavesRegion {
		text += " (the fight leaves the region)"
	}
	return text
}

// Describe returns a solution in English, a line for each part.
func (s *Solution) Describe() string {
	var text strings.Builder
	row := func(label, format string, values ...any) {
		fmt.Fprintf(&text, "%-10s %s\n", label+":", fmt.Sprintf(format, values...))
	}
	as := s.Assumptions
	row("Problem", "%v to %s", as.ToMove, as.Goal)
	if s.Settled {
		row("Result", "%v, whoever moves first", s.Verdict)
	} else {
		row("Result", "%v", s.Verdict)
	}
	if s.Waits {
		row("Note", "%v captures by a ko, after removing all threats", as.ToMove)
	}
	if s.TenThousandYearKo {
		row("Note", "it is a ten-thousand-year ko: a seki, unless one side starts the ko and lets the other take first")
	}
	if as.Partial {
		row("Note", "the fight has too much room to search, so only life in part of it was tried")
	}
	if s.Caveat != "" {
		row("Note", "%s", caveats[s.Caveat])
	}
	if s.Guess != nil {
		row("Guess", "%s after %v (not proved)", s.Guess.Result, s.Guess.Move)
	}

	list := func(label string, points []baduk.Point) {
		if len(points) > 0 {
			row(label, "%s", names(points))
		}
	}
	list("Moves", s.Moves)
	list("Main line", s.Line)
	for _, v := range s.Variations {
		if !v.Right {
			row("Fails", "%s: %v", names(append([]baduk.Point{v.Move}, v.Line...)), v.Verdict)
		}
	}

	list("Target", as.Target)
	list("Other", as.Other)
	if as.Liberties > 0 {
		row("Out with", "%d liberties", as.Liberties)
	}
	list("Region", as.Region)
	list("Exits", as.Exits)
	list("Safe", as.Safe)
	if basis := s.Basis; basis != nil {
		list("Zone", basis.Zone)
		if len(basis.Safe) > 0 {
			row("Needs", "that these stones live: %s", names(basis.Safe))
		}
		if len(basis.Rim) > 0 {
			row("Needs", "that the fight ends at %s", names(basis.Rim))
		}
		if s.IsUnconditional() {
			row("Needs", "nothing more: it holds whatever stands outside the zone")
		}
	}
	if len(as.Inferred) > 0 {
		row("Inferred", "%s", strings.Replace(strings.Join(as.Inferred, ", "), "to_move", "side to move", 1))
	}
	return text.String()
}

// Record returns the solution of a problem on a board as a tree for the game of Go,
// right moves first. Triangles mark the target, squares the stones to connect to, and crosses the region.
func (s *Solution) Record(g game.Game, board baduk.Board) (*record.Record, error) {
	as := s.Assumptions
	turn := " x"
	if as.ToMove == baduk.White {
		turn = " o"
	}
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

	marked := as.Target
	if as.Goal == Race {
		marked = slices.Concat(as.Target, as.Other)
	}
	r.Root.Set("TR", values(marked)...)
	if !slices.Contains([]Goal{Live, Kill, Race}, as.Goal) {
		r.Root.Set(goalID, string(as.Goal))
		r.Root.Set("SQ", values(as.Other)...)
	}
	// A point takes one mark, and the region read back gains its target and exits again.
	r.Root.Set("MA", values(slices.DeleteFunc(slices.Clone(as.Region), func(p baduk.Point) bool {
		return slices.Contains(marked, p) || slices.Contains(as.Exits, p)
	}))...)
	record.SetComment(r.Root, s.Describe())
	for _, v := range s.Variations {
		var first *sgf.Node
		node := r.Root
		side := sideOf(as.ToMove)
		for i, move := range append([]baduk.Point{v.Move}, v.Line...) {
			node = r.Add(node, game.Move{Side: side, Text: move.String()})
			side = side.Other()
			if i == 0 {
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
