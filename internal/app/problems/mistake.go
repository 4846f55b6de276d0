package problems

import (
	"context"
	"encoding/json"
	"maps"
	"slices"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/play/drill"
	"github.com/kishi/kishi/internal/play/problem"
	"github.com/kishi/kishi/internal/records/record"
	"github.com/kishi/kishi/internal/system/store"
)

// judgeMemoryMB is ample for the searches that judge one move.
const judgeMemoryMB = 32

// mistakeReferee judges a problem of one move, which comes from a mistake. It keeps each
// answer, so that a move is searched once and is always answered alike.
type mistakeReferee struct {
	db *store.DB
	id int64

	game         game.Game
	start        game.State
	best, played string
}

// newMistake reads a drill whose record ends with the mistake. The game before that is
// kept, and with it any ko, the captures and the last move.
func newMistake(db *store.DB, id int64, best string, r *record.Record) (*problem.Problem, error) {
	start, err := r.StateAfter(r.Length() - 1)
	if err != nil {
		return nil, err
	}
	path := r.MainPath()
	played, _ := r.Move(path[len(path)-1])
	ref := &mistakeReferee{db: db, id: id, game: r.Game, start: start, best: best, played: played.Text}
	return &problem.Problem{Referee: ref, Task: problem.Task{Goal: "improve", Whole: true}, Start: start}, nil
}

// answers returns the moves that have been judged. One that cannot be read is simply judged again.
func (ref *mistakeReferee) answers() map[string]drill.Answer {
	stored, _ := ref.db.DrillAnswers(ref.id)
	answers := map[string]drill.Answer{}
	for move, text := range stored {
		var a drill.Answer
		if json.Unmarshal(text, &a) == nil {
			answers[move] = a
		}
	}
	return answers
}

// known returns the judgement of a move that needs no search.
func (ref *mistakeReferee) known(moves []string) (j problem.Judgement, found bool) {
	after := ref.start.Clone()
	if len(moves) != 1 || after.Play(moves[0]) != nil {
		return problem.Judgement{Outcome: problem.Unjudged}, true
	}
	history := after.Moves()
	a, found := ref.answers()[history[len(history)-1].Text] // as the game spells it
	return judgementOf(a), found
}

func judgementOf(a drill.Answer) problem.Judgement {
	if a.Right() {
		return problem.Judgement{Outcome: problem.Solved, Cost: &a.Cost}
	}
	j := problem.Judgement{Outcome: problem.Wrong, Cost: &a.Cost}
	if len(a.Line) > 0 {
		j.Reply, j.Refutation = a.Line[0], a.Line[1:]
	}
	return j
}

func (ref *mistakeReferee) Judge(ctx context.Context, moves []string, o game.EngineOptions) problem.Judgement {
	if j, found := ref.known(moves); found { // another page may have asked meanwhile
		return j
	}
	o.MemoryMB = judgeMemoryMB
	a, err := drill.Judge(ctx, ref.game.NewEngine(o), ref.start.Clone(), ref.best, moves[0])
	if err != nil {
		return problem.Judgement{Outcome: problem.Unjudged}
	}
	text, _ := json.Marshal(a)                      // it has only text and finite numbers
	_ = ref.db.AddDrillAnswer(ref.id, a.Move, text) // saving the practice reports a full disk
	return judgementOf(a)
}

func (ref *mistakeReferee) Line(context.Context, []string, game.EngineOptions) []problem.Step {
	return ref.bestLine()
}

// bestLine returns the best move, and how play goes on.
func (ref *mistakeReferee) bestLine() []problem.Step {
	return problem.Steps(append([]string{ref.best}, ref.answers()[ref.best].Line...))
}

func (*mistakeReferee) Lists([]string) bool { return false }

// diagram returns the problem as a file of its own: the position, and
// a line for the best move, each other right one and the mistake.
func (ref *mistakeReferee) diagram() (string, error) {
	setup, err := ref.game.Compose(ref.start.Setup(), ref.start.View(), ref.start.ToMove())
	if err != nil {
		return "", err
	}
	start, err := ref.game.StartProblem(setup)
	if err != nil {
		return "", err
	}
	r := record.FromState(ref.game, start)
	answers := ref.answers()
	for _, move := range slices.Concat([]string{ref.best}, slices.Sorted(maps.Keys(answers))) {
		side := start.ToMove()
		switch a := answers[move]; {
		case a.Right():
			record.SetAnswer(r.Add(r.Root, game.Move{Side: side, Text: move}), record.Correct)
		case move == ref.played:
			last := r.Root
			for _, text := range append([]string{move}, a.Line...) {
				last = r.Add(last, game.Move{Side: side, Text: text})
				side = side.Other()
			}
			record.SetAnswer(last, record.Wrong)
		}
	}
	return r.SGF(), nil
}

// Origin is where a problem from my games comes from.
type Origin struct {
	// Game and Node are the move's place in a stored game. Game is 0 if that has been deleted.
	Game int64 `json:"game"`
	Node int   `json:"node"`
	// Rules are the game's, if it has a choice of them.
	Rules string `json:"rules,omitempty"`
	// Played is the mistake, unless the problem is a mate or an endgame.
	Played string        `json:"played,omitempty"`
	Cost   *problem.Cost `json:"cost,omitempty"`
}

func originOf(l *loadedProblem, source store.Mistake) *Origin {
	o := &Origin{Game: source.ID, Node: source.Node, Rules: l.rules}
	if ref, ok := l.Referee.(*mistakeReferee); ok {
		o.Played = ref.played
		o.Cost = new(ref.answers()[ref.played].Cost)
	}
	return o
}
