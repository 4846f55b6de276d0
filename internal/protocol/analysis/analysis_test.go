package analysis

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/kishi/kishi/internal/baduk/engine/puct"
	"github.com/kishi/kishi/internal/baduk/gogame"
	"github.com/kishi/kishi/internal/baduk/study/tsumego"
	"github.com/kishi/kishi/internal/minishogi/shogigame"
	"github.com/kishi/kishi/internal/protocol/transport"
	"github.com/kishi/kishi/internal/tools/testenv"
	"github.com/kishi/kishi/internal/wudao/wudaogame"
)

func config() Config {
	cache := puct.NewCache(1 << 20)
	others := map[string]Game{
		"minishogi": {Game: shogigame.Game{}, Prover: shogigame.Game{}},
		"wudao":     {Game: wudaogame.Game{}, Prover: wudaogame.Game{}},
	}
	return Config{
		Game: Game{Game: gogame.Custom{Cache: cache}, Prover: tsumego.Prover{}},
		FindGame: func(name string) (Game, error) {
			if others[name].Game == nil {
				return Game{}, errors.New("no such game")
			}
			return others[name], nil
		},
		Settings:   defaultSettings,
		Slots:      1,
		Threads:    1,
		EngineMB:   4,
		QueueBytes: 1 << 20,
		ClearCache: cache.Clear,
	}
}

// values has the fields that the root and the moves share.
type values struct {
	Visits                                        int
	Winrate, ScoreLead, ScoreSelfplay, ScoreStdev float64
	Mate                                          int
	Ownership, OwnershipStdev                     []float64
}

// answer is any line of the output, as a client reads it.
type answer struct {
	ID, Action, Field, Error, Warning string
	TurnNumber                        int
	IsDuringSearch, NoResults         bool
	RootInfo                          struct {
		values
		CurrentPlayer, ThisHash, SymHash              string
		RawWinrate, RawLead                           float64
		RawStWrError, RawStScoreError, RawVarTimeLeft float64
		Outcome                                       outcomeInfo
	}
	MoveInfos []struct {
		values
		Move, Proved, IsSymmetryOf string
		Order, PlaySelectionValue  int
		Prior, HumanPrior          float64
		PV                         []string
		PVVisits, PVEdgeVisits     []int
	}
	values
	Policy, HumanPolicy []float64
	Solution            solution
}

func parse(t testing.TB, line string) (a answer) {
	t.Helper()
	if err := json.Unmarshal([]byte(line), &a); err != nil {
		t.Fatalf("%q: %v", line, err)
	}
	return a
}

// exchange gives a session some lines and then the end of its input, and returns what it writes.
func exchange(t testing.TB, c Config, lines ...string) []string {
	t.Helper()
	var out bytes.Buffer
	if err := Serve(t.Context(), c, strings.NewReader(strings.Join(lines, "\n")), &out); err != nil {
		t.Fatal(err)
	}
	return slices.Collect(strings.Lines(out.String()))
}

func askAll(t *testing.T, c Config, lines ...string) (answers []answer) {
	t.Helper()
	for _, line := range exchange(t, c, lines...) {
		answers = append(answers, parse(t, line))
	}
	return answers
}

// ask returns the one answer to a sound query.
func ask(t *testing.T, query string) answer {
	t.Helper()
	answers := askAll(t, config(), query)
	if len(answers) != 1 || answers[0].Error != "" {
		t.Fatalf("%s: got %+v", query, answers)
	}
	return answers[0]
}

// small returns a query of one visit on 5x5. Its further fields replace those.
func small(more string) string {
	return `{"id":"q","boardXSize":5,"boardYSize":5,"rules":"chinese","moves":[],"maxVisits":1,` + more + `}`
}

func TestABadLineIsAnsweredAndTheRestGoOn(t *testing.T) {
	entry := `{"player":"B","moves":[],"untilDepth":1}`
	for _, c := range []struct{ line, field, message string }{
		{`{"id":`, "", "could not parse input line"},
		{`[1]`, "", "not an object"},
		{`null`, "", "not an object"},
		{`{"id":1}`, "", `string "id" field`},
		{strings.Repeat(" ", transport.MaxLine+1), "", "longer than"},
		{`{"id":"q","action":"dance"}`, "action", "must be 'query_version'"},
		{`{"id":"q","action":"terminate"}`, "terminateId", "must have a string"},
		{`{"id":"q","action":"terminate_all","turnNumbers":1}`, "turnNumbers", "array of integers"},
		{`{"id":"q"}`, "boardXSize", "from 2 to 25"},
		{small(`"boardYSize":26`), "boardYSize", "from 2 to 25"},
		{small(`"moves":null`), "moves", "Must specify"},
		{small(`"moves":[["B"]]`), "moves", "array of pairs"},
		{small(`"moves":[["R","A1"]]`), "moves", "Could not parse player: R"},
		{small(`"moves":[["B","F1"]]`), "moves", "Could not parse board location: F1"},
		{small(`"moves":[["B","A1"],["W","a1"]]`), "moves", "Illegal move 1: A1"},
		{small(`"moves":["A2","E5","B1","A1"]`), "moves", "Illegal move 3: A1"},
		{small(`"initialStones":[["B","pass"]]`), "initialStones", "Could not parse board location"},
		{small(`"initialStones":[["B","A1"],["W","A2"],["W","B1"]]`), "initialStones", "libert"},
		{small(`"rules":"house"`), "rules", "Could not parse rules"},
		{small(`"rules":3`), "rules", "Must specify rules"},
		{small(`"komi":7.25`), "komi", "half-integer"},
		{small(`"whiteHandicapBonus":"2N"`), "whiteHandicapBonus", "one of"},
		{small(`"analyzeTurns":[1]`), "analyzeTurns", "Invalid turn number: 1"},
		{small(`"priorities":[1]`), "priorities", "Can only specify"},
		{small(`"analyzeTurns":[0],"priorities":[1,2]`), "priorities", "matching length"},
		{small(`"maxVisits":0`), "maxVisits", "integer from 1"},
		{small(`"includePolicy":1`), "includePolicy", "boolean"},
		{small(`"overrideSettings":{"maxTime":"soon"}`), "overrideSettings", "maxTime"},
		{small(`"overrideSettings":{"humanSLProfile":"rank_5k"}`), "overrideSettings", "--human-model"},
		{small(`"avoidMoves":[{"player":"B"}]`), "avoidMoves", "subfields"},
		{small(`"allowMoves":[` + entry + `,` + entry + `]`), "allowMoves", "more than once"},
		{small(`"allowMoves":[],"avoidMoves":[]`), "allowMoves", "both"},
		{small(`"game":"chess"`), "game", "no such game"},
		{`{"id":"q","game":"minishogi","position":"x"}`, "position", ""},
		{`{"id":"q","game":"minishogi","moves":[["W","1b1c"]]}`, "moves", "Illegal move 0"},
		{small(`"action":"solve","maxVisits":null`), "action", ""},
	} {
		answers := askAll(t, config(), c.line, "", small(`"id":"next"`))
		if len(answers) != 2 || answers[1].RootInfo.Visits != 1 {
			t.Errorf("%.100s: got %+v", c.line, answers)
			continue
		}
		got := answers[0]
		named := got.Field == c.field && (got.ID == "q") == (c.field != "")
		if !named || got.Error == "" || !strings.Contains(got.Error, c.message) {
			t.Errorf("%.100s: got %q about %q of %q", c.line, got.Error, got.Field, got.ID)
		}
	}
}

func TestWarningsComeBeforeTheAnswer(t *testing.T) {
	answers := askAll(t, config(), small(`"komy":1,"overrideSettings":{"antiMirror":true,"useUncertainty":false}`))
	if len(answers) != 3 || answers[0].Warning != "Unknown config params: antiMirror" || answers[1].Field != "komy" {
		t.Fatalf("got %+v", answers)
	}
	ask(t, small(`"komy":1,"overrideSettings":{"warnUnusedFields":false}`))
}

func TestActionsEchoTheRequest(t *testing.T) {
	c := config()
	c.Version = "1.2.3"
	got := exchange(t, c,
		`{"id":"a","action":"query_version","mine":[1]}`,
		`{"id":"b`+"\xff"+`","action":"clear_cache"}`,
		`{"id":"c","action":"query_models"}`)
	want := []string{
		`{"action":"query_version","git_hash":"\u003comitted\u003e","id":"a","kishiVersion":"1.2.3","mine":[1],` +
			`"version":"1.17.2"}` + "\n",
		`{"action":"clear_cache","id":"b` + "\ufffd\"}\n",
		`{"action":"query_models","id":"c","models":[]}` + "\n",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

const endless = `"id":"endless","maxVisits":1000000000,"reportDuringSearchEvery":0.02`

func TestPrioritiesAndTerminating(t *testing.T) {
	d := testenv.Converse(t, func(in io.Reader, out io.Writer) error { return Serve(t.Context(), config(), in, out) })
	d.Send(small(endless))
	d.Until(func(line string) bool { return parse(t, line).IsDuringSearch })
	d.Send(small(`"id":"low","priority":-1`))
	d.Send(small(`"id":"game","moves":["C3","B2","D4"],"analyzeTurns":[3,0,1,2,2],"priorities":[9,0,0,0,0]`))
	d.Send(small(`"id":"high","priority":1`))
	d.Send(`{"id":"t1","action":"terminate","terminateId":"game","turnNumbers":[1]}`)
	d.Send(`{"id":"t2","action":"terminate","terminateId":"endless"}`)

	var got []string
	for _, line := range d.Until(func(line string) bool { return parse(t, line).ID == "low" }) {
		a := parse(t, line)
		if !a.IsDuringSearch && a.Action == "" {
			got = append(got, fmt.Sprint(a.ID, " ", a.TurnNumber, " ", a.RootInfo.Visits > 0, " ", a.NoResults))
		}
	}
	want := []string{
		"game 1 false true", "endless 0 true false", "game 3 true false", "high 0 true false",
		"game 0 true false", "game 2 true false", "low 0 true false",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestEveryTurnEndsOnceWhateverIsTerminated(t *testing.T) {
	c := config()
	c.Slots, c.Threads = 3, 4
	lines := []string{small(endless)}
	for i := range 20 {
		lines = append(lines, small(fmt.Sprintf(`"id":"%d","moves":["C3"],"analyzeTurns":[0,1],"maxVisits":20`, i)))
		lines = append(lines, fmt.Sprintf(`{"id":"t","action":"terminate","terminateId":"%d"}`, 2*i))
		lines = append(lines, `{"id":"c","action":"clear_cache"}`)
	}
	ends := map[string]int{}
	for _, a := range askAll(t, c, append(lines, `{"id":"t","action":"terminate_all","turnNumbers":[0]}`)...) {
		if a.Action == "" && !a.IsDuringSearch {
			ends[fmt.Sprint(a.ID, " ", a.TurnNumber)]++
		}
	}
	for turn, count := range ends {
		if count != 1 || len(ends) != 41 {
			t.Fatalf("%d turns ended, and %q did %d times", len(ends), turn, count)
		}
	}
}

func TestQuitWithoutWaiting(t *testing.T) {
	c := config()
	c.QuitWithoutWaiting = true
	for _, a := range askAll(t, c, small(endless), small(endless)) {
		if !a.IsDuringSearch {
			t.Errorf("got %+v", a)
		}
	}
}

func TestAFullQueueWaitsAndLosesNothing(t *testing.T) {
	c := config()
	c.QueueBytes = 3000
	answers := askAll(t, c, slices.Repeat([]string{small(`"komi":1`)}, 100)...)
	if len(answers) != 100 || slices.ContainsFunc(answers, func(a answer) bool { return a.RootInfo.Visits != 1 }) {
		t.Errorf("got %d answers", len(answers))
	}
}

func TestActionsDoNotWaitForAFullQueue(t *testing.T) {
	c := config()
	c.QueueBytes = 3000
	d := testenv.Converse(t, func(in io.Reader, out io.Writer) error { return Serve(t.Context(), c, in, out) })
	d.Send(small(endless))
	for range 50 {
		d.Send(small(`"id":"kept"`))
		d.Send(small(`"id":"ended","moves":["C3"],"analyzeTurns":[0,1]`))
	}
	d.Send(small(`"id":"bad","komi":0.1`))
	d.Send(`{"id":"t","action":"terminate","terminateId":"ended","turnNumbers":[1]}`)
	d.Send(small(`"id":"ended","moves":["C3"]`)) // which that does not end
	d.Send(small(`"id":"last"`))
	d.Send(`{"id":"t","action":"terminate","terminateId":"endless"}`)

	got := map[string]int{}
	for _, line := range d.Until(func(line string) bool { return parse(t, line).ID == "last" }) {
		a := parse(t, line)
		if !a.IsDuringSearch && a.Action == "" {
			got[fmt.Sprint(a.ID, " ", a.TurnNumber, " ", a.RootInfo.Visits > 0)]++
		}
	}
	want := map[string]int{
		"endless 0 true": 1, "kept 0 true": 50, "bad 0 false": 1, "last 0 true": 1,
		"ended 0 true": 50, "ended 1 false": 50, "ended 1 true": 1,
	}
	if !maps.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}

func TestAClientMayWriteAllBeforeItReads(t *testing.T) {
	in, input := io.Pipe()
	output, out := io.Pipe()
	c := config()
	c.QueueBytes = 3000
	go func() { out.CloseWithError(Serve(t.Context(), c, in, out)) }()
	for range 100 {
		fmt.Fprintln(input, small(`"typo":1`))
	}
	input.Close()
	text, err := io.ReadAll(output)
	if lines := bytes.Count(text, []byte("\n")); err != nil || lines != 200 {
		t.Errorf("got %d lines, %v", lines, err)
	}
}

func TestAClosedOutputEndsTheSession(t *testing.T) {
	output, out := io.Pipe()
	output.Close()
	err := Serve(t.Context(), config(), strings.NewReader(small(endless)), out)
	if !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("got %v", err)
	}
}

func FuzzRequest(f *testing.F) {
	f.Add(small(`"moves":[["B","(1,2)"],"pass"],"initialStones":[["W","A1"]],"analyzeTurns":[0,2]`))
	f.Add(small(`"rules":{"scoring":"TERRITORY","komi":1},"allowMoves":[{"player":"b","moves":[],"untilDepth":3}]`))
	f.Add(`{"id":"","game":"minishogi","moves":["2e3d"],"overrideSettings":{"maxTime":1}}`)
	f.Add(`{"id":"","game":"wudao","action":"solve","boardXSize":3,"boardYSize":3,"initialStones":[["B","a1"]]}`)
	c := config()
	f.Fuzz(func(t *testing.T, line string) {
		line = strings.ReplaceAll(line, "\n", " ")
		for _, text := range exchange(t, c, line, `{"id":"","action":"terminate_all"}`) {
			if !json.Valid([]byte(text)) {
				t.Errorf("%q gave %q", line, text)
			}
		}
	})
}
