package checker_test

import (
	"bytes"
	"encoding/json"
	"go/build"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/checker"
	"github.com/kishi/kishi/internal/baduk/solver"
)

const (
	straightThree  = "......./......./......./ooooo../xxxxo../...xo.."
	rectangularSix = "......./oooooo./xxxxoo./...x.o./...xoo."
	seki           = "........./........./ooooooooo/oxxxxxxxo/ox.ooo.xo"
)

func at(vertex string) baduk.Point {
	p, _ := baduk.ParsePoint(vertex)
	return p
}

func certify(t testing.TB, rows, target string, toMove baduk.Color) *checker.Certificate {
	t.Helper()
	board, _ := baduk.ParseBoard(rows)
	p := solver.Problem{Board: board, ToMove: toMove, Target: []baduk.Point{at(target)}}
	o := solver.Options{Threads: 1, MemoryMB: 16, Brief: true}
	s, err := solver.Solve(t.Context(), p, o)
	if err != nil {
		t.Fatal(err)
	}
	c, err := solver.Certify(t.Context(), p, s, o)
	if err == nil {
		_, err = checker.Verify(c)
	}
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func TestImportsOnlyTheRules(t *testing.T) {
	pkg, err := build.ImportDir(".", 0)
	if err != nil {
		t.Fatal(err)
	}
	for _, path := range pkg.Imports {
		if strings.Contains(path, ".") && path != "github.com/kishi/kishi/baduk" {
			t.Errorf("the checker imports %s", path)
		}
	}
}

func root(c *checker.Certificate) *checker.Lemma {
	lemmas := c.Claims[0].Lemmas
	return &lemmas[len(lemmas)-1]
}

func TestFalseCertificates(t *testing.T) {
	type certificate = checker.Certificate
	life := func() *certificate { return certify(t, straightThree, "A2", baduk.Black) }
	kill := func() *certificate { return certify(t, straightThree, "A2", baduk.White) }
	ko := func() *certificate { return certify(t, rectangularSix, "A3", baduk.White) }
	survival := func() *certificate { return certify(t, seki, "B2", baduk.White) }
	for _, c := range []struct {
		want  string
		from  func() *certificate
		spoil func(*certificate)
	}{
		{"not about the position", life, func(c *certificate) { c.ToMove = baduk.White }},
		{"not about the position", life, func(c *certificate) {
			c.Board = strings.Replace(c.Board, "...x", "o..x", 1)
		}},
		{"nothing is proved after A1", life, func(c *certificate) { root(c).Move = at("A1") }},
		{"may be illegal", life, func(c *certificate) { root(c).Move = at("G6") }},
		{"the goal is not reached", life, func(c *certificate) { root(c).Next = nil }},
		{"the target is gone", kill, func(c *certificate) { c.Claims[0].Goal = checker.Live }},
		{"may be illegal", kill, func(c *certificate) { c.Claims[0].SafeWhite = nil }},
		{"cannot be closed", kill, func(c *certificate) { c.Claims[0].Closed = []baduk.Point{at("A2")} }},
		{"off the board", kill, func(c *certificate) { c.Claims[0].Exits = []baduk.Point{at("Z25")} }},
		{"does not come before it", survival, func(c *certificate) { c.Claims[0].Goal = checker.Live }},
		{"does not hold", ko, func(c *certificate) { c.Claims[0].KoMaster = baduk.White }},
		{"not about the position", ko, func(c *certificate) {
			c.Claims[1].KoMaster = baduk.Black
			c.Claims[1].Threats = 1
		}},
		{"claims nothing", life, func(c *certificate) { c.Claims = nil }},
		{"stones of one colour", life, func(c *certificate) { c.Target = append(c.Target, at("A3")) }},
	} {
		spoiled := c.from()
		c.spoil(spoiled)
		if _, err := checker.Verify(spoiled); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("want %q, got %v", c.want, err)
		}
	}
}

func TestEveryReplyIsNeeded(t *testing.T) {
	c := certify(t, straightThree, "A2", baduk.White)
	for i := range c.Claims[0].Lemmas {
		l := &c.Claims[0].Lemmas[i]
		all := l.Next
		for j := range all {
			l.Next = slices.Delete(slices.Clone(all), j, j+1)
			if _, err := checker.Verify(c); err == nil {
				t.Errorf("lemma %d holds without %d", i, all[j])
			}
		}
		l.Next = all
	}
}

// A proof that is moved to a board with one point changed, in its lemmas too, is sometimes still
// a proof. Whenever the checker accepts one, the solver must agree.
func TestAlteredProofsAreTrueOrRefused(t *testing.T) {
	rng := rand.New(rand.NewPCG(4, 4))
	refused := 0
	for range 100 {
		p := solver.Enclosed(rng, 4+rng.IntN(3))
		o := solver.Options{Threads: 1, MemoryMB: 16, Brief: true}
		s, _ := solver.Solve(t.Context(), p, o)
		c, err := solver.Certify(t.Context(), p, s, o)
		if err != nil {
			t.Fatal(err)
		}
		index := rng.IntN(len(c.Claims[0].Points))
		point := c.Claims[0].Points[index]
		if slices.Contains(c.Target, point) || len(c.Claims) > 1 {
			continue
		}
		color := (p.Board.At(point) + 1 + baduk.Color(rng.IntN(2))) % 3
		for i, l := range c.Claims[0].Lemmas {
			if l.Zone[index] == ".xo"[p.Board.At(point)] {
				c.Claims[0].Lemmas[i].Zone = l.Zone[:index] + ".xo"[color:color+1] + l.Zone[index+1:]
			}
		}
		p.Board.Set(point, color)
		c.Board = p.Board.String()
		if _, err := checker.Verify(c); err != nil {
			refused++
			continue
		}
		reply, err := solver.Try(t.Context(), p, s.Assumptions, nil, o)
		better := s.Result == solver.Seki && reply.Result == solver.Alive
		if err != nil || reply.Result != s.Result && !better {
			t.Errorf("%v: certified as %v, but %+v, %v", p.Board, s.Verdict, reply, err)
		}
	}
	if refused < 20 {
		t.Errorf("only %d are refused", refused)
	}
}

func TestRead(t *testing.T) {
	for text, want := range map[string]string{
		`{"format": "kishi go certificate", "version": 2, "claims": 7}`: "version 2",
		`{"version": 1}`: "not a certificate",
		`(;GM[1])`:       "not a certificate",
	} {
		if _, err := checker.Read(strings.NewReader(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", text, err)
		}
	}
}

func FuzzVerify(f *testing.F) {
	for _, toMove := range []baduk.Color{baduk.Black, baduk.White} {
		data, _ := json.Marshal(certify(f, straightThree, "A2", toMove))
		f.Add(data)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		c, err := checker.Read(bytes.NewReader(data))
		if err != nil {
			return
		}
		if result, err := checker.Verify(c); err == nil && len(result.Proved) != len(c.Claims) {
			t.Errorf("%d of %d claims are reported", len(result.Proved), len(c.Claims))
		}
	})
}
