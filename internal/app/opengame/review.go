package opengame

import (
	"context"
	"slices"
	"time"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/play/review"
	"github.com/kishi/kishi/internal/records/record"
	"github.com/kishi/kishi/sgf"
)

// What a page sees of a review. review_run.go makes one, review_auto.go decides when, review_store.go
// keeps it, and review_me.go says whose mistakes come first.

const (
	maxMistakes = 100 // of each side
	judgeTime   = 300 * time.Millisecond

	// The progress bar gives quickShare to the quick pass. In the rest a suspect counts as suspectWeight moves.
	quickShare    = 0.15
	suspectWeight = 10
)

// Review is what is known of the moves of a line. A variation that has not been
// reviewed has the Sides and Mistakes of the line that it left.
type Review struct {
	Running bool `json:"running,omitempty"`
	// Waiting says that it has given way to another game's review. A later node view resumes it.
	Waiting bool `json:"waiting,omitempty"`
	// Of the Total moves, Judged have their verdict, and Graphed have at least a value.
	Judged  int `json:"judged"`
	Graphed int `json:"graphed"`
	Total   int `json:"total"`
	// Progress is the share of the work that is done, from 0 to 1.
	Progress float64 `json:"progress"`
	Failure  string  `json:"failure,omitempty"`
	// Me is the side that the person played, or -1. AskMe says that nothing tells which.
	Me    game.Side       `json:"me"`
	AskMe bool            `json:"ask_me,omitempty"`
	Sides [2]review.Tally `json:"sides"`
	// Mistakes has the worst first.
	Mistakes []Mistake     `json:"mistakes"`
	Here     *NamedVerdict `json:"here,omitempty"`
}

// NamedVerdict is a verdict with the players' names for its move and the better one.
type NamedVerdict struct {
	review.Verdict
	Names game.MoveNames `json:"names,omitempty"`
}

// Mistake is a verdict with its place in the tree.
type Mistake struct {
	NamedVerdict
	Node   int `json:"node"`
	Parent int `json:"parent"`
}

func (og *Game) reviewOf(steps []Step, at int) Review {
	r := og.countReviewed(steps)
	r.Running = og.reviewing.run.isOf(og.tree.index)
	r.Waiting = og.reviewing.waiting[og.tree.index]
	r.Failure = og.reviewing.failures[og.tree.index]
	me, known := og.mySide()
	r.Me = me
	r.AskMe = !known

	lastJudged := 0
	for i, s := range steps {
		if _, judged := og.verdicts[s.ID]; judged {
			lastJudged = i
		}
	}
	reviewedLine := og.tree.line(og.reviewedEnd(steps[lastJudged:]))
	verdicts, nodes := og.verdictsOf(reviewedLine)
	names := og.nameVerdicts(reviewedLine, steps[at].ID)
	if v, judged := og.verdicts[steps[at].ID]; judged {
		r.Here = &NamedVerdict{Verdict: v, Names: names[steps[at].ID]}
	}

	summary := review.Summarize(verdicts)
	r.Sides = summary.Sides
	r.Mistakes = []Mistake{}
	var listed [2]int
	for _, i := range summary.Mistakes {
		listed[verdicts[i].Side]++
		if listed[verdicts[i].Side] <= maxMistakes {
			r.Mistakes = append(r.Mistakes, Mistake{
				NamedVerdict: NamedVerdict{Verdict: verdicts[i], Names: names[nodes[i]]},
				Node:         nodes[i],
				Parent:       max(og.tree.parent(nodes[i]), og.tree.root),
			})
		}
	}
	return r
}

// countReviewed returns a Review with only its counts and its progress.
func (og *Game) countReviewed(steps []Step) (r Review) {
	var work, workDone float64
	for _, s := range steps {
		if s.Move == "" || s.Illegal {
			continue
		}
		preview, previewed := og.reviewing.previews[s.ID]
		weight := 1.0
		if preview.Suspect() {
			weight = suspectWeight
		}

		r.Total++
		work += weight
		switch {
		case !og.isPending(s.ID):
			r.Judged++
			r.Graphed++
			workDone += weight
		case previewed:
			r.Graphed++
		}
	}
	if r.Total > 0 {
		r.Progress = quickShare*float64(r.Graphed)/float64(r.Total) + (1-quickShare)*workDone/work
	}
	return r
}

// nameVerdicts names the moves of the verdicts that a page shows: a line's faults, and one more node's.
func (og *Game) nameVerdicts(line []*sgf.Node, shown int) map[int]game.MoveNames {
	cursor := og.tree.record.Cursor()
	if _, named := cursor.State().(game.MoveNamer); !named {
		return nil
	}
	names := map[int]game.MoveNames{}
	for _, n := range line {
		node := og.tree.id(n)
		v, judged := og.verdicts[node]
		if judged && (v.Grade.Faulty() || node == shown) {
			names[node] = game.NameMoves(cursor.State(), v.Move, v.Best)
		}
		_ = cursor.Enter(n) // an illegal move has no verdict
	}
	return names
}

// addValues gives each step its place on the graph. A verdict comes
// before the quick pass, and that before live analysis.
func (og *Game) addValues(steps []Step) {
	set := func(s *Step, v review.Value) {
		s.Value = new(v.Winrate)
		s.Lead = v.Margin()
	}
	for i := range steps {
		s := &steps[i]
		v, reviewed := og.verdicts[s.ID]
		if !reviewed {
			var preview review.Preview
			preview, reviewed = og.reviewing.previews[s.ID]
			v = preview.Verdict
		}

		if reviewed {
			set(s, v.After)
			if i > 0 && steps[i-1].Value == nil {
				set(&steps[i-1], v.Before)
			}
		} else if value, seen := og.reviewing.analysed[s.ID]; seen {
			set(s, value)
		}
	}
}

// reviewedEnd returns the end of the reviewed line that some steps leave, or else their own.
// Only the first of them may have a verdict.
func (og *Game) reviewedEnd(steps []Step) int {
	judged := func(n *sgf.Node) bool {
		_, ok := og.verdicts[og.tree.id(n)]
		return ok
	}
	for _, s := range steps[:len(steps)-1] {
		children := og.tree.node(s.ID).Children
		if i := slices.IndexFunc(children, judged); i >= 0 {
			return og.tree.id(children[i])
		}
	}
	return steps[len(steps)-1].ID
}

// verdictsOf returns the verdicts on some nodes, such as a line, and the node of each.
func (og *Game) verdictsOf(line []*sgf.Node) (verdicts []review.Verdict, nodes []int) {
	for _, n := range line {
		if v, judged := og.verdicts[og.tree.id(n)]; judged {
			verdicts = append(verdicts, v)
			nodes = append(nodes, og.tree.id(n))
		}
	}
	return verdicts, nodes
}

// annotated returns the whole of the open record, with the verdicts on all its lines written in.
func (og *Game) annotated() (*record.Record, error) {
	r, err := og.copyRecord()
	if err != nil {
		return nil, err
	}
	copied := newTree(r, 0, 0)
	if verdicts, _ := og.verdictsOf(og.tree.record.MainPath()); len(verdicts) > 0 {
		review.Annotate(r, review.Summarize(verdicts), "Kishi")
	}
	for i, n := range og.tree.inFileOrder() {
		node := og.tree.id(n)
		v, judged := og.verdicts[node]
		if judged && !og.tree.onMainLine(node) {
			review.AnnotateMove(r, copied.path(i), v)
		}
	}
	return r, nil
}

// Judge grades a move at a node, without playing it. Where the review has found a fault, the
// built-in engine holds the move to the review's better one.
func (og *Game) Judge(ctx context.Context, node int, move, engine string) (review.Verdict, error) {
	g, s, err := og.StateAt(node)
	if err == nil {
		err = PlayMove(s.Clone(), move)
	}
	if err != nil {
		return review.Verdict{}, err
	}

	e := og.manager.engines.Engine(g, engine)
	limits := game.Limits{Time: judgeTime}
	var v review.Verdict
	if better := og.betterMoveAt(node); engine == "" && slices.Contains(s.Legal(), better) {
		v, err = review.JudgeAgainst(ctx, e, s, better, move, limits)
	} else {
		v, err = review.Judge(ctx, e, s, move, limits)
	}
	return v, withDetail("error.engine", err)
}

// betterMoveAt returns the move that the review prefers to a faulty one from a node, or "".
func (og *Game) betterMoveAt(node int) string {
	og.mu.Lock()
	defer og.mu.Unlock()
	if og.openNode(node) != nil {
		return ""
	}
	verdicts, _ := og.verdictsOf(og.tree.node(node).Children)
	for _, v := range verdicts {
		if v.Grade.Faulty() {
			return v.Best
		}
	}
	return ""
}
