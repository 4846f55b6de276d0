package baduk

import (
	"fmt"
	"slices"
	"strings"

	"github.com/kishi/kishi/internal/game/katarules"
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

// Tax says which surrounded points count for nobody.
type Tax uint8

// The kinds of tax.
const (
	UsualTax Tax = iota // none by area, and SekiTax by territory
	NoTax
	SekiTax  // the eyes of groups in seki
	GroupTax // those, and two points of every other group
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
	Tax      Tax
	// Button gives half a point to the first player who passes.
	Button bool
}

// Taxed returns the tax that applies, which is never [UsualTax].
func (r Rules) Taxed() Tax {
	switch {
	case r.Tax != UsualTax:
		return r.Tax
	case r.Scoring == Territory:
		return SekiTax
	}
	return NoTax
}

type ruleSet struct {
	names []string // the usual one, then those of OGS, KaTrain, Pandanet and others that are not KataGo's too
	rules Rules
}

var ruleSets = []ruleSet{
	{[]string{"chinese", "cn", "zh", "ch"}, Rules{Ko: PositionalSuperko, Compensation: PointPerStone}},
	{[]string{"japanese", "jp", "jpn", "ko"}, Rules{Scoring: Territory}},
	{[]string{"aga", "us"}, Rules{Ko: SituationalSuperko, Compensation: PointPerExtraStone}},
	{[]string{"new-zealand"}, Rules{Ko: SituationalSuperko, Suicide: true}},
	{[]string{"tromp-taylor", "tt"}, Rules{Ko: PositionalSuperko, Suicide: true, AllAlive: true}},
	{
		[]string{"ing", "goe", "ing-goe", "simplified-ing"},
		Rules{Ko: SituationalSuperko, Suicide: true, Compensation: PointPerStone},
	},
}

var allRuleSets = slices.Concat(ruleSets, []ruleSet{
	// Chinese rules as tournaments apply them, where a triple ko voids the game.
	{[]string{"chinese-simple-ko"}, Rules{Compensation: PointPerStone}},
	{[]string{"stone-scoring", "old-chinese"}, Rules{Tax: GroupTax}},
	{[]string{"ancient-territory"}, Rules{Scoring: Territory, Tax: GroupTax}},
	{[]string{"aga-button"}, Rules{Ko: SituationalSuperko, Compensation: PointPerExtraStone, Button: true}},
})

// RuleNames lists the usual rule sets. [ParseRules] knows more.
func RuleNames() []string {
	names := make([]string, len(ruleSets))
	for i, set := range ruleSets {
		names[i] = set.names[0]
	}
	return names
}

// ParseRules returns a rule set by name, in any case, as SGF and servers spell it, or from
// a description in KataGo's JSON or its compact form. Korean rules are read as Japanese, and
// Ing's ko rule as situational superko. Where KataGo means other rules by a name, as by
// "chinese" and "ing", the servers' meaning holds.
func ParseRules(name string) (Rules, error) {
	name = strings.TrimSpace(name)
	for _, set := range allRuleSets {
		if slices.ContainsFunc(set.names, func(known string) bool { return katarules.SameName(known, name) }) {
			return set.rules, nil
		}
	}
	described, err := katarules.Parse(name)
	if err != nil {
		return Rules{}, fmt.Errorf("%w: choose from %s", err, strings.Join(RuleNames(), ", "))
	}
	return fromKataGo(described), nil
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

// String returns the name of the rule set, or its [Rules.Description] if it has none.
func (r Rules) String() string {
	if name := r.Name(); name != "" {
		return name
	}
	return r.Description()
}
