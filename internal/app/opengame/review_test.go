package opengame

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/kishi/kishi/internal/play/review"
)

func TestReviewAgainThenStopKeepsTheReview(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newFixture(t)
		og := r.imported("(;GM[Wudao];B[a1];W[b1];B[c1];W[e5])")
		r.check(og.Review(0, "", 1000))
		advance(time.Minute)
		r.check(og.Review(0, "", 1000))
		if got := r.frame(og, NodeViewRequest{}).Review; got.Judged != 0 || got.Sides[0].Moves != 2 {
			t.Errorf("as it begins again: %+v", got)
		}
		r.check(og.StopReview(0))
		if got := r.frame(og, NodeViewRequest{}).Review; got.Judged != 4 || got.Running {
			t.Errorf("once stopped: %+v", got)
		}
	})
}

// reviewed returns a record with variations, in which every move of the main line is a blunder.
func (r *fixture) reviewed() *Game {
	og := r.imported("(;SZ[9]RE[B+R];B[ee](;W[cc]C[mine];B[gg])(;W[gc]C[aside];B[cg]C[deep]))")
	for node := 1; node <= 3; node++ {
		og.verdicts[node] = review.Verdict{
			Number: node,
			Grade:  review.Blunder,
			Loss:   0.5,
			Best:   "A1",
			Line:   []string{"A1"},
		}
	}
	return og
}

func TestAVariationKeepsTheReviewOfItsGameInView(t *testing.T) {
	r := newFixture(t)
	og := r.reviewed()
	for parent, judged := range []int{0, 1, 2, 3} {
		got := r.do(og, "move", Command{NodeViewRequest: at(parent), Move: "A1"}).Review
		if len(got.Mistakes) != 3 || got.Judged != judged || got.Total != judged+1 {
			t.Errorf("after a move at %d: %+v", parent, got)
		}
	}
}

func TestNotesAreDownloadedWithAllVariations(t *testing.T) {
	r := newFixture(t)
	og := r.reviewed()
	og.verdicts[4] = review.Verdict{Number: 2, Side: 1, Grade: review.Mistake, Best: "B2", Line: []string{"B2"}}
	for _, node := range []int{3, 5} {
		file, err := og.File(&node, "", true)
		r.check(err)
		text := string(file.Data)
		notes := []string{"C[mine\nKishi review: Blunder", "C[aside\nKishi review: Mistake", "C[deep]", "W[bh]"}
		for _, want := range notes {
			if !strings.Contains(text, want) {
				t.Errorf("from node %d the file lacks %q:\n%s", node, want, text)
			}
		}
		if got := asPlayed(r.reopen(r.imported(text), "")); got != "{0 E5} {1 C7} {0 G3} B+R" {
			t.Errorf("from node %d the game is %s", node, got)
		}
	}
}

func TestAGoReviewDrawsItsGraphAndJudgesEveryMove(t *testing.T) {
	r := newFixture(t)
	og := r.imported("(;SZ[9];B[ee];W[aa];B[cc];W[ia])")
	r.check(og.Review(0, "", 20))
	for r.frame(og, NodeViewRequest{}).Review.Running {
		time.Sleep(10 * time.Millisecond)
	}
	got := r.frame(og, NodeViewRequest{}).Review
	if got.Judged != 4 || got.Failure != "" || len(got.Mistakes) == 0 {
		t.Errorf("at the end: %+v", got)
	}
	for _, step := range r.frame(og, NodeViewRequest{}).Line {
		if step.Value == nil || step.Lead == nil {
			t.Errorf("the graph lacks %+v", step)
		}
	}
}
