package shogigame

import (
	"testing"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/game/gametest"
	"github.com/kishi/kishi/internal/records/record"
)

func TestHandicapsSurviveEveryFormat(t *testing.T) {
	reader := record.Reader{Games: []game.Game{Game{}}}
	for _, h := range handicaps {
		s := gametest.Start(t, Game{}, game.Setup{"handicap": h.name}, "1b1c 5d5c")
		for _, extension := range record.Writable(Game{}) {
			data, _, err := record.Encode(extension, record.FromState(Game{}, s))
			if err != nil {
				t.Fatal(err)
			}
			r, err := reader.First(data)
			if err != nil {
				t.Fatalf("%s as %s: %v", h.name, extension, err)
			}
			// The SFEN format has the last position alone, and the others have the game.
			end := r.End()
			startKept := r.Length() == 0 || r.Cursor().State().Position() == h.sfen
			if end.Position() != s.Position() || !startKept || len(r.Warnings) > 0 {
				t.Errorf("%s as %s ends at %s, with %q:\n%s", h.name, extension, end.Position(), r.Warnings, data)
			}
		}
	}
}

func TestBadHandicaps(t *testing.T) {
	for _, setup := range []game.Setup{{"handicap": "lance"}, {"handicap": "rook", "position": handicaps[0].sfen}} {
		_, err := Game{}.Start(setup)
		if err == nil {
			t.Errorf("%v started", setup)
		}
	}
}
