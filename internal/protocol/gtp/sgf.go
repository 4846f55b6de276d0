package gtp

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/records/record"
	"github.com/kishi/kishi/internal/records/source"
	"github.com/kishi/kishi/internal/system/disk"
)

// fileName joins the words of a path. The specification allows no spaces in one, but
// GoGui sends them, within quotes.
func fileName(args []string) string { return strings.Trim(strings.Join(args, " "), `"`) }

// loadSGF reads "FILE [MOVE]", and replays the main line of the file's first game up
// to the position before that move. After an error nothing has changed.
func (s *session) loadSGF(args []string) (string, error) {
	before := math.MaxInt
	if n, err := strconv.Atoi(args[len(args)-1]); err == nil && len(args) > 1 {
		if n < 0 {
			return "", errSyntax
		}
		before = n
		args = args[:len(args)-1]
	}
	r, err := s.readRecord(fileName(args))
	if err == nil {
		err = s.loadMainLine(r, before)
	}
	if err != nil {
		return "", s.fail("cannot load file", err)
	}
	return "", nil
}

func (s *session) readRecord(path string) (*record.Record, error) {
	if path == source.Stdin {
		return nil, errors.New("standard input is taken by the commands")
	}
	reader := record.Reader{Games: []game.Game{s.Game}}
	for found, err := range reader.Walk(nil, path) {
		return found.Record, err
	}
	return nil, fmt.Errorf("%s holds no game", path)
}

// loadMainLine makes a record the game in progress, and keeps its size and komi for games to come.
func (s *session) loadMainLine(r *record.Record, before int) error {
	loaded := *s // a copy, so that an error changes nothing
	loaded.segments = nil
	cursor := r.Cursor()
	for _, node := range r.MainPath() {
		move, hasMove := r.Move(node)
		if hasMove && cursor.Moves()+1 >= before {
			setup, _ := record.SplitMove(node)
			_ = cursor.Enter(setup)                      // what is at fault is left out
			_ = game.GiveTurn(cursor.State(), move.Side) // or else the game's own turn stands
			break
		}
		state := cursor.State()
		err := cursor.Enter(node)
		if errors.Is(err, record.ErrUnreached) {
			return fmt.Errorf("move %d: %w", cursor.Moves(), err)
		}
		if err != nil {
			fmt.Fprintf(s.Log, "move %d: %v\n", cursor.Moves(), err)
		}
		// The cursor begins a new state after an illegal move, and after setup stones.
		restarted := state != cursor.State()
		if restarted && hasMove && err != nil {
			loaded.segments = append(loaded.segments, segment{State: state, forced: move})
		} else if restarted {
			loaded.segments = nil // stones that are set up cannot be taken back
		}
	}
	loaded.state = cursor.State()

	view := loaded.state.View()
	size := strconv.Itoa(len(view.Columns))
	if len(view.Rows) != len(view.Columns) {
		size += "x" + strconv.Itoa(len(view.Rows))
	}
	loaded.Setup = s.Setup.With("size", size)
	if s.hasOption("komi") {
		loaded.Setup["komi"] = loaded.state.Setup()["komi"]
	}
	// Rules that the controller has named hold where the record names none.
	if _, named := r.Root.Get("RU"); !named && s.Setup["rules"] != "" {
		if err := loaded.changeSetting("rules", s.Setup["rules"]); err != nil {
			return err
		}
	}
	s.newGame(loaded.state)
	s.Setup = loaded.Setup
	s.segments = loaded.segments
	return nil
}

// printSGF answers with the game as SGF, or writes that to a file.
func (s *session) printSGF(args []string) (string, error) {
	state, err := s.scoredIfOver()
	if err != nil {
		return "", err
	}
	start, err := s.Game.Start(s.inferSetup(s.history()))
	if err != nil {
		return "", err
	}
	r := record.FromState(s.Game, start)
	node := r.Root
	for _, move := range s.history() {
		node = r.Add(node, move)
	}
	r.SetResult(state.Outcome())
	if path := fileName(args); path != "" && path != "-" {
		files := cmp.Or(s.Files, new(disk.Outputs))
		if err := files.WriteFile(path, []byte(r.SGF())); err != nil {
			return "", s.fail("cannot write file", err)
		}
		return "", nil
	}
	return r.SGF(), nil
}
