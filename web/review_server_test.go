package web_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"reflect"
	"testing"
	"time"

	"github.com/kishi/kishi/internal/app/opengame"
	"github.com/kishi/kishi/internal/tools/testenv"
)

// These need a real server, and no browser.

func serveAlone(t testing.TB, flags ...string) *site {
	s := &site{t: t, flags: append([]string{"--no-open", "--data", t.TempDir()}, flags...)}
	s.start("127.0.0.1:0")
	t.Cleanup(s.kill)
	return s
}

func (s *site) getJSON(route string, answer any) {
	s.t.Helper()
	response, err := http.Get(s.url + "api/" + route)
	if err != nil {
		s.t.Fatal(err)
	}
	defer response.Body.Close()
	if err := json.NewDecoder(response.Body).Decode(answer); err != nil || response.StatusCode != http.StatusOK {
		s.t.Fatal(route, response.Status, err)
	}
}

// followReview opens a game and follows its changes, as a page does, until its review has come far enough.
func (s *site) followReview(id int, enough func(opengame.Review) bool) opengame.NodeView {
	s.t.Helper()
	for query := ""; ; query = "?toward=0" {
		var view opengame.NodeView
		s.getJSON(fmt.Sprint("games/", id, query), &view)
		if enough(view.Review) {
			return view
		}
		if !view.Review.Running {
			s.t.Fatalf("the review has stopped at %+v", view.Review)
		}
		s.getJSON(fmt.Sprint("games/", id, "/changes?seen=", view.Stamp), new(any))
	}
}

func isGraphed(r opengame.Review) bool  { return r.Graphed == r.Total }
func isFinished(r opengame.Review) bool { return r.Judged == r.Total && !r.Running }

func TestAReviewOutlastsKill9(t *testing.T) {
	s := serveAlone(t, "--threads", "1")
	id := s.post("import", clubGame)
	s.post(fmt.Sprint("games/", id, "/review"), `{"milliseconds": 200}`)
	hasMistake := func(r opengame.Review) bool { return len(r.Mistakes) > 0 }
	var before opengame.NodeView
	for _, enough := range []func(opengame.Review) bool{isGraphed, hasMistake} {
		before = s.followReview(id, enough)
		s.kill()
		s.restart()
		after := s.followReview(id, func(opengame.Review) bool { return true }).Review
		if !after.Running || !isGraphed(after) || after.Judged < before.Review.Judged {
			t.Fatalf("%+v became %+v", before.Review, after)
		}
	}

	seen := before.Review.Mistakes[0]
	finished := s.followReview(id, isFinished).Review
	for _, mistake := range finished.Mistakes {
		if reflect.DeepEqual(mistake, seen) {
			return
		}
	}
	t.Errorf("%+v is no longer among %+v", seen, finished.Mistakes)
}

// BenchmarkReview opens an amateurs' game of 252 moves on 19x19 in a new server, and times its graph and its review.
func BenchmarkReview(b *testing.B) {
	record, err := os.ReadFile(testenv.Shared(b, "data/go/sgf-in-the-wild/tygem-handicap3.gib"))
	if err != nil {
		b.Fatal(err)
	}
	var graph, review, processor []float64
	for b.Loop() {
		s := serveAlone(b)
		id := s.post("import?name=game.gib", string(record))
		opened := time.Now()
		s.followReview(id, isGraphed)
		graph = append(graph, float64(time.Since(opened).Milliseconds()))
		s.followReview(id, isFinished)
		review = append(review, float64(time.Since(opened).Milliseconds()))

		s.kill()
		used := s.process.ProcessState.UserTime() + s.process.ProcessState.SystemTime()
		processor = append(processor, float64(used.Milliseconds()))
	}
	report(b, "graph", graph)
	report(b, "review", review)
	report(b, "cpu", processor)
}
