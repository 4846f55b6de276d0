package usi

import (
	"fmt"
	"strings"
	"testing"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/minishogi/shogigame"
	"github.com/kishi/kishi/internal/record"
)

func TestReadInfo(t *testing.T) {
	var a game.Analysis
	for _, step := range [][2]string{
		{"info string score cp 5 pv 1a1b", "0 0"},
		{"info depth 3 seldepth 9 score cp 40 nodes 70 pv 2e3d 4a3b", "3 70 2e3d:40/0"},
		{"info depth 3 multipv 2 score mate -4 pv 5d5c", "3 70 2e3d:40/0 5d5c:-32000/-4"},
		{"info depth 3 multipv 3 score cp 0 pv 1e1d", "3 70 2e3d:40/0 5d5c:-32000/-4"},
		{"info depth 4 score cp 90 lowerbound nodes 99 pv 2e3d", "3 99 2e3d:40/0 5d5c:-32000/-4"},
		{"info depth 5 score mate + pv 5d5c", "5 99 5d5c:32000/0"},
	} {
		readInfo(strings.Fields(step[0]), 2, &a)
		got := fmt.Sprint(a.Depth, a.Nodes)
		for _, c := range distinct(a).Candidates {
			got += fmt.Sprintf(" %s:%d/%d", c.Move, *c.Score, c.Mate)
		}
		if got != step[1] {
			t.Errorf("after %q: %s", step[0], got)
		}
	}
}

func FuzzReadInfo(f *testing.F) {
	f.Add("depth 3 multipv 1 score mate -4 upperbound nodes 7 pv 5d5c")
	f.Fuzz(func(t *testing.T, text string) {
		var a game.Analysis
		if rank := readInfo(strings.Fields("info "+text), 2, &a); rank != len(a.Candidates) || rank > 0 && !(a.Candidates[0].Winrate <= 1) {
			t.Errorf("%q gave %+v", text, a)
		}
	})
}

func TestPositionCommandOfAProblemWithOneKing(t *testing.T) {
	r, err := record.Reader{Games: []game.Game{shogigame.Game{}}}.First([]byte("(;GM[Minishogi]SFEN[4k/5/4G/5/5 b G 1];B[G*1b])"))
	if err != nil {
		t.Fatal(err)
	}
	if got := positionCommand(r.End()); got != "position sfen 4k/5/4G/5/5 b G 1 moves G*1b" {
		t.Errorf("got %q", got)
	}
}
