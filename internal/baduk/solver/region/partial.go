package region

import (
	"cmp"
	"maps"
	"slices"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/solver/localboard"
)

const (
	partialSteps = 3
	partialEmpty = 32 // the most empty points of a partial region
	// territorySize is how large an area that only the defender borders must be to count as a way out.
	territorySize = 12
)

// partial lays out the most promising part of the room of a chain that has too much
// to search. The rest is given to the attacker, so it can show life and nothing else.
func (s *survey) partial(target *chain, targetGiven bool) (Region, error) {
	rb := &regionBuilder{
		survey:         s,
		extent:         extent{safe: 2, lone: true},
		fight:          fight{target: []*chain{target}},
		defender:       target.color,
		group:          []*chain{target},
		killUnprovable: true,
	}
	rb.measureSteps()
	threats := s.distances(stonesOf(slices.DeleteFunc(slices.Clone(s.chains), func(c *chain) bool {
		return c.color == rb.defender || len(c.stones) <= 2 && !rb.isSafe(c)
	})), partialSteps)
	// Points near the chain and far from the attacker come first.
	rank := func(p baduk.Point) int { return 2*rb.steps[p] - 3*cmp.Or(threats[p], partialSteps+1) }
	candidates := slices.DeleteFunc(slices.Sorted(maps.Keys(rb.steps)), func(p baduk.Point) bool {
		return rb.steps[p] > partialSteps
	})
	slices.SortStableFunc(candidates, func(a, b baduk.Point) int { return cmp.Compare(rank(a), rank(b)) })

	free := maps.Clone(s.open)
	for _, area := range s.areas(s.empty) {
		isAttacker := func(c *chain) bool { return c.color != rb.defender }
		if len(area) >= territorySize && !slices.ContainsFunc(s.chainsAt(s.border(area)), isAttacker) {
			free.add(area...)
		}
	}
	isExit := func(p baduk.Point) bool { return free[p] && rb.steps[p] == partialSteps }
	// Before them all comes the way to the best exit.
	if i := slices.IndexFunc(candidates, func(p baduk.Point) bool { return isExit(p) && s.line(p) > 1 }); i >= 0 {
		way := s.distances(candidates[i:i+1], partialSteps+1)
		slices.SortStableFunc(candidates, func(a, b baduk.Point) int {
			return cmp.Compare(min(way[b], 1), min(way[a], 1))
		})
	}

	region := setOf(target.stones)
	empty := 0
	room := localboard.MaxCells - 1 + len(target.stones)
	for _, p := range candidates {
		// A point comes with the defender's weak chains beside it, or not at all.
		more := []baduk.Point{p}
		for _, c := range rb.weakBeside(more) {
			if !region[c.stones[0]] && (c.color == rb.defender || len(c.stones) <= 2) {
				more = append(more, c.stones...)
			}
		}
		if empty < partialEmpty && len(region)+len(more) <= room {
			region.add(more...)
			empty++
		}
	}

	l := s.layout(region)
	l.Target = target.stones
	l.Exits = slices.DeleteFunc(l.Exits, func(p baduk.Point) bool { return !isExit(p) })
	lb, err := localboard.New(l)
	if err != nil {
		return Region{}, err
	}
	reg := rb.toRegion(lb, targetGiven)
	reg.OmitsEyeSpace = true
	return reg, nil
}
