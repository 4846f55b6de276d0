package solver

import (
	"cmp"
	"context"
	"errors"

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
		win := certificate.Win{Board: lb, Position: p.start(lb).At(q.objective), Winner: q.side, Move: localboard.Pass}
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

// questions returns those whose answers make up a verdict, as far as a certificate can show them.
func (v Verdict) questions(defender baduk.Color) []question {
	defends := func(objective localboard.Objective) question { return question{localboard.Defender, objective} }
	captures := func(objective localboard.Objective) question { return question{localboard.Attacker, objective} }
	switch {
	case v.Result == Dead:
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
	case v.Result == Alive:
		return []question{defends(localboard.TwoEyes)}
	}
	return nil
}
