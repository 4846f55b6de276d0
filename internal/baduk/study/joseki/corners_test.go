package joseki_test

import (
	"strings"
	"testing"

	"github.com/kishi/kishi/internal/baduk/gogame"
	"github.com/kishi/kishi/internal/baduk/study/joseki"
	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/wudao/wudaogame"
)

func departuresOf(t *testing.T, size, moves string) []game.Departure {
	t.Helper()
	s, err := gogame.Game{}.Start(game.Setup{"size": size})
	if err == nil {
		err = game.PlayAll(s, strings.Fields(moves))
	}
	if err != nil {
		t.Fatal(err)
	}
	return joseki.Departures(s)
}

func TestADepartureIsTheSameInEveryCornerAndColour(t *testing.T) {
	// After the 3-3 invasion and the block, masters crawl. Here the invader descends.
	var keys []string
	for moves, usual := range map[string]string{
		"Q16 R17 R16 S17 S16":   "Q17",
		"Q16 R17 Q17 R18":       "R16",
		"D16 D4 C3 C4 B3":       "D3",
		"K10 Q4 R3 Q3 R2 D16":   "R4",
		"pass D16 C17 C16 B17":  "D17",
		"Q4 D16 D4 C3 D3 C2 C4": "C4",
	} {
		found := departuresOf(t, "19", moves)
		if len(found) != 1 {
			t.Fatalf("%s has the departures %+v", moves, found)
		}
		d := found[0]
		isCommon := d.Count > d.Total/2 && d.Played < d.Total/50
		if d.Usual != usual || !isCommon || len(d.Sequence) != 3 || strings.Fields(moves)[d.Index] != d.Move.Text {
			t.Errorf("%s has the departure %+v", moves, d)
		}
		keys = append(keys, d.Key)
		if d.Key != keys[0] {
			t.Errorf("%s has the key %q, and another %q", moves, d.Key, keys[0])
		}
	}

	other := departuresOf(t, "19", "Q16 R17 R16 T19")
	if len(other) != 1 || other[0].Key == keys[0] {
		t.Errorf("another move has the departures %+v", other)
	}
}

func TestPlayingElsewhereDepartsOnlyWhereMastersAnswer(t *testing.T) {
	found := departuresOf(t, "19", "R16 P17 P16 O16 P15 Q17 D4")
	if len(found) != 1 || !found[0].Elsewhere || found[0].Usual != "R17" || found[0].Index != 6 {
		t.Errorf("a tenuki in the middle of a joseki gives %+v", found)
	}
	for size, moves := range map[string]string{"19": "Q16 D4 Q4 D16 C3 D3 C4", "9": "A1 A9"} {
		found := departuresOf(t, size, moves)
		if len(found) > 0 {
			t.Errorf("%s has the departures %+v", moves, found)
		}
	}
	wudao, _ := wudaogame.Game{}.Start(nil)
	if len(joseki.Departures(wudao)) > 0 {
		t.Error("Wudao has joseki")
	}
}
