package alphabeta

import "testing"

func TestCutoff(t *testing.T) {
	const key = 0x123456789abcdef
	for _, c := range []struct {
		bound       Bound
		depth       int
		alpha, beta Score
		want        bool
	}{
		{Exact, 5, -900, 900, true}, {Exact, 6, -900, 900, false},
		{Lower, 5, -51, -50, true}, {Lower, 5, -50, -49, false},
		{Upper, 5, -50, -49, true}, {Upper, 5, -51, -50, false},
		{NoBound, 1, 0, 1, false},
	} {
		table := NewTable(1)
		table.Store(key, 2047, -50, c.bound, 5, 3)
		e := table.Probe(key)
		if score, cut := e.Cutoff(c.depth, 7, c.alpha, c.beta); cut != c.want || score != -50 || e.Move() != 2047 {
			t.Errorf("%+v: got %v, %v and move %v", c, score, cut, e.Move())
		}
		if table.Probe(key+1) != 0 {
			t.Error("another key found the entry")
		}
	}
}

func TestMatesAreStoredFromThePosition(t *testing.T) {
	table := NewTable(1)
	table.Store(1, 0, -WinIn(9), Exact, 3, 4)
	if score, _ := table.Probe(1).Cutoff(3, 2, -Infinity, Infinity); score.Mate() != -7 {
		t.Errorf("a loss five plies below ply 2 is %d", score.Mate())
	}
}

func TestShallowAndOldEntriesGiveWay(t *testing.T) {
	table := NewTable(1) // small keys all fall in the first bucket
	for key, depth := range []int{9, 2, 7, 8, 5} {
		table.Store(uint64(key+1), 0, 0, Exact, depth, 0)
	}
	if table.Probe(2) != 0 || table.Probe(1) == 0 || table.Probe(5) == 0 {
		t.Fatal("the shallowest was not the one replaced")
	}
	table.newSearch()
	table.newSearch()
	table.Store(6, 0, 0, Exact, 1, 0)
	table.Store(7, 0, 0, Exact, 1, 0)
	if table.Probe(6) == 0 || table.Probe(7) == 0 {
		t.Error("old entries outlasted new ones")
	}
}
