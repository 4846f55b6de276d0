package selfplay

import (
	"slices"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/grid"
)

// The fights are drawn roughly and not read out: who wins one is for the teacher to say.

const leastFightSide = 7

// background returns a board to draw a fight on: mostly a recorded position, from the first part
// of its game, and else an empty one. Either colour may be the one to move.
func (t *table) background(part float64) baduk.Setup {
	const emptyRate = 0.25
	setup := t.emptySetup(leastFightSide)
	start, moves := t.recorded()
	usable := len(moves) > 0 && min(start.Board.Size()) >= leastFightSide
	if usable && !t.chance(emptyRate) {
		played := int(t.uniform(0, part) * float64(len(moves)))
		g := replay(start, moves[:played])
		if g != nil {
			setup.Board = g.Board()
		}
	}
	setup.First = t.color()
	return setup
}

func (t *table) color() baduk.Color { return pick(t, []baduk.Color{baduk.Black, baduk.White}) }

// paintRectangle sets the part of a rectangle that is on the board.
func paintRectangle(b *baduk.Board, c baduk.Color, left, bottom, width, height int) {
	columns, rows := b.Size()
	for x := max(left, 0); x < min(left+width, columns); x++ {
		for y := max(bottom, 0); y < min(bottom+height, rows); y++ {
			paint(b, c, baduk.Pt(x, y))
		}
	}
}

// openLadder starts a ladder and runs it part of the way, whether or not it works.
func (t *table) openLadder() (baduk.Setup, []baduk.Move) {
	const opening = 0.3
	setup := t.background(opening)
	b := &setup.Board
	width, height := b.Size()
	x, y := t.between(1, width-4), t.between(1, height-4)
	prey := baduk.Pt(x, y)

	//	. . .
	//	X O .
	//	. X X   The chaser plays above the prey, which runs up and to the right.
	paintRectangle(b, baduk.Empty, x-1, y-1, 4, 4)
	paint(b, setup.First, baduk.Pt(x-1, y), baduk.Pt(x, y-1), baduk.Pt(x+1, y-1))
	paint(b, setup.First.Other(), prey)

	// A stone of either colour near the diagonal may break the ladder, or just fail to.
	for range t.between(0, 2) {
		along := t.between(3, max(width, height))
		paintRectangle(b, t.color(), x+along+t.between(-3, 3), y+along, 1, 1)
	}
	g := replay(setup, nil)
	if g == nil {
		return setup, nil
	}
	moves := runLadder(g, prey)
	return setup, moves[:t.between(0, len(moves))]
}

// runLadder plays ataris and extensions until the prey is taken or free, and returns them.
func runLadder(g *baduk.Game, prey baduk.Point) []baduk.Move {
	for {
		board := g.Board()
		if board.At(prey) == baduk.Empty {
			return g.Moves()
		}
		free := grid.Liberties(&board, prey)
		chasing := g.ToMove() != board.At(prey)
		if len(free) > 2 || len(free) == 2 && !chasing {
			return g.Moves()
		}
		// The chaser takes the liberty that would have given the prey more.
		libertiesAfter := func(p baduk.Point) int {
			extended := board
			paint(&extended, board.At(prey), p)
			return len(grid.Liberties(&extended, prey))
		}
		point := slices.MaxFunc(free, func(p, q baduk.Point) int { return libertiesAfter(p) - libertiesAfter(q) })
		if g.Play(baduk.Move{Color: g.ToMove(), Point: point}) != nil {
			return g.Moves()
		}
	}
}

// racer is one of the two groups of a capturing race.
type racer struct {
	width   int
	outside int // liberties
	eye     int // points of eye space, at most the width less two
}

// race is a capturing race on the lower edge. This one is 3 high and has 2 shared liberties.
// The left group is 3 wide, with 1 outside liberty and an eye; the right is 1 wide, with 2.
//
//	X X X X X O O O O
//	X X O O O X X O O
//	X X O O O . X . O
//	X . O . O . X . O
type race struct {
	height, shared int
	left, right    racer
}

// draw paints the race with its shared liberties in column x. The left group has the given colour.
func (r race) draw(b *baduk.Board, x int, left baduk.Color) {
	const margin = 2 // for the outside liberties and the wall
	right := left.Other()
	leftEnd := x - r.left.width
	rightEnd := x + 1 + r.right.width
	paintRectangle(b, baduk.Empty, leftEnd-margin-1, 0, rightEnd-leftEnd+2*margin+2, r.height+2)

	paintRectangle(b, right, leftEnd-margin, 0, r.left.width+margin, r.height+1)
	paintRectangle(b, left, x, 0, 1+r.right.width+margin, r.height+1)
	paintRectangle(b, left, leftEnd, 0, r.left.width, r.height)
	paintRectangle(b, right, x, 0, 1+r.right.width, r.height)

	paintRectangle(b, baduk.Empty, x, 0, 1, r.shared)
	paintRectangle(b, baduk.Empty, leftEnd-1, 0, 1, r.left.outside)
	paintRectangle(b, baduk.Empty, rightEnd, 0, 1, r.right.outside)
	paintRectangle(b, baduk.Empty, leftEnd+1, 0, r.left.eye, 1)
	paintRectangle(b, baduk.Empty, x+2, 0, r.right.eye, 1)
}

func (t *table) openRace() (baduk.Setup, []baduk.Move) {
	const eyeRate = 0.4
	setup := t.background(1)
	r := t.emptyRace(&setup.Board)
	r.shared = t.between(0, min(r.height, 3))
	for _, group := range []*racer{&r.left, &r.right} {
		group.outside = t.between(0, r.height)
		if group.width > 2 && t.chance(eyeRate) {
			group.eye = t.between(1, group.width-2)
		}
	}
	t.place(r, &setup.Board)
	return setup, nil
}

// openSeki makes a race that neither side can win: no eyes and two or more shared liberties, or an eye each.
func (t *table) openSeki() (baduk.Setup, []baduk.Move) {
	setup := t.background(1)
	r := t.emptyRace(&setup.Board)
	r.shared = t.between(2, r.height)
	if min(r.left.width, r.right.width) > 2 {
		r.left.eye = 1
		r.right.eye = 1
		r.shared = t.between(1, r.height)
	}
	r.left.outside = t.between(0, 1)
	r.right.outside = t.between(0, 1)
	t.place(r, &setup.Board)
	return setup, nil
}

// emptyRace draws the dimensions of a race.
func (t *table) emptyRace(b *baduk.Board) race {
	width, height := b.Size()
	widest := (width - 1) / 3
	return race{
		height: t.between(2, height/3+1),
		left:   racer{width: t.between(1, widest+1)},
		right:  racer{width: t.between(1, widest+1)},
	}
}

// place draws a race in the corner or along the edge.
func (t *table) place(r race, b *baduk.Board) {
	width, _ := b.Size()
	x := r.left.width
	if spare := width - x - r.right.width - 3; spare > 0 && t.chance(0.5) {
		x += t.between(1, spare)
	}
	r.draw(b, x, t.color())
}

// openEnclosed walls in a large group with a small eye space, which may or may not be enough.
// Some such groups are rings around a group of the enemy's, in which networks are known to
// miscount liberties (Wang et al., "Adversarial policies beat superhuman Go AIs", 2023).
func (t *table) openEnclosed() (baduk.Setup, []baduk.Move) {
	const (
		largestEye           = 8
		ringRate             = 0.25
		throwInRate          = 0.3
		mostOutsideLiberties = 4
	)
	setup := t.background(1)
	b := &setup.Board
	width, height := b.Size()
	owner := t.color()

	seed := baduk.Pt(t.between(0, width-1), t.between(0, height-1))
	eye := t.grow(b, []baduk.Point{seed}, t.between(0, largestEye-1))
	var core []baduk.Point
	if t.chance(ringRate) {
		core = grid.Border(b, eye, grid.AllAround)
	}
	inside := slices.Concat(eye, core)
	inside = t.grow(b, inside, min(len(core), t.between(0, 2))) // shared liberties
	group := t.grow(b, slices.Concat(inside, grid.Border(b, inside, grid.AllAround)), t.between(0, width*height/6))

	enclosed := t.grow(b, group, t.between(0, mostOutsideLiberties))
	walled := slices.Concat(enclosed, grid.Border(b, enclosed, grid.AllAround))

	paint(b, baduk.Empty, grid.Border(b, walled, grid.Orthogonal)...)
	paint(b, owner.Other(), walled...)
	paint(b, baduk.Empty, enclosed...)
	paint(b, owner, group...)
	paint(b, baduk.Empty, inside...)
	paint(b, owner.Other(), core...)
	if core == nil && t.chance(throwInRate) {
		paint(b, owner.Other(), eye[:t.between(0, len(eye)-1)]...)
	}
	return setup, nil
}

// grow returns a region with some points added at its border, one by one.
func (t *table) grow(b *baduk.Board, region []baduk.Point, points int) []baduk.Point {
	region = slices.Clone(region)
	for range points {
		if around := grid.Border(b, region, grid.Orthogonal); len(around) > 0 {
			region = append(region, pick(t, around))
		}
	}
	return region
}
