package wudaogame

import (
	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/wudao"
)

type state struct {
	setup game.Setup
	game  *wudao.Game
}

func (s *state) Setup() game.Setup  { return s.setup }
func (s *state) Position() string   { return s.game.Position().String() }
func (s *state) ToMove() game.Side  { return game.Side(s.game.Position().ToMove()) }
func (s *state) Undo() bool         { return s.game.Undo() }
func (s *state) Clone() game.State  { return &state{s.setup, s.game.Clone()} }
func (s *state) Moves() []game.Move { return game.Alternating(s.game.Moves(), s.ToMove()) }

func (s *state) Legal() (moves []string) {
	for legal := s.game.LegalMoves(); legal != 0; legal &= legal - 1 {
		moves = append(moves, legal.First().String())
	}
	return moves
}

func (s *state) Play(move string) error {
	m, err := wudao.ParseMove(move)
	if err != nil {
		return err
	}
	return s.game.Play(m)
}

// GiveTurn implements [game.State]: either side may begin on an empty board.
func (s *state) GiveTurn(side game.Side) bool {
	p := s.game.Position()
	start, err := wudao.Start(p.Size(), wudao.Color(side))
	if err != nil || p.Empty() != start.Empty() {
		return false
	}
	s.game = wudao.NewGame(start)
	return true
}

func (s *state) Outcome() *game.Outcome {
	if !s.game.Over() {
		return nil
	}
	return game.ByMargin(float64(s.game.Lead()), "stones")
}

func (s *state) View() game.View {
	p := s.game.Position()
	v := game.View{Style: "stones"}
	for rank := p.Size() - 1; rank >= 0; rank-- {
		v.Columns = append(v.Columns, wudao.Point(p.Size()-1-rank, 0).String()[:1])
		v.Rows = append(v.Rows, wudao.Point(0, rank).String()[1:])
		for file := range p.Size() {
			point := wudao.Point(file, rank)
			cell := game.Cell{Name: point.String(), Side: game.Nobody, Owner: game.Nobody}
			for c := wudao.Black; c <= wudao.White; c++ {
				if p.Stones(c).Has(point) {
					cell.Side = game.Side(c)
				}
			}
			v.Cells = append(v.Cells, cell)
		}
	}
	for c := wudao.Black; c <= wudao.White; c++ {
		v.Tallies[c] = []game.Tally{{Key: "stones", Value: float64(p.Stones(c).Count())}}
	}
	return v
}

// Rules returns the game behind a state that [Game] started.
func Rules(s game.State) *wudao.Game { return s.(*state).game }
