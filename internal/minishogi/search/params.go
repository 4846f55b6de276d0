package search

import (
	"github.com/kishi/kishi/internal/alphabeta"
	"github.com/kishi/kishi/minishogi"
)

type score = alphabeta.Score

// The search's numbers.
const (
	// movesLeft is how many more moves the clock is shared among.
	movesLeft        = 22
	aspirationWindow = 40
	oddsScale        = 400
	// deltaMargin is the most that a capture is expected to gain beyond the piece.
	deltaMargin score = 150
	// historyLimit bounds a move's history count either way.
	historyLimit = 1 << 14
)

// The evaluation's numbers.
const (
	tempo score = 20
	// mobility is for each square that a piece attacks and its own side does not hold.
	mobility score = 6
	// loosePiece is lost for each piece that no other defends.
	loosePiece score = 14
	// kingPressure is for each square beside the enemy king that is attacked, and
	// kingHole is added if only the king defends it.
	kingPressure score = 10
	kingHole     score = 18
	// dropThreat is for each such hole and each piece in hand that could use it.
	dropThreat score = 12
	// kingAdvance is lost for each rank that the king has left its own.
	kingAdvance score = 25
)

var (
	boardValue = [16]score{
		minishogi.Pawn: 100, minishogi.Silver: 370, minishogi.Gold: 440, minishogi.Bishop: 420, minishogi.Rook: 560,
		minishogi.Tokin: 380, minishogi.PromotedSilver: 430, minishogi.Horse: 640, minishogi.Dragon: 820,
	}
	// A piece in hand can go anywhere, which makes up for its lack of mobility.
	handValue = [8]score{
		minishogi.Pawn: 120, minishogi.Silver: 420, minishogi.Gold: 500, minishogi.Bishop: 480, minishogi.Rook: 640,
	}
)

// captureValue returns the swing when a piece of kind k changes hands.
func captureValue(k minishogi.Kind) score { return boardValue[k&15] + handValue[k&7] }
