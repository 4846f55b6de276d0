package match

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/play/match/elo"
	"github.com/kishi/kishi/internal/system/disk"
	"github.com/kishi/kishi/internal/system/job"
	"github.com/kishi/kishi/internal/system/plot"
)

// Merge gathers in one folder the games of shards that had their own, and reports on it.
// The shards may still be running. Force is as in a [Match].
func Merge(into string, force bool, from ...string) (*Summary, error) {
	for _, dir := range from {
		if _, err := readStandings(dir); err != nil {
			return nil, err
		}
	}
	if len(from) > 0 {
		if err := checkOverwrite(into, force); err != nil {
			return nil, err
		}
		if err := job.Merge(into, from...); err != nil {
			return nil, err
		}
	}
	return report(into, force, 0)
}

// report writes the summary, the table of games and the plot of a match that is to have at
// least so many games. The journal knows its length only from the games that have ended.
func report(dir string, force bool, planned int) (*Summary, error) {
	st, err := readStandings(dir)
	if err != nil {
		return nil, err
	}
	st.planned = max(st.planned, planned)
	s := st.summary()
	data, jsonErr := json.MarshalIndent(s, "", "  ")
	table, tableErr := st.table()
	if err := errors.Join(jsonErr, tableErr); err != nil {
		return s, err
	}

	// The first reports need no receipts, since checkOverwrite has seen to it that they replace nothing.
	out := disk.InFolder(dir, jobName, true, reportNames...)
	out.Force = force
	contents := map[string][]byte{
		summaryJSON: append(data, '\n'),
		summaryText: []byte(s.String()),
		tableFile:   table,
		plotFile:    st.plot(),
	}
	for _, name := range reportNames { // one that has been edited does not hold up the others
		err = cmp.Or(err, out.WriteFile(filepath.Join(dir, name), contents[name]))
	}
	return s, err
}

func (s Score) eloText() string {
	low, high := "-inf", "+inf"
	if s.EloLow != nil {
		low = fmt.Sprintf("%+.1f", *s.EloLow)
	}
	if s.EloHigh != nil {
		high = fmt.Sprintf("%+.1f", *s.EloHigh)
	}
	return fmt.Sprintf("%+.1f [%s, %s]", s.Elo, low, high)
}

func (s Score) row() string {
	return fmt.Sprintf("%s\t+%d -%d =%d\t%.1f%%\t%v", s.eloText(), s.Wins, s.Losses, s.Draws, 100*s.Share, s.Pairs)
}

// conditions says what was played.
func (s settings) conditions() string {
	parts := []string{s.Game}
	for _, key := range slices.Sorted(maps.Keys(s.Setup)) {
		parts = append(parts, key+" "+s.Setup[key])
	}
	if s.Limits != "" {
		parts = append(parts, s.Limits)
	}
	return strings.Join(parts, ", ")
}

// String returns the block of results that a person reads.
func (s *Summary) String() string {
	var b strings.Builder
	w := tabwriter.NewWriter(&b, 0, 0, 2, ' ', 0)
	line := func(format string, args ...any) { fmt.Fprintf(w, format+"\n", args...) }
	if len(s.Engines) == 2 {
		line("%s vs %s (%s)", s.Engines[0].Name, s.Engines[1].Name, s.settings.conditions())
		line("Elo: %s (95%%), LOS: %.1f%%", s.eloText(), 100*s.LOS)
		line("Games: %d, Wins: %d, Losses: %d, Draws: %d, Score: %.1f%%",
			s.Games, s.Wins, s.Losses, s.Draws, 100*s.Share)
		line("Ptnml(0-2): %v", s.Pairs)
	} else {
		line("A %s of %d games (%s)", s.settings.Format, s.Games, s.settings.conditions())
		const columns = "Elo [95%]\tW L D\tScore\tPtnml(0-2)"
		if s.settings.Format == RoundRobin {
			line("\nAgainst the field\t%s", columns)
			bestFirst := func(a, b EngineScore) int { return cmp.Compare(b.Share, a.Share) }
			for _, e := range slices.SortedStableFunc(slices.Values(s.Engines), bestFirst) {
				line("%s\t%s", e.Name, e.row())
			}
		}
		line("\nPairing\t%s", columns)
		for _, p := range s.Pairings {
			line("%s vs %s\t%s", p.First, p.Second, p.row())
		}
	}
	if t := s.SPRT; t != nil {
		verdict := string(t.Verdict)
		if t.Verdict != elo.Undecided {
			verdict += " accepted"
		}
		line("LLR: %.2f (%.2f, %.2f) for Elo [%g, %g]: %s", t.LLR, t.Lower, t.Upper, t.Elo0, t.Elo1, verdict)
	}

	line("\nEngine\tMove\tForfeits\tCommand")
	for _, e := range s.Engines {
		line("%s\t%.1f ms\t%d\t%s", e.Name, 1000*e.SecondsPerMove, e.Forfeits, e.Command)
	}
	var endings []string
	for _, reason := range slices.Sorted(maps.Keys(s.Endings)) {
		endings = append(endings, fmt.Sprint(reason, " ", s.Endings[reason]))
	}
	line("\nEndings: %s", cmp.Or(strings.Join(endings, ", "), "none"))

	// A few repeats are the luck of generated openings.
	if s.Repeated*10 > s.Games {
		line("Warning: %d games repeat earlier ones, so the interval speaks only for these openings.", s.Repeated)
	}
	for _, e := range s.Engines {
		if len(e.Builds) > 1 {
			line("Warning: %d different builds played as %s.", len(e.Builds), e.Name)
		}
	}
	if !s.Complete && s.Planned > 0 {
		line("Unfinished: %d of %d games are here.", s.Games, s.Planned)
	}
	_ = w.Flush() // it writes to memory
	return b.String()
}

// table lists the games as CSV.
func (st *standings) table() ([]byte, error) {
	var b bytes.Buffer
	t := plot.NewCSV(&b,
		"game", "opening", "black", "white", "black_score", "margin", "ending", "plies", "file", "detail")
	for _, unit := range st.units {
		r := unit.Result
		scheduled := schedule(unit.Number, len(st.pairings))
		engines := scheduled.sides(st.pairings)
		black, white := st.settings.Engines[engines[0]].Name, st.settings.Engines[engines[1]].Name
		score := float64(r.halfPoints(game.Black)) / 2
		t.Row(unit.Number+1, scheduled.pair+1, black, white, score, r.Margin, r.Reason, r.Plies, r.File, r.Detail)
	}
	err := t.Flush()
	return b.Bytes(), err
}
