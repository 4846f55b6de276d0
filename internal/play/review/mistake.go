package review

import "github.com/kishi/kishi/internal/game"

// Mistake returns the verdict as a [game.Classifier] and a [game.Explainer] take it, given the
// state before its move. It reports whether both the move and the better one can be played there.
func (v Verdict) Mistake(before game.State) (game.Mistake, bool) {
	better := v.Line
	if len(better) == 0 {
		better = []string{v.Best}
	}
	m := game.Mistake{
		Before:      before,
		Played:      legalPrefix(before, append([]string{v.Move}, v.Reply...)),
		Better:      legalPrefix(before, better),
		MissedWin:   v.Reason == MissedMate || v.Reason == ThrewWin,
		AllowedLoss: v.Reason == AllowedMate,
	}
	return m, len(m.Played) > 0 && len(m.Better) > 0
}

// Kind returns the kind of a faulty move of a game, given the state before it.
func (v Verdict) Kind(g game.Game, before game.State) game.MistakeKind {
	classifier, classifies := g.(game.Classifier)
	m, playable := v.Mistake(before)
	if !classifies || !playable {
		return game.OtherMistake
	}
	return classifier.Classify(m)
}
