package gtp

import (
	"cmp"
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"github.com/kishi/kishi/internal/game"
)

// kataRules is a rule set as KataGo describes it.
type kataRules struct {
	FriendlyPass bool   `json:"friendlyPassOk"`
	Button       bool   `json:"hasButton"`
	Ko           string `json:"ko"`
	Scoring      string `json:"scoring"`
	Suicide      bool   `json:"suicide"`
	Tax          string `json:"tax"`
	Bonus        string `json:"whiteHandicapBonus"`
}

// namedRules is a rule set with the game's name for it, and KataGo's.
type namedRules struct {
	name    string
	aliases []string
	kataRules
}

// kataRuleSets keeps KataGo's meaning of "chinese", which has no superko. A network
// takes the ko rule as an input, so it would otherwise answer for other rules.
var kataRuleSets = []namedRules{
	{"chinese", []string{"chinese-kgs", "chinese-ogs"}, kataRules{true, false, "POSITIONAL", "AREA", false, "NONE", "N"}},
	{"chinese-simple-ko", []string{"chinese"}, kataRules{true, false, "SIMPLE", "AREA", false, "NONE", "N"}},
	{"japanese", nil, kataRules{true, false, "SIMPLE", "TERRITORY", false, "SEKI", "0"}},
	{"aga", []string{"aga", "bga", "french"}, kataRules{true, false, "SITUATIONAL", "AREA", false, "NONE", "N-1"}},
	{"new-zealand", nil, kataRules{true, false, "SITUATIONAL", "AREA", true, "NONE", "0"}},
	{"tromp-taylor", nil, kataRules{false, false, "POSITIONAL", "AREA", true, "NONE", "0"}},
	{"ing", nil, kataRules{true, false, "SITUATIONAL", "AREA", true, "NONE", "N"}},
}

var errUnnamedRules = errors.New("unknown rules: they are none of the named sets")

// kataRulesName returns KataGo's name for one of the game's rule sets.
func kataRulesName(name string) string {
	for _, set := range kataRuleSets {
		if set.name == name && len(set.aliases) > 0 {
			return set.aliases[0]
		}
	}
	return name
}

func (s *session) kataGetRules([]string) (string, error) {
	start, err := s.Game.(game.GTPGame).GTPStart(s.state.Setup())
	i := slices.IndexFunc(kataRuleSets, func(set namedRules) bool { return set.name == start.Rules })
	if err != nil || i < 0 {
		return "", cmp.Or(err, errUnnamedRules)
	}
	text, err := json.Marshal(kataRuleSets[i].kataRules)
	return string(text), err
}

// kataSetRules takes a name, or a JSON object that describes one of the named sets.
func (s *session) kataSetRules(args []string) (string, error) {
	text := strings.Join(args, " ")
	if !strings.HasPrefix(text, "{") {
		name := strings.ReplaceAll(strings.ToLower(text), "_", "-")
		if i := slices.IndexFunc(kataRuleSets, func(set namedRules) bool { return slices.Contains(set.aliases, name) }); i >= 0 {
			name = kataRuleSets[i].name
		}
		return s.rules([]string{name})
	}
	for _, set := range kataRuleSets {
		asked := set.kataRules // a field that is left out fits any set
		if err := json.Unmarshal([]byte(text), &asked); err != nil {
			return "", s.refuse(errSyntax.Error(), err)
		}
		if asked == set.kataRules {
			return s.rules([]string{set.name})
		}
	}
	return "", errUnnamedRules
}
