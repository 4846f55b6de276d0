package search

import "github.com/kishi/kishi/minishogi"

type stage uint8

const (
	hashStage stage = iota
	captureStage
	killerStage
	quietStage
	losingStage
	lastStage
)

// picker yields a node's moves likeliest first: the table's move, captures that lose
// nothing, the killer, quiet moves by history, and the other captures. It generates
// each group only when it gets there, since most nodes end on an early move.
type picker struct {
	hashMove minishogi.Move
	stage    stage // the next to begin
	// capturesOnly leaves out the moves that are quiet or lose material, and noQuiets
	// only the former. The search may set the latter at any time.
	capturesOnly, noQuiets bool
	// ranked has each move below its rank. Those still to yield are from at to end, and
	// losing captures are put aside at the front.
	losing, at, end int
	ranked          [minishogi.MaxMoves]int32
}

const moveBits = 11

// begin readies a node to yield its moves.
func (n *node) begin(hashMove minishogi.Move, capturesOnly bool) {
	n.survey()
	k := &n.picker
	k.hashMove, k.stage, k.capturesOnly, k.noQuiets = hashMove, hashStage, capturesOnly, capturesOnly
	k.losing, k.at, k.end = 0, 0, 0
}

// next returns a node's next legal move, or NoMove.
func (w *worker) next(n *node) minishogi.Move {
	k, p := &n.picker, n.position
	for {
		for k.at < k.end {
			ranked := k.takeBest()
			m := minishogi.Move(ranked & (1<<moveBits - 1))
			switch {
			case k.stage == quietStage+1 && k.noQuiets:
				k.at = k.end
			case m == k.hashMove || k.stage == quietStage+1 && m == n.killer:
			case k.stage == captureStage+1 && !winsAtLeast(p, &n.control, m, 0):
				k.ranked[k.losing] = ranked
				k.losing++
			default:
				return m
			}
		}
		k.stage++
		switch k.stage - 1 {
		case hashStage:
			if m := k.hashMove; m != minishogi.NoMove && !(k.capturesOnly && isQuiet(p, m)) && p.IsLegal(m) {
				return m
			}
		case captureStage:
			if us := p.ToMove() & 1; n.control.Once[us]&p.Pieces(us^1) != 0 {
				w.rankCaptures(n)
			}
		case killerStage:
			if k.capturesOnly {
				return minishogi.NoMove
			}
			if m := n.killer; m != minishogi.NoMove && m != k.hashMove && !k.noQuiets && isQuiet(p, m) && p.IsLegal(m) {
				return m
			}
		case quietStage:
			if !k.noQuiets {
				w.rankQuiets(n)
			}
		case losingStage:
			k.at, k.end = 0, k.losing
		default:
			return minishogi.NoMove
		}
	}
}

func isQuiet(p *minishogi.Position, m minishogi.Move) bool { return p.At(m.To()) == minishogi.NoPiece }

// checks reports whether the moved piece itself gives check.
func checks(p *minishogi.Position, m minishogi.Move) bool {
	us := p.ToMove()
	return minishogi.Attacks(minishogi.MakePiece(us, moved(p, m)), m.To(), p.Occupied()).Has(p.King(us.Other()))
}

func (k *picker) takeBest() int32 {
	rest := k.ranked[k.at:k.end]
	k.at++
	// Carrying the best along needs no branch that depends on the ranks.
	best := rest[0]
	for i, r := range rest[1:] {
		rest[i+1], best = min(r, best), max(r, best)
	}
	return best
}

func (k *picker) add(m minishogi.Move, rank int) {
	k.ranked[k.end] = int32(rank)<<moveBits | int32(m)
	k.end++
}

// materialRank is the history count that a point of material is worth.
const materialRank = 16

func (w *worker) rankCaptures(n *node) {
	p := n.position
	for _, m := range p.Captures(w.buffer[:0]) {
		taker := min(swing[p.At(m.From()).Kind()], swing[minishogi.Dragon])
		n.add(m, int(materialRank*gain(p, m)-taker)+int(*w.captureCount(n, m)))
	}
}

// rankQuiets goes by history, and favours safe checks over moves that hang a piece.
func (w *worker) rankQuiets(n *node) {
	p, c := n.position, &n.control
	us := p.ToMove() & 1
	king, occupied := p.King(us^1), p.Occupied()
	// A piece that moves no longer guards its destination.
	unsafe := [2]minishogi.Bitboard{c.Twice[us^1] | c.Once[us^1]&^c.Twice[us], c.Twice[us^1] | c.Once[us^1]&^c.Once[us]}
	var hanging, checking minishogi.Bitboard
	var run action
	attacked := c.Once[us^1]
	counts, replies, followUps := &w.quiets[us], &w.replies[n.last], &w.replies[n.lastOwn]
	origin := ^minishogi.NoMove
	for _, m := range p.Quiets(w.buffer[:0]) {
		// Moves come in runs that differ only in their destinations.
		if o := m - minishogi.Move(m.To()); o != origin {
			origin, run, hanging = o, actionOf(p, o), unsafe[0]
			if m.IsDrop() {
				hanging = unsafe[1]
			}
			checking = minishogi.Attacks(minishogi.MakePiece(us^1, moved(p, m)), king, occupied) &^ hanging
		}
		to := m.To()
		a := run + action(to)
		merit := int(counts[threats(attacked, m)][m%2048]) + int(replies[a]) + int(followUps[a])
		n.add(m, merit+w.CheckRank*int(checking>>to&1)-w.HangingRank*int(hanging>>to&1))
	}
}
