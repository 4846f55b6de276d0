package match

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/kishi/kishi/internal/game"

	"github.com/kishi/kishi/internal/baduk/gogame"
)

func TestOpeningsAreRead(t *testing.T) {
	const long = "(;SZ[9]RE[B+R];B[aa];W[bb];B[cc];W[dd];B[ee];W[ff];B[gg];W[hh];B[ii];W[ai])"
	for _, c := range []struct {
		book       Book
		name, text string
		want       string // each opening's plies and last move, or an error
	}{
		{
			Book{Game: shogi, Plies: -1}, "a.txt",
			"\ufeff# two\r\n2e3d 4a3b\r\n\r\nposition startpos moves 5d5c # pawn\r\n",
			"2 4a3b, 1 5d5c, ",
		},
		{
			Book{Game: shogi, Plies: -1}, "a.sfen",
			"4k/5/4P/5/K4 b G 1\nsfen 4k/5/5/5/K4 b G 1 moves G*3c",
			"0 , 1 G*3c, ",
		},
		{
			Book{Game: shogi, Plies: -1}, "a.sfen",
			"startpos moves 2e3d\nstartpos moves 2e2a\n",
			"a.sfen: line 2: move 1",
		},
		{Book{Game: shogi, Plies: -1}, "a.txt", "4k/5/4P/5/K4 b G 1 moves G*1b", "the game is over"},
		{Book{Game: shogi, Plies: -1}, "a.txt", "2e3d 4a3c\n5d5c 1b1c\n", "a.txt: move 2"},
		{Book{Game: goGame, Plies: -1}, "a.sgf", "(;SZ[9];B[ee];W[ee])(;SZ[9];B[cc])", "1 C7, 1 records are left out"},
		{Book{Game: wudao, Plies: -1}, "a", "1. b2 d4\n1. c3 a1\n", "2 d4, 2 a1, "},
		{Book{Game: wudao, Plies: -1}, "a", "b2, d4\nc3,a1\n", "2 d4, 2 a1, "},
		{Book{Game: wudao, Plies: 2}, "a", "c3 b2 d4\na1", "2 b2, 1 a1, "},
		{Book{Game: wudao, Plies: -1}, "a", "c3 z9", "a: line 1: move 2"},
		{Book{Game: wudao, Plies: -1}, "a", "# none\n", "has no openings"},
		{Book{Game: goGame, Plies: -1}, "a.txt", "e5 C3", "2 C3, "},
		{Book{Game: goGame, Plies: -1}, "a.sgf", long + "(;SZ[9];B[ee])", "8 H2, 1 E5, "},
		{
			Book{Game: goGame, Plies: 3, Setup: game.Setup{"size": "9"}}, "a.sgf",
			"(;SZ[13];B[mm])" + long,
			"3 C7, 1 records are left out",
		},
	} {
		path := filepath.Join(t.TempDir(), c.name)
		if err := os.WriteFile(path, []byte(c.text), 0o600); err != nil {
			t.Fatal(err)
		}
		openings, skipped, err := c.book.Read(path)
		got := ""
		for _, o := range openings {
			got += fmt.Sprintf("%d %s, ", len(o.Moves), append([]game.Move{{}}, o.Moves...)[len(o.Moves)].Text)
		}
		if err == nil && skipped == nil && got != c.want || !strings.Contains(fmt.Sprint(got, skipped, err), c.want) {
			t.Errorf("%q gave %s%v, %v", c.text, got, skipped, err)
		}
	}
}

func TestTooManyOpeningsAreRefusedUnplayed(t *testing.T) {
	// The fault in line 2 would be met first if the list were played before it is counted.
	list := "D4 Q16\nD4 D4\n" + strings.Repeat("D4 Q16\n", maxOpenings-1)
	_, _, err := Book{Game: gogame.Game{}, Plies: -1, Stdin: strings.NewReader(list)}.Read("-")
	if want := "standard input: line 1000001: a list may have 1000000 openings"; err == nil || err.Error() != want {
		t.Errorf("got %v", err)
	}
}

func TestTooManyRecordsAreRefusedBeforeTheyAreRead(t *testing.T) {
	slow(t)
	// Were they read, each would be left out as a game that Kishi does not play.
	path := filepath.Join(t.TempDir(), "many.sgf")
	if err := os.WriteFile(path, []byte(strings.Repeat("(;GM[2])\n", maxOpenings+1)), 0o600); err != nil {
		t.Fatal(err)
	}
	_, _, err := Book{Game: gogame.Game{}, Plies: -1}.Read(path)
	if want := path + " has more than 1000000 openings"; err == nil || err.Error() != want {
		t.Errorf("got %v", err)
	}
}

func TestGeneratedOpeningsVary(t *testing.T) {
	slow(t)
	for _, g := range games {
		o, seen := Openings{Plies: 4}, map[string]bool{}
		if err := o.prepare(g, 1); err != nil {
			t.Fatal(err)
		}
		for pair := range 50 {
			s, err := o.state(t.Context(), pair)
			if err != nil || len(s.Moves()) != 4 || s.Outcome() != nil {
				t.Fatalf("%v, %v", s, err)
			}
			seen[s.Position()] = true
		}
		if len(seen) < 45 {
			t.Errorf("%s has %d different openings of 50", g.Info().Name, len(seen))
		}
	}
}
