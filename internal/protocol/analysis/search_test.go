package analysis

import (
	"math"
	"slices"
	"testing"

	"github.com/kishi/kishi/internal/baduk/gogame"
	"github.com/kishi/kishi/internal/baduk/network/networktest"
)

func near(a, b, tolerance float64) bool { return math.Abs(a-b) <= tolerance }

const everything = `"includeOwnership":true,"includeOwnershipStdev":true,"includeMovesOwnership":true,` +
	`"includeMovesOwnershipStdev":true,"includePolicy":true,"includePVVisits":true,"includeNoResultValue":true`

func TestAnAnswerAddsUp(t *testing.T) {
	a := ask(t, small(`"boardXSize":7,"moves":[["B","(1,0)"]],"maxVisits":60,"analysisPVLen":2,`+everything))
	if a.RootInfo.Visits != 60 || a.RootInfo.CurrentPlayer != "W" || len(a.Ownership) != 35 || len(a.Policy) != 36 {
		t.Fatalf("got %+v", a)
	}
	sum := 1.0 // for the stone's -1
	for _, prior := range a.Policy {
		sum += prior
	}
	if a.Policy[1] != -1 || !near(sum, 1, 1e-4) || slices.Max(a.OwnershipStdev) <= 0 {
		t.Errorf("the policy is %v, and the ownership's deviation %v", a.Policy, a.OwnershipStdev)
	}

	visits := 1
	for order, m := range a.MoveInfos {
		visits += m.Visits
		line := m.PV[0] == m.Move && len(m.PV) <= 3 && len(m.PVVisits) == len(m.PV) && m.PVEdgeVisits[0] == m.Visits
		if m.Order != order || !line || len(m.OwnershipStdev) != 35 || !slices.Contains(a.Policy, m.Prior) {
			t.Errorf("got %+v", m)
		}
	}
	if visits != 60 {
		t.Errorf("the moves and the root have %d visits", visits)
	}
}

func TestSymmetricMovesAreSearchedOnce(t *testing.T) {
	const query = `"boardXSize":7,"boardYSize":7,"moves":["D4"],"komi":9,"maxVisits":60,` + everything
	a := ask(t, small(query))
	mirrored := func(values []float64) []float64 {
		values = slices.Clone(values)
		for row := range slices.Chunk(values, 7) {
			slices.Reverse(row)
		}
		return values
	}
	if !slices.EqualFunc(a.Ownership, mirrored(a.Ownership), func(x, y float64) bool { return near(x, y, 1e-6) }) {
		t.Errorf("the root's ownership is lopsided: %v", a.Ownership)
	}

	visits, mirrors := 1, 0
	searched := a.MoveInfos[0]
	for _, m := range a.MoveInfos {
		if m.IsSymmetryOf == "" {
			searched = m
			visits += m.Visits
			continue
		}
		if m.IsSymmetryOf != searched.Move || m.PlaySelectionValue != searched.PlaySelectionValue {
			t.Errorf("%+v follows %+v", m, searched)
		}
		mirror := func(move, other string) bool { return move == string('A'+'G'-other[0])+other[1:] }
		if slices.EqualFunc(m.PV, searched.PV, mirror) && slices.Equal(m.Ownership, mirrored(searched.Ownership)) {
			mirrors++
		}
	}
	if visits != 60 || mirrors == 0 {
		t.Errorf("%d visits were made, and %d moves are mirror images", visits, mirrors)
	}

	for _, asymmetric := range []string{
		`"overrideSettings":{"rootSymmetryPruning":false}`,
		`"avoidMoves":[{"player":"B","moves":["A2"],"untilDepth":2}]`,
	} {
		for _, m := range ask(t, small(query+","+asymmetric)).MoveInfos {
			if m.IsSymmetryOf != "" {
				t.Errorf("with %s, %s is a copy", asymmetric, m.Move)
			}
		}
	}
}

func TestAPassHasAtMostKataGosShareOfThePolicy(t *testing.T) {
	// Black's only other moves would fill one of two eyes.
	a := ask(t, `{"id":"q","position":".xx/xxx/xx. x","rules":"japanese","maxVisits":1,"includePolicy":true}`)
	if !near(a.Policy[9], 0.95, 1e-6) || !near(a.Policy[0]+a.Policy[8], 0.05, 1e-6) {
		t.Errorf("got %v", a.Policy)
	}
}

func TestQueriesOfTheSamePositionAgree(t *testing.T) {
	const stones = `"initialStones":[["B","B4"],["B","D2"]]`
	for _, pair := range [][2]string{
		{`"rules":"nz"`, `"rules":"nz","komi":7`},
		{`"rules":"japanese",` + stones, `"rules":"japanese","komi":6.5,` + stones},
		{`"rules":"koSIMPLEkomi-2.5sui1"`, `"rules":{"ko":"SIMPLE"},"komi":-2.5`},
		{`"moves":[["B","B4"],["B","D2"]],"analyzeTurns":[0]`, `"moves":[]`},
		{stones + `,"moves":[["W","C3"],["B","A1"],["B","E5"]],"analyzeTurns":[0]`, stones},
	} {
		a, b := ask(t, small(pair[0])).RootInfo, ask(t, small(pair[1])).RootInfo
		if a.RawLead != b.RawLead {
			t.Errorf("%s has the lead %v, and %s %v", pair[0], a.RawLead, pair[1], b.RawLead)
		}
	}
}

func TestPerspective(t *testing.T) {
	as := func(side string) answer {
		return ask(t, small(`"moves":["C3"],"komi":0.5,"maxVisits":30,`+everything+
			`,"overrideSettings":{"reportAnalysisWinratesAs":"`+side+`"}`))
	}
	black, white := as("BLACK"), as("SIDETOMOVE")
	const centre = 12
	if black.RootInfo.Winrate < 0.97 || black.RootInfo.ScoreLead < 5 || black.Ownership[centre] < 0.5 {
		t.Errorf("the centre of 5x5 does not win: %+v", black.RootInfo)
	}
	b, w := black.MoveInfos[0], white.MoveInfos[0]
	opposite := b.ScoreLead == -w.ScoreLead && b.Ownership[centre] == -w.Ownership[centre]
	if !opposite || !near(b.Winrate, 1-w.Winrate, 1e-6) || b.ScoreStdev != w.ScoreStdev {
		t.Errorf("for Black %+v, and for White %+v", b, w)
	}
}

func TestRestrictionsHoldToTheirDepth(t *testing.T) {
	a := ask(t, small(`"maxVisits":100,"allowMoves":[{"player":"B","moves":["a1","E5"],"untilDepth":3},`+
		`{"player":"W","moves":["A2"],"untilDepth":2}]`))
	longest := 0
	for _, m := range a.MoveInfos {
		longest = max(longest, len(m.PV))
		for ply, allowed := range [][]string{{"A1", "E5"}, {"A2"}, {"A1", "E5"}} {
			if ply < len(m.PV) && !slices.Contains(allowed, m.PV[ply]) {
				t.Errorf("the line %v has a forbidden move", m.PV)
			}
		}
	}
	if longest < 5 {
		t.Errorf("no line goes on past the restrictions: %+v", a.MoveInfos)
	}

	a = ask(t, small(`"maxVisits":30,"avoidMoves":[{"player":"B","moves":["C3"],"untilDepth":1}]`))
	for _, m := range a.MoveInfos {
		if m.Move == "C3" {
			t.Error("the avoided move was searched")
		}
	}
	a = ask(t, small(`"maxVisits":30,"allowMoves":[{"player":"B","moves":[],"untilDepth":1}]`))
	if a.MoveInfos == nil || len(a.MoveInfos) > 0 || a.RootInfo.Visits != 1 {
		t.Errorf("with no move allowed: %+v", a)
	}
}

func TestRootSettingsWidenTheSearch(t *testing.T) {
	moves := func(more string) int { return len(ask(t, small(`"maxVisits":60,`+more)).MoveInfos) }
	usual := moves(`"overrideSettings":{"wideRootNoise":0}`)
	for _, more := range []string{`"overrideSettings":{"wideRootNoise":1}`, `"rootPolicyTemperature":10`} {
		if wide := moves(more); wide <= usual {
			t.Errorf("%s searches %d moves, against %d", more, wide, usual)
		}
	}
}

func TestARecordMayBreakTheRules(t *testing.T) {
	const ko = `"B3","C3","A2","D2","B1","C1","E5","B2","C2"`
	a := ask(t, small(`"moves":[`+ko+`,"B2"],"includePolicy":true`))
	const b2 = 16
	if a.RootInfo.CurrentPlayer != "B" || a.Policy[b2] != -1 {
		t.Errorf("after a ko is retaken at once: %+v", a)
	}
}

func TestHashes(t *testing.T) {
	a, mirrored := ask(t, small(`"moves":["A2"]`)).RootInfo, ask(t, small(`"moves":["D5"]`)).RootInfo
	setUp := ask(t, small(`"initialStones":[["B","A2"]],"initialPlayer":"W"`)).RootInfo
	other := ask(t, small(`"initialStones":[["B","A2"]]`)).RootInfo
	if a.ThisHash != setUp.ThisHash || a.ThisHash == mirrored.ThisHash {
		t.Errorf("thisHash: %s, %s and %s", a.ThisHash, setUp.ThisHash, mirrored.ThisHash)
	}
	if a.SymHash != mirrored.SymHash || a.SymHash == other.SymHash {
		t.Errorf("symHash: %s, %s and %s", a.SymHash, mirrored.SymHash, other.SymHash)
	}
}

func TestTheCacheChangesNoAnswerToTheSameQuery(t *testing.T) {
	query := small(`"maxVisits":40,` + everything)
	lines := exchange(t, config(), query, small(`"komi":0`), query)
	if len(lines) != 3 || lines[0] != lines[2] {
		t.Errorf("got %q", lines)
	}
}

func TestHumanPolicy(t *testing.T) {
	c := config()
	var err error
	c.Game.Game, err = gogame.Game{}.WithNetwork(networktest.Save(t, networktest.Human()))
	if err != nil {
		t.Fatal(err)
	}
	as := func(profile string) string {
		return small(`"moves":["A5"],"maxVisits":5,"includePolicy":true,` +
			`"overrideSettings":{"humanSLProfile":"` + profile + `"}`)
	}
	answers := askAll(t, c, as("rank_20k"), as("preaz_9d"), as(""), as("rank_0k"))
	kyu, dan := answers[0], answers[1]
	if len(kyu.HumanPolicy) != 26 || kyu.HumanPolicy[0] != -1 || slices.Equal(kyu.HumanPolicy, dan.HumanPolicy) {
		t.Errorf("got %v and %v", kyu.HumanPolicy, dan.HumanPolicy)
	}
	if !slices.Contains(kyu.HumanPolicy, kyu.MoveInfos[0].HumanPrior) {
		t.Errorf("got %+v", kyu.MoveInfos[0])
	}
	if answers[2].HumanPolicy != nil || answers[3].Error == "" {
		t.Errorf("with no profile %+v, and with a bad one %+v", answers[2], answers[3])
	}
}

func TestOtherGames(t *testing.T) {
	const mate = `{"id":"q","game":"minishogi","position":"4k/5/4P/5/K4 b G 1","maxDepth":3,`
	a := ask(t, mate+`"maxMoves":2,"overrideSettings":{"reportAnalysisWinratesAs":"WHITE"}}`)
	if len(a.MoveInfos) != 2 || a.MoveInfos[0].Move != "G*1b" || a.RootInfo.Mate != -1 {
		t.Errorf("got %+v", a)
	}
	a = ask(t, mate+`"avoidMoves":[{"player":"B","moves":["G*1b"],"untilDepth":1}]}`)
	if a.MoveInfos[0].Move == "G*1b" {
		t.Errorf("got %+v", a)
	}
	a = ask(t, mate+`"moves":["G*1b"]}`)
	if len(a.MoveInfos) != 0 || a.RootInfo.Outcome.Winner != "B" || a.RootInfo.Winrate != 0 {
		t.Errorf("after the mate: %+v", a)
	}

	a = ask(t, `{"id":"q","game":"wudao","boardXSize":3,"boardYSize":3,"moves":[["W","B2"]],"maxVisits":100000}`)
	if a.RootInfo.CurrentPlayer != "B" || a.MoveInfos[0].Proved == "" {
		t.Errorf("got %+v", a)
	}
}

func TestSolvers(t *testing.T) {
	const straightThree = `"position":"......./......./......./xxxxx../oooox../...ox.. x"`
	for _, c := range []struct{ query, result, move string }{
		{straightThree, "dead", "B1"},
		{straightThree + `,"initialPlayer":"W","group":["a2"]`, "alive", "B1"},
		{`"game":"minishogi","position":"4k/5/4P/5/5 b G 1"`, "mate", "G*1b"},
		{`"game":"minishogi"`, "none", ""},
		{`"game":"wudao","position":"....x/...../..o../...../x.... x","maxTime":0.001`, "unknown", ""},
	} {
		got := ask(t, `{"id":"q","action":"solve",`+c.query+`}`).Solution
		if got.Result != c.result || c.move != "" && !slices.Equal(got.Moves, []string{c.move}) {
			t.Errorf("%s: got %+v", c.query, got)
		}
	}
}
