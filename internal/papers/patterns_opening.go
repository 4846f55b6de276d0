package papers

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/corpus"
	"github.com/kishi/kishi/internal/baduk/engine/flatmc"
	"github.com/kishi/kishi/internal/baduk/engine/influence"
	"github.com/kishi/kishi/internal/baduk/engine/patternbook"
	"github.com/kishi/kishi/internal/baduk/gogame"
	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/play/level"
	"github.com/kishi/kishi/internal/system/plot"
)

func init() {
	register(Experiment{
		Name:       "patterns-opening",
		Paper:      patternPaper + ", 3",
		run:        runOpenings,
		noPlayouts: true,
		Summary:    "the book's matches in the opening, by influence function, by opponent and by first move",
		Needs:      "records of professional Go on 9x9",
		Source:     gamesSource,
		takes:      isSmallGame,
	})
}

const (
	smallBoard = 9
	tengen     = "5-5"
)

// openingPairing is the paper's player, with its search for when the book has no
// match, and an opponent. Each is one of Kishi's levels, or plainMonteCarlo.
type openingPairing struct {
	name             string
	label            string // in the chart
	onMiss, opponent int
}

const plainMonteCarlo = 0

var openingPairings = []openingPairing{
	{"level 9", "level 9", 9, 9},
	{"level 6", "level 6", 6, 6},
	{"level 3", "level 3", 3, 3},
	// This is nearest to the paper's test, of a Monte Carlo program against sound openings.
	{"level 9, with Monte Carlo on a miss", "level 9, Monte Carlo", plainMonteCarlo, 9},
}

// matchCount is some positions, and those of them in which the book had a legal reply.
type matchCount struct {
	Moves   int `json:"moves"`
	Matched int `json:"matched"`
}

type openingGame struct {
	First   string     `json:"first"` // by its lines, as "3-4"
	Opening matchCount `json:"opening"`
	Middle  matchCount `json:"middle,omitzero"`
}

// countFor returns the count that a move of some number belongs to, or nil.
func (g *openingGame) countFor(number int) *matchCount {
	switch {
	case openingFrom <= number && number <= openingTo:
		return &g.Opening
	case middleFrom <= number && number <= middleTo:
		return &g.Middle
	}
	return nil
}

// openingUnit is all the masters' games under a marking, or one game of a pairing.
type openingUnit struct {
	Marking string        `json:"marking,omitempty"`
	Pairing string        `json:"pairing,omitempty"`
	Games   []openingGame `json:"games"`
}

// isSmallGame reports whether a record is a game on 9x9 that Black begins on the empty board.
func isSmallGame(g *corpus.Game) bool {
	empty, _ := baduk.NewBoard(smallBoard, smallBoard) // the size is valid
	return g.Start == empty && len(g.Moves) > 0 && g.Moves[0].Color == baduk.Black && g.Moves[0].Point != baduk.Pass
}

func firstMoveName(g *corpus.Game) string {
	x, y := g.Moves[0].Point.XY()
	x, y = min(x+1, smallBoard-x), min(y+1, smallBoard-y)
	return fmt.Sprintf("%d-%d", min(x, y), max(x, y))
}

func runOpenings(ctx context.Context, s *session) (*Report, error) {
	games, _, err := s.games(ctx, 0)
	if err != nil {
		return nil, err
	}
	games = chosen(games, isSmallGame)
	if len(games) == 0 && !s.ReportOnly {
		return nil, errors.New("none of the records is a game on 9x9 with no handicap")
	}
	var miner patternbook.Miner
	for _, g := range games {
		miner.Add(g)
	}
	book := miner.Book(1)

	work := func(ctx context.Context, unit int, random *rand.Rand) (openingUnit, error) {
		if unit < len(markings) {
			m := markings[unit]
			patterns := m.mine(ctx, games)
			tested := column(games, func(g *corpus.Game) openingGame { return m.test(patterns, g) })
			return openingUnit{Marking: m.name, Games: tested}, nil
		}
		unit -= len(markings)
		pairing := openingPairings[unit%len(openingPairings)]
		bookSide := baduk.Black + baduk.Color(unit/len(openingPairings)%2)
		played, err := pairing.play(ctx, book, bookSide, games[random.IntN(len(games))], random)
		return openingUnit{Pairing: pairing.name, Games: []openingGame{played}}, err
	}
	data := identify(games)
	results, err := collect(ctx, s, &data, len(markings)+len(openingPairings)*s.scale(s.Samples, 200, 2000), work)
	if err != nil {
		return nil, err
	}
	return reportOpenings(results), nil
}

// play plays an opening from the first move of a master's game, and counts the matches on the book's turns.
func (p openingPairing) play(
	ctx context.Context, book *patternbook.Book, bookSide baduk.Color, master *corpus.Game, random *rand.Rand,
) (openingGame, error) {
	result := openingGame{First: firstMoveName(master)}
	g := newGoGame(smallBoard, usualKomi, random)
	g.play(master.Moves[0].Point)
	for g.played < openingTo && g.inProgress(ctx) {
		searcher := p.opponent
		if g.game.ToMove() == bookSide {
			result.Opening.Moves++
			if replies := book.Replies(g.game, bookSide); len(replies) > 0 {
				result.Opening.Matched++
				g.play(replies[0].Point)
				continue
			}
			searcher = p.onMiss
		}
		if searcher == plainMonteCarlo {
			g.move(ctx, influence.None, flatmc.PaperPlayouts)
		} else if err := g.moveAtLevel(ctx, searcher); err != nil {
			return result, err
		}
	}
	return result, nil
}

// moveAtLevel plays the move of one of Kishi's levels.
func (g *goGame) moveAtLevel(ctx context.Context, n int) error {
	setup := game.Setup{"size": fmt.Sprint(smallBoard), "komi": fmt.Sprint(g.komi), "rules": "chinese"}
	state, err := gogame.Game{}.Start(setup)
	if err != nil {
		return err
	}
	moves := column(g.game.Moves(), func(m baduk.Move) string { return m.Point.String() })
	if err := game.PlayAll(state, moves); err != nil {
		return err
	}
	engine, err := level.New(gogame.Game{}, n, game.EngineOptions{Threads: 1, Seed: g.random.Uint64()})
	if err != nil {
		return err
	}
	found, err := engine.Search(ctx, state, game.Limits{}, nil)
	if err != nil {
		return err
	}
	move, err := baduk.ParsePoint(found.Best)
	if err == nil {
		g.play(move)
	}
	return err
}

func openingRate(games []openingGame) Estimate {
	return matchRate(column(games, func(g openingGame) matchCount { return g.Opening }))
}

func matchRate(counts []matchCount) Estimate {
	counts = chosen(counts, func(c matchCount) bool { return c.Moves > 0 })
	matched := column(counts, func(c matchCount) float64 { return float64(c.Matched) })
	return ratio(matched, column(counts, func(c matchCount) float64 { return float64(c.Moves) }))
}

func reportOpenings(results []openingUnit) *Report {
	r := new(Report)
	var masters []openingGame
	byMarking := openingChart("In masters' games, by influence function")
	byPairing := map[string][]openingGame{}
	for _, u := range results {
		if u.Pairing != "" {
			byPairing[u.Pairing] = append(byPairing[u.Pairing], u.Games...)
			continue
		}
		name := "Masters, " + u.Marking + ": "
		rate := openingRate(u.Games)
		middle := matchRate(column(u.Games, func(g openingGame) matchCount { return g.Middle }))
		r.addShare(name+"moves 2 to 10", paperOpening.text(), rate)
		r.addShare(name+"moves 20 to 40", paperMiddle.text(), middle)
		addBar(&byMarking, u.Marking, rate)
		switch u.Marking {
		case ourMarking:
			masters = u.Games
		case wholeBoard:
			r.claim(below(rate, paperOpening.high), "Another influence function might bring masters' openings to 50%%")
		}
	}

	byOpponent := openingChart("In the book player's own games, by opponent")
	for _, p := range openingPairings {
		rate := openingRate(byPairing[p.name])
		r.addShare("Against "+p.name+": moves 2 to 10", paperOpening.text(), rate)
		r.claim(paperOpening.test(rate), "The opening matches in %s against %s", paperOpening.text(), p.name)
		addBar(&byOpponent, p.label, rate)
	}
	r.attach(".svg", byMarking.SVG())
	r.attach("-opponents.svg", byOpponent.SVG())

	reportFirstMoves(r, masters)
	for _, p := range openingPairings {
		reportTengenLead(r, "Against "+p.name, byPairing[p.name])
	}
	r.note("Masters' games are each tested on the patterns of the other nineteen twentieths. " +
		"Stones alone and the whole board bound every influence function from above and from below.")
	r.note("The numbers of an influence function are what a stone gives at Manhattan distances 1 and 2. " +
		"The potential is that of " + potentialPaper + ".")
	r.note("The book player takes the most frequent reply, and on a miss plays at its opponent's level or by " +
		"plain Monte Carlo. It has each colour in turn, and the first move is a master's. Samples are games.")
	return r
}

// reportFirstMoves tests the paper's finding that the book matches most after tengen.
func reportFirstMoves(r *Report, masters []openingGame) {
	byFirst := map[string][]openingGame{}
	for _, g := range masters {
		byFirst[g.First] = append(byFirst[g.First], g)
	}
	chart := openingChart("In masters' games, by first move")
	var leads []Verdict
	for _, first := range slices.Sorted(maps.Keys(byFirst)) {
		if len(byFirst[first]) < minSamples {
			continue
		}
		rate := openingRate(byFirst[first])
		paper := "highest"
		if first != tengen {
			paper = ""
			leads = append(leads, above(difference(openingRate(byFirst[tengen]), rate), 0))
		}
		r.addShare("Masters, after "+first+": moves 2 to 10", paper, rate)
		addBar(&chart, first, rate)
	}
	if len(leads) > 0 {
		r.claim(allOf(leads...), "Masters: tengen (5-5) leads each first move that has %d games", minSamples)
		r.attach("-first-moves.svg", chart.SVG())
	}
	reportTengenLead(r, "Masters", masters)
}

func reportTengenLead(r *Report, where string, games []openingGame) {
	after := chosen(games, func(g openingGame) bool { return g.First == tengen })
	others := chosen(games, func(g openingGame) bool { return g.First != tengen })
	lead := difference(openingRate(after), openingRate(others))
	r.addShare(where+": tengen less the rest", "over 0", lead)
	r.claim(above(lead, 0), "%s: tengen leads the other first moves together", where)
}

func openingChart(title string) plot.Bars {
	return plot.Bars{Series: make([]plot.Series, 1), Labels: plot.Labels{
		Title:    title,
		Subtitle: "9x9, with 95% intervals; the paper's range lies between the dashes",
		YLabel:   "Positions matched, moves 2 to 10",
		Percent:  true,
		Rules:    []plot.Rule{{Y: paperOpening.low}, {Y: paperOpening.high}},
	}}
}
