package main

import (
	"strings"
	"testing"

	"github.com/kishi/kishi/sgf"
)

func TestConvert(t *testing.T) {
	for given, want := range map[string]string{
		`{"AB":["aa","ba"],"AW":["ca"],"SZ":"19","C":"White to play","SOL":[["W","ab","",""],["W","bb","Also",""]]}`: "(;GM[1]FF[4]CA[UTF-8]SZ[19]C[White to play]AB[aa][ba]AW[ca]PL[W](;W[ab])(;W[bb]C[Also]))",
		`{"masked_sgf_str":"(;AB[aa]TR[aa])","turn_color":"b","winning_color":"b","answer_firstmove":"bb"}`:          "(;AB[aa]TR[aa]PL[B]C[Black lives without ko.];B[bb])",
		`{"masked_sgf_str":"(;AB[aa])","turn_color":"w","winning_color":"b","answer_firstmove":"tt"}`:                "(;AB[aa]PL[W]C[Black lives without ko.])",
	} {
		root, err := convert([]byte(given))
		if err != nil {
			t.Fatal(err)
		}
		if got := strings.ReplaceAll(sgf.Format(root), "\n", ""); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
	if _, err := convert([]byte(`{"name":"a package"}`)); err == nil {
		t.Error("other JSON was taken for a problem")
	}
}
