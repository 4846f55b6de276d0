package analysis

import (
	"maps"
	"slices"
	"unsafe"

	"github.com/kishi/kishi/internal/game"
)

// query is a request for some turns of a game. Thousands may wait, so it holds no state of the game.
type query struct {
	id string
	record
	sharesSetup bool // with an earlier query
	Settings
	include include
	// depth and lines bound an alpha-beta search.
	depth, lines int
	// question is for the solver, and is nil in a query for the engine.
	question *game.Question

	unfinished int // turns, guarded by the queue's lock
}

// include says which of the optional fields an answer has.
type include struct {
	ownership, ownershipStdev           bool
	movesOwnership, movesOwnershipStdev bool
	policy, pvVisits, noResultValue     bool
}

// The bounds of an alpha-beta search.
const (
	defaultLines = 5
	maxLines     = 1000
	maxDepth     = 1000
)

// readQuery returns a query with a task for each of its turns, or leaves a fault in the fields.
func (s *session) readQuery(id string, solve bool, f *fields) (*query, []*task) {
	q := &query{id: id, Settings: s.Settings, lines: defaultLines}
	q.game = s.readGame(f)
	q.problem = solve
	b := q.record.read(f)
	if f.fault != nil {
		return nil, nil
	}

	q.sharesSetup = s.lastSetup != nil && maps.Equal(q.setup, s.lastSetup)
	if q.sharesSetup {
		q.setup = s.lastSetup
	}
	s.lastSetup = q.setup

	q.override(f)
	switch {
	case solve:
		q.readQuestion(f, b)
	case q.hasRules():
		q.readIncludes(f)
		q.readRestrictions(f, b)
	default:
		number(f, "maxDepth", &q.depth, 1, maxDepth)
		number(f, "maxMoves", &q.lines, 1, maxLines)
		q.readRestrictions(f, b)
	}
	tasks := q.readTurns(f)
	if q.warnUnusedFields {
		f.warnOfUnused()
	}
	return q, tasks
}

func (s *session) readGame(f *fields) Game {
	var name string
	if !f.read("game", &name, "Must be the name of a game") {
		return s.Game
	}
	g, err := s.FindGame(name)
	if err != nil {
		f.fail("game", "%v", err)
	}
	if err != nil || g.Info().Name == s.Game.Info().Name {
		return s.Game
	}
	return g
}

func (q *query) readIncludes(f *fields) {
	q.include = include{
		ownership:           f.flag("includeOwnership"),
		ownershipStdev:      f.flag("includeOwnershipStdev"),
		movesOwnership:      f.flag("includeMovesOwnership"),
		movesOwnershipStdev: f.flag("includeMovesOwnershipStdev"),
		policy:              f.flag("includePolicy"),
		pvVisits:            f.flag("includePVVisits"),
		noResultValue:       f.flag("includeNoResultValue"),
	}
	q.MoveOwnership = q.include.movesOwnership || q.include.movesOwnershipStdev
}

// readRestrictions reads allowMoves or avoidMoves.
func (q *query) readRestrictions(f *fields, b *board) {
	const message = "Must be a list of dicts with subfields 'player', 'moves', 'untilDepth'"
	field := "avoidMoves"
	allow := f.has("allowMoves")
	if allow {
		field = "allowMoves"
	}
	if allow && f.has("avoidMoves") {
		f.fail(field, "Cannot specify both allowMoves and avoidMoves")
	}

	var entries []struct {
		Player     *string
		Moves      []string
		UntilDepth *int
	}
	if !f.read(field, &entries, message) {
		return
	}
	for _, entry := range entries {
		if entry.Player == nil || entry.Moves == nil || entry.UntilDepth == nil {
			f.fail(field, message)
			return
		}
		r := game.Restriction{Side: f.player(field, *entry.Player), Allow: allow, UntilDepth: *entry.UntilDepth}
		for _, text := range entry.Moves {
			r.Moves = append(r.Moves, b.move(f, field, text))
		}

		sameSide := func(other game.Restriction) bool { return other.Side == r.Side }
		switch {
		case r.UntilDepth < 1:
			f.fail("untilDepth", "Must be a positive integer")
		case allow && slices.ContainsFunc(q.Restrictions, sameSide):
			f.fail(field, "Cannot specify allowMoves more than once for the same player")
		case r.UntilDepth > 1 && !q.hasRules():
			f.warn(field, "In this game only the first move can be restricted, as if untilDepth were 1")
		}
		q.Restrictions = append(q.Restrictions, r)
	}
}

// maxPriority is KataGo's bound, either way.
const maxPriority = 1<<62 - 1

// readTurns returns a task for each turn that is asked for, in the order of the game.
func (q *query) readTurns(f *fields) (tasks []*task) {
	turns := []int{q.moveCount}
	hasTurns := f.read("analyzeTurns", &turns, "Must specify an array of integers indicating turns to analyze")
	var priority int64
	hasPriority := number(f, "priority", &priority, -maxPriority, maxPriority)

	priorities := slices.Repeat([]int64{priority}, len(turns))
	if f.read("priorities", &priorities, "Must specify an array of integers indicating priorities") {
		switch {
		case hasPriority:
			f.fail("priority", "Cannot specify both priority and priorities")
		case !hasTurns:
			f.fail("priorities", "Can only specify when also specifying analyzeTurns")
		case len(priorities) != len(turns):
			f.fail("priorities", "Must be of matching length to analyzeTurns")
		}
	}
	if f.fault != nil {
		return nil
	}

	byTurn := map[int]int64{}
	for i, turn := range turns {
		if turn < 0 || turn > q.moveCount {
			f.fail("analyzeTurns", "Invalid turn number: %d", turn)
		}
		byTurn[turn] = priorities[i]
	}
	for _, turn := range slices.Sorted(maps.Keys(byTurn)) {
		tasks = append(tasks, &task{query: q, turn: turn, priority: byTurn[turn]})
	}
	return tasks
}

// What the parts of a query take in memory, beside their text.
const (
	stringBytes = int(unsafe.Sizeof(""))
	setupBytes  = 400 // a small map
	taskBytes   = int(unsafe.Sizeof(task{}) + unsafe.Sizeof(&task{}))
)

// size returns about how many bytes the query takes, without its tasks.
func (q *query) size() int {
	size := int(unsafe.Sizeof(*q)) + len(q.id) + len(q.moves)
	if !q.sharesSetup {
		size += setupBytes + len(q.setup["position"])
	}
	addList := func(list []string) {
		for _, text := range list {
			size += stringBytes + len(text)
		}
	}
	for _, r := range q.Restrictions {
		size += int(unsafe.Sizeof(r))
		addList(r.Moves)
	}
	if q.question != nil {
		addList(q.question.Group)
		addList(q.question.Region)
	}
	return size
}
