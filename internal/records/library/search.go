package library

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"reflect"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/system/store"
)

// Query is something to look for in the segments of one [Index]. It is used concurrently.
type Query interface {
	// Fits reports whether it could be found on a board.
	Fits(Board) bool
	// Moves lists what may be played next, with no counts. A [Hit] names one by its index.
	Moves() []Continuation
	// Scan tells the tally of each hit in the games that it wants, game by game.
	Scan(ctx context.Context, s *Segment, within Limits, t *Tally)
	// Place says where in its record a hit is.
	Place(s *Segment, game int, h Hit) Place
}

// Limits narrow the hits within a game.
type Limits struct {
	// The thing must stand after a number of moves from FirstMove to LastMove.
	FirstMove int  `json:"first_move"`
	LastMove  *int `json:"last_move"`
}

// Last returns the last number of moves that is allowed.
func (l Limits) Last() int { return *cmp.Or(l.LastMove, new(game.MaxMoves)) }

// Place is a moment of a game.
type Place struct {
	Move int `json:"move"` // how many have been played
	Node int `json:"node"` // how far down the main line, with 0 for the root
	// Corners are two opposite ones of the pattern.
	Corners []string `json:"corners,omitempty"`
	Swapped bool     `json:"swapped,omitempty"` // the colours are the reverse of the query's
}

// Continuation is a move that was played next. Its wins and losses are for the side that played it.
type Continuation struct {
	Move string    `json:"move"`
	Side game.Side `json:"side"`
	// Also has the moves that are the same by symmetry, and are counted with it.
	Also   []string `json:"also,omitempty"`
	Count  int      `json:"count"`
	Wins   int      `json:"wins"`
	Losses int      `json:"losses"`
	// WinRate is of the games that someone won, and nil if there are none.
	WinRate *float64 `json:"winrate"`
	// Later counts the times that it came only after a move elsewhere.
	Later int `json:"later"`
}

// Year says how many games of a year match, of how many searched.
type Year struct {
	Year  int `json:"year"`
	Games int `json:"games"`
	Of    int `json:"of"`
}

// Match is a game with its first hit.
type Match struct {
	store.Listing
	Place
}

// Result is what a search found. All but Games, Searched and Years count hits.
type Result struct {
	Games    int `json:"games"`
	Hits     int `json:"hits"`
	Searched int `json:"searched"`
	// BlackWins and WhiteWins are in the query's colours.
	BlackWins int `json:"black_wins"`
	WhiteWins int `json:"white_wins"`
	// Elsewhere counts the times that the very next move was outside the pattern.
	Elsewhere     int            `json:"elsewhere"`
	Continuations []Continuation `json:"continuations"` // the most played first
	Years         []Year         `json:"years"`
	Matches       []Match        `json:"matches"` // a page of them, the latest first
}

// SetContinuations keeps the moves that were played, in order and with their win rates.
func (r *Result) SetContinuations(moves []Continuation) {
	r.Continuations = []Continuation{}
	for _, c := range moves {
		if c.Wins+c.Losses > 0 {
			c.WinRate = new(float64(c.Wins) / float64(c.Wins+c.Losses))
		}
		if c.Count > 0 {
			r.Continuations = append(r.Continuations, c)
		}
	}
	slices.SortStableFunc(r.Continuations, func(a, b Continuation) int { return b.Count - a.Count })
}

// Scope says which games to search, and which of those that match to list.
type Scope struct {
	Filter Filter `json:"filter"` // which must name the kind of game
	Limits
	Offset int `json:"offset"`
	Limit  int `json:"limit"`
}

// maxListed bounds a page, far above the size of any library.
const maxListed = 1 << 29

func (s Scope) check() error {
	switch {
	case min(s.Offset, s.Limit) < 0 || max(s.Offset, s.Limit) > maxListed:
		return fmt.Errorf("an offset and a limit must be from 0 to %d", maxListed)
	case s.FirstMove < 0 || s.Last() < s.FirstMove:
		return errors.New("the first move number must be from 0 to the last")
	}
	return nil
}

// Search looks through the games that are in the library when it begins.
func (l *Library) Search(ctx context.Context, q Query, scope Scope) (*Result, error) {
	selection, err := scope.Filter.selection()
	err = cmp.Or(err, scope.check())
	if err != nil {
		return nil, err
	}
	v, err := l.openSnapshot(ctx, func(s store.Segment) bool {
		return s.Game == selection.Game && (selection.Board == "" || s.Board == selection.Board) && q.Fits(boardOf(s))
	})
	if err != nil {
		return nil, err
	}
	defer l.release(v)

	var selected idSet
	scope.Filter.Size = ""
	if scope.Filter.Narrow() {
		selected, err = l.selectGames(v, selection)
		if err != nil {
			return nil, err
		}
	}

	moves := q.Moves()
	tallies := make([]*Tally, max(min(runtime.GOMAXPROCS(0), len(v.segments)), 1))
	var taken atomic.Int64
	var workers sync.WaitGroup
	for i := range tallies {
		t := newTally(len(moves), scope.Offset+scope.Limit, selected)
		tallies[i] = t
		workers.Go(func() {
			for n := int(taken.Add(1)); n <= len(v.segments) && ctx.Err() == nil; n = int(taken.Add(1)) {
				t.begin(v.segments[n-1].Segment)
				q.Scan(ctx, t.segment, scope.Limits, t)
				t.endGame()
			}
		})
	}
	workers.Wait()
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}

	result, latest := sum(tallies, moves)
	start := min(scope.Offset, len(latest))
	end := min(scope.Offset+scope.Limit, len(latest))
	latest = latest[start:end]
	result.Matches, err = l.describe(q, latest)
	return result, err
}

// describe lists games, without any that have just been removed.
func (l *Library) describe(q Query, games []found) ([]Match, error) {
	ids := []int64{}
	places := map[int64]Place{}
	for _, f := range games {
		ids = append(ids, f.id)
		places[f.id] = q.Place(f.segment, f.game, f.hit)
	}
	listings, err := l.db.List(store.Selection{IDs: ids}, 0, -1)
	matches := make([]Match, len(listings))
	for i, listing := range listings {
		matches[i] = Match{listing, places[listing.ID]}
	}
	return matches, err
}

// idSet has a bit for each game. A nil one has them all.
type idSet []uint64

func (s idSet) has(id int64) bool {
	return s == nil || id/64 < int64(len(s)) && s[id/64]>>(id%64)&1 != 0
}

// filterCache holds the last filter's games, which an explorer asks for again at every move.
type filterCache struct {
	selection store.Selection
	segments  []store.Segment
	games     idSet
}

func (l *Library) selectGames(v snapshot, selection store.Selection) (idSet, error) {
	l.mu.Lock()
	last := l.lastFilter
	l.mu.Unlock()
	if reflect.DeepEqual(last.selection, selection) && slices.Equal(last.segments, v.all) {
		return last.games, nil
	}
	ids, err := l.db.IDs(selection)
	if err != nil {
		return nil, err
	}
	games := idSet{0}
	for _, id := range ids {
		games = append(games, make(idSet, int(id/64)+1-len(games))...)
		games[id/64] |= 1 << (id % 64)
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	l.lastFilter = filterCache{selection, v.all, games}
	return games, nil
}
