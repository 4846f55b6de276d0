package gogame

import (
	"slices"
	"strconv"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/scoring"
	"github.com/kishi/kishi/internal/game"
)

// state is a game of Go. After two passes it has an outcome, and yet play may
// resume, as it does when players dispute a dead stone.
type state struct {
	setup  game.Setup
	game   *baduk.Game
	toMove baduk.Color
	// dead maps each dead stone to one stone of its chain. It is replaced, never changed.
	dead map[baduk.Point]baduk.Point
	// settled is the count that goes with the dead stones, once they are marked.
	settled *scoring.Result
}

func sideOf(c baduk.Color) game.Side  { return game.Side(c) - 1 }
func colorOf(s game.Side) baduk.Color { return baduk.Color(s + 1) }

func (s *state) Setup() game.Setup { return s.setup }
func (s *state) Position() string  { return formatPosition(s.game.Board(), s.toMove) }
func (s *state) ToMove() game.Side { return sideOf(s.toMove) }

func (s *state) Clone() game.State {
	clone := *s
	clone.game = s.game.Clone()
	return &clone
}

func (s *state) Moves() (moves []game.Move) {
	for _, m := range s.game.Moves() {
		moves = append(moves, game.Move{Side: sideOf(m.Color), Text: m.Point.String()})
	}
	return moves
}

func (s *state) Legal() (moves []string) {
	board := s.game.Board()
	for p := range board.Points() {
		if board.At(p) == baduk.Empty && s.game.Check(baduk.Move{Color: s.toMove, Point: p}) == nil {
			moves = append(moves, p.String())
		}
	}
	return append(moves, game.Pass)
}

func (s *state) Play(move string) error {
	p, err := baduk.ParsePoint(move)
	if err != nil {
		return err
	}
	if err := s.game.Play(baduk.Move{Color: s.toMove, Point: p}); err != nil {
		return err
	}
	s.toMove, s.dead, s.settled = s.game.ToMove(), nil, nil
	return nil
}

func (s *state) Undo() bool {
	if !s.game.Undo() {
		return false
	}
	s.toMove, s.dead, s.settled = s.game.ToMove(), nil, nil
	return true
}

// GiveTurn implements [game.State].
func (s *state) GiveTurn(side game.Side) bool {
	s.toMove = colorOf(side)
	return true
}

// MarkDead implements [game.TerritoryScorer].
func (s *state) MarkDead(vertices []string) error {
	points, err := parsePoints(vertices)
	if err != nil {
		return err
	}
	settled, err := scoring.Count(s.game, scoring.Next(s.game, s.toMove), points)
	if err != nil {
		return err
	}
	board := s.game.Board()
	s.dead, s.settled = map[baduk.Point]baduk.Point{}, &settled
	for _, p := range points {
		if _, marked := s.dead[p]; !marked {
			for _, stone := range board.Chain(p) {
				s.dead[stone] = p
			}
		}
	}
	return nil
}

// count takes the board as it stands until the dead stones are marked.
func (s *state) count() baduk.Count {
	if s.settled != nil {
		return s.settled.Count
	}
	count, _ := s.game.Count(nil) // only a dead stone can be at fault
	return count
}

// Count implements [game.TerritoryScorer].
func (s *state) Count() *game.Outcome { return game.ByMargin(s.count().Lead(), "points") }

func (s *state) Outcome() *game.Outcome {
	if !s.game.Over() {
		return nil
	}
	return s.Count()
}

func (s *state) View() game.View {
	board := s.game.Board()
	width, height := board.Size()
	v := game.View{Style: "stones"}
	for x := range width {
		v.Columns = append(v.Columns, baduk.Pt(x, 0).String()[:1])
	}
	for y := height; y > 0; y-- {
		v.Rows = append(v.Rows, strconv.Itoa(y))
	}
	for c := baduk.Black; c <= baduk.White; c++ {
		v.Tallies[sideOf(c)] = []game.Tally{{Key: "captured", Value: float64(s.game.Prisoners(c))}}
	}
	v.Tallies[game.White] = append(v.Tallies[game.White], game.Tally{Key: "komi", Value: s.game.Setup().Komi})

	var count baduk.Count
	if s.game.Over() || s.dead != nil {
		count = s.count()
		v.Tallies = [2][]game.Tally{{{Key: "points", Value: count.Black}}, {{Key: "points", Value: count.White}}}
	}
	stars := starPoints(width, height)
	for p := range board.Points() {
		cell := game.Cell{Name: p.String(), Side: sideOf(board.At(p)), Owner: sideOf(count.Territory.At(p)), Star: slices.Contains(stars, p)}
		if chain, dead := s.dead[p]; dead {
			cell.Dead, cell.Chain = true, chain.String()
		}
		cell.Seki = s.settled != nil && slices.Contains(s.settled.Seki, p)
		v.Cells = append(v.Cells, cell)
	}
	return v
}

// starPoints returns the points that a board marks: the handicap points, without
// those on the sides of a small board.
func starPoints(width, height int) []baduk.Point {
	stars := baduk.MaxHandicap(width, height)
	if min(width, height) < 15 {
		stars = min(stars, 5)
	}
	points, _ := baduk.HandicapPoints(width, height, stars) // none on a tiny board
	return points
}
