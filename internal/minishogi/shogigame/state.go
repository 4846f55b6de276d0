package shogigame

import (
	"strings"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/minishogi"
)

type state struct {
	setup game.Setup
	game  *minishogi.Game
}

func (s *state) Setup() game.Setup  { return s.setup }
func (s *state) Position() string   { return s.game.Position().String() }
func (s *state) ToMove() game.Side  { return game.Side(s.game.Position().ToMove()) }
func (s *state) Undo() bool         { return s.game.Undo() }
func (s *state) Clone() game.State  { return &state{s.setup, s.game.Clone()} }
func (s *state) Moves() []game.Move { return game.Alternating(s.game.Moves(), s.ToMove()) }

// Rules returns the game inside a state of minishogi. It is not a copy.
func Rules(s game.State) *minishogi.Game { return s.(*state).game }

// GiveTurn implements [game.State]: the sides always alternate.
func (*state) GiveTurn(game.Side) bool { return false }

func (s *state) Legal() (moves []string) {
	if s.Outcome() == nil {
		for _, m := range s.game.Position().LegalMoves(nil) {
			moves = append(moves, m.String())
		}
	}
	return moves
}

func (s *state) Play(move string) error {
	m, err := minishogi.ParseMove(move)
	if err != nil {
		return err
	}
	return s.game.Play(m)
}

func (s *state) Outcome() *game.Outcome {
	winner, ending := s.game.Result()
	if ending == minishogi.NotOver {
		return nil
	}
	return &game.Outcome{Winner: game.Side(winner), Reason: ending.String()}
}

func (s *state) View() game.View {
	p := s.game.Position()
	v := game.View{Style: "pieces", Columns: strings.Split("54321", ""), Rows: strings.Split("abcde", "")}
	for square := range minishogi.Square(minishogi.Squares) {
		cell := game.Cell{Name: square.String(), Side: game.Nobody, Owner: game.Nobody}
		if piece := p.At(square); piece != minishogi.NoPiece {
			cell.Side, cell.Kind = game.Side(piece.Color()), piece.Kind().String()
			cell.Check = p.InCheck() && square == p.King(p.ToMove())
		}
		v.Cells = append(v.Cells, cell)
	}
	for c := minishogi.Sente; c <= minishogi.Gote; c++ {
		for k := minishogi.Pawn; k <= minishogi.Gold; k++ {
			for range p.InHand(c, k) {
				v.Hands[c] = append(v.Hands[c], k.String())
			}
		}
	}
	return v
}
