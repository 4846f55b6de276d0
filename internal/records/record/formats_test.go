package record_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/kishi/kishi/internal/baduk/gogame"
	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/records/record"
)

func flat(r *record.Record) string { return strings.ReplaceAll(r.SGF(), "\n", "") }

func TestUGFKeepsItsCommentary(t *testing.T) {
	r := readAll(t, fixtures(t)["review.ugi"])[0]
	for _, want := range []string{
		"PB[黒番]BR[3k]PW[白番]WR[1d?]EV[3rd, Club cup]DT[2020-01-02]PC[Club]RU[Japanese]HA[2]KM[-0.5]TM[1800]RE[W+R]",
		"AB[cg][gc]C[Hello]",
		`;W[cc](;B[gg]LB[ef:A]C[隅を取る。];W[](;)(;AE[aa:ii]N[Another way];AB[cg]AW[cc];B[ee]C[Even.]))`,
		`(;B[ee](;W[])(;W[ah]C[Too low[sic\]])))`,
	} {
		if !strings.Contains(flat(r), want) || r.Warnings != nil {
			t.Errorf("%s lacks %s, or warns %q", flat(r), want, r.Warnings)
		}
	}
}

const ugfHead = "[Header]\nVer=UGF3,200\nSize=9\n"

func TestUGF(t *testing.T) {
	for _, c := range []struct{ text, holds, warning string }{
		{"CoordinateType=JPN\n[Data]\nAB,B1,1,0\nZZ,W2,2,0 '00:15:00\nYZ,MK,3,0\n", ";B[ab];W[];B[])", ""},
		{"Hdcp=0,6,50\nWinner=B,2.50\n[Data]\n", "KM[6.5]RE[B+2.5]", ""},
		{"Winner=N1,E\n[Data]\n", "RE[Void]", ""},
		{"Winner=D,0\n[Data]\n", "RE[0]", ""},
		{"Winner=B,F2\n[Data]\n", "RE[B+F]", ""},
		{"Rule=CH\nPlayerB=Aoi,1d\nPlayerB2=Bo,2k\n[Data]\n", "PB[Aoi & Bo]BR[1d & 2k]RU[Chinese]", ""},
		{"Hdcp=2,0.50\n[Data]\nAA,W1,1,0\n", "AB[cg][gc]", "the 2 handicap stones are not given"},
		{"Moves=2\n[Data]\nAA,B1,1,0\n", ";B[aa])", `line 4: "Moves=2" promises more`},
		{"[Data]\nAA,B1,1,0\nBB,W1,4,0\n", ";W[bb])", `line 6: "BB,W1,4,0" is out of order`},
		{"[Data]\nAA,B1,1,0\nBB,W", ";B[aa])", `line 6: "BB,W" is cut short`},
		{"", "SZ[9]", "the file has no [Data]"},
	} {
		r := read(t, ugfHead+c.text)
		warnings := strings.Join(r.Warnings, "; ") + faultsOf(r)
		if !strings.Contains(flat(r), c.holds) || !beginsSo(warnings, c.warning) {
			t.Errorf("%q gave %s with %q", c.text, flat(r), warnings)
		}
	}
	for text, want := range map[string]string{
		"[Data]\nAA,B1,1,0\nKK,W1,2,0\n":              `line 6: "KK,W1,2,0" is not a colour and a point`,
		"[Data]\nAA,B1,1,0\nlost\nBB,B1,3,0\n":        `line 6: "lost" is not a move`,
		"Size=40\n[Data]\n":                           "line 4: a Go board has",
		"Crypt=9666,SECRET,READ_ONLY\n[Data]\nq8#z\n": "line 4: the file is encrypted",
	} {
		if _, err := reader.First([]byte(ugfHead + text)); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

// A random game, written in either of UGF's coordinates, reads back to the same moves.
func TestUGFOfRandomGames(t *testing.T) {
	for seed := range uint64(60) {
		random := rand.New(rand.NewPCG(seed, 0))
		size, fromBottom := 2+random.IntN(23), seed%2 == 0
		s, _ := gogame.Game{}.Start(game.Setup{"size": fmt.Sprint(size), "rules": "japanese"})
		coordinates := "JPN"
		if fromBottom {
			coordinates = "IGS"
		}
		text := fmt.Sprintf("[Header]\nSize=%d\nCoordinateType=%s\n[Data]\n", size, coordinates)
		for number := 1; number <= 30; number++ {
			legal := s.Legal()
			move, point := legal[random.IntN(len(legal))], "YA"
			if move != game.Pass {
				var row int
				_, _ = fmt.Sscan(move[1:], &row) // it is a vertex
				if !fromBottom {
					row = size + 1 - row
				}
				point = fmt.Sprintf("%c%c", 'A'+strings.IndexByte("ABCDEFGHJKLMNOPQRSTUVWXYZ", move[0]), 'A'+row-1)
			}
			text += fmt.Sprintf("%s,%s1,%d,0\n", point, game.MoveID(s.ToMove()), number)
			_ = s.Play(move) // it is legal
		}
		if r := read(t, text); fmt.Sprint(r.End().Moves()) != fmt.Sprint(s.Moves()) || r.Warnings != nil {
			t.Fatalf("%s reads as %s, %q", text, flat(r), r.Warnings)
		}
	}
}

func FuzzUGF(f *testing.F) {
	f.Add(fixtures(f)["review.ugi"])
	f.Add([]byte("Hdcp=3,0\nWinner=B,1e9\n[Data]\nAA,B1,1,0\nBB,W1,0,0\nYZ,MK,2,0\n" +
		"[Figure]\n.Fig,9\n.Text\n.EndFig\n[ReviewNode]\nVARIATION\nNODE,1,1,0,0"))
	f.Fuzz(func(t *testing.T, data []byte) {
		for r, err := range reader.Read(append([]byte(ugfHead), data...)) {
			if err == nil && r.Format == "UGF" {
				checkSaving(t, []*record.Record{r})
			}
		}
	})
}

func TestRanksLeaveTheNames(t *testing.T) {
	for text, want := range map[string]string{
		"Aoi (1D)":        "Aoi|1D",
		"Aoi(12级)":        "Aoi|12级",
		"Aoi （프로 9단）":     "Aoi|프로 9단",
		"Aoi Bo      3D*": "Aoi Bo|3D",
		"Aoi 9DP":         "Aoi|9DP",
		"黑方 初段":           "黑方|初段",
		"Aoi (Kyoto)":     "Aoi (Kyoto)|",
		"R2D":             "R2D|",
		"Aoi (2) (10K)":   "Aoi (2)|10K",
		"Aoi 2":           "Aoi 2|",
	} {
		for _, file := range []string{
			"\\HS\n\\[GAMEBLACKNAME=" + text + "\\]\n\\HE\n\\GS\n\\GE\n",
			"Title\n9\nWhite 1D\n" + text + "\nClub\n0\n0\n6\n20200102\n5\n\n1\nPMABBCDDC\n",
		} {
			if r := read(t, file); r.Info().Players[game.Black]+"|"+r.Info().Ranks[game.Black] != want {
				t.Errorf("%s in %s: got %+v", text, r.Format, r.Info())
			}
		}
	}
}

func TestRuleNames(t *testing.T) {
	for want, texts := range map[string]string{
		"chinese": "Chinese|cn|zh|Chinese-OGS|chinese_kgs|中國規則|Modern Chinese rules|" +
			"koPOSITIONALscoreAREAtaxNONEsui0whbNfpok1",
		"chinese-simple-ko": `Chinese simple ko|koSIMPLEscoreAREAtaxNONEsui0whbNfpok1komi7.5`,
		"japanese": `JPN|Korean|ko|日本ルール|한국룰|koSIMPLEscoreTERRITORYtaxSEKIsui0|` +
			`{"ko":"SIMPLE","komi":6.5,"scoring":"TERRITORY","suicide":false}`,
		"aga":           "AGA|us|BGA|French|ＡＧＡ",
		"new-zealand":   "NZ|NewZealand|new_zealand|New Zealand rules",
		"tromp-taylor":  "TrompTaylor|tt|Tromp/Taylor",
		"ing":           "GOE|Ing|Ing's SST|应氏规则|simplified_ing",
		"stone-scoring": "StoneScoring|stone_scoring|Old Chinese",
		"aga-button":    "aga-button",

		"koPOSITIONALscoreAREAtaxNONEsui0fpok1": "koPOSITIONALscoreAREAtaxNONEsui0",
		"koPOSITIONALscoreAREAtaxNONEsui0fpok0": "koPOSITIONALscoreAREAtaxNONEsui0fpok0",
	} {
		for text := range strings.SplitSeq(texts, "|") {
			r := read(t, "(;RU["+text+"])")
			saved := read(t, record.FromState(r.Game, r.End()).SGF())
			if r.Facts()["rules"] != want || saved.Facts()["rules"] != want || r.Warnings != nil {
				t.Errorf("%s: got %v, saved as %v, with %q",
					text, r.Facts()["rules"], saved.Facts()["rules"], r.Warnings)
			}
		}
	}
	for text, want := range map[string]string{
		"RU[Pair go]": "japanese", "RU[No ko for us]KM[7.5]": "chinese-simple-ko", `RU[{"scoring":"AGA"}]`: "japanese",
	} {
		r := read(t, "(;"+text+")")
		warned := len(r.Warnings) == 1 && strings.HasSuffix(r.Warnings[0], "were taken as "+want)
		if r.Facts()["rules"] != want || !warned {
			t.Errorf("%s: got %v with %q", text, r.Facts()["rules"], r.Warnings)
		}
	}
}

func TestOldPasses(t *testing.T) {
	for _, c := range []struct{ size, value, want string }{
		{"9", "jj", ""}, {"13", "nn", ""}, {"9:5", "jf", ""}, {"19", "zz", ""},
		{"19", "PASS", ""}, {"21", "vv", ""}, {"9", "``", ""},
		{"19", "tt", "tt"}, {"21", "tt", "tt"}, {"25", "yy", "yy"}, {"9", "ja", "ja"},
	} {
		r := read(t, "(;SZ["+c.size+"];B[aa](;W[bb])(;W["+c.value+"]))")
		if !strings.HasSuffix(flat(r), ";W["+c.want+"]))") || (len(r.Warnings) == 1) != (c.want == "") {
			t.Errorf("%v: got %s with %q", c, flat(r), r.Warnings)
		}
	}
}

func TestPrisonersAreKept(t *testing.T) {
	s, _ := gogame.Game{}.Start(game.Setup{"position": ".xo./.xo. x", "rules": "japanese", "captured": "3 1"})
	r := read(t, record.FromState(gogame.Game{}, s).SGF())
	if got := r.End().Setup()["captured"]; got != "3 1" {
		t.Errorf("%s has the prisoners %q", r.SGF(), got)
	}
}

func TestAFiveByFiveDiagramIsMinishogi(t *testing.T) {
	const problem = "\n後手の持駒：なし\n+---------------+\n| ・ ・ ・ ・v玉|一\n| ・ ・ ・ ・ ・|二\n| ・ ・ ・ ・ 歩|三\n" +
		"| ・ ・ ・ ・ ・|四\n| ・ ・ ・ ・ ・|五\n+---------------+\n先手の持駒：金\n1 １二金打\n"
	for name, warnings := range map[string]int{
		"詰将棋": 0, "5五詰将棋": 0, "平手": 0, "その他": 0, "香落ち": 0, "本将棋": 0,
		"京都将棋": 1, "こども将棋": 1,
	} {
		r := read(t, "手合割："+name+problem)
		saved, _, err := record.Encode(".kifu", r)
		if err != nil {
			t.Fatal(name, err)
		}
		readsBack := gist(readAll(t, saved)) == gist([]*record.Record{r})
		if r.End().Position() != "4k/4G/4P/5/5 w - 2" || len(r.Warnings) != warnings || !readsBack {
			t.Errorf("%s: got %s with %q, saved as %s", name, r.End().Position(), r.Warnings, saved)
		}
	}
}

func TestOtherFilesAreNotEmptyGames(t *testing.T) {
	for _, text := range []string{
		"PP,B1,1,0\nPI,W1,2,0\n",
		"name,value\nPI,3.14\n",
		"int main() {\n\tfor (;;) {}\n\treturn Table[0];\n}\n",
		"while true; do\n\tfor(;a[i];) step();\n",
		"def nothing():\n    pass\n",
		strings.Repeat("Some words.\n", 20) + "A4\n",
		"Thanks for the game (;) see you",
		"[Header]\nName=settings\n[Data]\nsize=19\n",
		"[Event \"Club\"]\n[White \"Aoi\"]\n[Black \"Bo\"]\n\n*\n",
		"1\n19\n3\n4\n5\n6\n7\n8\n20200102\n10\n11\n12\n",
		`{"width": 19, "height": 19, "moves": [[3, 3], [15, 15]]}`,
		"boardsize 19\nclear_board\nplay b Q16\nplay w D17\n",
		"EVENT Club\nBOARDSIZE 19\nB 1 Q16\nW 2 D17\n",
	} {
		if r, err := reader.First([]byte(text)); err == nil {
			t.Errorf("%q opened as %s: %s", text, r.Format, r.SGF())
		}
	}
}
