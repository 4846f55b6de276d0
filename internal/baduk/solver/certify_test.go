package solver

import (
	"math/rand/v2"
	"testing"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/checker"
)

func certify(t *testing.T, p Problem) *checker.Result {
	t.Helper()
	s := solve(t, p)
	c, err := Certify(t.Context(), p, s, Options{Threads: 1})
	if err != nil {
		t.Fatalf("%v: %v\n%s", p.Board, err, s.Describe())
	}
	result, err := checker.Verify(c)
	if err != nil {
		t.Fatalf("%v: %v\n%s", p.Board, err, s.Describe())
	}
	for _, proved := range result.Proved {
		t.Logf("%v: %+v", s.Verdict, proved)
		if proved.Winner == s.Assumptions.ToMove && !s.Settled && len(s.Moves) > 0 && proved.Move != s.Moves[0] {
			t.Errorf("the certificate starts with %v, against\n%s", proved.Move, s.Describe())
		}
	}
	return result
}

func TestCertificatesOfShapes(t *testing.T) {
	skipIfShort(t)
	for _, c := range shapes {
		t.Run(c.name, func(t *testing.T) { certify(t, Problem{Board: corner(c.diagram), ToMove: c.toMove}) })
	}
	certify(t, Problem{Board: corner(doubleKoRace), ToMove: baduk.White, Target: at("A5")})
	certify(t, Problem{Board: corner(tenThousandYearKo), ToMove: baduk.White, Target: at("A5")})
}

func TestCertificatesOfRandomProblems(t *testing.T) {
	skipIfShort(t)
	rng := rand.New(rand.NewPCG(2, 6))
	for range *games {
		certify(t, Enclosed(rng, 5+rng.IntN(5)))
	}
}

// scattered returns a small board of random stones, with any goal and a region of stray points.
func scattered(rng *rand.Rand) Problem {
	width, height := 6+rng.IntN(2), 5+rng.IntN(2)
	anywhere := func() baduk.Point { return baduk.Pt(rng.IntN(width), rng.IntN(height)) }
	p := Problem{ToMove: baduk.Black, Target: []baduk.Point{anywhere()}, OpenRegion: rng.IntN(2) == 0}
	p.Board, _ = baduk.NewBoard(width, height)
	for q := range p.Board.Points() {
		p.Board.Set(q, baduk.Color(rng.IntN(3)))
		if rng.IntN(5) == 0 {
			p.Region = append(p.Region, q)
		}
	}
	p.Goal = []Goal{Live, Kill, Escape, Capture, Connect, Cut, Race}[rng.IntN(7)]
	if p.Goal == Connect || p.Goal == Cut || p.Goal == Race {
		p.Target = append(p.Target, anywhere())
	}
	return p
}

func TestCertificatesInScatteredRegions(t *testing.T) {
	skipIfShort(t)
	rng := rand.New(rand.NewPCG(3, 6))
	options := Options{Threads: 1, Nodes: 2000, MemoryMB: 64, Brief: true}
	for checked := 0; checked < 30**games; {
		p := scattered(rng)
		s, err := Solve(t.Context(), p, options)
		if err != nil || s.Result == Unknown {
			continue // the problem makes no sense, or is too large
		}
		checked++
		c, err := Certify(t.Context(), p, s, options)
		if err == nil {
			_, err = checker.Verify(c)
		}
		if err != nil {
			t.Fatalf("%v in %v: %v\n%s", p.Board, p.Region, err, s.Describe())
		}
	}
}

func TestTwoEyesNeedNoAssumption(t *testing.T) {
	s := certify(t, Problem{Board: corner(straightThree)}).Proved[0]
	if s.Goal != checker.Live || len(s.SafeBlack)+len(s.SafeWhite)+len(s.Closed)+len(s.Exits) > 0 {
		t.Errorf("%+v", s)
	}
}
