package playout

import (
	_ "embed"
	"math"
)

// The features of the ways to choose a move. An outline has sixteen as that of the move,
// and sixteen as that of the last move; the first twelve of each are by where the move
// lies from the last. A change here, or in what they mean, needs a new version of the file.
const (
	anywhereSlot = len(nearby) + iota
	attackSlot
	defenceSlot

	lastFeatures   = outlines * 16
	moodFeatures   = 2 * lastFeatures // the state of the last move's chain
	urgentFeatures = moodFeatures + 8
	riskFeatures   = urgentFeatures + urgencies
	// Features is their number. Feature 0 stands for none.
	Features = riskFeatures + risks
)

const (
	// heaviest bounds a weight either way.
	heaviest = 127.0 / 16
	// anywhereUnit makes whole numbers of the chances that are summed over the board.
	anywhereUnit = 1024
)

// leastVital is the least weight of the vital point of an eye space that has just been closed,
// and of one emptied by a capture. Games teach less, since people do not trouble to kill what
// has another eye or is plainly dead, but a playout that misses the point lets the dead live.
var leastVital = [2]float32{4.5, 7}

// Policy is the weights by which a [Player] chooses. A choice's chance is in proportion to
// e to the sum of its features' weights. While nobody changes it, it is safe for concurrent use.
type Policy struct {
	table    *outlineTable
	weights  [Features]float32
	odds     [Features]float32 // e to each weight, or zero if it makes a move barred
	anywhere [outlines]uint32  // the odds of each anywhereSlot again
}

// NewPolicy returns the policy with every weight zero.
func NewPolicy() *Policy {
	p := &Policy{table: listOutlines()}
	for f := range Features {
		p.Set(f, 0)
	}
	return p
}

// Weight returns a feature's weight.
func (p *Policy) Weight(feature int) float32 { return p.weights[feature] }

// Set changes a feature's weight. That of a risk is never above zero, since it is the
// logarithm of the chance that a move is kept once it has been drawn.
func (p *Policy) Set(feature int, weight float32) {
	if weight = min(max(weight, -heaviest), heaviest); feature >= riskFeatures {
		weight = min(weight, 0)
	}
	if vital := feature - urgentFeatures - vitalUrgency; vital == 0 || vital == 1 {
		weight = max(weight, leastVital[vital])
	}
	odds := float32(1)
	if weight != 0 {
		odds = float32(math.Exp(float64(weight)))
	}
	if feature < lastFeatures && p.table.barred[feature/16] || feature == riskFeatures+forbidden {
		weight, odds = 0, 0
	}
	p.weights[feature], p.odds[feature] = weight, odds
	if feature < lastFeatures && feature%16 == anywhereSlot {
		p.anywhere[feature/16] = uint32(math.Ceil(float64(odds * anywhereUnit)))
	}
}

// SmallArea is the most points that a small board has. Play there is different enough
// to have weights of its own.
const SmallArea = 11 * 11

// Policies has a policy for large boards and one for small ones.
type Policies struct{ Large, Small *Policy }

// For returns the policy for a board of so many points.
func (p Policies) For(area int) *Policy {
	if area <= SmallArea {
		return p.Small
	}
	return p.Large
}
