package eye

import "fmt"

// Outcome is what becomes of the wall with best play. A greater one is better
// for the defender.
type Outcome uint8

// The outcomes.
const (
	Unknown  Outcome = iota
	Dead             // captured
	Ko               // captured if the attacker wins the ko, and not otherwise
	Seki             // never captured, but without two eyes
	SekiOrKo         // never captured; two eyes if the defender wins the ko
	Alive            // two eyes
)

var outcomeNames = []string{"unknown", "dead", "ko", "seki", "seki_or_ko", "alive"}

// String returns the outcome's name, such as "seki_or_ko".
func (o Outcome) String() string { return outcomeNames[o] }

// MarshalText writes the name.
func (o Outcome) MarshalText() ([]byte, error) { return []byte(o.String()), nil }

// MaxLiberties is the most outside liberties that a wall is solved with.
const MaxLiberties = 2

// CheckLiberties refuses a number of outside liberties that is not solved.
func CheckLiberties(liberties int) error {
	if liberties < 0 || liberties > MaxLiberties {
		return fmt.Errorf("the outside liberties must be from 0 to %d", MaxLiberties)
	}
	return nil
}

// Verdict is the fifth element of a space's tuple.
type Verdict struct {
	// The outcome when each side starts.
	AttackerFirst, DefenderFirst Outcome
	// Every first move inside the space that gets that outcome, where it matters
	// who starts.
	Attack, Defence Cells
}

// Status names the verdict in a word: "unsettled" if the attacker kills by
// starting and the defender does better, and otherwise the outcome when the
// attacker starts.
func (v Verdict) Status() string {
	if v.AttackerFirst == Dead && v.DefenderFirst != Dead {
		return "unsettled"
	}
	return v.AttackerFirst.String()
}

// Statuses lists what Status returns for a solved space, best for the defender
// first.
var Statuses = []string{"alive", "seki_or_ko", "seki", "ko", "unsettled", "dead"}

// Verdicts has a space's verdict for each number of outside liberties.
type Verdicts [MaxLiberties + 1]Verdict

var (
	alive       = Verdict{AttackerFirst: Alive, DefenderFirst: Alive}
	alwaysAlive = Verdicts{alive, alive, alive}
)

// solvers is a search for each side as komaster, by Role.
type solvers [2]*search

func newSolvers(s Space) solvers { return solvers{newSearch(s, Defender), newSearch(s, Attacker)} }

// combine names the outcomes with each komaster, by Role, as one.
func combine(byKoMaster [2]Outcome) Outcome {
	switch byKoMaster[Attacker] {
	case byKoMaster[Defender]:
		return byKoMaster[Attacker]
	case Dead:
		return Ko
	}
	return SekiOrKo
}

// outcome solves the position after a legal move, or the position itself.
func (j solvers) outcome(p position, moves ...Move) (Outcome, error) {
	var byKoMaster [2]Outcome
	for _, koMaster := range []Role{Attacker, Defender} {
		after := p
		for _, m := range moves {
			after, _ = j[koMaster].play(after, m)
		}
		n, err := j[koMaster].solve(after)
		// What lives against every ko threat lives without them.
		byKoMaster[koMaster] = n.outcome
		if err != nil || n.outcome == Alive && koMaster == Attacker {
			return n.outcome, err
		}
	}
	return combine(byKoMaster), nil
}

// vitalPoints returns the first moves inside the space that get an outcome.
func (j solvers) vitalPoints(p position, want Outcome) (points Cells, err error) {
	for cell := range j[0].empty(&p).All() {
		if _, legal := j[0].play(p, Move(cell)); !legal {
			continue
		}
		got, err := j.outcome(p, Move(cell))
		if err != nil {
			return 0, err
		}
		if got == want {
			points |= 1 << cell
		}
	}
	return points, nil
}

func (j solvers) verdict(s Space, liberties int) (v Verdict, err error) {
	attack := start(s, liberties, Attacker)
	defence := start(s, liberties, Defender)
	v.AttackerFirst, err = j.outcome(attack)
	if err != nil {
		return Verdict{}, err
	}
	if v.AttackerFirst == Alive {
		return alive, nil // the defender can start by passing
	}
	v.DefenderFirst, err = j.outcome(defence)
	if err != nil || v.AttackerFirst == v.DefenderFirst {
		return v, err
	}
	v.Attack, err = j.vitalPoints(attack, v.AttackerFirst)
	if err != nil {
		return Verdict{}, err
	}
	v.Defence, err = j.vitalPoints(defence, v.DefenderFirst)
	return v, err
}

// Solve finds a space's verdicts by search. It takes milliseconds for 8 points.
func Solve(s Space) (Verdicts, error) {
	j := newSolvers(s)
	verdicts := alwaysAlive
	for liberties := range verdicts {
		v, err := j.verdict(s, liberties)
		if err != nil {
			return Verdicts{}, err
		}
		if v == alive {
			break // a further liberty takes no move from the defender
		}
		verdicts[liberties] = v
	}
	return verdicts, nil
}
