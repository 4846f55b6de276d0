package tsume

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/kishi/kishi/internal/minishogi/mate"
	"github.com/kishi/kishi/minishogi"
	"github.com/kishi/kishi/sgf"
)

func builtInProblems(t *testing.T) (problems []Problem) {
	for _, text := range slices.Concat(BuiltIn()...) {
		roots, err := sgf.Parse(text)
		if err != nil {
			t.Fatal(err)
		}
		sfen, _ := roots[0].Get("SFEN")
		p := Problem{Start: mustParse(sfen)}
		g := minishogi.NewGame(p.Start)
		for n := range roots[0].Children[0].MainLine() {
			move, err := minishogi.ParseMove(n.Properties[0].Values[0].Text())
			if err := errors.Join(err, g.Play(move)); err != nil {
				t.Fatalf("%s: %v", sfen, err)
			}
			p.Line = append(p.Line, move)
		}
		if _, ending := g.Result(); ending != minishogi.Checkmate {
			t.Fatalf("%s: %v does not mate", sfen, p.Line)
		}
		problems = append(problems, p)
	}
	return problems
}

func newProver(t *testing.T) prover {
	return prover{ctx: t.Context(), solver: mate.New(solverMB), nodes: 1_000_000}
}

func TestEveryBuiltInMateIsProvedAgain(t *testing.T) {
	for _, p := range builtInProblems(t) {
		proved, err := newProver(t).pose(p.Start)
		if err != nil || !slices.Equal(proved.Line, p.Line) {
			t.Errorf("%v: got %v and %v, want %v", p.Start, proved.Line, err, p.Line)
		}
	}
}

// matingMoves is a brute force on the public rules: the checks that mate within so many plies.
func matingMoves(p minishogi.Position, plies int, all bool) (moves []minishogi.Move) {
	for _, move := range p.LegalMoves(nil) {
		checked := after(p, move)
		escapes := func(reply minishogi.Move) bool {
			return plies < 3 || len(matingMoves(after(checked, reply), plies-2, false)) == 0
		}
		if checked.InCheck() && !slices.ContainsFunc(checked.LegalMoves(nil), escapes) {
			moves = append(moves, move)
			if !all {
				break
			}
		}
	}
	return moves
}

func TestShortMatesAgainstBruteForce(t *testing.T) {
	const longest, slack = 7, 2
	checked := 0
	for _, p := range builtInProblems(t) {
		if len(p.Line) > longest {
			continue
		}
		checked++
		if len(p.Line) > 1 && len(matingMoves(p.Start, len(p.Line)-2, false)) > 0 {
			t.Errorf("%v has a shorter mate", p.Start)
		}
		positions := p.positions()
		for ply := 0; ply < len(p.Line); ply += 2 {
			within := len(p.Line) - ply
			if ply == 0 || within > 1 {
				within += slack
			}
			if moves := matingMoves(positions[ply], within, true); !slices.Equal(moves, p.Line[ply:ply+1]) {
				t.Errorf("%v: after %v these mate: %v", p.Start, p.Line[:ply], moves)
			}
		}
	}
	if checked < 200 {
		t.Errorf("only %d problems were checked", checked)
	}
}

func TestTheBuiltInSetIsVariedAndGraded(t *testing.T) {
	problems := builtInProblems(t)
	boards := map[string]bool{}
	var lengths [len(shares)]int
	outOfLengthOrder := 0
	for i, p := range problems {
		boards[boardKey(p.Start)] = true
		lengths[lengthClass(p)]++
		if i > 0 && p.Difficulty() < problems[i-1].Difficulty() {
			t.Errorf("problem %d is easier than the one before", i+1)
		}
		if i > 0 && len(p.Line) < len(problems[i-1].Line) {
			outOfLengthOrder++
		}
	}
	if len(boards) != 300 || lengths != [...]int{40, 80, 70, 55, 35, 20} || outOfLengthOrder == 0 {
		t.Errorf("%d boards, lengths %v, %d out of the order of length", len(boards), lengths, outOfLengthOrder)
	}
	if string(FormatSet(problems)) != string(builtInText) {
		t.Error("the file is not as it would be written")
	}
}

func TestMirrorImagesAreOneProblem(t *testing.T) {
	pose := func(sfen, move string) Problem {
		m, _ := minishogi.ParseMove(move)
		return Problem{Start: mustParse(sfen), Line: []minishogi.Move{m}}
	}
	set := newSelection(300)
	set.add(pose("4k/5/4P/5/K4 b G", "G*1b"))
	if set.wants(pose("k4/5/P4/5/4K b G", "G*5b")) || !set.wants(pose("2k2/5/2P2/5/K4 b G", "G*3b")) {
		t.Error("a mirror image must be refused, and another problem taken")
	}
}

func TestUnsoundProblems(t *testing.T) {
	for sfen, want := range map[string]error{
		"4k/5/4P/5/K4 b G":    nil,
		"4k/5/5/5/K4 b G":     errNoMate,
		"4k/5/4P/5/K4 b GP":   errLeftOver,
		"4k/2G2/4G/5/K4 b -":  errDual,
		"4k/2Spp/5/5/R3K b g": errLeftOver, // the interposed gold
	} {
		if _, err := newProver(t).pose(mustParse(sfen)); err != want {
			t.Errorf("%s: got %v, want %v", sfen, err, want)
		}
	}
}

func TestOneSeedGivesOneSet(t *testing.T) {
	var files []string
	for _, workers := range []int{1, 3} {
		set, err := ComposeSet(t.Context(), Order{Seed: 7, Count: 5, Workers: workers})
		if err != nil || len(set) != 5 {
			t.Fatalf("%d problems, %v", len(set), err)
		}
		files = append(files, string(FormatSet(set)))
	}
	if files[0] != files[1] || !strings.HasPrefix(files[0], "kishi mates 1\n") {
		t.Errorf("one worker gives\n%s\nand three\n%s", files[0], files[1])
	}
}
