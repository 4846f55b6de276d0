package progress

import (
	"encoding/json"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/records/record"
	"github.com/kishi/kishi/internal/system/store"
)

// addLongGame stores a game of 250 moves on 19x19, in which one move in five is a blunder.
func addLongGame(svc *Service) int64 {
	s := must(svc.usual.Start(game.Setup{"size": "19"}))
	policy := svc.usual.NewEngine(game.EngineOptions{Threads: 1}).(game.PolicyRanker)
	rng := rand.New(rand.NewPCG(1, 2))
	losses := map[int]float64{}
	for number := 1; number <= 250; number++ {
		candidates := policy.RankByPolicy(s, s.Legal(), 0).Candidates
		must(0, s.Play(candidates[rng.IntN(min(len(candidates), 8))].Move))
		if number%5 == 0 {
			losses[number] = 5 + 10*rng.Float64()
		}
	}
	r := record.FromState(svc.usual, s)
	r.SetInfo(record.Info{Players: [2]string{"Ann", "Bo"}})
	id := must(svc.games.Import("game.sgf", strings.NewReader(r.SGF())))
	judge(svc, id, losses)
	return id
}

// BenchmarkSummary is the work that each reviewed game takes once, as after an upgrade.
func BenchmarkSummary(b *testing.B) {
	svc := open(b)
	addLongGame(svc)
	stale := must(svc.db.Summaries(""))
	for b.Loop() {
		must(0, svc.renew(b.Context(), stale))
	}
}

// BenchmarkReport is the answer for 1,000 reviewed games, with its JSON.
func BenchmarkReport(b *testing.B) {
	const games = 1000
	svc := open(b)
	first := addLongGame(svc)
	svc.Update(b.Context())
	stored := must(svc.db.Load(first))
	summary := must(svc.db.Summaries("go"))[0]
	summary.Examples = must(svc.db.Examples(summary.RecordID))
	for range games - 1 {
		summary.ID = must(svc.db.Create(stored.Entry, stored.SGF, nil))
		summary.Changes = len(stored.Verdicts)
		must(0, svc.db.SaveReviews(summary.ID, store.Reviews{Verdicts: stored.Verdicts}))
		must(0, svc.db.SaveSummaries([]store.Summary{summary}))
	}
	for b.Loop() {
		r := must(svc.Report(Query{}))
		must(json.Marshal(r))
		if r.Games != games || r.Missing.Pending > 0 {
			b.Fatalf("%d games, %+v", r.Games, r.Missing)
		}
	}
}
