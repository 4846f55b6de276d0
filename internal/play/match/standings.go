package match

import (
	"encoding/json"
	"fmt"
	"slices"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/play/match/elo"
	"github.com/kishi/kishi/internal/system/job"
)

// standings adds up results, which must come in order of number.
type standings struct {
	settings settings
	pairings []pairing
	tallies  []elo.Tally // for each pairing's first engine
	latest   []gameScore // each pairing's latest game

	games   int
	noGaps  bool // no game is missing before the latest
	llr     float64
	verdict elo.Verdict

	// These are kept only when a folder is read.
	units    []job.Unit[result] // the games that count
	surplus  int                // games past the end of a test
	planned  int
	cpuTotal float64
}

// gameScore is a game with the half points of its pairing's first engine.
type gameScore struct {
	scheduledGame
	score int
}

func newStandings(s settings) *standings {
	pairings := s.Format.pairings(len(s.Engines))
	noGame := gameScore{scheduledGame: scheduledGame{pair: -1}}
	return &standings{
		settings: s,
		pairings: pairings,
		tallies:  make([]elo.Tally, len(pairings)),
		latest:   slices.Repeat([]gameScore{noGame}, len(pairings)),
		noGaps:   true,
		verdict:  elo.Undecided,
	}
}

// valid reports whether a journal's settings could be those of a match.
func (s settings) valid() bool {
	if len(s.Engines) > MaxEngines || len(s.Format.pairings(len(s.Engines))) == 0 {
		return false
	}
	return s.SPRT == nil || s.SPRT.Check() == nil
}

// readStandings adds up the games of all the shards in a folder, as far as the end of any test.
func readStandings(dir string) (*standings, error) {
	saved, err := job.Read[result](dir)
	if err != nil {
		return nil, err
	}
	var s settings
	if saved.Name != jobName || json.Unmarshal(saved.Settings, &s) != nil || !s.valid() {
		return nil, fmt.Errorf("%s does not hold a match", dir)
	}

	st := newStandings(s)
	for _, unit := range saved.Units {
		if w := unit.Result.Winner; w < game.Nobody || w > game.White {
			return nil, fmt.Errorf("%s: the result of game %d is damaged", dir, unit.Number+1)
		}
		st.planned = max(st.planned, unit.Result.Planned*len(st.pairings))
		if !st.decided() {
			st.add(unit.Number, unit.Result)
		}
	}
	st.units = saved.Units[:st.games]
	st.surplus = len(saved.Units) - st.games
	st.cpuTotal = saved.CPU.Seconds()
	return st, nil
}

func (st *standings) add(number int, r result) {
	g := schedule(number, len(st.pairings))
	score := r.halfPoints(game.Black)
	if g.swapped {
		score = r.halfPoints(game.White)
	}
	tally := &st.tallies[g.pairing]
	tally.Add(score)
	st.noGaps = st.noGaps && number == st.games
	st.games++

	// The second game of a pair completes a pentanomial sample.
	previous := st.latest[g.pairing]
	st.latest[g.pairing] = gameScore{scheduledGame: g, score: score}
	if previous.pair != g.pair {
		return
	}
	tally.Pair(previous.score, score)

	// A test ends only where an unbroken run would have ended it.
	if test := st.settings.SPRT; test != nil {
		st.llr, st.verdict = test.Test(*tally)
		if !st.noGaps {
			st.verdict = elo.Undecided
		}
	}
}

func (st *standings) decided() bool { return st.verdict != elo.Undecided }

// tally returns an engine's results against all its opponents.
func (st *standings) tally(engine int) (all elo.Tally) {
	for i, p := range st.pairings {
		if p[0] == engine {
			all.Join(st.tallies[i])
		} else if p[1] == engine {
			all.Join(st.tallies[i].Flipped())
		}
	}
	return all
}

// status is the live line.
func (st *standings) status() string {
	s := scoreOf(st.tally(0))
	text := fmt.Sprintf("Elo %s +%d -%d =%d", s.eloText(), s.Wins, s.Losses, s.Draws)
	if st.settings.SPRT != nil {
		text = fmt.Sprintf("LLR %.2f, %s", st.llr, text)
	}
	return text
}
