package policy

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/kishi/kishi/internal/minishogi/nnue"
	"github.com/kishi/kishi/minishogi"
)

// randomPositions returns those of random games, from the start and from a problem that lacks a king.
func randomPositions(t *testing.T, games int) (positions []minishogi.Position) {
	rng := rand.New(rand.NewPCG(1, 2))
	for i := range games {
		p := parse(t, []string{minishogi.StartSFEN, "4k/5/2+P2/5/5 b RGSrb 1"}[i%2])
		for moves := p.LegalMoves(nil); len(moves) > 0 && len(positions) < 40*(i+1); moves = p.LegalMoves(nil) {
			positions = append(positions, p)
			p.MakeLegal(moves[rng.IntN(len(moves))])
		}
	}
	return positions
}

func parse(t *testing.T, sfen string) minishogi.Position {
	p, err := minishogi.ParseProblem(sfen)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func rate(e *Evaluator, p minishogi.Position, moves []minishogi.Move) []Logit {
	var c nnue.Control
	c.Set(&p)
	return slices.Clone(e.Logits(&p, &c, moves))
}

func TestTheKernelAgreesWithPlainGo(t *testing.T) {
	avx2, neon := hasAVX2, hasNEON
	saturating := new(Network)
	_, _ = rand.NewChaCha8([32]byte{}).Read(saturating.bytes())
	for _, n := range []*Network{Default(), saturating} {
		for _, p := range randomPositions(t, 6) {
			fast, plain := NewEvaluator(n), NewEvaluator(n)
			hasAVX2, hasNEON = false, false
			rate(plain, p, p.LegalMoves(nil))
			hasAVX2, hasNEON = avx2, neon
			rate(fast, p, p.LegalMoves(nil))
			if fast.outputs != plain.outputs {
				t.Fatalf("%s: the outputs differ", p.String())
			}
		}
	}
}

// The assembly checks no bounds, and two moves with the same features could not be told apart.
func TestEachFeatureIsInItsGroup(t *testing.T) {
	bounds := []uint16{
		destinationRows, originRows, originControlRows, destinationControlRows,
		victimRows, enemyKingRows, ownKingRows, threatRows, OutputRows,
	}
	for _, p := range randomPositions(t, 100) {
		var c nnue.Control
		var v View
		c.Set(&p)
		v.Set(&p, &c)
		seen := map[MoveFeatures]bool{}
		for _, f := range v.Describe(p.LegalMoves(nil), new([minishogi.MaxMoves]MoveFeatures)) {
			for group, row := range f {
				if row < bounds[group] || row >= bounds[group+1] || seen[f] {
					t.Fatalf("%s has a move with the features %v", p.String(), f)
				}
			}
			seen[f] = true
		}
	}
}

func TestAMoveIsRatedAloneAsAmongTheRest(t *testing.T) {
	e := NewEvaluator(Default())
	for _, p := range randomPositions(t, 4) {
		moves := p.LegalMoves(nil)
		for i, want := range rate(e, p, moves) {
			if got := rate(e, p, moves[i:i+1])[0]; got != want {
				t.Fatalf("%s: %v has %d alone, and %d among the rest", p.String(), moves[i], got, want)
			}
		}
	}
}

func TestObviousMovesAreLikely(t *testing.T) {
	for sfen, want := range map[string]string{
		"4k/5/3GP/5/K4 b G 1":         "G*", // either mate
		"1bsgk/4p/5/P1r2/KGSBR b - 1": "3d", // the rook hangs
	} {
		p := parse(t, sfen)
		moves := p.LegalMoves(nil)
		logits := rate(NewEvaluator(Default()), p, moves)
		best := moves[slices.Index(logits, slices.Max(logits))]
		if !strings.Contains(best.String(), want) || math.Exp(float64(slices.Max(logits))/100) < 0.1 {
			t.Errorf("%s: the likeliest is %v, with the logit %d", sfen, best, slices.Max(logits))
		}
	}
}

func TestFile(t *testing.T) {
	file := Default().Encode()
	if n, err := Decode(file); err != nil || *n != *Default() {
		t.Errorf("the network changed on a round trip: %v", err)
	}
	for _, bad := range [][]byte{file[:len(file)-1], format.Seal(make([]byte, Width))} {
		if _, err := Decode(bad); err == nil {
			t.Errorf("%d bytes were taken for a network", len(bad))
		}
	}
}
