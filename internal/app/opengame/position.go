package opengame

import (
	"fmt"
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
	// Names has the legal moves and the last one as players write them, where that differs.
	Names game.MoveNames `json:"names,omitempty"`
	// Overlays lists those on offer, and Signs draws those asked for.
	Overlays []string    `json:"overlays,omitempty"`
	Signs    []game.Sign `json:"signs,omitempty"`
	// Countable says that the result depends on dead stones.
	Countable bool `json:"countable,omitempty"`
}

// Describe returns the position of a state, with some of its overlays.
func Describe(s game.State, overlays []string) Position {
	p := Position{
		Position: s.Position(),
		ToMove:   s.ToMove(),
		Legal:    append([]string{}, s.Legal()...),
		Outcome:  s.Outcome(),
		View:     s.View(),
	}
	_, p.Countable = s.(game.TerritoryScorer)
	if moves := s.Moves(); len(moves) > 0 {
		p.Last = moves[len(moves)-1].Text
	}
	p.Names = game.NameMoves(s, p.Legal...)
	if p.Names != nil && p.Last != "" {
		before := s.Clone()
		before.Undo()
		maps.Copy(p.Names, game.NameMoves(before, p.Last))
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

// hideCount removes a count for which nobody has marked the dead stones.
func (p *Position) hideCount(s game.State) {
	if !p.Countable || p.Outcome == nil {
		return
	}
	before := s.Clone()
	for before.Outcome() != nil && before.Undo() { // only passes are taken back
	}
	p.Outcome = nil
	p.View = before.View()
}

// describeUncounted is [Describe] with no overlay and no count.
func describeUncounted(s game.State) Position {
	p := Describe(s, nil)
	p.hideCount(s)
	return p
}

// Start returns the state at a setup, which may be a problem's diagram.
func Start(g game.Game, setup game.Setup) (game.State, error) {
	setup = maps.Clone(setup)
	for key, value := range setup {
		setup[key] = width.Fold.String(value) // an input method may type full-width digits
	}
	return g.StartProblem(setup)
}

// PortableText returns a text that opens as the same game: the position in the game's own
// notation if that says everything, and otherwise SGF, which has such things as the komi.
func PortableText(g game.Game, s game.State) string {
	whole := record.FromState(g, s).SGF()
	bare, err := Start(g, game.Setup{"position": s.Position()})
	if err == nil && record.FromState(g, bare).SGF() == whole {
		return s.Position()
	}
	return whole
}

// PlayMove plays a move, or returns a [UserError] that names the rule it breaks.
func PlayMove(s game.State, move string) error {
	move = width.Fold.String(move)
	err := s.Play(move)
	if err == nil {
		return nil
	}
	if rule := s.WhyIllegal(move); rule != "" {
		return &UserError{Key: "illegal." + rule, Err: err}
	}
	return &UserError{Key: "illegal.other", Err: err}
}

// maxVariationMoves is more moves than a page plays out.
const maxVariationMoves = 64

// Variation returns the position after each of some moves from a node. An engine's
// line may run into a rule that its search ignores, and is then cut short.
func (og *Game) Variation(node int, moves []string) ([]Position, error) {
	_, s, err := og.StateAt(node)
	if err != nil {
		return nil, err
	}
	positions := []Position{}
	for i, move := range moves[:min(len(moves), maxVariationMoves)] {
		if err := PlayMove(s, move); err != nil {
			if i == 0 {
				return nil, err
			}
			break
		}
		positions = append(positions, describeUncounted(s))
	}
	return positions, nil
}

// MaxLineMoves is the most moves that can be tried from a proof or a problem.
const MaxLineMoves = 200

// PlayLine returns the state after some moves, and leaves s as it is. The last is a
// person's, and gets a [UserError] if it breaks a rule; the others are as for [game.PlayAnyway].
func PlayLine(s game.State, moves []string) (_ game.State, err error) {
	if len(moves) > MaxLineMoves {
		return nil, fmt.Errorf("a line can have at most %d moves", MaxLineMoves)
	}
	s = s.Clone()
	for i, move := range moves {
		if i == len(moves)-1 {
			return s, PlayMove(s, move)
		}
		s, err = game.PlayAnyway(s, move)
		if err != nil {
			return nil, fmt.Errorf("move %d: %w", i+1, err)
		}
	}
	return s, nil
}

// DescribeLine returns the position of a state, then the one after each move, as far
// as they can be played. It leaves s as it is. Passes lead to no count.
func DescribeLine(s game.State, moves []string) []Position {
	s = s.Clone()
	positions := []Position{describeUncounted(s)}
	for _, move := range moves[:min(len(moves), maxVariationMoves)] {
		var err error
		s, err = game.PlayAnyway(s, move)
		if err != nil {
			break
		}
		p := describeUncounted(s)
		p.Last = move
		positions = append(positions, p)
	}
	return positions
}
