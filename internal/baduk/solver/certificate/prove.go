// Package certificate turns a win that package dfpn has found into a claim for package checker.
//
// The search ends its lines early, by eye shapes and by counting room, and the checker knows none of that.
// So [Prove] plays the win out afresh, to the capture of the target or to Benson's life, and asks the search only
// for the winner's moves. Each position becomes a lemma about its relevance zone, which then serves every
// position that agrees with it there. claim.go writes the lemmas down, and assumptions.go finds what they rest on.
package certificate

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/checker"
	"github.com/kishi/kishi/internal/baduk/solver/dfpn"
	"github.com/kishi/kishi/internal/baduk/solver/localboard"
	"github.com/kishi/kishi/internal/baduk/solver/zones"
)

// Win is a position that a side wins.
type Win struct {
	Board    *localboard.Board
	Other    []baduk.Point // the stones that the target is to join, or in a race to capture
	Position localboard.Position
	Winner   localboard.Side
	Move     localboard.Cell // the first to try, if the winner starts
}

// The reasons for which there may be no certificate.
var (
	ErrTooLarge = errors.New("the certificate needs more memory")
	errNoWay    = errors.New("the win could not be played out")
)

// lemma is a won position, with the zone in which it is.
type lemma struct {
	position localboard.Position
	zone     localboard.Bitboard
	move     localboard.Cell
	next     []int
}

const (
	// lemmaBytes is about what a lemma takes on its way to a file.
	lemmaBytes = 500
	// patternDivisor gives the part of the memory in which lemmas are looked up.
	patternDivisor = 3
	// otherMoveNodes is spent on a move that the search has not named as a winning one.
	otherMoveNodes = 20_000
)

type builder struct {
	Win
	ctx       context.Context
	search    *dfpn.Prover
	lemmas    []lemma
	maxLemmas int
	finished  *zones.Tree
	onPath    map[localboard.Position]int
	// circular has the positions from which every way led back to the path. They are left alone for a round.
	circular map[localboard.Position]bool
	proved   int // how many of the lemmas are finished
}

// Prove returns the claim for a win, in about so many bytes beside the pool's.
func Prove(ctx context.Context, pool *dfpn.Pool, win Win, bytes int) (checker.Claim, error) {
	table := zones.NewTable(bytes / patternDivisor)
	defer table.Close()
	b := &builder{
		Win:       win,
		ctx:       ctx,
		search:    pool.Prover(win.Board),
		maxLemmas: (bytes - bytes/patternDivisor) / lemmaBytes,
		finished:  table.NewTree(),
		onPath:    map[localboard.Position]int{},
	}
	if win.Position.Turn != win.Winner {
		// Searched together, the loser's moves lend each other their answers. One alone may take far longer.
		b.search.Prove(ctx, win.Position, math.MaxUint64)
	}
	root, err := b.proveInRounds()
	if err != nil {
		return checker.Claim{}, err
	}
	return b.claim(root), nil
}

// proveInRounds proves the win. Whether a position leads round in a circle depends on the path to it, so
// there is another round as long as the last one proved something.
func (b *builder) proveInRounds() (root int, err error) {
	for {
		before := b.proved
		b.circular = map[localboard.Position]bool{}
		root, err = b.prove(b.Position)
		if !errors.Is(err, errNoWay) || b.proved == before {
			return root, err
		}
	}
}

// mayRepeat reports whether the winner wins by endless play.
func (b *builder) mayRepeat() bool { return b.Winner != b.Position.SideToFinish() }

// reached returns the zone of a position in which the goal is reached.
func (b *builder) reached(p *localboard.Position) (zone localboard.Bitboard, won bool) {
	switch {
	case b.Winner == localboard.Defender:
		return b.Board.Unconditional(p)
	case b.Board.Layout.Aim == localboard.Connection:
		return b.Board.Separated(p)
	}
	return 0, p.Target == 0
}

// prove returns the index of a lemma that holds a won position.
func (b *builder) prove(p localboard.Position) (index int, err error) {
	if pattern := b.finished.Find(&p); pattern != nil {
		return int(pattern.Value), nil
	}
	index, repeats := b.onPath[p]
	switch {
	case repeats && b.mayRepeat():
		return index, nil
	case repeats, b.circular[p]:
		return 0, errNoWay
	case len(b.lemmas) >= b.maxLemmas:
		return 0, ErrTooLarge
	case b.ctx.Err() != nil:
		return 0, b.ctx.Err()
	}

	// A line that comes back to p cannot know its zone yet, and takes the whole region.
	index = len(b.lemmas)
	b.lemmas = append(b.lemmas, lemma{position: p, zone: b.Board.All})
	b.onPath[p] = index
	defer delete(b.onPath, p)
	var l lemma
	if zone, won := b.reached(&p); won {
		l = lemma{position: p, zone: b.Board.CloseZone(&p, zone), move: localboard.Pass}
	} else if p.Turn == b.Winner {
		l, err = b.findMove(p)
	} else {
		l, err = b.answerAll(p, index)
	}
	if err != nil {
		b.circular[p] = true
		return 0, err
	}
	b.proved++
	b.lemmas[index] = l
	b.finished.Add(zones.Pattern{Zone: l.zone, Position: p, Winner: b.Winner, Value: uint32(index)})
	return index, nil
}

// follow proves the position after a move, and widens a lemma to rest on it.
func (b *builder) follow(l *lemma, move localboard.Cell, next *localboard.Position) error {
	index, err := b.prove(*next)
	if err != nil {
		return err
	}
	l.zone |= b.Board.ZoneBefore(&l.position, move, next, b.lemmas[index].zone, b.Winner)
	if !slices.Contains(l.next, index) {
		l.next = append(l.next, index)
	}
	return nil
}

// answerAll answers the loser's pass, and its moves in the zone, which grows with each answer.
func (b *builder) answerAll(p localboard.Position, index int) (lemma, error) {
	lb := b.Board
	l := lemma{position: p, move: localboard.Pass}
	var passed, next localboard.Position
	lb.Play(&p, localboard.Pass, &passed)
	passBack := b.mayRepeat() && !p.MayPass() && p.Ko == localboard.Pass
	if !passBack {
		if err := b.follow(&l, localboard.Pass, &passed); err != nil {
			return l, err
		}
	}

	var tried, illegal localboard.Bitboard
	for {
		l.zone = lb.LosingZone(&p, l.zone, illegal)
		move := (l.zone & lb.Empty(&p) &^ tried).First()
		if move == localboard.Pass {
			break
		}
		tried |= move.Bit()
		if !lb.Play(&p, move, &next) {
			illegal |= move.Bit()
		} else if err := b.follow(&l, move, &next); err != nil {
			return l, err
		}
	}

	if passBack {
		l.next = append(l.next, len(b.lemmas))
		b.lemmas = append(b.lemmas, lemma{position: passed, zone: l.zone, move: localboard.Pass, next: []int{index}})
	}
	return l, nil
}

// findMove finds a winning move that does not lead round in a circle.
func (b *builder) findMove(p localboard.Position) (lemma, error) {
	choices, surely := b.order(p)
	for i, c := range choices {
		if i > 0 || !surely {
			answer := b.search.Prove(b.ctx, c.Next, b.nodesFor(p, c.Cell))
			if !answer.Solved || answer.Wins {
				continue
			}
		}
		l := lemma{position: p, move: c.Cell}
		if err := b.follow(&l, c.Cell, &c.Next); !errors.Is(err, errNoWay) || b.mayRepeat() {
			return l, err
		}
	}
	return lemma{}, cmp.Or(b.ctx.Err(), errNoWay)
}

func (b *builder) nodesFor(p localboard.Position, move localboard.Cell) uint64 {
	if p == b.Position && move == b.Move {
		return math.MaxUint64
	}
	return otherMoveNodes
}

// order returns the winner's moves, those that promise a short proof first, and whether the first is sure to win.
func (b *builder) order(p localboard.Position) (choices []dfpn.Choice, surely bool) {
	choices, _ = b.search.Choices(p)
	if p == b.Position && b.Move != localboard.Pass {
		return withFirst(choices, b.Move), false
	}

	// A lemma with a wider zone than the position needs would give the loser more moves all the way up.
	zone, won := b.Board.Won(&p, b.Winner)
	within := b.Board.All
	if won {
		within = zone | p.Stones[b.Winner]
	}
	if move, found := b.moveToLemma(choices, within); found {
		return withFirst(choices, move), true
	}
	if won {
		return b.finishing(p, zone, choices), false
	}
	answer := b.search.Prove(b.ctx, p, math.MaxUint64)
	choices = withFirst(choices, answer.Move)
	return choices, answer.Solved && answer.Wins && len(choices) > 0 && choices[0].Cell == answer.Move
}

func withFirst(choices []dfpn.Choice, move localboard.Cell) []dfpn.Choice {
	if i := slices.IndexFunc(choices, func(c dfpn.Choice) bool { return c.Cell == move }); i > 0 {
		choices[0], choices[i] = choices[i], choices[0]
	}
	return choices
}

// moveToLemma returns the move, if there is one, that reaches the goal or the lemma with the smallest zone.
// The move and the zone lie within some cells.
func (b *builder) moveToLemma(choices []dfpn.Choice, within localboard.Bitboard) (move localboard.Cell, found bool) {
	smallest := localboard.MaxCells + 1
	for i := range choices {
		zone, won := b.reached(&choices[i].Next)
		if pattern := b.finished.Find(&choices[i].Next); pattern != nil {
			zone, won = pattern.Zone, true
		}
		if won && (zone|choices[i].Cell.Bit())&^within == 0 && zone.Len() < smallest {
			smallest = zone.Len()
			move, found = choices[i].Cell, true
		}
	}
	return move, found
}

// finishing orders the moves of a position that the search takes for won. Those that keep it so come
// first, and the attacker fills liberties from its wall.
func (b *builder) finishing(p localboard.Position, zone localboard.Bitboard, choices []dfpn.Choice) []dfpn.Choice {
	lb := b.Board
	var fillable, liberties localboard.Bitboard
	if b.Winner == localboard.Attacker {
		fillable = lb.Space(&p).Fillable
		liberties = lb.Adjacent(lb.Flood(p.Target, p.Stones[localboard.Defender]))
	}
	var ranks [localboard.MaxCells + 1]int
	for i, c := range choices {
		_, stillWon := lb.Won(&choices[i].Next, b.Winner)
		helps := zone.Has(c.Cell) || c.Cell == localboard.Pass && b.mayRepeat()
		for _, applies := range []bool{helps, stillWon, fillable.Has(c.Cell), liberties.Has(c.Cell)} {
			ranks[c.Cell] *= 2
			if applies {
				ranks[c.Cell]++
			}
		}
	}
	slices.SortStableFunc(choices, func(a, b dfpn.Choice) int { return cmp.Compare(ranks[b.Cell], ranks[a.Cell]) })
	return choices
}
