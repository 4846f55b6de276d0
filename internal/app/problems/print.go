package problems

import (
	"cmp"
	"slices"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/play/problem"
	"github.com/kishi/kishi/internal/records/record"
)

// BuiltIn returns the problems of each built-in set as SGF, by the set's id. It needs no database.
func BuiltIn(games []game.Game, kinds map[string]problem.Kind) map[string][]string {
	texts := map[string][]string{}
	for _, s := range builtInSets(games, kinds) {
		texts[s.id] = s.texts
	}
	return texts
}

// SortFiles puts the records of a folder or an archive in the order that a set of them has.
func SortFiles(records []record.Found) {
	keys := map[string]string{}
	for _, found := range records {
		keys[found.File.Path] = naturalOrder(found.File.Path)
	}
	slices.SortStableFunc(records, func(a, b record.Found) int {
		return cmp.Compare(keys[a.File.Path], keys[b.File.Path])
	})
}
