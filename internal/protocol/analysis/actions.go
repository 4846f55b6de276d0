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
		answer["models"] = []Model{}
		if s.Models != nil {
			answer["models"] = s.Models()
		}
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
		s.terminate(f, &id)
	case "terminate_all":
		s.terminate(f, nil)
	default:
		f.fail("action", "'action' field must be 'query_version' or 'query_models' or 'clear_cache' or "+
			"'terminate' or 'terminate_all' or 'solve'")
	}
	if f.fault == nil {
		s.out.send(answer)
	}
}

// termination says which turns a request ends.
type termination struct {
	id    *string // of their query, or nil for any
	turns []int   // sorted, or nil for all
}

func (n termination) ends(t *task) bool {
	_, named := slices.BinarySearch(n.turns, t.turn)
	return (n.id == nil || *n.id == t.query.id) && (n.turns == nil || named)
}

// terminate ends the turns that the request names, of the queries with an id or else of all. Those that
// are being searched answer for themselves.
func (s *session) terminate(f *fields, id *string) {
	n := termination{id: id}
	f.read("turnNumbers", &n.turns, "If provided, must be an array of integers indicating turns to terminate")
	if f.fault != nil {
		return
	}
	slices.Sort(n.turns)
	s.overflow.terminate(n)
	for _, t := range s.queue.terminate(n.ends) {
		s.sendNoResults(t)
	}
}

func (s *session) sendNoResults(t *task) {
	s.out.send(response{ID: t.query.id, TurnNumber: t.turn, NoResults: true})
}
