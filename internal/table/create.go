package table

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/level"
	"github.com/kishi/kishi/internal/record"
	"github.com/kishi/kishi/internal/store"
)

// New describes a game to begin.
type New struct {
	Game  string     `json:"game"`
	Setup game.Setup `json:"setup"`
	// First is who starts, if not as the setup has it.
	First *game.Side `json:"first"`
	// From is a node of another game to go on from, in place of all the above.
	From *struct {
		ID   int64 `json:"id"`
		Node int   `json:"node"`
	} `json:"from"`
	// Players are as in [Play]. Without them it is a record to study.
	Players *[2]string   `json:"players"`
	Think   Milliseconds `json:"think"`
	Clock   *Clock       `json:"clock"`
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
	info := record.Info{Date: time.Now().Format(time.DateOnly)}
	var play *Play
	if n.Players != nil {
		if s.Outcome() != nil {
			return 0, refuse("error.over", "the game is already over in this position")
		}
		if play, err = h.newPlay(g, n); err != nil {
			return 0, detailed("error.setup", err)
		}
		play.Head = len(r.MainPath()) - 1
		for side, name := range n.Players {
			if info.Players[side] = name; name != "" {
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
	return h.save([]*record.Record{r}, []byte(r.SGF()), play, nil)
}

func (h *Hall) firstState(n New) (g game.Game, s game.State, err error) {
	if n.From != nil {
		err = h.With(n.From.ID, func(t *Table) error {
			g, s, err = t.StateAt(n.From.Node)
			return err
		})
		return g, s, err
	}
	if g, err = h.Game(n.Game); err != nil {
		return nil, nil, err
	}
	if s, err = g.Start(n.Setup); err == nil && n.First != nil && *n.First != s.ToMove() {
		if n.Setup, err = compose(g, n.Setup, s.View(), *n.First); err == nil {
			s, err = g.Start(n.Setup)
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

func (h *Hall) save(records []*record.Record, text []byte, play *Play, warnings []string) (int64, error) {
	id, err := h.db.Create(describe(records, play), text, warnings)
	return id, detailed("error.save", err)
}

// Import stores the games of a file or an archive as one collection. It fails
// only if none can be read: the others become warnings.
func (h *Hall) Import(name string, body io.Reader) (int64, error) {
	reader := record.Reader{Games: h.games}
	var records []*record.Record
	var text []byte
	var warnings []string
	var failure error
	more := 0
	warn := func(warning string) {
		if len(warnings) < mostWarnings {
			warnings = append(warnings, warning)
		} else {
			more++
		}
	}
	for found, err := range reader.ReadFiles(reader.Walker(nil).Unpack(cmp.Or(brief(name), "the text"), body)) {
		if err != nil {
			failure = cmp.Or(failure, err)
			warn(err.Error())
			continue
		}
		for _, warning := range found.Warnings {
			warn(found.Name() + ": " + warning)
		}
		if text = append(text, found.SGF()...); len(text) > record.MaxSize {
			return 0, detailed("error.record", fmt.Errorf("the games come to more than the limit of %d MB", record.MaxSize>>20))
		}
		records = append(records, found.Record)
	}
	if len(records) == 0 {
		return 0, detailed("error.record", cmp.Or(failure, errors.New("it holds no game record")))
	}
	if more > 0 {
		warnings = append(warnings, fmt.Sprintf("and %d more", more))
	}
	return h.save(records, text, nil, warnings)
}

// File returns the record that a node is in, in the format of an extension or else
// the game's usual one, and says what the format could not hold. An annotated file
// has only the line through the node, with its review as comments and variations.
func (t *Table) File(node int, extension string, annotated bool) (data []byte, warnings []string, err error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if !t.tree.has(node) {
		return nil, nil, store.ErrStale
	}
	index, _ := t.tree.path(node)
	r := t.tree.records[index]
	if annotated {
		if r, err = t.annotated(node); err != nil {
			return nil, nil, err
		}
	}
	data, warnings, err = record.Encode(cmp.Or(extension, r.Extension()), r)
	return data, warnings, detailed("error.format", err)
}

// Listed is one game of a collection.
type Listed struct {
	Node  int    `json:"node"`
	Index int    `json:"index"`
	Text  string `json:"text"`
}

// Records lists the first games of a collection whose number or description holds a text.
func (t *Table) Records(text string) []Listed {
	const most = 500
	t.mu.Lock()
	defer t.mu.Unlock()
	found := []Listed{}
	for i := 0; i < len(t.tree.records) && len(found) < most; i++ {
		r := t.tree.records[i]
		info := r.Info()
		parts := []string{strings.Trim(strings.Join(info.Players[:], " – "), " –"), info.Name, info.Event, info.Date, r.ResultText()}
		line := brief(strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), " · "))
		if strings.Contains(strings.ToLower(fmt.Sprint(i+1, " ", line)), strings.ToLower(text)) {
			found = append(found, Listed{t.tree.roots[i], i, line})
		}
	}
	return found
}
