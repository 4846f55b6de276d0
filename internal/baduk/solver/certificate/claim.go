package certificate

import (
	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/checker"
	"github.com/kishi/kishi/internal/baduk/solver/localboard"
)

// claim writes down the lemmas on which one rests, each after those that it needs.
func (b *builder) claim(root int) checker.Claim {
	var order []int
	const unseen, open = 0, -1
	numbers := make([]int, len(b.lemmas)) // from 1
	var visit func(index int)
	visit = func(index int) {
		numbers[index] = open
		for _, next := range b.lemmas[index].next {
			if numbers[next] == unseen {
				visit(next)
			}
		}
		order = append(order, index)
		numbers[index] = len(order)
	}
	visit(root)

	claim := checker.Claim{Statement: b.statement(), Points: b.Board.Layout.Region}
	cells := make([]localboard.Cell, len(claim.Points))
	for i, point := range claim.Points {
		cells[i] = b.Board.Cell(point)
	}
	used := assumptions{Board: b.Board, winner: b.Winner}
	claim.Lemmas = make([]checker.Lemma, len(order))
	for i, index := range order {
		l := &b.lemmas[index]
		used.add(l)
		for j, next := range l.next {
			l.next[j] = numbers[next] - 1
		}
		claim.Lemmas[i] = b.write(l, cells)
	}
	used.state(&claim.Statement)
	return claim
}

// statement returns the goal and the ko threats.
func (b *builder) statement() checker.Statement {
	s := checker.Statement{Threats: threats(b.Position.Terms), Other: b.Other}
	switch aim := b.Board.Layout.Aim; {
	case b.Winner == localboard.Attacker && aim == localboard.Connection:
		s.Goal = checker.Cut
	case b.Winner == localboard.Attacker:
		s.Goal = checker.Capture
	case !b.Position.Eyes:
		s.Goal = checker.Survive
	case aim == localboard.Connection:
		s.Goal = checker.Connect
	case aim == localboard.Race:
		s.Goal = checker.Race
	default:
		s.Goal = checker.Live
	}
	if b.Winner == localboard.Defender {
		s.Liberties = b.Board.EscapeLiberties
	}
	if b.Position.Threats > 0 {
		s.KoMaster = b.Board.Colors[localboard.Defender]
	} else if b.Position.Threats < 0 {
		s.KoMaster = b.Board.Colors[localboard.Attacker]
	}
	return s
}

func threats(t localboard.Terms) int {
	if t.Threats == localboard.EndlessThreats {
		return checker.Endless
	}
	return int(max(t.Threats, -t.Threats))
}

func (b *builder) write(l *lemma, cells []localboard.Cell) checker.Lemma {
	lb := b.Board
	p := &l.position
	zone := make([]byte, len(cells))
	for i, c := range cells {
		switch {
		case !l.zone.Has(c):
			zone[i] = '?'
		case p.Target.Has(c):
			zone[i] = ".XO"[lb.Colors[localboard.Defender]]
		case p.Stones[localboard.Defender].Has(c):
			zone[i] = ".xo"[lb.Colors[localboard.Defender]]
		case p.Stones[localboard.Attacker].Has(c):
			zone[i] = ".xo"[lb.Colors[localboard.Attacker]]
		default:
			zone[i] = '.'
		}
	}
	ko := baduk.Pass
	if l.zone.Has(p.Ko) {
		ko = lb.Point(p.Ko)
	}
	return checker.Lemma{
		Zone:    string(zone),
		ToMove:  lb.Colors[p.Turn],
		Ko:      ko,
		Threats: threats(p.Terms),
		Waited:  p.Waited,
		Move:    lb.Point(l.move),
		Next:    l.next,
	}
}
