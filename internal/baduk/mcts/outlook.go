package mcts

import (
	"math"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/playout"
)

// outlook sums up how some playouts ended. Leads are Black's.
type outlook struct {
	playouts       int
	leads, squares float64
	results        uint64 // as in a tally, for the side at the root
	owners         playout.Ownership
	after          [playout.Cells]struct{ playouts, leads, wins float64 } // by the first move
}

// record adds a finished playout, and returns Black's lead in it.
func (o *outlook) record(b *playout.Board, komi float64) float64 {
	lead := float64(b.Score(&o.owners)) - komi
	o.playouts++
	o.leads += lead
	o.squares += lead * lead
	return lead
}

// credit says which move a recorded playout began with.
func (o *outlook) credit(first playout.Point, lead float64) {
	o.after[first].playouts++
	o.after[first].leads += lead
	o.after[first].wins += resultOf(lead)
}

func (o *outlook) add(other *outlook) {
	o.playouts += other.playouts
	o.leads += other.leads
	o.squares += other.squares
	o.results += other.results
	for p, owner := range other.owners {
		o.owners[p] += owner
		o.after[p].playouts += other.after[p].playouts
		o.after[p].leads += other.after[p].leads
		o.after[p].wins += other.after[p].wins
	}
}

func (o *outlook) lead() float64 { return o.leads / float64(max(o.playouts, 1)) }

// leadDoubt is how many playouts of average lead are added to a move's own, so that
// a move that was hardly tried does not show a wild figure.
const leadDoubt = 2

func (o *outlook) leadAfter(first playout.Point) float64 {
	return (o.after[first].leads + leadDoubt*o.lead()) / (o.after[first].playouts + leadDoubt)
}

// resultAfter returns Black's share of the wins after a first move.
func (o *outlook) resultAfter(first playout.Point) float64 {
	return (o.after[first].wins + 0.5) / (o.after[first].playouts + 1)
}

// spread returns the standard deviation of the lead.
func (o *outlook) spread() float64 {
	return math.Sqrt(max(o.squares/float64(max(o.playouts, 1))-o.lead()*o.lead(), 0))
}

// share returns how surely c has p, from -1 to 1.
func (o *outlook) share(c baduk.Color, p playout.Point) float64 {
	return signOf(c) * float64(o.owners[p]) / float64(max(o.playouts, 1))
}

// dead returns the stones that the playouts lose, in the order of the board, and those
// whose fate they leave open.
func (o *outlook) dead(g *baduk.Game, b *playout.Board) (dead, unsure []baduk.Point) {
	board, kept := g.Board(), map[baduk.Point]float64{}
	for p := range board.Points() {
		if board.At(p) == baduk.Empty {
			continue
		}
		if _, known := kept[p]; !known {
			chain, sum := board.Chain(p), 0.0
			for _, stone := range chain {
				sum += o.share(board.At(p), b.From(stone))
			}
			for _, stone := range chain {
				kept[stone] = sum / float64(len(chain))
			}
		}
		if kept[p] < 0 {
			dead = append(dead, p)
		}
		if math.Abs(kept[p]) < sureOwnership {
			unsure = append(unsure, p)
		}
	}
	return dead, unsure
}
