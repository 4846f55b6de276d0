package opengame

import (
	"cmp"
	"encoding/json"
	"slices"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/play/level"
	"github.com/kishi/kishi/internal/play/player"
	"github.com/kishi/kishi/internal/records/record"
	"github.com/kishi/kishi/internal/system/store"
)

// The next game is found as in a staircase: a step up after a win and a step down after a
// loss, which settles where the person wins half.

const (
	// listedGames are looked through for results, of which the latest recentGames count.
	listedGames = 500
	recentGames = 10
	// maxStride is the most ranks to move at once. A run of wins or losses moves by its length.
	maxStride = 3
	// A game that is resigned before minMoves was given up for another reason than its position.
	minMoves = 10
)

// Conditions are what a game began with, from which another can begin.
type Conditions struct {
	Setup game.Setup `json:"setup,omitempty"`
	First *game.Side `json:"first,omitempty"`
	Clock *Clock     `json:"clock,omitempty"`
}

// Suggestion is a game to play next.
type Suggestion struct {
	Game NewGame `json:"game"`
	// Change is 1 if it is harder than the last, -1 if it is easier, and else 0.
	Change int `json:"change"`
	// Streak is the games won in a row, or if it is negative those lost.
	Streak int `json:"streak"`
}

// matchup is an opponent with a handicap.
type matchup struct {
	engine string
	// handicap is an index into the game's handicaps. It is negative if the person gives it.
	handicap int
}

// result is a game between the person and an engine.
type result struct {
	matchup
	score int // 1 for a win, -1 for a loss, and else 0
}

// Suggest returns the game to play after this one, from the person's recent results on its board. It is
// nil unless this one is over, was against an engine, and began at the usual position or with a handicap.
func (og *Game) Suggest() (*Suggestion, error) {
	og.mu.Lock()
	entry := og.entry
	p := og.play.clone()
	og.mu.Unlock()
	if !p.isResult() {
		return nil, nil
	}
	g, err := og.manager.FindGame(entry.Game)
	if err != nil {
		return nil, err
	}
	stairs := staircase{game: g, last: p, handicap: handicapOf(g, p.Conditions.Setup)}
	stairs.opponent, _ = og.manager.levelOf(g, p.Players[p.person().Other()])

	entries, err := og.manager.db.List(store.Filter{Game: entry.Game, Limit: listedGames})
	if err != nil {
		return nil, err
	}
	return stairs.next(stairs.resultsUpTo(entry, entries)), nil
}

// isResult reports whether a game says how strong the person is.
func (p *PlayState) isResult() bool {
	if p == nil || p.Phase != Over || p.Outcome == nil || p.Conditions == nil {
		return false
	}
	return p.isEngine(game.Black) != p.isEngine(game.White)
}

// person returns the side of the one person in a game.
func (p *PlayState) person() game.Side { return game.Side(slices.Index(p.Players[:], "")) }

// handicapOf returns a game's handicap option, with the handicaps that fit a setup's board. It has
// none if the setup's own is of another kind.
func handicapOf(g game.Game, setup game.Setup) game.Option {
	for _, option := range g.Info().Options {
		if slices.Contains(option.Handicaps, cmp.Or(setup[option.Key], option.Default)) {
			option.Handicaps = slices.DeleteFunc(slices.Clone(option.Handicaps), func(handicap string) bool {
				_, err := g.Start(withHandicap(setup, option.Key, handicap))
				return err != nil
			})
			return option
		}
	}
	return game.Option{}
}

// withHandicap returns a setup with another handicap, and the usual komi and stones for that.
func withHandicap(setup game.Setup, key, handicap string) game.Setup {
	setup = setup.With(key, handicap)
	delete(setup, "komi")
	delete(setup, "stones")
	return setup
}

// staircase is the matchups around the last game's.
type staircase struct {
	game     game.Game
	last     *PlayState
	opponent player.Spec // the last game's level or rank, or zero for an outside engine
	handicap game.Option
}

// resultsUpTo returns the last game's result, and those before it on the same board, the latest first.
func (s staircase) resultsUpTo(last store.Entry, entries []store.Entry) []result {
	results := []result{s.resultOf(s.last, last.Moves)}
	slices.SortFunc(entries, func(a, b store.Entry) int { return cmp.Compare(b.ID, a.ID) })
	for _, e := range entries {
		var p *PlayState
		if e.ID >= last.ID || json.Unmarshal(e.Play, &p) != nil || !p.isResult() {
			continue
		}
		r := s.resultOf(p, e.Moves)
		sameBoard := p.Conditions.Setup["size"] == s.last.Conditions.Setup["size"]
		if sameBoard && r.score != 0 && len(results) < recentGames {
			results = append(results, r)
		}
	}
	return results
}

func (s staircase) resultOf(p *PlayState, moves int) (r result) {
	person := p.person()
	r.engine = p.Players[person.Other()]
	r.handicap = max(slices.Index(s.handicap.Handicaps, p.Conditions.Setup[s.handicap.Key]), 0)
	if person == game.White {
		r.handicap = -r.handicap
	}

	abandoned := p.Outcome.Reason == record.Resignation && moves < minMoves
	if p.Outcome.Winner == person {
		r.score = 1
	} else if p.Outcome.Winner == person.Other() && !abandoned {
		r.score = -1
	}
	return r
}

// next returns the game that follows some results.
func (s staircase) next(results []result) *Suggestion {
	last := results[0]
	streak := 0
	for streak < len(results) && results[streak].score == last.score {
		streak++
	}
	balance := 0
	for _, r := range results {
		if r.matchup == last.matchup {
			balance += r.score
		}
	}

	// One result does not outweigh as many of the other kind in the same matchup.
	steps := 0
	if balance*last.score > 0 {
		steps = 1
		if s.opponent.Rank > 0 {
			steps = min(streak, maxStride)
		}
	}
	next := last.matchup
	for range steps {
		next = s.step(next, last.score)
	}

	suggestion := &Suggestion{Game: s.newGame(last.matchup, next), Streak: streak * last.score}
	if next != last.matchup {
		suggestion.Change = last.score
	}
	return suggestion
}

// step returns the next harder matchup for a direction of 1, and the next easier for -1. A handicap game
// changes its handicap and an even game its opponent, each as far as that goes.
func (s staircase) step(m matchup, direction int) matchup {
	handicap := m.handicap - direction
	hasHandicap := max(handicap, -handicap) < len(s.handicap.Handicaps)
	engine, hasEngine := s.neighbour(m.engine, direction)
	switch {
	case hasHandicap && (m.handicap != 0 || !hasEngine):
		m.handicap = handicap
	case hasEngine:
		m.engine = engine
	}
	return m
}

// neighbour returns the next level or rank in a direction, and whether there is one.
func (s staircase) neighbour(engine string, direction int) (string, bool) {
	spec, _ := player.ParseLevel(engine)
	name := ""
	if s.opponent.Rank > 0 {
		name = (spec.Rank + game.Rank(direction)).String()
	} else if s.opponent.Level > 0 {
		name = level.Name(spec.Level + direction)
	}
	return name, player.HasLevel(s.game, name)
}

// newGame returns a game like the last, in another matchup.
func (s staircase) newGame(last, next matchup) NewGame {
	conditions := s.last.Conditions
	n := NewGame{
		Game:    s.game.Info().Name,
		Setup:   conditions.Setup,
		First:   conditions.First,
		Clock:   conditions.Clock,
		Think:   s.last.Think,
		StopAt:  s.last.StopAt,
		Players: new([2]string),
	}
	if next.handicap != last.handicap {
		n.Setup = withHandicap(n.Setup, s.handicap.Key, s.handicap.Handicaps[max(next.handicap, -next.handicap)])
		n.First = nil
	}

	person := s.last.person()
	if next.handicap > 0 {
		person = game.Black
	} else if next.handicap < 0 {
		person = game.White
	}
	n.Players[person.Other()] = next.engine
	return n
}
