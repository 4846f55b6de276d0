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

const bodyBytes = Pairs*bytesPerPair + fixedBytes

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

// overflowing returns a file of some width with weights that overflow every stage, as a stranger's might.
func overflowing(width int) []byte {
	body := make([]byte, width*bytesPerPair+fixedBytes)
	_, _ = rand.NewChaCha8([32]byte{}).Read(body)
	for b := range Buckets {
		copy(body[b*Features*2*width:], bytes.Repeat(zeroPair[:], width))
	}
	return format.Seal(body)
}

func decode(t *testing.T, file []byte) *Network {
	n, err := Decode(file)
	if err != nil {
		t.Fatal(err)
	}
	return n
}

// kernels says which twins run.
type kernels struct{ avx2, avx512, neon bool }

func (k kernels) use() {
	hasAVX2, hasAVX512 = k.avx2, k.avx512
	hasNEON = k.neon
}

func TestUpdatesAgreeWithPlainGoFromScratch(t *testing.T) {
	best := kernels{hasAVX2, hasAVX512, hasNEON}
	defer best.use()
	positions := randomWalk(t, minishogi.StartSFEN, 1500)
	positions = append(positions, randomWalk(t, "4k/5/2+P2/5/5 b RGSrb 1", 300)...)
	for _, n := range []*Network{Default(), decode(t, overflowing(Pairs))} {
		evaluators := map[kernels]*Evaluator{}
		for _, k := range []kernels{best, {avx2: best.avx2}, {}} {
			evaluators[k] = NewEvaluator(n)
		}
		for _, p := range positions {
			kernels{}.use()
			fresh := NewEvaluator(n)
			want := evaluate(fresh, p)
			id := PerspectiveOf(minishogi.Sente, p.King(minishogi.Sente)).id
			for k, e := range evaluators {
				k.use()
				if got := evaluate(e, p); got != want || e.accumulators[id] != fresh.accumulators[id] {
					t.Fatalf("%s: %+v gives %d for %d, or other sums", p.String(), k, got, want)
				}
				// A score is clipped, which could hide a difference.
				sums := &e.accumulators[id].sums
				output := propagate(sums, sums, n)
				kernels{}.use()
				if want := propagate(sums, sums, n); output != want {
					t.Fatalf("%s: %+v gives the output %d for %d", p.String(), k, output, want)
				}
			}
		}
	}
}

func TestANarrowNetworkWidensToTheSameEvaluation(t *testing.T) {
	// This has only the first pairs of the built-in network, and keeps the others' hidden weights.
	narrow := *Default()
	for bucket := range narrow.Features {
		for feature := range Features {
			copy(narrow.Features[bucket][feature][PairStep:], slices.Repeat([][2]uint8{zeroPair}, Pairs))
		}
	}
	file := narrow.Encode()
	widened := decode(t, file)
	if len(format.Unchecked(file)) != PairStep*bytesPerPair+fixedBytes || !bytes.Equal(widened.Encode(), file) {
		t.Fatalf("the file has %d bytes, or changed on a round trip", len(file))
	}
	before, after := NewEvaluator(&narrow), NewEvaluator(widened)
	for _, p := range randomWalk(t, minishogi.StartSFEN, 100) {
		if got, want := evaluate(after, p), evaluate(before, p); got != want {
			t.Fatalf("%s scores %d, not %d", p.String(), got, want)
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
		"was built for":     overflowing(Pairs + PairStep),
		"checksum is wrong": changed(len(embedded) / 2),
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
