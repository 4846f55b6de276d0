package analysis

import (
	"cmp"
	"slices"
	"time"

	"github.com/kishi/kishi/internal/game"
)

// run answers one turn of a query.
func (s *session) run(j *job) {
	s.out.waitUntilUnder(maxBacklog)
	if j.fresh {
		for _, e := range j.engines {
			e.NewGame()
		}
	}

	q := j.query
	answer := response{ID: q.id, TurnNumber: j.turn}
	state, err := q.stateAt(j.turn)
	switch {
	case err != nil:
	case j.ctx.Err() != nil:
		answer.NoResults = true
	case q.question != nil:
		answer.Solution, err = s.solve(j, state)
	default:
		answer.findings, err = s.search(j, state)
	}

	switch {
	case s.ctx.Err() != nil: // the session is being abandoned
	case err != nil:
		field := "overrideSettings"
		if q.question != nil {
			field = "action"
		}
		s.out.send(notice{ID: &q.id, Field: field, TurnNumber: &j.turn, Error: err.Error()})
	default:
		s.out.send(answer)
	}
}

// engine returns the slot's engine for the job's game.
func (s *session) engine(j *job) game.Engine {
	name := j.query.game.Info().Name
	if j.engines[name] == nil {
		// Only an analyzer can use another number of threads for each search.
		threads := s.Threads
		if !j.query.hasRules() {
			threads = max(threads/s.Slots, 1)
		}
		j.engines[name] = j.query.game.NewEngine(s.engineOptions(threads))
	}
	return j.engines[name]
}

func (s *session) engineOptions(threads int) game.EngineOptions {
	return game.EngineOptions{Threads: threads, MemoryMB: max(s.EngineMB/s.Slots, 1), Seed: s.Seed}
}

// endlessVisits is the limit from which a search is taken to go on until it is terminated.
const endlessVisits = 100_000

// threads returns a job's share of the threads. An endless search gets them all, since it will outlast its rivals.
func (s *session) threads(j *job) int {
	share := max(s.Threads/j.rivals, 1)
	if j.query.MaxVisits >= endlessVisits {
		share = s.Threads
	}
	return min(share, cmp.Or(j.query.Threads, share))
}

// progress sends an answer from the midst of a search, unless the client is behind in its reading.
func (s *session) progress(j *job, f findings) {
	if s.out.size() <= maxBacklog {
		s.out.send(response{ID: j.query.id, TurnNumber: j.turn, IsDuringSearch: true, findings: f})
	}
}

func (s *session) search(j *job, state game.State) (findings, error) {
	q := j.query
	view := newViewpoint(q, state.ToMove())
	engine := s.engine(j)
	analyzer, isAnalyzer := engine.(game.Analyzer)
	if !isAnalyzer {
		return s.searchPlainly(j, engine, state, view)
	}

	options := q.options(state.ToMove())
	options.Threads = s.threads(j)
	var report func(*game.Report)
	if options.FirstReport > 0 {
		report = func(r *game.Report) { s.progress(j, view.ofReport(r)) }
	}
	r, err := analyzer.Analyze(j.ctx, state, options, report)
	if err != nil {
		return findings{}, err
	}
	return view.ofReport(r), nil
}

// searchPlainly is search for an engine that has only [game.Engine.Search]. A finished game has no moves
// to report, and nor has a position in which all are forbidden.
func (s *session) searchPlainly(j *job, engine game.Engine, state game.State, view viewpoint) (findings, error) {
	if outcome := state.Outcome(); outcome != nil {
		return view.ofOutcome(state, outcome), nil
	}
	q := j.query
	limits := game.Limits{Time: q.MaxTime, Nodes: q.MaxVisits, Depth: q.depth, Lines: q.lines}.OrDefault()
	if q.Restrictions != nil {
		forbidden := func(move string) bool { return q.forbids(state.ToMove(), move) }
		limits.Only = slices.DeleteFunc(state.Legal(), forbidden)
	}
	allForbidden := q.Restrictions != nil && len(limits.Only) == 0

	nextReport := time.Now().Add(q.FirstReport)
	report := func(a game.Analysis) {
		if q.FirstReport > 0 && !allForbidden && time.Now().After(nextReport) {
			s.progress(j, view.ofAnalysis(state, a))
			nextReport = time.Now().Add(q.ReportInterval)
		}
	}
	a, err := engine.Search(j.ctx, state.Clone(), limits, report)
	if err != nil {
		return findings{}, err
	}
	found := view.ofAnalysis(state, a)
	if allForbidden {
		found.MoveInfos = []moveInfo{}
	}
	return found, nil
}

// forbids reports whether the query keeps a side from a first move.
func (q *query) forbids(side game.Side, move string) bool {
	return slices.ContainsFunc(q.Restrictions, func(r game.Restriction) bool {
		return r.Side == side && slices.Contains(r.Moves, move) != r.Allow
	})
}
