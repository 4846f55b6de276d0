package cli

import (
	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/server"
)

func networkRoutes([]game.Game) []server.Route { return nil }
