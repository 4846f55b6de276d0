// Package corpus is Go games as material to learn from: their bare main lines, each
// game once, and split into those to learn from and those to report on.
//
// [Game] and [Distinct] are in this file, and the split is in fingerprint.go.
package corpus

import (
	"fmt"
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/records/record"
	"github.com/kishi/kishi/sgf"
)

// Game is the main line of a record, as far as it is only moves.
type Game struct {
	Name   string // its file, under the path that was given
	Start  baduk.Board
	Moves  []baduk.Move
	Winner baduk.Color // Empty if drawn or unknown
	// Scoring and Komi are the record's, for a network to know what was played for.
	Scoring baduk.Scoring
	Komi    float64
}

// FromRecord returns the game of a record, which must be of Go. Its moves end
// before any that cannot be read, and before stones are set up in mid-game.
func FromRecord(found record.Found) (*Game, error) {
	if info := found.Game.Info(); info.Name != "go" {
		return nil, fmt.Errorf("%s: it is a record of %s, not of Go", found.Name(), info.Title)
	}
	g := &Game{Name: found.File.Path}
	if found.Number > 1 {
		g.Name = fmt.Sprintf("%s, game %d", g.Name, found.Number)
	}

	start, err := found.StateAfter(0)
	if err == nil {
		rows, _, _ := strings.Cut(start.Position(), " ")
		g.Start, err = baduk.ParseBoard(rows)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", found.Name(), err)
	}

	// The game has started from these, so each is valid or is missing.
	rules, _ := baduk.ParseRules(start.Setup()["rules"])
	g.Scoring = rules.Scoring
	g.Komi, _ = strconv.ParseFloat(start.Setup()["komi"], 64)
	for n := range found.Root.MainLine() {
		if len(g.Moves) > 0 && slices.ContainsFunc(n.Properties, isSetup) {
			break
		}
		if m, ok := found.Move(n); ok {
			p, err := baduk.ParsePoint(m.Text)
			if err != nil || p != baduk.Pass && !g.Start.Contains(p) {
				break
			}
			g.Moves = append(g.Moves, baduk.Move{Color: colorOf(m.Side), Point: p})
		}
	}
	if result := found.Result(); result != nil {
		g.Winner = colorOf(result.Winner)
	}
	return g, nil
}

func isSetup(p sgf.Property) bool { return p.ID == "AB" || p.ID == "AW" || p.ID == "AE" }

func colorOf(side game.Side) baduk.Color { return baduk.Color(side + 1) }

// Turns yields the index of each move with the game before it, up to the first
// move that no rules allow. The game is good only until the next turn.
func (g *Game) Turns() iter.Seq2[int, *baduk.Game] {
	return func(yield func(int, *baduk.Game) bool) {
		setup := baduk.Setup{Board: g.Start, First: baduk.Black, Rules: baduk.Rules{Suicide: true}}
		played, err := baduk.NewGame(setup)
		for i := 0; err == nil && i < len(g.Moves); i++ {
			if played.Check(g.Moves[i]) != nil || !yield(i, played) {
				return
			}
			err = played.Play(g.Moves[i])
		}
	}
}

// Skipped counts the records that [Distinct] left out.
type Skipped struct {
	Repeats int `json:"duplicates"`
	Failed  int `json:"failed"`
	// Warn, if set, is told why each of the failed ones is not a game of Go.
	Warn func(error) `json:"-"`
}

// Distinct yields each game of some records the first time that it comes, in
// whatever orientation, with its fingerprint.
func Distinct(records iter.Seq2[record.Found, error], skipped *Skipped) iter.Seq2[*Game, Fingerprint] {
	return func(yield func(*Game, Fingerprint) bool) {
		seen := map[Fingerprint]bool{}
		for found, err := range records {
			var g *Game
			if err == nil {
				g, err = FromRecord(found)
			}
			if err != nil {
				skipped.Failed++
				if skipped.Warn != nil {
					skipped.Warn(err)
				}
				continue
			}
			fingerprint := g.Fingerprint()
			if seen[fingerprint] {
				skipped.Repeats++
				continue
			}
			seen[fingerprint] = true
			if !yield(g, fingerprint) {
				return
			}
		}
	}
}
