package cli

import "github.com/kishi/kishi/internal/server"

// gameRoutes lists the parts of the API that only one game has.
func gameRoutes() []server.Route {
	return []server.Route{}
}
