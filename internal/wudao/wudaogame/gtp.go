package wudaogame

import (
	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/wudao"
)

// GTPStart implements [game.GTPGame].
func (Game) GTPStart(setup game.Setup) (game.GTPStart, error) {
	p, err := parseSetup(setup)
	start := game.GTPStart{Width: p.Size(), Height: p.Size()}
	if p.Stones(wudao.Black)|p.Stones(wudao.White) != 0 {
		start.Position = p.String()
	}
	return start, err
}
