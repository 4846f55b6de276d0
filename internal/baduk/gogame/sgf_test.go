package gogame

import (
	"archive/tar"
	"compress/gzip"
	"io"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/game/gametest"
	"github.com/kishi/kishi/internal/testenv"
	"github.com/kishi/kishi/sgf"
)

func load(text string, moves int) (game.State, error) {
	roots, err := sgf.Parse(text)
	if err != nil {
		return nil, err
	}
	return Game{}.FromSGF(roots[0], moves)
}

var records = []struct {
	text  string
	moves int
	want  string // the position, or a part of the error
}{
	{"(;SZ[3];B[aa];W[cb])", -1, "x../..o/... x"},
	{"(;SZ[3];B[aa];W[cb])", 1, "x../.../... o"},
	{"(;SZ[3];W[aa];W[cb])", 0, ".../.../... o"},
	{"(;SZ[4:2]B[db](;W[])(;W[aa]))", -1, "..../...x x"},
	{"(;SZ[3];B[tt];W[AB])", -1, ".../o../... x"},
	{"(;SZ[3]AB[aa:cb]AB[ac];AE[ba]PL[W])", -1, "x.x/xxx/x.. o"},
	{"(;SZ[3]HA[2];AB[aa][cc])", -1, "x../.../..x o"},
	{"(;SZ[3];B[aa];AW[bb];W[cc])", -1, "x../.o./..o x"},
	{"(;SZ[3];B[aa];AW[bb];B[cc])", 1, "x../.../... x"},
	{"(;SZ[3];B[aa];W[aa])", 1, "x../.../... o"},
	{"(;SZ[3];B[aa];W[aa])", -1, "move 2: illegal move white A3: the point is occupied"},
	{"(;SZ[3];B[dd])", -1, `move 1: "dd" is not a point of a 3x3 board`},
	{"(;SZ[3];B[aa])", 2, "ends at move 1"},
	{"(;SZ[3]AB[a])", -1, `AB: "a" is not a point`},
	{"(;SZ[52])", -1, "SZ: a Go board has 2 to 25"},
	{"(;KM[six])", -1, `KM: "six" is not a number`},
	{"(;GM[3])", -1, game.ErrOtherGame.Error()},
}

func TestFromSGF(t *testing.T) {
	for _, c := range records {
		s, err := load(c.text, c.moves)
		if err != nil && !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %s", c.text, err, c.want)
		} else if err == nil && s.Position() != c.want {
			t.Errorf("%s: got %s, want %s", c.text, s.Position(), c.want)
		}
	}
}

func TestKomi(t *testing.T) {
	for properties, want := range map[string]string{
		"": "0", "KM[6,5]": "6.5", "KM[-50]": "-50", "AP[foxwq]KM[375]": "7.5", "AP[a]AP[foxwq]KM[50]": "0.5", "AP[foxwq]KM[6.5]": "6.5",
	} {
		if s, err := load("(;"+properties+")", -1); err != nil || s.Setup()["komi"] != want {
			t.Errorf("%s: got %v, want %s", properties, err, want)
		}
	}
}

func TestToSGF(t *testing.T) {
	s := gametest.Start(t, Game{}, game.Setup{"size": "9x7", "handicap": "2", "rules": "aga"}, "A1 pass J7")
	want := "(;GM[1]FF[4]CA[UTF-8]SZ[9:7]RU[AGA]KM[0.5]HA[2]RE[W+R]AB[gc][ce]PL[W]\n;W[ag]\n;B[]\n;W[ia])\n"
	if got := sgf.Format(Game{}.ToSGF(s, game.Black)); got != want {
		t.Errorf("got %q", got)
	}
}

func FuzzFromSGF(f *testing.F) {
	for _, c := range records {
		f.Add(c.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		s, err := load(text, -1)
		if err != nil {
			return
		}
		written := sgf.Format(Game{}.ToSGF(s, game.Nobody))
		again, err := load(written, -1)
		if err != nil || !slices.Equal(again.View().Cells, s.View().Cells) || !slices.Equal(again.Moves(), s.Moves()) {
			t.Fatalf("%s does not read back: %v", written, err)
		}
	})
}

// Professionals have made a few illegal moves, and nothing else may be refused.
func TestProfessionalGamesReplay(t *testing.T) {
	if testing.Short() {
		t.Skip("65,000 games are too many for -short")
	}
	f, err := os.Open(testenv.Shared(t, "data/go/pro19.tar.gz"))
	if err != nil {
		t.Fatal(err)
	}
	defer f.Close()
	unzipped, err := gzip.NewReader(f)
	if err != nil {
		t.Fatal(err)
	}
	games, illegal := 0, 0
	for archive := tar.NewReader(unzipped); ; {
		header, err := archive.Next()
		if err == io.EOF {
			break
		}
		text, readErr := io.ReadAll(archive)
		if err != nil || readErr != nil {
			t.Fatal(err, readErr)
		}
		if !strings.HasSuffix(header.Name, ".sgf") {
			continue
		}
		games++
		if _, err := load(string(text), -1); err != nil && strings.Contains(err.Error(), "illegal move") {
			illegal++
		} else if err != nil {
			t.Errorf("%s: %v", header.Name, err)
		}
	}
	if games != 65173 || illegal > games/1000 {
		t.Errorf("%d games, of which %d have an illegal move", games, illegal)
	}
}
