package match

import (
	"encoding/json"
	"fmt"
	"math"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/play/match/elo"
	"github.com/kishi/kishi/internal/system/job"
)

// standings adds up results, which must come in order of number.
type standings struct {
	settings settings
	pairings []pairing
	tallies  []elo.Tally // for each pairing's first engine
	// opened holds the score of each pairing's latest game, with its place.
	opened []scored

	games   int
	gapless bool // no game is missing before the latest
	llr     float64
	verdict elo.Verdict

	// counted and the rest are kept only when a folder is read.
	counted  []job.Unit[result]
	surplus  int // games past the end of a test
	planned  int
	cpuTotal float64
}

type scored struct {
	fixture
	score int
}

func newStandings(s settings) *standings {
	pairings := s.Format.pairings(len(s.Engines))
	st := &standings{settings: s, pairings: pairings, tallies: make([]elo.Tally, len(pairings)), gapless: true, verdict: elo.Undecided}
	for range pairings {
		st.opened = append(st.opened, scored{fixture: fixture{pair: -1}})
	}
	return st
}

// possible reports whether a journal's settings could be those of a match.
func (s settings) possible() bool {
	return len(s.Engines) <= MaxEngines && len(s.Format.pairings(len(s.Engines))) > 0 && (s.SPRT == nil || s.SPRT.Check() == nil)
}

// read adds up the games of all the shards in a folder, as far as the end of any test.
func read(dir string) (*standings, error) {
	saved, err := job.Read[result](dir)
	if err != nil {
		return nil, err
	}
	var s settings
	if saved.Name != jobName || json.Unmarshal(saved.Settings, &s) != nil || !s.possible() {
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
	st.counted, st.surplus, st.cpuTotal = saved.Units[:st.games], len(saved.Units)-st.games, saved.CPU.Seconds()
	return st, nil
}

func (st *standings) add(number int, r result) {
	f := fixtureOf(number, len(st.pairings))
	score := 1
	if r.Winner != game.Nobody {
		score = 0
		if (r.Winner == game.White) == f.swapped {
			score = 2
		}
	}
	tally, earlier := &st.tallies[f.pairing], st.opened[f.pairing]
	tally.Add(score)
	st.opened[f.pairing], st.gapless = scored{f, score}, st.gapless && number == st.games
	st.games++
	if earlier.pair != f.pair {
		return
	}
	tally.Pair(earlier.score, score)
	// A test ends only where an unbroken run would have ended it.
	if test := st.settings.SPRT; test != nil {
		st.llr, st.verdict = test.Test(*tally)
		if !st.gapless {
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

// Summary is the outcome of a match so far.
type Summary struct {
	Version int    `json:"version"`
	Game    string `json:"game"`
	// Games counts all the games of Planned that have been played, or those up to
	// the end of a test.
	Games    int  `json:"games"`
	Planned  int  `json:"planned"`
	Complete bool `json:"complete"`
	// Score is that of the first engine.
	Score
	SPRT     *TestResult    `json:"sprt,omitempty"`
	Engines  []EngineScore  `json:"engines"`
	Pairings []PairingScore `json:"pairings"`
	// Endings counts games by how they ended, and Sides the wins of Black and White.
	Endings map[string]int `json:"endings"`
	Sides   [2]int         `json:"wins_by_side"`
	// Repeated counts games that a pairing had already played move for move.
	Repeated int `json:"repeated"`
	// CPUSeconds is what the runner and any built-in engines used for Moves moves.
	Moves      int     `json:"moves"`
	CPUSeconds float64 `json:"cpu_seconds"`

	settings settings
}

const summaryVersion = 1

// Score is some games from one engine's point of view.
type Score struct {
	Wins   int     `json:"wins"`
	Losses int     `json:"losses"`
	Draws  int     `json:"draws"`
	Share  float64 `json:"score"`
	Elo    float64 `json:"elo"`
	// EloLow and EloHigh bound the 95% interval, and are nil where it has no end.
	EloLow  *float64 `json:"elo_low"`
	EloHigh *float64 `json:"elo_high"`
	LOS     float64  `json:"los"`
	Pairs   [5]int   `json:"pentanomial"`
}

// EngineScore is an engine's against all its opponents.
type EngineScore struct {
	Name    string `json:"name"`
	Command string `json:"command"`
	Score
	Forfeits       int     `json:"forfeits"`
	SecondsPerMove float64 `json:"seconds_per_move"`
	// Builds are the checksums of its program or network: one, unless that changed.
	Builds []string `json:"builds,omitempty"`
}

// PairingScore is that of First against Second.
type PairingScore struct {
	First  string `json:"first"`
	Second string `json:"second"`
	Score
}

// TestResult is the state of a sequential test.
type TestResult struct {
	elo.SPRT
	LLR     float64     `json:"llr"`
	Lower   float64     `json:"lower"`
	Upper   float64     `json:"upper"`
	Verdict elo.Verdict `json:"result"`
	// Surplus counts games that were played past the verdict, and are left out.
	Surplus int `json:"surplus"`
}

func round(x float64, digits int) float64 {
	return math.Round(x*math.Pow10(digits))/math.Pow10(digits) + 0 // never minus zero
}

func scoreOf(t elo.Tally) Score {
	e := t.Estimate()
	finite := func(x float64) *float64 {
		if math.IsInf(x, 0) {
			return nil
		}
		return new(round(x, 2))
	}
	return Score{
		Wins: t.Games[2], Losses: t.Games[0], Draws: t.Games[1], Share: round(t.Score(), 6), Pairs: t.Pairs,
		Elo: round(e.Elo, 2), EloLow: finite(e.Low), EloHigh: finite(e.High), LOS: round(e.LOS, 6),
	}
}

func (st *standings) summary() *Summary {
	s := &Summary{
		Version: summaryVersion, Game: st.settings.Game, Games: st.games, Planned: st.planned,
		Complete: st.decided() || st.games > 0 && st.games == st.planned,
		Score:    scoreOf(st.tally(0)), Endings: map[string]int{}, CPUSeconds: round(st.cpuTotal, 3), settings: st.settings,
	}
	if test := st.settings.SPRT; test != nil {
		lower, upper := test.Bounds()
		s.SPRT = &TestResult{*test, round(st.llr, 4), round(lower, 4), round(upper, 4), st.verdict, st.surplus}
	}
	for i, e := range st.settings.Engines {
		s.Engines = append(s.Engines, EngineScore{Name: e.Name, Command: e.Spec, Score: scoreOf(st.tally(i))})
	}
	for i, p := range st.pairings {
		s.Pairings = append(s.Pairings, PairingScore{s.Engines[p[0]].Name, s.Engines[p[1]].Name, scoreOf(st.tallies[i])})
	}

	type played struct {
		engines [2]int
		hash    string
	}
	seen, moves := map[played]bool{}, make([]int, len(s.Engines))
	used := make([]builds, len(s.Engines))
	for _, unit := range st.counted {
		r, engines := unit.Result, fixtureOf(unit.Number, len(st.pairings)).sides(st.pairings)
		s.Endings[r.Reason]++
		if r.Winner != game.Nobody {
			s.Sides[r.Winner]++
			if r.Forfeit {
				s.Engines[engines[r.Winner.Other()]].Forfeits++
			}
		}
		if seen[played{engines, r.Hash}] {
			s.Repeated++
		}
		seen[played{engines, r.Hash}] = true
		for side, engine := range engines {
			used[engine].note(r.Builds[side])
			s.Moves += r.Moves[side]
			moves[engine] += r.Moves[side]
			s.Engines[engine].SecondsPerMove += r.Seconds[side]
		}
	}
	for i, n := range moves {
		s.Engines[i].Builds = used[i].played
		s.Engines[i].SecondsPerMove = round(s.Engines[i].SecondsPerMove/float64(max(n, 1)), 6)
	}
	return s
}
