package gtp

import (
	"testing"

	"github.com/kishi/kishi/internal/baduk/gogame"
)

func TestKataRules(t *testing.T) {
	connect(t, gogame.Game{}, brief).run(`kata-get-rules -> = {"friendlyPassOk":true,"hasButton":false,"ko":"POSITIONAL","scoring":"AREA","suicide":false,"tax":"NONE","whiteHandicapBonus":"N"}
		kata-set-rules Chinese
		kata-get-rules -> = .*"SIMPLE","scoring":"AREA".*"N"}
		kgs-rules chinese
		kata-get-rules -> = .*"POSITIONAL".*
		kata-set-rules korean
		kata-get-rules -> = .*"TERRITORY".*
		kata-set-rules {"ko": "SITUATIONAL", "scoring": "AREA", "suicide": true, "whiteHandicapBonus": "0"}
		kata-get-rules -> = .*"SITUATIONAL","scoring":"AREA","suicide":true.*"0"}
		kata-set-rules {"hasButton":true} -> \? unknown rules.*
		kata-set-rules {"ko":3} -> \? syntax error
		kata-set-rules stone-scoring -> \? unknown rules.*
		kata-get-rules -> = .*"SITUATIONAL".*`)
}

func TestKataRulesKeepTheirNames(t *testing.T) {
	c := connect(t, gogame.Game{}, brief)
	for _, set := range kataRuleSets {
		c.run("kata-set-rules " + kataRulesName(set.name) + "\nkata-get-rules -> = .*" + set.Ko + ".*" + set.Scoring + `.*:"` + set.Bonus + `"}`)
	}
}
