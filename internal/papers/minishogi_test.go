package papers

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"
)

func TestTechniqueTables(t *testing.T) {
	shallow := slices.Clone(techniqueTables)
	for i := range shallow {
		shallow[i].depth -= 3
	}
	var results []searchedPosition
	var ticks time.Duration
	now := func() time.Duration {
		ticks += time.Second
		return ticks
	}
	for unit, share := range []float64{0.1, 0.5} {
		p, err := searchPosition(t.Context(), shallow, share, rand.New(rand.NewPCG(1, uint64(unit))), now)
		if err != nil {
			t.Fatal(err)
		}
		if pair := p.Tables[4]; pair[0].Nodes >= pair[1].Nodes || pair[0] != p.Tables[2][0] {
			t.Errorf("%s: %+v", p.Position, p.Tables)
		}
		results = append(results, p)
	}
	r := reportTechniques(results)
	wantFigure(t, r, "Table 4, without PVS, ordering, aspiration: re-searched", 0, 0)
	wantFigure(t, r, "Table 2, with deepening: branching", 2, 12)
	wantFigure(t, r, "Table 4: all nodes with, over without", 0.01, 0.9)
	wantFigure(t, r, "Table 5, with table, ordering: seconds", 1, 1)
	if len(r.Figures) != 4*13 {
		t.Errorf("there are %d figures", len(r.Figures))
	}
}

func TestAblations(t *testing.T) {
	shallow := slices.Clone(ablations)
	for i := range shallow {
		shallow[i].depth = 3
	}
	p, err := ablate(t.Context(), shallow, 0.2, rand.New(rand.NewPCG(1, 0)))
	if err != nil {
		t.Fatal(err)
	}
	r := reportAblations([]ablatedPosition{p})
	wantFigure(t, r, "Alpha-beta, depth 3: nodes with, over without", 0, 0.3)
	wantFigure(t, r, "Alpha-beta, depth 3: the same score without", 1, 1)
	wantVerdict(t, r, "Alpha-beta", Undecided) // by one position
}
