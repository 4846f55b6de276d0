// Package alphabeta is what the minishogi and Wudao searches share: scores, the
// transposition table, and the root of the search.
//
// Start at [Team.Search]. Each thread deepens iteratively inside aspiration
// windows (deepen.go), and calls a game's [Worker] once for each root move;
// below the root each game searches on its own concrete types. Threads follow
// the lazy SMP scheme: all search the same root, and share only the table.
package alphabeta

// Score is for the side to move, on a scale that [Root.Odds] gives.
type Score int32

const (
	// MaxPly is the deepest that a search goes.
	MaxPly = 126

	// Win is the score of a game won at the root. A win n plies away is Win-n.
	Win Score = 32000
	// Infinity is beyond every score.
	Infinity = Win + 1
	// Decided is the least score of a win that the search has seen.
	Decided = Win - MaxPly
	// RepetitionWin is beyond any evaluation but short of Decided, because a win
	// by repetition depends on the path and has no fixed distance.
	RepetitionWin Score = 20000
)

// WinIn returns the score of winning at the given ply.
func WinIn(ply int) Score { return Win - Score(ply) }

// Mate returns the plies to the end of a decided game, negative for a loss, or 0.
func (s Score) Mate() int {
	switch {
	case s >= Decided:
		return int(Win - s)
	case s <= -Decided:
		return -int(Win + s)
	}
	return 0
}

// ByRepetition reports whether the score is a win or a loss by repetition.
func (s Score) ByRepetition() bool { return s == RepetitionWin || s == -RepetitionWin }

// shifted moves a decided score's origin the given number of plies down the tree.
func (s Score) shifted(plies int) Score {
	switch {
	case s >= Decided:
		return s + Score(plies)
	case s <= -Decided:
		return s - Score(plies)
	}
	return s
}
