package policy

import (
	"bytes"
	"cmp"
	"context"
	"encoding/binary"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/corpus"
	"github.com/kishi/kishi/internal/baduk/influence"
	"github.com/kishi/kishi/internal/baduk/playout"
	"github.com/kishi/kishi/internal/testenv"
)

func emptyGame(t testing.TB, width, height int) *baduk.Game {
	return diagram(t, strings.Repeat(strings.Repeat(".", width)+"/", height))
}

// playoutGame returns the first moves of a playout, which make a game with fights in it.
func playoutGame(t testing.TB, width, height, moves int, seed uint64) *corpus.Game {
	g, b, random := emptyGame(t, width, height), new(playout.Board), playout.Random(seed)
	b.Load(g, baduk.Black)
	played, all := &corpus.Game{Start: g.Board()}, new(playout.Player).Finish(b, playout.BuiltIn().For(b.Area()), &random, nil)
	for i, p := range all[:min(moves, len(all))] {
		played.Moves = append(played.Moves, baduk.Move{Color: baduk.Black + baduk.Color(i%2), Point: b.To(p)})
	}
	return played
}

// rank returns the guesses at all legal moves but a pass, the likeliest first.
func (p *Predictor) rank(b *playout.Board) []Guess {
	var room [playout.Cells]playout.Point
	guesses := p.Guess(b, legal(b, room[:0]))
	slices.SortFunc(guesses, func(a, b Guess) int { return cmp.Or(cmp.Compare(b.Chance, a.Chance), cmp.Compare(a.Move, b.Move)) })
	return guesses
}

func TestObviousMoves(t *testing.T) {
	for _, c := range []struct{ name, moves, want string }{
		{"connects against a peep", "Q16 D4 Q14 R15", "Q15"},
		{"runs from atari", "Q16 Q17 R17 R16 D4 P16", "Q15"},
		{"blocks an invasion", "Q16 R17", "Q17 R16"},
		{"opens in a corner", "", "D4 D16 Q4 Q16 C4 D3 C16 D17 Q3 R4 Q17 R16"},
	} {
		g, b := emptyGame(t, 19, 19), new(playout.Board)
		for move := range strings.FieldsSeq(c.moves) {
			p, _ := baduk.ParsePoint(move)
			if err := g.Play(baduk.Move{Color: g.ToMove(), Point: p}); err != nil {
				t.Fatal(err)
			}
		}
		b.Load(g, g.ToMove())
		if got := b.To(NewPredictor(BuiltIn()).rank(b)[0].Move).String(); !slices.Contains(strings.Fields(c.want), got) {
			t.Errorf("%s: %s, want %s", c.name, got, c.want)
		}
	}
}

// One predictor follows games on boards of all sizes, and must agree with a new one.
func TestGuessesDependOnlyOnThePosition(t *testing.T) {
	used := NewPredictor(BuiltIn())
	for _, size := range [][2]int{{25, 25}, {2, 2}, {9, 9}, {2, 25}, {25, 3}, {13, 13}, {5, 4}} {
		var r corpus.Replay
		r.Start(playoutGame(t, size[0], size[1], 2000, 1))
		for i := 0; r.Next(); i++ {
			if i%(1+r.Board.Area()/10) != 0 {
				continue
			}
			guesses, total := used.rank(&r.Board), 0.0
			for _, g := range guesses {
				total += float64(g.Chance)
			}
			if math.Abs(total-1) > 1e-3 || !slices.Equal(guesses, NewPredictor(BuiltIn()).rank(&r.Board)) {
				t.Fatalf("%v, move %d: the chances sum to %g, or differ from a new predictor's", size, i, total)
			}
		}
	}
}

func TestTurningTheBoardOrSwappingColoursChangesNothing(t *testing.T) {
	g := playoutGame(t, 13, 13, 90, 2)
	var want [2]Tally
	for o := range orientations {
		turned := &corpus.Game{Start: g.Start}
		for _, m := range g.Moves {
			if m.Point = baduk.Pt(corpus.Orient(m.Point, o, 13, 13)); o%3 == 1 {
				m.Color = m.Color.Other()
			}
			turned.Moves = append(turned.Moves, m)
		}
		// In the first moves some orientations read alike, and any of them may be taken.
		var got [2]Tally
		NewPredictor(BuiltIn()).Measure(turned, &got[0])
		turned.Moves = turned.Moves[:30]
		NewPredictor(BuiltIn()).Measure(turned, &got[1])
		if o == 0 {
			want = got
		}
		if a, b := got[0].Surprise-got[1].Surprise, want[0].Surprise-want[1].Surprise; math.Abs(a/b-1) > 0.01 {
			t.Errorf("orientation %d: a surprise of %g, want %g", o, a, b)
		}
	}
}

func TestFieldIsThePapers(t *testing.T) {
	g := diagram(t, "...../.x.../...o./.xx../...o.")
	stones, b, v := g.Board(), new(playout.Board), new(view)
	b.Load(g, baduk.White)
	v.look(b, new(field))
	var paper influence.Field
	paper.Update(&stones)
	marks := influence.MapOf(&stones)
	for p := range stones.Points() {
		at := spotAt(p.XY())
		white, black := v.potentials(at)
		if got := float64(black-white) / potentialUnit; math.Abs(got-paper.Potential(p)) > 0.02 {
			t.Errorf("%v has potential %g, want %g", p, got, paper.Potential(p))
		}
		want := map[baduk.Color]uint8{baduk.White: ownInfluence, baduk.Black: enemyInfluence}[marks.Owner(p)]
		if stones.At(p) == baduk.Empty && v.states[at] != want {
			t.Errorf("%v is marked %d, want %d", p, v.states[at], want)
		}
	}
}

func TestTrainingLearnsAndSurvivesItsFile(t *testing.T) {
	if testing.Short() {
		t.Skip("it trains for a second")
	}
	var games []*corpus.Game
	for seed := range uint64(320) {
		games = append(games, playoutGame(t, 7, 7, 40, seed))
	}
	// The run is interrupted half-way, and goes on from its file.
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	half, err := Train(ctx, games[20:], 1, Stage{}, func(s Stage, _ float64) {
		if 2*s.Positions > Positions(games[20:]) {
			stop()
		}
	})
	if err == nil {
		t.Fatal("it was not interrupted")
	}
	if half.Model, err = Decode(half.Model.Encode()); err != nil {
		t.Fatal(err)
	}
	trained, err := Train(t.Context(), games[20:], 1, half, func(s Stage, _ float64) {
		if s.Positions <= half.Positions {
			t.Errorf("it learned from position %d again", s.Positions)
		}
	})
	if err != nil || trained.Model.small().patterns.used < half.Model.small().patterns.used {
		t.Fatal("patterns were lost, or", err)
	}
	file := trained.Model.Encode()
	loaded, err := Decode(file)
	if err != nil || !bytes.Equal(loaded.Encode(), file) {
		t.Fatalf("the model changed on the way through a file: %v", err)
	}
	var tally Tally
	for _, g := range games[:20] {
		NewPredictor(loaded).Measure(g, &tally)
	}
	if tally.First*5 < tally.Positions {
		t.Errorf("chance gets one move in 25, and the model %d of %d", tally.First, tally.Positions)
	}
	version := strings.Index(format.Header, "%c")
	for place, want := range map[int]string{0: "not a move predictor", version: "version", version + 1: "damaged", len(file) / 2: "damaged"} {
		damaged := bytes.Clone(file)
		damaged[place] ^= 4
		if _, err := Decode(damaged); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("with byte %d changed: %v, want %q", place, err, want)
		}
	}
}

func TestExp(t *testing.T) {
	for x := 0.0; x > -40; x -= 0.37 {
		if got := float64(exp(float32(x))); math.Abs(got/math.Exp(x)-1) > 1e-3 {
			t.Errorf("exp(%g) = %g", x, got)
		}
	}
}

func BenchmarkGuess(b *testing.B) {
	g, p := playoutGame(b, 19, 19, 200, 1), NewPredictor(BuiltIn())
	var tally Tally
	for b.Loop() {
		p.Measure(g, &tally)
	}
	b.ReportMetric(float64(b.Elapsed().Microseconds())/float64(tally.Positions), "µs/position")
}

// Whatever weights are accepted must share a chance of 1 among the moves.
func FuzzDecode(f *testing.F) {
	f.Add([]byte{1, 0x80, 0x7f}, []byte{9, 9, 1, 2, 0, 0, 0, 0, 0, 64})
	f.Add([]byte{0, 0, 0, 0, 0x28, 0xb5, 0x2f, 0xfd}, []byte{})
	var b playout.Board
	b.Load(emptyGame(f, 5, 5), baduk.Black)
	f.Fuzz(func(t *testing.T, tile, patterns []byte) {
		_, _ = Decode(format.Seal(tile))
		w, err := decodeWeights(slices.Concat(testenv.Tiled(tile, rowBytes), binary.BigEndian.AppendUint32(nil, uint32(len(patterns)/5)), patterns))
		if err != nil {
			return
		}
		var total float64
		for _, g := range NewPredictor(modelOf(w, w)).Guess(&b, legal(&b, nil)) {
			total += float64(g.Chance)
		}
		if !(math.Abs(total-1) < 1e-3) {
			t.Errorf("the chances come to %g", total)
		}
	})
}
