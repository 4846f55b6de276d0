package shogigame

import (
	"context"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/minishogi/mate"
	"github.com/kishi/kishi/minishogi"
)

// The kinds of mistake.
const (
	missedMate     game.MistakeKind = "missed-mate"
	allowedMate    game.MistakeKind = "allowed-mate"
	lostMaterial   game.MistakeKind = "lost-material"
	missedMaterial game.MistakeKind = "missed-material"
)

const (
	// The mate solver has so much for each question of the classifier's.
	classifierNodes    = 5_000
	classifierMemoryMB = 4

	// openingPlies is the longest that an opening lasts.
	openingPlies = 16
	// endgameAttackers is how many pieces against one king make an endgame, and
	// attackReach how many squares from it they may stand.
	endgameAttackers = 3
	attackReach      = 2
)

// Phase implements [game.Classifier].
func (Game) Phase(s game.State) game.Phase {
	p := Rules(s).Position()
	switch {
	case max(attackers(p, minishogi.Sente), attackers(p, minishogi.Gote)) >= endgameAttackers:
		return game.Endgame
	case len(Rules(s).Moves()) < openingPlies && piecesInHand(p, minishogi.Sente)+piecesInHand(p, minishogi.Gote) == 0:
		return game.Opening
	}
	return game.MiddleGame
}

// piecesInHand leaves out pawns.
func piecesInHand(p *minishogi.Position, c minishogi.Color) (count int) {
	for k := minishogi.Silver; k <= minishogi.Gold; k++ {
		count += p.InHand(c, k)
	}
	return count
}

// attackers counts a side's pieces that are in hand or near the other king, but for pawns and its own king.
func attackers(p *minishogi.Position, c minishogi.Color) int {
	count := piecesInHand(p, c)
	king := p.King(c.Other())
	for square := range minishogi.Square(minishogi.Squares) {
		kind := p.At(square).Kind()
		isPiece := p.Pieces(c).Has(square) && kind != minishogi.Pawn && kind != minishogi.King
		if isPiece && king != minishogi.NoSquare && kingSteps(square, king) <= attackReach {
			count++
		}
	}
	return count
}

func kingSteps(a, b minishogi.Square) int {
	files := int(a%minishogi.Size) - int(b%minishogi.Size)
	ranks := int(a/minishogi.Size) - int(b/minishogi.Size)
	return max(files, -files, ranks, -ranks)
}

// MistakeKinds implements [game.Classifier].
func (Game) MistakeKinds() []game.MistakeKind {
	return []game.MistakeKind{missedMate, allowedMate, lostMaterial, missedMaterial, game.OtherMistake}
}

// Classify implements [game.Classifier].
func (Game) Classify(m game.Mistake) game.MistakeKind {
	proof := proveMates(context.Background(), m, mate.New(classifierMemoryMB), classifierNodes)
	material := materialOf(m)
	switch {
	case m.MissedWin || proof.Proved && isMate(proof.Better.Finding):
		return missedMate
	case m.AllowedLoss || proof.Proved:
		return allowedMate
	case material == nil:
		return game.OtherMistake
	case material.Missed:
		return missedMaterial
	}
	return lostMaterial
}
