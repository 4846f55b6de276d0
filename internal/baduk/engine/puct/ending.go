package puct

import (
	"cmp"
	"math"
	"slices"

	"github.com/kishi/kishi/baduk"
)

// chooseMove puts the move to play first, and says whether to resign instead. The search
// alone cannot tell when to pass. By area a needless stone costs nothing, and the
// networks learned from games that went on until every dead stone was taken; nor do
// they mind a count with open borders.
func (s *search) chooseMove(ranked []rootMove) (_ []rootMove, resign bool) {
	if len(ranked) == 1 {
		return ranked, false
	}
	pass := slices.IndexFunc(ranked, func(m rootMove) bool { return m.move == s.pass })
	considerPass := pass == 0 || pass > 0 && s.mayPass
	if !considerPass {
		return ranked, s.shouldResign(ranked[0])
	}

	// The dead stones by the search's ownership are at hand. But final scoring will use
	// package scoring's, so a pass must be right by those too.
	c := s.countPosition(s.deadByOwnership())
	chosen := s.passOrPlay(ranked, pass, c)
	if chosen == pass {
		if dead, err := s.deadByScoring(); err == nil {
			c = s.countPosition(dead)
			if s.hasTimeForFinalLead() {
				c.lead = s.finalLead(dead)
			}
			chosen = s.passOrPlay(ranked, pass, c)
		}
	}

	// A game whose count is certain is passed out rather than resigned.
	acceptsCount := chosen == pass && c.certain
	if acceptsCount && s.opponentPassed {
		ranked[pass].stats = exactStats(c.lead)
	}
	resign = !acceptsCount && s.shouldResign(ranked[chosen])
	return moveToFront(ranked, chosen), resign
}

// passOrPlay returns the index of the move to play, given the index of the pass.
func (s *search) passOrPlay(ranked []rootMove, pass int, c count) int {
	passIsBest := pass == 0
	stone := 0 // the best move on the board
	if passIsBest {
		stone = 1
	}

	// The network's lead is the noisier the larger it is, and its ownership is not.
	best := &ranked[0]
	noise := leadNoise * math.Abs(best.lead)
	costsAtMost := func(m *rootMove, points float64) bool {
		return m.visited() && m.lead >= best.lead-points-noise && m.winrate() >= best.winrate()-freeWinrate
	}
	passIsFree := costsAtMost(&ranked[pass], freePoints)

	// Step 1. Is the count fair, beside what playing on would bring?
	countedWinrate := float64(1+cmp.Compare(c.lead, 0)) / 2
	keepsResult := countedWinrate >= ranked[stone].winrate()-fairWinrate
	fairLead := ranked[stone].lead - fairPoints - noise
	keepsLead := c.lead >= fairLead
	nothingToGain := c.expectedGain < fairPoints
	finished := nothingToGain && len(c.open) == 0
	keepsEnough := keepsResult && (keepsLead || nothingToGain && passIsFree)
	fair := c.certain && (finished || keepsEnough)

	// Step 2. Play on in the opening, and where the search prefers to and a pass is not safe.
	if !s.opponentPassed && s.inOpening() && s.mainWorker().position.Safe(ranked[stone].move) {
		return stone
	}
	// If the opponent could gain by playing on, a group lives only while it is our move.
	unsettled := ranked[pass].lead < fairLead
	passIsSafe := fair && (passIsFree || s.opponentPassed && !unsettled)
	if !passIsBest && !passIsSafe {
		return stone
	}

	// Step 3. By territory, neutral points are worth nothing, so a fair count can end the game.
	if fair && s.opponentPassed && s.setup.Rules.Scoring == baduk.Territory {
		return pass
	}

	// Step 4. Nothing is left to gain, but a stone that costs little may make the count plain.
	cleanup := slices.IndexFunc(ranked, func(m rootMove) bool {
		fillsOpenPoint := slices.Contains(c.open, m.move)
		isFree := m.move != s.pass && costsAtMost(&m, freePoints)
		if fair {
			return fillsOpenPoint && isFree
		}
		return isFree || fillsOpenPoint && costsAtMost(&m, fairPoints)
	})
	if cleanup >= 0 {
		return cleanup
	}

	// Step 5. Pass, unless that leaves points open against the search's advice, or throws the game away.
	leavesOpenPoints := !passIsBest && len(c.open) > 0
	spoilsResult := s.opponentPassed && !fair && !keepsResult
	if leavesOpenPoints || spoilsResult {
		return stone
	}
	return pass
}

// inOpening reports whether it is too early to pass first, however hopeless a handicap
// makes the game. On a tiny board it may be right at any time.
func (s *search) inOpening() bool {
	board := s.game.Board()
	stones := 0
	for p := range board.Points() {
		if board.At(p) != baduk.Empty {
			stones++
		}
	}
	return s.area() > tinyBoardArea && max(stones, len(s.game.Moves()))*openingDivisor < s.area()
}

// shouldResign reports whether the side to move is behind by more than it can recover.
// Early in a game, and so with a handicap, too much is undecided for that, and a close
// game is played out.
func (s *search) shouldResign(best rootMove) bool {
	area := float64(s.area())
	losing := best.visited() && best.winrate() < resignWinrate
	pastOpening := float64(len(s.game.Moves())) > area/openingDivisor
	recoverable := max(resignUndecidedShare*s.undecidedPoints(), resignPointsPerLine*math.Sqrt(area))
	return losing && pastOpening && -best.lead > recoverable
}
