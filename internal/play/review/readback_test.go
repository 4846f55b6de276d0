package review_test

import (
	"reflect"
	"testing"

	"github.com/kishi/kishi/internal/baduk/gogame"
	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/play/review"
	"github.com/kishi/kishi/internal/records/record"
)

func TestReadBackUndoesAnnotate(t *testing.T) {
	r, err := record.Reader{Games: []game.Game{gogame.Game{}}}.First([]byte("(;SZ[9];B[ee];W[aa]C[Oops];B[]TE[1])"))
	if err != nil {
		t.Fatal(err)
	}
	if _, reviewed := review.ReadBack(r); reviewed {
		t.Error("a plain record has a review")
	}
	sound := review.Verdict{Number: 1, Move: "E5", Grade: review.Good, After: review.Value{Lead: new(-1.0)}}
	faults := []review.Verdict{{
		Number: 2, Side: game.White, Move: "A9", Grade: review.Blunder, Loss: 0.25, Points: new(12.5),
		Before: review.Value{Winrate: 0.5}, After: review.Value{Winrate: 0.75},
		Best: "C3", Line: []string{"C3", "G3"}, Reply: []string{"C3", "pass"},
	}, {
		Number: 3, Move: "pass", Grade: review.Inaccuracy, Reason: review.MissedMate,
		Before: review.Value{Winrate: 1}, After: review.Value{Winrate: 1}, Best: "G7", Line: []string{"G7"},
	}}
	review.Annotate(r, review.Summarize(append([]review.Verdict{sound}, faults...)), "a test")
	if got, reviewed := review.ReadBack(r); !reviewed || !reflect.DeepEqual(got, faults) {
		t.Errorf("got  %+v\nwant %+v", got, faults)
	}

	path := r.MainPath()
	persons, reviews := review.SplitComment(record.Comment(path[1]))
	if persons+reviews != "" {
		t.Errorf("a sound move has %q and %q", persons, reviews)
	}
	persons, reviews = review.SplitComment(record.Comment(path[2]))
	const want = "Blunder (??). Black 75%, from 50%. It loses 12.5 points. Better was C3. Now comes C3 pass."
	if persons != "Oops" || reviews != want {
		t.Errorf("a blunder has %q and %q", persons, reviews)
	}
}
