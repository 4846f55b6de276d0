// Package masters predicts the moves of professionals on 19x19. The built-in network learned an
// engine's moves; a small head on its frozen trunk, trained on people's, corrects its policy.
//
// Start at [Policy.Evaluate]. Besides the trunk's output the head reads the features of features.go,
// among them how the players have taken the network's advice so far (history.go) and the joseki
// statistics. follower.go computes those along a game, and examples.go streams them to
// training/masters.py, which made head.bin.gz from Andries Brouwer's public-domain collection.
package masters

import (
	"bytes"
	_ "embed"
	"errors"
	"io"
	"math"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/network"
	"github.com/kishi/kishi/internal/baduk/network/model"
	"github.com/kishi/kishi/internal/baduk/network/position"
	"github.com/kishi/kishi/internal/baduk/network/predict"
	"github.com/kishi/kishi/internal/baduk/study/joseki"
)

const (
	size   = 19 // of the only board that the head has learned
	points = size * size
	pass   = position.Move(points)
)

func covers(board *baduk.Board) bool {
	width, height := board.Size()
	return width == size && height == size
}

//go:embed head.bin.gz
var builtInFile []byte

// BuiltInHead returns the head that is built in. It fails only in a build whose network has been
// replaced without it.
func BuiltInHead() (*model.Head, error) { return ReadHead(bytes.NewReader(builtInFile)) }

// ReadHead reads a head, which must have been trained on the built-in network.
func ReadHead(file io.Reader) (*model.Head, error) {
	head, err := model.ReadHead(file)
	if err != nil {
		return nil, err
	}
	inputs := network.BuiltIn().Info().Channels + len(features)
	if head.Trunk != network.BuiltInChecksum() || head.InitialConv.In != inputs {
		return nil, errors.New("the masters' policy head is for another network; training/masters.py trains a new one")
	}
	return head, nil
}

// Policy is the masters' policy, for one goroutine at a time. It is quickest when it is asked
// about the positions of a game in order: otherwise it must first evaluate all that came before.
type Policy struct {
	*follower
	head *network.HeadEvaluator
	// otherBoards is the network's own policy.
	otherBoards *predict.Predictor
}

// New returns a policy that averages so many symmetries, from 1 to [network.Symmetries].
func New(head *model.Head, symmetries int) *Policy {
	return &Policy{
		follower:    newFollower(joseki.Masters(), symmetries),
		head:        network.NewHeadEvaluator(head, size, size),
		otherBoards: predict.New(network.BuiltIn(), symmetries),
	}
}

// Guesses implements [predict.Policy].
func (p *Policy) Guesses(g *baduk.Game, side baduk.Color) []predict.Guess {
	return p.Evaluate(g, side).Guesses
}

// Evaluate returns the masters' policy, with the network's own view of all else.
func (p *Policy) Evaluate(g *baduk.Game, side baduk.Color) predict.Prediction {
	board := g.Board()
	if !covers(&board) {
		return p.otherBoards.Evaluate(g, side)
	}
	p.follow(g, side)

	own := &p.state.output
	prediction := predict.Prediction{
		Guesses: p.correctedGuesses(),
		Winrate: float64(1+own.Win-own.Loss) / 2,
		Lead:    float64(own.Lead),
	}
	for _, ownership := range own.Ownership[:points] {
		prediction.Undecided += 1 - math.Abs(float64(ownership))
	}
	return prediction
}

// correctedGuesses runs the head on the position that was followed to. The pass keeps the network's
// probability, and the stones share the rest as softmax(log policy + the head's mean output).
func (p *Policy) correctedGuesses() []predict.Guess {
	var corrections, outputs [points]float64
	for i := range p.inputs {
		p.head.Evaluate(p.trunk.Rows(i), outputs[:])
		for at := range corrections {
			corrections[at] += outputs[p.inputs[i].Transform(at)] / float64(len(p.inputs))
		}
	}

	own := &p.state.output
	var guesses []predict.Guess
	total := 0.0
	for m := range pass {
		if !p.state.input.Legal[m] {
			continue
		}
		weight := math.Exp(float64(logPolicy(own.Policy[m])) + corrections[m])
		total += weight
		guesses = append(guesses, predict.Guess{
			Move:        p.position.Point(m),
			Probability: weight,
			Ownership:   float64(own.Ownership[m]),
		})
	}

	passChance := min(float64(own.Policy[pass]), mostPassChance)
	for i := range guesses {
		guesses[i].Probability *= (1 - passChance) / total
	}
	return append(guesses, predict.Guess{Move: baduk.Pass, Probability: passChance})
}

// mostPassChance leaves the stones something to share when the network's pass rounds to 1.
const mostPassChance = 1 - 1e-7
