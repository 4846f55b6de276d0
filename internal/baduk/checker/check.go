package checker

import (
	"errors"
	"fmt"
	"slices"

	"github.com/kishi/kishi/baduk"
)

// Result is what a certificate proves.
type Result struct {
	Board    string        `json:"board"`
	ToMove   baduk.Color   `json:"to_move"`
	Ko       baduk.Point   `json:"ko,omitempty"`
	Defender baduk.Color   `json:"defender"`
	Target   []baduk.Point `json:"target"`
	Proved   []Proved      `json:"proved"`
}

// Proved is a claim that holds.
type Proved struct {
	Statement
	Winner baduk.Color `json:"winner"`
	// Move is the winner's first, if it starts and needs one.
	Move baduk.Point `json:"move,omitempty"`
	// Zone is the points on which the proof rests, beside those that it assumes something of.
	Zone    []baduk.Point `json:"zone"`
	Lemmas  int           `json:"lemmas"`
	Replies int           `json:"replies"` // the loser's moves that were played
}

// Verify checks every claim of a certificate.
func Verify(c *Certificate) (*Result, error) {
	start, err := c.start()
	if err != nil {
		return nil, err
	}
	if len(c.Claims) == 0 {
		return nil, errors.New("the certificate claims nothing")
	}
	defender := start.board.At(c.Target[0])
	result := &Result{Board: c.Board, ToMove: c.ToMove, Ko: c.Ko, Defender: defender, Target: c.Target}
	for i := range c.Claims {
		proved, err := verifyClaim(&c.Claims[i], start, defender)
		if err != nil {
			return nil, fmt.Errorf("claim %d does not hold: %w", i+1, err)
		}
		result.Proved = append(result.Proved, proved)
	}
	return result, nil
}

// start returns the certificate's position, all of it known.
func (c *Certificate) start() (position, error) {
	board, err := baduk.ParseBoard(c.Board)
	if err != nil {
		return position{}, err
	}
	if c.ToMove == baduk.Empty {
		return position{}, errors.New("nobody is to move")
	}
	if _, err := baduk.NewGame(baduk.Setup{Board: board, First: c.ToMove}); err != nil {
		return position{}, err
	}
	isStray := func(p baduk.Point) bool {
		return !board.Contains(p) || board.At(p) == baduk.Empty || board.At(p) != board.At(c.Target[0])
	}
	if len(c.Target) == 0 || slices.ContainsFunc(c.Target, isStray) {
		return position{}, errors.New("the target must be stones of one colour")
	}
	known := setOf(slices.Collect(board.Points()))
	return position{board: board, known: known, target: setOf(c.Target), toMove: c.ToMove, ko: c.Ko}, nil
}

// verifier checks the lemmas of a claim.
type verifier struct {
	rules
	// background is what every lemma knows: the safe stones that stand at the start.
	background position
	replies    int
}

func verifyClaim(claim *Claim, start position, defender baduk.Color) (Proved, error) {
	v, err := newVerifier(claim, &start, defender)
	if err != nil {
		return Proved{}, err
	}
	for i := range claim.Lemmas {
		if err := v.checkLemma(i); err != nil {
			return Proved{}, fmt.Errorf("lemma %d: %w", i, err)
		}
	}
	start.threats = claim.Threats
	root := &claim.Lemmas[len(claim.Lemmas)-1]
	if !v.holds(root, &start) {
		return Proved{}, errors.New("the last lemma is not about the position")
	}

	proved := Proved{Statement: claim.Statement, Winner: v.winner, Lemmas: len(claim.Lemmas), Replies: v.replies}
	if root.ToMove == v.winner && len(root.Next) > 0 {
		proved.Move = root.Move
	}
	for i, point := range claim.Points {
		if root.Zone[i] != '?' {
			proved.Zone = append(proved.Zone, point)
		}
	}
	return proved, nil
}

func newVerifier(claim *Claim, start *position, defender baduk.Color) (*verifier, error) {
	board := &start.board
	offBoard := func(p baduk.Point) bool { return !board.Contains(p) }
	named := slices.Concat(claim.Points, claim.SafeBlack, claim.SafeWhite, claim.Closed, claim.Exits, claim.Other)
	switch {
	case !slices.Contains([]Goal{Capture, Survive, Live, Race, Connect, Cut}, claim.Goal):
		return nil, fmt.Errorf("there is no goal %.20q", claim.Goal)
	case slices.ContainsFunc(named, offBoard):
		return nil, baduk.ErrOffBoard
	case len(slices.Compact(slices.Sorted(slices.Values(claim.Points)))) < len(claim.Points):
		return nil, errors.New("a point is listed twice")
	case len(claim.Lemmas) == 0:
		return nil, errors.New("it has no lemmas")
	case claim.Threats < Endless || (claim.Threats == 0) != (claim.KoMaster == baduk.Empty):
		return nil, errors.New("the ko threats must be one side's")
	}
	for i, lemma := range claim.Lemmas {
		if len(lemma.Zone) != len(claim.Points) {
			return nil, fmt.Errorf("lemma %d has not a symbol for each point", i)
		}
	}

	v := &verifier{rules: rules{Claim: claim, defender: defender, winner: defender}}
	if claim.Goal == Capture || claim.Goal == Cut {
		v.winner = defender.Other()
	}
	if err := v.checkOther(start); err != nil {
		return nil, err
	}
	v.closed = setOf(claim.Closed)
	v.exits = setOf(claim.Exits)
	v.points = setOf(claim.Points)
	v.safe = [3][]baduk.Point{baduk.Black: claim.SafeBlack, baduk.White: claim.SafeWhite}
	v.findNeighbours(board)
	v.background.board, _ = baduk.NewBoard(board.Size())
	for color, points := range v.safe {
		v.isSafe[color] = setOf(points)
		for _, p := range points {
			if board.At(p) == baduk.Color(color) && !v.points[p] {
				_ = v.background.board.Set(p, board.At(p))
				v.background.known[p] = true
			}
		}
	}
	for p := range board.Points() {
		switch {
		case v.closed[p] && (board.At(p) != baduk.Empty || v.points[p]):
			return nil, fmt.Errorf("%v cannot be closed", p)
		case start.target[p] && !v.points[p]:
			return nil, fmt.Errorf("it leaves out %v of the target", p)
		}
	}
	if len(claim.Exits) > 0 && v.winner == defender {
		return nil, errors.New("only the attacker can assume exits")
	}
	return v, nil
}

// read returns what a symbol of a zone says of its point. Any other than those of stones and "?" is an empty point.
func read(symbol byte) (color baduk.Color, target bool) {
	switch symbol {
	case 'x', 'X':
		color = baduk.Black
	case 'o', 'O':
		color = baduk.White
	}
	return color, symbol == 'X' || symbol == 'O'
}

// position returns what a lemma knows. Every stone of it must breathe, so that no move elsewhere changes it.
func (v *verifier) position(l *Lemma) (position, error) {
	p := v.background
	p.toMove = l.ToMove
	p.ko = l.Ko
	p.threats = l.Threats
	p.waited = l.Waited
	for i, point := range v.Points {
		color, target := read(l.Zone[i])
		_ = p.board.Set(point, color)
		p.known[point] = l.Zone[i] != '?'
		p.target[point] = target
		if target && color != v.defender {
			return p, fmt.Errorf("%v is no stone of the defender's", point)
		}
	}
	switch {
	case l.ToMove == baduk.Empty:
		return p, errors.New("nobody is to move")
	case l.Threats < Endless || l.Waited && (l.ToMove != v.defender || v.KoMaster != v.defender):
		return p, errors.New("its ko threats make no sense")
	}

	var seen pointSet
	for _, point := range v.Points {
		if seen[point] || p.board.At(point) == baduk.Empty {
			continue
		}
		chain := p.board.Chain(point)
		if !v.breathes(&p, chain) {
			return p, fmt.Errorf("the stone at %v has no liberty in the zone", point)
		}
		for _, stone := range chain {
			seen[stone] = true
		}
	}
	return p, nil
}

func (v *verifier) checkLemma(index int) error {
	l := &v.Lemmas[index]
	p, err := v.position(l)
	if err != nil {
		return err
	}
	limit := index
	if v.Goal == Survive || v.Goal == Cut {
		limit = len(v.Lemmas)
	}
	if slices.ContainsFunc(l.Next, func(i int) bool { return i < 0 || i >= limit }) {
		return errors.New("it rests on a lemma that does not come before it")
	}

	captured := !slices.ContainsFunc(v.Points, func(q baduk.Point) bool { return p.target[q] })
	switch {
	case captured && v.winner != v.defender:
		return nil
	case captured:
		return errors.New("the target is gone")
	case v.winner != v.defender && v.mayBeLost(&p):
		return errors.New("the defender may have won")
	case len(l.Next) == 0 && v.isReached(&p):
		return nil
	case len(l.Next) == 0:
		return errors.New("the goal is not reached")
	case l.ToMove == v.winner:
		return v.checkMove(l, &p)
	}
	return v.checkReplies(l, &p)
}

// checkMove checks that the winner's move is legal, and leads to a lemma.
func (v *verifier) checkMove(l *Lemma, p *position) error {
	next := v.pass(p)
	if l.Move != baduk.Pass {
		allowed := illegal
		if p.board.Contains(l.Move) && p.known[l.Move] && p.board.At(l.Move) == baduk.Empty {
			next, allowed = v.play(p, l.Move)
		}
		if allowed != legal {
			return fmt.Errorf("%v may be illegal", l.Move)
		}
	}
	if !v.follows(l, &next) {
		return fmt.Errorf("nothing is proved after %v", l.Move)
	}
	return nil
}

// checkReplies checks that every move of the loser's leads to a lemma.
func (v *verifier) checkReplies(l *Lemma, p *position) error {
	if !v.follows(l, new(v.pass(p))) {
		return errors.New("a pass, or a move outside the zone, is not answered")
	}
	for _, move := range v.Points {
		if !p.known[move] || p.board.At(move) != baduk.Empty {
			continue
		}
		next, allowed := v.play(p, move)
		if allowed == illegal {
			continue
		}
		v.replies++
		if !v.follows(l, &next) {
			return fmt.Errorf("%v is not answered", move)
		}
	}
	return nil
}

func (v *verifier) follows(l *Lemma, next *position) bool {
	return slices.ContainsFunc(l.Next, func(i int) bool { return v.holds(&v.Lemmas[i], next) })
}

// holds reports whether a lemma speaks of every position that p may be.
func (v *verifier) holds(l *Lemma, p *position) bool {
	if l.ToMove != p.toMove || !v.termsHold(l, p) {
		return false
	}
	koInZone := false
	for i, point := range v.Points {
		color, target := read(l.Zone[i])
		if l.Zone[i] != '?' && (!p.known[point] || p.board.At(point) != color) {
			return false
		}
		// A capture must be of the whole target, and life must be that of a stone which is in it.
		if target != p.target[point] && target == (v.winner == v.defender) {
			return false
		}
		koInZone = koInZone || point == p.ko && l.Zone[i] != '?'
	}
	if l.ToMove == v.winner {
		return !koInZone || l.Ko == p.ko
	}
	return l.Ko == baduk.Pass || l.Ko == p.ko
}

// termsHold reports whether the winner is at least as well off for ko threats in p as in a lemma.
func (v *verifier) termsHold(l *Lemma, p *position) bool {
	atLeast := func(a, b int) bool { return a == Endless || b != Endless && a >= b }
	if v.KoMaster == v.winner {
		return atLeast(p.threats, l.Threats) && (l.Threats == 0 || l.Waited || !p.waited)
	}
	return atLeast(l.Threats, p.threats) && (p.threats == 0 || p.waited || !l.Waited)
}
