package game

// Turner is a [State] whose board can be turned and mirrored without changing the game,
// so that a library can count all the images of a position as one.
type Turner interface {
	// Turns returns the number of orientations, of which 0 changes nothing.
	Turns() int
	// TurnedPosition leaves out whatever does not bear on the play, such as a move's number.
	TurnedPosition(turn int) string
	TurnedMove(move string, turn int) string
}
