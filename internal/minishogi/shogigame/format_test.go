package shogigame_test

import (
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/minishogi/shogigame"
	"github.com/kishi/kishi/internal/records/charset"
	"github.com/kishi/kishi/internal/records/record"
	"github.com/kishi/kishi/internal/tools/testenv"
	"github.com/kishi/kishi/kifu"
)

var reader = record.Reader{Games: []game.Game{shogigame.Game{}}}

func open(t *testing.T, text string) *record.Record {
	t.Helper()
	r, err := reader.First([]byte(text))
	if err != nil {
		t.Fatalf("%v in\n%s", err, text)
	}
	return r
}

func save(t *testing.T, extension string, r *record.Record) (string, []string) {
	t.Helper()
	data, warnings, err := record.Encode(extension, r)
	if err != nil {
		t.Fatal(err)
	}
	return string(data), warnings
}

func load(t *testing.T, path ...string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(path...))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

const fixtures = "../../../kifu/testdata"

func firstKifu(t *testing.T, data string) *kifu.Record {
	t.Helper()
	text, err := charset.Decode([]byte(data), "", "")
	if err != nil {
		t.Fatal(err)
	}
	records, err := kifu.Parse(text.UTF8)
	if err != nil {
		t.Fatal(err)
	}
	return records[0]
}

// checkKept takes a KIF through a tree and an SGF file, and back in both encodings.
func checkKept(t *testing.T, data string) {
	t.Helper()
	tree, _ := save(t, ".sgf", open(t, data))
	for _, extension := range []string{".kif", ".kifu"} {
		got, warnings := save(t, extension, open(t, tree))
		if warnings != nil || !reflect.DeepEqual(firstKifu(t, got), firstKifu(t, data)) {
			t.Errorf("%s gives %q\n%s\nthrough\n%s", extension, warnings, got, tree)
		}
	}
}

func TestKIFLosesNothingInATree(t *testing.T) {
	checkKept(t, load(t, fixtures, "study.kifu"))
	checkKept(t, load(t, fixtures, "golds.ki2"))
	checkKept(t, "手合割：5五将棋\n1 投了\n")
	checkKept(t, "手合割：5五将棋\n先手：\n下手：a\n対局日：春\n備考：x\n備考：y：z\n*c\n&\n#SGF B \"1e1d\"\n"+
		"1 ３三馬(43)\n2 ▲２四銀(35)\n3 投了 ( 0:01/00:10:00)\nまで2手で後手の勝ち。\n")
}

func TestSharedRecordsAsTrees(t *testing.T) {
	folder := testenv.Shared(t, "data/minishogi/records")
	for _, row := range testenv.Table(t, filepath.Join(folder, "expected.tsv")) {
		data := load(t, folder, row["file"])
		r, winner := open(t, data), "none"
		if outcome := record.ParseResult(r.ResultText()); outcome != nil {
			winner = []string{"sente", "gote"}[outcome.Winner]
		}
		if r.End().Position() != row["final_sfen"] || winner != row["winner"] || r.Warnings != nil {
			t.Errorf("%s ends at %s, won by %s, with %q", row["file"], r.End().Position(), winner, r.Warnings)
		}
		if r.Format != "USI" { // which gains a closing word
			checkKept(t, data)
		}
	}
}

func TestTreeOfKIF(t *testing.T) {
	r := open(t, load(t, fixtures, "study.kifu"))
	want := record.Info{Players: [2]string{"甲", "乙"}, Event: "練習, 第1局", Date: "2024-03-09"}
	if r.Info() != want || r.ResultText() != "B+R" || r.Length() != 5 || record.Comment(r.Root) != "Before the game." {
		t.Errorf("got %s", r.SGF())
	}
	faults := slices.Collect(open(t, "PI\n+3524GI\n-3133GI\n+4544KI\n").Faults())
	if len(faults) != 1 || faults[0].Number != 2 {
		t.Errorf("got faults %v", faults)
	}
}

func TestEditsReachKIF(t *testing.T) {
	r := open(t, "開始日時：2024/03/09 10:00\n棋戦：old\n手合割：5五将棋\n先手：old\n後手：乙\n1 ２四銀(35)\n2 中断\n")
	r.SetInfo(record.Info{Players: [2]string{"甲", "乙"}, Date: "2025-01-02"})
	r.Add(r.Root.Children[0], game.Move{Side: game.White, Text: "3a2b"})
	record.SetComment(r.Add(r.Root, game.Move{Side: game.Black, Text: "4e4d"}), "one\ntwo")
	r.SetResult(&game.Outcome{Winner: game.White, Reason: record.Time})
	const want = `#KIF version=2.0 encoding=UTF-8
開始日時：2025/01/02
手合割：5五将棋
先手：甲
後手：乙
手数----指手---------消費時間--
   1 ２四銀(35)+
   2 ２二銀(31)
   3 切れ負け
まで2手で時間切れにより後手の勝ち

変化：1手
   1 ４四金(45)
*one
*two
`
	if got, _ := save(t, ".kifu", r); got != want {
		t.Errorf("got\n%s", got)
	}
}

func TestKIFOfOtherTrees(t *testing.T) {
	repeated := strings.Repeat(";B[1e1d];W[5a5b];B[1d1e];W[5b5a]", 3)
	checks := strings.Repeat(";B[2d1d];W[1a2a];B[1d2d];W[2a1a]", 3)
	for _, test := range []struct{ tree, kif, result string }{
		{"RE[B+R];B[3e2d]", "   2 投了\n", "B+R"},
		{"RE[W+R];B[3e2d]", "(35)\nまで1手で後手の勝ち\n", "W+R"},
		{"RE[W+F];B[3e2d]", "   2 反則勝ち\n", "W+F"},
		{"RE[B+];B[3e2d]", "   2 投了\n", "B+"},
		{"RE[Draw];B[3e2d]", "   2 引き分け\n", "Draw"},
		{"RE[Void];B[3e2d]", "   2 中断\n", "Void"},
		{"RE[B+R];B[3e2d]KE[切れ負け]", "   2 投了\n", "B+R"},
		{repeated, "  13 千日手\n", "W+"},
		{"RE[0]" + repeated, "  13 千日手\n", "W+"},
		{"SFEN[4k/5/5/3R1/K4 b - 1]" + checks, "  13 反則負け\n", "W+"},
		{"SFEN[4k/5/4S/5/K4 b G 1];B[G*1b]", "   2 詰み\n", "B+"},
		{";C[one];B[3e2d]C[two];C[three];W[3a2b]", "*one\n   1 ２四銀(35)\n*two\n*three\n   2", ""},
		{"TM[60]OT[5 fischer];B[3e2d]BL[62];W[3a2b]WL[50];B[4e4d]BL[60]", "   3 ４四金(45)     ( 0:07/00:00:10)", ""},
		{"TM[90];B[3e2d]MT[61]", "持ち時間：90秒\n手合割：5五将棋\n手数----指手---------消費時間--\n   1 ２四銀(35)     ( 1:01/00:01:01)", ""},
	} {
		got, _ := save(t, ".kifu", open(t, "(;GM[Minishogi]"+test.tree+")"))
		if result := open(t, got).ResultText(); !strings.Contains(got, test.kif) || result != test.result {
			t.Errorf("%s gives %q and\n%s", test.tree, result, got)
		}
	}
}

func TestOtherPropertiesSurviveKIF(t *testing.T) {
	r := open(t, "(;GM[Minishogi]XY[two\nlines 한 \\]];B[3e2d]BL[5.5]LB[2d:a\\:b][3c:c]BM[1])")
	for _, extension := range []string{".kif", ".ki2", ".csa"} {
		if got, warnings := save(t, extension, r); warnings != nil || open(t, got).SGF() != r.SGF() {
			t.Errorf("%s gives %q and %s, want %s", extension, warnings, open(t, got).SGF(), r.SGF())
		}
	}
}

func TestUSINamesWhatItLoses(t *testing.T) {
	for properties, lost := range map[string]string{
		"TR[4d]": "marks and annotations", "BM[1]FG[]": "marks and annotations", "N[Correct]": "marks and annotations",
		"XY[z]": "other SGF properties", "N[here]": "bookmarks", "C[why]": "comments",
	} {
		_, warnings := save(t, ".usi", open(t, "(;GM[Minishogi];B[5e4d]"+properties+")"))
		if len(warnings) != 1 || warnings[0] != "left out "+lost+", which USI cannot hold" {
			t.Errorf("%s gives %q", properties, warnings)
		}
	}
}

func TestEveryFormatOpensAgain(t *testing.T) {
	r := open(t, load(t, fixtures, "study.kifu"))
	for _, extension := range record.Writable(r.Game) {
		got, warnings := save(t, extension, r)
		if end := open(t, got).End().Position(); end != r.End().Position() {
			t.Errorf("%s ends at %s", extension, end)
		}
		single := slices.Contains([]string{".csa", ".msk", ".usi", ".sfen"}, extension)
		if strings.Contains(strings.Join(warnings, "\n"), "left out variations") != single {
			t.Errorf("%s warns %q", extension, warnings)
		}
	}
}

func TestShiftJISReplacesSideMarks(t *testing.T) {
	got, warnings := save(t, ".kif", open(t, "(;GM[Minishogi];B[3e2d]C[☗２四銀 ☖２二銀])"))
	r := open(t, got)
	comment := record.Comment(r.Root.Children[0])
	if comment != "▲２四銀 △２二銀" || len(warnings) != 1 || r.Encoding != "Shift_JIS" {
		t.Errorf("got %q in %s, with %q", comment, r.Encoding, warnings)
	}
}
