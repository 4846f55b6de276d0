package progress

import (
	"context"
	"errors"

	"github.com/kishi/kishi/internal/app/opengame"
	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/system/store"
)

// minMoves is the length from which a record is taken for a game, and worth a review.
const minMoves = 8

// Missing is the stored games that a report leaves out.
type Missing struct {
	// Pending counts those whose review is under way, or has yet to be summed up.
	Pending int `json:"pending"`
	// Unreviewed counts the others of mine that have no whole review, and Reviewing
	// says that they are being reviewed in turn.
	Unreviewed int  `json:"unreviewed"`
	Reviewing  bool `json:"reviewing"`
	// Unclaimed counts those in which I am not known to have played, and Name is
	// the player who is in most of them, if one stands out.
	Unclaimed int    `json:"unclaimed"`
	Name      string `json:"name,omitempty"`
	Failure   string `json:"failure,omitempty"`
}

// backlog is a run of reviews of one game's records.
type backlog struct {
	game string
	stop context.CancelFunc
}

func (svc *Service) missing(name string, summaries []store.Summary) (m Missing) {
	names := map[string]int{}
	for _, s := range summaries {
		switch {
		case s.Live:
		case isStale(s), s.Records == 1 && s.Me != store.NoSide && svc.games.Reviewing(s.ID):
			m.Pending++
		case svc.lacksReview(s):
			m.Unreviewed++
		case s.Me == store.NoSide && s.Moves >= minMoves:
			m.Unclaimed++
			names[s.Players[0]]++
			names[s.Players[1]]++
		}
	}
	m.Name = commonestName(names, m.Unclaimed)

	svc.mu.Lock()
	defer svc.mu.Unlock()
	m.Reviewing = svc.backlog != nil && svc.backlog.game == name
	if err := errors.Join(svc.updateFailure, svc.reviewFailure); err != nil {
		m.Failure = err.Error()
	}
	return m
}

// commonestName returns the one player who is in more than half of some games, or "".
func commonestName(counts map[string]int, games int) (commonest string) {
	bare := map[string]int{}
	for name, count := range counts {
		bare[store.BareName(name)] += count
	}
	for name, count := range bare {
		if 2*count <= games || store.IsPlaceholder(name) {
			continue
		}
		if commonest != "" {
			return ""
		}
		commonest = name
	}
	return commonest
}

func (svc *Service) lacksReview(s store.Summary) bool {
	svc.mu.Lock()
	defer svc.mu.Unlock()
	isMyGame := s.Me != store.NoSide && !s.Live && s.Moves >= minMoves
	return isMyGame && !s.Complete() && !svc.offered[s.RecordID]
}

// ReviewAll begins to review my stored games of one kind that have no whole review, the newest
// first. It goes on in the background, in place of any such run.
func (svc *Service) ReviewAll(name string) error {
	if _, err := svc.games.FindGame(name); err != nil {
		return err
	}
	summaries, err := svc.db.Summaries(name)
	if err != nil {
		return err
	}
	stopped, stop := context.WithCancel(context.Background())
	run := &backlog{game: name, stop: stop}
	svc.replaceBacklog(run)
	svc.games.Go(func(closing context.Context) {
		defer context.AfterFunc(closing, stop)()
		defer svc.endBacklog(run)
		for _, s := range summaries {
			if svc.lacksReview(s) && stopped.Err() == nil {
				svc.noteReview(stopped, s.RecordID, svc.review(stopped, s))
				svc.Update(stopped) // a collection is otherwise never out of review
			}
		}
	})
	return nil
}

// review gives a game the review that opening it would. It asks for another where that is not enough:
// for a later record of a collection, a review that was stopped, or one that gives no points.
func (svc *Service) review(ctx context.Context, s store.Summary) error {
	if err := svc.games.ReviewStored(ctx, s.ID); err != nil {
		return err
	}
	line, err := svc.games.MainLine(s.RecordID)
	if err != nil || fingerprint(line, game.Side(s.Me)) != "" {
		return err
	}
	return svc.games.With(s.ID, func(og *opengame.Game) error {
		if err := og.Review(line.Root, "", 0); err != nil {
			return err
		}
		return svc.games.ReviewStored(ctx, s.ID)
	})
}

func (svc *Service) noteReview(ctx context.Context, id store.RecordID, err error) {
	svc.mu.Lock()
	defer svc.mu.Unlock()
	switch {
	case ctx.Err() != nil, errors.Is(err, store.ErrNoGame):
	case err != nil:
		svc.reviewFailure = err
	default:
		svc.offered[id] = true
	}
}

// StopReviews ends the run that [Service.ReviewAll] began.
func (svc *Service) StopReviews() { svc.replaceBacklog(nil) }

func (svc *Service) replaceBacklog(run *backlog) {
	svc.mu.Lock()
	defer svc.mu.Unlock()
	if svc.backlog != nil {
		svc.backlog.stop()
	}
	svc.backlog = run
	svc.reviewFailure = nil
}

func (svc *Service) endBacklog(run *backlog) {
	run.stop()
	svc.mu.Lock()
	defer svc.mu.Unlock()
	if svc.backlog == run {
		svc.backlog = nil
	}
}
