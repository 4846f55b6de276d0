package tsume

import (
	"cmp"
	_ "embed"
	"math"
	"slices"
	"strconv"
	"sync"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/play/problem"
	"github.com/kishi/kishi/internal/system/disk"
	"github.com/kishi/kishi/sgf"
)

// setFormat has an SGF collection as its body.
var setFormat = disk.Format{Name: "a set of mates", Command: "kishi minishogi compose", Header: "kishi mates %d\n"}

// FormatSet returns problems as an SGF collection, the easiest first, in grades (DI) of equal
// size. KN has the difficulty in tenths of a bit.
func FormatSet(problems []Problem) []byte {
	problems = slices.Clone(problems)
	slices.SortStableFunc(problems, func(a, b Problem) int { return cmp.Compare(a.Difficulty(), b.Difficulty()) })
	var roots []*sgf.Node
	for i, p := range problems {
		root := new(sgf.Node)
		root.Set("GM", "Minishogi")
		root.Set("DI", strconv.Itoa(1+i*problem.Grades/len(problems)))
		root.Set("KN", strconv.Itoa(int(math.Round(10*p.Difficulty()))))
		root.Set("SFEN", p.Start.String())
		last := root
		for ply, move := range p.Line {
			next := new(sgf.Node)
			next.Set(game.MoveID(game.Side(ply%2)), move.String())
			last.Children = []*sgf.Node{next}
			last = next
		}
		roots = append(roots, root)
	}
	return setFormat.Seal([]byte(sgf.Format(roots...)))
}

// builtInText was made by "kishi minishogi compose".
//
//go:embed builtin.sgf
var builtInText []byte

// BuiltIn returns the SGF of each of Kishi's own mates, by grade, the easiest first.
var BuiltIn = sync.OnceValue(func() [][]string { return problem.ByGrade(setFormat.Unchecked(builtInText)) })
