package analysis

import (
	"cmp"
	"context"
	"time"

	"github.com/kishi/kishi/internal/game"
)

// defaultSolveTime bounds a proof that has been given no time.
const defaultSolveTime = 10 * time.Second

// readQuestion reads what a query asks of the solver.
func (q *query) readQuestion(f *fields, b *board) {
	if q.game.Prover == nil {
		f.fail("action", "%s has no solver", q.game.Info().Title)
	}
	if f.has("maxVisits") {
		f.warn("maxVisits", "A solver is bounded by maxTime alone")
	}
	cells := func(field string) (names []string) {
		f.read(field, &names, "Must be an array of GTP board vertices")
		for i, text := range names {
			names[i] = b.move(f, field, text)
		}
		return names
	}

	q.question = &game.Question{Brief: f.flag("brief")}
	if q.hasRules() {
		q.question.Group = cells("group")
		q.question.Region = cells("region")
		f.read("goal", &q.question.Goal, "Must be a string")
	}
}

// solution is a [game.Proof], without what serves only to draw it.
type solution struct {
	finding
	Moves    []string  `json:"moves"`
	Failures []finding `json:"failures"`
	// MoveResults has the result of every legal move, from a solver of whole games.
	MoveResults map[string]string `json:"moveResults,omitempty"`
	Guess       *finding          `json:"guess,omitempty"`
	Remarks     []string          `json:"remarks"`
	// Assumptions has the cells of each thing that the proof rests on.
	Assumptions map[string][]string `json:"assumptions"`
	Nodes       uint64              `json:"nodes"`
}

type finding struct {
	Result string   `json:"result"`
	Player string   `json:"player,omitempty"`
	Plies  int      `json:"plies,omitempty"`
	PV     []string `json:"pv"`
}

func findingOf(l game.Line) finding {
	return finding{Result: l.Result, Player: playerName(l.Side), Plies: l.Plies, PV: append([]string{}, l.Moves...)}
}

func (s *session) solve(j *job, state game.State) (*solution, error) {
	q := j.query
	ctx, cancel := context.WithTimeout(j.ctx, cmp.Or(q.MaxTime, defaultSolveTime))
	defer cancel()
	proof, err := q.game.Prover.Prove(ctx, state, *q.question, s.engineOptions(s.threads(j)))
	if err != nil {
		return nil, err
	}

	found := &solution{
		finding:     findingOf(game.Line{Finding: proof.Finding, Moves: proof.Line}),
		Moves:       append([]string{}, proof.Moves...),
		Failures:    []finding{},
		MoveResults: map[string]string{},
		Remarks:     append([]string{}, proof.Remarks...),
		Assumptions: map[string][]string{},
		Nodes:       proof.Nodes,
	}
	for _, failure := range proof.Failures {
		found.Failures = append(found.Failures, findingOf(failure))
	}
	for _, point := range proof.Points {
		found.MoveResults[point.Move] = point.Result
	}
	if proof.Guess != nil {
		found.Guess = new(findingOf(*proof.Guess))
	}
	for _, assumption := range proof.Assumptions {
		for _, sign := range assumption.Signs {
			found.Assumptions[assumption.Key] = append(found.Assumptions[assumption.Key], sign.Cell)
		}
	}
	return found, nil
}
