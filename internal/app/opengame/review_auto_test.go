package opengame

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/play/review"
)

// wudaoGame has 12 moves. With the fixture's engine its quick pass takes under 0.2 s, and its review 1.5 s.
const wudaoGame = "(;GM[Wudao]PB[Ann (3k)]PW[Bo]RE[B+R]" +
	";B[a1];W[b1];B[c1];W[e5];B[d5];W[c5];B[a3];W[b4];B[e2];W[d2];B[c3];W[a5])"

// inBubble runs a test on a fake clock, with reviews that start by themselves.
func inBubble(t *testing.T, test func(*fixture)) {
	synctest.Test(t, func(t *testing.T) {
		r := newFixture(t)
		r.ReviewAutomatically()
		test(r)
	})
}

// opened returns the review that a page gets when it opens a game.
func (r *fixture) opened(og *Game) Review { return r.frame(og, NodeViewRequest{}).Review }

// refreshed returns the review that a page gets when it shows a game already.
func (r *fixture) refreshed(og *Game) Review {
	return r.frame(og, NodeViewRequest{Toward: new(0)}).Review
}

func (r *fixture) restartAndGet(og *Game) *Game {
	r.restart()
	r.ReviewAutomatically()
	return r.get(og.entry.ID)
}

func TestOpeningAGameGivesItsGraphAndThenItsVerdicts(t *testing.T) {
	inBubble(t, func(r *fixture) {
		og := r.imported(wudaoGame)
		if got := r.opened(og); !got.Running {
			t.Errorf("on opening: %+v", got)
		}
		advance(saveInterval)
		view := r.frame(og, NodeViewRequest{})
		if got := view.Review; got.Graphed != 12 || got.Judged != 0 || got.Progress == 0 || view.Line[12].Value == nil {
			t.Errorf("after the quick pass: %+v", got)
		}

		og = r.restartAndGet(og)
		if got := r.opened(og); got.Graphed != 12 || !got.Running {
			t.Errorf("after a restart: %+v", got)
		}
		advance(time.Minute)
		if got := r.opened(og); got.Judged != 12 || got.Progress != 1 || got.Running {
			t.Errorf("at the end: %+v", got)
		}
		saved, err := r.db.Load(og.entry.ID)
		if err != nil || len(saved.Verdicts) != 12 || len(saved.Previews)+len(saved.Plans) > 0 {
			t.Errorf("what is stored is %+v: %v", saved.Reviews, err)
		}
	})
}

func TestAStoppedReviewWaitsToBeAsked(t *testing.T) {
	inBubble(t, func(r *fixture) {
		og := r.imported(wudaoGame)
		r.opened(og)
		advance(time.Second)
		r.check(og.StopReview(0))
		og = r.restartAndGet(og)
		r.check(r.ReviewStored(r.t.Context(), og.entry.ID))
		stopped := r.opened(og)
		if stopped.Running || stopped.Judged == 0 || stopped.Judged == 12 {
			t.Errorf("once stopped: %+v", stopped)
		}

		r.check(og.Review(0, "", 0))
		if got := r.refreshed(og); !got.Running || got.Judged != stopped.Judged {
			t.Errorf("asked for the rest: %+v", got)
		}
		r.check(og.Review(0, "", 1000))
		og = r.restartAndGet(og)
		if got := r.opened(og); !got.Running || got.Judged != 0 || og.reviewing.plans[0].Time != 1000 {
			t.Errorf("asked for more effort, and restarted: %+v", got)
		}
	})
}

func TestLookingThroughGamesLeavesOneReviewRunning(t *testing.T) {
	inBubble(t, func(r *fixture) {
		var games []*Game
		for range 10 {
			games = append(games, r.imported(wudaoGame))
			r.opened(games[len(games)-1])
			advance(50 * time.Millisecond)
		}
		for i, og := range games {
			if got := r.refreshed(og); got.Running != (i == 9) || got.Waiting == got.Running {
				t.Errorf("game %d: %+v", i, got)
			}
		}
		advance(time.Minute)
		if r.Reviewing(games[0].entry.ID) || len(games[0].verdicts) > 0 || len(games[9].verdicts) != 12 {
			t.Errorf("the first game has %d verdicts, and the last %d", len(games[0].verdicts), len(games[9].verdicts))
		}
		if got := r.refreshed(games[0]); !got.Running {
			t.Errorf("for a page that still shows the first: %+v", got)
		}
	})
}

func TestOnlyTheRecordShownOfACollectionIsReviewed(t *testing.T) {
	inBubble(t, func(r *fixture) {
		og := r.imported(strings.Repeat(wudaoGame, 3))
		r.opened(og)
		second := og.stored.root(1)
		r.frame(og, NodeViewRequest{Node: &second, Toward: new(0)})
		advance(time.Minute)
		if _, judged := og.verdicts[second+1]; !judged || len(og.verdicts) != 12 {
			t.Errorf("there are %d verdicts", len(og.verdicts))
		}
	})
}

func TestAGamePlayedHereIsReviewedWhenItEndsWhateverIsOpenedNext(t *testing.T) {
	inBubble(t, func(r *fixture) {
		og := r.create(`{"game": "wudao", "players": ["", ""]}`)
		for move := range strings.FieldsSeq("a1 b1 c1 e5 d5 c5 a3 b4 e2 d2 c3 a5") {
			r.do(og, "move", Command{Move: move})
			advance(2 * reopenTime)
		}
		if got := r.opened(og); got.Running || got.Graphed > 0 {
			t.Errorf("during the game: %+v", got)
		}
		r.do(og, "resign", Command{})
		r.opened(r.imported(wudaoGame))
		advance(time.Minute)
		if len(og.verdicts) != 12 {
			t.Errorf("there are %d verdicts", len(og.verdicts))
		}
	})
}

func TestAReviewSharesTheEngine(t *testing.T) {
	inBubble(t, func(r *fixture) {
		og := r.imported(wudaoGame)
		r.check(og.Review(0, "", 20_000))
		advance(time.Second)
		began := time.Now()
		_, err := og.Hint(r.t.Context(), 0)
		if took := time.Since(began); err != nil || took > hintTime+saveInterval {
			t.Errorf("a hint took %v: %v", took, err)
		}

		// Live analysis and a review each get about half.
		r.check(og.Review(0, "", 200))
		var found LiveAnalysis
		for range 80 {
			found, err = og.Analyse("page", 1, "")
			r.check(err)
			advance(100 * time.Millisecond)
		}
		if got := r.refreshed(og); got.Judged != 12 || found.Nodes < 2000 {
			t.Errorf("the analysis had %d ms in one piece, and the review is %+v", found.Nodes, got)
		}
	})
}

func TestStaleVerdictsGoAndAreMadeAgain(t *testing.T) {
	inBubble(t, func(r *fixture) {
		og := r.imported(wudaoGame)
		r.check(r.ReviewStored(r.t.Context(), og.entry.ID))
		og.mu.Lock()
		r.check(og.forgetVerdicts(func(node int) bool { return node > 8 }))
		og.mu.Unlock()
		saved, err := r.db.Load(og.entry.ID)
		if got := r.refreshed(og); err != nil || len(saved.Verdicts) != 8 || got.Judged != 8 || !got.Running {
			t.Errorf("%d verdicts are stored, and the review is %+v: %v", len(saved.Verdicts), got, err)
		}
	})
}

func TestAReviewFromBeforeThereWerePlansIsKeptAndCompleted(t *testing.T) {
	inBubble(t, func(r *fixture) {
		og := r.imported(wudaoGame)
		const old = `{"number":1,"side":0,"move":"a1","grade":"blunder","loss":0.4,"best":"c3"}`
		r.check(r.db.SaveVerdict(og.entry.ID, 1, []byte(old)))
		og = r.restartAndGet(og)
		r.opened(og)
		advance(time.Minute)
		if got := r.opened(og); got.Judged != 12 || og.verdicts[1].Grade != review.Blunder {
			t.Errorf("%+v", got)
		}
	})
}

func TestAReviewWhoseEngineFailsLeavesTheLastOneAsItWas(t *testing.T) {
	inBubble(t, func(r *fixture) {
		og := r.imported(wudaoGame)
		r.check(r.ReviewStored(r.t.Context(), og.entry.ID))
		r.engines.Close()
		r.check(og.Review(0, "", 1000))
		advance(time.Minute)
		if got := r.opened(og); got.Running || got.Judged != 12 || got.Failure == "" {
			t.Errorf("%+v", got)
		}
	})
}

func TestProblemsAndDictionariesAreNotTakenForGames(t *testing.T) {
	var line string
	for i, column := range "abcdefghijklmnopqrs" {
		line += ";" + game.MoveID(game.Side(i%2)) + "[" + string(column) + "j]"
	}
	branches := "(" + line + ")(;B[dd];W[cc])"
	r := newFixture(t)
	for text, want := range map[string]bool{
		"(;" + line + ")":                                      true,
		"(;RE[W+R];B[dd];W[pp])":                               true,
		"(;HA[2]AB[dd][pp]PL[B]" + line + ")":                  true,
		"(;PB[Ann]PW[Bo]" + branches + ")":                     true,
		"(;PB[Fan]PW[Shi]AB[dd][pp]AW[dp][pd]" + line + ")":    true,
		"(;B[dd];W[pp])":                                       false,
		"(;PB[Black]PW[White]" + branches + ")":                false,
		"(;RE[B+R]PB[Black]PW[White]AB[aa]AW[ba]" + line + ")": false,
		"position sfen 4k/5/p4/5/K4 w g 1 moves G*5d":          false,
		"(;PB[Ann]PW[Bo]" + strings.Repeat(branches, 12) + ")": false,
	} {
		record, err := r.Record(r.imported(text).entry.ID)
		if err != nil || isGame(record) != want {
			t.Errorf("%.80s: want %v: %v", text, want, err)
		}
	}
}

func TestARetryIsHeldToTheReviewsBetterMove(t *testing.T) {
	r := newFixture(t)
	og := r.imported("(;SZ[9];B[aa])")
	// No brief search would choose this move, as it might not what a deep review has found.
	og.verdicts[1] = review.Verdict{Number: 1, Move: "A9", Grade: review.Blunder, Best: "B2"}
	v, err := og.Judge(t.Context(), 0, "J1", "")
	if err != nil || v.Best != "B2" {
		t.Errorf("%+v, %v", v, err)
	}
}

func TestChoosingMySideTeachesMyName(t *testing.T) {
	r := newFixture(t)
	first := r.imported(wudaoGame)
	second := r.imported("(;PB[Cy]PW[ANN [2k\\]];B[dd])")
	if got := r.opened(first); got.Me != game.Nobody || !got.AskMe {
		t.Errorf("at first: %+v", got)
	}
	r.check(first.ChooseSide(0, game.Black))
	if got := r.opened(second); r.opened(first).Me != game.Black || got.Me != game.White || got.AskMe {
		t.Errorf("in another game: %+v", got)
	}
}

func TestAConfinedAnalysisLeavesTheGraphAlone(t *testing.T) {
	inBubble(t, func(r *fixture) {
		og := r.imported("(;GM[Wudao];B[c3])")
		_, s, err := og.StateAt(1)
		r.check(err)
		analyse := func(only string) (LiveAnalysis, error) {
			_, _ = og.Analyse("page", 1, "", only) // the second call has the same error
			advance(time.Second)
			_, err := og.Hint(r.t.Context(), 0) // which makes the engine report
			r.check(err)
			return og.Analyse("page", 1, "", only)
		}

		// The fixture's engine always gives the first legal move.
		found, err := analyse(s.Legal()[0])
		if err != nil || found.Best != s.Legal()[0] || len(og.reviewing.analysed) > 0 {
			t.Errorf("%+v, and the graph has %v: %v", found, og.reviewing.analysed, err)
		}
		for _, refused := range []string{s.Legal()[1], "c3"} {
			if found, err := analyse(refused); err == nil || found.Best != "" {
				t.Errorf("%s: %+v, %v", refused, found, err)
			}
		}
	})
}
