package game

// InferHandicap counts a handicap as KataGo does, given how many black stones were placed on an empty
// board before the moves. Black's stones before White's first are one, unless from then on either side
// plays two stones in a row, as in setting up a position.
func InferHandicap(placed int, moves []Move) int {
	count := placed
	answered := false // White has played a stone
	for i, move := range moves {
		switch {
		case move.Text == Pass:
		case answered && moves[i-1].Side == move.Side && moves[i-1].Text != Pass:
			return 0
		case move.Side == White:
			answered = true
		case !answered && move.Text != "":
			count++
		}
	}
	if count < 2 {
		return 0
	}
	return count
}
