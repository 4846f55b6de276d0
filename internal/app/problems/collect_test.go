package problems

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/kishi/kishi/internal/app/enginepool"
	"github.com/kishi/kishi/internal/app/opengame"
	"github.com/kishi/kishi/internal/app/progress"
	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/play/problem"
	"github.com/kishi/kishi/internal/play/review"
	"github.com/kishi/kishi/internal/system/store"
)

// In missedCapture two large groups have one liberty each, at D1. White has just taken a ko at H7,
// and Black plays A9. In mirroredCapture the same happens with left and right exchanged.
const (
	missedCapture = "(;SZ[9]KM[3.5]RU[Japanese]PB[Ann]PW[Bo]DT[2025-03-04]" +
		"AB[ed][fd][fe][ff][fg][fh][fi][ce][de][cf][cg][ch][ci][ic][hb][gc][hd]" +
		"AW[cd][dd][be][bf][bg][bh][bi][ee][df][ef][dg][eg][dh][eh][ei][ib][id];W[hc];B[aa])"
	mirroredCapture = "(;SZ[9]KM[3.5]RU[Japanese]PB[Ann]PW[Cy]" +
		"AB[ed][dd][de][df][dg][dh][di][ge][fe][gf][gg][gh][gi][ac][bb][cc][bd]" +
		"AW[gd][fd][he][hf][hg][hh][hi][ee][ff][ef][fg][eg][fh][eh][ei][ab][ad];W[bc];B[ia])"
)

// trainer is a service with the rest of the app that brings it problems.
type trainer struct {
	*Service
	t       *testing.T
	manager *opengame.Manager
	engines *enginepool.Pool
}

func openTrainer(t *testing.T) trainer {
	tr := trainer{Service: open(t, t.TempDir(), new(time.Now())), t: t}
	tr.engines = enginepool.New(tr.games, game.EngineOptions{Threads: 1, MemoryMB: 8}, nil)
	tr.manager = opengame.NewManager(tr.games, tr.db, tr.engines)
	t.Cleanup(tr.manager.Close)
	must(0, tr.db.AddName("Ann"))
	return tr
}

// addReviewed stores a game, or a collection that ends with one, whose
// last move is a blunder, and whose others are the best.
func (tr trainer) addReviewed(text, better string) int64 {
	id := must(tr.manager.Import("game.sgf", strings.NewReader(text)))
	line := must(tr.manager.MainLine(store.RecordID{ID: id, Record: strings.Count(text, "(;") - 1}))
	for move := range line.Moves() {
		v := review.Verdict{Number: move.Number, Side: move.Move.Side, Move: move.Move.Text, Points: new(0.0)}
		v.Grade, v.Best = review.Best, v.Move
		if move.Number == line.Record.Length() {
			v.Grade, v.Best = review.Blunder, better
		}
		must(0, tr.db.SaveVerdict(id, move.NodeID, must(json.Marshal(v))))
	}
	return id
}

// mine does the background's work, and returns the size of a set.
func (tr trainer) mine(id string) int {
	noCorners := func(game.State) []game.Departure { return nil }
	for range 2 { // a collection's players, and then its figures
		progress.New(tr.db, tr.manager, tr.games[0], noCorners).Update(tr.t.Context())
	}
	for more := true; more; {
		more = must(tr.Collect(tr.t.Context(), tr.manager, tr.engines))
	}
	for _, s := range must(tr.Overview()).Sets {
		if s.ID == id {
			return s.Size
		}
	}
	return 0
}

var myFirst = ProblemRef{Set: "go-mine", Number: 1}

func TestAMistakeBecomesAProblem(t *testing.T) {
	tr := openTrainer(t)
	id := tr.addReviewed(missedCapture, "D1")
	if size := tr.mine("go-mine"); size != 1 {
		t.Fatalf("%d problems", size)
	}

	shown := must(tr.Open(myFirst))
	tallies := shown.Position.View.Tallies[game.White]
	keptHistory := shown.Position.Last == "H7" && strings.Join(shown.Position.Barred, "") == "J7"
	keptScore := tallies[0].Value == 1 && tallies[1].Value == 3.5 && shown.Origin.Rules == "japanese"
	if !keptHistory || !keptScore || shown.Origin.Game != id || shown.Origin.Node != 2 || shown.Origin.Played != "A9" {
		t.Errorf("%+v\n%+v\n%+v", shown.Position.Barred, tallies, shown.Origin)
	}

	play := func(move string, search Searcher) *Played {
		return must(tr.Play(Attempt{ProblemRef: myFirst, Moves: []string{move}}, search))
	}
	if p := play("d1", noTime); p.Outcome != problem.Solved {
		t.Errorf("the best move, with no search: %+v", p.Judgement)
	}
	if p := play("B8", noTime); p.Outcome != problem.Unjudged || p.Progress.States[0] != Solved {
		t.Errorf("a new move, with no search: %+v", p.Judgement)
	}
	first := play("B8", search)
	if first.Outcome != problem.Wrong || first.Reply != "D1" || *first.Cost.Points < 10 ||
		len(first.Positions) != 2+len(first.Refutation) || first.Progress.States[0] != Waiting {
		t.Errorf("a wrong move: %+v", first.Judgement)
	}
	clear(tr.cache)
	if again := play("B8", noTime); again.Outcome != problem.Wrong || *again.Cost.Points != *first.Cost.Points {
		t.Errorf("the same move again: %+v", again.Judgement)
	}
	if answer := must(tr.Reveal(Attempt{ProblemRef: myFirst}, noTime)); answer.Steps[0].Move != "D1" {
		t.Errorf("the answer is %+v", answer.Steps)
	}

	// As a file of its own, it is a problem too.
	file := must(tr.Records("go-mine"))[0].SGF
	copied := ProblemRef{Set: must(tr.Upload(Destination{}, "", strings.NewReader(file))).Set, Number: 1}
	if p := must(tr.Play(Attempt{ProblemRef: copied, Moves: []string{"D1"}}, noTime)); p.Outcome != problem.Solved {
		t.Errorf("%s: D1 is %s", file, p.Outcome)
	}
}

func TestProblemsFollowSidesAndDeletions(t *testing.T) {
	tr := openTrainer(t)
	want := func(size int, when string) {
		t.Helper()
		if got := tr.mine("go-mine"); got != size {
			t.Fatalf("%s there are %d problems, want %d", when, got, size)
		}
	}
	first := tr.addReviewed(missedCapture, "D1")
	want(1, "at first")
	must(0, tr.db.ChooseSide(first, 0, int(game.White), ""))
	want(0, "as the other side")
	must(0, tr.db.ChooseSide(first, 0, int(game.Black), ""))
	want(1, "as the first again")
	must(0, tr.manager.Delete(first))
	if left := must(tr.db.Drills()); len(left) != 0 {
		t.Fatalf("an untried problem outlived its game: %+v", left)
	}

	first = tr.addReviewed(missedCapture, "D1")
	want(1, "with the game back")
	second := tr.addReviewed(mirroredCapture, "F1")
	want(1, "with its mirror image")
	must(tr.Reveal(Attempt{ProblemRef: myFirst}, noTime))
	must(0, tr.manager.Delete(first))
	if origin := must(tr.Open(myFirst)).Origin; origin.Game != second {
		t.Errorf("it links to %+v", origin)
	}
	must(0, tr.db.ChooseSide(second, 0, store.NoSide, ""))
	want(1, "once tried, and no longer mine")
	must(0, tr.manager.Delete(second))
	want(1, "once tried, with no game")
	if shown := must(tr.Open(myFirst)); shown.Origin.Game != 0 || shown.Progress.States[0] != Waiting {
		t.Errorf("%+v in state %v", shown.Origin, shown.Progress.States)
	}

	must(tr.Drop(myFirst))
	tr.addReviewed(missedCapture, "D1")
	want(0, "after it was removed")
}

func TestMyMatesComeByThemselves(t *testing.T) {
	tr := openTrainer(t)
	tr.addReviewed(strings.Replace(missedMate, "PB[Ann]PW[Bo]", "PB[Bo]PW[Ann]", 1), "R*3b")
	if size := tr.mine("minishogi-mine"); size != 0 {
		t.Errorf("the opponent's mate gave %d problems", size)
	}
	tr.addReviewed(missedMate, "R*3b")
	if size := tr.mine("minishogi-mine"); size != 1 {
		t.Fatalf("my mate gave %d problems", size)
	}
	shown := must(tr.Open(ProblemRef{Set: "minishogi-mine", Number: 1}))
	if shown.Plies != 3 || shown.Origin.Node != 1 {
		t.Errorf("%+v from %+v", shown.Task, shown.Origin)
	}
	// Its key finds it, whatever its number has become.
	moved := ProblemRef{Set: "minishogi-mine", Number: 9, Key: shown.Key}
	p := must(tr.Play(Attempt{ProblemRef: moved, Moves: []string{"R*3b"}}, search))
	if p.Outcome != problem.InProgress {
		t.Errorf("%+v", p.Judgement)
	}
}

// The first release stored practice under these keys.
func TestBuiltInProblemsKeepTheirKeys(t *testing.T) {
	sets := openWithWudao(t).builtIn
	for game, key := range map[string]string{"go": "kf1868c80ed6e294b", "wudao": "k6db98ae4ce7867aa"} {
		if !slices.ContainsFunc(sets, func(s set) bool { return s.game == game && slices.Contains(s.keys, key) }) {
			t.Errorf("no problem of %s has the key %s", game, key)
		}
	}
}

func TestAMistakeInACollection(t *testing.T) {
	tr := openTrainer(t)
	longer := strings.Replace(missedCapture, ";W[hc]", ";W[ii];B[hi];W[ih];B[hh];W[ig];B[hg];W[hc]", 1)
	tr.addReviewed("(;SZ[9];B[ee])"+longer, "D1")
	if size := tr.mine("go-mine"); size != 1 || must(tr.Open(myFirst)).Origin.Node != 10 {
		t.Errorf("%d problems", size)
	}
}
