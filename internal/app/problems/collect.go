package problems

import (
	"context"
	"encoding/json"
	"errors"
	"slices"

	"github.com/kishi/kishi/internal/app/enginepool"
	"github.com/kishi/kishi/internal/app/opengame"
	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/play/drill"
	"github.com/kishi/kishi/internal/records/record"
	"github.com/kishi/kishi/internal/system/store"
)

const (
	// One game gives at most drillsPerGame problems that the engine judges. To find them, at most
	// triesPerGame mistakes are searched again, and triesPerGroup of those that repeat each other.
	drillsPerGame = 5
	triesPerGame  = 12
	triesPerGroup = 2
	// While backlog problems wait untried, only the latestGames of their game give more. So a
	// thousand old reviews cost no more searching than the person has use for.
	backlog     = 100
	latestGames = 20
)

// uncollected lists the reviewed games that are to give problems, the newest first.
func (svc *Service) uncollected(snap *snapshot) (waiting []store.Summary, err error) {
	summaries, err := svc.db.Summaries("")
	untried := map[string]int{}
	for _, s := range snap.sets {
		if s.drills != nil && s.kind == "" {
			untried[s.game] = snap.summary(s).Counts[Untried]
		}
	}
	newer := map[string]int{}
	for _, s := range summaries {
		if !s.Complete() || s.Live {
			continue
		}
		wanted := untried[s.Game] < backlog || newer[s.Game] < latestGames
		if wanted && s.Drilled != s.Fingerprint && s.Changes == 0 {
			waiting = append(waiting, s)
		}
		newer[s.Game]++
	}
	return waiting, err
}

// Collect makes problems of my mistakes in one reviewed game that has yet to give any, and
// reports whether there was one.
func (svc *Service) Collect(ctx context.Context, games *opengame.Manager, engines *enginepool.Pool) (bool, error) {
	snap, err := svc.snapshot()
	if err != nil {
		return false, err
	}
	waiting, err := svc.uncollected(snap)
	if err != nil || len(waiting) == 0 {
		return false, err
	}
	c := &collector{summary: waiting[0]}
	c.line, err = games.MainLine(c.summary.RecordID)
	if errors.Is(err, store.ErrNoGame) {
		return true, nil
	}
	if err != nil {
		return false, err
	}
	c.known, err = svc.db.DrillPositions(c.summary.RecordID, c.summary.Side)
	if err != nil {
		return false, err
	}

	c.readMistakes()
	if source, ok := c.line.Record.Game.(game.ProblemSource); ok {
		_, extracted, err := svc.extractedPositions()
		if err != nil {
			return false, err
		}
		c.addProved(ctx, source, extracted)
	}
	engine := engines.Background(c.line.Record.Game, "")
	c.addMistakes(ctx, engine)
	engine.Close()
	if ctx.Err() != nil {
		return false, ctx.Err()
	}
	return true, svc.db.SaveMistakes(c.summary, c.sources, c.drills)
}

// collector gathers the problems of one side of a game.
type collector struct {
	summary store.Summary
	line    *opengame.MainLine
	// known is as [store.DB.DrillPositions] gives it.
	known map[string]bool

	nodes    []int // of each move
	mistakes []drill.Mistake

	sources []store.Mistake
	drills  []store.Drill
}

func (c *collector) readMistakes() {
	for move := range c.line.Moves() {
		c.nodes = append(c.nodes, move.NodeID)
		v := move.Verdict
		if v != nil && int(v.Side) == c.summary.Side && drill.Serious(v.Grade) {
			v.Number = move.Number // an edit may have moved it
			c.mistakes = append(c.mistakes, drill.Mistake{Verdict: *v, State: move.Before.Clone()})
		}
	}
}

// addProved adds my mates and won endgames, unless they are among the extracted ones. They
// stand for any mistakes that I made in the course of them.
func (c *collector) addProved(ctx context.Context, source game.ProblemSource, extracted map[string]bool) {
	r := c.line.Record
	end := r.End()
	movesBefore := max(len(c.nodes)-len(end.Moves()), 0) // a setup, if there is one
	for _, p := range source.FindProblems(ctx, end) {
		if int(p.Start.ToMove()) != c.summary.Side {
			continue
		}
		position := drill.Key(r.Game, p.Start)
		if game.PlayAll(p.Start, p.Line) != nil {
			continue
		}
		number := movesBefore + p.After + 1
		var kind game.MistakeKind
		c.mistakes = slices.DeleteFunc(c.mistakes, func(m drill.Mistake) bool {
			within := m.Number >= number && m.Number < number+len(p.Line)
			if within && kind == "" {
				kind = m.Kind(r.Game, m.State)
			}
			return within
		})
		if extracted[position] {
			continue
		}
		c.addSource(position, number)
		if !c.known[position] {
			c.addDrill(store.Drill{Position: position, Kind: string(kind)}, number, p.Start)
		}
	}
}

// addMistakes adds the worst of the mistakes that differ and make fair problems.
func (c *collector) addMistakes(ctx context.Context, engine game.Engine) {
	added, tries := 0, 0
	for _, group := range drill.Distinct(c.mistakes) {
		if added == drillsPerGame || tries >= triesPerGame {
			return
		}
		// After a new review another of the group may be the worst, but it has its problem.
		if i := slices.IndexFunc(group, func(m drill.Mistake) bool { return c.known[c.key(m)] }); i >= 0 {
			c.addSource(c.key(group[i]), group[i].Number)
			added++
			continue
		}
		for _, m := range group[:min(len(group), triesPerGroup)] {
			tries++
			if c.tryMistake(ctx, engine, m) {
				added++
				break
			}
		}
	}
}

// tryMistake reports whether a mistake made a problem.
func (c *collector) tryMistake(ctx context.Context, engine game.Engine, m drill.Mistake) bool {
	g := c.line.Record.Game
	position := c.key(m)
	c.addSource(position, m.Number)
	if _, refused := c.known[position]; refused {
		return false
	}
	answers, err := drill.Make(ctx, g, engine, m)
	if err != nil {
		return false
	}

	d := store.Drill{
		Position: position,
		Kind:     string(m.Kind(g, m.State)),
		Best:     answers[0].Move,
		Answers:  map[string][]byte{},
	}
	for _, a := range answers {
		d.Answers[a.Move], _ = json.Marshal(a) // it has only text and finite numbers
	}
	played := m.State.Clone()
	_ = played.Play(m.Move) // it has been judged
	c.addDrill(d, m.Number, played)
	return true
}

func (c *collector) key(m drill.Mistake) string { return drill.Key(c.line.Record.Game, m.State) }

// addSource notes a position before a move. One at the end of the game leads to the last move.
func (c *collector) addSource(position string, number int) {
	c.sources = append(c.sources, store.Mistake{Position: position, Node: c.nodes[min(number, len(c.nodes))-1]})
}

func (c *collector) addDrill(d store.Drill, number int, end game.State) {
	r := c.line.Record
	d.Game = r.Game.Info().Name
	d.Name = problemName(r, c.line.Updated, number)
	d.SGF = record.FromState(r.Game, end).SGF()
	c.drills = append(c.drills, d)
	c.known[d.Position] = true
}
