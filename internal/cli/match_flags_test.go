package cli

import (
	"encoding"
	"encoding/json"
	"math"
	"testing"

	"github.com/kishi/kishi/internal/play/match/elo"
	"github.com/kishi/kishi/internal/system/job"
)

// A flag that is accepted has numbers that a match can work with.
func FuzzMatchFlags(f *testing.F) {
	for _, seed := range []string{
		"elo0=0 elo1=5 alpha=0.05 beta=0.1",
		"-3,1",
		"movecount=3 score=600",
		"movenumber=30 movecount=8 score=10",
		"2/3",
	} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		flags := []encoding.TextUnmarshaler{new(sprtFlag), new(resignFlag), new(drawFlag), new(job.Shard)}
		for _, value := range flags {
			if value.UnmarshalText(text) != nil {
				continue
			}
			if _, err := json.Marshal(value); err != nil {
				t.Errorf("a journal cannot hold %+v: %v", value, err)
			}
			if test, ok := value.(*sprtFlag); ok {
				if lower, upper := elo.SPRT(*test).Bounds(); !(lower < upper) || math.IsInf(upper-lower, 0) {
					t.Errorf("%+v has the bounds %g and %g", test, lower, upper)
				}
			}
		}
	})
}
