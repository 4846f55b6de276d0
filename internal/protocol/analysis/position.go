package analysis

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/game/katarules"
)

// record is a game in little memory.
type record struct {
	game Game
	// problem allows a start that no whole game could reach.
	problem bool
	setup   game.Setup
	first   game.Side
	// moves has a word for each move, with a space after it: its player's letter, and then the move.
	moves     string
	moveCount int
}

func (r *record) hasOption(key string) bool {
	return slices.ContainsFunc(r.game.Info().Options, func(o game.Option) bool { return o.Key == key })
}

// hasRules reports whether the game is the one that KataGo plays, with its rules, komi and handicaps.
func (r *record) hasRules() bool { return r.hasOption("rules") }

func (r *record) start() (game.State, error) {
	if r.problem {
		return r.game.StartProblem(r.setup)
	}
	return r.game.Start(r.setup)
}

// stateAt replays the game up to a turn.
func (r *record) stateAt(turn int) (game.State, error) {
	s, err := r.start()
	if err != nil {
		return nil, err
	}
	err = game.GiveTurn(s, r.first)
	for word := range strings.FieldsSeq(r.moves) {
		if turn == 0 || err != nil {
			break
		}
		turn--
		s, err = playTolerantly(s, game.Move{Side: game.Side(strings.IndexByte("BW", word[0])), Text: word[1:]})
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
	// What is left is a move on a stone, or the suicide of one alone.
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
	start, err := r.start()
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
	start, err = r.compose(start, b, len(stones) > 0, moves)
	if err != nil {
		f.fail("initialStones", "%v", err)
	}

	// Step 3. Play the moves, so that a query with an illegal one is refused whole.
	if f.fault == nil {
		r.play(f, start, moves)
	}
	return b
}

const (
	minBoardSize, maxBoardSize = 2, 25
	maxKomi                    = 400
)

func (r *record) readSetup(f *fields) {
	const rulesMessage = `Must specify rules string, such as "chinese" or "tromp-taylor", ` +
		"or a JSON object with detailed rules parameters."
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
		r.readRules(f, rulesMessage)
	}
}

func (r *record) readRules(f *fields, message string) {
	var given any = "chinese"
	f.read("rules", &given, message)
	text, isText := given.(string)
	if object, isObject := given.(map[string]any); isObject {
		if komi, hasKomi := object["komi"].(float64); hasKomi {
			r.setKomi(f, komi)
			delete(object, "komi")
		}
		encoded, _ := json.Marshal(object) // it was JSON
		text = string(encoded)
	} else if !isText {
		f.fail("rules", "%s", message)
	}
	rules, err := katarules.Parse(text)
	if err != nil {
		f.fail("rules", "Could not parse rules: %.200s", text)
	}

	var bonus string
	if f.read("whiteHandicapBonus", &bonus, "Must be a string") {
		rules, err = rules.With("whiteHandicapBonus", bonus)
		if err != nil {
			f.fail("whiteHandicapBonus", "%v", err)
		}
	}
	r.setup["rules"] = rules.String()

	var komi float64
	if f.read("komi", &komi, komiMessage) {
		r.setKomi(f, komi)
	}
}

const komiMessage = "Must be a integer or half-integer from -400.0 to 400.0"

func (r *record) setKomi(f *fields, komi float64) {
	if math.Abs(komi) > maxKomi || math.Mod(komi, 0.5) != 0 {
		f.fail("komi", komiMessage)
	}
	r.setup["komi"] = strconv.FormatFloat(komi, 'f', -1, 64)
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
	case r.hasRules() && b.handicap(nil) > 0:
		return game.White
	}
	return start.ToMove()
}

// compose makes the setup that of the board, if stones have been put there or the moves begin with a handicap.
// It returns the game's start, which is otherwise the one given.
func (r *record) compose(start game.State, b *board, hasStones bool, moves []game.Move) (_ game.State, err error) {
	handicap := 0
	if r.hasRules() && r.setup["position"] == "" {
		handicap = b.handicap(moves)
	}
	if handicap > 0 {
		// The usual komi of the rules holds, which a handicap would change.
		usual, err := r.game.Game.(game.GTPGame).GTPStart(r.setup)
		if err != nil {
			return nil, err
		}
		r.setup["komi"] = usual.Komi
		r.setup["handicap"] = strconv.Itoa(handicap)
	}
	if !hasStones && handicap == 0 {
		return start, nil
	}
	r.setup, err = r.game.Compose(r.setup, b.View, r.first)
	if err != nil {
		return nil, err
	}
	return r.start()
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
