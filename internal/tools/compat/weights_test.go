package compat

import (
	"bytes"
	"fmt"
	"testing"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/solver/guide"
	"github.com/kishi/kishi/internal/baduk/study/joseki"
	"github.com/kishi/kishi/internal/baduk/study/pattern"
	"github.com/kishi/kishi/internal/minishogi/nnue"
	shogibook "github.com/kishi/kishi/internal/minishogi/opening"
	"github.com/kishi/kishi/internal/records/library"
	"github.com/kishi/kishi/internal/wudao/board"
	"github.com/kishi/kishi/internal/wudao/eval"
	wudaobook "github.com/kishi/kishi/internal/wudao/opening"
	"github.com/kishi/kishi/minishogi"
	"github.com/kishi/kishi/wudao"
)

// These tests use what they read. If one fails because a feature or a key now means
// something else, the format needs a new version.

func TestSolverGuide(t *testing.T) {
	enter(t, "guide")
	old := read("guide.weights")
	upgraded := must(guide.Load("guide.weights")).Encode()
	// Each side's weights begin with its embeddings.
	const header, rowBytes, rows = len("kishi solver guide 1\n"), 256, 450
	side := (len(old) - header - 4) / 2
	for _, start := range []int{header, header + side} {
		if !bytes.Contains(upgraded, old[start:][:rows*rowBytes]) {
			t.Error("the weights are not those of the file")
		}
	}
}

func TestMinishogiNetwork(t *testing.T) {
	enter(t, "minishogi.network")
	n, p := must(nnue.Load("minishogi.network")), must(minishogi.ParseSFEN("4k/2bsg/r2B1/5/KGS2 b Prp 9"))
	var c nnue.Control
	c.Set(&p)
	want(t, []any{n.Checksum(), nnue.NewEvaluator(n).Evaluate(&p, &c)}, "[69429b08 210]")
}

func TestWudaoNetwork(t *testing.T) {
	enter(t, "wudao.network")
	b := board.Of(must(wudao.ParsePosition(".x.o./.oo../ooo../.x.xx/ox.x. x")))
	evaluation := must(eval.Load("wudao.network")).Evaluate(b, board.Full.Settle(b))
	want(t, fmt.Sprintf("%.3f", evaluation), "{0.130 0.082 0.047}")
}

func TestPatternBook(t *testing.T) {
	enter(t, "patterns")
	run(t, "go patterns patterns.book --json", `"games":4,"samples":64,"patterns":58`)
	run(t, "go patterns patterns.book --csv",
		"\n000@@000M@$$!000$$#000$00,2,1,1,000001.sgf", "\nXXXXXXXXXXXX!$EXX$E$XX$#E,1,1,0,000001.sgf")
}

func TestJosekiStatistics(t *testing.T) {
	enter(t, "joseki")
	s := must(joseki.Decode(read("joseki.stats")))
	p, topLeft := pattern.Whole(new(must(baduk.NewBoard(7, 7))))
	query := pattern.Search(p, pattern.Options{Swap: true, TopLeft: topLeft})
	found := s.Find(library.Board{Width: 7, Height: 7}, p, query)
	want(t, []any{s.Positions(), *found}, "[104 {Games:4 Hits:4 Searched:4 BlackWins:1 WhiteWins:3",
		"Move:E4 Side:0 Also:[C4 D3 D5] Count:2 Wins:0 Losses:2")
}

func TestOpeningBooks(t *testing.T) {
	enter(t, "minishogi-book", "wudao.book")
	shogi := must(shogibook.Load("minishogi-book.txt"))
	choice, _ := shogi.Move(minishogi.NewGame(minishogi.Start()), 0)
	want(t, []any{shogi.Len(), shogi.Nodes, shogi.Network, choice.Line[0], choice.Value}, "[4 2000 9eadcb14 3e2d 11]")

	five := must(wudaobook.Decode(read("wudao.book")))
	reply, found := five.Find(board.Board(0).Play(wudao.Point(3, 4)))
	want(t, []any{five.Len(), found, reply}, "[7 true b3]")
}
