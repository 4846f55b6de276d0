package pattern_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/kishi/kishi/internal/baduk/corpus"
	"github.com/kishi/kishi/internal/baduk/study/pattern"
	"github.com/kishi/kishi/internal/records/record"
	"github.com/kishi/kishi/internal/tools/librarytest"
)

func TestQuickTranscriptionAgreesWithTheRules(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	// The stones of one capture may come in any order.
	sorted := func(events []pattern.Event) []pattern.Event {
		for i := range events {
			n := i
			for n < len(events) && pattern.IsCapture(events[n]) {
				n++
			}
			slices.Sort(events[i:n])
		}
		return events
	}
	for range 300 {
		text := librarytest.RandomGo(random, 2+random.IntN(6), 2+random.IntN(24), random.IntN(200), false)
		r := librarytest.Read(t, text)
		g, _ := corpus.FromRecord(record.Found{Record: r})
		quick, plain, same := pattern.TranscribeBothWays(r, g)
		if !slices.Equal(sorted(quick), sorted(plain)) || same.Fingerprint() != g.Fingerprint() {
			t.Fatalf("%s\nquickly: %x\nplainly: %x", text, quick, plain)
		}
	}
}
