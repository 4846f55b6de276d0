package solver

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/checker"
	"github.com/kishi/kishi/internal/baduk/solver/certificate"
	"github.com/kishi/kishi/internal/baduk/solver/localboard"
)

// searchDivisor gives the part of the memory that the search has while a certificate is made.
const searchDivisor = 4

// Certify returns a certificate of what Solve has proved of a problem. It searches the problem again, until
// ctx ends, and o.Nodes plays no part. Of a seki it certifies that the target survives, but not that it has no eyes.
func Certify(ctx context.Context, p Problem, s *Solution, o Options) (*checker.Certificate, error) {
	as := s.Assumptions
	questions := s.questions(as.Defender)
	if len(questions) == 0 {
		return nil, errors.New("nothing is proved")
	}
	reg, err := p.restore(as)
	if err != nil {
		return nil, err
	}
	memoryMB := cmp.Or(o.MemoryMB, DefaultMemoryMB)
	o.MemoryMB = max(memoryMB/searchDivisor, 1)
	b := newBudget(ctx, o)
	defer b.close()
	b.pool.WholeBoard = true
	bytes := (memoryMB - o.MemoryMB) << 20 / len(questions)

	p.ToMove = as.ToMove
	c := &checker.Certificate{
		Format:  checker.Format,
		Version: checker.Version,
		Board:   p.Board.String(),
		ToMove:  as.ToMove,
		Ko:      p.Ko,
		Target:  as.Target,
	}
	for _, q := range questions {
		lb := reg.WorstCase[q.side]
		win := certificate.Win{
			Board:    lb,
			Other:    as.Other,
			Position: p.start(lb).At(q.objective),
			Winner:   q.side,
			Move:     localboard.Pass,
		}
		if len(s.Moves) > 0 && !s.Settled {
			win.Move = lb.Cell(s.Moves[0])
		}
		claim, err := certificate.Prove(ctx, b.pool, win, bytes)
		if err != nil {
			return nil, err
		}
		c.Claims = append(c.Claims, claim)
	}
	return c, nil
}

// basis returns what the proofs of a verdict rest on.
func (s *regionSolver) basis(v Verdict) *Basis {
	var zone localboard.Bitboard
	var safe, rim []baduk.Point
	for _, q := range v.questions(s.Colors[localboard.Defender]) {
		answer := s.prove(q.side, s.root.At(q.objective), s.followUpNodes())
		if !answer.Solved {
			answer.Zone = s.All
		}
		zone |= answer.Zone
		moreSafe, moreRim := s.WorstCase[q.side].Needs(answer.Zone, q.side)
		safe = append(safe, moreSafe...)
		rim = append(rim, moreRim...)
	}
	sorted := func(points []baduk.Point) []baduk.Point {
		return append([]baduk.Point{}, slices.Compact(slices.Sorted(slices.Values(points)))...)
	}
	return &Basis{Zone: sorted(s.Points(zone)), Safe: sorted(safe), Rim: sorted(rim)}
}

// questions returns those whose answers make up a verdict, as far as a certificate can show them.
func (v Verdict) questions(defender baduk.Color) []question {
	defends := func(objective localboard.Objective) question { return question{localboard.Defender, objective} }
	captures := func(objective localboard.Objective) question { return question{localboard.Attacker, objective} }
	switch {
	case v.Result == Dead || v.Result == Separated:
		return []question{captures(localboard.WithThreats)}
	case v.Result == Ko && v.KoFirst == defender:
		return []question{defends(localboard.NoThreats), captures(localboard.Survive)}
	case v.Result == Ko && v.KoFirst != baduk.Empty:
		return []question{defends(localboard.WithThreats), captures(localboard.NoThreats)}
	case v.Result == Ko:
		return []question{defends(localboard.WithThreats), captures(localboard.Survive)}
	case v.Result == Seki || v.MaybeSeki:
		return []question{defends(localboard.Survive)}
	case v.DoubleKo:
		return []question{defends(localboard.Survive), defends(localboard.DoubleKo)}
	case v.Result != Unknown:
		return []question{defends(localboard.TwoEyes)}
	}
	return nil
}
