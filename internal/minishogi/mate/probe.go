package mate

import (
	"context"

	"github.com/kishi/kishi/minishogi"
)

// Probe spends so many nodes on proving any mate by the side to move, and none on finding the shortest
// or on proving that there is none. It returns the first check and the most plies that the mate takes,
// or NoMove.
func (s *Solver) Probe(ctx context.Context, g *minishogi.Game, nodes uint64) (first minishogi.Move, plies int) {
	root := *g.Position()
	s.reset(ctx, g, nodes, root.ToMove())
	v := s.solveNode(root, unlimited)
	if v.maxPlies == noMate {
		return minishogi.NoMove, 0
	}
	return s.matingCheck(root, v.maxPlies), int(v.maxPlies)
}
