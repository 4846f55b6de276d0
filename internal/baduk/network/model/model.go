// Package model reads the files in which KataGo's convolutional networks are
// published: model versions 8 to 17, binary or text, compressed or not.
//
// Start at [Read]. This file has the layers as the file gives them, layers.go their
// order in it, and scan.go its words and numbers. The format has no specification
// but KataGo's own reader, cpp/neuralnet/desc.cpp, by David J. Wu.
package model

// The inputs of every network from version 8 on.
const (
	Planes  = 22 // features of a point
	Globals = 19 // features of the whole position
)

// Model is a network. All its sizes fit together, and all its numbers are finite.
type Model struct {
	Name    string
	Version int
	Weights int // how many numbers the file holds
	// ScoreScale, SpreadScale and LeadScale turn outputs into points.
	ScoreScale, SpreadScale, LeadScale float32
	// LifeWithSuicide says that the network expects unconditional life to be judged
	// as if suicide were legal, whatever the rules.
	LifeWithSuicide bool

	// The trunk begins as the sum of FromPlanes and FromGlobals.
	FromPlanes, FromGlobals Conv
	Blocks                  []Block
	Tip                     Norm

	// Policy is a pooling block without Pre, whose first output is a move's logit, and
	// whose second, if it has one, is a more optimistic logit. Those of a pass come
	// from its pooled numbers, through the layers of Pass.
	Policy Block
	Pass   []Dense

	// The other outputs come from Value: Ownership from each of its points, and
	// Summary from its means. Outcome (win, loss, no result) and Score (mean, spread,
	// lead and more) come from Summary.
	Value                   Conv
	ValueNorm               Norm
	Ownership               Conv
	Summary, Outcome, Score Dense
}

// Conv is a convolution with a square window, or of size 1 a plain matrix.
type Conv struct {
	Size, In, Out int
	Weights       []float32 // by row, column, input and output
}

// Norm scales and shifts each channel, and then applies an activation.
type Norm struct {
	Scale, Bias []float32
	Activation  Activation
}

// Activation is a layer's nonlinear function.
type Activation uint8

// The activations.
const (
	Identity Activation = iota
	ReLU
	Mish
	SiLU
)

// Dense is a matrix with what follows it.
type Dense struct {
	Conv
	Norm
}

// Block adds to its input the result of Pre, First, Mid and Last, in that order.
type Block struct {
	Pre   Norm
	First Conv
	// Pool, if it is not nil, adds a bias to the result of First.
	Pool *Pool
	// Inner, in a nested bottleneck block, works on the result of First.
	Inner []Block
	Mid   Norm
	Last  Conv
}

// Pool tells each point about the whole board. ToBias takes three numbers for each
// channel: its mean, its mean scaled by the board's size, and its maximum.
type Pool struct {
	Conv   Conv
	Norm   Norm
	ToBias Conv
}
