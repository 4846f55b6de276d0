package tsume

import (
	"fmt"
	"strings"

	"github.com/kishi/kishi/minishogi"
)

// shares has the part of a set that each length takes: mates in 1, 3, 5, 7, 9, and longer.
var shares = [...]int{8, 16, 14, 11, 7, 4}

const (
	// maxOpeningShare is the most of one length that may begin alike, as with a gold's drop.
	maxOpeningShare = 0.2
	// endingPlies is how much of a main line makes its ending, which at most maxSameEnding problems share.
	endingPlies   = 3
	maxSameEnding = 2
)

// selection is a set that is being filled with problems that differ.
type selection struct {
	problems []Problem
	// quotas and counts are by [lengthClass].
	quotas, counts [len(shares)]int
	// openings and endings count the problems that begin and end alike.
	openings, endings map[string]int
	// solutions has the outline of each problem's main line, and boards each board on them.
	solutions, boards map[string]bool
}

func newSelection(size int) *selection {
	s := &selection{
		openings:  map[string]int{},
		endings:   map[string]int{},
		solutions: map[string]bool{},
		boards:    map[string]bool{},
	}
	total := 0
	for _, share := range shares {
		total += share
	}
	left := size
	for class := len(shares) - 1; class > 0; class-- {
		s.quotas[class] = size * shares[class] / total
		left -= s.quotas[class]
	}
	s.quotas[0] = left
	return s
}

func lengthClass(p Problem) int { return min(len(p.Line)/2, len(shares)-1) }

// wants reports whether there is room for a problem, and it is unlike the others.
func (s *selection) wants(p Problem) bool {
	class := lengthClass(p)
	hasRoom := s.counts[class] < s.quotas[class]
	freshOpening := float64(s.openings[opening(p)]) < maxOpeningShare*float64(s.quotas[class])
	if !hasRoom || !freshOpening || s.solutions[outline(p, 0)] || s.endings[ending(p)] >= maxSameEnding {
		return false
	}
	for _, position := range p.positions() {
		if s.boards[boardKey(position)] {
			return false
		}
	}
	return true
}

func (s *selection) add(p Problem) {
	s.problems = append(s.problems, p)
	s.counts[lengthClass(p)]++
	s.openings[opening(p)]++
	s.endings[ending(p)]++
	s.solutions[outline(p, 0)] = true
	for _, position := range p.positions() {
		s.boards[boardKey(position)] = true
	}
}

// opening names a problem's length and the kind of its first move.
func opening(p Problem) string {
	return fmt.Sprint(lengthClass(p), moverOf(p.Start, p.Line[0]), p.Line[0].IsDrop())
}

func ending(p Problem) string { return outline(p, max(len(p.Line)-endingPlies, 0)) }

// outline names the king's square at a ply of the main line, and the pieces and squares of the
// moves from there. It is the same for mirror images.
func outline(p Problem, from int) string {
	positions := p.positions()
	write := func(image func(minishogi.Square) minishogi.Square) string {
		var text strings.Builder
		text.WriteString(image(positions[from].King(minishogi.Gote)).String())
		for ply := from; ply < len(p.Line); ply++ {
			move := p.Line[ply]
			fmt.Fprint(&text, moverOf(positions[ply], move), image(move.To()), move.IsDrop())
		}
		return text.String()
	}
	identity := func(s minishogi.Square) minishogi.Square { return s }
	return min(write(identity), write(mirrored))
}

// boardKey is the same for a board and its mirror image, whatever the hands.
func boardKey(p minishogi.Position) string {
	var mirror diagram
	for square := range minishogi.Square(minishogi.Squares) {
		mirror.board[mirrored(square)] = p.At(square)
	}
	return min(diagram{board: p.Board()}.ranks(), mirror.ranks())
}

func mirrored(s minishogi.Square) minishogi.Square {
	file := s % minishogi.Size
	return s - file + (minishogi.Size - 1 - file)
}

// moverOf returns the kind of piece that a move moves or drops.
func moverOf(p minishogi.Position, move minishogi.Move) minishogi.Kind {
	if move.IsDrop() {
		return move.Dropped()
	}
	return p.At(move.From()).Kind()
}
