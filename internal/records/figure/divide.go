package figure

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/records/record"
	"github.com/kishi/kishi/sgf"
)

// MaxFigures is the most that a record is divided into, which is some hundreds of pages.
const MaxFigures = 2000

// ErrTooMany refuses a record such as a joseki dictionary.
var ErrTooMany = fmt.Errorf("there are more than the limit of %d figures: "+
	"leave out the variations, or print a part", MaxFigures)

// Divide returns the figures of a record's main line, each followed by those of the variations that leave it.
func Divide(r *record.Record, o Options) ([]*Figure, error) {
	figures, err := divide(r, r.MainPath(), o, false)
	var mainLine, variations int
	for _, f := range figures {
		count := &mainLine
		if f.InVariation {
			count = &variations
		}
		*count++
		f.Number = *count
	}
	return figures, err
}

// OfMoves returns one figure with all the moves that the options choose, of a line that begins with the root.
func OfMoves(r *record.Record, line []*sgf.Node, o Options) (*Figure, error) {
	o.NoVariations = true
	figures, err := divide(r, line, o, true)
	if err != nil {
		return nil, err
	}
	return figures[len(figures)-1], nil
}

func divide(r *record.Record, line []*sgf.Node, o Options, single bool) ([]*Figure, error) {
	moves := CountMoves(r, line)
	span, err := o.Moves.Within(moves, "move")
	if err != nil {
		return nil, err
	}
	if span.Last == moves && !single {
		span.Last = 0 // positions may follow the last move
	}

	d := &divider{walker: newWalker(r), Options: o, single: single}
	if d.Every == 0 {
		d.automatic = true
		d.Every = usualLength(r, d.board(), o)
	}
	return d.line(line, span)
}

// CountMoves returns the number of moves in some nodes of a record.
func CountMoves(r *record.Record, nodes []*sgf.Node) (moves int) {
	for _, n := range nodes {
		if _, moved := r.Move(n); moved {
			moves++
		}
	}
	return moves
}

// usualLength returns the moves in a figure that suit a board. A game of stones with no commentary
// is a single figure, unless its board is so small that most points are played twice.
func usualLength(r *record.Record, board game.View, o Options) int {
	const (
		smallBoard, smallLength   = 36, 10
		mediumBoard, mediumLength = 169, 25
		largeLength               = 50
	)
	hasCommentary := func(n *sgf.Node) bool {
		commented := n != r.Root && len(n.Children) > 0 && record.Comment(n) != ""
		return commented && !o.NoComments || len(n.Children) > 1 && !o.NoVariations
	}
	switch {
	case len(board.Cells) <= smallBoard:
		return smallLength
	case !slices.ContainsFunc(r.MainPath(), hasCommentary):
		return game.MaxMoves
	case len(board.Cells) <= mediumBoard:
		return mediumLength
	}
	return largeLength
}

// divider cuts a record's lines into figures.
type divider struct {
	*walker
	Options
	// automatic says that Every was not asked for, and single that nothing is to end a figure.
	automatic, single bool
	count             int // of figures
}

// division is one line, while it is being cut.
type division struct {
	*divider
	nodes []*sgf.Node
	// authored says that the record divides the line itself.
	authored bool
	parts    []*part
}

// part is a figure of a line, with the variations that leave it.
type part struct {
	*draft
	// diagramOnly keeps moves out of it, as from the start of a problem.
	diagramOnly bool
	branches    []branch
}

type branch struct {
	figures  []*Figure
	replaces *Move // or nil
}

func startsFigure(n *sgf.Node) bool {
	_, starts := record.FigureOf(n)
	return starts
}

// line returns the figures of some moves of a line that begins at the walker. The span counts the
// moves of the line itself, and its last is 0 for all that there is.
func (d *divider) line(nodes []*sgf.Node, span Range) ([]*Figure, error) {
	l := &division{divider: d, nodes: nodes, authored: slices.ContainsFunc(nodes[1:], startsFigure)}
	played := 0
	for i, n := range nodes {
		_, moved := d.record.Move(n)
		// A node without a move belongs with the move before it, unless it begins something new.
		begins := moved || i == 0 || startsFigure(n) || d.changesBoard(n)
		if span.Last > 0 && played == span.Last && begins {
			l.current().lookAhead(d.record, nodes[i:])
			break
		}
		if len(l.parts) > 0 || begins && played >= span.First-1 {
			if err := l.take(i); err != nil {
				return nil, err
			}
		} else {
			l.skip(i)
		}
		if moved {
			played++
		}
	}
	l.current().end = d.board()
	return l.finish()
}

// changesBoard reports whether a child of the walker's node adds or removes anything.
func (d *divider) changesBoard(n *sgf.Node) bool {
	if !d.record.SetsUp(n) {
		return false
	}
	defer d.returnTo(*d.walker)
	before := d.board()
	d.setUp(n)
	return !record.SameMen(before, d.board())
}

func (l *division) current() *part { return l.parts[len(l.parts)-1] }

// noteBranch restarts the numbers where a given line leaves the main one, unless a figure has begun.
func (l *division) noteBranch(i int) {
	leaves := i > 0 && l.nodes[i-1].Children[0] != l.nodes[i]
	if leaves && (len(l.parts) == 0 || len(l.current().moves) == 0) {
		l.branch()
	}
}

// skip passes a node that comes before the figures.
func (l *division) skip(i int) {
	l.noteBranch(i)
	l.setUp(l.nodes[i])
	l.play(l.nodes[i], game.Plain)
}

// take puts a node in the figures.
func (l *division) take(i int) error {
	n := l.nodes[i]

	// Step 1. Follow the variations that stand beside the node.
	var variations [][]*Figure
	if i > 0 && !l.NoVariations {
		for _, first := range l.nodes[i-1].Children[1:] {
			figures, err := l.variation(first)
			if err != nil {
				return err
			}
			variations = append(variations, figures)
		}
	}

	// Step 2. Set the node up, in a new figure if it needs one.
	marks := l.marksOf(i)
	setsUp := l.changesBoard(n)
	var before game.View
	if setsUp {
		before = l.board()
	}
	l.noteBranch(i)
	l.setUp(n)
	if len(l.parts) == 0 || setsUp || l.endsBefore(n, marks) {
		if !setsUp {
			before = l.board()
		}
		if err := l.begin(n, before, setsUp); err != nil {
			return err
		}
	}

	// Step 3. Add what it has.
	p := l.current()
	m := l.play(n, l.Notation)
	p.add(m, marks, commentOf(n, p.Name))
	p.Answer = cmp.Or(record.AnswerOf(n), p.Answer)
	p.inherited = l.inherited
	p.Faults = append(p.Faults, l.takeFaults()...)
	for _, figures := range variations {
		p.branches = append(p.branches, branch{figures, m})
	}
	return nil
}

func (l *division) variation(first *sgf.Node) ([]*Figure, error) {
	defer l.returnTo(*l.walker)
	l.branch()
	l.faults = nil
	return l.line(slices.Collect(first.MainLine()), Range{First: 1})
}

// marksOf returns a node's marks, but for the one with which some programs show every last move.
func (l *division) marksOf(i int) []record.Mark {
	marksOwnMove := func(at int, kind string) bool {
		if at < 0 || at >= len(l.nodes) {
			return false
		}
		m, _ := l.record.Move(l.nodes[at])
		return slices.Contains(l.record.Marks(l.nodes[at]), record.Mark{Kind: kind, Cell: m.Text})
	}
	move, _ := l.record.Move(l.nodes[i])
	return slices.DeleteFunc(ownMarks(l.record, l.nodes[i]), func(m record.Mark) bool {
		onMove := m == record.Mark{Kind: m.Kind, Cell: move.Text}
		return onMove && (marksOwnMove(i-1, m.Kind) || marksOwnMove(i+1, m.Kind))
	})
}

// endsBefore reports whether the current figure has no room for a node, which has been set up.
func (l *division) endsBefore(n *sgf.Node, marks []record.Mark) bool {
	p := l.current()
	_, moved := l.record.Move(n)
	authored := l.authored && l.automatic
	switch {
	case l.single:
		return startsFigure(n) && len(p.moves) == 0
	case startsFigure(n):
		return true
	case authored && !hasPieces(p.start): // a figure of pieces can show only one position
		return false
	case moved && (!authored && len(p.moves) >= l.Every || p.diagramOnly):
		return true
	case len(p.moves) > 0 && (l.next < p.next || l.numbering != p.numbering || !slices.Equal(l.view, p.view)):
		return true
	}
	// Marks are about the position at their node, so the figure ends where they are taken away.
	dropped := func(m record.Mark) bool { return !slices.Contains(marks, m) }
	goesOn := moved || len(marks) > 0 || !slices.Equal(l.dimmed, p.dimmed)
	unmarked := slices.ContainsFunc(p.marks, dropped) || len(p.dimmed) > 0 && !slices.Equal(l.dimmed, p.dimmed)
	return l.automatic && !l.NoComments && goesOn && unmarked
}

// begin starts a figure at a node that has been set up. The last one ends at the board before that.
func (l *division) begin(n *sgf.Node, before game.View, setsUp bool) error {
	l.count++
	if l.count > MaxFigures {
		return ErrTooMany
	}
	var last *part
	inUse := map[string]bool{}
	if len(l.parts) > 0 {
		last = l.current()
		last.end = before
		if !setsUp {
			inUse = last.inUse
		}
	}
	p := &part{draft: newDraft(l.board(), inUse)}
	p.InVariation = l.inVariation

	switch {
	case last == nil:
	case l.single && len(last.moves) > 0:
		return fmt.Errorf(`the range "%v" is impossible: a new position is set up after move %d`,
			l.Moves, l.cursor.Moves())
	case l.single || last.isBlank():
		p.continues(last)
		l.parts = l.parts[:len(l.parts)-1]
	default:
		p.flags = last.flags &^ noName
	}
	if caption, starts := record.FigureOf(n); starts {
		p.flags = flagsOf(n)
		p.Name = caption
	}
	if len(l.parts) == 0 && p.InVariation {
		p.Name = cmp.Or(p.Name, record.NameOf(n))
	}

	_, moved := l.record.Move(n)
	opensRecord := l.cursor.Moves() == 0 && !p.InVariation
	if !moved && hasBothSides(p.start) {
		startsProblem := opensRecord && IsProblem(l.record)
		newPieces := hasPieces(p.start) && (setsUp || opensRecord && BeginsArranged(l.record))
		p.diagramOnly = startsProblem || newPieces || setsUp && record.Comment(n) != "" && !opensRecord
	}
	l.parts = append(l.parts, p)
	return nil
}

// isBlank reports whether a figure shows nothing that the next would not.
func (p *part) isBlank() bool {
	occupied := func(c game.Cell) bool { return c.Side != game.Nobody }
	discussed := (len(p.Comments) > 0 || p.Name != "") && slices.ContainsFunc(p.start.Cells, occupied)
	return len(p.moves) == 0 && len(p.marks) == 0 && !discussed && !p.diagramOnly
}

// continues makes a figure take the place of one without moves.
func (p *part) continues(blank *part) {
	p.flags = blank.flags
	p.Name = blank.Name
	p.Answer = blank.Answer
	p.Comments = blank.Comments
	p.Faults = blank.Faults
	p.branches = blank.branches
}

// finish returns the figures of the line, with those of its variations.
func (l *division) finish() (figures []*Figure, err error) {
	for i, p := range l.parts {
		if err := p.finish(l.Options); err != nil {
			return nil, err
		}
		if i > 0 && p.InVariation {
			p.From = l.parts[i-1].Figure
		}
		figures = append(figures, p.Figure)
		for _, b := range p.branches {
			b.figures[0].From = p.Figure
			if b.replaces != nil && b.figures[0].First > 0 {
				b.figures[0].Replaces = b.replaces.Number
			}
			figures = append(figures, b.figures...)
		}
	}
	return figures, nil
}
