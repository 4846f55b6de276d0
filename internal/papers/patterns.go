package papers

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"math/rand/v2"
	"runtime"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/kishi/kishi/internal/baduk/corpus"
	"github.com/kishi/kishi/internal/baduk/engine/patternbook"
	"github.com/kishi/kishi/internal/system/plot"
)

func init() {
	register(Experiment{
		Name:           "patterns",
		Paper:          patternPaper + ", 3",
		run:            runPatterns,
		noPlayouts:     true,
		Summary:        "how many patterns games yield, and how often a book matches in games that it has not seen",
		Needs:          "records of professional Go; each board size is mined by itself",
		Source:         gamesSource,
		takes:          isGame,
		samplesRecords: true,
	})
}

const patternPaper = "Hsu and Yen"

// The moves for which the paper gives its match rates. It counts the first move as a match, which has no window.
const (
	openingFrom, openingTo = 2, 10
	middleFrom, middleTo   = 20, 40
)

// shareRange is a rate that the paper gives only roughly.
type shareRange struct{ low, high float64 }

// The paper's match rates on 9x9.
var (
	paperOpening = shareRange{0.3, 0.5}
	paperMiddle  = shareRange{0.1, 0.3}
)

func (s shareRange) text() string            { return fmt.Sprintf("%.0f%% to %.0f%%", 100*s.low, 100*s.high) }
func (s shareRange) test(e Estimate) Verdict { return within(e, s.low, s.high) }

const (
	// A board size with fewer games than fewGames is tested on every twentieth in
	// turn, since the held-out one alone would say little.
	fewGames = 2000
	// A book of 19x19 games takes half a gigabyte while it is mined.
	maxMiners = 4
)

// bookResult is one book. Of Part -1 it is the book of all the games of a size, and
// otherwise it is tested on that part of them and mined from the rest.
type bookResult struct {
	Size string `json:"size"`
	Part int    `json:"part"`

	Samples  []float64 `json:"samples,omitempty"` // by game
	Patterns int       `json:"patterns,omitempty"`
	Bytes    int       `json:"bytes,omitempty"`
	// Tested has a letter from below for each move of each game.
	Tested []string `json:"tested,omitempty"`
}

// What the book made of the position before a move.
const (
	noMatch    = '.'
	otherReply = 'o' // it has replies, and the most frequent is not the master's
	sameReply  = 'x'
)

func runPatterns(ctx context.Context, s *session) (*Report, error) {
	games, data, err := s.games(ctx, s.Samples)
	if err != nil {
		return nil, err
	}
	bySize := map[string][]*corpus.Game{}
	for _, g := range games {
		width, height := g.Start.Size()
		size := fmt.Sprintf("%dx%d", width, height)
		bySize[size] = append(bySize[size], g)
	}
	var books []bookResult
	smallestFirst := func(a, b string) int { return cmp.Or(len(a)-len(b), cmp.Compare(a, b)) }
	for _, size := range slices.SortedFunc(maps.Keys(bySize), smallestFirst) {
		for part := -1; part < corpus.Parts; part++ {
			if part <= 0 || s.Full || len(bySize[size]) < fewGames {
				books = append(books, bookResult{Size: size, Part: part})
			}
		}
	}
	settings := struct {
		dataset
		Full bool `json:"full"`
	}{data, s.Full}
	s.Threads = cmp.Or(s.Threads, min(runtime.GOMAXPROCS(0), maxMiners))
	work := func(ctx context.Context, unit int, _ *rand.Rand) (bookResult, error) {
		return books[unit].run(ctx, bySize[books[unit].Size]), nil
	}
	results, err := collect(ctx, s, &settings, len(books), work)
	if err != nil {
		return nil, err
	}
	return reportPatterns(results), nil
}

func (m bookResult) run(ctx context.Context, games []*corpus.Game) bookResult {
	var miner patternbook.Miner
	var unseen []*corpus.Game
	for _, g := range games {
		if ctx.Err() != nil {
			return m
		}
		if g.Fingerprint().Part() == m.Part {
			unseen = append(unseen, g)
			continue
		}
		samples := miner.Add(g)
		if m.Part < 0 {
			m.Samples = append(m.Samples, float64(samples))
		}
	}

	b := miner.Book(1)
	m.Patterns = b.Len()
	m.Bytes = b.Bytes()
	for _, g := range unseen {
		var letters []byte
		for i, played := range g.Turns() {
			letter := byte(noMatch)
			if replies := b.Replies(played, g.Moves[i].Color); len(replies) > 0 {
				// Where symmetry gives the favourite several points, any of them will do.
				letter = otherReply
				wasPlayed := func(r patternbook.Reply) bool {
					return r.Entry == replies[0].Entry && r.Point == g.Moves[i].Point
				}
				if slices.ContainsFunc(replies, wasPlayed) {
					letter = sameReply
				}
			}
			letters = append(letters, letter)
		}
		m.Tested = append(m.Tested, string(letters))
	}
	return m
}

// tally counts, in each game that gets so far, the moves from one number to another,
// those before which the book matched, and those that were its favourite.
func tally(tested []string, from, to int) (moves, matched, same []float64) {
	for _, letters := range tested {
		if len(letters) < from {
			continue
		}
		part := letters[from-1 : min(to, len(letters))]
		counts := map[rune]float64{}
		for _, letter := range part {
			counts[letter]++
		}
		moves = append(moves, float64(len(part)))
		matched = append(matched, counts[otherReply]+counts[sameReply])
		same = append(same, counts[sameReply])
	}
	return moves, matched, same
}

func reportPatterns(results []bookResult) *Report {
	r := new(Report)
	var sizes []string
	tested := map[string][]string{}
	for _, m := range results {
		if !slices.Contains(sizes, m.Size) {
			sizes = append(sizes, m.Size)
		}
		tested[m.Size] = append(tested[m.Size], m.Tested...)
	}
	paper := map[string]map[string]string{
		"9x9": {
			"games":    "660",
			"samples":  "25 to 30",
			"patterns": "13097",
			"bytes":    "about 29000",
			"opening":  paperOpening.text(),
			"middle":   paperMiddle.text(),
		},
		"19x19": {"samples": "over 100"},
	}
	chart := plot.Lines{Labels: plot.Labels{
		Title:    "How often the book has a reply",
		Subtitle: "In games that it was not mined from, with 95% intervals",
		XLabel:   "Move number",
		YLabel:   "Positions matched",
		Percent:  true,
	}}
	var rows [][]any
	for _, size := range sizes {
		name := size + ": "
		paperFigures := paper[size]
		if i := slices.IndexFunc(results, func(m bookResult) bool { return m.Size == size && m.Part < 0 }); i >= 0 {
			all := results[i]
			r.add(name+"games", paperFigures["games"], exact(float64(len(all.Samples))))
			r.add(name+"samples a game", paperFigures["samples"], mean(all.Samples))
			switch size {
			case "9x9":
				r.claim(within(mean(all.Samples), 25, 30), "A game on 9x9 yields 25 to 30 samples")
			case "19x19":
				r.claim(above(mean(all.Samples), 100), "A game on 19x19 yields over 100 samples")
			}
			r.add(name+"patterns", paperFigures["patterns"], exact(float64(all.Patterns)))
			bytesEach := float64(all.Bytes) / float64(max(all.Patterns, 1))
			r.add(name+"bytes a pattern", paperFigures["bytes"], exact(bytesEach))
		}
		moves, matched, _ := tally(tested[size], openingFrom, openingTo)
		opening := ratio(matched, moves)
		r.addShare(name+"matched, moves 2 to 10", paperFigures["opening"], opening)
		moves, matched, _ = tally(tested[size], middleFrom, middleTo)
		middle := ratio(matched, moves)
		r.addShare(name+"matched, moves 20 to 40", paperFigures["middle"], middle)
		if size == "9x9" {
			r.claim(paperOpening.test(opening), "On 9x9 the opening matches in %s", paperOpening.text())
			r.claim(paperMiddle.test(middle), "On 9x9 moves 20 to 40 match in %s", paperMiddle.text())
		}
		moves, matched, same := tally(tested[size], 2, 1<<20)
		r.addShare(name+"matched, all moves", "", ratio(matched, moves))
		r.addShare(name+"matches whose favourite was played", "", ratio(same, matched))

		curve := plot.Series{Name: size}
		for number := 2; ; number++ {
			moves, matched, same := tally(tested[size], number, number)
			if len(moves) == 0 {
				break
			}
			rate := proportion(int(floats.Sum(matched)), len(moves))
			favouritePlayed := floats.Sum(same) / float64(len(moves))
			rows = append(rows, slices.Concat([]any{size, number}, rate.cells(), []any{favouritePlayed}))
			// The few longest games would end the curve in noise.
			if 5*len(moves) >= len(tested[size]) {
				curve.Points = append(curve.Points, rate.at(float64(number)))
			}
		}
		chart.Series = append(chart.Series, curve)
	}
	r.attach(".svg", chart.SVG())
	header := slices.Concat([]string{"size", "move"}, estimateHeader("matched"), []string{"favourite_played"})
	r.attachTable(".csv", header, rows)
	return r
}
