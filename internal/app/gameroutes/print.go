package gameroutes

import (
	_ "embed" // for the answers
	"strings"

	"github.com/kishi/kishi/internal/app/printing"
	"github.com/kishi/kishi/internal/app/problems"
	"github.com/kishi/kishi/internal/app/server"
	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/play/problem"
	"github.com/kishi/kishi/internal/records/record"
	"github.com/kishi/kishi/internal/system/store"
)

// ReadProblem returns the problem that a record of any game begins with.
func ReadProblem(r *record.Record) (*problem.Problem, error) { return problems.Parse(kinds, r) }

// builtInAnswers has a line for each built-in problem whose record lacks its whole answer: the problem's
// [printing.AnswerKey], and the solver's moves. A sheet of them is thus the same on any computer.
// To write it again: go test ./internal/app/gameroutes -run BuiltInAnswers -update
//
//go:embed answers.txt
var builtInAnswers string

// BuiltInSets returns the trainer's built-in sets for printing, by their ids.
func BuiltInSets(games []game.Game) map[string]printing.Set {
	answers := map[string][]string{}
	for line := range strings.Lines(builtInAnswers) {
		fields := strings.Fields(line)
		answers[fields[0]] = fields[1:]
	}

	sets := map[string]printing.Set{}
	for id, texts := range problems.BuiltIn(games, kinds) {
		stored := make([]store.Problem, len(texts))
		for i, text := range texts {
			stored[i].SGF = text
		}
		set := printableSet(games, stored)
		set.Unmarked = true
		set.Stored = answers
		sets[id] = set
	}
	return sets
}

// StoredSet returns one of the trainer's sets in a database, for printing.
func StoredSet(db *store.DB, games []game.Game, id string) (printing.Set, error) {
	stored, err := problems.New(db, games, kinds).Records(id)
	return printableSet(games, stored), err
}

func printableSet(games []game.Game, stored []store.Problem) printing.Set {
	read := func(number int) (*record.Record, string, error) {
		r, err := record.Reader{Games: games}.First([]byte(stored[number-1].SGF))
		return r, stored[number-1].Name, err
	}
	return printing.Set{Size: len(stored), Problem: read, Read: ReadProblem, Vetted: true}
}

func (api *problemsAPI) printable(s *server.Server, id string) (printing.Set, error) {
	if set, builtIn := BuiltInSets(api.games)[id]; builtIn {
		return set, nil
	}
	stored, err := api.of(s).Records(id)
	return printableSet(api.games, stored), err
}
