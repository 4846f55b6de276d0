package charset

import (
	"math/rand/v2"
	"strings"
	"testing"
	"unicode/utf8"
)

// texts are names and remarks such as records hold, by the encodings that can.
var texts = map[string][]string{
	"GBK": {
		"古力", "聂卫平", "马晓春", "时越", "谢赫", "白", "芈昱廷",
		"黑先活", "这里应该先冲再断。", "第三届春兰杯", "单身情歌", "叶桂", "張栩", "业余5段",
	},
	"Big5":      {"周俊勳", "林海峰", "王元均", "許皓鋐", "黑先活", "這裡應該先衝再斷。", "第三屆中環盃", "成功"},
	"Shift_JIS": {"井山裕太", "一力遼", "趙治勲", "黒先", "ここはツケが良かった。", "第3期本因坊戦", "先手：あおい", "髙橋", "表"},
	"EUC-JP":    {"ここはツケが良かった。", "黒中押し勝ち"},
	"EUC-KR":    {"이창호", "신진서", "조훈현", "9단", "흑선", "여기는 붙이는 수가 좋았다.", "제3회 삼성화재배", "커제", "똠방각하"},
	"Latin-1": {
		"Müller", "créé", "François", "Peña", "Åsa Öberg", "größer", "à Paris", "© 1999", "José Sánchez", "6½",
	},
	"windows-1251": {"Иван Петров", "черные выиграли"},
	"UTF-8":        {"é", "Müller", "Dvořák", "Ян", "Иван", "Γο", "白", "이창호", "😀", "Łukasz", "Ōta"},
}

func encode(t testing.TB, text, name string) []byte {
	t.Helper()
	data, lacking, err := Encode(text, name)
	if err != nil || len(lacking) > 0 {
		t.Fatalf("%s in %s: %v, lacking %q", text, name, err, lacking)
	}
	return data
}

func TestAFewCharactersAreEnough(t *testing.T) {
	for name, list := range texts {
		for _, text := range list {
			text = "(;GM[1]PB[" + text + "];B[aa])"
			for _, declared := range []string{"", name, "UTF-8", "ISO-8859-1", "nonsense"} {
				data := encode(t, text, name)
				got, _ := Decode(data, "", declared)
				if got.UTF8 != text && !(declared == "UTF-8" && utf8.Valid(data)) {
					t.Errorf("%s in %s, declared %q, was read as %s: %s", text, name, declared, got.Encoding, got.UTF8)
				}
			}
		}
	}
}

func TestAWrongDeclarationIsOverruled(t *testing.T) {
	for name, list := range texts {
		for seed := range uint64(20) {
			random, text := rand.New(rand.NewPCG(seed, 0)), ""
			for range 12 {
				text += "C[" + list[random.IntN(len(list))] + "]"
			}
			for declared := range texts {
				got, _ := Decode(encode(t, text, name), "", declared)
				warnings := got.Warnings(true)
				if warned := len(warnings) > 0; got.UTF8 != text || warned != (declared != name) {
					t.Fatalf("%s in %s, declared %s, was read as %s, %q", text, name, declared, got.Encoding, warnings)
				}
			}
		}
	}
}

func TestValidUTF8IsUTF8(t *testing.T) {
	words := strings.Fields("Sie\u0308 Ra\u0302va\u0302 Noc\u0327 Vie\u0323\u0302t и\u0306 Ștefan Əli ɛ Ǹ " +
		"Հայ גו قو ހ Ω я ß ½ ° ± × µ ¿ · \u00a0 ☗ 碁 ゴ")
	for seed := range uint64(2000) {
		random, text := rand.New(rand.NewPCG(seed, 0)), ""
		for range 1 + random.IntN(3) {
			text += words[random.IntN(len(words))] + " "
		}
		for _, declared := range []string{"", "UTF-8", "ISO-8859-1", "iso-8859-2", "windows-1251"} {
			if got, _ := Decode([]byte(text), "", declared); got.Encoding != UTF8 {
				t.Fatalf("%q, declared %q, was read as %s", text, declared, got.Encoding)
			}
		}
	}
}

func TestDecode(t *testing.T) {
	for _, c := range []struct{ data, forced, declared, want, warning string }{
		{"\xef\xbb\xbfé", "", "", "é", ""},
		{"\xff\xfeB\x00\x7d\x76", "", "GBK", "B白", ""},
		{"\xfe\xff\x00B\x76\x7d", "utf-16", "", "B白", ""},
		{"\x00(\x00;\x00B\x00[\x00]\x00)", "", "", "(;B[])", ""},
		{"CA[UTF-8]C[\x00a\x00b\x00]", "", "UTF-8", "CA[UTF-8]C[\x00a\x00b\x00]", ""},
		{"\x1b$B9u\x1b(B", "", "", "黒", ""},
		{"\xb0\xd7", "cp949", "", "겜", ""},
		{"\xb0\xd7", "", "", "白", "the file names no encoding, and was read as GBK"},
		// In Big5 this is 黑嘉嘉, and no table could be sure.
		{
			"\xb6\xc2\xb9\xc5\xb9\xc5", "", "", "堵古古",
			"the file names no encoding, and was read as GBK; if its text looks wrong, try --encoding Big5",
		},
		{"\xa3\xf3d\xbc", "", "iso-8859-2", "Łódź", ""},
		{"\nPB[你若有\xe6\x83]", "", "", "\nPB[你若有\ufffd]", "line 2: bytes that are not UTF-8"},
		{
			"PB[井山裕太]C[\xba\xda\xcf\xc8\xbb\xee]", "", "", "PB[井山裕太]C[黑先活]",
			"parts of the file are not in UTF-8, and were read as GBK",
		},
	} {
		got, err := Decode([]byte(c.data), c.forced, c.declared)
		warning := strings.Join(got.Warnings(true), "; ")
		warned := strings.HasPrefix(warning, c.warning) && (c.warning == "") == (warning == "")
		if err != nil || got.UTF8 != c.want || !warned {
			t.Errorf("%q: got %q, %q, %v; want %q", c.data, got.UTF8, warning, err, c.want)
		}
	}
	if _, err := Decode(nil, "klingon", ""); err == nil {
		t.Error("an unknown encoding was accepted")
	}
}

func TestUnescaped(t *testing.T) {
	// In Shift_JIS, 能 is 94 5C and 評 is 95 5D.
	for data, want := range map[string]string{
		"C[\x94\\]C[\x95]]":       "C[能]C[評]",
		"C[\x94\\\\]C[\x95\\]]":   "C[能]C[評]",
		"C[\x94\\\\]x]C[\x94\\a]": `C[能\]x]C[能a]`,
	} {
		if text, _ := Decode([]byte(data), "sjis", ""); text.Unescaped() != want {
			t.Errorf("%q: got %s, want %s", data, text.Unescaped(), want)
		}
	}
}

func TestEncodeSubstitutes(t *testing.T) {
	data, lacking, err := Encode("☗歩☖☗😀", "Shift_JIS")
	text, _ := Decode(data, "Shift_JIS", "")
	if err != nil || text.UTF8 != "▲歩△▲?" || string(lacking) != "☗☖😀" {
		t.Errorf("got %s, lacking %q, %v", text.UTF8, lacking, err)
	}
}

func FuzzDecode(f *testing.F) {
	for name, list := range texts {
		f.Add(encode(f, strings.Join(list, "]"), name), name)
	}
	f.Fuzz(func(t *testing.T, data []byte, declared string) {
		text, err := Decode(data, "", declared)
		if err != nil || !utf8.ValidString(text.UTF8) || !utf8.ValidString(text.Unescaped()) {
			t.Fatalf("got %q, %v", text.UTF8, err)
		}
	})
}
