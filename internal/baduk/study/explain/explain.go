// Package explain says what a move of Go does, for a person to whom it is suggested.
//
// [Moves] gathers what the move achieves at once (tactics.go, eyespace.go), how often
// masters chose it, and failing those its name as a shape (shape.go). The reasons describe
// the move. They are not the search's grounds, which are a network's evaluations.
//
// [Mistakes] fills in the card of a mistake: where its points went and what masters did
// (mistake.go), and the solver's proof (proof.go). human.go says how often people of a rank
// would play each move.
package explain

import (
	"context"
	"fmt"
	"slices"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/gogame"
	"github.com/kishi/kishi/internal/baduk/study/joseki"
	"github.com/kishi/kishi/internal/baduk/study/pattern"
	"github.com/kishi/kishi/internal/game"
)

// Reason is one thing to say of a move. The page has words for each key.
type Reason struct {
	Key   string `json:"key"`
	Count int    `json:"count,omitempty"` // of stones, or of times played
	Shape string `json:"shape,omitempty"` // the name of an eye space
}

// Question names the moves to explain.
type Question struct {
	Moves []string `json:"moves"`
}

// maxMoves is more than a page lists.
const maxMoves = 32

// Moves returns the reasons for each move that has any, the weightiest first. It has
// none for the moves of another game.
func Moves(_ context.Context, g game.Game, s game.State, q Question) (map[string][]Reason, error) {
	if len(q.Moves) > maxMoves {
		return nil, fmt.Errorf("at most %d moves can be explained at once", maxMoves)
	}
	all := map[string][]Reason{}
	custom, isGo := gogame.CustomOf(g)
	board, err := pattern.BoardOf(s)
	if !isGo || err != nil {
		return all, nil
	}

	mover := baduk.Black + baduk.Color(s.ToMove())
	position, err := baduk.NewGame(baduk.Setup{Board: board, First: mover})
	if err != nil {
		return nil, err
	}
	legal := s.Legal()
	played := masters(custom, s, &board)
	for _, move := range q.Moves {
		p, _ := baduk.ParsePoint(move)
		if !slices.Contains(legal, move) || p == baduk.Pass {
			continue
		}
		reasons := tactics(position, baduk.Move{Color: mover, Point: p})
		if key := shapeOf(&board, p, mover); len(reasons) == 0 && key != "" {
			reasons = append(reasons, Reason{Key: key})
		}
		if r, known := played[move]; known {
			reasons = append(reasons, r)
		}
		if reasons != nil {
			all[move] = reasons
		}
	}
	return all, nil
}

// masters returns how often each move was played in the closest match that has it: the
// whole board, or else the shape round the last move.
func masters(g gogame.Custom, s game.State, b *baduk.Board) map[string]Reason {
	played := map[string]Reason{}
	for _, m := range g.MasterMoves(s) {
		if !m.Doubtful {
			played[m.Move] = Reason{Key: "masters-shape", Count: m.Count}
		}
	}
	for _, c := range joseki.Masters().OnBoard(b, s.ToMove()).Choices(s.ToMove()) {
		for _, move := range append(c.Also, c.Move) {
			played[move] = Reason{Key: "masters-board", Count: c.Count}
		}
	}
	return played
}
