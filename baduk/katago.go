package baduk

import (
	"slices"

	"github.com/kishi/kishi/internal/game/katarules"
)

// fromKataGo relies on KataGo's values being listed in the order of our constants.
func fromKataGo(k katarules.Rules) Rules {
	r := Rules{
		Ko:           KoRule(slices.Index(katarules.Kos, k.Ko)),
		Scoring:      Scoring(slices.Index(katarules.Scorings, k.Scoring)),
		Compensation: Compensation(slices.Index(katarules.Bonuses, k.Bonus)),
		Suicide:      k.Suicide,
		Button:       k.Button,
	}
	if tax := NoTax + Tax(slices.Index(katarules.Taxes, k.Tax)); tax != r.Taxed() {
		r.Tax = tax
	}
	// By territory, capturing dead stones would cost points, so they are always agreed.
	r.AllAlive = r.Scoring == Area && !k.FriendlyPass
	return r
}

// Description spells the rules out as KataGo's records do, in a form that [ParseRules]
// reads: "koSIMPLEscoreTERRITORYtaxSEKIsui0fpok0".
func (r Rules) Description() string {
	return katarules.Rules{
		Ko:           katarules.Kos[r.Ko],
		Scoring:      katarules.Scorings[r.Scoring],
		Bonus:        katarules.Bonuses[r.Compensation],
		Tax:          katarules.Taxes[r.Taxed()-NoTax],
		Suicide:      r.Suicide,
		Button:       r.Button,
		FriendlyPass: r.Scoring == Area && !r.AllAlive,
	}.String()
}
