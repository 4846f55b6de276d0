package gogame

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/records/record"
	"github.com/kishi/kishi/internal/tools/testenv"
	"github.com/kishi/kishi/sgf"
)

var problemReader = record.Reader{Games: []game.Game{Game{}}}

func TestJSONProblems(t *testing.T) {
	for _, c := range [][2]string{
		{
			`{"AB":["aa","ba"],"AW":["ca"],"SZ":"19","C":"White to play","SOL":[["W","ab","",""],["W","bb","Also",""]]}`,
			"(;GM[1]SZ[19]C[White to play]AB[aa][ba]AW[ca]PL[W](;W[ab])(;W[bb]C[Also]))",
		},
		{
			`{"masked_sgf_str":"(;AB[aa]TR[aa])","turn_color":"b","winning_color":"b","answer_firstmove":"bb"}`,
			"AB[aa]TR[aa]PL[B]C[Black lives without ko.];B[bb])",
		},
		{
			`{"masked_sgf_str":"(;AW[aa])","turn_color":"b","winning_color":"w","answer_firstmove":"tt"}`,
			"AW[aa]PL[B]C[White lives without ko.])",
		},
		{"{\n\"SOL\": [],\n\"AB\": [\"aa\"", "line 3: unexpected end"},
		{"{\n\"SOL\": 3\n}", "line 2: json: cannot unmarshal"},
		{`{"SOL":[]}`, "no stones"},
		{`{"AB":["aa"],"SOL":[["red","ab"]]}`, `the colour "red"`},
		{`{"masked_sgf_str":"nothing","turn_color":"b"}`, "masked_sgf_str: "},
		{`{"masked_sgf_str":"(;AB[aa])"}`, "turn_color"},
		{`{"name":"a package"}`, "not a game record"},
	} {
		var got string
		if r, err := problemReader.First([]byte(c[0])); err != nil {
			got = err.Error()
		} else {
			got = strings.ReplaceAll(sgf.Format(r.Root), "\n", "")
		}
		if !strings.Contains(got, c[1]) {
			t.Errorf("%s gave %s, want %s", c[0], got, c[1])
		}
	}
}

func TestJSONProblemsAreTakenFromAFolderWithoutItsOtherJSON(t *testing.T) {
	dir := t.TempDir()
	for name, text := range map[string]string{
		"a.json":      "\ufeff" + `{"AB":["aa"],"SOL":[["B","ab"]]}`,
		"b.sgf":       "(;SZ[9];B[ee])",
		"review.json": `{"record":"(;GM[1]SZ[9];B[ee])"}`,
	} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	var names []string
	for found, err := range WalkProblems(problemReader, nil, dir) {
		if err != nil {
			t.Fatal(err)
		}
		names = append(names, found.File.Path)
	}
	if !slices.Equal(names, []string{"a.json", "b.sgf"}) {
		t.Errorf("it found %v", names)
	}
}

func TestJSONProblemsAsPublished(t *testing.T) {
	count := 0
	for found, err := range WalkProblems(problemReader, nil, testenv.Shared(t, "data/go/problems.tar.gz")) {
		if err != nil {
			t.Error(err)
		} else if found.Format == "JSON" {
			count++
		}
	}
	if count != 4214+80 {
		t.Errorf("%d were read", count)
	}
}
