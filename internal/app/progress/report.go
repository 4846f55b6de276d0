package progress

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/system/store"
)

const (
	// maxPeriods is the most points that the chart has. With more games, each stands for several.
	maxPeriods = 20
	// recentGames are compared with those before them, or half of the games if there are fewer.
	recentGames = 10
)

// Query asks for a report.
type Query struct {
	// Game is a game's name, or "" for that of my newest stored game.
	Game string `json:"game"`
	// Board is as in "19x19". If no game has it, it is the one with the most games.
	Board string `json:"board"`
	// Latest is how many games to go back, or 0 for all.
	Latest int `json:"latest"`
}

// Report is my progress in one game, on one size of board.
type Report struct {
	Game  string `json:"game"`
	Board string `json:"board"`
	// Boards counts the reviewed games on each size.
	Boards map[string]int `json:"boards"`
	// Unit is that of every loss: "points", or "chance" for a chance of winning from 0 to 1.
	Unit string `json:"unit"`
	// Periods divide the games in the order of their dates. Recent is the last few
	// games, and Earlier all before them, if there are any.
	Games   int      `json:"games"`
	Periods []Period `json:"periods"`
	Recent  *Period  `json:"recent"`
	Earlier *Period  `json:"earlier"`
	Kinds   []Kind   `json:"kinds"`
	Corners []Corner `json:"corners"`
	Missing Missing  `json:"missing"`
}

// Period is some consecutive games.
type Period struct {
	From  string `json:"from"`
	To    string `json:"to"`
	Games int    `json:"games"`
	// Game and Node are where the last one begins.
	Game int64 `json:"game"`
	Node int   `json:"node"`
	// Lost has the mean loss of a move in each phase that had any.
	Lost map[game.Phase]float64 `json:"lost"`
}

// reviewedGame is a game of mine that has a summary.
type reviewedGame struct {
	store.RecordID
	figures
}

// Report adds up the summaries as they stand, and never waits for one.
func (svc *Service) Report(q Query) (*Report, error) {
	g, err := svc.gameOf(q)
	if err != nil {
		return nil, err
	}
	r := &Report{Game: g.Info().Name, Unit: "chance", Boards: map[string]int{}}
	if start, err := g.Start(nil); err == nil && countsPoints(start) {
		r.Unit = "points"
	}
	summaries, err := svc.db.Summaries(r.Game)
	if err != nil {
		return nil, err
	}
	r.Missing = svc.missing(r.Game, summaries)

	games := reviewedGames(summaries)
	for _, reviewed := range games {
		r.Boards[reviewed.Board]++
	}
	r.Board = chooseBoard(r.Boards, q.Board)
	games = slices.DeleteFunc(games, func(reviewed reviewedGame) bool { return reviewed.Board != r.Board })
	if q.Latest > 0 {
		games = games[max(len(games)-q.Latest, 0):]
	}

	r.Games = len(games)
	r.Periods = periodsOf(games)
	if len(games) > 0 {
		recent := min(recentGames, (len(games)+1)/2)
		earlier := games[:len(games)-recent]
		r.Recent = new(periodOf(games[len(earlier):]))
		if len(earlier) > 0 {
			r.Earlier = new(periodOf(earlier))
		}
	}
	finder := exampleFinder{db: svc.db, game: g, games: games}
	r.Kinds = finder.kinds()
	r.Corners = finder.corners()
	return r, finder.err
}

func (svc *Service) gameOf(q Query) (game.Game, error) {
	if q.Game != "" {
		return svc.games.FindGame(q.Game)
	}
	summaries, err := svc.db.Summaries("")
	if err != nil || len(summaries) == 0 {
		return svc.usual, err
	}
	newest := max(slices.IndexFunc(summaries, store.Summary.Complete), 0)
	return svc.games.FindGame(summaries[newest].Game)
}

// reviewedGames returns the games that have figures, the oldest first. A stale summary
// stands until the next is made.
func reviewedGames(summaries []store.Summary) (games []reviewedGame) {
	for _, s := range summaries {
		g := reviewedGame{RecordID: s.RecordID}
		if s.Complete() && s.Version == summaryVersion && json.Unmarshal(s.Figures, &g.figures) == nil {
			games = append(games, g)
		}
	}
	slices.SortFunc(games, func(a, b reviewedGame) int {
		return cmp.Or(cmp.Compare(a.Day, b.Day), cmp.Compare(a.ID, b.ID), cmp.Compare(a.Record, b.Record))
	})
	return games
}

func chooseBoard(counts map[string]int, asked string) (board string) {
	if counts[asked] > 0 {
		return asked
	}
	for _, other := range slices.Sorted(maps.Keys(counts)) {
		if counts[other] > counts[board] {
			board = other
		}
	}
	return board
}

// periodsOf divides games into periods whose sizes differ by one at most.
func periodsOf(games []reviewedGame) []Period {
	periods := make([]Period, min(len(games), maxPeriods))
	for i := range periods {
		periods[i] = periodOf(games[i*len(games)/len(periods) : (i+1)*len(games)/len(periods)])
	}
	return periods
}

func periodOf(games []reviewedGame) Period {
	last := games[len(games)-1]
	p := Period{
		From:  dateOf(games[0].Day),
		To:    dateOf(last.Day),
		Games: len(games),
		Game:  last.ID,
		Node:  last.Root,
		Lost:  map[game.Phase]float64{},
	}
	for phase, sum := range total(games, func(f figures) map[game.Phase]tally { return f.Phases }) {
		p.Lost[phase] = sum.Lost / float64(sum.Moves)
	}
	return p
}

// total adds up one part of some games' figures.
func total[K comparable](games []reviewedGame, part func(figures) map[K]tally) map[K]tally {
	sums := map[K]tally{}
	for _, g := range games {
		for key, t := range part(g.figures) {
			sums[key] = sums[key].plus(t)
		}
	}
	return sums
}
