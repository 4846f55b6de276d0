package selfplay

import (
	"slices"

	"github.com/kishi/kishi/baduk"
)

// A choice that is listed again is drawn that much more often.
var (
	ruleSets = []string{
		"japanese", "japanese", "japanese", "japanese", "japanese", "chinese", "chinese", "chinese",
		"chinese-simple-ko", "aga", "new-zealand", "tromp-taylor",
	}
	usualKomi = [...][]float64{
		baduk.Area:      {7.5, 7.5, 7},
		baduk.Territory: {6.5, 6.5, 6.5, 6, 5.5},
	}
)

const (
	oddKomiRate  = 0.35
	recordedRate = 0.35 // of whole games that begin as a recorded one
	handicapRate = 0.22 // of the others
	handicapKomi = 0.5
)

// size draws a board of the frame, with no side below least.
func (t *table) size(least int) (width, height int) {
	side := t.between(max(t.leastSide(), least), t.Frame)
	switch r := t.random.Float64(); {
	case r < 0.65:
		return t.Frame, t.Frame
	case r < 0.8 && t.Frame == 19:
		return 13, 13
	case r < 0.9:
		return side, side
	}
	// Training turns and mirrors every position, so the width may as well be the longer.
	return side, t.between(least, side)
}

// emptySetup draws a board with no side below least, rules and komi.
func (t *table) emptySetup(least int) baduk.Setup {
	board, _ := baduk.NewBoard(t.size(least))
	rules, _ := baduk.ParseRules(pick(t, ruleSets))
	komi := pick(t, usualKomi[rules.Scoring])
	if t.chance(oddKomiRate) {
		komi += toHalves(t.random.NormFloat64() * float64(t.Frame) / 4)
	}
	return baduk.Setup{Board: board, First: baduk.Black, Rules: rules, Komi: komi}
}

// recorded draws a whole recorded game, under any rules. Without records it is an empty board.
func (t *table) recorded() (baduk.Setup, []baduk.Move) {
	setup := t.emptySetup(baduk.MinSize)
	if len(t.records) == 0 {
		return setup, nil
	}
	g := pick(t, t.records)
	setup.Board = g.Start
	setup.First = g.Moves[0].Color
	return setup, g.Moves
}

func (t *table) openRecorded() (baduk.Setup, []baduk.Move) {
	setup, moves := t.recorded()
	return setup, moves[:t.between(0, len(moves))]
}

// openEnding begins near the end of a record, so that play soon comes to the neutral points and the passes.
func (t *table) openEnding() (baduk.Setup, []baduk.Move) {
	const lastMoves = 10
	setup, moves := t.recorded()
	if len(moves) == 0 {
		return setup, nil
	}
	// The longest of a few is likelier to have been played out than resigned.
	for range 3 {
		if other, more := t.recorded(); len(more) > len(moves) {
			setup, moves = other, more
		}
	}
	return setup, moves[:len(moves)-t.between(0, lastMoves)]
}

func (t *table) openGame() (baduk.Setup, []baduk.Move) {
	if t.chance(recordedRate) {
		return t.openRecorded()
	}
	setup := t.emptySetup(baduk.MinSize)
	if most := min(baduk.MaxHandicap(setup.Board.Size()), t.Frame/2); most >= 2 && t.chance(handicapRate) {
		t.giveHandicap(&setup, t.between(2, most))
	}
	return setup, nil
}

// openHighHandicap gives from 6 to 30 stones on 19x19, and from 2 to 6 on 9x9.
func (t *table) openHighHandicap() (baduk.Setup, []baduk.Move) {
	const (
		leastSide = 5
		// These are the board's points for each stone, in the lowest handicap and the highest.
		pointsForFewest = 60
		pointsForMost   = 12
	)
	setup := t.emptySetup(leastSide)
	width, height := setup.Board.Size()
	t.giveHandicap(&setup, t.between(max(2, width*height/pointsForFewest), width*height/pointsForMost))
	return setup, nil
}

// giveHandicap puts stones on the usual points, and any more on others off the edge.
func (t *table) giveHandicap(setup *baduk.Setup, stones int) {
	width, height := setup.Board.Size()
	fixed := min(stones, baduk.MaxHandicap(width, height))
	points, _ := baduk.HandicapPoints(width, height, fixed) // a small board has none
	for len(points) < stones {
		if p := baduk.Pt(t.between(1, width-2), t.between(1, height-2)); !slices.Contains(points, p) {
			points = append(points, p)
		}
	}
	paint(&setup.Board, baduk.Black, points...)
	setup.First = baduk.White
	setup.Handicap = stones
	setup.Komi = handicapKomi
}

// paint sets points, which are on the board.
func paint(b *baduk.Board, c baduk.Color, points ...baduk.Point) {
	for _, p := range points {
		_ = b.Set(p, c)
	}
}
