package gtp

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/gogame"
	"github.com/kishi/kishi/internal/baduk/network/networktest"
	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/game/katarules"
	"github.com/kishi/kishi/internal/tools/testenv"
)

const kataJapanese = `{"friendlyPassOk":false,"hasButton":false,"ko":"SIMPLE","scoring":"TERRITORY","suicide":false,"tax":"SEKI","whiteHandicapBonus":"0"}`

func TestKataRules(t *testing.T) {
	connect(t, gogame.Game{}, brief).run(`kata-get-rules -> = {"friendlyPassOk":true,"hasButton":false,"ko":"POSITIONAL","scoring":"AREA","suicide":false,"tax":"NONE","whiteHandicapBonus":"N"}
		kata-set-rules Chinese
		kata-get-rules -> = .*"SIMPLE","scoring":"AREA".*"N"}
		kgs-rules chinese
		kata-get-rules -> = .*"POSITIONAL".*
		kata-set-rules ` + kataJapanese + `
		kata-get-rules -> = ` + kataJapanese + `
		printsgf -> .*RU\[Japanese\].*
		kata-set-rules ing
		kata-get-rules -> = .*"POSITIONAL","scoring":"AREA","suicide":true.*"0"}
		kata-set-rules {}
		printsgf -> .*RU\[Tromp-Taylor\].*
		kata-set-rule ko situational
		printsgf -> .*RU\[koSITUATIONALscoreAREAtaxNONEsui1fpok0\].*
		kata-set-rules {"colour":1} -> \? unknown rules: there is no rule "colour".*
		kata-set-rules {"ko":3} -> \? unknown rules: ko must be.*
		kata-set-rules {"scoring":"TERRITORY","hasButton":true} -> \? a button needs area scoring
		kata-set-rules house -> \? unknown rules.*
		kata-get-rules -> = .*"SITUATIONAL".*
		kata-set-rules chinese-simple-ko
		kata-get-rules -> = .*"SIMPLE".*`)
}

func TestNewRulesKeepAMoveThatTheyForbid(t *testing.T) {
	connect(t, gogame.Game{}, brief).run(`
		boardsize 3
		kata-set-rules new-zealand
		gogui-play_sequence b A1 w A2 w B2 w C1 b B1
		kata-set-rules japanese
		showboard -> .* 1 \. \. O\n.*
		undo
		showboard -> .* 1 X \. O\n.*
		play b B1 -> \? illegal move`)
}

func TestAnOutsideEngineIsToldTheSameRules(t *testing.T) {
	for _, name := range append(baduk.RuleNames(), "chinese-simple-ko", "aga-button", "koSIMPLEsui0") {
		start, err := gogame.Game{}.GTPStart(game.Setup{"rules": name})
		lastSent, toldErr := katarules.Parse(strings.TrimPrefix(kataRulesCommand(start), "kata-set-rules "))
		if err != nil || toldErr != nil || lastSent.String() != start.KataRules {
			t.Errorf("%s is sent as %s: %v, %v", name, kataRulesCommand(start), err, toldErr)
		}
	}
}

// agreeWithKataGo gives both programs the same commands. They must accept the same, with the same answers.
func agreeWithKataGo(t *testing.T, commands []string) {
	if testing.Short() {
		t.Skip("runs KataGo")
	}
	program, settings := testenv.Program(t, "katago"), filepath.Join(t.TempDir(), "gtp.cfg")
	err := os.WriteFile(settings, []byte("logAllGTPCommunication=false\nlogSearchInfo=false\nlogToStderr=false\nrules=chinese-kgs\n"+
		"numSearchThreads=1\nmaxVisits=2\nnnCacheSizePowerOfTwo=10\nnnMutexPoolSizePowerOfTwo=8\n"), 0o600)
	if err != nil {
		t.Fatal(err)
	}
	script := strings.Join(commands, "\n") + "\n"
	var log, out bytes.Buffer
	cmd := exec.CommandContext(t.Context(), program, "gtp", "-model", networktest.File(t, 15), "-config", settings)
	cmd.Stdin, cmd.Stderr = strings.NewReader(script), &log
	answers, err := cmd.Output()
	if err != nil {
		t.Fatalf("KataGo: %v\n%s", err, &log)
	}
	if err := Serve(t.Context(), config(gogame.Game{}, brief), strings.NewReader(script), &out); err != nil {
		t.Fatal(err)
	}
	ours, theirs := strings.Split(out.String(), "\n\n"), strings.Split(string(answers), "\n\n")
	if len(ours) != len(commands)+1 || len(theirs) != len(ours) {
		t.Fatalf("%d commands got %d answers, and %d from KataGo", len(commands), len(ours)-1, len(theirs)-1)
	}
	for i := range commands {
		if want := strings.TrimSuffix(theirs[i], ".0"); ours[i] != want && (ours[i][0] != '?' || want[0] != '?') {
			t.Errorf("after %q: got %q, and KataGo %q", commands[max(i-30, 0):i+1], ours[i], want)
		}
	}
}

// everyKataRuleSet includes those that KataGo refuses.
func everyKataRuleSet() (sets []katarules.Rules) {
	for n := range 3 * 2 * 3 * 3 * 8 {
		sets = append(sets, katarules.Rules{
			FriendlyPass: n&1 != 0, Button: n&2 != 0, Suicide: n&4 != 0, Scoring: katarules.Scorings[n/8%2],
			Ko: katarules.Kos[n/16%3], Tax: katarules.Taxes[n/48%3], Bonus: katarules.Bonuses[n/144],
		})
	}
	return sets
}

func TestEveryRuleSetAgreesWithKataGo(t *testing.T) {
	texts := strings.Split(`japanese|Korean|chinese|chinese-kgs|chinese_ogs|Chinese-OGS|stone-scoring|StoneScoring|ancient area|ancient-territory|`+
		`aga|bga|french|aga-button|nz|new zealand|NewZealand|tromp-taylor|TrompTaylor|ing|goe|house|{}|{|{"scoring":"TERRITORY"}|{"score":"TERRITORY"}|`+
		`{"ko":"SIMPLE", "suicide":false}|{"ko":"simple"}|{"KO":"SIMPLE"}|{"ko":"SPIGHT"}|{"ko":null}|{"komi":7}|{"suicide":"true"}|{"suicide":1}|`+
		`{"whiteHandicapBonus":0}|{"colour":"red"}|koSIMPLE|scoringTERRITORY|koSIMPLE whbN-1 sui0|koSIMPLEkomi7|sui2|taxSOME`, "|")
	for _, set := range everyKataRuleSet() {
		texts = append(texts, set.JSON(), set.String())
	}
	var commands []string
	for _, text := range texts {
		commands = append(commands, "kata-set-rules "+text, "kata-get-rules")
	}
	for change := range strings.SplitSeq("kata-set-rules aga|kata-set-rule ko simple|kata-set-rule scoring territory|kata-set-rule hasButton true|"+
		"kata-set-rule tax ALL|kata-set-rule suicide TRUE|kata-set-rule whiteHandicapBonus n|kata-set-rule ko none|kata-set-rule colour red|"+
		"kgs-rules japanese|kgs-rules chinese|kgs-rules aga|kgs-rules new_zealand|kata-list_time_settings", "|") {
		commands = append(commands, change, "kata-get-rules")
	}
	agreeWithKataGo(t, commands)
}

// Only where every stone is alive does KataGo count the board, and not ask its network.
func TestCountsAgreeWithKataGo(t *testing.T) {
	var commands []string
	for _, set := range everyKataRuleSet() {
		if set.Scoring != "AREA" || set.FriendlyPass || set.Suicide || set.Ko != "SIMPLE" {
			continue
		}
		for _, opening := range openings {
			commands = append(commands, "boardsize 7", "clear_board", "komi 0.5", "kata-set-rules "+set.JSON())
			commands = append(commands, strings.Split(opening.commands, "\n")...)
			commands = append(commands, "play w pass", "play b pass", "play w pass", "final_score")
		}
	}
	agreeWithKataGo(t, commands)
}

// plays returns a command for each move, as in "bD4 wC3".
func plays(moves string) string {
	var commands []string
	for move := range strings.FieldsSeq(moves) {
		commands = append(commands, fmt.Sprintf("play %s %s", move[:1], move[1:]))
	}
	return strings.Join(commands, "\n")
}
