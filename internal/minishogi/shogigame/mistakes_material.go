package shogigame

import (
	"slices"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/minishogi"
)

// material has a number for each kind that can be captured, promoted or not.
type material [minishogi.Gold + 1]int

// pawnsWorth is the search's exchange values, rounded to pawns.
var pawnsWorth = material{
	minishogi.Pawn:   1,
	minishogi.Silver: 3,
	minishogi.Bishop: 4,
	minishogi.Gold:   4,
	minishogi.Rook:   5,
}

func (m material) value() (pawns int) {
	for kind, count := range m {
		pawns += count * pawnsWorth[kind]
	}
	return pawns
}

// materialOf returns what the punishment takes, or else what the better move would have won.
// It is nil unless the better line ends with more material.
func materialOf(m game.Mistake) *game.Material {
	played := gainAlong(m.Before, m.Played)
	better := gainAlong(m.Before, m.Better)
	switch {
	case played.value() >= better.value():
		return nil
	case played.value() < 0:
		return played.describe(false)
	}
	return better.describe(true)
}

// gainAlong returns the pieces that the mover gains along a line, less those that it loses.
// A line may stop in the middle of an exchange, so this counts up to the last move that is
// neither a capture nor an answer to check.
func gainAlong(s game.State, line []string) (settled material) {
	p := *Rules(s).Position()
	mover := p.ToMove()
	var gain material
	for _, text := range line {
		move, _ := minishogi.ParseMove(text) // the line is legal
		captured := p.At(move.To())
		switch {
		case captured == minishogi.NoPiece && !p.InCheck():
			settled = gain
		case captured == minishogi.NoPiece:
		case p.ToMove() == mover:
			gain[captured.Kind().Unpromoted()]++
		default:
			gain[captured.Kind().Unpromoted()]--
		}
		p.MakeLegal(move)
	}
	if !p.InCheck() && len(p.Captures(nil)) == 0 {
		return gain
	}
	return settled
}

func (m material) describe(missed bool) *game.Material {
	d := &game.Material{Missed: missed, Lost: []string{}, Won: []string{}}
	for kind, count := range slices.Backward(m[:]) {
		name := []string{minishogi.Kind(kind).String()}
		d.Won = append(d.Won, slices.Repeat(name, max(count, 0))...)
		d.Lost = append(d.Lost, slices.Repeat(name, max(-count, 0))...)
	}
	return d
}
