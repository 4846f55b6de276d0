package guide

import "github.com/kishi/kishi/internal/baduk/solver/localboard"

const (
	// maxNodes is a node for each cell, and one for the pass.
	maxNodes = localboard.MaxMoves
	perNode  = 3
)

// graph is a position's common fate graph: a node for each empty point and each chain, joined where
// they touch. The moves come first, in their order.
type graph struct {
	nodes int
	// others has the features of the nodes after the moves.
	others [maxNodes][perNode]uint16
	// The neighbours of node i are edges[starts[i]:starts[i+1]].
	starts [maxNodes + 1]uint16
	edges  [4 * localboard.MaxCells]uint16
}

func (g *graph) neighbours(node int) []uint16 { return g.edges[g.starts[node]:g.starts[node+1]] }

// link builds the graph of a position whose cells have been classified.
func (r *Extractor) link(p *localboard.Position, moves []localboard.Move) {
	lb := r.local
	g := &r.graph
	empty := lb.Empty(p)
	var cellsOf [maxNodes]localboard.Bitboard
	var nodeOf [maxNodes]uint16 // by cell
	left := lb.All
	for i := range moves {
		cellsOf[i] = moves[i].Cell.Bit()
		nodeOf[moves[i].Cell] = uint16(i)
		left &^= cellsOf[i]
	}

	for g.nodes = len(moves); left != 0; g.nodes++ {
		cells := left.First().Bit()
		for _, stones := range p.Stones {
			if stones&cells != 0 {
				cells = lb.Flood(cells, stones)
			}
		}
		g.others[g.nodes-len(moves)] = [perNode]uint16{
			nodeFeatures + uint16(r.kinds[left.First()]),
			uint16(sizeFeatures + min(cells.Len(), 8) - 1),
			uint16(breathFeatures + min((lb.Adjacent(cells)&empty).Len(), 7)),
		}
		cellsOf[g.nodes] = cells
		left &^= cells
		for ; cells != 0; cells &= cells - 1 {
			nodeOf[cells.First()] = uint16(g.nodes)
		}
	}

	edges := g.edges[:0]
	for i, cells := range cellsOf[:g.nodes] {
		for around := lb.Adjacent(cells) &^ cells; around != 0 && len(edges) < len(g.edges); {
			neighbour := nodeOf[around.First()]
			edges = append(edges, neighbour)
			around &^= cellsOf[neighbour]
		}
		g.starts[i+1] = uint16(len(edges))
	}
}
