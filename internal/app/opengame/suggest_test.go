package opengame

import (
	"encoding/json"
	"maps"
	"strings"
	"testing"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/records/record"
)

// finish stores a game that the person has won, lost on time or abandoned.
func (r *fixture) finish(n NewGame, how rune) *Game {
	id, err := r.Create(n)
	r.check(err)
	og := r.get(id)
	og.mu.Lock()
	defer og.mu.Unlock()
	person := og.play.person()
	outcome := game.Outcome{Winner: person.Other(), Reason: record.Time}
	switch how {
	case 'W':
		outcome.Winner = person
	case 'A':
		outcome.Reason = record.Resignation
	}
	r.check(og.transact(func() error {
		og.end(&outcome)
		return nil
	}))
	return og
}

// Each suggestion is written as BLACK-WHITE/HANDICAP, with nothing for the person.
func TestSuggestionsFollowTheResults(t *testing.T) {
	const large = `"game": "go", "setup": {"size": "19"}, "players": `
	for _, c := range []struct{ first, results, want string }{
		{large + `["", "12k"]`, "WWWWLW", "-11k -9k -6k -3k -4k -3k"},
		{large + `["12k", ""]`, "LAL", "13k- 13k- 15k-"},
		{large + `["", "12k"]`, "WLWLW", "-11k -12k -11k -12k -11k"},
		{large + `["", "18k"]`, "LLW", "-18k/1 -18k/3 -18k/2"},
		{large + `["", "3d"]`, "WWL", "3d-/1 3d-/3 3d-/2"},
		{`"game": "go", "setup": {"size": "19", "handicap": "9"}, "players": ["", "5k"]`, "LW", "-6k/9 -6k/8"},
		{`"game": "go", "setup": {"size": "9"}, "players": ["", "level3"]`, "WWL", "-level4 -level5 -level4"},
		{`"game": "go", "setup": {"size": "4"}, "players": ["", "level1"]`, "LL", "-level1/1 -level1/1"},
		{`"game": "minishogi", "players": ["", "level1"]`, "LL", "-level1/bishop -level1/rook"},
		{`"game": "wudao", "players": ["level1", ""]`, "LW", "-level1/2 -level1/0"},
		{`"game": "wudao", "setup": {"start": "corner"}, "players": ["", "level1"]`, "L", "-level1/corner"},
	} {
		r := newFixture(t)
		var n NewGame
		r.check(json.Unmarshal([]byte("{"+c.first+"}"), &n))
		var got []string
		for _, how := range c.results {
			suggestion, err := r.finish(n, how).Suggest()
			r.check(err)
			n = suggestion.Game
			handicap := n.Setup["handicap"] + n.Setup["start"]
			got = append(got, strings.TrimSuffix(n.Players[0]+"-"+n.Players[1]+"/"+handicap, "/"))
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("%s after %s: got %v, want %s", c.first, c.results, got, c.want)
		}
	}
}

func TestTheNextGameKeepsItsConditions(t *testing.T) {
	r := newFixture(t)
	first := NewGame{
		Game:    "go",
		Setup:   game.Setup{"size": "19", "rules": "japanese", "komi": "5"},
		Players: &[2]string{"", "2d"},
		Clock:   &Clock{Main: 60_000},
		StopAt:  "blunder",
	}
	r.finish(NewGame{Game: "go", Setup: game.Setup{"size": "9"}, Players: &[2]string{"", "2d"}}, 'L')
	og := r.finish(first, 'L')
	if text := r.text(og); !strings.Contains(text, "PW[Kishi]") || !strings.Contains(text, "WR[2d]") {
		t.Errorf("the record lacks the rank: %s", text)
	}
	r.restart()
	s, err := r.get(2).Suggest()
	r.check(err)
	n := s.Game
	kept := maps.Equal(n.Setup, first.Setup) && *n.Clock == *first.Clock && n.StopAt == "blunder"
	if !kept || n.Players[1] != "1d" || s.Change != -1 || s.Streak != -1 {
		t.Errorf("got %+v", s)
	}

	for _, other := range []string{`{"game": "go"}`, `{"game": "go", "players": ["", "2d"]}`} {
		s, err := r.create(other).Suggest()
		if s != nil || err != nil {
			t.Errorf("%s gave %+v, %v", other, s, err)
		}
	}
}
