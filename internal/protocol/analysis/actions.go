package analysis

import (
	"maps"
	"slices"
)

// KataGoVersion is the release whose protocol is spoken, by which clients tell what they may ask for.
const KataGoVersion = "1.17.2"

// solveAction makes a query one for the game's solver.
const solveAction = "solve"

// Model describes a network, for query_models.
type Model struct {
	Name               string `json:"name"`
	InternalName       string `json:"internalName"`
	MaxBatchSize       int    `json:"maxBatchSize"`
	UsesHumanSLProfile bool   `json:"usesHumanSLProfile"`
	Version            int    `json:"version"`
	UsingFP16          string `json:"usingFP16"`
}

// act carries out an action, and answers with the request and whatever it asked for.
func (s *session) act(action string, f *fields) {
	answer := map[string]any{}
	for key, value := range f.object {
		answer[key] = value
	}

	switch action {
	case "query_version":
		maps.Copy(answer, map[string]any{"version": KataGoVersion, "git_hash": "<omitted>", "kishiVersion": s.Version})
	case "query_models":
		answer["models"] = append([]Model{}, s.Models...)
	case "clear_cache":
		s.queue.forget()
		if s.ClearCache != nil {
			s.ClearCache()
		}
	case "terminate":
		const message = `Requests for a terminate action must have a string "terminateId" field`
		var id string
		f.require("terminateId", message)
		f.read("terminateId", &id, message)
		s.terminate(f, func(q *query) bool { return q.id == id })
	case "terminate_all":
		s.terminate(f, func(*query) bool { return true })
	default:
		f.fail("action", "'action' field must be 'query_version' or 'query_models' or 'clear_cache' or "+
			"'terminate' or 'terminate_all' or 'solve'")
	}
	if f.fault == nil {
		s.out.send(answer)
	}
}

// terminate ends the turns that the request names, of the queries that match. Those that are being
// searched answer for themselves.
func (s *session) terminate(f *fields, matches func(*query) bool) {
	var turns []int
	hasTurns := f.read("turnNumbers", &turns, "If provided, must be an array of integers indicating turns to terminate")
	if f.fault != nil {
		return
	}
	slices.Sort(turns)
	unstarted := s.queue.terminate(func(t *task) bool {
		_, named := slices.BinarySearch(turns, t.turn)
		return matches(t.query) && (named || !hasTurns)
	})
	for _, t := range unstarted {
		s.out.send(response{ID: t.query.id, TurnNumber: t.turn, NoResults: true})
	}
}
