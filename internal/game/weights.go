package game

// Weighted is a [Game] whose engine can take its learned weights from a file.
type Weighted interface {
	// WithWeights returns the game with engines that use the file's weights, or
	// says what is wrong with the file.
	WithWeights(path string) (Game, error)
}

// Tracer is an [Engine] that can explain its evaluation.
type Tracer interface {
	// Trace returns lines of text that show how a state is valued without a search.
	Trace(s State) string
}
