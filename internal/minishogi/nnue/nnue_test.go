package nnue

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/kishi/kishi/internal/tools/testenv"
	"github.com/kishi/kishi/minishogi"
)

func evaluate(e *Evaluator, p minishogi.Position) int {
	var c Control
	c.Set(&p)
	return e.Evaluate(&p, &c)
}

// randomWalk returns the positions of a walk that goes forward and back as a search does.
func randomWalk(t testing.TB, sfen string, steps int) []minishogi.Position {
	rng, g := rand.New(rand.NewPCG(1, 2)), minishogi.NewGame(parse(t, sfen))
	var positions []minishogi.Position
	for range steps {
		if moves := g.Position().LegalMoves(nil); len(moves) > 0 && rng.IntN(5) < 3 {
			g.MakeLegal(moves[rng.IntN(len(moves))])
		} else {
			g.Undo()
		}
		positions = append(positions, *g.Position())
	}
	return positions
}

func parse(t testing.TB, sfen string) minishogi.Position {
	p, err := minishogi.ParseProblem(sfen)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// overflowing has weights that overflow every stage, as a stranger's file might.
func overflowing() *Network {
	body := make([]byte, bodyBytes)
	_, _ = rand.NewChaCha8([32]byte{}).Read(body)
	for b := range Buckets {
		copy(body[b*Features*2*Pairs:], format.Unchecked(embedded)[:2*Pairs])
	}
	n, err := Decode(format.Seal(body))
	if err != nil {
		panic(err)
	}
	return n
}

func TestUpdatesAgreeWithPlainGoFromScratch(t *testing.T) {
	narrow, wide := hasAVX2, hasAVX512
	defer func() { hasAVX2, hasAVX512 = narrow, wide }()
	positions := randomWalk(t, minishogi.StartSFEN, 1500)
	positions = append(positions, randomWalk(t, "4k/5/2+P2/5/5 b RGSrb 1", 300)...)
	for _, n := range []*Network{Default(), overflowing()} {
		widest := NewEvaluator(n)
		e := NewEvaluator(n)
		plain := NewEvaluator(n)
		for _, p := range positions {
			hasAVX2, hasAVX512 = narrow, wide
			gotWidest := evaluate(widest, p)
			hasAVX512 = false
			got := evaluate(e, p)
			hasAVX2 = false
			fresh := NewEvaluator(n)
			updated, want := evaluate(plain, p), evaluate(fresh, p)
			if gotWidest != want || got != want || updated != want {
				t.Fatalf("%s: %d, %d and in Go %d, but from scratch %d", p.String(), gotWidest, got, updated, want)
			}
			id := PerspectiveOf(minishogi.Sente, p.King(minishogi.Sente)).id
			if e.accumulators[id] != fresh.accumulators[id] || widest.accumulators[id] != fresh.accumulators[id] {
				t.Fatalf("%s: the sums differ", p.String())
			}
		}
	}
}

func features(p minishogi.Position, c minishogi.Color) []uint16 {
	var control Control
	var in Input
	control.Set(&p)
	in.Set(&p, &control)
	return slices.Sorted(slices.Values(PerspectiveOf(c, p.King(c)).Active(&in, new([64]uint16))))
}

func TestPerspectivesAreSymmetric(t *testing.T) {
	p := parse(t, "r2gk/1+B2p/2s2/P4/KG2R b Sb 1")
	mirrored := parse(t, "kg2r/p2+B1/2s2/4P/R2GK b Sb 1")
	if e := NewEvaluator(Default()); evaluate(e, p) != evaluate(e, mirrored) {
		t.Error("the mirror image has another score")
	}
	// With colours exchanged, only the feature that names the side differs.
	want := features(p, minishogi.Sente)
	want[slices.Index(want, sideFeatures)]++
	if got := features(parse(t, "r2gk/4p/2S2/P2+b1/KG2R w Bs 1"), minishogi.Gote); !slices.Equal(got, want) {
		t.Errorf("gote sees %v, not %v", got, want)
	}
}

func TestEachStateHasItsOwnFeature(t *testing.T) {
	for _, maps := range featureMaps {
		for _, m := range maps {
			var all []uint16
			for _, states := range m {
				all = append(all, slices.DeleteFunc(states[:], func(f uint16) bool { return f == 0 })...)
			}
			slices.Sort(all)
			// Feature 0 and the other side's are missing.
			if len(all) != Features-2 || len(slices.Compact(all)) != Features-2 || slices.Max(all) != Features-1 {
				t.Errorf("%d features, up to %d, of %d", len(all), slices.Max(all), Features)
			}
		}
	}
}

func TestTheNetworkPrefersMaterial(t *testing.T) {
	e := NewEvaluator(Default())
	for sfen, sign := range map[string]int{
		"1bsgk/4p/5/P4/KGSBR b R 1": 1, "1bsgk/4p/5/P4/KGSBR w R 1": -1,
		"rbsgk/4p/5/P4/K1SBR b g 1": -1, "rbsgk/4p/5/P4/K1SBR w g 1": 1,
	} {
		if score := evaluate(e, parse(t, sfen)); score*sign < 300 {
			t.Errorf("%s scores %d", sfen, score)
		}
	}
	p := parse(t, "1bsgk/4p/5/P4/KGSBR w R 1")
	trace := e.Trace(&p)
	if !strings.Contains(trace, "in hand: 1 R +") || !strings.Contains(trace, "score for sente: +") {
		t.Errorf("the trace is\n%s", trace)
	}
}

func TestFiles(t *testing.T) {
	if !slices.Equal(Default().Encode(), embedded) {
		t.Error("the network changed on a round trip")
	}
	changed := func(at int) []byte {
		data := slices.Clone(embedded)
		data[at]++
		return data
	}
	for want, data := range map[string][]byte{
		"not a network":     []byte("\x20\x2f\xf3\x7a"),
		"version 2":         changed(strings.Index(format.Header, "%c")),
		"should have":       format.Seal(make([]byte, bodyBytes/2)),
		"checksum is wrong": changed(bodyBytes / 2),
		"absent feature":    format.Seal(make([]byte, bodyBytes)),
	} {
		if _, err := Decode(data); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("wanted %q, and got %v", want, err)
		}
	}
}

// Whatever weights are accepted must give a score within bounds.
func FuzzDecode(f *testing.F) {
	f.Add(uint32(0), []byte{ZeroPoint, 1})
	f.Add(uint32(bodyBytes-8), []byte("\xff\xff\xff\x7f\x00\x00\x00\x80"))
	f.Fuzz(func(t *testing.T, at uint32, patch []byte) {
		file := format.Seal(testenv.Patched(format.Unchecked(embedded), at, patch))
		n, err := Decode(file)
		if err != nil {
			return
		}
		score := evaluate(NewEvaluator(n), minishogi.Start())
		if !bytes.Equal(n.Encode(), file) || max(score, -score) > MaxScore {
			t.Errorf("it changed on a round trip, or gives %d", score)
		}
	})
}

func BenchmarkEvaluate(b *testing.B) {
	e, positions := NewEvaluator(Default()), randomWalk(b, minishogi.StartSFEN, 4096)
	for i := 0; b.Loop(); i++ {
		evaluate(e, positions[i%4096])
	}
}
