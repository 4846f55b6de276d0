// Package progress is the back end of the app's Progress page: how a person's play changes over
// their reviewed games, and what they most often get wrong.
//
// Start at [Service.Report] (report.go), which only adds up a stored summary of each game, and so
// takes milliseconds for a thousand. summary.go derives one from a game's verdicts, and
// [Service.Update] does that in the background for those that the database marks as stale.
// mistakes.go has the kinds of mistake and the corners, and backlog.go reviews the games that have
// no review.
package progress

import (
	"context"
	"errors"
	"slices"
	"sync"

	"github.com/kishi/kishi/internal/app/opengame"
	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/system/store"
)

// Departures returns where the game that led to a state leaves the masters' lines, if it has any.
type Departures func(end game.State) []game.Departure

// Service keeps the summaries, and reports on them. It is safe for concurrent use.
type Service struct {
	db         *store.DB
	games      *opengame.Manager
	usual      game.Game
	departures Departures

	updateMu sync.Mutex // lets one update run at a time

	mu sync.Mutex
	// The failures are those of the last update, and of a review in the last run.
	updateFailure, reviewFailure error
	// backlog is the run of reviews under way, or nil.
	backlog *backlog
	// offered has the games that such a run has been through. They are not offered again.
	offered map[store.RecordID]bool
}

// New returns a service for the games of a database. The usual game is reported on while there are none.
func New(db *store.DB, games *opengame.Manager, usual game.Game, departures Departures) *Service {
	return &Service{db: db, games: games, usual: usual, departures: departures, offered: map[store.RecordID]bool{}}
}

// maxRecords is the size of the largest collection that is looked through for games of mine.
// A larger one is a database of other people's, and counts as its first record.
const maxRecords = 2000

func isSearched(s store.Summary) bool { return s.Records > 1 && s.Records <= maxRecords }

// isStale reports whether a record needs a new summary. A collection's says who played in it.
func isStale(s store.Summary) bool {
	if !s.Tracked || s.Me == store.NoSide {
		return s.Changes > 0 && isSearched(s)
	}
	return s.Changes > 0 || s.Version != summaryVersion || s.Side != s.Me
}

// updateBatch is how many stored games one call of Update takes up, so that a new game does not
// wait behind a thousand old ones.
const updateBatch = 100

// Update renews stale summaries, the newest game's first. It reports whether there is nothing
// more to do until the database changes.
func (svc *Service) Update(ctx context.Context) (done bool) {
	svc.updateMu.Lock()
	defer svc.updateMu.Unlock()
	summaries, err := svc.db.Summaries("")
	done = true
	updated := 0
	for len(summaries) > 0 && err == nil && ctx.Err() == nil {
		// A stored game's records stand together, and its first is the last of them.
		end := 1 + slices.IndexFunc(summaries, func(s store.Summary) bool { return s.Record == 0 })
		records := summaries[:end]
		summaries = summaries[end:]
		switch {
		case !slices.ContainsFunc(records, isStale):
		case updated == updateBatch || svc.games.Reviewing(records[0].ID):
			done = false
		default:
			err = svc.renew(ctx, records)
			updated++
		}
	}
	if updated > 0 || err != nil {
		svc.mu.Lock()
		defer svc.mu.Unlock()
		svc.updateFailure = err
	}
	return done || err != nil
}

// renew makes and saves the summaries of a stored game, given those that it has. A record that
// cannot be read counts as one with no review.
func (svc *Service) renew(ctx context.Context, old []store.Summary) error {
	first := old[len(old)-1]
	saved, err := svc.games.Saved(first.ID)
	if errors.Is(err, store.ErrNoGame) {
		return nil
	}
	count := 1
	if isSearched(first) {
		count = first.Records
	}
	summaries := make([]store.Summary, count)
	for index := range summaries {
		// One that is new has its figures made in the next round, once its players are known.
		summaries[index] = store.Summary{RecordID: store.RecordID{ID: first.ID, Record: index}, Me: store.NoSide}
	}
	for _, s := range old {
		summaries[s.Record] = s
	}

	for index := range summaries {
		if ctx.Err() != nil {
			return nil
		}
		var line *opengame.MainLine
		if err == nil {
			line, _ = saved.MainLine(index)
		}
		svc.derive(&summaries[index], line)
	}
	isNoGame := func(s store.Summary) bool { return s.Record > 0 && !s.Tracked && s.Moves < minMoves }
	return svc.db.SaveSummaries(slices.DeleteFunc(summaries, isNoGame))
}

// derive brings a summary up to date with a main line, which is nil if it cannot be read.
func (svc *Service) derive(s *store.Summary, line *opengame.MainLine) {
	before := s.Fingerprint
	s.Version, s.Side = summaryVersion, s.Me
	s.Fingerprint = ""
	if line == nil {
		return
	}
	s.Players = line.Record.Info().Players
	s.Moves = line.Record.Length()
	if s.Me != store.NoSide {
		s.Fingerprint = fingerprint(line, game.Side(s.Me))
	}
	if s.Fingerprint != "" && s.Fingerprint != before { // a comment or a variation changes nothing
		s.Figures, s.Examples = summarize(line, game.Side(s.Me), svc.departures).encode()
	}
}
