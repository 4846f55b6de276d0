package record_test

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/kishi/kishi/internal/records/record"
)

// gist is what a user would notice of a file.
func gist(records []*record.Record) (text string) {
	for _, r := range records {
		result := record.FormatResult(r.Result())
		text += fmt.Sprintln(r.Game.Info().Name, r.Info().Players, r.Facts(), r.Length(),
			result, r.End().Position(), faultsOf(r))
	}
	return text
}

// checkSaving checks that a tree comes back from SGF exactly.
func checkSaving(t testing.TB, records []*record.Record) {
	t.Helper()
	data, warnings, err := record.Encode(".sgf", records...)
	if err != nil || len(warnings) > 0 {
		t.Fatal(warnings, err)
	}
	again := readAll(t, data)
	sameTree := func(a, b *record.Record) bool { return reflect.DeepEqual(a.Root, b.Root) }
	if !slices.EqualFunc(again, records, sameTree) || gist(again) != gist(records) {
		t.Errorf("%.300q reads back as %.300q", data, again[0].SGF())
	}
}

// checkResaved reads a file again as editors and mail programs leave it.
func checkResaved(t *testing.T, name string, data []byte) {
	t.Helper()
	records := readAll(t, data)
	text := strings.NewReplacer("\r\n", "\n", "\r", "\n", "\ufeff", "").Replace(string(data))
	forms := map[string]string{
		"CRLF":              strings.ReplaceAll(text, "\n", "\r\n"),
		"CR":                strings.ReplaceAll(text, "\n", "\r"),
		"no last line end":  strings.TrimRight(text, "\n"),
		"blank lines":       "\n\n" + text + "\n\n\n",
		"quoted in a reply": "You wrote:\n> > " + strings.ReplaceAll(text, "\n", "\n> > ") + "\n",
		"after a smiley":    "(; hello\n" + text,
		"DOS end mark":      text + "\x1a",
		"in a mail":         "Hello (again),\n\nhere is the game ;-)\n\n" + text + "\n\nSee you (;-)\n",
	}
	if !strings.Contains(text, "\\\n") {
		forms["trailing spaces"] = strings.ReplaceAll(text, "\n", " \t\n")
	}
	if records[0].Format == "SGF" {
		names := regexp.MustCompile(`;\s*[BW]\[|\b(SZ|KM|PB|PW|AB|AW)\[`)
		forms["lower case"] = names.ReplaceAllStringFunc(text, strings.ToLower)
		forms["spaced"] = strings.ReplaceAll(text, "];", "]\n\t ; ")
	} else if records[0].Game.Info().Name == "wudao" {
		forms["upper case"] = strings.ToUpper(text)
	}
	if encoding := records[0].Encoding; encoding == "ASCII" || encoding == "UTF-8" {
		forms["BOM"] = "\ufeff" + text
		var wide []byte
		for _, r := range "\ufeff" + strings.ToValidUTF8(text, "\ufffd") {
			wide = append(wide, byte(r), byte(r>>8))
		}
		forms["UTF-16"] = string(wide)
	}
	for form, resaved := range forms {
		var again []*record.Record
		for r, err := range reader.Read([]byte(resaved)) {
			if err != nil {
				t.Fatalf("%s, %s: %v", name, form, err)
			}
			again = append(again, r)
		}
		if gist(again) != gist(records) {
			t.Errorf("%s, %s:\n got %swant %s", name, form, gist(again), gist(records))
		}
	}
}

func fixtures(t testing.TB) map[string][]byte {
	files := map[string][]byte{}
	paths, _ := filepath.Glob("testdata/files/*")
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		files[filepath.Base(path)] = data
	}
	return files
}

func TestFixtures(t *testing.T) {
	files := fixtures(t)
	for name, want := range map[string]string{
		"study.sgf":        "SGF UTF-8 [Aoi Bo] 6.5 3 W+2.5",
		"ff1.sgf":          "SGF Latin-1 [René Jürgen] -1.5 3 ",
		"gbk.sgf":          "SGF GBK [黑方 白方] 7.5 2 B+1.5",
		"big5.sgf":         "SGF Big5 [黑方 白方成功] 6.5 2 W+R",
		"shift-jis.sgf":    "SGF Shift_JIS [黒番 白番ソ] 6.5 2 B+R",
		"euc-kr.sgf":       "SGF EUC-KR [흑번 백번] 6.5 2 W+0.5",
		"even.gib":         "GIB EUC-KR [흑번 백번] 6.5 4 W+3.5",
		"handicap.gib":     "GIB ASCII [Pupil Teacher] 0 2 B+R",
		"even.ngf":         "NGF ASCII [Second First] 6.5 3 W+R",
		"relayed.ngf":      "NGF GBK [黑方 白方] 6 2 B+R",
		"review.ugi":       "UGF Shift_JIS [黒番 白番] -0.5 3 W+R",
		"variations.wudao": "SGF ASCII [Aoi Bo] <nil> 3 ",
		"wudao-list.txt":   "move list ASCII [ ] <nil> 5 ",
	} {
		records := readAll(t, files[name])
		r := records[0]
		got := fmt.Sprintf("%s %s %v %v %d %s",
			r.Format, r.Encoding, r.Info().Players, r.Facts()["komi"], r.Length(), record.FormatResult(r.Result()))
		if got != want {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
		if faults := faultsOf(r); faults != "" {
			t.Errorf("%s: %s", name, faults)
		}
		checkResaved(t, name, files[name])
		checkSaving(t, records)
	}
}

func TestServerFormatsPlaceTheirStones(t *testing.T) {
	files := fixtures(t)
	for name, want := range map[string]string{
		"even.gib":     ";B[pd];W[cp];B[];W[as])",
		"handicap.gib": "HA[3]AB[dp][pd][dd]",
		"even.ngf":     ";B[qd];W[dc];B[])",
		"relayed.ngf":  ";B[qd];W[dc]C[黑中盘胜])",
	} {
		if got := strings.ReplaceAll(readAll(t, files[name])[0].SGF(), "\n", ""); !strings.Contains(got, want) {
			t.Errorf("%s: %s lacks %s", name, got, want)
		}
	}
}

// Files that were joined read as they do apart, whatever their encodings and formats.
func TestJoinedFiles(t *testing.T) {
	files := fixtures(t)
	files["long.usi"] = []byte("position startpos moves 4e4d 4a3b 2e3d 2a2b 1e2e 5a4a 3d4e 3b4c\n")
	for _, names := range []string{
		"even.gib even.gib",
		"review.ugi review.ugi",
		"handicap.gib handicap.gib",
		"even.ngf even.ngf",
		"relayed.ngf even.ngf relayed.ngf",
		"study.sgf long.usi",
		"gbk.sgf shift-jis.sgf euc-kr.sgf big5.sgf study.sgf ff1.sgf",
		"study.sgf euc-kr.sgf gbk.sgf",
		"gbk.sgf gbk.sgf",
	} {
		var joined []byte
		want := ""
		for name := range strings.FieldsSeq(names) {
			joined, want = append(joined, files[name]...), want+gist(readAll(t, files[name]))
		}
		if got := gist(readAll(t, joined)); got != want {
			t.Errorf("%s:\n got %swant %s", names, got, want)
		}
	}
	r := read(t, "手合割：5五将棋\n1 ２四銀(35)\n2 投了\n"+string(files["long.usi"]))
	if len(r.Warnings) != 1 || !strings.HasPrefix(r.Warnings[0], "line 4: the text from here on holds more moves") {
		t.Errorf("a move list after a KIF record gave %q", r.Warnings)
	}
}

// beginsSo reports whether some messages begin with a prefix, and are none if that is empty.
func beginsSo(messages, prefix string) bool {
	return strings.HasPrefix(messages, prefix) && (messages == "") == (prefix == "")
}

func TestServerFormatsKeepWhatTheyCan(t *testing.T) {
	const ngf = "Title\n9\nWhite 1D\nBlack 2D\nClub\n0\n0\n6\n20200102 [10:30]\n5\nWhite wins by resign!\n"
	const gib = "\\HS\n\\[GAMECOMMENT=one\ntwo\\]\n\\HE\n\\GS\nINI 0 1 0 &4Room 7\nSTO 0 2 1 3 3\n"
	for _, c := range []struct{ text, holds, warning string }{
		{ngf + "0\n", "PB[Black]BR[2D]", ""},
		{ngf + "1\nPMABBCD\nIDB[1] one\ntwo[EndTxt]\n", ";B[bc]C[one\ntwo])", ""},
		{ngf + "1\nPMABBRRRR\n", ";B[qq])", `move 1: "qq" is not a point`},
		{ngf + "2\nPMABBCDDC\nPMACW", ";B[bc])", "line 14: the file ends in the middle of a move"},
		{gib + "XYZ 1\n\\GE\n", "C[Room 7]GC[one\ntwo]", ""},
		{gib + "XYZ 1\n\\GE\n", ";B[dd]GIB[XYZ 1])", ""},
		{gib + "STO 0 3 2", ";B[dd])", `line 8: the closing \GE is missing`},
	} {
		r := read(t, c.text)
		warnings := strings.Join(r.Warnings, "; ") + faultsOf(r)
		if !strings.Contains(r.SGF(), c.holds) || !beginsSo(warnings, c.warning) {
			t.Errorf("%q gave %s with %q", c.text, r.SGF(), warnings)
		}
	}
}

func TestFreeTextOfRulesAndResults(t *testing.T) {
	for text, want := range map[string]string{
		"中国规则":          "chinese",
		"Chinese rules": "chinese",
		"AGA (Area)":    "aga",
		"New Zealand":   "new-zealand",
		"ours":          "japanese",
	} {
		if got := read(t, "(;RU["+text+"])").Facts()["rules"]; got != want {
			t.Errorf("%s: got %v", text, got)
		}
	}
	for text, want := range map[string]string{
		"b2 d4 c3 resign": "B+R",
		"b2 d4\n0-1\n":    "W+",
		"b2 d4 w+r":       "W+R",
		"b2 d4 *":         "",
	} {
		if got := record.FormatResult(read(t, text).Result()); got != want {
			t.Errorf("%q: got %q", text, got)
		}
	}
}

// A wrong reading of an odd number of bytes would take the "]" into a character.
func TestAGuessKeepsTheBrackets(t *testing.T) {
	if r := read(t, "(;GM[1]PB[\xb2\xd4\xcf]PW[\xd5\xb3\xc0];B[aa])"); r.Length() != 1 || r.Info().Players[1] == "" {
		t.Errorf("read as %s: %s", r.Encoding, r.SGF())
	}
}
