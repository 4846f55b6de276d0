package mate

import (
	"context"
	"fmt"
	"os"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/kishi/kishi/minishogi"
)

func start(t testing.TB, sfen, moves string) *minishogi.Game {
	t.Helper()
	p, err := minishogi.ParseProblem(sfen)
	if err != nil {
		t.Fatal(err)
	}
	g := minishogi.NewGame(p)
	for text := range strings.FieldsSeq(moves) {
		m, err := minishogi.ParseMove(text)
		if err == nil {
			err = g.Play(m)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	return g
}

func resultFor(mates bool) Result {
	if mates {
		return Mate
	}
	return None
}

func words(moves []minishogi.Move) string { return strings.Trim(fmt.Sprint(moves), "[]") }

// wantMating plays a line of the side to move under the full rules.
func wantMating(t *testing.T, g *minishogi.Game, line []minishogi.Move) {
	t.Helper()
	sfen, g := g.Position().String(), g.Clone()
	for i, m := range line {
		if err := g.Play(m); err != nil || i%2 == 0 && !g.Position().InCheck() {
			t.Fatalf("%s: move %d of %v is no legal check: %v", sfen, i+1, line, err)
		}
	}
	if _, ending := g.Result(); ending != minishogi.Checkmate || len(line)%2 == 0 {
		t.Fatalf("%s: %v does not mate", sfen, line)
	}
}

// problems has the position, plies, a line and the first moves of mates that two other
// programs proved by exhaustive search.
func problems(t testing.TB) (rows [][]string) {
	data, err := os.ReadFile("../testdata/mates.tsv")
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(data)) {
		rows = append(rows, strings.Split(strings.TrimSpace(line), "\t"))
	}
	return rows[1:]
}

func TestMatesFromGames(t *testing.T) {
	cramped := New(0)
	for _, row := range problems(t) {
		cramped.table = newTable(32 << 10)
		for _, s := range []*Solver{New(0), cramped} {
			g := start(t, row[0], "")
			found := s.Solve(t.Context(), g, 0)
			if found.Result != Mate || fmt.Sprint(len(found.Line)) != row[1] {
				t.Fatalf("%s: got %+v, want %s plies", row[0], found, row[1])
			}
			wantMating(t, g, found.Line)
			moves, complete := s.FirstMoves(t.Context(), g, len(found.Line), 0)
			got, want := strings.Fields(words(moves)), strings.Fields(row[3])
			if !complete || !slices.Equal(slices.Sorted(slices.Values(got)), slices.Sorted(slices.Values(want))) {
				t.Errorf("%s: the first moves are %v, want %v", row[0], got, want)
			}
		}
	}
}

func TestRules(t *testing.T) {
	const shuffle = "3c4c 1a2a 4c3c 2a1a "
	for _, c := range []struct {
		why, sfen, moves string
		plies            int
	}{
		{"no checks", minishogi.StartSFEN, "", 0},
		{"a pawn drop may not mate", "4k/2G2/4G/5/5 b P 1", "", 1},
		{"nothing but a pawn drop mates", "3rk/3s1/4K/5/5 b P 1", "", 0},
		{"a pawn may mate by moving", "3rk/3b1/3KP/5/5 b - 1", "", 1},
		{"a futile interposition counts", "4k/2Spp/5/5/R3K b g 1", "", 3},
		{"checks for ever", "4k/5/5/3R1/K4 b - 1", "", 0},
		{"gote checks for ever", "4k/1+r3/5/5/K4 w - 1", "", 0},
		{"no king to mate", "5/5/5/5/K4 b RG 1", "", 0},
		{"already mated", "4k/4G/4P/5/K4 w - 1", "", 0},
		{"already repeated", "4k/5/2G2/5/K4 b G 1", shuffle + shuffle + shuffle, 0},
	} {
		g := start(t, c.sfen, c.moves)
		found := New(0).Solve(t.Context(), g, 0)
		if len(found.Line) != c.plies || found.Result != resultFor(c.plies > 0) {
			t.Errorf("%s: got %+v", c.why, found)
		} else if c.plies > 0 {
			wantMating(t, g, found.Line)
		}
	}
}

func TestBudget(t *testing.T) {
	rows := problems(t)
	g := start(t, rows[len(rows)-1][0], "")
	unproved := 0
	for nodes := uint64(1); ; nodes += nodes/2 + 1 {
		found := New(0).Solve(t.Context(), g, nodes)
		boundsHold := found.AtLeast <= 19 && (found.AtMost == 0 || found.AtMost >= 19)
		if found.Result == None || !boundsHold || found.Nodes > nodes+2000 {
			t.Fatalf("with %d nodes: %+v", nodes, found)
		}
		if found.Result == Mate {
			break
		}
		if len(found.Line) > 0 {
			wantMating(t, g, found.Line)
			unproved++
		}
	}
	if unproved == 0 {
		t.Error("no budget gave a mate that was not yet the shortest")
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if found := New(0).Solve(ctx, g, 0); found.Result != Unknown {
		t.Errorf("with no time: %+v", found)
	}
}

func TestMemoryIsBounded(t *testing.T) {
	g := start(t, "5/5/2k2/5/5 b 2R2B2P2g2s 1", "")
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	found := New(2).Solve(t.Context(), g, 1_000_000)
	runtime.ReadMemStats(&after)
	if taken := after.TotalAlloc - before.TotalAlloc; found.Nodes < 1_000_000 || taken > 5<<19 {
		t.Errorf("%+v took %d bytes", found, taken)
	}
}

func BenchmarkMatesFromGames(b *testing.B) {
	rows, nodes := problems(b), uint64(0)
	for b.Loop() {
		for _, row := range rows {
			nodes += New(0).Solve(b.Context(), start(b, row[0], ""), 0).Nodes
		}
	}
	b.ReportMetric(float64(nodes)/float64(b.N), "nodes/op")
}
