package playout

import (
	"bytes"
	"math"
	"strings"
	"testing"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/testenv"
)

const (
	sekiWithoutEyes = `
		. X . X . X . X .
		X X X X X X X X X
		X O O O O O O O X
		X O . X X X . O X`
	sekiWithEyes = `
		. X . X O . O .
		X X X X O O O O
		O O O O X X X X
		O . O O . X . X`
	// The chains on the E and F lines have three liberties each.
	race = `
		. X . X X O O . O .
		X X X X X O O O O O
		X X X X O X O O O O
		X X X . O X . O O O
		X X X . O X . O O O
		X X X . O X . O O O`
)

// After some moves, Black's first, the game is played out. The share is how often a stone's
// side then has its point, under each built-in policy.
func TestFights(t *testing.T) {
	for _, c := range []struct {
		name, board, moves, stone string
		least, most               float64
	}{
		{"stones in atari are saved", `
			. O . O X . X . X
			O O O O X X X X X
			. O X . X X X X X
			O X X . O O O O X
			O O O O O . O O X`, "pass D2", "B2", 0.8, 1},
		{"stones in atari are taken", `
			. O . O X . X . X
			O O O O X X X X X
			O O . . X X X X X
			O X X O O O O O X
			O O O O O . O O X`, "C3", "B2", 0, 0.2},
		{"a group does not put itself in atari", sekiWithoutEyes, "pass", "B2", 0.99, 1},
		{"nor do the stones inside a seki", sekiWithoutEyes, "", "E1", 0.99, 1},
		{"a seki with an eye each stands for White", sekiWithEyes, "", "A1", 0.99, 1},
		{"and for Black", sekiWithEyes, "", "H1", 0.99, 1},
		{"a nakade is given away until the group is dead", `
			. X . X . X .
			X X X X X X X
			X O O O O O X
			X O . . O O X
			X O . . . O X`, "D1", "B2", 0, 0.2},
		{"the vital point is taken as soon as the space is closed", `
			. X . X . X . X
			X X X X X X X X
			X O O O O O X X
			X O . . . . X X`, "pass F1", "B2", 0, 0.25},
		{"a straight four lives", `
			. X . X . X . X
			X X X X X X X X
			X O O O O O O X
			X O . . . . O X`, "D1", "B2", 0.7, 1},
		{"a race is won by the side that starts it", race, "D3", "E2", 0, 0.3},
		{"whichever that is", race, "pass G3", "F2", 0, 0.3},
	} {
		for i, policy := range []*Policy{BuiltIn().Large, BuiltIn().Small} {
			start, _ := diagram(t, c.board)
			for move := range strings.FieldsSeq(c.moves) {
				start.Play(start.vertex(t, move))
			}
			const playouts = 300
			b, player, random, stone, kept := new(Board), new(Player), Random(1), start.vertex(t, c.stone), 0.0
			for range playouts {
				var owners Ownership
				b.CopyFrom(start)
				player.Finish(b, policy, &random, nil)
				if b.Score(&owners); owners[stone] == sign[start.At(stone)] {
					kept++
				}
			}
			if share := kept / playouts; share < c.least || share > c.most {
				t.Errorf("%s: under policy %d %s is kept in %.2f of the playouts", c.name, i, c.stone, share)
			}
		}
	}
}

// Throwing a move back must leave each choice with just the chance that its weights give it.
func TestDrawsFollowTheWeights(t *testing.T) {
	b, _ := diagram(t, "...../.xo../xo.o./.xo.x/..ox.")
	b.Play(b.vertex(t, "D4"))
	policy, random := NewPolicy(), Random(1)
	for f := 1; f < Features; f++ {
		policy.Set(f, float32(random.Below(200))/100-1.5)
	}
	player, want, total := new(Player), map[Point]float64{}, 0.0
	player.Start(b, policy)
	player.Consider()
	for _, p := range b.Empties() {
		player.Ways(p, func(c Choice, _ float32) {
			var sum float64
			for _, f := range c.Features {
				sum += float64(policy.Weight(int(f)))
			}
			want[p] += math.Exp(sum)
			total += math.Exp(sum)
		})
	}
	const draws = 100_000
	got := map[Point]float64{}
	for range draws {
		player.Play(Pass)
		b.last, b.toMove = b.vertex(t, "D4"), b.toMove.Other()
		player.Consider()
		got[player.Draw(&random).Move]++
	}
	for p := range Point(b.Limit()) {
		if math.Abs(got[p]/draws-want[p]/total) > 0.005 || (got[p] == 0) != (want[p] == 0) {
			t.Errorf("cell %d was drawn in %.4f of the turns, want %.4f", p, got[p]/draws, want[p]/total)
		}
	}
}

func TestPolicyFile(t *testing.T) {
	file := BuiltIn().Encode()
	if again, err := Decode(file); err != nil || !bytes.Equal(again.Encode(), file) {
		t.Fatalf("the policies changed on the way through a file: %v", err)
	}
	for place, want := range map[int]string{0: "not a file", strings.Index(format.Header, "%c"): "version", len(file) / 2: "damaged"} {
		damaged := bytes.Clone(file)
		damaged[place] ^= 4
		if _, err := Decode(damaged); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("with byte %d changed: %v, want %q", place, err, want)
		}
	}
}

// Any weights must play a legal game to its end. To set them all is slow, so those of
// the outlines are all the highest, all the lowest or the built-in ones.
func FuzzDecode(f *testing.F) {
	f.Add([]byte{0x7f}, uint64(1))
	f.Add([]byte{0x80, 0x7f, 0}, uint64(2))
	empty, _ := baduk.NewBoard(9, 9)
	extremes := policiesOf(append(bytes.Repeat([]byte{0x7f}, Features), bytes.Repeat([]byte{0x80}, Features)...))
	bases, policy := []*Policy{BuiltIn().Small, extremes.Large, extremes.Small}, new(Policy)
	f.Fuzz(func(t *testing.T, tile []byte, seed uint64) {
		_, _ = Decode(format.Seal(tile))
		*policy = *bases[seed%3]
		for i, weight := range testenv.Tiled(tile, Features-moodFeatures) {
			policy.Set(moodFeatures+i, float32(int8(weight))/16)
		}
		g, _ := baduk.NewGame(baduk.Setup{Board: empty, First: baduk.Black})
		var b, replayed Board
		b.Load(g, baduk.Black)
		replayed.Load(g, baduk.Black)
		random := Random(seed)
		for i, p := range new(Player).Finish(&b, policy, &random, nil) {
			if p != Pass && !replayed.Legal(p) {
				t.Fatalf("move %d is illegal", i+1)
			}
			replayed.Play(p)
		}
	})
}
