package game

// Appraiser is an [Engine] with a Go network.
type Appraiser interface {
	// Appraise returns the network's own view of a state, turned in one of eight ways,
	// as KataGo's kata-raw-nn prints it.
	Appraise(s State, symmetry int) (string, error)
}
