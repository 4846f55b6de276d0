package guide

import (
	"math/rand/v2"
	"testing"

	"github.com/kishi/kishi/internal/tools/testenv"
)

// randomSample has a winning move exactly when its first position feature is even, and
// that move is the one that captures.
func randomSample(rng *rand.Rand) Sample {
	s := Sample{Best: -1, Nodes: 20}
	s.Features.moves = make([][perMove]uint16, 2+rng.IntN(8))
	for m := range s.Features.moves {
		for k := range perMove {
			s.Features.moves[m][k] = uint16(min(k, windowSize-1)*kinds + rng.IntN(kinds))
		}
	}
	room := rng.IntN(16)
	roomFeature := uint16(roomFeatures + room)
	s.Features.position = [perPosition]uint16{roomFeature, objectiveFeatures, libertyFeatures, exitFeatures}
	if room%2 == 0 {
		s.Best = rng.IntN(len(s.Features.moves))
		s.Features.moves[s.Best][perMove-1] = captureFeatures + 1
	}
	return s
}

func trained(count int) (*Network, Loss) {
	rng := rand.New(rand.NewPCG(1, 2))
	samples := make([]Sample, count)
	for i := range samples {
		samples[i] = randomSample(rng)
	}
	n := NewNetwork(rng)
	n.Train(samples, 0.01, 0.01, rng)
	return n, n.Train(samples, 0.01, 0.001, rng)
}

func TestTrainingLearns(t *testing.T) {
	if _, loss := trained(3000); loss.Top < 0.95 || loss.Win > 0.2 || loss.Effort > 0.5 {
		t.Errorf("%+v", loss)
	}
}

func TestLoad(t *testing.T) {
	data := Default().Encode()
	if n, err := Decode(data); err != nil || *n != *Default() {
		t.Errorf("weights change on the way through a file: %v", err)
	}
	for _, bad := range [][]byte{nil, data[1:], data[:len(data)-1], append(data, 0), format.Seal(data)} {
		if _, err := Decode(bad); err == nil {
			t.Errorf("%d bytes are accepted", len(bad))
		}
	}
}

// Whatever weights are accepted can be asked for advice.
func FuzzDecode(f *testing.F) {
	f.Add(uint32(0), []byte{0, 0, 0x80, 0x7f})
	sample := randomSample(rand.New(rand.NewPCG(1, 2)))
	f.Fuzz(func(t *testing.T, at uint32, patch []byte) {
		file := format.Seal(testenv.Patched(format.Unchecked(embedded), at, patch))
		n, err := Decode(file)
		if (err == nil) != (len(file) == len(embedded)) {
			t.Fatalf("%d bytes gave %v", len(file), err)
		} else if err == nil {
			n.Evaluate(&sample.Features, new(Output))
		}
	})
}
