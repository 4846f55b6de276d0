package analysis

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/kishi/kishi/internal/game"
)

// record is a game in little memory.
type record struct {
	game Game
	// problem allows a start that no whole game could reach.
	problem bool
	setup   game.Setup
	first   game.Side
	// infersHandicap says that Black's first stones are taken for one, as KataGo takes them.
	infersHandicap bool
	// moves has a word for each move, with a space after it: its player's letter, and then the move.
	moves     string
	moveCount int
}

func (r *record) hasOption(key string) bool {
	return slices.ContainsFunc(r.game.Info().Options, func(o game.Option) bool { return o.Key == key })
}

// hasRules reports whether the game is the one that KataGo plays, with its rules, komi and handicaps.
func (r *record) hasRules() bool { return r.hasOption("rules") }

func (r *record) start(setup game.Setup) (game.State, error) {
	if r.problem {
		return r.game.StartProblem(setup)
	}
	return r.game.Start(setup)
}

// startFrom starts a game on another board than the setup's.
func (r *record) startFrom(setup game.Setup, board game.View) (game.State, error) {
	setup, err := r.game.Compose(setup, board, r.first)
	if err != nil {
		return nil, err
	}
	return r.start(setup)
}

// movesBefore returns the moves that lead to a turn.
func (r *record) movesBefore(turn int) (moves []game.Move) {
	for _, word := range strings.Fields(r.moves)[:turn] {
		moves = append(moves, game.Move{Side: game.Side(strings.IndexByte("BW", word[0])), Text: word[1:]})
	}
	return moves
}

// stateAt replays the game up to a turn. Later moves have no say in its handicap.
func (r *record) stateAt(turn int) (game.State, error) {
	moves := r.movesBefore(turn)
	s, err := r.start(r.setup)
	if err == nil && r.infersHandicap {
		board := s.View()
		if stones := handicap(board, moves); stones > 0 {
			s, err = r.startFrom(r.setup.With("handicap", strconv.Itoa(stones)), board)
		}
	}
	if err == nil {
		err = game.GiveTurn(s, r.first)
	}
	for i := 0; i < len(moves) && err == nil; i++ {
		s, err = playTolerantly(s, moves[i])
	}
	return s, err
}

// playTolerantly makes a move, and returns the state after it, which may be s. As KataGo does, it lets
// a record retake a ko, repeat a position or give up a chain by suicide, whatever the rules.
func playTolerantly(s game.State, m game.Move) (game.State, error) {
	if err := game.GiveTurn(s, m.Side); err != nil {
		return nil, err
	}
	err := s.Play(m.Text)
	forcer, canForce := s.(game.MoveForcer)
	if err == nil || !canForce {
		return s, err
	}

	// Without the game's history a repetition is legal, and playing it bans the next retaking.
	forgetful := forcer.Force(game.Pass)
	if forgetful.GiveTurn(m.Side) && forgetful.Play(m.Text) == nil {
		return forgetful, nil
	}
	// A move on a stone, or the suicide of one alone, would change nothing.
	forced := forcer.Force(m.Text)
	sameStone := func(a, b game.Cell) bool { return a.Side == b.Side }
	if slices.EqualFunc(s.View().Cells, forced.View().Cells, sameStone) {
		return nil, err
	}
	return forced, nil
}

// read reads and checks the game of a query, and returns its first board.
func (r *record) read(f *fields) *board {
	// Step 1. Read the board and the rules.
	r.readSetup(f)
	if f.fault != nil {
		return nil
	}
	start, err := r.start(r.setup)
	if err != nil {
		field := "boardXSize"
		if f.has("position") {
			field = "position"
		}
		f.fail(field, "%v", err)
		return nil
	}
	b := newBoard(r.game, start.View())

	// Step 2. Read the stones and the moves, and see who begins.
	var stones []game.Move
	if b.hasVertices() {
		stones = b.readMoves(f, "initialStones")
	}
	moves := b.readMoves(f, "moves")
	if f.fault != nil {
		return nil
	}
	b.place(f, stones)
	r.first = r.readFirstPlayer(f, start, b, moves)
	r.infersHandicap = r.hasRules() && !f.has("position")
	if len(stones) > 0 {
		start, err = r.startFrom(r.setup, b.View)
		if err != nil {
			f.fail("initialStones", "%v", err)
			return nil
		}
		r.setup = start.Setup()
	}

	// Step 3. Play the moves, so that a query with an illegal one is refused whole.
	if f.fault == nil {
		r.play(f, start, moves)
	}
	return b
}

const minBoardSize, maxBoardSize = 2, 25

func (r *record) readSetup(f *fields) {
	sizeMessage := fmt.Sprintf("Must provide an integer from %d to %d", minBoardSize, maxBoardSize)
	r.setup = game.Setup{}
	var position string
	if f.read("position", &position, "Must be a position in the game's notation") {
		r.setup["position"] = position
	} else if r.hasRules() {
		f.require("boardXSize", sizeMessage)
		f.require("boardYSize", sizeMessage)
		f.require("moves", "Must specify an array of [player,location] pairs")
		f.require("rules", rulesMessage)
	}

	if r.hasOption("size") && (f.has("boardXSize") || f.has("boardYSize")) {
		var width, height int
		f.require("boardXSize", sizeMessage)
		f.require("boardYSize", sizeMessage)
		number(f, "boardXSize", &width, minBoardSize, maxBoardSize)
		number(f, "boardYSize", &height, minBoardSize, maxBoardSize)
		r.setup["size"] = strconv.Itoa(width)
		if width != height {
			r.setup["size"] += "x" + strconv.Itoa(height)
		}
	}
	if r.hasRules() {
		readRules(f, r.setup)
	}
}

// readFirstPlayer returns the side to move at turn 0.
func (r *record) readFirstPlayer(f *fields, start game.State, b *board, moves []game.Move) game.Side {
	var name string
	switch {
	case f.read("initialPlayer", &name, `Must be "b" or "w"`):
		return f.player("initialPlayer", name)
	case f.has("position"):
		return start.ToMove()
	case b.hasVertices() && len(moves) > 0 && moves[0].Side != game.Nobody:
		return moves[0].Side
	case r.hasRules() && handicap(b.View, nil) > 0:
		return game.White
	}
	return start.ToMove()
}

// play checks the moves, and keeps them. One that names no player is by the side to move.
func (r *record) play(f *fields, s game.State, moves []game.Move) {
	err := game.GiveTurn(s, r.first)
	if err != nil {
		f.fail("initialPlayer", "%v", err)
		return
	}

	var words []byte
	for i, m := range moves {
		if m.Side == game.Nobody {
			m.Side = s.ToMove()
		}
		s, err = playTolerantly(s, m)
		if err != nil {
			f.fail("moves", "Illegal move %d: %.40s", i, m.Text)
			return
		}
		words = append(words, playerName(m.Side)+m.Text+" "...)
	}
	r.moves = string(words)
	r.moveCount = len(moves)
}
