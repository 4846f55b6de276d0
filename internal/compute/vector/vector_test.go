package vector

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// exercise puts every routine to work, each on the results of the others.
func exercise() []Row {
	rng := rand.New(rand.NewPCG(1, 2))
	l := NewLayer(Width, 0.1, 0.9)
	for r := range l.Weights {
		for i := range Width {
			l.Weights[r][i] = float32(rng.NormFloat64())
		}
	}
	for range 50 {
		picks := []uint16{uint16(rng.IntN(8)), uint16(rng.IntN(8)), uint16(rng.IntN(8))}
		var sum, active Row
		Sum(&sum, &l.Weights[8], l.Weights, picks)
		Activate(&active, &l.Weights[9], l.Weights, picks[:1])
		AddScaled(&sum, &active, Dot(&sum, &active))
		var products Half
		MultiplyHalves(&products, &active, 0.8)
		Combine(&sum, l.Weights, products[:7])
		CombinePositive(&sum, l.Weights, &active)
		AddOuterPositive(l.Gradient, &sum, &active)
		MultiplyHalvesBackward(&active, (*Half)(sum[:]), 0.8)
		Scatter(l.Gradient, picks, &sum)
		Scatter(l.Gradient, picks[1:], &active)
		l.Step(0.01)
	}
	return l.Weights
}

func TestAssemblyAgreesWithGo(t *testing.T) {
	if !hasAVX2 {
		t.Skip("this processor has no AVX2")
	}
	fast := exercise()
	hasAVX2 = false
	defer func() { hasAVX2 = true }()
	if !slices.Equal(fast, exercise()) {
		t.Error("the results differ")
	}
}

func TestAdamFindsTheMinimumWithinItsLimit(t *testing.T) {
	l := NewLayer(Width, 0, 2)
	target := func(i int) float32 { return float32(i-32) / 10 }
	for step := range 2000 {
		for i, w := range l.Weights[0] {
			l.Gradient[0][i] = w - target(i)
		}
		l.Step(0.01)
		// The first step of Adam is the rate itself.
		if w := l.Weights[0][0]; step == 0 && math.Abs(float64(w)+0.01) > 1e-6 {
			t.Fatalf("the first step went to %v", w)
		}
	}
	for i, w := range l.Weights[0] {
		if want := min(max(target(i), -2), 2); math.Abs(float64(w-want)) > 0.01 {
			t.Errorf("weight %d is %v, not %v", i, w, want)
		}
	}
}
