package network_test

import (
	"bytes"
	"flag"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/corpus"
	"github.com/kishi/kishi/internal/baduk/gogame"
	"github.com/kishi/kishi/internal/baduk/network"
	"github.com/kishi/kishi/internal/baduk/network/kernel"
	"github.com/kishi/kishi/internal/baduk/network/networktest"
	"github.com/kishi/kishi/internal/baduk/network/position"
	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/records/record"
	"github.com/kishi/kishi/internal/tools/testenv"
)

var (
	otherNetwork = flag.String("network", "", "a network to compare in place of g170-b6c96")
	kataGo       = flag.String("katago", "", "a KataGo of version 1.17 or later, which runs transformers")
	positions    = flag.Int("positions", 200, "how many positions to compare it on")
)

// What positions are chosen for, and the planes that show it.
var traits = map[string]uint32{"ko": 1 << 6, "ladder": 1 << 17, "any": 1 << 1}

type sample struct {
	game     *baduk.Game
	symmetry int
	notes    []string
}

// newSetup goes through the rules and some komis in turn.
func newSetup(n int, board baduk.Board) baduk.Setup {
	names := []string{
		"chinese", "japanese", "aga-button", "stone-scoring", "chinese-simple-ko", "new-zealand", "tromp-taylor",
		"ancient-territory", "aga", "scoreAREAtaxSEKI", "scoreTERRITORYtaxNONE",
	}
	rules, _ := baduk.ParseRules(names[n%len(names)])
	return baduk.Setup{Board: board, First: baduk.Black, Rules: rules, Komi: []float64{7.5, 6.5, 7, 0.5, -3, 6}[n%6]}
}

// pick plays a game to its end, and returns a position with each trait, one after a
// pass, and the last.
func pick(g *baduk.Game, random *rand.Rand, next func() bool) (picked []sample) {
	found := map[string][]*baduk.Game{}
	var p position.Position
	var in position.Input
	for next() {
		p.Load(g, g.ToMove())
		p.Describe(&in, position.View{})
		for trait, plane := range traits {
			if slices.ContainsFunc(in.Planes[:p.Pass()], func(planes uint32) bool { return planes&plane != 0 }) {
				found[trait] = append(found[trait], g.Clone())
			}
		}
		if p.Passes() > 0 {
			found["pass"] = append(found["pass"], g.Clone())
		}
	}
	found["last"] = []*baduk.Game{g}
	for _, trait := range []string{"ko", "ladder", "any", "pass", "last"} {
		if games := found[trait]; len(games) > 0 {
			setup := g.Setup()
			width, height := setup.Board.Size()
			size := fmt.Sprintf("%dx%d", width, height)
			notes := []string{trait, setup.Rules.String(), size, fmt.Sprint("handicap ", setup.Handicap > 0)}
			picked = append(picked, sample{games[random.IntN(len(games))], random.IntN(network.Symmetries), notes})
		}
	}
	return picked
}

// played returns positions of professional games on one size of board.
func played(t *testing.T, archive string, size, n int) (samples []sample) {
	random, games := rand.New(rand.NewPCG(1, 1)), 0
	reader := record.Reader{Games: []game.Game{gogame.Game{}}}
	records := reader.Walk(nil, testenv.Shared(t, "data/go/"+archive))
	for source := range corpus.Distinct(records, new(corpus.Skipped)) {
		if empty, _ := baduk.NewBoard(size, size); source.Start != empty {
			continue
		}
		g, _ := baduk.NewGame(newSetup(games, source.Start))
		moves := source.Moves
		games++
		samples = append(samples, pick(g, random, func() bool {
			if len(moves) == 0 {
				return len(g.Moves()) == len(source.Moves) && g.Play(baduk.Move{Color: g.ToMove()}) == nil
			}
			m := moves[0]
			moves = moves[1:]
			return m.Color == g.ToMove() && g.Play(m) == nil
		})...)
		if len(samples) >= n {
			break
		}
	}
	return samples[:n]
}

// generated returns positions of random games, which are rich in captures and cycles.
func generated(n int, sizes ...[2]int) (samples []sample) {
	random := rand.New(rand.NewPCG(2, 2))
	for games := 0; len(samples) < n; games++ {
		width, height := sizes[len(samples)*len(sizes)/n][0], sizes[len(samples)*len(sizes)/n][1]
		board, _ := baduk.NewBoard(width, height)
		setup := newSetup(games, board)
		if points, err := baduk.HandicapPoints(width, height, 2+games%3); err == nil && games%2 == 0 {
			for _, p := range points {
				_ = setup.Board.Set(p, baduk.Black) // it is on the board
			}
			setup.First, setup.Handicap = baduk.White, len(points)
		}
		g, _ := baduk.NewGame(setup)
		left := 20 + random.IntN(min(3*width*height, 250))
		samples = append(samples, pick(g, random, func() bool {
			for range 20 {
				point := baduk.Pt(random.IntN(width), random.IntN(height))
				if g.Play(baduk.Move{Color: g.ToMove(), Point: point}) == nil {
					break
				}
			}
			if random.IntN(12) == 0 {
				_ = g.Play(baduk.Move{Color: g.ToMove()}) // a pass is always legal
			}
			left--
			return left > 0
		})...)
	}
	return samples[:n]
}

// script is the commands that show KataGo a position.
func (s sample) script() string {
	setup := s.game.Setup()
	width, height := setup.Board.Size()
	text := fmt.Sprintf("rectangular_boardsize %d %d\nclear_board\n", width, height)
	text += fmt.Sprintf("kata-set-rules %s\nkomi %g\n", setup.Rules.Description(), setup.Komi)
	if points, err := baduk.HandicapPoints(width, height, setup.Handicap); err == nil {
		text += "set_free_handicap " + strings.Trim(fmt.Sprint(points), "[]") + "\n"
	}
	for _, m := range s.game.Moves() {
		text += fmt.Sprintln("play", m)
	}
	return text
}

const kataGoSettings = `logAllGTPCommunication=false
logSearchInfo=false
logToStderr=false
rules=chinese
numSearchThreads=1
useFP16=false
nnCacheSizePowerOfTwo=10
nnMutexPoolSizePowerOfTwo=8
assumeMultipleStartingBlackMovesAreHandicap=false
dynamicPlayoutDoublingAdvantageCapPerOppLead=0
`

// askKataGo runs a script with so many raw evaluations, and returns their answers.
func askKataGo(t *testing.T, script string, evaluations int, arguments ...string) []string {
	program := *kataGo
	if program == "" {
		program = testenv.Program(t, "katago")
	}
	config := filepath.Join(t.TempDir(), "gtp.cfg")
	if err := os.WriteFile(config, []byte(kataGoSettings), 0o600); err != nil {
		t.Fatal(err)
	}
	var log bytes.Buffer
	cmd := exec.CommandContext(t.Context(), program, append([]string{"gtp", "-config", config}, arguments...)...)
	cmd.Stdin = strings.NewReader(script)
	cmd.Stderr = &log
	out, err := cmd.Output()
	answers := strings.Split(string(out), "= symmetry")[1:]
	_, refusal, _ := strings.Cut(string(out), "\n?")
	if err != nil || refusal != "" || len(answers) != evaluations {
		t.Fatalf("KataGo gave %d answers: %v %.100s\n%s", len(answers), err, refusal, &log)
	}
	return answers
}

// numbers reads an answer of kata-raw-nn. An illegal move gets -1.
func numbers(answer string) map[string][]float64 {
	fields, name := map[string][]float64{}, ""
	for word := range strings.FieldsSeq(strings.ReplaceAll(answer, "NAN", "-1")) {
		if x, err := strconv.ParseFloat(word, 64); err == nil {
			fields[name] = append(fields[name], x)
		} else {
			name = word
		}
	}
	return fields
}

var comparedFields = []string{
	"whiteWin", "whiteLoss", "noResult", "whiteLead", "whiteScoreSelfplay", "policy", "policyPass", "whiteOwnership",
	"varTimeLeft", "shorttermWinlossError", "shorttermScoreError",
}

func compare(t *testing.T, path string, samples []sample, sets ...kernel.Set) {
	script := ""
	for _, s := range samples {
		script += s.script() + fmt.Sprintln("kata-raw-nn", s.symmetry)
	}
	answers := askKataGo(t, script, len(samples), "-model", path)
	n, err := network.Load(path)
	if err != nil {
		t.Fatal(err)
	}
	for _, set := range sets {
		e, worst := n.With(set).NewEvaluator(), map[string]float64{}
		for i, s := range samples {
			ours, theirs := numbers(n.Raw(e, s.game, s.game.ToMove(), s.symmetry)), numbers(answers[i])
			for _, name := range comparedFields {
				if len(ours[name]) == 0 || len(ours[name]) != len(theirs[name]) {
					t.Fatalf("%s has %d numbers, and KataGo's %d", name, len(ours[name]), len(theirs[name]))
				}
				for k, x := range ours[name] {
					worst[name] = max(worst[name], math.Abs(x-theirs[name][k]))
					if !(worst[name] < 0.01) {
						t.Fatalf("%s, position %d: %s[%d] is %v, and KataGo's %v, after\n%s",
							set.Name(), i, name, k, x, theirs[name][k], strings.ReplaceAll(s.script(), "\n", "; "))
					}
				}
			}
		}
		for _, name := range slices.Sorted(maps.Keys(worst)) {
			t.Logf("%s on %s: %s differs by at most %.6f", n.Info().Name, set.Name(), name, worst[name])
		}
	}
}

func TestPublishedNetworkAgreesWithKataGo(t *testing.T) {
	if testing.Short() {
		t.Skip("runs KataGo")
	}
	path, fifth := *otherNetwork, *positions/5
	if path == "" {
		path = testenv.Shared(t, "data/go/networks/g170-b6c96.bin.gz")
	}
	samples := slices.Concat(
		played(t, "pro19.tar.gz", 19, fifth),
		played(t, "nine.tar.gz", 13, fifth),
		played(t, "nine.tar.gz", 9, fifth),
		generated(*positions-3*fifth, [2]int{9, 9}, [2]int{5, 5}, [2]int{7, 7}, [2]int{16, 8}, [2]int{19, 19}),
	)
	counts := map[string]int{}
	for _, s := range samples {
		for _, note := range s.notes {
			counts[note]++
		}
	}
	t.Log(len(samples), "positions:", counts)
	sets := kernel.Sets()
	compare(t, path, samples, sets[:max(len(sets)-1, 1)]...) // the plain twin is slow, and is compared below
}

// Random weights respond to every input, so that these small boards try the rules hard.
func TestEveryVersionAgreesWithKataGo(t *testing.T) {
	if testing.Short() {
		t.Skip("runs KataGo")
	}
	samples := generated(*positions, [2]int{3, 3}, [2]int{4, 3}, [2]int{5, 5}, [2]int{7, 7})
	for _, version := range []int{8, 9, 11, 14, 16} {
		compare(t, networktest.File(t, version), samples, kernel.Sets()[0], kernel.Plain{})
	}
}

func TestTransformersAgreeWithKataGo(t *testing.T) {
	if *kataGo == "" {
		t.Skip("no packaged KataGo runs transformers; name one with -katago")
	}
	samples := generated(*positions, [2]int{3, 3}, [2]int{4, 3}, [2]int{9, 9}, [2]int{7, 13}, [2]int{19, 19})
	for _, wholeBoardRMS := range []bool{false, true} {
		compare(t, networktest.Save(t, networktest.Transformer(wholeBoardRMS)), samples, kernel.Sets()...)
	}
}

func TestHumanPolicyAgreesWithKataGo(t *testing.T) {
	if testing.Short() {
		t.Skip("runs KataGo")
	}
	profiles := []string{
		"rank_20k", "rank_1k", "rank_1d", "rank_9d", "preaz_7k", "rank_12k_3d", "preaz_2d_15k",
		"proyear_1800", "proyear_1985", "proyear_2020", "proyear_2023",
	}
	samples := generated(4*len(profiles), [2]int{5, 5}, [2]int{9, 7}, [2]int{19, 19})
	script := ""
	for i, s := range samples {
		script += s.script() + "kata-set-param humanSLProfile " + profiles[i%len(profiles)] + "\nkata-raw-human-nn 0\n"
	}
	path := networktest.Save(t, networktest.Human())
	answers := askKataGo(t, script, len(samples), "-model", networktest.File(t, 15), "-human-model", path,
		"-override-config", "humanSLProfile=rank_5k")
	n, err := network.Load(path)
	if err != nil {
		t.Fatal(err)
	}

	for i, s := range samples {
		name := profiles[i%len(profiles)]
		profile, err := position.ParseProfile(name)
		if err != nil {
			t.Fatal(err)
		}
		fields := numbers(answers[i])
		theirs := append(fields["policy"], fields["policyPass"]...)
		ours := n.Evaluate(network.Query{Game: s.game, ToMove: s.game.ToMove(), Profile: profile})
		for m, x := range ours.Policy[:len(theirs)] {
			if !(math.Abs(float64(x)-max(theirs[m], 0)) < 1e-5) {
				t.Fatalf("%s, position %d: move %d has %v, and by KataGo %v", name, i, m, x, theirs[m])
			}
		}
	}
}
