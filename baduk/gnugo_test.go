package baduk

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/kishi/kishi/internal/protocol/gtp"
	"github.com/kishi/kishi/internal/protocol/transport"
	"github.com/kishi/kishi/internal/tools/testenv"
)

func gnuGo(t *testing.T, flags ...string) (ask func(format string, args ...any) (answer string, accepted bool)) {
	p, err := transport.Start(t.Context(), append([]string{testenv.Program(t, "gnugo"), "--mode", "gtp"}, flags...)...)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(p.Close)
	return func(format string, args ...any) (string, bool) {
		answer, err := gtp.Ask(p, fmt.Sprintf(format, args...))
		if _, refused := errors.AsType[gtp.Refusal](err); err != nil && !refused {
			t.Fatal(err)
		}
		return strings.Join(slices.Sorted(strings.FieldsSeq(answer)), " "), err == nil
	}
}

func names(points []Point) string {
	var names []string
	for _, p := range points {
		names = append(names, p.String())
	}
	slices.Sort(names)
	return strings.Join(names, " ")
}

// GNU Go does not hold a suicide to the superko rule, so the two are tried apart.
func TestRandomGamesAgreeWithGNUGo(t *testing.T) {
	for flags, rules := range map[string]Rules{
		"--simple-ko":                 {},
		"--simple-ko --allow-suicide": {Suicide: true},
		"--positional-superko":        {Ko: PositionalSuperko},
		"--situational-superko":       {Ko: SituationalSuperko},
	} {
		t.Run(flags, func(t *testing.T) {
			ask := gnuGo(t, strings.Fields(flags)...)
			random := rand.New(rand.NewPCG(3, 4))
			refusals := map[error]int{}
			// Repetitions are common on the smallest boards.
			for _, size := range append(slices.Repeat([]int{2, 2, 3, 3, 4, 5}, 6), 7, 9, 13, 19) {
				board, _ := NewBoard(size, size)
				g, _ := NewGame(Setup{Board: board, First: Black, Rules: rules})
				ask("boardsize %d", size)
				ask("clear_board")
				for range min(40+6*size*size, 480) { // GNU Go forgets moves past 500
					board, side := g.Board(), g.ToMove()
					var legal []Point
					stones := map[Color][]Point{}
					for p := range board.Points() {
						stones[board.At(p)] = append(stones[board.At(p)], p)
						if err := g.Check(Move{side, p}); err == nil {
							legal = append(legal, p)
						} else {
							refusals[errors.Unwrap(err)]++
						}
					}
					for command, ours := range map[string]string{
						"all_legal " + side.String(): names(legal),
						"list_stones black":          names(stones[Black]),
						"list_stones white":          names(stones[White]),
						"captures black":             fmt.Sprint(g.Prisoners(Black)),
						"captures white":             fmt.Sprint(g.Prisoners(White)),
					} {
						if theirs, _ := ask("%s", command); theirs != ours {
							t.Fatalf("%v after %v\n%s: we say %q, GNU Go %q", board, g.Moves(), command, ours, theirs)
						}
					}
					m := Move{side, append(legal, Pass)[random.IntN(len(legal)+1)]}
					if _, accepted := ask("play %v", m); !accepted || g.Play(m) != nil {
						t.Fatalf("%v: %v was refused", board, m)
					}
				}
			}
			wrongSuperko := (refusals[ErrSuperko] == 0) != (rules.Ko == SimpleKo)
			if refusals[ErrKo] == 0 || refusals[ErrSuicide] == 0 || wrongSuperko {
				t.Errorf("the games did not try every rule: %v", refusals)
			}
		})
	}
}

func TestHandicapAgreesWithGNUGo(t *testing.T) {
	ask := gnuGo(t)
	// On 12x12 GNU Go takes the fourth line, and the specification the third.
	for _, size := range []int{7, 8, 9, 10, 11, 13, 14, 15, 16, 17, 18, 19} {
		for stones := 2; stones <= 10; stones++ {
			ask("boardsize %d", size)
			ask("clear_board")
			theirs, accepted := ask("fixed_handicap %d", stones)
			if ours, err := HandicapPoints(size, size, stones); names(ours) != theirs || accepted != (err == nil) {
				t.Errorf("%d stones on %dx%[2]d: we say %v, %v; GNU Go %q", stones, size, ours, err, theirs)
			}
		}
	}
}
