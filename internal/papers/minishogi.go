package papers

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"time"

	"github.com/kishi/kishi/internal/minishogi/paper"
	"github.com/kishi/kishi/internal/system/plot"
)

func init() {
	register(Experiment{
		Name:    "minishogi",
		Paper:   minishogiPaper + ", tables 2 to 5",
		run:     runTechniques,
		Summary: "the nodes and time of a full-width search, with and without each technique",
	})
}

const minishogiPaper = "Wang, Chen, Yuan and Chang"

// techniqueTable is one of the paper's comparisons.
type techniqueTable struct {
	number  int
	topic   string
	depth   int
	without paper.Techniques
	// every says that a default run takes one round of positions in so many.
	every int
	// These are the figures with and without, in the order of techniqueMeasures.
	paperFigures [2][6]string
}

var techniqueTables = []techniqueTable{
	{
		number:  2,
		topic:   "deepening",
		depth:   8,
		without: paper.Deepening,
		every:   1,
		paperFigures: [2][6]string{
			{"3039734", "1052800", "19942480", "34.6%", "5.64", "7.99"},
			{"5536213", "1559360", "83525687", "28.2%", "4.86", "35.77"},
		},
	},
	{
		number:  3,
		topic:   "aspiration",
		depth:   8,
		without: paper.Aspiration,
		every:   1,
		paperFigures: [2][6]string{
			{"3975154", "2875478", "20023340", "72.3%", "4.13", "7.9"},
			{"3678444", "1225270", "28753031", "33.3%", "5.38", "11.68"},
		},
	},
	{
		number:  4,
		topic:   "PVS, ordering, aspiration",
		depth:   8,
		without: paper.PVS | paper.Ordering | paper.Aspiration,
		every:   5,
		paperFigures: [2][6]string{
			{"3321361", "2416794", "15362758", "72.8%", "4.54", "6.87"},
			{"10111755", "0", "107631681", "0%", "5.92", "49.7"},
		},
	},
	{
		number:  5,
		topic:   "table, ordering",
		depth:   6,
		without: paper.Table | paper.Ordering,
		every:   1,
		paperFigures: [2][6]string{
			{"334103", "264547", "3718444", "79.2%", "5.86", "1.78"},
			{"424450", "345878", "9458403", "81.5%", "5.66", "3.27"},
		},
	},
}

// timedSearch is the work of one search.
type timedSearch struct {
	paper.Counts
	Seconds float64 `json:"seconds"`
}

var techniqueMeasures = [6]struct {
	name  string
	share bool
	of    func(timedSearch) float64
	per   func(timedSearch) float64 // nil for a mean
}{
	{"nodes", false, timedSearch.nodes, nil},
	{"re-searched nodes", false, timedSearch.researched, nil},
	{"quiescence nodes", false, func(s timedSearch) float64 { return float64(s.Quiescent) }, nil},
	{"re-searched", true, timedSearch.researched, timedSearch.nodes},
	{"branching", false, func(s timedSearch) float64 { return s.nodes() / float64(s.Expanded) }, nil},
	{"seconds", false, timedSearch.seconds, nil},
}

func (s timedSearch) nodes() float64      { return float64(s.Nodes) }
func (s timedSearch) researched() float64 { return float64(s.Researched) }
func (s timedSearch) seconds() float64    { return s.Seconds }

// searchedPosition is one position, with its searches by the number of their table.
type searchedPosition struct {
	Position string                 `json:"position"`
	Tables   map[int][2]timedSearch `json:"tables"` // with and without
}

// stages is the positions in a round, which come from each tenth of their games in turn.
const stages = 10

// stageOf draws the share of a game's length at which a unit's position stands.
func stageOf(unit int, random *rand.Rand) float64 {
	return (float64(unit%stages) + random.Float64()) / stages
}

func runTechniques(ctx context.Context, s *session) (*Report, error) {
	settings := struct {
		Full bool `json:"full"`
	}{s.Full}
	now := s.stopwatch()
	work := func(ctx context.Context, unit int, random *rand.Rand) (searchedPosition, error) {
		skipped := func(t techniqueTable) bool { return !s.Full && unit/stages%t.every != 0 }
		tables := slices.DeleteFunc(slices.Clone(techniqueTables), skipped)
		return searchPosition(ctx, tables, stageOf(unit, random), random, now)
	}
	results, err := collect(ctx, s, &settings, s.scale(s.Samples, 100, 400), work)
	if err != nil {
		return nil, err
	}
	return reportTechniques(results), nil
}

// searchPosition searches the position at a share of a new game's length, for some tables.
func searchPosition(
	ctx context.Context, tables []techniqueTable, share float64, random *rand.Rand, now func() time.Duration,
) (searchedPosition, error) {
	g, err := paper.Sample(ctx, random, share)
	if err != nil {
		return searchedPosition{}, err
	}
	timed := func(uses paper.Techniques, depth int) timedSearch {
		engine := paper.New(uses)
		began := now()
		found, _ := engine.Search(ctx, g, depth) // its only error is ctx's
		return timedSearch{found.Counts, (now() - began).Seconds()}
	}

	result := searchedPosition{Position: g.Position().String(), Tables: map[int][2]timedSearch{}}
	withAll := map[int]timedSearch{} // by depth
	for _, t := range tables {
		if _, done := withAll[t.depth]; !done {
			withAll[t.depth] = timed(paper.All, t.depth)
		}
		result.Tables[t.number] = [2]timedSearch{withAll[t.depth], timed(paper.All&^t.without, t.depth)}
	}
	return result, ctx.Err()
}

func reportTechniques(results []searchedPosition) *Report {
	r := new(Report)
	words := [2]string{"with", "without"}
	chart := plot.Bars{
		Labels: plot.Labels{
			Title:    "What the techniques save",
			Subtitle: "Ours are geometric means, with 95% intervals",
			YLabel:   "Nodes with them, as a share of nodes without",
			Percent:  true,
		},
		Series: []plot.Series{{Name: "Paper"}, {Name: "Ours"}},
	}
	var rows [][]any
	for _, t := range techniqueTables {
		var searches [2][]timedSearch
		for _, p := range results {
			if pair, done := p.Tables[t.number]; done {
				for i, s := range pair {
					searches[i] = append(searches[i], s)
					rows = append(rows, []any{
						p.Position, t.number, words[i], t.depth,
						s.Nodes, s.Researched, s.Quiescent, s.Expanded, s.Seconds,
					})
				}
			}
		}
		for i, word := range words {
			for j, m := range techniqueMeasures {
				e := mean(column(searches[i], m.of))
				e.Low = max(e.Low, 0)
				if m.per != nil {
					e = ratio(column(searches[i], m.of), column(searches[i], m.per))
				}
				r.addFigure(Figure{
					Name:     fmt.Sprintf("Table %d, %s %s: %s", t.number, word, t.topic, m.name),
					Paper:    t.paperFigures[i][j],
					Estimate: e,
					Percent:  m.share,
				})
			}
		}

		share := savedShare(searches)
		paperShare := t.paperNodes(0) / t.paperNodes(1)
		name := fmt.Sprintf("Table %d: all nodes with, over without", t.number)
		r.addShare(name, fmt.Sprintf("%.1f%%", 100*paperShare), share)
		r.claim(below(share, 1), "Table %d: fewer nodes with %s", t.number, t.topic)
		chart.Groups = append(chart.Groups, fmt.Sprintf("%d: %s", t.number, t.topic))
		chart.Series[0].Points = append(chart.Series[0].Points, exact(paperShare).at(0))
		chart.Series[1].Points = append(chart.Series[1].Points, share.at(0))
	}
	r.note("Figures are for one search, to depth 8, or 6 in table 5. Samples are positions, each from its own game.")
	r.note("Our shares of nodes are geometric means over the positions, and the paper's are ratios of its means.")
	r.note("With --threads 1 the seconds are processor time, and otherwise those of the clock.")
	r.attach(".svg", chart.SVG())
	header := []string{
		"position", "table", "techniques", "depth", "nodes", "researched", "quiescence", "expanded", "seconds",
	}
	r.attachTable(".csv", header, rows)
	return r
}

// paperNodes returns the paper's nodes of both kinds, with (0) or without (1).
func (t techniqueTable) paperNodes(column int) float64 {
	nodes, _ := strconv.ParseFloat(t.paperFigures[column][0], 64) // they are numbers
	quiescent, _ := strconv.ParseFloat(t.paperFigures[column][2], 64)
	return nodes + quiescent
}

// savedShare returns the geometric mean, over the positions, of nodes with over nodes
// without. A ratio of totals would tell of little but the hardest position.
func savedShare(searches [2][]timedSearch) Estimate {
	var logs []float64
	for i, with := range searches[0] {
		without := searches[1][i]
		logs = append(logs, math.Log(float64(with.Nodes+with.Quiescent)/float64(without.Nodes+without.Quiescent)))
	}
	return geometricMean(logs)
}
