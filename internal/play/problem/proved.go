package problem

import (
	"context"
	"errors"
	"slices"
	"sync/atomic"
	"time"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/records/record"
)

// ReadProved is [Kind.Read] for a [game.ProblemSource]. A record that marks no line right or
// wrong is a mate or an endgame, judged by proof alone. One that does may ask for anything.
func ReadProved(r *record.Record) (*Problem, error) {
	prover := r.Game.(game.ProblemSource)
	start, err := r.StateAfter(0)
	if err != nil {
		return nil, err
	}
	byProof := proofReferee{prover, start}
	tree := ReadTree(r, start, func(Note) bool { return false })
	p := &Problem{Referee: byProof, Task: Task{Whole: true, Note: tree.Note()}, Start: start, Check: byProof.check}
	plies := winningPlies(start, tree.Line(nil))
	if tree.marked() && len(tree.RightMoves()) > 0 {
		p.Referee = &treeReferee{tree: tree, proof: byProof}
		p.Check = nil
		if plies == 0 {
			return p, nil // only the file knows what it is for
		}
	}

	switch {
	case prover.ProblemGoal() == game.Win:
		p.Goal = "win"
	case plies > 0:
		p.Goal, p.Plies = "mate-in", plies
	default:
		p.Goal = "mate"
	}
	return p, nil
}

// winningPlies returns the length of a line if it wins the game for the side that begins, and otherwise 0.
func winningPlies(start game.State, line []Step) int {
	s := start.Clone()
	for _, step := range line {
		if s.Play(step.Move) != nil {
			return 0
		}
	}
	if outcome := s.Outcome(); outcome == nil || outcome.Winner != start.ToMove() {
		return 0
	}
	return len(line)
}

// proofReferee judges a mating problem or an endgame by proof alone, so any move that still wins is right.
type proofReferee struct {
	prover game.ProblemSource
	start  game.State
}

func (ref proofReferee) prove(ctx context.Context, o game.EngineOptions) *game.Proof {
	proof, err := ref.prover.Prove(ctx, ref.start.Clone(), game.Question{Brief: true}, o)
	if err != nil {
		return &game.Proof{}
	}
	return proof
}

// checkTime is enough to see that a record is a whole game, rather than a problem.
const checkTime = 50 * time.Millisecond

// check returns an error if there is plainly no mate or win.
func (ref proofReferee) check() error {
	ctx, cancel := context.WithTimeout(context.Background(), checkTime)
	defer cancel()
	occupied := func(c game.Cell) bool { return c.Side != game.Nobody }
	if ref.prover.ProblemGoal() == game.Win && !slices.ContainsFunc(ref.start.View().Cells, occupied) {
		return errors.New("it is not a problem: it begins on the empty board")
	}
	switch ref.prove(ctx, game.EngineOptions{MemoryMB: 16}).Result {
	case game.NoMate:
		return errors.New("it is not a problem: the side that begins has no mate by checks")
	case game.Loss, game.Draw:
		return errors.New("it is not a problem: the side that begins has no win")
	}
	return nil
}

func (ref proofReferee) Judge(ctx context.Context, moves []string, o game.EngineOptions) Judgement {
	reply, err := ref.prover.Try(ctx, ref.start, nil, moves, o)
	if err != nil || reply.Result == game.Unproved {
		return Judgement{Outcome: Unjudged}
	}
	j := Judgement{Outcome: InProgress, Proved: &reply.Finding}
	if len(reply.Moves) > 0 {
		j.Reply = reply.Moves[0]
	}
	if !reply.Right {
		j.Outcome = Wrong
	} else if reply.Result == game.Mated || reply.Result == game.Won {
		j.Outcome = Solved
	}
	return j
}

func (ref proofReferee) Line(ctx context.Context, moves []string, o game.EngineOptions) []Step {
	ref.start = ref.start.Clone()
	if game.PlayAll(ref.start, moves) != nil {
		return nil
	}
	return Steps(ref.prove(ctx, o).Line)
}

func (proofReferee) Lists([]string) bool { return false }

// treeReferee judges by a file's answers, and by proof where the file is silent.
type treeReferee struct {
	tree  Tree
	proof proofReferee
	// trusted is nil until [treeReferee.trustsProof] has found out.
	trusted atomic.Pointer[bool]
}

// trustTime is spent on each of a file's first moves, to see whether it mates or wins.
const trustTime = time.Second

// trustsProof reports whether one of the file's first moves is proved to mate or win. If none
// is, the file is about something else, such as winning a piece.
func (ref *treeReferee) trustsProof(ctx context.Context, o game.EngineOptions) bool {
	if known := ref.trusted.Load(); known != nil {
		return *known
	}
	trusted := slices.ContainsFunc(ref.tree.RightMoves(), func(move string) bool {
		ctx, cancel := context.WithTimeout(ctx, trustTime)
		defer cancel()
		outcome := ref.proof.Judge(ctx, []string{move}, o).Outcome
		return outcome == InProgress || outcome == Solved
	})
	if ctx.Err() == nil {
		ref.trusted.Store(&trusted)
	}
	return trusted
}

func (ref *treeReferee) Judge(ctx context.Context, moves []string, o game.EngineOptions) Judgement {
	return ref.tree.Judge(moves, func() (Judgement, bool) {
		if !ref.trustsProof(ctx, o) {
			return Judgement{}, false
		}
		j := ref.proof.Judge(ctx, moves, o)
		return j, j.Outcome != Unjudged
	})
}

func (ref *treeReferee) Line(ctx context.Context, moves []string, o game.EngineOptions) []Step {
	steps := ref.tree.Line(moves)
	if steps == nil && ref.trustsProof(ctx, o) {
		return ref.proof.Line(ctx, moves, o)
	}
	return steps
}

func (ref *treeReferee) Lists(moves []string) bool { return ref.tree.Lists(moves) }
