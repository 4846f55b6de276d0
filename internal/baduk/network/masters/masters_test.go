package masters

import (
	"bytes"
	"compress/gzip"
	"io"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/network"
	"github.com/kishi/kishi/internal/baduk/network/predict"
)

// training/tests/test_masters.py checks the stream of examples, and Go's answers against PyTorch's.

func builtInPolicy(t *testing.T, symmetries int) *Policy {
	t.Helper()
	head, err := BuiltInHead()
	if err != nil {
		t.Fatal(err)
	}
	return New(head, symmetries)
}

func gameOf(t *testing.T, side int, komi float64, moves string) *baduk.Game {
	t.Helper()
	board, _ := baduk.NewBoard(side, side)
	g, _ := baduk.NewGame(baduk.Setup{Board: board, First: baduk.Black, Komi: komi})
	for name := range strings.FieldsSeq(moves) {
		point, _ := baduk.ParsePoint(name)
		err := g.Play(baduk.Move{Color: g.ToMove(), Point: point})
		if err != nil {
			t.Fatal(err)
		}
	}
	return g
}

// chanceOf sums the probabilities of some moves.
func chanceOf(guesses []predict.Guess, moves string) (sum float64) {
	for _, guess := range guesses {
		if slices.Contains(strings.Fields(moves), guess.Move.String()) {
			sum += guess.Probability
		}
	}
	return sum
}

func TestBlackOpensInTheUpperRightAsCustomHasIt(t *testing.T) {
	for _, symmetries := range []int{1, 3} {
		guesses := builtInPolicy(t, symmetries).Guesses(gameOf(t, size, 6.5, ""), baduk.Black)
		total := 0.0
		for _, guess := range guesses {
			total += guess.Probability
		}
		customary := chanceOf(guesses, "Q16 R16 Q17")
		if len(guesses) != points+1 || math.Abs(total-1) > 1e-6 || customary < 0.7 {
			t.Errorf("%d moves share %v, and the upper right has %v", len(guesses), total, customary)
		}
	}
}

func TestGuessesDoNotDependOnEarlierQuestions(t *testing.T) {
	const moves = "Q16 D4 pass R17 R16"
	want := builtInPolicy(t, 1).Guesses(gameOf(t, size, 6.5, moves), baduk.White)

	type question struct {
		komi  float64
		moves string
		side  baduk.Color
	}
	for name, earlier := range map[string]question{
		"the position before": {6.5, "Q16 D4 pass R17", baduk.Black},
		"the other side":      {6.5, "Q16 D4 pass R17", baduk.White},
		"a later position":    {6.5, moves + " Q17", baduk.Black},
		"other moves":         {6.5, "Q16 D16", baduk.Black},
		"another komi":        {0, "Q16 D4", baduk.Black},
	} {
		policy := builtInPolicy(t, 1)
		policy.Guesses(gameOf(t, size, earlier.komi, earlier.moves), earlier.side)
		if !slices.Equal(policy.Guesses(gameOf(t, size, 6.5, moves), baduk.White), want) {
			t.Errorf("asking about %s first changed the answer", name)
		}
	}
}

func TestOtherBoardsHaveTheNetworksOwnPolicy(t *testing.T) {
	g := gameOf(t, 9, 7, "E5")
	want := predict.New(network.BuiltIn(), 1).Guesses(g, baduk.White)
	if !slices.Equal(builtInPolicy(t, 1).Guesses(g, baduk.White), want) {
		t.Error("the policy on 9x9 is another")
	}
}

func TestOtherFilesAreRefused(t *testing.T) {
	reader, err := gzip.NewReader(bytes.NewReader(builtInFile))
	if err != nil {
		t.Fatal(err)
	}
	content, _ := io.ReadAll(reader)
	whole := string(content)
	for message, file := range map[string]string{
		"is empty":          "",
		"not a policy head": "kishi-b5c192 15",
		"has version 2":     strings.Replace(whole, "kishi-head\n1", "kishi-head\n2", 1),
		"another network":   strings.Replace(whole, network.BuiltInChecksum(), "00000000", 1),
		"cut short":         whole[:len(whole)/2],
		"goes on after":     whole + "more",
	} {
		_, err := ReadHead(strings.NewReader(file))
		if err == nil || !strings.Contains(err.Error(), message) {
			t.Errorf("want %q, got %v", message, err)
		}
	}
}
