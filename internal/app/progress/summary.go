package progress

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"github.com/kishi/kishi/internal/app/opengame"
	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/play/drill"
	"github.com/kishi/kishi/internal/play/problem"
	"github.com/kishi/kishi/internal/play/review"
	"github.com/kishi/kishi/internal/records/library"
)

// summaryVersion must rise with any change to what a summary holds, or to the definition of a
// phase, a kind or a departure. The summaries are then made again.
const summaryVersion = 1

// minCoverage is the share of a side's moves that must have a verdict. The review has none for
// an illegal move, and one that was cut short would be biased, since it takes the worst first.
const minCoverage = 0.9

// tally is some moves, and what they lost in all: points in Go, and otherwise chances of winning.
type tally struct {
	Moves int     `json:"n"`
	Lost  float64 `json:"lost"`
}

func (t tally) plus(other tally) tally {
	return tally{Moves: t.Moves + other.Moves, Lost: t.Lost + other.Lost}
}

// figures is what the page adds up of one side of a game.
type figures struct {
	// Day is the game's date as in 20240506, with zeros for what the record does not give.
	Day     int                        `json:"day"`
	Root    int                        `json:"root"` // the record's first node
	Board   string                     `json:"board"`
	Phases  map[game.Phase]tally       `json:"phases"`
	Kinds   map[game.MistakeKind]tally `json:"kinds"`
	Corners map[string]tally           `json:"corners"` // by [game.Departure.Key]
}

// examples has a game's worst mistake of each kind, and its departures.
type examples struct {
	Kinds   map[game.MistakeKind]Example `json:"kinds"`
	Corners map[string]Example           `json:"corners"`
}

// Example is a move in a stored game.
type Example struct {
	Game     int64  `json:"game"`
	Node     int    `json:"node"`
	Number   int    `json:"number"`
	Date     string `json:"date"`
	Opponent string `json:"opponent"`
	// Position is the one before the move, and View draws it.
	Position string     `json:"position"`
	View     *game.View `json:"view,omitempty"`
	Side     game.Side  `json:"side"`
	Move     string     `json:"move"`
	// Better is the engine's move, or in a corner the masters'.
	Better string         `json:"better"`
	Names  game.MoveNames `json:"names,omitempty"`
	problem.Cost

	// In a corner, Sequence has the moves before, and Share is that of the masters who chose
	// Better. Elsewhere says that the move left the corner.
	Sequence  []string `json:"sequence,omitempty"`
	Share     float64  `json:"share,omitempty"`
	Elsewhere bool     `json:"elsewhere,omitempty"`
}

type summary struct {
	figures  figures
	examples examples
}

func (s summary) encode() (figures, examples []byte) {
	figures, _ = json.Marshal(s.figures) // they have only text and finite numbers
	examples, _ = json.Marshal(s.examples)
	return figures, examples
}

// countsPoints reports whether losses are in points, and not in chances of winning.
func countsPoints(s game.State) bool {
	_, counted := s.(game.TerritoryScorer)
	return counted
}

// lost returns what a move lost, and whether its verdict says. Not every engine gives points.
func lost(move opengame.JudgedMove) (amount float64, known bool) {
	switch v := move.Verdict; {
	case v == nil:
		return 0, false
	case !countsPoints(move.Before):
		return v.Loss, true
	case v.Points == nil:
		return 0, false
	default:
		return *v.Points, true
	}
}

// fingerprint identifies all that a side's summary depends on, or is empty if its review is incomplete.
func fingerprint(line *opengame.MainLine, side game.Side) string {
	hash := sha256.New()
	encoder := json.NewEncoder(hash)
	_ = encoder.Encode([]any{summaryVersion, side, line.Record.Info(), line.Record.End().Position()})
	moves, judged := 0, 0
	for move := range line.Moves() {
		_ = encoder.Encode([]any{move.NodeID, move.Move, move.Verdict}) // a hash takes any bytes
		if move.Move.Side != side {
			continue
		}
		moves++
		if _, known := lost(move); known {
			judged++
		}
	}
	if judged == 0 || float64(judged) < minCoverage*float64(moves) {
		return ""
	}
	return fmt.Sprintf("%x", hash.Sum(nil)[:12])
}

// summarize sums up one side's moves in a reviewed game.
func summarize(line *opengame.MainLine, side game.Side, departures Departures) summary {
	r := line.Record
	end := r.End()
	view := end.View()
	s := summary{
		figures: figures{
			Day:     dayOf(line),
			Root:    line.Root,
			Board:   fmt.Sprintf("%dx%d", len(view.Columns), len(view.Rows)),
			Phases:  map[game.Phase]tally{},
			Kinds:   map[game.MistakeKind]tally{},
			Corners: map[string]tally{},
		},
		examples: examples{Kinds: map[game.MistakeKind]Example{}, Corners: map[string]Example{}},
	}
	opponent := r.Info().Players[side.Other()]
	isFirstStone := func(d game.Departure) bool { return len(d.Sequence) == 0 }
	corners := slices.DeleteFunc(departures(end), isFirstStone)
	movesBefore := r.Length() - len(end.Moves()) // a setup, if there is one
	var mistakes []drill.Mistake
	byNumber := map[int]Example{}

	for move := range line.Moves() {
		amount, known := lost(move)
		if !known || move.Move.Side != side {
			continue
		}
		one := tally{Moves: 1, Lost: amount}
		phase := phaseOf(r.Game, move.Before)
		s.figures.Phases[phase] = s.figures.Phases[phase].plus(one)

		if drill.Serious(move.Verdict.Grade) {
			m := drill.Mistake{Verdict: *move.Verdict, State: move.Before.Clone()}
			m.Number = move.Number
			mistakes = append(mistakes, m)
			byNumber[m.Number] = exampleOf(move, opponent)
		}

		isHere := func(d game.Departure) bool { return movesBefore+d.Index+1 == move.Number }
		if i := slices.IndexFunc(corners, isHere); i >= 0 && move.Verdict.Grade != review.Best {
			key := corners[i].Key
			s.figures.Corners[key] = s.figures.Corners[key].plus(one)
			s.examples.Corners[key] = inCorner(exampleOf(move, opponent), corners[i])
		}
	}

	// A big point that is missed move after move is one mistake.
	for _, repeats := range drill.Distinct(mistakes) {
		worst := repeats[0]
		kind := worst.Kind(r.Game, worst.State)
		if s.figures.Kinds[kind].Moves == 0 {
			s.examples.Kinds[kind] = byNumber[worst.Number]
		}
		s.figures.Kinds[kind] = s.figures.Kinds[kind].plus(tally{Moves: 1, Lost: worst.Amount()})
	}
	return s
}

func phaseOf(g game.Game, s game.State) game.Phase {
	if classifier, ok := g.(game.Classifier); ok {
		return classifier.Phase(s)
	}
	return game.MiddleGame
}

// dayOf returns the game's date or, if it has none, the day on which it was last changed.
func dayOf(line *opengame.MainLine) int {
	if day := library.Day(line.Record.Info().Date); day != 0 {
		return day
	}
	return library.Day(line.Updated.Local().Format(time.DateOnly))
}

// dateOf writes as much of a day as is known: "2024-05-06", "2024-05" or "2024".
func dateOf(day int) string {
	date := fmt.Sprintf("%04d", day/10000)
	for _, part := range []int{day / 100 % 100, day % 100} {
		if part == 0 {
			break
		}
		date += fmt.Sprintf("-%02d", part)
	}
	return date
}

func exampleOf(move opengame.JudgedMove, opponent string) Example {
	v := move.Verdict
	return Example{
		Node:     move.NodeID,
		Number:   move.Number,
		Opponent: opponent,
		Position: move.Before.Position(),
		Side:     v.Side,
		Move:     v.Move,
		Better:   v.Best,
		Names:    game.NameMoves(move.Before, v.Move, v.Best),
		Cost:     problem.Cost{Loss: v.Loss, Points: v.Points},
	}
}

func inCorner(e Example, d game.Departure) Example {
	e.Position = d.Position
	e.Better = d.Usual
	e.Share = float64(d.Count) / float64(max(d.Total, 1))
	e.Elsewhere = d.Elsewhere
	for _, move := range d.Sequence {
		e.Sequence = append(e.Sequence, move.Text)
	}
	return e
}
