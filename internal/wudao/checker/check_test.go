package checker

import (
	"context"
	"encoding/binary"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/kishi/kishi/internal/wudao/board"
	"github.com/kishi/kishi/internal/wudao/solver"
	"github.com/kishi/kishi/wudao"
)

// The checker's rules are written apart from the game's and the solver's, and must agree with both.
func TestRulesAgree(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for size := 3; size <= 5; size++ {
		r, shape := newRules(size), board.Sized(size)
		for range 1000 {
			start, _ := wudao.Start(size, wudao.Black)
			for g := wudao.NewGame(start); g.LegalMoves()&shape.Points != 0; {
				b, m := board.Of(g.Position()), wudao.Point(random.IntN(size), random.IntN(size))
				if g.Play(m) != nil {
					continue
				}
				mover, other := r.guaranteedStones(position(b))
				if s := shape.Settle(b); r.play(position(b), int(m)) != position(board.Of(g.Position())) ||
					mover != s.Own() || other != s.Enemy() || r.canonical(position(b)) != position(shape.Canonical(b)) {
					t.Fatalf("they differ at the last of %v", g.Moves())
				}
			}
		}
	}
}

// certificate returns the lemmas that b2 wins on 3x3.
func certificate() (lemmas [][]byte) {
	solver.NewProver(board.Sized(3), 1, func(l solver.Lemma, script []byte) {
		position := binary.LittleEndian.AppendUint64(nil, uint64(l.Board))
		lemmas = append(lemmas, slices.Concat(position, []byte{byte(len(script))}, script))
	}).Prove(context.Background(), solver.Task{Board: board.Board(0).Play(wudao.Point(1, 1))})
	return lemmas
}

func fileOfLemmas(lemmas [][]byte) []byte {
	body := slices.Concat(lemmas...)
	blockHeader := []uint32{uint32(len(body)), uint32(len(lemmas)), 0}
	file, _ := binary.Append(fmt.Appendf(nil, header, newestVersion, 3), binary.LittleEndian, blockHeader)
	return append(file, body...)
}

func verifyFile(t *testing.T, dir string, file []byte) (Result, error) {
	if err := os.WriteFile(filepath.Join(dir, "lemmas-1.bin"), file, 0o666); err != nil {
		t.Fatal(err)
	}
	return Verify(dir, Observer{})
}

func asDraws(lemmas [][]byte) (draws [][]byte) {
	for _, lemma := range lemmas {
		draw := slices.Clone(lemma)
		binary.LittleEndian.PutUint64(draw, binary.LittleEndian.Uint64(lemma)|drawBit)
		draws = append(draws, draw)
	}
	return draws
}

// No first move of a real board loses, so the lemmas here are taken on trust.
func TestReadsEachResultOfAFirstMove(t *testing.T) {
	c := &checker{rules: newRules(4), known: make([]position, 16), heights: make([]uint8, 16)}
	const a1, b1, b2, c3 = 0, 1, 7, 14
	c.pending = []position{
		c.canonical(c.play(c.play(0, a1), b2)) | stated,
		c.canonical(c.play(0, b1)) | drawBit | stated, // which is only half of a draw
		c.canonical(c.play(0, b2)) | drawBit | stated,
		c.canonical(c.play(c.play(0, b2), c3)) | drawBit | stated,
	}
	var r Result
	if err := c.resolvePending(); err != nil {
		t.Fatal(err)
	}
	c.readFirstMoves(&r)
	if got := fmt.Sprint(r.Winning, r.Losing, r.Drawing); got != "[] [a1 d1 a4 d4] [b2 c2 b3 c3]" {
		t.Error(got)
	}
}

func TestRefusesWhatIsNoProof(t *testing.T) {
	dir, lemmas := t.TempDir(), certificate()
	if r, err := verifyFile(t, dir, fileOfLemmas(lemmas)); err != nil || !slices.Equal(r.Winning, []string{"b2"}) {
		t.Fatal(r, err)
	}
	last := len(lemmas) - 1
	full := binary.LittleEndian.AppendUint64(nil, uint64(board.Sized(3).Points))
	// Black loses 3x3 if he gives the first move away, so no script proves the empty board lost.
	swapped := slices.Concat(make([]byte, 8), lemmas[last][8:])
	for name, wrong := range map[string][][]byte{
		"a lemma before what it rests on": slices.Concat(lemmas[last:], lemmas[:last]),
		"only the last lemma":             lemmas[last:],
		"a full board":                    {append(full, 1, 31)},
		"a false claim":                   append(slices.Clone(lemmas), swapped),
		"a win that rests on draws":       append(asDraws(lemmas[:last]), lemmas[last]),
		"a move without an answer":        {append(slices.Clone(lemmas[last][:8]), 1, 31)},
		"an unearned majority":            {append(slices.Clone(lemmas[last][:8]), 8, 31, 31, 31, 31, 31, 31, 31, 31)},
	} {
		if _, err := verifyFile(t, dir, fileOfLemmas(wrong)); err == nil {
			t.Errorf("%s passed", name)
		}
	}
}

// Whatever passes must be true, and on no board does the first player lose. On 4x4 he does not win.
func FuzzVerify(f *testing.F) {
	f.Add(fileOfLemmas(certificate()))
	dir := f.TempDir()
	f.Fuzz(func(t *testing.T, file []byte) {
		if r, err := verifyFile(t, dir, file); err == nil && r.Size != 4 && r.ByStones[0] > 0 || len(r.Losing) > 0 {
			t.Errorf("it proved that Black loses: %+v", r)
		}
	})
}
