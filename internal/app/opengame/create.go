package opengame

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/play/level"
	"github.com/kishi/kishi/internal/records/record"
	"github.com/kishi/kishi/sgf"
)

// New describes a game to begin.
type New struct {
	Game  string     `json:"game"`
	Setup game.Setup `json:"setup"`
	// First is who starts, if not as the setup has it.
	First *game.Side `json:"first"`
	// From is a node of another game to go on from, in place of all the above.
	From *Place `json:"from"`
	// Notes is a node of another game, whose comment and marks the first position gets.
	Notes *Place `json:"notes"`
	// Players are as in [Play]. Without them it is a record to study.
	Players *[2]string   `json:"players"`
	Think   Milliseconds `json:"think"`
	Clock   *Clock       `json:"clock"`
}

// Place is a node of a stored game.
type Place struct {
	ID   int64 `json:"id"`
	Node int   `json:"node"`
}

const usualThink = 2000

// Game returns the game that has a name.
func (h *Hall) Game(name string) (game.Game, error) {
	i := slices.IndexFunc(h.games, func(g game.Game) bool { return g.Info().Name == name })
	if i < 0 {
		return nil, detailed("error.setup", fmt.Errorf("there is no game %.40q", name))
	}
	return h.games[i], nil
}

// Create stores a new game, and returns its id.
func (h *Hall) Create(n New) (int64, error) {
	g, s, err := h.firstState(n)
	if err != nil {
		return 0, err
	}
	r := record.FromState(g, s)
	if _, counted := s.(game.TerritoryScorer); counted {
		r.SetResult(nil) // nobody has marked the dead stones
	}
	if n.Notes != nil {
		err := h.With(n.Notes.ID, func(t *Table) error { return t.copyNotes(n.Notes.Node, r.Root) })
		if err != nil {
			return 0, err
		}
	}
	info := record.Info{Date: time.Now().Format(time.DateOnly)}
	var play *Play
	if n.Players != nil {
		if s.Outcome() != nil {
			return 0, refuse("error.over", "the game is already over in this position")
		}
		play, err = h.newPlay(g, n)
		if err != nil {
			return 0, detailed("error.setup", err)
		}
		play.Head = len(r.MainPath()) - 1
		for side, name := range n.Players {
			info.Players[side] = name
			if name != "" {
				if number, ok := level.Parse(name); ok {
					info.Players[side] = fmt.Sprint("Kishi level ", number)
				}
			}
		}
		if n.Clock != nil {
			n.Clock.writeControl(r.Root)
		}
	}
	r.SetInfo(info)
	return h.save(r, play)
}

// noteIDs are the properties that say something about a position: its comment, name and marks.
var noteIDs = strings.Fields("C N CR SQ TR MA M SL DD LB L AR LN")

func (t *Table) copyNotes(node int, to *sgf.Node) error {
	t.mu.Lock()
	defer t.mu.Unlock()
	if err := t.reach(node); err != nil {
		return err
	}
	for _, p := range t.tree.node(node).Properties {
		if slices.Contains(noteIDs, p.ID) {
			to.Properties = append(to.Properties, p)
		}
	}
	return nil
}

func (h *Hall) firstState(n New) (g game.Game, s game.State, err error) {
	if n.From != nil {
		err = h.With(n.From.ID, func(t *Table) error {
			g, s, err = t.StateAt(n.From.Node)
			return err
		})
		return g, s, err
	}
	g, err = h.Game(n.Game)
	if err != nil {
		return nil, nil, err
	}
	s, err = Start(g, n.Setup)
	if err == nil && n.First != nil && *n.First != s.ToMove() {
		n.Setup, err = compose(g, n.Setup, s.View(), *n.First)
		if err == nil {
			s, err = Start(g, n.Setup)
		}
	}
	return g, s, detailed("error.setup", err)
}

func (h *Hall) newPlay(g game.Game, n New) (*Play, error) {
	p := &Play{Players: *n.Players, Think: cmp.Or(n.Think, usualThink), Seed: rand.Uint32(), Phase: Playing}
	err := cmp.Or(h.engines.Check(g, p.Players[game.Black]), h.engines.Check(g, p.Players[game.White]))
	if p.Think < 0 || p.Think.duration() > 10*time.Minute || p.Think > longestTime {
		err = errors.New("an engine may think for up to ten minutes a move")
	}
	if n.Clock != nil {
		p.Clocks, err = &[2]Clock{*n.Clock, *n.Clock}, cmp.Or(err, n.Clock.check())
	}
	return p, err
}

func (h *Hall) save(r *record.Record, play *Play) (int64, error) {
	id, err := h.db.Create(describe(r, 1, play), []byte(r.SGF()), nil)
	return id, detailed("error.save", err)
}
