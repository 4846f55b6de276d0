package eval

import (
	"github.com/kishi/kishi/internal/wudao/board"
	"github.com/kishi/kishi/wudao"
)

// The features come in groups, in each of which one is active. In order, the groups are:
//
//   - for each of the five lines, the stones on that rank, on that file, and settled on that rank;
//   - the number of empty points, with the lead in stones;
//   - the stones that each side is sure of.
const (
	// Active is the number of active features, and Features the number of all features.
	ActiveFeatures = 3*wudao.MaxSize + 2
	Features       = firstBoundFeature + boundStates*boundStates

	points      = wudao.MaxSize * wudao.MaxSize
	lineStates  = 243 // 3^5
	maxLead     = 5
	leadStates  = 2*maxLead + 1
	boundStates = points/2 + 1

	firstLeadFeature  = 3 * wudao.MaxSize * lineStates
	firstBoundFeature = firstLeadFeature + leadStates*(points+1)
)

// Input is a position as the network sees it.
type Input struct {
	Active [ActiveFeatures]uint16 // the active features
	Phase  int                    // which head evaluates it
}

// ternary reads a line as a number in base 3, given five bits of each side.
var ternary = func() (states [1 << 10]uint8) {
	for line := range states {
		for i := 4; i >= 0; i-- {
			own := line >> i & 1
			enemy := line >> (5 + i) & 1
			states[line] = 3*states[line] + uint8(max(own, 2*enemy))
		}
	}
	return states
}()

// firstRank returns the state of a board's first rank.
func firstRank(b board.Board) uint16 { return uint16(ternary[b&31|b>>27&(31<<5)]) }

// Read sets the input to the features of a board, of which s is settled.
func (in *Input) Read(b board.Board, s board.Settled) {
	empty := points - b.Stones()
	in.Phase = min(max(empty-3, 0)/3, Phases-1)

	lead := min(max(b.Lead(), -maxLead), maxLead)
	in.Active[ActiveFeatures-2] = uint16(firstLeadFeature + empty*leadStates + maxLead + lead)

	own := min(s.Own(), boundStates-1)
	enemy := min(s.Enemy(), boundStates-1)
	in.Active[ActiveFeatures-1] = uint16(firstBoundFeature + own*boundStates + enemy)

	const rankBits = 6 // with the guard column
	ranks, files := b, b.Transposed()
	settled := s.Stones
	for i := 0; i < 3*wudao.MaxSize; i += 3 {
		first := uint16(i * lineStates)
		in.Active[i] = first + firstRank(ranks)
		in.Active[i+1] = first + lineStates + firstRank(files)
		in.Active[i+2] = first + 2*lineStates + firstRank(settled)
		ranks >>= rankBits
		files >>= rankBits
		settled >>= rankBits
	}
}
