package solver

import (
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/grid"
	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/records/record"
	"github.com/kishi/kishi/sgf"
)

var errNotGo = errors.New("it is not a game of Go")

// FromState returns the problem of a Go game as it stands, with its side to move and
// any ko that has just been taken.
func FromState(s game.State) (Problem, error) {
	rows, _, _ := strings.Cut(s.Position(), " ")
	board, err := baduk.ParseBoard(rows)
	if err != nil {
		return Problem{}, errNotGo
	}
	p := Problem{Board: board, ToMove: colorOf(s.ToMove())}
	if before := s.Clone(); before.Undo() {
		// A ko is a lone captured stone whose return the rules forbid.
		rows, _, _ = strings.Cut(before.Position(), " ")
		old, _ := baduk.ParseBoard(rows)
		for point := range board.Points() {
			captured := old.At(point) == p.ToMove && board.At(point) == baduk.Empty
			if captured && errors.Is(s.Clone().Play(point.String()), baduk.ErrKo) {
				p.Ko = point
			}
		}
	}
	return p, nil
}

func colorOf(side game.Side) baduk.Color { return baduk.Black + baduk.Color(side) }
func sideOf(color baduk.Color) game.Side { return game.Side(color - baduk.Black) }

// goalID is a private property for the goal of the side to move, where that is neither life nor a race.
const goalID = "GOAL"

// maxHandicap is the most setup stones, all of one colour, with which a record is a game.
const maxHandicap = 17

// FromRecord returns the problem in a record after some moves of its main line. For
// nil, that is the diagram of a record that starts with one, whose moves are taken
// as its answer and not looked at, or else the end of the game.
//
// Crosses (MA) on stones of one colour mark the target, and crosses that cover an empty
// point mark the region. If crosses do not give the target, triangles may. Triangles on
// two chains that touch, one of each side, mark a race. Beside a goal in goalID, squares
// mark the stones to connect to.
func FromRecord(r *record.Record, moves *int) (Problem, error) {
	if r.Game.Info().Name != "go" {
		return Problem{}, errNotGo
	}
	all := r.MainPath()
	path := pathAfter(r, all, 0)
	p, err := FromState(r.StateAt(path))
	if err != nil {
		return p, err
	}
	if moves != nil {
		if _, err := r.StateAfter(*moves); err != nil {
			return p, err
		}
		path = pathAfter(r, all, *moves)
	} else if text := p.Board.String(); !strings.Contains(text, "o") && strings.Count(text, "x") <= maxHandicap {
		path = all
	}

	p, err = FromState(r.StateAt(path))
	if err != nil {
		return p, err
	}
	marked := path
	if last := slices.IndexFunc(path, func(n *sgf.Node) bool { _, moved := r.Move(n); return moved }); last >= 0 {
		marked = path[len(path)-1:]
	} else {
		p.ToMove = statedMover(r, all, len(path))
	}
	p.readMarks(r, marked)
	return p, nil
}

// pathAfter cuts a path before the move that follows so many.
func pathAfter(r *record.Record, path []*sgf.Node, moves int) []*sgf.Node {
	for i, n := range path {
		if _, moved := r.Move(n); moved {
			moves--
			if moves < 0 {
				return path[:max(i, 1)]
			}
		}
	}
	return path
}

var moverWords = map[baduk.Color]*regexp.Regexp{
	baduk.Black: regexp.MustCompile(`(?i)\bblack('s)? (to|first|plays|moves?|turn)\b|[黑黒]先|[黑黒]番|흑선|흑 ?차례`),
	baduk.White: regexp.MustCompile(`(?i)\bwhite('s)? (to|first|plays|moves?|turn)\b|白先|白番|백선|백 ?차례`),
}

// statedMover returns who moves first in a diagram that takes some nodes of a path:
// by PL, by the first move, or by its words. It is Empty if the record does not say.
func statedMover(r *record.Record, path []*sgf.Node, nodes int) baduk.Color {
	var words string
	for _, n := range path[:nodes] {
		if _, stated := n.Get("PL"); stated {
			return colorOf(r.StateAt(path[:nodes]).ToMove())
		}
		name, _ := n.Get("GN")
		words += name + "\n" + record.Comment(n) + "\n"
	}
	if nodes < len(path) {
		move, _ := r.Move(path[nodes])
		return colorOf(move.Side)
	}
	black, white := moverWords[baduk.Black].FindStringIndex(words), moverWords[baduk.White].FindStringIndex(words)
	switch {
	case white != nil && (black == nil || white[0] < black[0]):
		return baduk.White
	case black != nil:
		return baduk.Black
	}
	return baduk.Empty
}

func (p *Problem) readMarks(r *record.Record, nodes []*sgf.Node) {
	marks := map[string][]baduk.Point{}
	var goal Goal
	for _, n := range nodes {
		if text, stated := n.Get(goalID); stated {
			goal = Goal(text)
		}
		for _, mark := range r.Marks(n) {
			if point, err := baduk.ParsePoint(mark.Cell); err == nil {
				marks[mark.Kind] = append(marks[mark.Kind], point)
			}
		}
	}

	oneGroup := func(points []baduk.Point) bool {
		return len(points) > 0 && !slices.ContainsFunc(points, func(q baduk.Point) bool {
			return p.Board.At(q) == baduk.Empty || p.Board.At(q) != p.Board.At(points[0])
		})
	}
	crosses := marks["cross"]
	if oneGroup(crosses) {
		p.Target = crosses
		return
	}
	// A cross or two on empty points is a remark, not a region.
	if len(crosses) > 2 {
		p.Region = crosses
	}
	if triangles := marks["triangle"]; oneGroup(triangles) {
		p.Target = triangles
		p.Goal = goal
		if goal == Connect || goal == Cut {
			p.Target = append(p.Target, marks["square"]...)
		}
	} else if isRace(&p.Board, triangles) {
		p.Target = triangles
		p.Goal = Race
	}
}

// isRace reports whether some points are two whole chains of several stones that touch.
func isRace(board *baduk.Board, points []baduk.Point) bool {
	if len(points) == 0 || board.At(points[0]) == baduk.Empty {
		return false
	}
	first := board.Chain(points[0])
	for _, p := range grid.Border(board, first, grid.Orthogonal) {
		if board.At(p) != baduk.Empty && slices.Contains(points, p) {
			second := board.Chain(p)
			both := slices.Sorted(slices.Values(slices.Concat(first, second)))
			return min(len(first), len(second)) > 1 && slices.Equal(both, slices.Sorted(slices.Values(points)))
		}
	}
	return false
}

// With returns p with the side to move, goal, target and region that given sets.
func (p Problem) With(given Problem) Problem {
	if given.ToMove != baduk.Empty && given.ToMove != p.ToMove {
		p.ToMove, p.Ko = given.ToMove, baduk.Pass
		if aim, side, err := p.Goal.Role(); p.Goal != "" && err == nil {
			p.Goal = goals[aim][side.Other()]
		}
	}
	// A record's marks are its goal and its target at once.
	if p.Goal != "" && (len(given.Target) > 0 || given.Goal != "" && given.Goal != p.Goal) {
		p.Goal, p.Target = "", nil
	}
	if given.Goal != "" {
		p.Goal = given.Goal
	}
	if len(given.Target) > 0 {
		p.Target = given.Target
	}
	if len(given.Region) > 0 {
		p.Region = given.Region
	}
	return p
}
