package masters

import (
	"fmt"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/network"
	"github.com/kishi/kishi/internal/baduk/network/position"
	"github.com/kishi/kishi/internal/baduk/study/joseki"
)

// state is all that the features of a position are computed from.
type state struct {
	toMove           baduk.Color
	komi             float32
	input            *position.Input
	output           network.Output // the mean of the symmetries
	history          history
	opening, corners [points]joseki.PointCounts
}

// feature is an input of the head, for the side to move. Its scale matters little, since
// training whitens the inputs. A change here needs a new head and a new [model.HeadVersion].
type feature struct {
	name  string
	value func(s *state, at int) float32
}

// features follow the trunk's channels in each point's row, in this order.
var features = listFeatures()

func listFeatures() (list []feature) {
	add := func(name string, value func(s *state, at int) float32) {
		list = append(list, feature{name, value})
	}

	// The position. These bits of the network's own input are the stones, liberties, ko,
	// last five moves and ladders.
	add("one", func(*state, int) float32 { return 1 })
	add("legal", func(s *state, at int) float32 { return indicator(s.input.Legal[at]) })
	for _, bit := range []int{1, 2, 3, 4, 5, 6, 9, 10, 11, 12, 13, 14, 17} {
		add(fmt.Sprint("plane ", bit), func(s *state, at int) float32 { return float32(s.input.Planes[at] >> bit & 1) })
	}
	add("nearer edge", func(_ *state, at int) float32 { return 1 / float32(min(line(at%size), line(at/size))) })
	add("farther edge", func(_ *state, at int) float32 { return 1 / float32(max(line(at%size), line(at/size))) })

	// Custom: where on the recorded board a game begins, and komi as a sign of its era.
	add("column", func(_ *state, at int) float32 { return float32(at%size-size/2) / size })
	add("row", func(_ *state, at int) float32 { return float32(at/size-size/2) / size })
	add("black", func(s *state, _ int) float32 { return float32(position.Sign(s.toMove)) / 2 })
	add("komi", func(s *state, _ int) float32 { return (min(max(s.komi, 2), 8) - 6) / 2 })
	add("move number", func(s *state, _ int) float32 { return float32(min(s.history.moves, 400)) / 200 })
	add("opening", func(s *state, _ int) float32 { return 4 / float32(4+s.history.moves) })

	// What the network thinks now.
	add("log policy", func(s *state, at int) float32 { return logPolicy(s.output.Policy[at]) })
	add("root policy", func(s *state, at int) float32 { return sqrt(s.output.Policy[at]) })
	add("policy", func(s *state, at int) float32 { return s.output.Policy[at] })
	add("ownership", func(s *state, at int) float32 { return s.output.Ownership[at] })
	add("value", func(s *state, _ int) float32 { return s.output.Win - s.output.Loss })
	add("lead", func(s *state, _ int) float32 { return min(max(s.output.Lead/10, -2), 2) })

	// Where the game has been played.
	add("moves: last", func(s *state, at int) float32 { return s.history.nearness[0][at] })
	add("moves: last but one", func(s *state, at int) float32 { return s.history.nearness[1][at] })
	add("moves: recency", func(s *state, at int) float32 { return s.history.recency[at] })
	add("moves: activity", func(s *state, at int) float32 { return sqrt(s.history.activity[at]) })

	// What the network thought before, and how the players took its advice.
	for i := range policiesKept {
		add(fmt.Sprint("past: root policy ", i+1), func(s *state, at int) float32 {
			return sqrt(s.history.policies[i][at])
		})
		add(fmt.Sprint("past: log policy ", i+1), func(s *state, at int) float32 {
			return s.history.logs[i][at] / -leastLogPolicy
		})
	}
	for i := range ownershipsKept {
		add(fmt.Sprint("past: ownership gained ", i+1), func(s *state, at int) float32 {
			return s.output.Ownership[at] - float32(position.Sign(s.toMove))*s.history.ownerships[i][at]
		})
	}
	for i, whose := range []string{"own", "opposing"} {
		add("past: declined lately, "+whose, func(s *state, at int) float32 {
			return sqrt(s.player(i).declinedLately[at])
		})
		add("past: declined long, "+whose, func(s *state, at int) float32 {
			return sqrt(s.player(i).declinedLong[at])
		})
		add("past: agreement, "+whose, func(s *state, _ int) float32 { return s.player(i).agreement })
	}

	// What masters played in this opening, and in this corner.
	add("book: opening share", func(s *state, at int) float32 {
		return rootShare(s.opening[at].Played[s.toMove], s.opening[at].Seen)
	})
	add("book: opening count", func(s *state, at int) float32 { return logCount(s.opening[at].Played[s.toMove]) })
	add("book: corner share", func(s *state, at int) float32 {
		return rootShare(s.corners[at].Played[s.toMove], s.corners[at].Seen)
	})
	add("book: corner share at once", func(s *state, at int) float32 {
		return rootShare(s.corners[at].AtOnce[s.toMove], s.corners[at].Seen)
	})
	add("book: corner share, opposing", func(s *state, at int) float32 {
		return rootShare(s.corners[at].Played[s.toMove.Other()], s.corners[at].Seen)
	})
	add("book: corner count", func(s *state, at int) float32 { return logCount(s.corners[at].Played[s.toMove]) })
	add("book: corner seen", func(s *state, at int) float32 { return logCount(s.corners[at].Seen) })
	return list
}

// player returns the side to move for 0, and its opponent for 1.
func (s *state) player(i int) *player {
	if i == 0 {
		return &s.history.players[s.toMove]
	}
	return &s.history.players[s.toMove.Other()]
}

// line counts a row or a column from the nearer edge, from 1.
func line(index int) int { return min(index+1, size-index) }

// rootShare is the square root of a share, which is shrunk where the counts are small.
func rootShare(count, total float32) float32 { return sqrt(count / (total + 2)) }

func logCount(count float32) float32 {
	if count == 0 {
		return 0 // as nearly all are, and quicker
	}
	return log(1+count) / 4
}

func indicator(set bool) float32 {
	if set {
		return 1
	}
	return 0
}
