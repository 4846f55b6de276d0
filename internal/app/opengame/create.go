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
	"github.com/kishi/kishi/internal/play/player"
	"github.com/kishi/kishi/internal/play/review"
	"github.com/kishi/kishi/internal/records/record"
	"github.com/kishi/kishi/sgf"
)

// NewGame describes a game to begin.
type NewGame struct {
	Game  string     `json:"game"`
	Setup game.Setup `json:"setup"`
	// First is who starts, if not as the setup has it.
	First *game.Side `json:"first"`
	// From is a node of another game to go on from, in place of all the above.
	From *NodeRef `json:"from"`
	// Notes is a node of another game, whose comment and marks the first position gets.
	Notes *NodeRef `json:"notes"`
	// Players are as in [PlayState]. Without them it is a record to study.
	Players *[2]string   `json:"players"`
	Think   Milliseconds `json:"think"`
	Clock   *Clock       `json:"clock"`
	// StopAt is as in [Teaching].
	StopAt review.Grade `json:"stop_at,omitempty"`
}

// NodeRef is a node of a stored game.
type NodeRef struct {
	ID   int64 `json:"id"`
	Node int   `json:"node"`
}

const (
	defaultThinkTime Milliseconds = 2000
	maxThinkTime     Milliseconds = 10 * 60 * 1000
)

// FindGame returns the game that has a name.
func (m *Manager) FindGame(name string) (game.Game, error) {
	i := slices.IndexFunc(m.games, func(g game.Game) bool { return g.Info().Name == name })
	if i < 0 {
		return nil, withDetail("error.setup", fmt.Errorf("there is no game %.40q", name))
	}
	return m.games[i], nil
}

// Create stores a new game, and returns its id.
func (m *Manager) Create(n NewGame) (int64, error) {
	g, s, err := m.initialState(n)
	if err != nil {
		return 0, err
	}
	r := record.FromState(g, s)
	if _, counted := s.(game.TerritoryScorer); counted {
		r.SetResult(nil) // nobody has marked the dead stones
	}
	if n.Notes != nil {
		err := m.With(n.Notes.ID, func(og *Game) error { return og.copyNotes(n.Notes.Node, r.Root) })
		if err != nil {
			return 0, err
		}
	}

	info := record.Info{Date: time.Now().Format(time.DateOnly)}
	if n.Players == nil {
		r.SetInfo(info)
		return m.save(r, nil)
	}

	if s.Outcome() != nil {
		return 0, userError("error.over", "the game is already over in this position")
	}
	play, err := m.newPlay(g, n)
	if err != nil {
		return 0, withDetail("error.setup", err)
	}
	play.Head = len(r.MainPath()) - 1
	for side, engine := range n.Players {
		info.Players[side], info.Ranks[side] = m.playerName(g, engine)
	}
	if n.Clock != nil {
		n.Clock.writeControl(r.Root)
	}
	r.SetInfo(info)
	return m.save(r, play)
}

// playerName returns the name and the rank that a record gives an engine. A person has neither.
func (m *Manager) playerName(g game.Game, engine string) (name, rank string) {
	spec, builtIn := m.levelOf(g, engine)
	switch {
	case !builtIn:
		return engine, ""
	case spec.Rank > 0:
		return "Kishi", spec.Rank.String()
	}
	return fmt.Sprint("Kishi level ", spec.Level), ""
}

// levelOf returns the level or the rank that an engine is, unless an outside engine has its name.
func (m *Manager) levelOf(g game.Game, engine string) (player.Spec, bool) {
	if slices.Contains(m.engines.Outside(g), engine) {
		return player.Spec{}, false
	}
	return player.ParseLevel(engine)
}

// noteIDs are the properties that say something about a position: its comment, name and marks.
var noteIDs = strings.Fields("C N CR SQ TR MA M SL DD LB L AR LN")

func (og *Game) copyNotes(node int, to *sgf.Node) error {
	og.mu.Lock()
	defer og.mu.Unlock()
	if err := og.openNode(node); err != nil {
		return err
	}
	for _, p := range og.tree.node(node).Properties {
		if slices.Contains(noteIDs, p.ID) {
			to.Properties = append(to.Properties, p)
		}
	}
	return nil
}

func (m *Manager) initialState(n NewGame) (g game.Game, s game.State, err error) {
	if n.From != nil {
		err = m.With(n.From.ID, func(og *Game) error {
			g, s, err = og.StateAt(n.From.Node)
			return err
		})
		return g, s, err
	}
	g, err = m.FindGame(n.Game)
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
	return g, s, withDetail("error.setup", err)
}

func (m *Manager) newPlay(g game.Game, n NewGame) (*PlayState, error) {
	p := &PlayState{
		Players: *n.Players,
		Think:   cmp.Or(n.Think, defaultThinkTime),
		Seed:    rand.Uint32(),
		Phase:   Playing,
	}
	p.StopAt = n.StopAt
	if err := p.checkTeaching(); err != nil {
		return nil, err
	}
	if n.From == nil && n.Setup["position"] == "" {
		p.Conditions = &Conditions{Setup: n.Setup, First: n.First, Clock: n.Clock}
	}
	if p.Think < 0 || p.Think > maxThinkTime {
		return nil, errors.New("an engine may think for up to ten minutes a move")
	}
	for _, engine := range p.Players {
		if err := m.engines.Check(g, engine); err != nil {
			return nil, err
		}
	}

	if n.Clock == nil {
		return p, nil
	}
	p.Clocks = &[2]Clock{*n.Clock, *n.Clock}
	return p, n.Clock.check()
}

func (m *Manager) save(r *record.Record, play *PlayState) (int64, error) {
	id, err := m.db.Create(listEntry(r, 1, play), []byte(r.SGF()), nil)
	return id, withDetail("error.save", err)
}

// SetupFromEditor returns the setup of a position that was arranged from a node's. A view
// with tallies keeps the node's, such as its prisoners.
func (og *Game) SetupFromEditor(node int, v game.View, toMove game.Side) (game.Setup, error) {
	g, s, err := og.StateAt(node)
	if err != nil {
		return nil, err
	}
	if len(v.Tallies[game.Black])+len(v.Tallies[game.White]) > 0 {
		v.Tallies = describeUncounted(s).View.Tallies // a count's tallies would be its points
	}
	setup, err := compose(g, s.Setup(), v, toMove)
	return setup, withDetail("editor.invalid."+v.Style, err)
}

func compose(g game.Game, base game.Setup, v game.View, toMove game.Side) (game.Setup, error) {
	setup, err := g.Compose(base, v, toMove)
	if err == nil {
		_, err = Start(g, setup)
	}
	return setup, err
}
