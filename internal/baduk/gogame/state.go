package gogame

import (
	"errors"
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
	// scored is the count that goes with the dead stones, once they are marked.
	scored *scoring.Result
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
	s.positionChanged()
	return nil
}

func (s *state) Undo() bool {
	if !s.game.Undo() {
		return false
	}
	s.positionChanged()
	return true
}

// positionChanged takes the turn from the game, and drops the marks of dead stones.
func (s *state) positionChanged() {
	s.toMove = s.game.ToMove()
	s.dead, s.scored = nil, nil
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
	scored, err := scoring.Count(s.game, scoring.Next(s.game, s.toMove), points)
	if err != nil {
		return err
	}
	s.scored = &scored

	board := s.game.Board()
	s.dead = map[baduk.Point]baduk.Point{}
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
	if s.scored != nil {
		return s.scored.Count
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
	komi := game.Tally{Key: "komi", Value: s.game.Setup().Komi}
	v.Tallies[game.White] = append(v.Tallies[game.White], komi)

	var count baduk.Count
	if s.game.Over() || s.dead != nil {
		count = s.count()
		v.Tallies = [2][]game.Tally{{{Key: "points", Value: count.Black}}, {{Key: "points", Value: count.White}}}
	}
	stars := starPoints(width, height)
	for p := range board.Points() {
		cell := game.Cell{
			Name:  p.String(),
			Side:  sideOf(board.At(p)),
			Owner: sideOf(count.Territory.At(p)),
			Star:  slices.Contains(stars, p),
		}
		if chain, dead := s.dead[p]; dead {
			cell.Dead = true
			cell.Chain = chain.String()
		}
		cell.Seki = s.scored != nil && slices.Contains(s.scored.Seki, p)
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

var ruleKeys = game.RuleKeys{
	baduk.ErrOccupied: "occupied",
	baduk.ErrSuicide:  "suicide",
	baduk.ErrKo:       "ko",
	baduk.ErrSuperko:  "superko",
}

// WhyIllegal implements [game.State].
func (s *state) WhyIllegal(move string) string {
	p, err := baduk.ParsePoint(move)
	if err != nil {
		return ""
	}
	return ruleKeys.Of(s.game.Check(baduk.Move{Color: s.toMove, Point: p}))
}

// Barred implements [game.State].
func (s *state) Barred() (barred []string) {
	board := s.game.Board()
	for p := range board.Points() {
		err := s.game.Check(baduk.Move{Color: s.toMove, Point: p})
		if errors.Is(err, baduk.ErrKo) || errors.Is(err, baduk.ErrSuperko) {
			barred = append(barred, p.String())
		}
	}
	return barred
}

// AllAlive implements [game.TerritoryScorer].
func (s *state) AllAlive() bool { return s.game.Setup().Rules.AllAlive }

// FreeToCapture implements [game.TerritoryScorer].
func (s *state) FreeToCapture() bool { return s.game.Setup().Rules.Scoring == baduk.Area }

func (s *state) prisoners() [3]int {
	return [3]int{baduk.Black: s.game.Prisoners(baduk.Black), baduk.White: s.game.Prisoners(baduk.White)}
}

// Force implements [game.MoveForcer]. A ko is retaken and a suicide is carried out.
// A move on a stone or off the board only uses up the turn.
func (s *state) Force(move string) game.State {
	setup := s.game.Setup()
	setup.Board = s.game.Board()
	setup.First = s.toMove.Other()
	setup.Prisoners = s.prisoners()
	p, err := baduk.ParsePoint(move)
	if err == nil && setup.Board.Contains(p) && setup.Board.At(p) == baduk.Empty {
		_ = setup.Board.Set(p, s.toMove) // p is on the board
		for _, captor := range [...]baduk.Color{s.toMove, s.toMove.Other()} {
			setup.Prisoners[captor] += len(setup.Board.RemoveSmothered(captor.Other()))
		}
	}
	return stateAt(setup)
}

// stateAt starts a game from a setup that is known to be sound.
func stateAt(setup baduk.Setup) *state {
	g, err := baduk.NewGame(setup)
	if err != nil {
		panic(err)
	}
	text := game.Setup{
		"position": formatPosition(setup.Board, setup.First),
		"rules":    setup.Rules.String(),
		"komi":     strconv.FormatFloat(setup.Komi, 'f', -1, 64),
	}
	if setup.Handicap > 1 {
		text["handicap"] = strconv.Itoa(setup.Handicap)
	}
	if taken := setup.Prisoners; taken != [3]int{} {
		text["captured"] = formatPrisoners(taken)
	}
	return &state{setup: text, game: g, toMove: setup.First}
}
