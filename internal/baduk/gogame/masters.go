package gogame

import (
	"github.com/kishi/kishi/internal/baduk/engine/patternbook"
	"github.com/kishi/kishi/internal/game"
)

// MasterMove is a move with how often masters played it, and how those games ended
// for them. The games that are neither wins nor losses are drawn or have no result.
type MasterMove struct {
	Move   string `json:"move"`
	Count  int    `json:"count"`
	Wins   int    `json:"wins"`
	Losses int    `json:"losses"`
	Source string `json:"source"` // the name of one of the games
	// Doubtful says that the count is mostly of other places, which the book cannot
	// tell from this one. Such a move is listed, but not marked on the board.
	Doubtful bool `json:"doubtful,omitempty"`
}

// MasterMoves returns the pattern book's legal replies to the last move, the most played
// first and the doubtful last. It has none for a state of another game.
func (c Custom) MasterMoves(s game.State) []MasterMove {
	st, ours := s.(*state)
	if !ours {
		return nil
	}
	patterns := c.Patterns()
	board := st.game.Board()
	played := st.game.Moves()
	moves, doubtful := []MasterMove{}, []MasterMove{}
	for _, r := range patterns.Replies(st.game, st.toMove) {
		m := MasterMove{
			Move:     r.Point.String(),
			Count:    int(r.Count),
			Wins:     int(r.Wins),
			Losses:   int(r.Losses),
			Source:   patterns.Source(r.Entry),
			Doubtful: patternbook.OnUnseenEdge(&board, played[len(played)-1].Point, r.Point),
		}
		if m.Doubtful {
			doubtful = append(doubtful, m)
		} else {
			moves = append(moves, m)
		}
	}
	return append(moves, doubtful...)
}
