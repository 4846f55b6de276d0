package opengame

import (
	"context"
	"errors"
	"maps"
	"slices"

	"golang.org/x/text/width"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/records/record"
)

// Position is all that a page needs to draw a state and offer its moves.
type Position struct {
	Position string        `json:"position"`
	ToMove   game.Side     `json:"to_play"`
	Last     string        `json:"last,omitempty"`
	Legal    []string      `json:"legal"`
	Barred   []string      `json:"barred,omitempty"`
	Outcome  *game.Outcome `json:"outcome,omitempty"`
	View     game.View     `json:"view"`
	// Overlays lists those on offer, and Signs draws those asked for.
	Overlays []string    `json:"overlays,omitempty"`
	Signs    []game.Sign `json:"signs,omitempty"`
	// Countable says that the result depends on dead stones.
	Countable bool `json:"countable,omitempty"`
}

// Describe returns the position of a state, with some of its overlays.
func Describe(s game.State, overlays []string) Position {
	p := Position{Position: s.Position(), ToMove: s.ToMove(), Legal: append([]string{}, s.Legal()...), Outcome: s.Outcome(), View: s.View()}
	_, p.Countable = s.(game.TerritoryScorer)
	if moves := s.Moves(); len(moves) > 0 {
		p.Last = moves[len(moves)-1].Text
	}
	if p.Outcome == nil {
		p.Barred = s.Barred()
	}
	for _, overlay := range s.Overlays() {
		p.Overlays = append(p.Overlays, overlay.Key)
		if slices.Contains(overlays, overlay.Key) {
			p.Signs = append(p.Signs, overlay.Signs()...)
		}
	}
	return p
}

// uncounted removes a count for which nobody has marked the dead stones.
func (p *Position) uncounted(s game.State) {
	if p.Countable && p.Outcome != nil {
		before := s.Clone()
		for before.Outcome() != nil && before.Undo() { // only passes are taken back
		}
		p.Outcome, p.View = nil, before.View()
	}
}

// Start returns the state at a setup, which may be that of a problem.
func Start(g game.Game, setup game.Setup) (game.State, error) {
	setup = maps.Clone(setup)
	for key, value := range setup {
		setup[key] = width.Fold.String(value) // an input method may type full-width digits
	}
	return g.StartProblem(setup)
}

// Portable returns a text that opens as the same game: the position in the game's own
// notation if that says everything, and otherwise SGF, which has such things as the komi.
func Portable(g game.Game, s game.State) string {
	whole := record.FromState(g, s).SGF()
	bare, err := Start(g, game.Setup{"position": s.Position()})
	if err == nil && record.FromState(g, bare).SGF() == whole {
		return s.Position()
	}
	return whole
}

// Move plays a move, or returns a [Refusal] that names the rule it breaks.
func Move(s game.State, move string) error {
	move = width.Fold.String(move)
	err := s.Play(move)
	if err == nil {
		return nil
	}
	if rule := s.WhyIllegal(move); rule != "" {
		return &Refusal{Key: "illegal." + rule, Err: err}
	}
	return &Refusal{Key: "illegal.other", Err: err}
}

// longestVariation is more moves than a page plays out.
const longestVariation = 64

// Variation returns the position after each of some moves from a node. An engine's
// line may run into a rule that its search ignores, and is then cut short.
func (t *Table) Variation(node int, moves []string) ([]Position, error) {
	_, s, err := t.StateAt(node)
	positions := []Position{}
	for i := 0; err == nil && i < min(len(moves), longestVariation); i++ {
		err = Move(s, moves[i])
		if err == nil {
			p := Describe(s, nil)
			p.uncounted(s)
			positions = append(positions, p)
		} else if i > 0 {
			return positions, nil
		}
	}
	return positions, err
}

// Count scores a node as it stands. If no dead stones are given they are those that the
// players agreed on, or else the engine's choice. The chain on cell, if there is one,
// changes its state.
func (t *Table) Count(ctx context.Context, node int, dead []string, cell string) (Position, error) {
	g, s, err := t.StateAt(node)
	if err == nil && dead == nil {
		t.mu.Lock()
		dead, _ = t.agreedDead(node, s)
		t.mu.Unlock()
	}
	if _, counts := s.(game.TerritoryScorer); err == nil && counts && dead == nil {
		dead, err = t.hall.engines.DeadStones(ctx, g, s)
	}
	if err == nil {
		dead, err = toggled(s, dead, cell)
	}
	if err != nil {
		return Position{}, err
	}
	scorer := s.(game.TerritoryScorer) // toggled has checked
	if err := scorer.MarkDead(dead); err != nil {
		return Position{}, err
	}
	p := Describe(s, nil)
	p.Outcome = scorer.Count()
	return p, nil
}

// toggled returns the dead stones with the chain on a cell added or taken out.
func toggled(s game.State, dead []string, name string) ([]string, error) {
	scorer, ok := s.(game.TerritoryScorer)
	if !ok {
		return nil, detailed("error.other", errors.New("this game has no dead stones"))
	}
	if err := scorer.MarkDead(dead); err != nil {
		return nil, detailed("error.other", err)
	}
	cells := s.View().Cells
	i := slices.IndexFunc(cells, func(c game.Cell) bool { return c.Name == name && c.Side != game.Nobody })
	if i < 0 {
		return dead, nil
	}
	if !cells[i].Dead {
		return append(slices.Clone(dead), name), nil
	}
	var others []string
	for _, c := range cells {
		if c.Dead && c.Chain != cells[i].Chain {
			others = append(others, c.Name)
		}
	}
	return others, nil
}

// Compose returns the setup of a position that was arranged from a node's. A view
// with tallies keeps the node's, such as its prisoners.
func (t *Table) Compose(node int, v game.View, toMove game.Side) (game.Setup, error) {
	g, s, err := t.StateAt(node)
	if err != nil {
		return nil, err
	}
	if len(v.Tallies[game.Black])+len(v.Tallies[game.White]) > 0 {
		p := Describe(s, nil)
		p.uncounted(s) // a count's tallies are its points
		v.Tallies = p.View.Tallies
	}
	setup, err := compose(g, s.Setup(), v, toMove)
	return setup, detailed("editor.invalid."+v.Style, err)
}

func compose(g game.Game, base game.Setup, v game.View, toMove game.Side) (game.Setup, error) {
	setup, err := g.Compose(base, v, toMove)
	if err == nil {
		_, err = Start(g, setup)
	}
	return setup, err
}
