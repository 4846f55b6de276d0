package wudaogame

import (
	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/wudao"
)

// WhyIllegal implements [game.State].
func (s *state) WhyIllegal(move string) string {
	m, err := wudao.ParseMove(move)
	switch p := s.game.Position(); {
	case err != nil || s.game.Over() || s.game.LegalMoves().Has(m):
		return ""
	case m == wudao.Pass:
		return "pass"
	case s.game.Barred().Has(m):
		return "cycle"
	case (p.Stones(wudao.Black) | p.Stones(wudao.White)).Has(m):
		return "occupied"
	}
	return ""
}

// Barred implements [game.State].
func (s *state) Barred() []string { return names(s.game.Barred()) }

func names(points wudao.Bitboard) (list []string) {
	for ; points != 0; points &= points - 1 {
		list = append(list, points.First().String())
	}
	return list
}

// Overlays implements [game.State].
func (s *state) Overlays() []game.Overlay {
	return []game.Overlay{{Key: "threats", Signs: s.threats}, {Key: "roots", Signs: s.roots}}
}

var tones = [...]string{wudao.Black: "black", wudao.White: "white"}

// threats points from each place where a side could capture to what it would take.
func (s *state) threats() (signs []game.Sign) {
	for c := wudao.Black; c <= wudao.White; c++ {
		p, err := wudao.ParsePosition(game.StoneRows(s.View(), game.Side(c)))
		if err != nil {
			panic(err) // it is the board of a position
		}
		points := p.Capturing(c)
		if c == s.game.Position().ToMove() {
			points &= s.game.LegalMoves()
		}
		for ; points != 0; points &= points - 1 {
			from := points.First()
			for _, victim := range names(p.Captures(from)) {
				signs = append(signs,
					game.Sign{Shape: "arrow", Cell: from.String(), To: victim, Tone: "bad"},
					game.Sign{Shape: "ring", Cell: victim, Tone: "bad"})
			}
			signs = append(signs, game.Sign{Shape: "dot", Cell: from.String(), Tone: tones[c]})
		}
	}
	return signs
}

// roots joins neighbours of one colour: along their line, each is the other's root.
func (s *state) roots() (signs []game.Sign) {
	v := s.View()
	size := len(v.Columns)
	for i, cell := range v.Cells {
		for _, j := range []int{i + 1, i + size} {
			inLine := j < len(v.Cells) && (j/size == i/size || j%size == i%size)
			if inLine && cell.Side != game.Nobody && v.Cells[j].Side == cell.Side {
				signs = append(signs, game.Sign{Shape: "line", Cell: cell.Name, To: v.Cells[j].Name, Tone: "good"})
			}
		}
	}
	return signs
}

// Kinds implements [game.Game]: a stone has no kind.
func (Game) Kinds() []string { return []string{""} }

// Compose implements [game.Game].
func (Game) Compose(_ game.Setup, v game.View, toMove game.Side) (game.Setup, error) {
	return game.Setup{"position": game.StoneRows(v, toMove)}, nil
}

// StartProblem implements [game.Game]: any position is already allowed.
func (g Game) StartProblem(setup game.Setup) (game.State, error) { return g.Start(setup) }

// Lessons implements [game.Game].
func (Game) Lessons() []game.Lesson {
	root := game.NewLesson("root", "...../.xoo./...../...../.xo.. x", "", "a1")
	root.Overlays = []string{"roots"}
	defend := game.NewLesson("defend", "...../...../o.x../...../..... x", "", "d3", "b3")
	defend.Overlays = []string{"threats"}
	return []game.Lesson{
		game.NewLesson("place", "...../...../...../...../..... x", ""),
		game.NewLesson("capture", "...../...../.x.o./...../..... x", "", "c3"),
		root,
		defend,
		game.NewLesson("double", "...../..o../.x.o./..x../..... x", "", "c3"),
		game.NewLesson("cycle", "...../...../...../...../..... x", "b1 d2 c4 a3 b2 c2 c3 b3 b2"),
		game.NewLesson("count", "xxoox/xxoox/ooxxo/ooxxo/xxoo. x", "", "e1"),
	}
}
