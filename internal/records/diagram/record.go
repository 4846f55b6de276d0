package diagram

import (
	"cmp"
	"fmt"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/records/record"
	"github.com/kishi/kishi/sgf"
)

// OfRecord shows a record after some moves of its main line, or for nil after its last node.
func OfRecord(r *record.Record, after *int) (d Diagram, err error) {
	state := r.End()
	moves := r.Length()
	if after != nil {
		moves = *after
		state, err = r.StateAfter(moves)
		if err != nil {
			return d, err
		}
	}

	// The marks are those of the move's own node. At the start and at the end, nodes
	// without a move belong to the position too, and the last of them is shown.
	stopAtMove := after != nil && moves > 0
	var shown *sgf.Node
	played := 0
	for n := range r.Root.MainLine() {
		m, moved := r.Move(n)
		if played == moves && (moved || stopAtMove) {
			break
		}
		shown = n
		if moved {
			played++
			d.LastMove = m.Text
		}
	}
	if shown != nil {
		d.Marks = r.Marks(shown)
	}

	players := r.Info().Players
	sides := r.Game.Info().Sides
	black := cmp.Or(players[game.Black], sides[game.Black])
	white := cmp.Or(players[game.White], sides[game.White])
	d.Title = fmt.Sprintf("%s – %s, move %d", black, white, moves)
	d.View = state.View()
	return d, nil
}
