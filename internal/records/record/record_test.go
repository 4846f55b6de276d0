package record_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/kishi/kishi/internal/baduk/gogame"
	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/game/gametest"
	"github.com/kishi/kishi/internal/minishogi/shogigame"
	"github.com/kishi/kishi/internal/records/record"
	"github.com/kishi/kishi/internal/wudao/wudaogame"
	"github.com/kishi/kishi/sgf"
)

var reader = record.Reader{Games: []game.Game{gogame.Game{}, shogigame.Game{}, wudaogame.Game{}}}

func readAll(t testing.TB, data []byte) (records []*record.Record) {
	t.Helper()
	for r, err := range reader.Read(data) {
		if err != nil {
			t.Fatalf("%.200q: %v", data, err)
		}
		records = append(records, r)
	}
	return records
}

func read(t testing.TB, text string) *record.Record {
	t.Helper()
	return readAll(t, []byte(text))[0]
}

func faultsOf(r *record.Record) string {
	var faults []string
	for fault := range r.Faults() {
		faults = append(faults, fault.String())
	}
	return strings.Join(faults, "; ")
}

var positions = []struct {
	text   string
	moves  int // -1 for the end
	want   string
	faults string
}{
	{"(;SZ[3];B[aa];W[cb])", -1, "x../..o/... x", ""},
	{"(;SZ[3];B[aa];W[cb])", 1, "x../.../... o", ""},
	{"(;SZ[3];W[aa];W[cb])", 0, ".../.../... o", ""},
	{"(;SZ[4:2]B[db](;W[])(;W[aa]))", -1, "..../...x x", ""},
	{"(;SZ[3]AB[cc]W[aa])", 0, ".../.../..x o", ""},
	{"(;SZ[3];B[tt];W[AB])", -1, ".../o../... x", ""},
	{"(;SZ[3]AB[aa:cb]AB[ac];AE[ba]PL[W])", -1, "x.x/xxx/x.. o", ""},
	{"(;SZ[3]HA[2];AB[aa][cc])", -1, "x../.../..x o", ""},
	{"(;SZ[7]HA[2];W[aa])", 0, "......./......./....x../......./..x..../......./....... o", ""},
	{"(;SZ[７路]HA[2子];W[aa];AB[gg])", 0, "......./......./....x../......./..x..../......./....... o", ""},
	{"(;SZ[3.0];B[aa])", -1, "x../.../... o", ""},
	{"(;SZ[3];B[aa];AW[bb];W[cc])", -1, "x../.o./..o x", ""},
	{"(;SZ[3];B[aa];AW[bb];B[cc])", 1, "x../.../... x", ""},
	{"(;SZ[3];B[aa]W[bb];B[cc]B[cc])", -1, "x../.o./..x o", ""},
	{"(;SZ[3];B[aa];W[aa];B[bb])", -1, "x../.x./... o", "move 2: illegal move white A3: the point is occupied"},
	{"(;SZ[3];B[da];W[aa])", -1, "o../.../... x", `move 1: "da" is not a point of a 3x3 board`},
	{"(;SZ[3];B[aa];W[bb];W[cc])", -1, "x../.o./..o x", "move 3: illegal move: the same side has just moved"},
	{"(;SZ[3]AB[a][bb])", -1, ".../.x./... x", `the setup after 0 moves: AB: "a" is not a point of a 3x3 board`},
	{
		"(;SZ[3]AB[aa]AW[ba][ab])", -1, ".o./o../... x",
		"the setup after 0 moves: the black chain set up at A3 has no liberty, and is left out",
	},
	{"(;SZ[3]AW[ba][ab];B[aa];W[cc])", -1, ".o./o../..o x", "move 1: illegal move black A3: it is suicide"},
	{
		"(;SZ[3](;B[aa];W[bb])(;B[bb];W[bb])(;B[bb];W[aa]))", -1, "x../.o./... x",
		"move 2 of a variation: illegal move white B2: the point is occupied",
	},
	// A ko retaken at once, after which the game goes on.
	{
		"(;SZ[4:3]AB[ba][ab][bc]AW[ca][bb][db][cc];B[cb];W[bb];B[aa])", -1, "xxo./xo.o/.xo. o",
		"move 2: illegal move white B2: it retakes a ko at once",
	},

	{"(;GM[Wudao]SZ[3];B[a1];W[c1];B[b1])", -1, ".../.../xx. o", ""},
	{"(;GM[wudao]SZ[3];W[aa];B[B2])", -1, "o../.x./... o", ""},
	{"(;GM[Wudao]SZ[3]AB[a1:a2]AW[c3];W[b2])", -1, "..o/xo./x.. x", ""},
	{
		"(;GM[Wudao]SZ[3];B[a1];B[a2];W[a3])", -1, ".../.../x.. o",
		"move 2: illegal move a2: it is the other side's turn",
	},
	{"a1 c1 b1", -1, "...../...../...../...../xx... o", ""},
	{"1. a1, C1\n2.b1 # takes\n", -1, "...../...../...../...../xx... o", ""},
	{"Here is my game: a1-c1 {a slip} ｂ１ 1-0", -1, "...../...../...../...../xx... o", ""},
	{`["a1","c1","b1"]`, -1, "...../...../...../...../xx... o", ""},
	{"Subject: game b2\nMove 1: a1\nMove 2: c1\nMove 3: b1", -1, "...../...../...../...../xx... o", ""},
	{"B[a1];W[c1];B[b1]", -1, "...../...../...../...../xx... o", ""},
	{"W c3\nB a1", -1, "...../...../..o../...../x.... o", ""},
	{"x../.../... o\nb2", -1, "x../.o./... x", ""},

	{"(;GM[Minishogi];B[5d5c];W[1b1d];B[5c5b])", -1, "rbsgk/4p/P4/5/KGSBR w - 2", "move 2: illegal move 1b1d"},
	{"(;GM[Minishogi]SFEN[4k/5/5/5/K4 w g 1];W[G*3c])", -1, "4k/5/2g2/5/K4 b - 2", ""},
}

func TestPositions(t *testing.T) {
	for _, c := range positions {
		r := read(t, c.text)
		s := r.End()
		if c.moves >= 0 {
			s, _ = r.StateAfter(c.moves)
		}
		faults := faultsOf(r)
		if s.Position() != c.want || !beginsSo(faults, c.faults) || strings.Contains(faults, "; move") {
			t.Errorf("%s:\n got %s, %q\nwant %s, %q", c.text, s.Position(), faults, c.want, c.faults)
		}
	}
}

var refusals = map[string]string{
	"": "line 1: it is not a game record: the file is empty",
	"Dear Sir,\nno game here.": "line 1: it is not a game record in a format that Kishi reads " +
		"(SGF, GIB, NGF",
	"\n(;GM[1]\nFF[4]\nSZ[52])":              "line 4: SZ: a Go board has 2 to 25",
	"(;GM[3])":                               `line 1: GM: the record is of game "3"`,
	"(;GM[8];B[7g7f])":                       "line 1: GM: this is a 9x9 shogi record",
	"(;GM[Wudao]SZ[9])":                      "line 1: SZ:",
	"(;B[aa]\n;W[bb":                         "line 2: the value of W lacks",
	"a1 b2\nc3 f7 d4":                        `line 2: "f7" is not a Wudao move`,
	"a1 b2\nand then\nc3":                    "line 2: this is not a move, and more moves follow it",
	"\\HS\n\\HE\n\\GS\nSTO 0 2 1 19 3\n\\GE": "line 4: \"STO 0 2 1 19 3\" is not a colour and a point",
	"\\HS\n\\[GAMENAME=cut":                  `line 2: the file ends before the \GS`,
	"title\n19\nPMABBREER":                   "line 3: the 12 lines before this first move are not an NGF header",
}

func TestRefusals(t *testing.T) {
	for text, want := range refusals {
		if _, err := reader.First([]byte(text)); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func TestLimits(t *testing.T) {
	nested := func(moves int) string {
		return "(;SZ[9]" + strings.Repeat("(;B[](;W[]", moves/2) + strings.Repeat(")", moves+1)
	}
	if r := read(t, nested(game.MaxMoves)); r.Length() != game.MaxMoves || faultsOf(r) != "" {
		t.Errorf("a game nested once for each move has %d moves", r.Length())
	}
	for want, data := range map[string][]byte{
		"limit of 20000 moves":  []byte(nested(game.MaxMoves + 2)),
		"limit of 100000 nodes": []byte("(" + strings.Repeat(";", 100_001) + ")"),
		"limit of 64 MB":        bytes.Repeat([]byte{' '}, record.MaxSize+1),
	} {
		if _, err := reader.First(data); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestABrokenGameLeavesTheRestOfACollection(t *testing.T) {
	var got []string
	const text = "(;GM[1]PB[a])\n(;GM[1];B[aa]?[(;W[bb]))\n(;GM[1]SZ[0])\n(;GM[1]PB[d]) (;)"
	for r, err := range reader.Read([]byte(text)) {
		if err != nil {
			got = append(got, err.Error()[:len("line 2")])
		} else {
			got = append(got, r.Info().Players[game.Black])
		}
	}
	if want := []string{"a", "line 2", "line 3", "d"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestKomi(t *testing.T) {
	for properties, want := range map[string]float64{
		"": 0, "KM[6,5]": 6.5, "KM[-50]": -50, "KM[100]": 100, "KM[250.0]": 250,
		"KM[six]": 0, "KM[NaN]": 0, "KM[1e9]": 0,
		"AP[foxwq]KM[375]": 7.5, "AP[a]AP[foxwq]KM[50]": 0.5, "AP[foxwq]KM[6.5]": 6.5, "AP[foxwq]KM[350]": 7,
		"KM[650]": 6.5, "KM[3.75]": 7.5, "KM[3又3/4子]": 7.5, "KM[6.5目]": 6.5, "KM[６．５]": 6.5,
		"KO[黒6目半]": 6.5, "KM[五目半]": 5.5, "KM[6집반]": 6.5,
		"KM[黑贴三又四分之三子]": 7.5, "KM[半目]": 0.5, "KM[5 1/2]": 5.5, "KM[逆コミ3目]": -3, "KM[7.5]KO[1]": 7.5,
	} {
		if got := read(t, "(;GM[1]"+properties+")").Facts()["komi"]; got != want {
			t.Errorf("%s: got %v, want %v", properties, got, want)
		}
	}
}

func TestResults(t *testing.T) {
	for text, want := range map[string]string{
		"B+2.5": "B+2.5", "w+Resign": "W+R", "B+T": "B+T", "W+Forfeit": "W+F",
		"B+": "B+", "W+3,5": "W+3.5", "Black + 4": "B+4",
		"0": "0", "Draw": "0", "Jigo": "0", "Void": "", "?": "", "": "", "0.5": "", "Both lost": "",
		"White wins by 1.5!": "W+1.5", "Black resigns": "W+R", "White loses on time": "B+T",
		"black 4 points win": "B+4", "257手完, 黒中押し勝ち": "B+R", "白2目半勝ち": "W+2.5", "白半目勝ち": "W+0.5",
		"黑胜1又1/4子": "B+2.5", "黑胜3/4子": "B+1.5", "白超时负": "B+T",
		"黑+3.5": "B+3.5", "W wins by 2": "W+2", "294수 흑0.5집승": "B+0.5", "226수 백불계승": "W+R", "백 반집승": "W+0.5",
	} {
		if got := record.FormatResult(record.ParseResult(text)); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
	repetition := "(;GM[Minishogi]RE[0]" + strings.Repeat(";B[1e1d];W[5a5b];B[1d1e];W[5b5a]", 3) + ")"
	if got := read(t, repetition).Result(); got.Winner != game.White {
		t.Errorf("a repetition gave %+v", got)
	}
	if got := read(t, "(;SZ[3]RE[W+1];B[bb];W[];B[])").Result(); got.Winner != game.White {
		t.Errorf("a count overruled the players: %+v", got)
	}
}

func TestMarks(t *testing.T) {
	r := read(t, `(;SZ[3]TR[aa:ba]LB[cc:a\:b][zz:off]L[ab][bb]AR[aa:cc]TW[ac])`)
	want := "[{triangle A3  } {triangle B3  } {label C1  a:b} {label A2  a} {label B2  b} " +
		"{arrow A3 C1 } {white-territory A1  }]"
	if got := fmt.Sprint(r.Marks(r.Root)); got != want {
		t.Errorf("got %s", got)
	}
}

func TestFromState(t *testing.T) {
	setup := game.Setup{"size": "9x7", "handicap": "2", "rules": "aga"}
	r := record.FromState(gogame.Game{}, gametest.Start(t, gogame.Game{}, setup, "A1 pass J7"))
	r.SetResult(&game.Outcome{Winner: game.White, Reason: record.Resignation})
	r.SetInfo(record.Info{Players: [2]string{"a]b", ""}})
	want := "(;GM[1]CA[UTF-8]SZ[9:7]RU[AGA]KM[0.5]HA[2]AB[gc][ce]PL[W]FF[4]RE[W+R]PB[a\\]b]\n;W[ag]\n;B[]\n;W[ia])\n"
	if got := r.SGF(); got != want {
		t.Errorf("got %q", got)
	}
}

// Random games with variations come back from the game's own file, and a cursor
// that walks the tree agrees with a fresh replay at every node.
func TestRandomGamesSurviveSaving(t *testing.T) {
	setups := map[string]game.Setup{"go": {"size": "5x4", "komi": "-225", "rules": "nz"}}
	for _, g := range reader.Games {
		for seed := range uint64(30) {
			random := rand.New(rand.NewPCG(seed, 3))
			s := gametest.Start(t, g, setups[g.Info().Name], "")
			r := record.FromState(g, s)
			path, positions := []*sgf.Node{r.Root}, []string{s.Position()}
			for range 60 {
				if legal := s.Legal(); len(legal) > 0 && (len(path) == 1 || random.IntN(5) > 0) {
					m := game.Move{Side: s.ToMove(), Text: legal[random.IntN(len(legal))]}
					if err := s.Play(m.Text); err != nil {
						t.Fatal(err)
					}
					path = append(path, r.Add(path[len(path)-1], m))
					positions = append(positions, s.Position())
				} else {
					s.Undo()
					path = path[:len(path)-1]
				}
			}
			data, _, err := record.Encode(r.Extension(), r)
			if err != nil {
				t.Fatal(err)
			}
			again := readAll(t, data)[0]
			var walked []string
			c := again.Cursor()
			var walk func(path []*sgf.Node)
			walk = func(path []*sgf.Node) {
				n := path[len(path)-1]
				if err := c.Enter(n); err != nil || c.State().Position() != again.StateAt(path).Position() {
					t.Fatalf("%s: %v at %s", data, err, c.State().Position())
				}
				walked = append(walked, c.State().Position())
				for _, child := range n.Children {
					walk(append(path, child))
				}
				c.Leave()
			}
			walk([]*sgf.Node{again.Root})
			slices.Sort(walked)
			slices.Sort(positions)
			samePositions := slices.Equal(slices.Compact(walked), slices.Compact(positions))
			if !samePositions || !reflect.DeepEqual(again.Facts(), r.Facts()) {
				t.Fatalf("%s, seed %d: the positions differ in %s", g.Info().Name, seed, data)
			}
		}
	}
}

// FuzzRead reaches every parser, since the seeds are of every format.
func FuzzRead(f *testing.F) {
	for _, data := range fixtures(f) {
		f.Add(data)
	}
	for _, c := range positions {
		f.Add([]byte(c.text))
	}
	for text := range refusals {
		f.Add([]byte(text))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		for r, err := range reader.Read(data) {
			if err != nil {
				continue
			}
			for step := range r.Steps() {
				r.Marks(step.Node)
			}
			checkSaving(t, []*record.Record{r})
			for _, extension := range record.Writable(r.Game) {
				_, _, _ = record.Encode(extension, r) // it may refuse, but not crash
			}
		}
	})
}
