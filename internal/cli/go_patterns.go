package cli

import (
	"fmt"

	"github.com/kishi/kishi/internal/baduk/engine/patternbook"
)

type bookSize struct {
	Games    int `json:"games"`
	Samples  int `json:"samples"`
	Patterns int `json:"patterns"`
	Bytes    int `json:"bytes"` // in memory
}

func sizeOf(b *patternbook.Book) bookSize {
	return bookSize{Games: b.Games, Samples: b.Samples, Patterns: b.Len(), Bytes: b.Bytes()}
}

func (s bookSize) String() string {
	bytesEach := float64(s.Bytes) / float64(max(s.Patterns, 1))
	return fmt.Sprintf("%d games, %d samples, %d patterns (%.1f bytes each in memory)",
		s.Games, s.Samples, s.Patterns, bytesEach)
}

type goPatternsCommand struct {
	Book string `arg:"" optional:"" help:"A book from \"kishi go mine\" (default: the built-in one)."`
	CSV  bool   `help:"Print its patterns as a table of the paper's strings." xor:"format"`
	JSON bool   `help:"Print one JSON object." xor:"format"`
}

func (c *goPatternsCommand) Run(env Env) error {
	g, err := bookFlag{c.Book}.goGame()
	if err != nil {
		return err
	}
	b := g.Patterns()
	switch {
	case c.CSV:
		return b.WriteCSV(env.Out)
	case c.JSON:
		return env.printJSON(sizeOf(b))
	}
	_, err = fmt.Fprintln(env.Out, sizeOf(b))
	return err
}
