package shogigame

import "github.com/kishi/kishi/internal/game"

// Formats implements [game.Recorder].
func (Game) Formats() []game.Format { return []game.Format{game.SGF(".sgf")} }
