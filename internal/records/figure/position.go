package figure

import (
	"slices"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/records/record"
	"github.com/kishi/kishi/sgf"
)

// OfPosition returns the position after the nodes of a path that begins with the root, with the
// marks and the comment of the last.
func OfPosition(r *record.Record, path []*sgf.Node, o Options) (*Figure, error) {
	w := newWalker(r)
	lastMove := ""
	for _, n := range path {
		w.setUp(n)
		if m := w.play(n, game.Plain); m != nil {
			lastMove = m.Text
		}
	}

	shown := path[len(path)-1]
	d := newDraft(w.board(), map[string]bool{})
	d.inherited = w.inherited
	d.Faults = w.faults
	d.LastMove = lastMove
	d.flags = flagsOf(shown)
	d.Name, _ = record.FigureOf(shown)
	d.Answer = record.AnswerOf(shown)
	d.add(nil, ownMarks(r, shown), commentOf(shown, d.Name))
	if len(shown.Children) > 0 {
		d.lookAhead(r, slices.Collect(shown.Children[0].MainLine()))
	}
	return d.Figure, d.finish(o)
}

// PathAfter returns the main line as far as the node of a move. For 0 it has all that is set up before the first.
func PathAfter(r *record.Record, moves int) ([]*sgf.Node, error) {
	if _, err := r.StateAfter(moves); err != nil {
		return nil, err
	}
	var path []*sgf.Node
	played := 0
	for n := range r.Root.MainLine() {
		_, moved := r.Move(n)
		if moved && moves == 0 {
			if setup, _ := record.SplitMove(n); n == r.Root || r.SetsUp(n) {
				path = append(path, setup)
			}
			break
		}
		path = append(path, n)
		if moved {
			played++
		}
		if moved && played == moves {
			break
		}
	}
	return path, nil
}

// IsProblem reports whether a record is a position to solve, rather than a game. Both sides are set
// up in it. With pieces, the side that begins only gives check. With stones, it has at most one of
// the signs of a game: the players' names, a result and length.
func IsProblem(r *record.Record) bool {
	const gameLength = 50
	if !BeginsArranged(r) {
		return false
	}
	if start, _ := r.StateAfter(0); hasPieces(start.View()) {
		return onlyChecks(r, start.ToMove())
	}

	players := r.Info().Players
	sides := r.Game.Info().Sides
	named := !slices.Contains(players[:], "") && players != sides
	signs := []bool{named, record.ParseResult(r.ResultText()) != nil, r.Length() >= gameLength}
	return len(slices.DeleteFunc(signs, func(present bool) bool { return !present })) <= 1
}

// BeginsArranged reports whether both sides are set up at a record's start, and not as in every game.
func BeginsArranged(r *record.Record) bool {
	start, _ := r.StateAfter(0) // every record has a start
	usual, err := r.Game.Start(nil)
	return hasBothSides(start.View()) && (err != nil || usual.Position() != start.Position())
}

// onlyChecks reports whether each of a side's moves in the main line gives check.
func onlyChecks(r *record.Record, attacker game.Side) bool {
	for step := range r.Steps() {
		if step.Move.Side != attacker {
			continue
		}
		after := step.Before.Clone()
		inCheck := func(c game.Cell) bool { return c.Check }
		if after.Play(step.Move.Text) != nil || !slices.ContainsFunc(after.View().Cells, inCheck) {
			return false
		}
	}
	return true
}

// hasBothSides reports whether each side has something on the board or in hand.
func hasBothSides(v game.View) bool {
	has := func(side game.Side) bool {
		return len(v.Hands[side]) > 0 || slices.ContainsFunc(v.Cells, func(c game.Cell) bool { return c.Side == side })
	}
	return has(game.Black) && has(game.White)
}
