package baduk

import (
	"fmt"
	"slices"
	"strings"
)

// KoRule says which repetitions are forbidden. No rule forbids a pass.
type KoRule uint8

// The ko rules.
const (
	SimpleKo           KoRule = iota // retaking a ko at once
	PositionalSuperko                // any earlier board
	SituationalSuperko               // any earlier board with the same side to move
)

// Scoring says what a player's points are.
type Scoring uint8

// The ways to score.
const (
	Area      Scoring = iota // stones and surrounded points
	Territory                // surrounded points and prisoners
)

// Compensation is what White receives for Black's handicap stones.
type Compensation uint8

// The kinds of compensation.
const (
	NoCompensation Compensation = iota
	PointPerStone
	PointPerExtraStone // for each stone after the first
)

// Rules is a rule set. Komi is apart, in [Setup].
type Rules struct {
	Ko      KoRule
	Scoring Scoring
	// Suicide allows a move that removes its own chain, if that has several stones.
	Suicide      bool
	Compensation Compensation
	// AllAlive says that the players agree on no dead stones: they must capture them.
	AllAlive bool
}

type ruleSet struct {
	names []string // the usual one first
	rules Rules
}

var ruleSets = []ruleSet{
	{[]string{"chinese", "cn"}, Rules{Ko: PositionalSuperko, Compensation: PointPerStone}},
	{[]string{"japanese", "korean", "jp", "jpn"}, Rules{Scoring: Territory}},
	{[]string{"aga"}, Rules{Ko: SituationalSuperko, Compensation: PointPerExtraStone}},
	{[]string{"new-zealand", "nz"}, Rules{Ko: SituationalSuperko, Suicide: true}},
	{[]string{"tromp-taylor"}, Rules{Ko: PositionalSuperko, Suicide: true, AllAlive: true}},
	{[]string{"ing", "goe", "ing-goe"}, Rules{Ko: SituationalSuperko, Suicide: true, Compensation: PointPerStone}},
}

// allRuleSets adds Chinese rules as tournaments apply them, where a triple ko voids the game.
var allRuleSets = slices.Concat(ruleSets, []ruleSet{{[]string{"chinese-simple-ko"}, Rules{Compensation: PointPerStone}}})

// RuleNames lists the usual rule sets. [ParseRules] also knows "chinese-simple-ko".
func RuleNames() []string {
	names := make([]string, len(ruleSets))
	for i, set := range ruleSets {
		names[i] = set.names[0]
	}
	return names
}

// ParseRules returns a rule set by name, in any case, as SGF and servers spell it.
// Korean rules are read as Japanese, and Ing's ko rule as situational superko.
func ParseRules(name string) (Rules, error) {
	plain := strings.NewReplacer("_", "-", " ", "-").Replace(strings.ToLower(strings.TrimSpace(name)))
	for _, set := range allRuleSets {
		for _, known := range set.names {
			if plain == known {
				return set.rules, nil
			}
		}
	}
	return Rules{}, fmt.Errorf("unknown rules %.40q: choose from %s", name, strings.Join(RuleNames(), ", "))
}

// Name returns the name of the rule set, or "" if it has none.
func (r Rules) Name() string {
	for _, set := range allRuleSets {
		if set.rules == r {
			return set.names[0]
		}
	}
	return ""
}
