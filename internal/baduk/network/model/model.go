// Package model reads the files in which KataGo's networks are published, convolutional ones and
// transformers: model versions 8 to 17, binary or text, compressed or not.
//
// Start at [Read]. This file has the layers as the file gives them, parse.go and transformer.go
// their order in it, and scan.go its words and numbers. The format has no specification
// but KataGo's own reader, cpp/neuralnet/desc.cpp, by David J. Wu. head.go reads Kishi's
// own files of heads, which have the same layers.
package model

// The inputs of every network from version 8 on.
const (
	Planes  = 22 // spatial features, of a point
	Globals = 19 // global features, of the whole position
)

// MetadataInputs describe the players and the game to a network that imitates people.
const MetadataInputs = 192

// Model is a network. All its sizes fit together, and all its numbers are finite.
type Model struct {
	Name    string
	Version int
	Weights int // how many numbers the file holds
	// These turn the outputs of Score into points.
	ScoreMeanScale, ScoreStdevScale, LeadScale float32
	// These scale its other outputs, which version 8 lacks. The last two are for the squares of the errors.
	VarianceTimeScale, ValueErrorScale, ScoreErrorScale float32
	// LifeWithSuicide says that the network expects pass-alive (unconditionally alive) areas to be
	// found as if suicide were legal, whatever the rules.
	LifeWithSuicide bool

	// The trunk begins as InitialConv of the planes plus InitialMatMul of the globals.
	InitialConv, InitialMatMul Conv
	// MetadataEncoder, in a network that imitates people, gives the trunk a further bias.
	MetadataEncoder []Dense
	Blocks          []Block
	// The trunk ends in TipNorm, and if it has TipRMS in that first.
	TipRMS  *RMS
	TipNorm Norm

	// PolicyHead is a global pooling block without PreNorm or a skip connection. Its first output is a
	// move's logit, and its second, if it has one, is the optimistic policy's. The logits of
	// a pass come from its pooled channels, through PassLayers.
	PolicyHead Block
	PassLayers []Dense

	// The value head begins with ValueConv and ValueNorm. OwnershipConv reads each point of that,
	// and ValueHidden its global pooling.
	ValueConv     Conv
	ValueNorm     Norm
	OwnershipConv Conv
	ValueHidden   Dense
	// Outcome (win, loss, no result) and Score (mean, standard deviation, lead and more) read ValueHidden.
	Outcome, Score Dense
}

// Conv is a convolution with a square filter, or of size 1 a plain matrix.
type Conv struct {
	Size, In, Out int
	Weights       []float32 // by row, column, input and output
}

// Norm is a batch normalization, merged into a scale and a bias for each channel, and its activation.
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

// Dense is a fully connected layer. Its Norm has the bias and the activation.
type Dense struct {
	Conv
	Norm
}

// Block is a pre-activation residual block: x += FinalConv(MidNorm(FirstConv(PreNorm(x)))).
//
// The two halves of a transformer layer are blocks too. Each has an RMS, and Attention or a Gate.
type Block struct {
	// RMS, if there is one, comes before PreNorm, which then has only its weights.
	RMS       *RMS
	PreNorm   Norm
	FirstConv Conv
	// GlobalPool, in a global pooling block, adds a bias to the result of FirstConv.
	GlobalPool *GlobalPool
	// Inner, in a nested bottleneck block, works on the result of FirstConv.
	Inner []Block
	// Attention takes the result of FirstConv as its queries.
	Attention *Attention
	// Gate, in a SwiGLU feed-forward block, runs beside FirstConv and multiplies the result of MidNorm.
	Gate      *Conv
	MidNorm   Norm
	FinalConv Conv
}

// GlobalPool is the branch that tells each point about the whole board. ToBias takes three numbers
// for each channel: its mean, its mean scaled by the board's size, and its maximum.
type GlobalPool struct {
	Conv   Conv
	Norm   Norm
	ToBias Conv
}
