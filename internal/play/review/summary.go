package review

import (
	"cmp"
	"slices"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/records/record"
)

// worstKept is how many mistakes a [Summary] lists.
const worstKept = 10

// Detail is what the position before a move adds to its verdict.
type Detail struct {
	Phase game.Phase `json:"phase,omitempty"`
	// Kind is that of a mistake or a blunder, and otherwise "".
	Kind game.MistakeKind `json:"kind,omitempty"`
	// MoveName and BestName are a faulty move and the better one, as players write them.
	MoveName string `json:"-"`
	BestName string `json:"-"`
}

// detailsOf returns the detail of each verdict on a record's main line. Unless side is
// [game.Nobody], only that side's mistakes are classified, since that takes time.
func detailsOf(r *record.Record, verdicts []Verdict, side game.Side, saved *checkpoint) []Detail {
	classifier, classifies := r.Game.(game.Classifier)
	details := make([]Detail, len(verdicts))
	i := 0
	for step := range r.Steps() {
		if i == len(verdicts) || verdicts[i].Number != step.Number {
			continue
		}
		v, d := verdicts[i], &details[i]
		i++
		if classifies {
			d.Phase = classifier.Phase(step.Before)
		}
		if v.Grade.Faulty() {
			d.MoveName = lineNames(step.Before, v.Move)[0]
			d.BestName = lineNames(step.Before, v.Best)[0]
		}
		if v.Grade.severity() >= Mistake.severity() && (side == game.Nobody || side == v.Side) {
			d.Kind = saved.kind(v, r.Game, step.Before)
		}
	}
	return details
}

// Summary sums up reviews of one game, such as Go: the moves of one player, or else of all.
type Summary struct {
	Game    string  `json:"game"`
	Games   int     `json:"games"`
	Results Results `json:"results"`
	Total   Tally   `json:"total"`
	// Phases are in the order of play, and Kinds the commonest first. Neither has one that did not occur.
	Phases []PhaseTally `json:"phases"`
	Kinds  []KindCount  `json:"kinds"`
	Worst  []Example    `json:"worst"`
}

// Results counts how games ended. Wins and Losses are the player's, and 0 if none is chosen.
type Results struct {
	Wins      int `json:"wins"`
	Losses    int `json:"losses"`
	BlackWins int `json:"black_wins"`
	WhiteWins int `json:"white_wins"`
	Draws     int `json:"draws"`
	Unknown   int `json:"unknown"`
}

// PhaseTally sums up the moves of one phase.
type PhaseTally struct {
	Phase game.Phase `json:"phase"`
	Tally
}

// KindCount counts the mistakes and blunders of one kind.
type KindCount struct {
	Kind  game.MistakeKind `json:"kind"`
	Count int              `json:"count"`
}

// weight orders the kinds. The mistakes that fit none come last, however many they are.
func (c KindCount) weight() int {
	if c.Kind == game.OtherMistake {
		return 0
	}
	return c.Count
}

// Example is a faulty move, with where to find it.
type Example struct {
	Input  string `json:"input"`
	Output string `json:"output"`
	Verdict
	Detail
}

// NewSummary returns the summary of no reviews of a game.
func NewSummary(name string) *Summary {
	return &Summary{Game: name, Phases: []PhaseTally{}, Kinds: []KindCount{}, Worst: []Example{}}
}

// Add takes in a review.
func (s *Summary) Add(r Result) {
	s.Games++
	s.Results.add(r)
	for i, v := range r.Moves {
		if !r.Concerns(v) {
			continue
		}
		d := r.Details[i]
		s.Total.add(v)
		if d.Phase != "" {
			s.phase(d.Phase).add(v)
		}
		if d.Kind != "" {
			s.kind(d.Kind).Count++
		}
		if v.Grade.Faulty() {
			s.Worst = append(s.Worst, r.Example(i))
		}
	}

	slices.SortFunc(s.Phases, func(a, b PhaseTally) int {
		return cmp.Compare(slices.Index(game.Phases, a.Phase), slices.Index(game.Phases, b.Phase))
	})
	slices.SortStableFunc(s.Kinds, func(a, b KindCount) int { return cmp.Compare(b.weight(), a.weight()) })
	slices.SortStableFunc(s.Worst, func(a, b Example) int { return worseFirst(a.Verdict, b.Verdict) })
	s.Worst = s.Worst[:min(len(s.Worst), worstKept)]
}

func (s *Summary) phase(phase game.Phase) *PhaseTally {
	i := slices.IndexFunc(s.Phases, func(t PhaseTally) bool { return t.Phase == phase })
	if i < 0 {
		i = len(s.Phases)
		s.Phases = append(s.Phases, PhaseTally{Phase: phase})
	}
	return &s.Phases[i]
}

func (s *Summary) kind(kind game.MistakeKind) *KindCount {
	i := slices.IndexFunc(s.Kinds, func(c KindCount) bool { return c.Kind == kind })
	if i < 0 {
		i = len(s.Kinds)
		s.Kinds = append(s.Kinds, KindCount{Kind: kind})
	}
	return &s.Kinds[i]
}

func (t *Results) add(r Result) {
	switch {
	case r.Winner == nil:
		t.Unknown++
		return
	case *r.Winner == game.Nobody:
		t.Draws++
		return
	case *r.Winner == game.Black:
		t.BlackWins++
	default:
		t.WhiteWins++
	}
	switch {
	case r.Player == nil:
	case *r.Player == *r.Winner:
		t.Wins++
	default:
		t.Losses++
	}
}

// Concerns reports whether a move is the chosen player's, or no player is chosen.
func (r Result) Concerns(v Verdict) bool { return r.Player == nil || *r.Player == v.Side }

// Example returns the move at an index of Moves.
func (r Result) Example(i int) Example {
	return Example{Input: r.Input, Output: r.Output, Verdict: r.Moves[i], Detail: r.Details[i]}
}
