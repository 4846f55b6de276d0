package eval

import (
	"bytes"
	"math/rand/v2"
	"testing"

	"github.com/kishi/kishi/internal/tools/testenv"
	"github.com/kishi/kishi/internal/wudao/board"
	"github.com/kishi/kishi/wudao"
)

func TestAssemblyMatchesItsTwin(t *testing.T) {
	avx2, avx512 := hasAVX2, hasAVX512
	defer func() { hasAVX2, hasAVX512 = avx2, avx512 }()
	random := rand.New(rand.NewPCG(1, 1))
	for range 1000 {
		own := wudao.Bitboard(random.Uint32()&random.Uint32()) & board.Full.Points
		b := board.New(own, wudao.Bitboard(random.Uint32())&board.Full.Points&^own)
		var verdicts [3]Evaluation
		for i := range verdicts {
			hasAVX2, hasAVX512 = avx2 && i > 0, avx512 && i > 1
			verdicts[i] = Default().Evaluate(b, board.Full.Settle(b))
		}
		if verdicts[0] != verdicts[1] || verdicts[0] != verdicts[2] {
			t.Fatalf("%x: %v", b, verdicts)
		}
	}
}

func TestFile(t *testing.T) {
	if !bytes.Equal(Default().Encode(), builtIn) {
		t.Error("the file changed on a round trip")
	}
	for _, bad := range [][]byte{nil, builtIn[1:], builtIn[:len(builtIn)-1]} {
		if _, err := Decode(bad); err == nil {
			t.Errorf("%d bytes were taken for a network", len(bad))
		}
	}
}

// Whatever weights are accepted give a chance, and come back from their file.
func FuzzDecode(f *testing.F) {
	f.Add(uint32(0), []byte{0xff, 0x7f, 0, 0x80})
	f.Add(uint32(2*Features*Width), []byte{0, 0x80, 0, 0x80})
	f.Fuzz(func(t *testing.T, at uint32, patch []byte) {
		file := format.Seal(testenv.Patched(format.Unchecked(builtIn), at, patch))
		n, err := Decode(file)
		if err != nil {
			return
		}
		chance := n.Evaluate(0, board.Full.Settle(0)).WinProbability()
		if !(chance >= 0 && chance <= 1) || !bytes.Equal(n.Encode(), file) {
			t.Errorf("it changed on a round trip, or gives %g", chance)
		}
	})
}
