package baduk

import "testing"

func TestCount(t *testing.T) {
	const finished = `
		. . X O . .
		O . X O . .
		. . X . O .
		. . X O O X`
	// Each inner group has one eye, and they share E1.
	const seki = `
		. . . . X O . . .
		X X X X X O O O O
		O O O O O X X X O
		O . O O . X . X O`
	// The stones round A1 have one eye and open liberties, but can connect.
	const loose = `
		. X . X O .
		X X X X O O
		. . . O O .
		X X . O O O
		. X . O . O`
	for _, c := range []struct {
		name, rules, board, dead string
		black, white             float64
	}{
		{"area", "chinese", finished, "A3 F1", 12, 11},
		{"territory", "japanese", finished, "A3 F1", 8 + 1, 6 + 1},
		{"dead stones left standing", "chinese", finished, "", 5, 6},
		{"a chain named twice", "japanese", finished, "A3 A3 F1", 9, 7},
		{"seki by area", "chinese", seki, "", 16, 19},
		{"seki by territory", "japanese", seki, "", 4, 3},
		{"two points for each group", "stone-scoring", finished, "A3 F1", 10, 9},
		{"and by territory", "ancient-territory", finished, "A3 F1", 7, 5},
		{"a group in seki loses only its eye", "stone-scoring", seki, "", 16 - 1 - 2, 19 - 1 - 2},
		{"seki taxed by area", "scoreAREAtaxSEKI", seki, "", 15, 18},
		{"seki untaxed by territory", "scoreTERRITORYtaxNONE", seki, "", 5, 4},
		{"the button goes to the side to move", "aga-button", finished, "A3 F1", 12, 10.5},
		{"unfilled neutral points", "japanese", loose, "", 3, 3},
		{"empty", "japanese", "../..", "", 0, 0},
	} {
		count, err := diagram(t, c.rules, c.board).Count(points(t, c.dead))
		if err != nil || count.Black != c.black || count.White != c.white {
			t.Errorf("%s: got %v to %v with territory %v, %v; want %v to %v",
				c.name, count.Black, count.White, count.Territory, err, c.black, c.white)
		}
	}
	for _, p := range points(t, "A1 pass T19") {
		if _, err := diagram(t, "chinese", finished).Count([]Point{p}); err == nil {
			t.Errorf("%v was marked dead", p)
		}
	}
}

func TestPrisonersCountAsTerritoryOnly(t *testing.T) {
	for rules, want := range map[string]float64{"japanese": 7 + 1, "chinese": 9} {
		g := diagram(t, rules, ".../X../O..")
		if err := lastMove(t, g, "B1"); err != nil {
			t.Fatal(err)
		}
		if count, _ := g.Count(nil); count.Lead() != want {
			t.Errorf("%s: got %v, want %v", rules, count.Lead(), want)
		}
	}
}

func TestHandicapCompensation(t *testing.T) {
	for name, want := range map[string]float64{"chinese": 4.5, "aga": 3.5, "japanese": 0.5, "New Zealand": 0.5} {
		rules, err := ParseRules(name)
		if got := (Setup{Rules: rules, Komi: 0.5, Handicap: 4}).Bonus(); got != want || err != nil {
			t.Errorf("%s: got %v, %v; want %v", name, got, err, want)
		}
	}
}
