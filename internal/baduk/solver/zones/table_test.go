package zones

import (
	"math/rand/v2"
	"slices"
	"sync"
	"testing"

	"github.com/kishi/kishi/internal/baduk/solver/localboard"
)

const cells = 1<<14 - 1

func randomPattern(rng *rand.Rand) Pattern {
	some := func() localboard.Bitboard { return localboard.Bitboard(rng.Uint64() & cells) }
	p := Pattern{Zone: some()}
	p.Zone |= some()
	p.Position.Ko = localboard.Pass
	p.Position.Stones[0] = some()
	p.Position.Stones[0] &= some()
	p.Position.Stones[1] = some() &^ p.Position.Stones[0]
	return p
}

func matches(pattern *Pattern, p *localboard.Position) bool {
	stones := pattern.Position.Stones
	return (stones[0]^p.Stones[0])&pattern.Zone == 0 && (stones[1]^p.Stones[1])&pattern.Zone == 0
}

func TestFindAgreesWithAScan(t *testing.T) {
	table := NewTable(1 << 20)
	defer table.Close()
	tree, other := table.NewTree(), table.NewTree()
	rng := rand.New(rand.NewPCG(1, 2))
	var all []Pattern
	hits := 0
	for range 4000 {
		p := randomPattern(rng)
		want := slices.ContainsFunc(all, func(q Pattern) bool { return matches(&q, &p.Position) })
		got := tree.Find(&p.Position)
		if (got != nil) != want || got != nil && !matches(got, &p.Position) || other.Find(&p.Position) != nil {
			t.Fatalf("%+v finds %+v", p.Position, got)
		}
		if want {
			hits++
		} else {
			tree.Add(p)
			all = append(all, p)
		}
	}
	if hits < 100 || len(all) < 100 {
		t.Errorf("%d hits among %d patterns", hits, len(all))
	}
}

func TestThreadsFillATableThatIsThenCleared(t *testing.T) {
	table := NewTable(32 << 10)
	defer table.Close()
	tree := table.NewTree()
	var threads sync.WaitGroup
	for seed := range uint64(4) {
		threads.Go(func() {
			for rng := rand.New(rand.NewPCG(seed, 0)); !table.Full(); {
				p := randomPattern(rng)
				if found := tree.Find(&p.Position); found == nil {
					tree.Add(p)
				} else if !matches(found, &p.Position) {
					t.Errorf("%+v finds %+v", p.Position, found)
				}
			}
		})
	}
	threads.Wait()

	table.Clear()
	p := randomPattern(rand.New(rand.NewPCG(0, 0)))
	if tree.Find(&p.Position) != nil {
		t.Error("a pattern is left")
	}
	tree.Add(p)
	if tree.Find(&p.Position) == nil {
		t.Error("a cleared table takes no pattern")
	}
}
