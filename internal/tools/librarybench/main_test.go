package main

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/kishi/kishi/internal/records/record"
	"github.com/kishi/kishi/internal/tools/librarytest"
)

func TestDiagram(t *testing.T) {
	if got := diagram(3, 2, "aa cb", "ba"); got != "XO./..X" {
		t.Error(got)
	}
}

func TestMultiplyMakesDifferentGames(t *testing.T) {
	games, more := t.TempDir(), filepath.Join(t.TempDir(), "more.tar.gz")
	if err := os.WriteFile(filepath.Join(games, "a.sgf"), []byte("(;B[aa];W[bb];B[cc];W[dd])"), 0o600); err != nil {
		t.Fatal(err)
	}
	err := multiply(games, more, 3)
	var lengths []int
	for found, err := range (record.Reader{Games: librarytest.Games}).Walk(nil, more) {
		if err == nil {
			lengths = append(lengths, found.Length())
		}
	}
	if err != nil || !slices.Equal(lengths, []int{4, 3, 2}) {
		t.Error(lengths, err)
	}
}
