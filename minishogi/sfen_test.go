package minishogi

import (
	"strings"
	"testing"
)

func TestSFENForms(t *testing.T) {
	for given, want := range map[string]string{
		"  rbsgk/4p/5/P4/KGSBR\tb - ":     StartSFEN,
		"rbsgk/4p/5/P4/KGSBR b - 0":       StartSFEN,
		"4k/5/5/5/K4 w 2GR2psrb 12":       "4k/5/5/5/K4 w R2Grbs2p 12",
		"+P3k/5/+r+b+s11/5/K1+p2 b GG 99": "+P3k/5/+r+b+s2/5/K1+p2 b 2G 99",
	} {
		if got := position(t, given).String(); got != want {
			t.Errorf("%q became %q, want %q", given, got, want)
		}
	}
}

var badSFENs = map[string]string{
	"": "want a board",
	"lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL b - 1": "9 ranks",
	"4k/5/6/5/K4 b - 1":      "rank c: it has 6 squares",
	"4k/5/5/5/K4PP b - 1":    "rank e: it has 7 squares",
	"4k/5/N4/5/K4 b - 1":     "'N' is not",
	"4k/5/+G4/5/K4 b - 1":    "cannot follow +",
	"4k/5/5+/5/K4 b - 1":     "ends with +",
	"4k/5/5/5/K4 x - 1":      "side to move",
	"4k/5/5/5/K4 b K 1":      "hands",
	"4k/5/5/5/K4 b 2 1":      "hands",
	"4k/5/5/5/K4 b 3P 1":     "more than 2 pawns",
	"4k/5/+P4/5/K4 b Pp 1":   "more than 2 pawns",
	"4k/5/5/5/K4 b - -1":     "move number",
	"4k/5/5/5/5 b - 1":       "sente has 0 kings",
	"k3k/5/5/5/K4 b - 1":     "gote has 2 kings",
	"P3k/5/5/5/K4 b - 1":     "far rank",
	"4k/P4/P4/5/K4 b - 1":    "two pawns",
	"4k/5/5/5/K3R b - 1":     "gote is in check",
	"4k/3K1/5/5/5 b - 1":     "gote is in check",
	"4k/5/5/5/K4 b - 1 more": "want a board",
}

func TestBadSFENSaysWhy(t *testing.T) {
	for sfen, reason := range badSFENs {
		if _, err := ParseSFEN(sfen); err == nil || !strings.Contains(err.Error(), reason) {
			t.Errorf("%q: got %v, want %q", sfen, err, reason)
		}
	}
}

func FuzzSFEN(f *testing.F) {
	f.Add(StartSFEN, "2e3d")
	f.Add("1B3/2+b+R+R/4p/4k/GK1+p1 w 2Sg 66", "G*3c")
	for sfen := range badSFENs {
		f.Add(sfen, "5b5a+")
	}
	f.Fuzz(func(t *testing.T, sfen, move string) {
		p, err := ParseSFEN(sfen)
		if err != nil {
			return
		}
		if again := position(t, p.String()); again != p {
			t.Fatalf("%v reads back as %v", p, again)
		}
		p.Perft(2)
		if g := NewGame(p); play(g, move) == nil {
			position(t, g.Position().String())
		}
	})
}

func TestAProblemMayLackOneKing(t *testing.T) {
	for sfen, want := range map[string]int{
		"4k/5/4G/5/5 b G 1":   4 + 23,     // the gold has four squares, and every empty one takes a drop
		"4k/2G2/4G/5/5 b P 1": 29 - 3 + 1, // as with a king on 5e, less its moves, plus a drop there; P*1b would mate
		"r3k/5/5/5/5 b - 1":   0,
		"5/5/5/5/K3r w - 1":   -1, // sente is in check out of turn
		"5/5/5/5/5 b G 1":     -1,
		"k3k/5/5/5/5 b - 1":   -1,
	} {
		p, err := ParseProblem(sfen)
		if (err != nil) != (want < 0) {
			t.Errorf("%s: %v", sfen, err)
		}
		if err != nil {
			continue
		}
		if got := len(p.LegalMoves(nil)); got != want || p.String() != sfen || p.King(Sente) != NoSquare {
			t.Errorf("%s: %d moves in %s, want %d", sfen, got, p, want)
		}
		for _, m := range p.LegalMoves(nil) {
			next := p
			next.MakeLegal(m)
			for _, reply := range next.LegalMoves(nil) {
				after := next
				after.MakeLegal(reply)
				if after.InCheck() {
					t.Errorf("%s: %v %v checks a king that is not there", sfen, m, reply)
				}
			}
		}
	}
}
