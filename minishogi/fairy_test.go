package minishogi

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/kishi/kishi/internal/protocol/transport"
	"github.com/kishi/kishi/internal/tools/testenv"
)

func TestRandomGamesAgreeWithFairyStockfish(t *testing.T) {
	peer, err := transport.Start(t.Context(), testenv.Program(t, "fairy-stockfish"))
	if err != nil {
		t.Fatal(err)
	}
	defer peer.Close()
	isReady := func(line string) bool { return line == "readyok" }
	if _, err := peer.Ask("usi\nsetoption name UCI_Variant value minishogi\nisready", isReady); err != nil {
		t.Fatal(err)
	}
	movesAt := func(position string) (moves []string) {
		isTotal := func(line string) bool { return strings.HasPrefix(line, "Nodes searched") }
		lines, err := peer.Ask("position sfen "+position+"\ngo perft 1", isTotal)
		if err != nil {
			t.Fatal(err)
		}
		for _, line := range lines[:len(lines)-1] {
			if move, ok := strings.CutSuffix(line, ": 1"); ok {
				moves = append(moves, move)
			}
		}
		slices.Sort(moves)
		return moves
	}

	random := rand.New(rand.NewPCG(5, 6))
	for range 60 {
		p := Start()
		for range 80 {
			legal := p.LegalMoves(nil)
			var ours []string
			for _, m := range legal {
				ours = append(ours, m.String())
			}
			slices.Sort(ours)
			// The peer lists a mating pawn drop, and only scores it as a loss.
			theirs := slices.DeleteFunc(movesAt(p.String()), func(move string) bool {
				return move[0] == 'P' && !slices.Contains(ours, move) && len(movesAt(p.String()+" moves "+move)) == 0
			})
			if !slices.Equal(ours, theirs) {
				t.Fatalf("%v:\n  ours %v\ntheirs %v", p, ours, theirs)
			}
			if len(legal) == 0 {
				break
			}
			p.MakeLegal(legal[random.IntN(len(legal))])
		}
	}
}
