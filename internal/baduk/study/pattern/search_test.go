package pattern_test

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/study/pattern"
	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/records/library"
	"github.com/kishi/kishi/internal/records/record"
	"github.com/kishi/kishi/internal/tools/librarytest"
)

// The brute force shares nothing with the search. It plays each record with the rules, turns
// the boards instead of the pattern, and compares letters.

// moment is a position of a game, with the move that made it, if one did.
type moment struct {
	rows        []string
	moves, node int
	mover       game.Side
	played      string // rows with "!" where the move put a stone, and "-" elsewhere
}

type replayed struct {
	id      int64
	winner  int
	year    int
	player  string
	moments []moment
}

func playThrough(k library.Entry) replayed {
	g := replayed{
		id:     k.ID,
		winner: library.Winner(k.Record),
		year:   library.Day(k.Info().Date) / 10000,
		player: k.Info().Players[0],
	}
	c := k.Cursor()
	look := func(node int) moment {
		board, _, _ := strings.Cut(c.State().Position(), " ")
		rows := strings.Split(strings.ToUpper(board), "/")
		return moment{rows: rows, moves: c.Moves(), node: node, mover: game.Nobody}
	}
	g.moments = []moment{look(0)}
	for node, n := range k.MainPath() {
		setup, play := record.SplitMove(n)
		_ = c.Enter(setup)
		before := g.moments[len(g.moments)-1]
		if now := look(node); !slices.Equal(now.rows, before.rows) {
			if len(g.moments) == 1 && !strings.ContainsAny(strings.Join(before.rows, ""), "XO") {
				g.moments = nil
			}
			g.moments, before = append(g.moments, now), now
		}
		if m, ok := k.Move(n); ok {
			_ = c.Enter(play)
			now := look(node)
			width := len(before.rows[0])
			height := len(before.rows)
			marks := []byte(strings.Repeat(strings.Repeat("-", width)+"/", height))
			if p, _ := baduk.ParsePoint(m.Text); p != baduk.Pass {
				if x, y := p.XY(); before.rows[height-1-y][x] == '.' {
					marks[(height-1-y)*(width+1)+x] = '!'
				}
			}
			now.mover, now.played = m.Side, string(marks)
			g.moments = append(g.moments, now)
		}
	}
	return g
}

var accepts = map[byte]string{'X': "X", 'O': "O", '.': ".", 'x': "X.", 'o': "O.", '*': "XO."}

// spot is a pattern laid on a board: the column and row of each of its cells.
type spot struct {
	points [][2]int
	wants  []string
	swap   int
}

func spots(p pattern.Pattern, width, height int, swap bool) (all []spot) {
	seen := map[string]bool{}
	images := 8
	if swap {
		images = 16
	}
	for i := range images {
		w, h := width, height
		if i&4 != 0 {
			w, h = h, w
		}
		for n := range w * h {
			left, top := n%w, n/w
			right, bottom := w-left-p.Width, h-top-p.Height
			offSide := p.Edges&pattern.Left != 0 && left > 0 || p.Edges&pattern.Right != 0 && right > 0
			offEnd := p.Edges&pattern.Top != 0 && top > 0 || p.Edges&pattern.Bottom != 0 && bottom > 0
			if min(right, bottom) < 0 || offSide || offEnd {
				continue
			}
			s, demands := spot{swap: i / 8}, map[[2]int]string{}
			for cell := range p.Cells {
				x, y := left+cell%p.Width, top+cell/p.Width
				if i&1 != 0 {
					x = w - 1 - x
				}
				if i&2 != 0 {
					y = h - 1 - y
				}
				if i&4 != 0 {
					x, y = y, x
				}
				letter := p.Cells[cell]
				if s.swap == 1 {
					letter = "OX.ox*"[strings.IndexByte("XO.xo*", letter)]
				}
				s.points = append(s.points, [2]int{x, y})
				s.wants = append(s.wants, accepts[letter])
				demands[[2]int{x, y}] = accepts[letter]
			}
			if key := fmt.Sprint(demands); !seen[key] {
				seen[key], all = true, append(all, s)
			}
		}
	}
	return all
}

func (s spot) holds(m moment) bool {
	for i, p := range s.points {
		if strings.IndexByte(s.wants[i], m.rows[p[1]][p[0]]) < 0 {
			return false
		}
	}
	return true
}

// sequel returns the cell of the next move in the spot, or -1, with its mover, and whether a move elsewhere came first.
func (s spot) sequel(after []moment) (cell int, mover game.Side, elsewhere bool) {
	for _, m := range after {
		if m.mover != game.Nobody {
			isMove := func(p [2]int) bool { return m.played[p[1]*(len(m.rows[0])+1)+p[0]] == '!' }
			if cell := slices.IndexFunc(s.points, isMove); cell >= 0 {
				return cell, m.mover, elsewhere
			}
			elsewhere = true
		}
		if !s.holds(m) {
			break
		}
	}
	return -1, game.Nobody, elsewhere
}

// summary is the part of a result that does not depend on which of two equal images was found.
type summary struct {
	Games, Hits, Searched, Elsewhere, Decided int
	Moves                                     map[string][4]int
	Years                                     map[int]int
	First                                     map[int64][2]int
}

func bruteForce(games []replayed, p pattern.Pattern, q *pattern.Query, scope library.Scope) summary {
	sum := summary{Moves: map[string][4]int{}, Years: map[int]int{}, First: map[int64][2]int{}}
	laid := map[[2]int][]spot{}
	for _, g := range games {
		size := [2]int{len(g.moments[0].rows[0]), len(g.moments[0].rows)}
		if laid[size] == nil {
			laid[size] = spots(p, size[0], size[1], pattern.OptionsOf(q).Swap)
		}
		if len(laid[size]) == 0 || !strings.Contains(g.player, scope.Filter.Black) {
			continue
		}
		sum.Searched++
		first := len(g.moments)
		for _, s := range laid[size] {
			at := slices.IndexFunc(g.moments, func(m moment) bool {
				return m.moves >= scope.FirstMove && m.moves <= scope.Last() && s.holds(m)
			})
			if at < 0 {
				continue
			}
			cell, mover, elsewhere := s.sequel(g.moments[at+1:])
			var move library.Continuation
			if cell >= 0 {
				move = q.Moves()[q.Slot(cell, mover^game.Side(s.swap))]
			}
			if pattern.OptionsOf(q).OnlyNext && (cell < 0 || move.Side != pattern.OptionsOf(q).Next) {
				continue
			}
			count := func(is bool) int {
				if is {
					return 1
				}
				return 0
			}
			sum.Hits++
			sum.Elsewhere += count(elsewhere)
			sum.Decided += count(g.winner == 0 || g.winner == 1)
			first = min(first, at)
			if name := fmt.Sprint(move.Side, move.Move); cell >= 0 {
				was := sum.Moves[name]
				sum.Moves[name] = [4]int{
					was[0] + 1,
					was[1] + count(g.winner == int(mover)),
					was[2] + count(g.winner == int(mover.Other())),
					was[3] + count(elsewhere),
				}
			}
		}
		if first < len(g.moments) {
			sum.Games++
			sum.Years[g.year]++
			sum.First[g.id] = [2]int{g.moments[first].moves, g.moments[first].node}
		}
	}
	return sum
}

func summarise(r *library.Result) summary {
	sum := summary{
		Games:     r.Games,
		Hits:      r.Hits,
		Searched:  r.Searched,
		Elsewhere: r.Elsewhere,
		Decided:   r.BlackWins + r.WhiteWins,
		Moves:     map[string][4]int{},
		Years:     map[int]int{},
		First:     map[int64][2]int{},
	}
	for _, c := range r.Continuations {
		sum.Moves[fmt.Sprint(c.Side, c.Move)] = [4]int{c.Count, c.Wins, c.Losses, c.Later}
	}
	for _, y := range r.Years {
		if y.Games > 0 {
			sum.Years[y.Year] = y.Games
		}
	}
	for _, m := range r.Matches {
		sum.First[m.ID] = [2]int{m.Move, m.Node}
	}
	return sum
}

// randomPattern cuts one out of a game, so that it is mostly found, and blurs it.
func randomPattern(random *rand.Rand, games []replayed) pattern.Pattern {
	moments := games[random.IntN(len(games))].moments
	rows := moments[random.IntN(len(moments))].rows
	edges := []pattern.Edges{
		pattern.Anywhere,
		pattern.Anywhere,
		pattern.Side,
		pattern.Corner,
		pattern.Board,
		pattern.Edges(random.IntN(16)),
	}
	p := pattern.Pattern{
		Width:  1 + random.IntN(min(4, len(rows[0]))),
		Height: 1 + random.IntN(min(4, len(rows))),
		Edges:  edges[random.IntN(6)],
	}
	if p.Edges == pattern.Board {
		p.Width, p.Height = len(rows[0]), len(rows)
	}
	blur := random.IntN(3)
	for _, row := range rows[:p.Height] {
		for _, letter := range row[:p.Width] {
			if random.IntN(6) < blur {
				letter = rune("xo*"[random.IntN(3)])
			}
			p.Cells += string(letter)
		}
	}
	return p
}

func TestSearchEqualsBruteForce(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	l := librarytest.Open(t, t.TempDir(), pattern.Index{})
	for range 2 { // the second lot joins the segments of the first
		var texts []string
		for i := range 70 {
			size := [][2]int{{5, 5}, {5, 5}, {5, 5}, {4, 6}, {6, 4}, {9, 9}}[i%6]
			moves := random.IntN([]int{8, 60, 60, 60, 220}[i%5])
			texts = append(texts, librarytest.RandomGo(random, size[0], size[1], moves, random.IntN(2) == 0))
		}
		librarytest.Add(t, l, texts...)
	}
	if removed, err := l.Remove(library.Filter{IDs: []int64{1, 7, 40}}); removed != 3 || err != nil {
		t.Fatal(removed, err)
	}
	var games []replayed
	collect := func(k library.Entry) error {
		games = append(games, playThrough(k))
		return nil
	}
	if err := l.Records(library.Filter{}, collect); err != nil {
		t.Fatal(err)
	}
	defer func(had bool) { *pattern.HasAVX2 = had }(*pattern.HasAVX2)
	rounds := 300
	found := 0
	fast := *pattern.HasAVX2
	if testing.Short() {
		rounds = 24
	}
	for i := range rounds {
		*pattern.HasAVX2 = fast && i%2 == 0
		p := randomPattern(random, games)
		scope := library.Scope{Filter: library.Filter{Game: "go"}, Limit: len(games)}
		q := pattern.Search(p, pattern.Options{
			Swap:     random.IntN(3) > 0,
			Next:     game.Side(random.IntN(2)),
			OnlyNext: random.IntN(4) == 0,
			TopLeft:  baduk.Pt(0, 18),
		})
		if random.IntN(4) == 0 {
			scope.FirstMove = random.IntN(20)
		}
		if random.IntN(4) == 0 {
			scope.LastMove = new(scope.FirstMove + random.IntN(30))
		}
		if random.IntN(4) == 0 {
			scope.Filter.Black = fmt.Sprint(random.IntN(3))
		}
		r, err := l.Search(t.Context(), q, scope)
		if err != nil {
			t.Fatal(err)
		}
		if got, want := summarise(r), bruteForce(games, p, q, scope); !reflect.DeepEqual(got, want) {
			t.Fatalf("%+v with %+v in %+v:\n got %+v\nwant %+v", p, pattern.OptionsOf(q), scope, got, want)
		}
		found += min(r.Hits, 1)

		// A page is a part of the whole list.
		scope.Offset, scope.Limit = 1, 2
		page, err := l.Search(t.Context(), q, scope)
		if err != nil || !reflect.DeepEqual(page.Matches, r.Matches[min(1, r.Games):min(3, r.Games)]) {
			t.Fatalf("%+v: the page is %+v, %v", p, page.Matches, err)
		}
	}
	if found < rounds/2 {
		t.Errorf("only %d of %d patterns were found", found, rounds)
	}
}

func TestContinuationsAreNamedAndMerged(t *testing.T) {
	l := librarytest.Open(t, t.TempDir(), pattern.Index{})
	librarytest.Add(t, l,
		"(;RE[W+R];B[dd];W[fc])",
		"(;RE[W+R];B[pp];W[qn];B[jj])",       // the same approach in another corner, from the other side
		"(;RE[W+R];B[jj];W[dp];B[kk];W[fq])", // White's corner, which White encloses after Black plays away
	)
	p, _ := pattern.Parse("......./......./......./...X.../......./......./.......", pattern.Corner)
	q := pattern.Search(p, pattern.Options{Swap: true, TopLeft: baduk.Pt(0, 18)})
	r, err := l.Search(t.Context(), q, library.Scope{Filter: library.Filter{Game: "go"}, Limit: 1})
	want := []library.Continuation{
		{Move: "F17", Side: game.White, Also: []string{"C14"}, Count: 2, Wins: 2, WinRate: new(1.0)},
		{Move: "F17", Side: game.Black, Also: []string{"C14"}, Count: 1, Wins: 1, WinRate: new(1.0), Later: 1},
	}
	if err != nil {
		t.Fatal(err)
	}
	if !reflect.DeepEqual(r.Continuations, want) || r.BlackWins != 1 || r.WhiteWins != 2 || r.Elsewhere != 1 {
		t.Errorf("got %+v, %v", r, err)
	}
	wantPlace := library.Place{Move: 2, Node: 2, Corners: []string{"A7", "G1"}, Swapped: true}
	if !reflect.DeepEqual(r.Matches[0].Place, wantPlace) {
		t.Errorf("the last game's hit is %+v", r.Matches[0].Place)
	}
}
