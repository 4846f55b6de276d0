package problems

import (
	"cmp"
	"maps"
	"slices"

	"github.com/kishi/kishi/internal/system/store"
)

// listedDrill is a problem from my games, as its set has it.
type listedDrill struct {
	id int64
	// source is where it is in a stored game, and is zero if all those have been deleted.
	source store.Mistake
}

// mySets returns, for each game, the set of problems from my games, as in "go-mine", and then a
// set for each kind of mistake among them, as in "go-mine-ladder".
//
// A problem is there while it comes from my side of a stored game, and for good once it has been
// tried. So a change of sides or a deletion loses no practice, and leaves nothing else behind.
func (svc *Service) mySets(practice map[string]store.Practice) ([]set, error) {
	drills, err := svc.db.Drills()
	if err != nil || len(drills) == 0 {
		return nil, err
	}
	summaries, err := svc.db.Summaries("")
	if err != nil {
		return nil, err
	}
	sides := map[store.RecordID]int{}
	for _, s := range summaries {
		sides[s.RecordID] = s.Me
	}
	isMine := func(m store.Mistake) bool {
		side, stored := sides[m.RecordID]
		return stored && side == m.Side
	}

	byID := map[string]set{}
	add := func(id, kind string, d store.ListedDrill, source store.Mistake) {
		s := byID[id]
		s.id, s.kind = id, kind
		s.game = d.Game
		s.keys = append(s.keys, store.DrillKey(d.ID))
		s.drills = append(s.drills, listedDrill{id: d.ID, source: source})
		byID[id] = s
	}
	for _, d := range drills {
		mine := slices.IndexFunc(d.Sources, isMine)
		_, tried := practice[store.DrillKey(d.ID)]
		if mine < 0 && !tried {
			continue
		}
		var source store.Mistake
		if len(d.Sources) > 0 {
			source = d.Sources[max(mine, 0)]
		}
		add(d.Game+"-mine", "", d, source)
		if d.Kind != "" {
			add(d.Game+"-mine-"+d.Kind, d.Kind, d, source)
		}
	}
	return slices.SortedFunc(maps.Values(byID), func(a, b set) int { return cmp.Compare(a.id, b.id) }), nil
}

// freshest returns how many problems of a set come before the first untried one of the latest game.
func (snap *snapshot) freshest(s set) (before int) {
	latest := int64(0)
	for i, d := range s.drills {
		if d.source.ID > latest && snap.state(s.keys[i]) == Untried {
			latest, before = d.source.ID, i
		}
	}
	return before
}

// Drop takes a problem from my games out of its set, and returns the set's next one, or nil.
func (svc *Service) Drop(p ProblemRef) (*ProblemRef, error) {
	at, err := svc.load(p)
	if err != nil {
		return nil, err
	}
	if at.set.drills == nil {
		return nil, errNoProblem
	}
	if err := svc.db.DropDrill(at.set.drills[at.number-1].id); err != nil {
		return nil, saveError(err)
	}
	left := len(at.set.keys) - 1
	if left == 0 {
		return nil, nil
	}
	return &ProblemRef{Set: p.Set, Number: min(at.number, left)}, nil
}
