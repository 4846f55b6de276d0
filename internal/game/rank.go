package game

import (
	"fmt"
	"strings"
)

// Rank is an amateur's grade, counted in handicap stones: 1 is 18 kyu, 18 is 1 kyu and 19 is 1 dan.
// Zero is no rank.
type Rank int

// The ranks that an opponent can have.
const (
	WeakestRank   Rank = 1
	FirstDan      Rank = 19
	StrongestRank Rank = FirstDan + 2
)

// Ranks lists them, weakest first.
func Ranks() (ranks []Rank) {
	for r := WeakestRank; r <= StrongestRank; r++ {
		ranks = append(ranks, r)
	}
	return ranks
}

// ParseRank returns the rank that has a name such as "12k" or "2d", and whether one has.
func ParseRank(name string) (Rank, bool) {
	for _, r := range Ranks() {
		if strings.EqualFold(name, r.String()) {
			return r, true
		}
	}
	return 0, false
}

// String returns the rank as SGF's BR and WR have it, or "" for none.
func (r Rank) String() string {
	switch {
	case r == 0:
		return ""
	case r < FirstDan:
		return fmt.Sprintf("%dk", FirstDan-r)
	}
	return fmt.Sprintf("%dd", r-FirstDan+1)
}

// RankedGame is a [Game] that has opponents by rank. Its engines are [Imitator]s.
type RankedGame interface {
	// RankedSetup returns the board on which the ranks were calibrated. They can play on any.
	RankedSetup() Setup
}

// Imitator is an [Engine] that can play as people do.
type Imitator interface {
	// Imitate is like [PolicyRanker.RankByPolicy], with the chance that a person of a rank plays
	// each move as its prior. The seed stands for the person, and stays the same through a game.
	Imitate(s State, only []string, rank Rank, seed uint64) Analysis
}
