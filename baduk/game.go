package baduk

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
)

// Setup is how a game begins.
type Setup struct {
	Board Board // with any handicap stones already on it
	First Color // who moves first
	Rules Rules
	Komi  float64 // points given to White
	// Handicap is the number of Black's stones that count as handicap.
	Handicap int
	// Prisoners has the stones that each colour has already captured, in a game taken up midway.
	Prisoners [3]int
}

// MaxKomi bounds komi either way. It is more than any board has points.
const MaxKomi = 1000

// The reasons that a move is illegal. [Game.Play] wraps them.
var (
	ErrOffBoard = errors.New("the point is off the board")
	ErrOccupied = errors.New("the point is occupied")
	ErrSuicide  = errors.New("it is suicide")
	ErrKo       = errors.New("it retakes a ko at once")
	ErrSuperko  = errors.New("it repeats an earlier position")
)

// Game is a board with the moves that led to it. As in GTP and SGF, either side
// may move at any time, and play may go on after two passes.
//
// A Game is not safe for concurrent use, not even by [Game.Check] alone.
type Game struct {
	setup     Setup
	board     Board
	history   []turn
	captured  []Point // the stones that each turn removed, in order
	prisoners [3]int  // by captor
	// seen counts the situations so far, when the rules have superko.
	seen map[situation]int
}

type turn struct {
	Move
	keyBefore     uint64
	firstCaptured int32 // index into Game.captured
	suicide       bool
}

// situation is a board, with the side to move if the ko rule looks at that.
type situation struct {
	key    uint64
	toMove Color
}

// NewGame starts a game. It refuses a board on which a chain has no liberty.
func NewGame(setup Setup) (*Game, error) {
	switch {
	case setup.Board.width == 0:
		return nil, errors.New("the setup has no board")
	case setup.First != Black && setup.First != White:
		return nil, errors.New("the first player must be black or white")
	case !(math.Abs(setup.Komi) <= MaxKomi):
		return nil, fmt.Errorf("komi must be between %d and %d, not %v", -MaxKomi, MaxKomi, setup.Komi)
	case setup.Handicap < 0 || setup.Handicap >= MaxSize*MaxSize:
		return nil, fmt.Errorf("a handicap of %d stones is impossible", setup.Handicap)
	}
	if stones := setup.Board.withoutLiberties(); len(stones) > 0 {
		return nil, fmt.Errorf("the %v chain at %v has no liberty", setup.Board.At(stones[0]), stones[0])
	}
	g := &Game{setup: setup, board: setup.Board, prisoners: setup.Prisoners}
	if setup.Rules.Ko != SimpleKo {
		g.seen = map[situation]int{g.situation(): 1}
	}
	return g, nil
}

// Clone returns an independent copy.
func (g *Game) Clone() *Game {
	clone := *g
	clone.history = slices.Clone(g.history)
	clone.captured = slices.Clone(g.captured)
	clone.seen = maps.Clone(g.seen)
	return &clone
}

// Setup returns how the game began.
func (g *Game) Setup() Setup { return g.setup }

// Board returns the current board.
func (g *Game) Board() Board { return g.board }

// Prisoners returns how many stones c has captured.
func (g *Game) Prisoners(c Color) int { return g.prisoners[c] }

// Moves returns the moves played.
func (g *Game) Moves() []Move {
	moves := make([]Move, len(g.history))
	for i, t := range g.history {
		moves[i] = t.Move
	}
	return moves
}

// ToMove returns the opponent of whoever moved last.
func (g *Game) ToMove() Color {
	if n := len(g.history); n > 0 {
		return g.history[n-1].Color.Other()
	}
	return g.setup.First
}

// Over reports whether the last two moves were a pass by each side.
func (g *Game) Over() bool {
	n := len(g.history)
	return n >= 2 && g.history[n-1].Point == Pass && g.history[n-2].Move == Move{g.ToMove(), Pass}
}

// Check returns what [Game.Play] would, without playing.
func (g *Game) Check(m Move) error {
	err := g.Play(m)
	if err == nil {
		g.Undo()
	}
	return err
}

// Play plays m, or says which rule it breaks and leaves the game as it was.
func (g *Game) Play(m Move) error {
	if err := g.play(m); err != nil {
		return fmt.Errorf("illegal move %v: %w", m, err)
	}
	return nil
}

func (g *Game) play(m Move) error {
	t := turn{Move: m, keyBefore: g.board.key, firstCaptured: int32(len(g.captured))}
	switch {
	case m.Color != Black && m.Color != White:
		return errors.New("only black and white can move")
	case m.Point == Pass:
	case !g.board.Contains(m.Point):
		return ErrOffBoard
	case g.board.At(m.Point) != Empty:
		return ErrOccupied
	default:
		g.captured, t.suicide = g.board.place(g.captured, m)
	}
	captured := len(g.captured) - int(t.firstCaptured)
	if cap(g.history) == 0 {
		g.history = make([]turn, 0, 128) // growing from nothing slows the replay of records
	}
	g.history = append(g.history, t)
	g.prisoners[t.captor()] += captured
	repeated := false
	if g.seen != nil {
		g.seen[g.situation()]++
		repeated = g.seen[g.situation()] > 1
	}

	var err error
	switch n := len(g.history); {
	case m.Point == Pass:
	case t.suicide && (captured == 1 || !g.setup.Rules.Suicide):
		err = ErrSuicide
	case captured == 1 && n >= 2 && g.board.key == g.history[n-2].keyBefore:
		err = ErrKo
	case repeated:
		err = ErrSuperko
	}
	if err != nil {
		g.Undo()
	}
	return err
}

func (t turn) captor() Color {
	if t.suicide {
		return t.Color.Other()
	}
	return t.Color
}

func (g *Game) situation() situation {
	if g.setup.Rules.Ko == SituationalSuperko {
		return situation{g.board.key, g.ToMove()}
	}
	return situation{key: g.board.key}
}

// Undo takes back the last move, and reports whether there was one.
func (g *Game) Undo() bool {
	n := len(g.history) - 1
	if n < 0 {
		return false
	}
	if g.seen != nil {
		s := g.situation()
		g.seen[s]--
		if g.seen[s] == 0 {
			delete(g.seen, s)
		}
	}

	t := g.history[n]
	for _, p := range g.captured[t.firstCaptured:] {
		g.board.set(p, t.captor().Other())
		g.prisoners[t.captor()]--
	}
	if t.Point != Pass {
		g.board.set(t.Point, Empty)
	}
	g.history = g.history[:n]
	g.captured = g.captured[:t.firstCaptured]
	return true
}
