package library

import (
	"cmp"
	"slices"

	"github.com/kishi/kishi/internal/game"
)

// NoMove is the continuation of a hit that has none.
const NoMove = -1

// Hit is one appearance of what a [Query] looks for.
type Hit struct {
	// When grows through a game. It and Where mean what the query likes.
	When, Where int32
	Move        int32     // an index into the query's moves, or NoMove
	Mover       game.Side // who made that move in the game itself
	Swapped     bool      // the game has the reverse of the query's colours
	Elsewhere   bool      // the very next move was outside the pattern
}

// years is one more than the last year that a date can have.
const years = 3000

// Tally adds up the hits of one worker.
type Tally struct {
	selected idSet
	segment  *Segment
	winner   int // of the game in hand
	current  found

	hits, elsewhere int
	wins            [2]int
	moves           []struct{ count, wins, losses, later int }
	matched, all    [years]int
	// latest has at least the keep latest games, and none older than floor.
	latest []found
	floor  found
	keep   int
}

// found is a game with its first hit.
type found struct {
	segment *Segment
	game    int
	id      int64
	day     int
	hit     Hit
}

func latestFirst(a, b found) int { return cmp.Or(b.day-a.day, cmp.Compare(b.id, a.id)) }

func newTally(moves, keep int, selected idSet) *Tally {
	t := &Tally{selected: selected, keep: keep}
	t.moves = slices.Grow(t.moves, moves)[:moves]
	return t
}

// Wants reports whether a game of the segment is to be searched.
func (t *Tally) Wants(game int) bool { return t.selected == nil || t.selected.has(t.segment.id(game)) }

func (t *Tally) begin(s *Segment) {
	t.segment = s
	for game := range s.Games {
		if t.Wants(game) {
			t.all[s.day(game)/10000]++
		}
	}
}

// Add counts a hit in a game of the segment. A game's hits must come together.
func (t *Tally) Add(game int, h Hit) {
	if s := t.segment; t.current.segment == nil || game != t.current.game {
		t.endGame()
		t.current = found{segment: s, game: game, id: s.id(game), day: s.day(game), hit: h}
		t.winner = s.winner(game)
	} else if h.When < t.current.hit.When {
		t.current.hit = h
	}
	t.hits++
	t.elsewhere += boolToInt(h.Elsewhere)
	decided := t.winner == 0 || t.winner == 1
	if decided {
		t.wins[t.winner^boolToInt(h.Swapped)]++
	}
	if h.Move != NoMove {
		m := &t.moves[h.Move]
		m.count++
		m.later += boolToInt(h.Elsewhere)
		m.wins += boolToInt(t.winner == int(h.Mover))
		m.losses += boolToInt(t.winner == int(h.Mover.Other()))
	}
}

func boolToInt(b bool) int {
	if b {
		return 1
	}
	return 0
}

func (t *Tally) endGame() {
	if t.current.segment == nil {
		return
	}
	t.matched[t.current.day/10000]++
	if t.keep > 0 && latestFirst(t.current, t.floor) < 0 {
		t.latest = append(t.latest, t.current)
		if len(t.latest) > 2*t.keep+64 {
			slices.SortFunc(t.latest, latestFirst)
			t.floor = t.latest[t.keep]
			t.latest = t.latest[:t.keep]
		}
	}
	t.current.segment = nil
}

// sum returns the result of all the tallies, without its matches, and their latest games in order.
func sum(tallies []*Tally, moves []Continuation) (r *Result, latest []found) {
	r = &Result{Years: []Year{}}
	moves = slices.Clone(moves)
	for _, t := range tallies {
		r.Hits += t.hits
		r.Elsewhere += t.elsewhere
		r.BlackWins += t.wins[game.Black]
		r.WhiteWins += t.wins[game.White]
		for i, m := range t.moves {
			moves[i].Count += m.count
			moves[i].Wins += m.wins
			moves[i].Losses += m.losses
			moves[i].Later += m.later
		}
		latest = append(latest, t.latest...)
	}
	for year := range years {
		y := Year{Year: year}
		for _, t := range tallies {
			y.Games += t.matched[year]
			y.Of += t.all[year]
		}
		r.Games += y.Games
		r.Searched += y.Of
		if y.Of > 0 && year > 0 {
			r.Years = append(r.Years, y)
		}
	}
	r.SetContinuations(moves)
	slices.SortFunc(latest, latestFirst)
	return r, latest
}
