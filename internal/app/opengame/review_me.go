package opengame

import "github.com/kishi/kishi/internal/game"

// mySide returns the side that the person played in the open record, and whether anything says so.
func (og *Game) mySide() (side game.Side, known bool) {
	mine, known, err := og.manager.db.MySide(og.entry, og.tree.index, og.tree.record.Info().Players)
	if err != nil {
		return game.Nobody, false // the game can be shown without it
	}
	return game.Side(mine), known
}

// ChooseSide says which side the person played in the record of a node, which may be
// [game.Nobody]. That player's name becomes one of theirs.
func (og *Game) ChooseSide(node int, side game.Side) error {
	og.mu.Lock()
	defer og.mu.Unlock()
	if err := og.openNode(node); err != nil {
		return err
	}
	name := ""
	playedByEngine := side != game.Nobody && og.play != nil && og.play.isEngine(side)
	if side != game.Nobody && !playedByEngine {
		name = truncate(og.tree.record.Info().Players[side])
	}
	if err := og.manager.db.ChooseSide(og.entry.ID, og.tree.index, int(side), name); err != nil {
		return withDetail("error.save", err)
	}
	if og.reviewing.run.isOf(og.tree.index) {
		og.reviewing.run.me = side
	}
	og.notify()
	return nil
}
