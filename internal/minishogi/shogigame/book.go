package shogigame

import (
	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/minishogi/nnue"
	"github.com/kishi/kishi/internal/minishogi/opening"
	"github.com/kishi/kishi/minishogi"
)

// nodesPerSecond is about what one thread searches.
const nodesPerSecond = 3e6

// WithBook implements [game.BookUser].
func (g Game) WithBook(path string) (_ game.Game, err error) {
	g.book = nil
	if path != "" {
		g.book, err = opening.Load(path)
	}
	return g, err
}

// bookMove answers from the book, if the limits allow it. A book from a file is always followed. The
// built-in one is left where its lines have had less work than this move's search would do.
func (e engine) bookMove(g *minishogi.Game, limits game.Limits) (game.Analysis, bool) {
	if !limits.Book || len(limits.Only) > 0 || limits.Lines > 1 {
		return game.Analysis{}, false
	}
	book, minNodes := e.game.book, 0.0
	if book == nil {
		book = opening.Default()
		seconds := limits.Budget(e.game.searchParams().MovesLeft).Target.Seconds()
		minNodes = nodesPerSecond * seconds * float64(e.options.WithDefaults(0).Threads)
	}

	choice, found := book.Move(g, uint64(minNodes))
	if !found {
		return game.Analysis{}, false
	}
	c := candidateOf(choice)
	return game.Analysis{Best: c.Move, Candidates: []game.Candidate{c}}, true
}

func candidateOf(choice opening.Choice) game.Candidate {
	c := game.Candidate{Winrate: nnue.WinProbability(choice.Value), Score: &choice.Value}
	for _, m := range choice.Line {
		c.PV = append(c.PV, m.String())
	}
	c.Move = c.PV[0]
	return c
}

// BookMove is a move of the built-in book, with its backed-up value and its line.
type BookMove struct {
	game.Candidate
	// Positions is how many the book has searched in the lines after it.
	Positions int `json:"positions"`
}

// BookMoves returns the built-in book's moves for a state, best first. Another game's state has none.
func BookMoves(s game.State) []BookMove {
	moves := []BookMove{}
	if own, ok := s.(*state); ok && s.Outcome() == nil {
		for _, choice := range opening.Default().Choices(own.game.Position()) {
			moves = append(moves, BookMove{Candidate: candidateOf(choice), Positions: choice.Positions})
		}
	}
	return moves
}
