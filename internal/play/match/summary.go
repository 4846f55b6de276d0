package match

import (
	"math"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/play/match/elo"
)

// Summary is the outcome of a match so far.
type Summary struct {
	Version int    `json:"version"`
	Game    string `json:"game"`
	// Games counts all the games of Planned that have been played, or those up to
	// the end of a test.
	Games    int  `json:"games"`
	Planned  int  `json:"planned"`
	Complete bool `json:"complete"`
	// Score is from the first engine's side.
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

// PairingScore is the score of First against Second.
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
		Wins:    t.Games[2],
		Losses:  t.Games[0],
		Draws:   t.Games[1],
		Share:   round(t.Score(), 6),
		Elo:     round(e.Elo, 2),
		EloLow:  finite(e.Low),
		EloHigh: finite(e.High),
		LOS:     round(e.LOS, 6),
		Pairs:   t.Pairs,
	}
}

func (st *standings) summary() *Summary {
	allPlayed := st.games > 0 && st.games == st.planned
	s := &Summary{
		Version:    summaryVersion,
		Game:       st.settings.Game,
		Games:      st.games,
		Planned:    st.planned,
		Complete:   st.decided() || allPlayed,
		Score:      scoreOf(st.tally(0)),
		Endings:    map[string]int{},
		CPUSeconds: round(st.cpuTotal, 3),
		settings:   st.settings,
	}
	if test := st.settings.SPRT; test != nil {
		lower, upper := test.Bounds()
		s.SPRT = &TestResult{
			SPRT:    *test,
			LLR:     round(st.llr, 4),
			Lower:   round(lower, 4),
			Upper:   round(upper, 4),
			Verdict: st.verdict,
			Surplus: st.surplus,
		}
	}
	for i, e := range st.settings.Engines {
		s.Engines = append(s.Engines, EngineScore{Name: e.Name, Command: e.Spec, Score: scoreOf(st.tally(i))})
	}
	for i, p := range st.pairings {
		s.Pairings = append(s.Pairings, PairingScore{
			First:  s.Engines[p[0]].Name,
			Second: s.Engines[p[1]].Name,
			Score:  scoreOf(st.tallies[i]),
		})
	}
	st.countGames(s)
	return s
}

// countGames adds to a summary what only the single games show: endings, repeats, builds and time.
func (st *standings) countGames(s *Summary) {
	type gameKey struct {
		engines [2]int
		hash    string
	}
	seen := map[gameKey]bool{}
	moves := make([]int, len(s.Engines))
	used := make([]builds, len(s.Engines))
	for _, unit := range st.units {
		r := unit.Result
		engines := schedule(unit.Number, len(st.pairings)).sides(st.pairings)
		s.Endings[r.Reason]++
		if r.Winner != game.Nobody {
			s.Sides[r.Winner]++
			if r.Forfeit {
				s.Engines[engines[r.Winner.Other()]].Forfeits++
			}
		}

		key := gameKey{engines: engines, hash: r.Hash}
		if seen[key] {
			s.Repeated++
		}
		seen[key] = true

		for side, engine := range engines {
			used[engine].add(r.Builds[side])
			s.Moves += r.Moves[side]
			moves[engine] += r.Moves[side]
			s.Engines[engine].SecondsPerMove += r.Seconds[side]
		}
	}
	for i, n := range moves {
		s.Engines[i].Builds = used[i].played
		s.Engines[i].SecondsPerMove = round(s.Engines[i].SecondsPerMove/float64(max(n, 1)), 6)
	}
}
