package pattern

import (
	"github.com/kishi/kishi/internal/baduk/corpus"
	"github.com/kishi/kishi/internal/records/record"
)

// The tests that read records are in package pattern_test, since package gogame depends on this one.

var HasAVX2 = &hasAVX2

// TranscribeBothWays returns the events of a game by the quick way and by the rules, and the game
// as the quick way read it.
func TranscribeBothWays(r *record.Record, g *corpus.Game) (quick, plain []Event, same *corpus.Game) {
	quickly, same := transcribeQuickly(r)
	plainly, _ := transcribe(r, &g.Start)
	return quickly.events, plainly.events, same
}

// IsCapture reports whether an event takes a stone off.
func IsCapture(e Event) bool { return e&^noPoint == 0 }

func OptionsOf(q *Query) Options { return q.options }
