package joseki

import (
	"github.com/kishi/kishi/internal/baduk/corpus"
	"github.com/kishi/kishi/internal/baduk/study/pattern"
	"github.com/kishi/kishi/internal/records/library"
	"github.com/kishi/kishi/internal/records/record"
)

// Collector is a [Counter] that takes records. It leaves out repeated games, and the held-out
// twentieth. The zero value is ready to use.
type Collector struct {
	Counter
	seen map[corpus.Fingerprint]bool
}

// AddRecord counts a game, unless it is left out.
func (c *Collector) AddRecord(found record.Found) error {
	g, err := corpus.FromRecord(found)
	if err != nil {
		return err
	}
	digest, err := pattern.Index{}.Digest(found.Record)
	if err != nil {
		return err
	}

	fingerprint := g.Fingerprint()
	if c.seen[fingerprint] || fingerprint.HeldOut() {
		return nil
	}
	if c.seen == nil {
		c.seen = map[corpus.Fingerprint]bool{}
	}
	c.seen[fingerprint] = true
	c.Add(digest, library.Day(found.Info().Date), library.Winner(found.Record))
	return nil
}

// Games returns how many have been counted.
func (c *Collector) Games() int { return len(c.seen) }
