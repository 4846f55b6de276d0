package analysis

import (
	"encoding/json"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/kishi/kishi/internal/baduk/gogame"
	"github.com/kishi/kishi/internal/baduk/network/networktest"
	"github.com/kishi/kishi/internal/protocol/kataconfig"
	"github.com/kishi/kishi/internal/tools/testenv"
)

const kataGoSettings = `numAnalysisThreads = 1
numSearchThreads = 1
nnMaxBatchSize = 1
nnCacheSizePowerOfTwo = 0
nnMutexPoolSizePowerOfTwo = 0
nnRandomize = false
warnUnusedFields = false
reportAnalysisWinratesAs = BLACK
`

// askBoth returns the answers of Kishi and of KataGo, on the same network and configuration.
func askBoth(t *testing.T, queries ...string) (ours, theirs []string) {
	model := networktest.File(t, 11)
	path := filepath.Join(t.TempDir(), "analysis.cfg")
	if err := os.WriteFile(path, []byte(kataGoSettings), 0o600); err != nil {
		t.Fatal(err)
	}
	katago := exec.Command(testenv.Program(t, "katago"), "analysis", "-model", model, "-config", path)
	katago.Stdin = strings.NewReader(strings.Join(queries, "\n"))
	output, err := katago.Output()
	if err != nil {
		t.Fatal(err)
	}

	c := config()
	c.Game.Game, _ = gogame.Game{}.WithNetwork(model)
	file, _ := kataconfig.Load([]string{path}, nil)
	c.Settings, _ = ReadSettings(file)
	ours = exchange(t, c, queries...)
	theirs = slices.Collect(strings.Lines(string(output)))
	if len(ours) != len(theirs) {
		t.Fatalf("got %q, and KataGo %q", ours, theirs)
	}
	return ours, theirs
}

func TestEvaluationsAgreeWithKataGo(t *testing.T) {
	const (
		moves    = `"moves":[["B","C3"],["W","B2"],["B","D4"],["W","pass"]],"analyzeTurns":[0,1,2,3,4]`
		handicap = `"initialStones":[["B","B4"],["B","D2"]]`
	)
	var queries []string
	for _, more := range []string{
		moves,
		moves + `,"rules":"japanese","boardXSize":7`,
		moves + `,"rules":"tromp-taylor","overrideSettings":{"ignorePreRootHistory":false}`,
		moves + `,"rules":{"ko":"SITUATIONAL","scoring":"AREA"},"komi":-3,"initialPlayer":"W"`,
		moves + `,"overrideSettings":{"playoutDoublingAdvantage":1.5,"playoutDoublingAdvantagePla":"BLACK"}`,
		moves + `,"overrideSettings":{"reportAnalysisWinratesAs":"SIDETOMOVE"},"rootPolicyTemperature":2`,
		handicap,
		handicap + `,"rules":"aga","komi":0.5,"moves":[["W","C3"]]`,
		handicap + `,"whiteHandicapBonus":"0"`,
		`"initialStones":[["B","(0,1)"],["W","D2"]],"rules":"new zealand","komi":7`,
		moves + `,"rules":"stone-scoring"`,
		moves + `,"rules":"ancient-territory"`,
		moves + `,"rules":"aga-button","overrideSettings":{"ignorePreRootHistory":false}`,
		moves + `,"rules":"koSIMPLEscoreAREAtaxSEKIsui0komi3.5"`,
		moves + `,"rules":"{\"komi\":2}"`,
		`"moves":[["B","C3"],["W","pass"],["B","pass"]],"rules":"japanese"`,
		// Later moves neither make a handicap nor undo one.
		`"moves":[["B","B4"],["B","D2"],["B","C3"],["W","A1"]],"analyzeTurns":[0,1,2,3,4]`,
		handicap + `,"moves":[["W","C3"],["B","A1"],["B","E5"]],"analyzeTurns":[0,1,2,3]`,
		// A record that breaks the rules keeps its prisoners, and a ko stays one.
		`"rules":"japanese","moves":[["B","A2"],["W","A1"],["B","B2"],["W","E5"],["B","C1"],["W","B1"]]`,
		`"rules":"japanese","moves":[["B","B3"],["W","C3"],["B","A2"],["W","D2"],["B","B1"],["W","C1"],` +
			`["B","E5"],["W","B2"],["B","C2"],["W","B2"]]`,
	} {
		queries = append(queries, small(everything+","+more))
	}

	const tolerance = 0.001
	same := func(a, b float64) bool { return near(a, b, tolerance) }
	ours, theirs := askBoth(t, queries...)
	for i := range ours {
		a, b := parse(t, ours[i]), parse(t, theirs[i])
		numbers := func(a answer) []float64 {
			r := a.RootInfo
			return slices.Concat(
				[]float64{float64(a.TurnNumber), r.Winrate, r.RawWinrate, r.RawLead, r.ScoreLead, r.ScoreStdev},
				[]float64{r.RawStWrError, r.RawStScoreError, r.RawVarTimeLeft},
				a.Policy, a.Ownership)
		}
		if a.RootInfo.CurrentPlayer != b.RootInfo.CurrentPlayer || !slices.EqualFunc(numbers(a), numbers(b), same) {
			t.Errorf("answer %d is\n%sand KataGo's\n%s", i, ours[i], theirs[i])
		}
	}
}

// fieldsOf lists the fields of an answer, of its root and of its first move.
func fieldsOf(t *testing.T, line string) []string {
	var top map[string]any
	if err := json.Unmarshal([]byte(line), &top); err != nil {
		t.Fatal(err)
	}
	names := slices.Sorted(maps.Keys(top))
	for _, part := range []any{top["rootInfo"], top["moveInfos"].([]any)[0]} {
		names = append(names, slices.Sorted(maps.Keys(part.(map[string]any)))...)
	}
	return names
}

func TestFieldsAgreeWithKataGo(t *testing.T) {
	ours, theirs := askBoth(t, small(`"moves":[["B","A2"]],"maxVisits":5,`+everything+`,"includeNoResultValue":false`))
	want := fieldsOf(t, theirs[0])
	if got := fieldsOf(t, ours[0]); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
