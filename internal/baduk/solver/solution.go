package solver

import "github.com/kishi/kishi/baduk"

// Result is the status of the target under best play.
type Result string

// The results.
const (
	Alive   Result = "alive"
	Seki    Result = "seki"
	Ko      Result = "ko"
	Dead    Result = "dead"
	Unknown Result = "unknown"

	// These take the place of Alive, and Separated that of Dead, for the goals that they fit.
	WinsRace  Result = "wins-race"
	Connected Result = "connected"
	Separated Result = "cut"
)

// Verdict is a proved result.
type Verdict struct {
	Result Result `json:"result"`
	// KoFirst is the side that takes a ko first, and so wins it if nobody has a threat.
	KoFirst baduk.Color `json:"ko_first,omitempty"`
	// MaybeSeki says that the target is proved to live, but not yet with two eyes.
	MaybeSeki bool `json:"maybe_seki,omitempty"`
	// DoubleKo says that the target is alive, but makes its eyes only when the attacker has no
	// more ko threats. The attacker cannot capture it with any number of them.
	DoubleKo bool `json:"double_ko,omitempty"`
	// Escapes says that the target is only proved to reach an exit. For the goals Escape and Capture
	// that is the question, and enough liberties count too. For the others it only refutes a move.
	Escapes bool `json:"escapes,omitempty"`
}

// Assumptions is the problem as it was solved. A proof holds under them.
type Assumptions struct {
	ToMove   baduk.Color   `json:"to_move"`
	Defender baduk.Color   `json:"defender"`
	Goal     Goal          `json:"goal"`
	Target   []baduk.Point `json:"target"` // it lives if any of these stones does
	// Other has the stones that the target is to join, or in a race to capture.
	Other []baduk.Point `json:"other,omitempty"`
	// Liberties is how many take stones that cut out of danger.
	Liberties int           `json:"liberties,omitempty"`
	Region    []baduk.Point `json:"region"` // no move elsewhere is considered
	Exits     []baduk.Point `json:"exits"`  // the target has escaped if it extends to one
	Safe      []baduk.Point `json:"safe"`   // stones of either colour beside the region, taken as alive
	// Partial says that the fight has too much room to search, and that the region is
	// only a part of it. The result is then alive or unknown.
	Partial bool `json:"partial,omitempty"`
	// Inferred names what was not given: "to_move", "target", "goal", "region".
	Inferred []string `json:"inferred"`
}

// Basis is the part of the board and of the assumptions that a proof has used.
type Basis struct {
	Zone []baduk.Point `json:"zone"` // the relevance zone
	Safe []baduk.Point `json:"safe"` // stones that are taken as alive
	Rim  []baduk.Point `json:"rim"`  // empty points at which the fight is taken to end
}

// Variation is a first move with its outcome.
type Variation struct {
	Move baduk.Point `json:"move"`
	Verdict
	Right bool          `json:"right"` // it is one of Solution.Moves
	Line  []baduk.Point `json:"line"`  // what follows, the opponent's reply first
}

// Solution is the answer to a problem.
type Solution struct {
	Verdict
	// Moves are first moves proved to get the result, the best first. There are none
	// if the result is unknown, or the worst that the side to move can have.
	Moves []baduk.Point `json:"moves"`
	// Settled says that the result is the same whoever moves first.
	Settled bool `json:"settled"`
	// Waits says that the attacker captures only by a ko, which it may start whenever
	// it likes and so after removing all threats, as with bent four in the corner. The
	// result is dead, and Moves and Line are what it then plays.
	Waits bool `json:"waits,omitempty"`
	// TenThousandYearKo says that the ko is one that either side may start, at the price of
	// letting the other take first, and that is otherwise a seki.
	TenThousandYearKo bool `json:"ten_thousand_year_ko,omitempty"`
	// Line is the main line, from the first move on. The sides alternate.
	Line []baduk.Point `json:"line"`
	// Variations has the right moves, then the plausible wrong ones with their refutations.
	Variations []Variation `json:"variations"`
	// Guess is not proved. It is there only if the result is unknown.
	Guess       *Guess      `json:"guess,omitempty"`
	Caveat      Caveat      `json:"doubt,omitempty"`
	Assumptions Assumptions `json:"assumptions"`
	// Basis is there unless the result is unknown.
	Basis *Basis `json:"basis,omitempty"`
	Nodes uint64 `json:"nodes"`
}

// IsUnconditional reports whether the result is proved to hold whatever stands outside its zone. That of a
// seki never is, since its basis shows only that the target survives.
func (s *Solution) IsUnconditional() bool {
	return s.Basis != nil && len(s.Basis.Safe)+len(s.Basis.Rim) == 0 && s.Result != Seki
}

// Caveat is a reason to look at the assumptions.
type Caveat string

// The caveats.
const (
	// LeavesRegion says that the result is unknown however long the search: it turns on
	// a ladder, an escape or a fight beyond the largest region that fits.
	LeavesRegion Caveat = "rim"
	// NeedsRoom says that the result is unknown since the budget ran out in a wider region,
	// the first having proved too small.
	NeedsRoom Caveat = "room"
	// OtherStones says that the first move makes no difference to the inferred target.
	OtherStones Caveat = "target"
	// LesserFight says that the likeliest target was not settled in time, so that this answer is about another.
	LesserFight Caveat = "lesser"
	// UnsafeStones says that the network expects the winner to lose some stones that are taken as safe.
	UnsafeStones Caveat = "safe"
)

// Guess is where an unfinished search was leaning.
type Guess struct {
	Result Result      `json:"result"`
	Move   baduk.Point `json:"move"`
}
