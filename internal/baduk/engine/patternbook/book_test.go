package patternbook

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/corpus"
	"github.com/kishi/kishi/internal/baduk/engine/influence"
)

const empty9 = "........./........./........./........./........./........./........./........./........."

// gameOf returns a game in which Black moves first, and which Black wins.
func gameOf(t testing.TB, board, moves string) *corpus.Game {
	start, err := baduk.ParseBoard(board)
	if err != nil {
		t.Fatal(err)
	}
	g := &corpus.Game{Name: moves, Start: start, Winner: baduk.Black}
	for i, name := range strings.Fields(moves) {
		p, _ := baduk.ParsePoint(name)
		g.Moves = append(g.Moves, baduk.Move{Color: baduk.Black + baduk.Color(i%2), Point: p})
	}
	return g
}

func played(t testing.TB, g *corpus.Game) *baduk.Game {
	game, err := baduk.NewGame(baduk.Setup{Board: g.Start, First: baduk.Black})
	for i := 0; i < len(g.Moves) && err == nil; i++ {
		err = game.Play(g.Moves[i])
	}
	if err != nil {
		t.Fatal(err)
	}
	return game
}

func mine(games ...*corpus.Game) *Book {
	var m Miner
	for _, g := range games {
		m.Add(g)
	}
	return m.Book(1)
}

func points(replies []Reply) (names []string) {
	for _, r := range replies {
		names = append(names, r.Point.String())
	}
	return names
}

// randomGames answers near the last move, as people do.
func randomGames(n int) (games []*corpus.Game) {
	random := rand.New(rand.NewPCG(7, 7))
	for i := range n {
		width, height := 2+random.IntN(12), 2+random.IntN(12)
		start, _ := baduk.NewBoard(width, height)
		game, _ := baduk.NewGame(baduk.Setup{Board: start, First: baduk.Black})
		x, y := width/2, height/2
		for range width * height {
			x, y = min(max(x+random.IntN(7)-3, 0), width-1), min(max(y+random.IntN(5)-2, 0), height-1)
			_ = game.Play(baduk.Move{Color: game.ToMove(), Point: baduk.Pt(x, y)})
		}
		games = append(games, &corpus.Game{
			Name:   fmt.Sprint("game ", i),
			Start:  start,
			Moves:  game.Moves(),
			Winner: baduk.Color(i % 3),
		})
	}
	return games
}

// plainPattern is the paper's method as written: the least of eight strings.
func plainPattern(b *baduk.Board, last, reply baduk.Point, mover baduk.Color) string {
	m := influence.MapOf(b)
	width, height := b.Size()
	lastX, lastY := last.XY()
	var text []byte
	for y := lastY - 2; y <= lastY+2; y++ {
		for x := lastX - 2; x <= lastX+2; x++ {
			switch p := baduk.Pt(x, y); {
			case x < 0 || y < 0 || x >= width || y >= height:
				text = append(text, 'X')
			case p == last:
				text = append(text, '!')
			case p == reply:
				text = append(text, '#')
			case b.At(p) != baduk.Empty:
				letter := byte('E')
				if b.At(p) == mover {
					letter = 'M'
				}
				text = append(text, letter)
			default:
				text = append(text, map[baduk.Color]byte{baduk.Empty: '0', mover: '@', mover.Other(): '$'}[m.Owner(p)])
			}
		}
	}
	return leastOrientation(string(text))
}

func leastOrientation(text string) string {
	least := text
	for turn := range 8 {
		var next [cells]byte
		for i := range next {
			next[i] = text[i%5*5+i/5]
			if turn%2 == 0 {
				next[i] = text[i/5*5+4-i%5]
			}
		}
		text = string(next[:])
		least = min(least, text)
	}
	return least
}

func TestThePapersExample(t *testing.T) {
	b := mine(gameOf(t, empty9, "E5 E3"), gameOf(t, empty9, "E5 G5"), gameOf(t, empty9, "E5 E2"))
	var table strings.Builder
	wantCSV := "pattern,count,wins,losses,source\n00$000$$$0$$!$$0$$$000#00,2,0,2,E5 E3\n"
	if err := b.WriteCSV(&table); err != nil || table.String() != wantCSV {
		t.Errorf("%v\n%s", err, table.String())
	}
	afterD6 := played(t, gameOf(t, empty9, "D6"))
	if got := points(b.Replies(afterD6, baduk.White)); !slices.Equal(got, []string{"D4", "B6", "F6", "D8"}) {
		t.Errorf("the replies to D6 are %v", got)
	}
}

func TestAgreesWithStrings(t *testing.T) {
	games := randomGames(150)
	var m Miner
	want := map[string]uint32{}
	for i, g := range games[:100] {
		m.Add(g)
		if i%7 == 0 {
			m.merge()
		}
		for i, game := range g.Turns() {
			if board := game.Board(); i > 0 {
				text := plainPattern(&board, g.Moves[i-1].Point, g.Moves[i].Point, g.Moves[i].Color)
				if strings.Contains(text, "#") {
					want[text]++
				}
			}
		}
	}
	b, got := m.Book(1), map[string]uint32{}
	for _, e := range b.Entries() {
		got[leastOrientation(e.Pattern.String())] = e.Count
	}
	if !reflect.DeepEqual(got, want) || len(got) != b.Len() {
		t.Fatalf("mined %d patterns, want %d", b.Len(), len(want))
	}
	for _, g := range games[90:] {
		for i, game := range g.Turns() {
			if i == 0 {
				continue
			}
			board := game.Board()
			last := g.Moves[i-1].Point
			mover := g.Moves[i].Color
			got, expected := map[baduk.Point]uint32{}, map[baduk.Point]uint32{}
			for _, r := range b.Replies(game, mover) {
				got[r.Point] = r.Count
			}
			width, height := board.Size()
			x, y := last.XY()
			for p := range board.Points() {
				_, inside := cellOf(g.Moves[i-1], baduk.Move{Color: mover, Point: p})
				corner := x%(width-1) == 0 && y%(height-1) == 0
				if inside && !corner && game.Check(baduk.Move{Color: mover, Point: p}) == nil {
					if count := want[plainPattern(&board, last, p, mover)]; count > 0 {
						expected[p] = count
					}
				}
			}
			if !reflect.DeepEqual(got, expected) {
				t.Fatalf("after %v on %v: got %v, want %v", last, board, got, expected)
			}
		}
	}
	for _, e := range m.Book(2).Entries() {
		if e.Count < 2 {
			t.Fatalf("pruning kept %v", e)
		}
	}
}

func TestBothPreferences(t *testing.T) {
	b := mine(gameOf(t, empty9, "E5 E4"), gameOf(t, empty9, "E5 E4"), gameOf(t, empty9, "E5 G3"))
	g := played(t, gameOf(t, empty9, "E5"))
	// An attachment shares its points with the stone that it touches.
	frequent := b.Choices(g, baduk.White, MostFrequent)[0]
	wide := b.Choices(g, baduk.White, MostInfluence)[0]
	if frequent.Count != 2 || wide.Count != 1 {
		t.Errorf("the most frequent is %v, and the most influence is at %v", frequent.Point, wide.Point)
	}
}

func TestLeavesAKoToTheSearch(t *testing.T) {
	const board = "........./........./........./........./...xo..../..xo.o.../...xo..../........./........."
	// Black takes, White threatens, Black answers, White retakes, Black threatens,
	// and White connects, which ends the ko.
	const moves = "E4 F3 G3 D4 C6 E4 D6 D7"
	b := mine(gameOf(t, board, moves))
	for n, wantKo := range map[int]bool{1: true, 2: true, 3: false, 4: true, 5: true, 6: false, 7: false} {
		g := played(t, gameOf(t, board, strings.Join(strings.Fields(moves)[:n], " ")))
		if n == 3 {
			if !inKo(g) {
				t.Error("the ko is not seen when it is time to retake")
			}
			continue
		}
		replies := b.Replies(g, g.ToMove())
		choices := b.Choices(g, g.ToMove(), MostFrequent)
		if len(replies) == 0 || (len(choices) == 0) != wantKo {
			t.Errorf("after %d moves the book knows %v and offers %v", n, points(replies), points(choices))
		}
	}
}

func TestUnseenEdges(t *testing.T) {
	for moves, want := range map[string]bool{
		"E3 E1": true, "E3 G1": true, "B3 B1": true, "G3 J3": true, "C5 A4": true, "E4 E6": true,
		"E3 E2": false, "E2 E1": false, "B3 A4": false, "E1 G1": false, "E3 E5": false, "F3 H3": false,
	} {
		g := gameOf(t, empty9[:len(empty9)-30], moves) // 9 columns and 6 rows
		if OnUnseenEdge(&g.Start, g.Moves[0].Point, g.Moves[1].Point) != want {
			t.Errorf("%s: want %v", moves, want)
		}
	}
}

func seal(body []byte) []byte {
	packer, _ := zstd.NewWriter(nil, zstd.WithEncoderConcurrency(1), zstd.WithEncoderLevel(zstd.SpeedFastest))
	return format.Seal(packer.EncodeAll(body, nil))
}

func TestFile(t *testing.T) {
	b := mine(randomGames(4)...)
	file := b.Encode()
	for _, b := range []*Book{b, mine()} {
		var want, got bytes.Buffer
		read, err := Decode(b.Encode())
		if err != nil || b.WriteCSV(&want) != nil || read.WriteCSV(&got) != nil {
			t.Fatal("the book cannot be read back, or written as CSV:", err)
		}
		if got.String() != want.String() || read.Games != b.Games || read.Samples != b.Samples {
			t.Fatalf("%v: read\n%s\nwant\n%s", err, &got, &want)
		}
	}
	for i := range file {
		changed := slices.Clone(file)
		changed[i] ^= 4
		for _, damaged := range [][]byte{file[:i], changed} {
			if _, err := Decode(damaged); err == nil {
				t.Fatalf("damage at byte %d was not noticed", i)
			}
		}
	}
	for words, damaged := range map[string][]byte{
		"not a pattern book": []byte("(;GM[1])"),
		"version 2":          []byte("Kishi pattern book\n\x02 and more"),
		"cut short":          file[:len(file)-1],
		"do not fit":         seal([]byte{1, 1, 0, 0xff, 0xff, 0xff, 0xff, 0x7f}),
		"exceeds":            seal(make([]byte, 4<<20)),
	} {
		if _, err := Decode(damaged); err == nil || !strings.Contains(err.Error(), words) {
			t.Errorf("got %v, want %q", err, words)
		}
	}
}

func FuzzDecode(f *testing.F) {
	f.Add([]byte{1, 1, 1, 1, 1, 'a', 5, 2, 1, 0, 0})
	f.Add([]byte{2, 9, 2, 2, 1, 'a', 2, '=', '1', 5, 7, 3, 1, 2, 0, 1, 0, 1, 0})
	f.Add(format.Unchecked(mine(randomGames(1)...).Encode()))
	f.Fuzz(func(t *testing.T, body []byte) {
		_, _ = Decode(format.Seal(body)) // here it stands for the frames, and below for what they hold
		r := reader{rest: body}
		if b := r.book(); !r.damaged {
			again, err := Decode(b.Encode())
			if err != nil || !slices.Equal(again.Entries(), b.Entries()) || b.WriteCSV(new(bytes.Buffer)) != nil {
				t.Fatalf("a book that was read cannot be written: %v", err)
			}
		}
	})
}

func TestBuiltIn(t *testing.T) {
	b := BuiltIn()
	if len(builtIn) > 3_000_000 || b.Bytes() > 32*b.Len() {
		t.Errorf("%d patterns take %d bytes embedded and %d in memory", b.Len(), len(builtIn), b.Bytes())
	}
	board, _ := baduk.NewBoard(19, 19)
	g := played(t, gameOf(t, board.String(), "Q16 R17"))
	got := points(b.Replies(g, baduk.Black))
	if len(got) < 2 || !slices.Contains(got[:2], "Q17") || !slices.Contains(got[:2], "R16") {
		t.Errorf("masters block a 3-3 invasion, and the book has %v", got)
	}
	board = g.Board()
	last := g.Moves()[1].Point
	replies := make([]Reply, 0, MaxReplies)
	lookup := func() {
		s := Around(&board, last)
		b.Lookup(replies, &s, last, baduk.Black)
	}
	if n := testing.AllocsPerRun(5, lookup); n > 0 {
		t.Errorf("a look-up allocates %v times", n)
	}
}

func BenchmarkUnpack(b *testing.B) {
	for b.Loop() {
		if _, err := Decode(builtIn); err != nil {
			b.Fatal(err)
		}
	}
}
