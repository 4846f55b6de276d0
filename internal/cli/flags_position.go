package cli

import (
	"maps"
	"strings"

	"github.com/kishi/kishi/internal/game"
)

// positionFlags names a position without a record.
type positionFlags struct {
	Position string `help:"Position to start from, in the game's notation." placeholder:"P"`
	Moves    string `help:"Moves to play first, with spaces between." placeholder:"MOVES"`
}

// state returns the game after the moves. An empty value of the setup is the game's default.
func (f positionFlags) state(g game.Game, setup game.Setup) (game.State, error) {
	all := game.Setup{"position": f.Position}
	maps.Copy(all, setup)
	maps.DeleteFunc(all, func(_, value string) bool { return value == "" })
	state, err := g.Start(all)
	if err != nil {
		return nil, err
	}
	return state, game.PlayAll(state, strings.Fields(f.Moves))
}
