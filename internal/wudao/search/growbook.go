package search

import (
	"context"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/system/job"
	"github.com/kishi/kishi/internal/wudao/board"
	"github.com/kishi/kishi/internal/wudao/opening"
	"github.com/kishi/kishi/wudao"
)

// GrowBook searches the positions of up to so many plies that the engine can meet with
// either colour, after any first move and any moves of its opponent.
func (e *Engine) GrowBook(
	ctx context.Context, plies int, nodes uint64, progress *job.Progress,
) (entries []opening.Entry, err error) {
	start, _ := wudao.Start(wudao.MaxSize, wudao.Black) // the size is valid
	g := wudao.NewGame(start)
	seen := map[board.Board]bool{}

	eachMove := func(then func()) {
		for moves := g.LegalMoves(); moves != 0 && len(g.Moves()) < plies && err == nil; moves &= moves - 1 {
			g.MakeLegal(moves.First())
			then()
			g.Undo()
		}
	}

	// answer searches the current position, plays its best move and goes on from each reply.
	var answer func()
	answer = func() {
		b := board.Of(g.Position())
		if seen[board.Full.Canonical(b)] || g.Over() {
			return
		}
		seen[board.Full.Canonical(b)] = true
		var a game.Analysis
		a, err = e.Search(ctx, g, game.Limits{Nodes: nodes}, nil)
		if err != nil {
			return
		}
		m, _ := wudao.ParseMove(a.Best) // it is a legal one
		entries = append(entries, opening.Entry{Board: b, Move: m})
		err = ctx.Err()
		progress.Add(1, "")
		g.MakeLegal(m)
		eachMove(answer)
		g.Undo()
	}

	answer()                              // as Black
	eachMove(answer)                      // as White
	eachMove(func() { eachMove(answer) }) // as Black, after any first move
	return entries, err
}
