package localboard

import (
	"testing"

	"github.com/kishi/kishi/baduk"
)

// enclosed returns the fight of the black chain at B2 among the points of the lowest ranks.
func enclosed(t *testing.T, rows string, ranks int) *Board {
	l := Layout{}
	var err error
	l.Board, err = baduk.ParseBoard(rows)
	if err != nil {
		t.Fatal(err)
	}
	l.Target = l.Board.Chain(baduk.Pt(1, 1))
	for p := range l.Board.Points() {
		if _, y := p.XY(); y < ranks {
			l.Region = append(l.Region, p)
		}
	}
	lb, _ := New(l)
	return lb
}

func TestSeparateSpacesAddUp(t *testing.T) {
	const wall = "............./ooooooooooooo/"
	for rows, want := range map[string][2]bool{ // whether the defender loses if it starts, and the attacker
		// A square four and an open side, which give one eye and none.
		"xxxxxxxoooooo/xx..xxxoooooo/xx..xx...oooo": {true, false},
		// A straight three has two eyes if the defender starts, and one if not.
		"xxxxxxxoooooo/xxxxxxxoooooo/x...xx...oooo": {false, false},
		// Two spaces with an inner point each, which Benson's test does not take for eyes.
		"xxxxxxxxxoooo/xx.xxx.xxoooo/x...x...xoooo": {false, true},
	} {
		lb := enclosed(t, wall+rows, 3)
		var splitter Splitter
		splitter.Use(lb, 1)
		for side, loses := range want {
			p := lb.Start(Side(side))
			if _, static := lb.Won(&p, p.Turn.Other()); static {
				t.Errorf("%s needs no search", rows)
			}
			if zone, lost := splitter.Loses(&p); lost != loses || lost && zone&p.Target != p.Target {
				t.Errorf("%s: side %d loses: %v", rows, side, lost)
			}
		}
	}
}
