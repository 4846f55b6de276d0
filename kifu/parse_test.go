package kifu

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"golang.org/x/text/encoding/japanese"

	"github.com/kishi/kishi/internal/tools/testenv"
	"github.com/kishi/kishi/minishogi"
)

const head = "手合割：5五将棋\n"

func readFile(t testing.TB, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err == nil && !utf8.Valid(data) {
		data, err = japanese.ShiftJIS.NewDecoder().Bytes(data)
	}
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func fixture(t testing.TB, name string) string { return readFile(t, filepath.Join("testdata", name)) }

var fixtures = []string{"study.kifu", "golds.ki2", "match.csa", "lines.usi", "pychess.pgn"}

func parse(t testing.TB, text string) []*Record {
	t.Helper()
	records, err := Parse(text)
	if err != nil {
		t.Fatalf("%v in\n%.3000s", err, text)
	}
	return records
}

// sketch shows what follows n as PGN would, with ! after what is out of turn.
func sketch(n *Node) string {
	if len(n.Children) == 0 {
		return ""
	}
	label := func(n *Node) string {
		text := string(n.Ending)
		if text == "" {
			text = n.Move.String()
		}
		if n.OutOfTurn {
			text += "!"
		}
		return text
	}
	text := " " + label(n.Children[0])
	for _, other := range n.Children[1:] {
		text += " (" + label(other) + sketch(other) + ")"
	}
	return text + sketch(n.Children[0])
}

// sketches shows each game, with its start if that is not the usual one.
func sketches(records []*Record) string {
	var games []string
	for _, r := range records {
		start := strings.TrimPrefix(r.Start.String(), minishogi.StartSFEN)
		games = append(games, strings.TrimSpace(start+sketch(&r.Root)))
	}
	return strings.Join(games, " | ")
}

func TestFixtures(t *testing.T) {
	for _, test := range []struct {
		file   string
		format Format
		want   string
	}{
		{"study.kifu", KIF, "4e4d (1e1b 1a1b) 4a3b 5d5c (2e3d 2a2b (3a2b) 中断) (3e2d) 5a5c 4d5c 投了 (P*5d)"},
		{"golds.ki2", KI2, "2s1k/3s1/+R4/5/KGG2 w 2BPp 1 3a3b 4e4d (3e4d 3b4a) 3b2a 4d3d P*3c 3d3c 2b3c 5c3c 切れ負け"},
		{"match.csa", CSA, "5d5c 5a5c 4e4d 切れ負け | 4k/5/2S2/5/K4 b G2r2bgs2p 1 3c2b 1a2b 反則負け"},
		{"lines.usi", USI, "2e3d 4a3b 3d4e 3b4a | 4k/2G2/4G/5/K4 b P 7 1c1b | 4k/P4/5/5/K4 b - 1 5b5a+ 投了 | rbsgk/4p/5/P4/KGSBR w - 2"},
		{"pychess.pgn", PGN, "3e2d 3a2b (2a2b 5d5c (4e4d)) 5d5c 5a5c 5e4d 5c5e+ 4e5e P*5c 投了"},
	} {
		text := fixture(t, test.file)
		records := parse(t, text)
		format, _ := Detect(text)
		if format != test.format || sketches(records) != test.want || records[0].Warnings != nil {
			t.Errorf("%s is %v %q\n got %s\nwant %s",
				test.file, format, records[0].Warnings, sketches(records), test.want)
		}
	}
}

func TestAnnotations(t *testing.T) {
	r := parse(t, fixture(t, "study.kifu"))[0]
	first := r.Root.Children[0]
	third := first.Children[0].Children[0]
	got := fmt.Sprintf("%q %q %q %q %q %v %v %q",
		r.Headers, r.Root.Notes, r.Root.Comment, first.Comment, first.Bookmarks,
		third.Spent, third.Total, third.Notes)
	want := `[{"開始日時" "2024/03/09 10:00:00"} {"棋戦" "練習, 第1局"} {"持ち時間" "各10分"} {"盤の材質" "榧"} {"先手" "甲"} {"後手" "乙"}] ` +
		`[" written for these tests"] "Before the game." "First line: ３三銀(44) is not a move.\n\n  Third line [indented] \\" ` +
		`["opening" "again"] 4s 8s ["a note"]`
	if got != want {
		t.Errorf("KIF:\n got %s\nwant %s", got, want)
	}

	r = parse(t, fixture(t, "match.csa"))[0]
	second := r.Root.Children[0].Children[0]
	got = fmt.Sprintf("%q %q %v %q %v",
		r.Headers, r.Root.Comment, second.Spent, second.Comment, second.Children[0].Total)
	want = `[{"先手" "Alpha, the first"} {"後手" "Beta"} {"棋戦" "Test"} {"持ち時間" "00:10+05"} {"ROOM" "7"}] "Two games." 1.5s "A free pawn." 5s`
	if got != want {
		t.Errorf("CSA:\n got %s\nwant %s", got, want)
	}
}

func TestSpellingsAndRepairs(t *testing.T) {
	const promoted = "|・・・・v玉|一\n|全・・・・|二\n|・・・・・|三\n|・・・・・|四\n|王・・・・|五\n"
	for _, test := range []struct{ text, want, warning string }{
		{"手合割：五々将棋　　\n1 ２四銀(35)", "3e2d", ""},
		{"手合割:MiniShogi\n1 24銀(35)\n２　２二銀（３１）\n3４四金(45)\n4. △3二金(21)", "3e2d 3a2b 4e4d 2a3b", ""},
		{"[code]" + head + "1 ２四銀(35)\n\n2 people like this\n", "3e2d", ""},
		{"手合割：５五\n２四銀(35)\n２二銀(31)\n投了", "3e2d 3a2b 投了", ""},
		{head + "1 ５三歩(54) (00:01/)\n2 同飛(51) *why\n3 ５四金(45)\n4 ５四同飛(53)\n5 Time-up", "5d5c 5a5c 4e5d 5c5d 切れ負け", ""},
		{head + "▲５三歩△同飛▲５四金△同飛▲同王 まで5手で先手の勝ち", "5d5c 5a5c 4e5d 5c5d 5e5d 投了", ""},
		{head + "▲５三歩\nまで1手で後手の勝ち", "5d5c 投了!", ""},
		{promoted + "1 ５一成銀(52)\n2 ２一玉(11)\n3 ４一全(51)", "4k/+S4/5/5/K4 b - 1 5b5a 1a2a 5a4a", ""},
		{promoted + "後手の持駒：残り全部\n上手番\n20 ３三飛打", "4k/+S4/5/5/K4 w 2r2b2gs2p 20 R*3c", ""},
		{head + "1 ２四銀(35)\n2 投了\n\n先手：次\n" + head + "1 ４四金(45)", "3e2d 投了 | 4e4d", ""},
		{"v1.0\nn+a\n+3524gi, t1\n-3122GI 'why\n%toryo", "3e2d 3a2b 投了", ""},
		{"PI51HI\n-\n-3122GI", "1bsgk/4p/5/P4/KGSBR w - 1 3a2b", ""},
		{"1. 3E2D 3a2b\n2. 4e4d", "3e2d 3a2b 4e4d", ""},
		{"3e2d 3a2b 4e4d\n3e2d 2a2b 5d5c", "3e2d 3a2b 4e4d | 3e2d 2a2b 5d5c", ""},
		{"Try `POSITION STARTPOS MOVES 3e2d 3a2b`.", "3e2d 3a2b", ""},
		{"rbsgk/4p/5/P4/KGSBR[-] b 0 3", "rbsgk/4p/5/P4/KGSBR w - 6", ""},
		{"[Variant \"minishogi\"]\n1. Sd2 Sd4", "3e2d 3a2b", ""},
		{"[FEN \"4k/+P1G2/5/5/K4[] w 0 1\"]\n1. Gab4 Kd5 2. Gbb5 *", "4k/+P1G2/5/5/K4 b - 1 5b4b 1a2a 4b4a", ""},

		// Illegal moves stay, with what follows them.
		{head + "1 ３三銀(35)\n2 ２二銀(31)\n3 同　銀(33)\n4 ４四金(43)", "3e3c 3a2b 3c2b 4c4d", ""},
		{"position startpos moves 5d5c 1b1d 5c5b", "5d5c 1b1d 5c5b", ""},
		{"+3524GI\n+4544KI\n-3122GI", "3e2d 4e4d! 3a2b", ""},
		{head + "▲３三銀 △２二銀 ▲同　銀", "3e3c 3a2b 3c2b", "line 2: no piece can play ▲3三銀; assumed 3e3c"},

		{"1 ２四銀(35)", "3e2d", "line 1: there is no 手合割"},
		{"手合割：平手\n1 ２四銀(35)", "3e2d", "line 1: 手合割 is 平手"},
		{"手合割：その他\n1 ２四銀(35)", "3e2d", "assumed minishogi's usual start"},
		{"手合割：角落ち\n1 ２二銀(31)", "r1sgk/4p/5/P4/KGSBR w - 1 3a2b", "without those pieces"},
		{head + "1 ２四金(35)", "3e2d", "line 2: 2四金(35) names a piece that is not on 3e"},
		{head + "1 ２四銀(35)\n5 ２二銀(31)", "3e2d 3a2b", "line 3: move 5 stands where move 2 should"},
		{head + "1 ２四銀(35)\n*A long\ncomment\n2 ２二銀(31)", "3e2d 3a2b", `line 4: "comment" is not part of the format`},
		{head + "1 ２四銀(35)\n2 中断\n2 ２二銀(31)", "3e2d 3a2b", "assumed that the game went on"},
		{head + "1 ２四銀(35)\n2 休憩", "3e2d 休憩", "not a known closing word"},
		{head + "1 ２四銀(35)\n2 ２二", "3e2d", "line 3: the text stops in the middle"},
		{"PI\n+\n+3524GI\n-31", "3e2d", "line 4: the text stops in the middle"},
		{"|・・・・v玉|\n|・・・・・|\n|・・・・・|\n|・・・・・|\n|玉金金・・|\n▲４四金", "4k/5/5/5/KGG2 b - 1 4e4d", "could be 4e4d or 3e4d"},
		{"sfen 4k/5/5/5/K4 w", "4k/5/5/5/K4 w - 1", "the position is incomplete"},
	} {
		records := parse(t, test.text)
		warnings := strings.Join(records[0].Warnings, "\n")
		warned := strings.Contains(warnings, test.warning) && (test.warning != "" || warnings == "")
		if got := sketches(records); got != test.want || !warned {
			t.Errorf("%s\n got %s %q\nwant %s %q", test.text, got, warnings, test.want, test.warning)
		}
	}
}

func TestBrokenRecords(t *testing.T) {
	const row = "|・・・・・|\n"
	for _, test := range []struct{ text, want string }{
		{head + "1 ２四銀(35)\n2 ２二象(31)\n3 ４四金(45)\n", `line 3: "2 2二象(31)" is not a move`},
		{head + "1 ２四銀(35)\n2 what is this\n3 ４四金(45)\n", "line 3: "},
		{head + "1 ２四銀(35)\n2 ???\n", "line 3: "},
		{head + "1 ２四銀(35)\n3 ４四金(45)\n", "line 3: move 3 stands where move 2 should"},
		{head + "1 ７六歩(77)\n", "line 2: 7六歩(77) names a square or a piece that minishogi does not have"},
		{head + "1 同　銀(35)\n", "line 2: 同 銀(35) follows no move"},
		{head + "1 ３三玉打\n", "line 2: 3三玉打 drops a piece that cannot be in hand"},
		{head + "1 ２四銀(35)\n変化：9手\n9 ２二銀(31)\n", "line 3: the variation starts at move 9"},
		{head + "▲２四銀 △２二象 ▲４四金\n", "line 2: "},
		{head + "先手の持駒：金\n1 ２四銀(35)\n", "line 2: there are pieces in hand but no board"},
		{head + row + row + "1 投了\n", "line 2: the board has 2 rows"},
		{head + strings.Repeat(row, 5), "line 2: bad SFEN"},
		{head + "|・・象・・|\n", `line 2: the board holds "象"`},
		{"手合割：京都将棋\n1 ２四銀(35)\n", "line 1: this is a record of 京都将棋"},
		{"手合割：その他\n1 ３三角(44)\n", "line 1: 手合割 is その他, which needs a board diagram"},
		{"PI\n+\n+3524XX\n", `line 3: "XX" is not the name of a piece`},
		{"PI\n+\n+3524GI\n-312GI\n+4544KI\n", `line 4: "-312GI" is not a move`},
		{"PI\n+\n+3524GI\nnonsense\n+4544KI\n", `line 4: "nonsense" is not a move`},
		{"PI\n+\n+3524GI\n-31??GI\n", `line 4: "-31??GI" is not a move`},
		{"P1-HI-KA-GI-KI\n", "line 1: this row of the board has 4 squares"},
		{"\nposition startpos moves 3e2d oops 4e4d\n", `line 2: "oops" is not a move`},
		{"position sfen rbsgk/4p/5/P4 b - 1\n", "line 1: bad SFEN"},
		{"[Event \"x\"]\n\n1. e4 e5\n", "line 3: this PGN record has no [Variant"},
		{"[Variant \"minishogi\"]\n1. Sd2 oops 2. Gb2\n", `line 2: "oops" is not a move`},
		{"Dear Aoi,\nsee you on 5/5.", "not a minishogi record"},
		{strings.Repeat(" ", MaxSize+1), "larger than 64 MB"},
		{"position startpos moves" + strings.Repeat(" 1e1d", MaxPlies+1), "line 1: a line of play is longer than"},
	} {
		if _, err := Parse(test.text); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%.200s\n got %v\nwant %s", test.text, err, test.want)
		}
	}
}

func TestShogiIsRefused(t *testing.T) {
	for _, text := range []string{
		"手合割：平手\n手数----指手--\n1 ７六歩(77)\n",
		"手合割：平手\n手数----指手--\n",
		"手合割：香落ち\n1 ３四歩(33)\n",
		"先手：甲\n1 ２六歩(27)\n",
		"1 ２四銀(35)\n2 ８四歩(83)\n",
		"▲７六歩 △３四歩\n",
		"後手の持駒：桂\n|v香v桂v銀v金v玉v金v銀v桂v香|一\n",
		"後手の持駒：歩十八\n| ・ ・ ・ ・ ・ ・ ・ ・v玉|一\n",
		"V2.2\nPI\n+\n+7776FU\n",
		"PI82HI22KA\n-\n",
		"P1-KY-KE-GI-KI-OU-KI-GI-KE-KY\n",
		"P-11OU\nP+59OU\n+\n",
		"position startpos moves 7g7f 3c3d",
		"7g7f 3c3d",
		"lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL b - 1",
		"[Variant \"Shogi\"]\n1. Pc4",
	} {
		if _, err := Parse(text); !errors.Is(err, ErrShogi) {
			t.Errorf("%s\ngot %v", text, err)
		}
	}
}

func TestOtherGamesAreNotDetected(t *testing.T) {
	for _, text := range []string{
		"",
		"(;GM[1]C[\n" + head + "1 ２四銀(35)\n])",
		"a1 b2 c3\nd4 e5",
		"1. c3 b2",
		"\\HS\n\\[GAMEBLACKNAME=a\\]\n\\HE\nSTO 0 2 1 3 3",
	} {
		if format, ok := Detect(text); ok {
			t.Errorf("%q is taken for %v", text, format)
		}
	}
}

func TestGamesGoOnAfterABrokenOne(t *testing.T) {
	for _, text := range []string{
		"startpos moves 3e2d\nstartpos moves 7g7f\nstartpos moves 4e4d\n",
		"PI\n+3524GI\n/\nPI\n+3524XX\n-3122GI\n/\nPI\n+4544KI\n",
		head + "1 ２四銀(35)\n" + head + "1 ２四象(35)\n2 ２二銀(31)\n" + head + "1 ４四金(45)\n",
		strings.ReplaceAll("@1. Sd2 *\n@1. oops *\n@1. Gb2 *\n", "@", "[Event \"\"]\n[Variant \"minishogi\"]\n"),
	} {
		var got []string
		for r, err := range Games(text) {
			if err != nil {
				got = append(got, "error")
			} else {
				got = append(got, sketches([]*Record{r}))
			}
		}
		if fmt.Sprint(got) != "[3e2d error 4e4d]" {
			t.Errorf("%s\ngot %q", text, got)
		}
	}
}

func TestResults(t *testing.T) {
	won := func(c minishogi.Color, reason string) Result { return Result{Reason: reason, Winner: c} }
	sente, gote := minishogi.Sente, minishogi.Gote
	for _, test := range []struct {
		text string
		want Result
	}{
		{"startpos moves 3e2d", Result{}},
		{"startpos moves" + strings.Repeat(" 1e1d 5a5b 1d1e 5b5a", 3), won(gote, "repetition")},
		{"4k/5/5/3R1/K4 b - 1 moves" + strings.Repeat(" 2d1d 1a2a 1d2d 2a1a", 3) + " rep_draw",
			won(gote, "perpetual check")},
		{"4k/5/4S/5/K4 b G 1 moves G*1b", won(sente, "checkmate")},
		{head + "1 ２四銀(35)\n2 投了", won(sente, "resignation")},
		{head + "1 ２四銀(35)\n2 投了\nまで1手で後手の勝ち", won(gote, "resignation")},
		{head + "1 ２四銀(35)\n2 後手の勝ち", won(gote, "resignation")},
		{head + "1 ２四銀(35)\nまで1手で後手の勝ち\nまで1手で終局", won(gote, "resignation")},
		{head + "1 ２四銀(35)\n2 千日手", won(gote, "repetition")},
		{head + "1 ２四銀(35)\n2 反則勝ち", won(gote, "illegal move")},
		{head + "1 ２四銀(35)\n2 不戦敗", won(sente, "default")},
		{head + "1 ２四銀(35)\n2 中断", Result{}},
		{head + "▲２四銀\nまで1手で後手の反則負け", won(sente, "illegal move")},
		{head + "▲２四銀\nまで1手で後手の時間切れ負け", won(sente, "time")},
		{"+3533GI\n%ILLEGAL_MOVE", won(gote, "illegal move")},
		{"+3524GI\n%ILLEGAL_MOVE", won(sente, "illegal move")},
		{"+3524GI\n%+ILLEGAL_ACTION", won(gote, "illegal move")},
		{"+3524GI\n%HIKIWAKE", Result{Reason: "agreement", Draw: true}},
		{"[Variant \"minishogi\"]\n1. Sd2 0-1", won(gote, "resignation")},
	} {
		if got := parse(t, test.text)[0].Result(); got != test.want {
			t.Errorf("%s\n got %+v\nwant %+v", test.text, got, test.want)
		}
	}
}

// checkResaved reads a text as editors and mailers leave it.
func checkResaved(t *testing.T, text string) {
	t.Helper()
	text = strings.ReplaceAll(strings.TrimPrefix(text, "\ufeff"), "\r\n", "\n")
	const before, after = "From: aoi@example.org\nSubject: our game\n\nHello,\nhere it is. ▲２四銀が良かった。\n* two points\n\n",
		"\n\nWhat do you think?\n1 more thing: see https://example.org/a/b\n* soon\n-- \nAoi\n"
	want := parse(t, text)
	for name, form := range map[string]string{
		"CR LF":       strings.ReplaceAll(text, "\n", "\r\n"),
		"CR":          strings.ReplaceAll(text, "\n", "\r"),
		"BOM":         "\ufeff" + text + "\x1a",
		"no last end": strings.TrimSpace(text),
		"blank lines": "\n" + strings.ReplaceAll(text, "\n", "\n\n"),
		"indented":    strings.ReplaceAll("\n"+text, "\n", "\n\t "),
		"mail":        before + text + after,
		"quoted":      strings.ReplaceAll(before+text+after, "\n", "\n> "),
		"fenced":      "```\n" + text + "```\n",
	} {
		got := parse(t, form)
		if !reflect.DeepEqual(got, want) {
			t.Errorf("%s:\n got %+v %s\nwant %+v %s", name, got[0], sketches(got), want[0], sketches(want))
		}
	}
	// These change names and comments, but not the game.
	forms := map[string]string{
		"one space":       regexp.MustCompile(`[ 　]+`).ReplaceAllString(text, " "),
		"tabs":            regexp.MustCompile(` +`).ReplaceAllString(text, "\t"),
		"trailing spaces": strings.ReplaceAll(text, "\n", " \n"),
		"narrow":          narrow(text),
	}
	if format, _ := Detect(text); format <= CSA {
		forms["lower case"], forms["upper case"] = strings.ToLower(text), strings.ToUpper(text)
	}
	for name, form := range forms {
		got := parse(t, form)
		if sketches(got) != sketches(want) || len(got[0].Headers) != len(want[0].Headers) || got[0].Warnings != nil {
			t.Errorf("%s: %q %q\n got %s\nwant %s",
				name, got[0].Headers, got[0].Warnings, sketches(got), sketches(want))
		}
	}
}

func TestResavedForms(t *testing.T) {
	for _, name := range fixtures {
		t.Run(name, func(t *testing.T) { checkResaved(t, fixture(t, name)) })
	}
}

func TestSharedRecords(t *testing.T) {
	folder := testenv.Shared(t, "data/minishogi/records")
	for _, row := range testenv.Table(t, filepath.Join(folder, "expected.tsv")) {
		t.Run(row["file"], func(t *testing.T) {
			text := readFile(t, filepath.Join(folder, row["file"]))
			original := parse(t, text)[0]
			if original.Warnings != nil {
				t.Error(original.Warnings)
			}
			for _, r := range []*Record{
				original, rewritten(t, KIF, original), rewritten(t, KI2, original), rewritten(t, CSA, original),
			} {
				list, _ := write(t, USI, r)
				final, _ := write(t, SFEN, r)
				ending, winner := "unfinished", "none"
				if result := r.Result(); result.Reason != "" {
					ending, winner = result.Reason, result.Winner.String()
				}
				got := fmt.Sprintln(list, final, ending, winner)
				moveList := "position sfen " + row["start_sfen"] + " moves " + row["usi_moves"] + "\n"
				want := fmt.Sprintln(moveList, row["final_sfen"]+"\n", row["ending"], row["winner"])
				if got != want {
					t.Errorf("got\n%swant\n%s", got, want)
				}
			}
			checkSame(t, rewritten(t, KIF, original), original)
			checkResaved(t, text)
		})
	}
}

// A quadratic reader or a recursive one would not get through these.
func TestHugeRecords(t *testing.T) {
	plies := 40_000
	if testing.Short() {
		plies = 4_000
	}
	shuffle := []string{"１四飛(15)", "５二飛(51)", "１五飛(14)", "５一飛(52)"}
	var nested strings.Builder
	nested.WriteString(head + "1 中断\n")
	for ply := range plies {
		fmt.Fprintf(&nested, "変化：%d手\n%[1]d %s\n%d 中断\n", ply+1, shuffle[ply%4], ply+2)
	}
	for name, test := range map[string]struct {
		text  string
		nodes int
	}{
		"nested":  {nested.String(), 2*plies + 2},
		"wide":    {head + "1 中断\n" + strings.Repeat("変化：1手\n1 ２四銀(35)\n", plies), plies + 2},
		"comment": {head + "1 ２四銀(35)\n" + strings.Repeat("*a line of a comment\n", 5*plies), 2},
		"PGN": {"[Variant \"minishogi\"]\nSd2" + strings.Repeat("(Sd2", plies) +
			strings.Repeat(")", plies), plies + 2},
	} {
		nodes := 0
		for range rewritten(t, KIF, parse(t, test.text)[0]).nodes() {
			nodes++
		}
		if nodes != test.nodes {
			t.Errorf("%s has %d nodes, want %d", name, nodes, test.nodes)
		}
	}
}

func TestAColouredLog(t *testing.T) {
	records, err := Parse("position startpos moves \x1b[1;32m2e3d\x1b[0m 4a3b \x1b[31m3e4d\x1b[0m\n")
	if err != nil || len(slices.Collect(records[0].MainLine())) != 3 {
		t.Errorf("got %+v, %v", records, err)
	}
}
