package proof

import (
	"flag"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/solver/fight"
	"github.com/kishi/kishi/internal/baduk/solver/guide"
)

var arenas = flag.Int("arenas", 100, "random arenas to check against brute force")

// graph is every position that can be reached from some, with no pruning, no static
// life or death but capture and connection, and passes for both sides.
type graph struct {
	arena     *fight.Arena
	index     map[fight.Position]int
	positions []fight.Position
	parents   [][]int
	proverWon []bool
	safe      map[fight.Position]bool
}

const maxPositions = 40_000

// bruteForce solves by working back from the ends, so that whatever is left, endless
// play included, is lost by the prover. It returns nil if there are too many positions.
func bruteForce(a *fight.Arena, root fight.Position) *graph {
	g := &graph{arena: a, index: map[fight.Position]int{}, safe: map[fight.Position]bool{}}
	prover := root.Level.Prover()
	var open, queue []int // open counts the moves not yet known to lose
	g.add(root)
	for i := 0; i < len(g.positions); i++ {
		open = append(open, 0)
		if len(g.positions) > maxPositions {
			return nil
		}
		p := g.positions[i]
		if p.Target == 0 || g.connected(p) || prover == fight.Defender && g.uncapturable(p) {
			g.proverWon[i] = (p.Target == 0) == (prover == fight.Attacker)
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

func (g *graph) add(p fight.Position) int {
	i, known := g.index[p]
	if !known {
		i, g.index[p] = len(g.positions), len(g.positions)
		g.positions = append(g.positions, p)
		g.parents = append(g.parents, nil)
		g.proverWon = append(g.proverWon, false)
	}
	return i
}

func (g *graph) moves(p fight.Position) (all []fight.Position) {
	for c := range fight.Pass + 1 {
		var next fight.Position
		if (c == fight.Pass || g.arena.Empty(&p).Has(c)) && g.arena.Play(&p, c, &next) {
			all = append(all, next)
		}
	}
	return all
}

func (g *graph) connected(p fight.Position) bool {
	return g.arena.Flood(p.Target, p.Stones[fight.Defender])&g.arena.Anchor[fight.Defender] != 0
}

// uncapturable reports whether the target outlasts any run of the attacker's moves.
func (g *graph) uncapturable(p fight.Position) bool {
	p.Turn, p.Ko = fight.Attacker, fight.Pass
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

func (g *graph) moverWins(p fight.Position) bool {
	return g.proverWon[g.index[p]] == (p.Turn == p.Level.Prover())
}

// randomArena returns a few points in a corner, on a side or in the middle of a small
// board. Around them are mostly the attacker's stones, and sometimes a friend or an exit.
func randomArena(rng *rand.Rand) *fight.Arena {
	for {
		l := fight.Layout{}
		l.Board, _ = baduk.NewBoard(8, 7)
		left, bottom := rng.IntN(2), rng.IntN(6)/5
		width, height := 3+rng.IntN(4), 3+rng.IntN(2)
		empty := 0
		ragged := 0.2 * rng.Float64()
		solid := 0.6 + 0.4*rng.Float64()
		for p := range l.Board.Points() {
			x, y := p.XY()
			x, y = x-left, y-bottom
			color, rim := baduk.White, x == width-1 || y == height-1 || x == 0 && left > 0 || y == 0 && bottom > 0
			switch luck := rng.Float64(); {
			case x < 0 || y < 0 || x >= width || y >= height || rim && rng.Float64() < ragged:
				if luck < 0.01 {
					color = baduk.Black
				}
				l.Board.Set(p, color)
				continue
			case luck < 0.25 || rim && luck < solid:
				color = baduk.Black
				if len(l.Target) == 0 || rng.IntN(4) == 0 {
					l.Target = append(l.Target, p)
				}
			case luck < 0.78 || rim:
				color, empty = baduk.Empty, empty+1
				if rim && rng.IntN(8) == 0 {
					l.Exits = append(l.Exits, p)
				}
			}
			l.Board.Set(p, color)
			l.Region = append(l.Region, p)
		}
		_, err := baduk.NewGame(baduk.Setup{Board: withAir(l), First: baduk.Black})
		if err == nil && len(l.Target) > 0 && empty >= 4 && empty <= 8 {
			a, _ := fight.NewArena(l)
			return a
		}
	}
}

// tinyBoard returns a whole board with no safe stone, on which play often goes round in circles.
func tinyBoard(rng *rand.Rand) *fight.Arena {
	for {
		l := fight.Layout{}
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
			a, _ := fight.NewArena(l)
			return a
		}
	}
}

// withAir returns the board with a liberty for the wall.
func withAir(l fight.Layout) baduk.Board {
	board := l.Board
	for y := range 7 {
		board.Set(baduk.Pt(7, y), baduk.Empty)
	}
	return board
}

func show(a *fight.Arena, p fight.Position) string {
	var text strings.Builder
	for point := range a.Layout.Board.Points() {
		c, symbol := a.Cell(point), " xo"[a.Layout.Board.At(point)]
		switch {
		case p.Target.Has(c):
			symbol = 'T'
		case p.Stones[fight.Defender].Has(c):
			symbol = 'X'
		case p.Stones[fight.Attacker].Has(c):
			symbol = 'O'
		case a.Exits.Has(c):
			symbol = '+'
		case c != fight.Pass:
			symbol = '.'
		}
		if x, _ := point.XY(); x == 0 {
			text.WriteByte('\n')
		}
		text.Write([]byte{symbol, ' '})
	}
	return text.String()
}

// One prover answers many positions of each arena, so a result that was stored
// although it held only on one path would show.
func TestAgainstBruteForce(t *testing.T) {
	count := *arenas
	if testing.Short() {
		count /= 10
	}
	checked, outcomes := 0, map[[2]int]int{}
	for seed := range uint64(count) {
		rng := rand.New(rand.NewPCG(seed, 0))
		a := randomArena(rng)
		if seed%5 == 4 {
			a = tinyBoard(rng)
		}
		prover := New(a, Config{Guide: guide.Default(), Threads: 1})
		for level := range fight.Levels {
			g := bruteForce(a, a.Start(fight.Side(seed%2)).At(level))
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
					t.Fatalf("arena %d: got %+v for %+v%s", seed, got, p, show(a, p))
				}
				var next fight.Position
				if got.Wins && got.Move != fight.Pass && (!a.Play(&p, got.Move, &next) || g.moverWins(next)) {
					t.Fatalf("arena %d: %v does not win %+v%s", seed, a.Point(got.Move), p, show(a, p))
				}
				checked++
				if got.Wins {
					outcomes[[2]int{int(level), int(p.Turn)}]++
				}
			}
		}
	}
	t.Logf("%d positions agree; wins by level and side: %v", checked, outcomes)
	if len(outcomes) < 2*int(fight.Levels) {
		t.Error("the positions are too much alike")
	}
}
