package dfpn

import (
	"flag"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/solver/guide"
	"github.com/kishi/kishi/internal/baduk/solver/localboard"
)

var boards = flag.Int("boards", 100, "random boards to check against brute force")

// graph is every position that can be reached from some, with no pruning, no static
// life or death but capture and connection, and passes for both sides.
type graph struct {
	local     *localboard.Board
	index     map[localboard.Position]int
	positions []localboard.Position
	parents   [][]int
	proverWon []bool
	safe      map[localboard.Position]bool
}

const maxPositions = 40_000

// bruteForce solves by working back from the ends, so that whatever is left, endless
// play included, is lost by the side that must finish. It returns nil if there are too many positions.
func bruteForce(lb *localboard.Board, root localboard.Position) *graph {
	g := &graph{local: lb, index: map[localboard.Position]int{}, safe: map[localboard.Position]bool{}}
	prover := root.SideToFinish()
	var open, queue []int // open counts the moves not yet known to lose
	g.add(root)
	for i := 0; i < len(g.positions); i++ {
		open = append(open, 0)
		if len(g.positions) > maxPositions {
			return nil
		}
		p := g.positions[i]
		if p.Target == 0 || g.reached(p) {
			g.proverWon[i] = (p.Target == 0) == (prover == localboard.Attacker)
			if g.proverWon[i] {
				queue = append(queue, i)
			}
			continue
		}
		for _, next := range g.moves(p) {
			j := g.add(next)
			g.parents[j] = append(g.parents[j], i)
			open[i]++
		}
	}
	for ; len(queue) > 0; queue = queue[1:] {
		for _, i := range g.parents[queue[0]] {
			open[i]--
			if !g.proverWon[i] && (open[i] == 0 || g.positions[i].Turn == prover) {
				g.proverWon[i], queue = true, append(queue, i)
			}
		}
	}
	return g
}

func (g *graph) add(p localboard.Position) int {
	i, known := g.index[p]
	if !known {
		i, g.index[p] = len(g.positions), len(g.positions)
		g.positions = append(g.positions, p)
		g.parents = append(g.parents, nil)
		g.proverWon = append(g.proverWon, false)
	}
	return i
}

func (g *graph) moves(p localboard.Position) (all []localboard.Position) {
	for c := range localboard.Pass + 1 {
		var next localboard.Position
		if (c == localboard.Pass || g.local.Empty(&p).Has(c)) && g.local.Play(&p, c, &next) {
			all = append(all, next)
		}
	}
	return all
}

// reached reports whether the defender has won.
func (g *graph) reached(p localboard.Position) bool {
	lb := g.local
	joined := lb.Flood(p.Target, p.Stones[localboard.Defender])&lb.Finish != 0
	liberties := 0 // the most that a chain of the target has
	for left := p.Target; left != 0; left &= left - 1 {
		chain := lb.Flood(left.First().Bit(), p.Stones[localboard.Defender])
		liberties = max(liberties, (lb.Adjacent(chain) & lb.Empty(&p)).Len())
	}
	switch lb.Layout.Aim {
	case localboard.Race:
		return lb.Prey&^p.Stones[localboard.Attacker] != 0 && liberties > 1 || joined && !p.Eyes
	case localboard.Connection:
		return joined
	case localboard.Flight:
		joined = joined || liberties >= lb.EscapeLiberties
	}
	return joined || p.Eyes && g.uncapturable(p)
}

// uncapturable reports whether the target outlasts any run of the attacker's moves.
func (g *graph) uncapturable(p localboard.Position) bool {
	p.Turn, p.Ko = localboard.Attacker, localboard.Pass
	safe, known := g.safe[p]
	if known || p.Target == 0 {
		return safe
	}
	moves := g.moves(p)
	safe = true
	for _, next := range moves[:len(moves)-1] {
		safe = safe && g.uncapturable(next)
	}
	g.safe[p] = safe
	return safe
}

func (g *graph) moverWins(p localboard.Position) bool {
	return g.proverWon[g.index[p]] == (p.Turn == p.SideToFinish())
}

// randomBoard returns a few points in a corner, on a side or in the middle of a small
// board. Around them are mostly the attacker's stones, and sometimes a friend or an exit.
func randomBoard(rng *rand.Rand) *localboard.Board {
	for {
		l := localboard.Layout{}
		l.Board, _ = baduk.NewBoard(8, 7)
		left, bottom := rng.IntN(2), rng.IntN(6)/5
		width, height := 3+rng.IntN(4), 3+rng.IntN(2)
		empty := 0
		ragged := 0.2 * rng.Float64()
		solid := 0.6 + 0.4*rng.Float64()
		for p := range l.Board.Points() {
			x, y := p.XY()
			x, y = x-left, y-bottom
			color, border := baduk.White, x == width-1 || y == height-1 || x == 0 && left > 0 || y == 0 && bottom > 0
			switch luck := rng.Float64(); {
			case x < 0 || y < 0 || x >= width || y >= height || border && rng.Float64() < ragged:
				if luck < 0.01 {
					color = baduk.Black
				}
				l.Board.Set(p, color)
				continue
			case luck < 0.25 || border && luck < solid:
				color = baduk.Black
				if len(l.Target) == 0 || rng.IntN(4) == 0 {
					l.Target = append(l.Target, p)
				}
			case luck < 0.78 || border:
				color, empty = baduk.Empty, empty+1
				if border && rng.IntN(8) == 0 {
					l.Exits = append(l.Exits, p)
				}
			}
			l.Board.Set(p, color)
			l.Region = append(l.Region, p)
		}
		_, err := baduk.NewGame(baduk.Setup{Board: withAir(l), First: baduk.Black})
		if err == nil && len(l.Target) > 0 && empty >= 4 && empty <= 8 {
			lb, _ := localboard.New(l)
			return lb
		}
	}
}

// tinyBoard returns a whole board with no safe stone, on which play often goes round in circles.
func tinyBoard(rng *rand.Rand) *localboard.Board {
	for {
		l := localboard.Layout{}
		size := [][2]int{{3, 2}, {4, 2}, {3, 3}}[rng.IntN(3)]
		l.Board, _ = baduk.NewBoard(size[0], size[1])
		for p := range l.Board.Points() {
			l.Board.Set(p, baduk.Color(rng.IntN(3)))
			l.Region = append(l.Region, p)
			if l.Board.At(p) == baduk.Black {
				l.Target = append(l.Target, p)
			}
		}
		if _, err := baduk.NewGame(baduk.Setup{Board: l.Board, First: baduk.Black}); err == nil && len(l.Target) > 0 {
			lb, _ := localboard.New(l)
			return lb
		}
	}
}

// withAim returns a board on which a chain of the attacker's is to be captured, or an exit or liberties to be reached.
func withAim(lb *localboard.Board, aim localboard.Aim) *localboard.Board {
	l := lb.Layout
	if aim == localboard.Flight {
		l.Aim = aim
	}
	for _, p := range l.Region {
		if aim == localboard.Race && l.Board.At(p) == baduk.White && len(l.Board.Chain(p)) < 6 {
			l.Aim, l.Other = aim, l.Board.Chain(p)
		}
		if aim == localboard.Connection && l.Board.At(p) == baduk.Empty && len(l.Exits) < 2 {
			l.Aim, l.Exits = aim, append(l.Exits, p)
		}
	}
	lb, _ = localboard.New(l)
	return lb
}

// withAir returns the board with a liberty for the wall.
func withAir(l localboard.Layout) baduk.Board {
	board := l.Board
	for y := range 7 {
		board.Set(baduk.Pt(7, y), baduk.Empty)
	}
	return board
}

func show(lb *localboard.Board, p localboard.Position) string {
	var text strings.Builder
	for point := range lb.Layout.Board.Points() {
		c, symbol := lb.Cell(point), " xo"[lb.Layout.Board.At(point)]
		switch {
		case p.Target.Has(c):
			symbol = 'T'
		case p.Stones[localboard.Defender].Has(c):
			symbol = 'X'
		case p.Stones[localboard.Attacker].Has(c):
			symbol = 'O'
		case lb.Exits.Has(c):
			symbol = '+'
		case c != localboard.Pass:
			symbol = '.'
		}
		if x, _ := point.XY(); x == 0 {
			text.WriteByte('\n')
		}
		text.Write([]byte{symbol, ' '})
	}
	return text.String()
}

// One prover answers many positions of each local board, so a result that was stored
// although it held only on one path would show.
func TestAgainstBruteForce(t *testing.T) {
	count := *boards
	if testing.Short() {
		count /= 10
	}
	checked, outcomes := 0, map[[2]int]int{}
	for seed := range uint64(count) {
		rng := rand.New(rand.NewPCG(seed, 0))
		lb := randomBoard(rng)
		if seed%5 == 4 {
			lb = tinyBoard(rng)
		}
		if seed%4 == 3 {
			lb = withAim(lb, localboard.Connection+localboard.Aim(seed/4%3))
		}
		pool := NewPool(Config{Guide: guide.Default(), Bytes: 4 << 20})
		t.Cleanup(pool.Close)
		prover := pool.Prover(lb)
		for objective := range localboard.Objectives {
			g := bruteForce(lb, lb.Start(localboard.Side(seed%2)).At(objective))
			if g == nil {
				break
			}
			for i := range min(len(g.positions), 600) {
				if i >= 100 {
					i = rng.IntN(len(g.positions))
				}
				p := g.positions[i]
				got := prover.Prove(t.Context(), p, 1_000_000)
				if !got.Solved || got.Wins != g.moverWins(p) {
					t.Fatalf("arena %d: got %+v for %+v%s", seed, got, p, show(lb, p))
				}
				var next localboard.Position
				if got.Wins && got.Move != localboard.Pass && (!lb.Play(&p, got.Move, &next) || g.moverWins(next)) {
					t.Fatalf("arena %d: %v does not win %+v%s", seed, lb.Point(got.Move), p, show(lb, p))
				}
				checked++
				if got.Wins {
					outcomes[[2]int{int(objective), int(p.Turn)}]++
				}
			}
		}
	}
	t.Logf("%d positions agree; wins by level and side: %v", checked, outcomes)
	if len(outcomes) < 2*int(localboard.Objectives) {
		t.Error("the positions are too much alike")
	}
}
