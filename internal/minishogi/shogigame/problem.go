package shogigame

import "github.com/kishi/kishi/internal/game"

// ProblemState returns the position that a record poses as a mating problem, given the states
// at its start and its end. If every move of the side that began is a check, the moves are the
// problem's answer, and it is the start. Otherwise the record is a game, and it is the end.
func ProblemState(start, end game.State) game.State {
	g := Rules(end).Clone()
	for {
		afterMove := *g.Position()
		if !g.Undo() {
			return start
		}
		attackerMoved := game.Side(afterMove.ToMove()) != start.ToMove()
		if attackerMoved && !afterMove.InCheck() {
			return end
		}
	}
}
