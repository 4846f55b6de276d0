// Package alphabeta is what the minishogi and Wudao searches share: scores (score.go),
// the transposition table (table.go), and the root of the search.
//
// Start at [Pool.Search], which is Lazy SMP: all threads search the same root, and share
// only the transposition table. Each runs iterative deepening with aspiration windows and
// MultiPV (root.go), and calls a game's [Worker] once for each root move (thread.go).
// Below the root each game searches on its own concrete types, so pruning rules belong in
// the games' own search packages. limits.go decides when to stop.
package alphabeta

// Score is for the side to move, on a scale that [Root.ScorePerLogit] gives.
type Score int32

const (
	// MaxPly is the deepest that a search goes.
	MaxPly = 126

	// Win is the score of a game won at the root. A win n plies away is Win-n.
	Win Score = 32000
	// Infinity is beyond every score.
	Infinity = Win + 1
	// WinInMaxPly is the least score of a win that the search has seen: a mate score.
	WinInMaxPly = Win - MaxPly
	// RepetitionWin is beyond any evaluation but short of WinInMaxPly, because a win
	// by repetition depends on the path and has no fixed distance.
	RepetitionWin Score = 20000
)

// WinIn returns the score of winning at the given ply.
func WinIn(ply int) Score { return Win - Score(ply) }

// Mate returns the plies to the end of a decided game, negative for a loss, or 0.
func (s Score) Mate() int {
	switch {
	case s >= WinInMaxPly:
		return int(Win - s)
	case s <= -WinInMaxPly:
		return -int(Win + s)
	}
	return 0
}

// ByRepetition reports whether the score is a win or a loss by repetition.
func (s Score) ByRepetition() bool { return s == RepetitionWin || s == -RepetitionWin }

// rebased makes a mate score count from a node so many plies further down the tree. The search
// counts from the root, and the transposition table from the position itself.
func (s Score) rebased(plies int) Score {
	switch {
	case s >= WinInMaxPly:
		return s + Score(plies)
	case s <= -WinInMaxPly:
		return s - Score(plies)
	}
	return s
}
