package explain

import (
	"context"
	"slices"
	"strings"
	"testing"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/gogame"
	"github.com/kishi/kishi/internal/baduk/network"
	"github.com/kishi/kishi/internal/baduk/network/networktest"
	"github.com/kishi/kishi/internal/baduk/study/pattern"
	"github.com/kishi/kishi/internal/baduk/study/tsumego"
	"github.com/kishi/kishi/internal/game"
)

// cornerOfThree has a black corner that lives or dies at B1.
var cornerOfThree = game.Setup{
	"position": "........./.....x.../..o..x.x./.....x.../.o..ox.../....ox.x./oooooxx../xxxxoox../...xo.x.. x",
}

func mistakeAfter(t *testing.T, setup game.Setup, moves, played, better string) game.Mistake {
	t.Helper()
	s, err := gogame.Game{}.Start(setup)
	if err == nil {
		err = game.PlayAll(s, strings.Fields(moves))
	}
	if err != nil {
		t.Fatal(err)
	}
	return game.Mistake{Before: s, Played: strings.Fields(played), Better: strings.Fields(better)}
}

var oneThread = game.EngineOptions{Threads: 1, MemoryMB: 8}

func TestAGroupsFateIsProved(t *testing.T) {
	for _, c := range []struct{ moves, played, better, afterPlayed, afterBetter string }{
		{"", "E8 B1", "B1 E8", "dead", "alive"},
		{"E8", "D8 B1", "B1 D8", "alive", "dead"},
	} {
		m := mistakeAfter(t, cornerOfThree, c.moves, c.played, c.better)
		e := Mistakes{}.Explain(m)
		isLostEye := func(s game.Sign) bool { return s.Cell == "A1" && s.Tone == "lost" }
		shadesTheEye := slices.ContainsFunc(e.Shading, isLostEye)
		if !e.Provable || e.Places[0].Name != "lower-left" || !shadesTheEye || e.Human {
			t.Errorf("%s is explained as %+v", c.played, e)
		}
		proof := Mistakes{}.ProveMistake(t.Context(), m, oneThread)
		if !proof.Proved || proof.Played.Result != c.afterPlayed || proof.Better.Result != c.afterBetter {
			t.Errorf("the proof of %s is %+v", c.played, proof)
		}
		atTheVitalPoint := slices.Equal(proof.Played.Moves[:2], m.Played)
		if !atTheVitalPoint || proof.Owner != game.Black || len(proof.Group) != 5 || len(proof.Played.Assumptions) < 3 {
			t.Errorf("the proof of %s is of %v, by %+v", c.played, proof.Group, proof.Played)
		}
	}
}

func TestWhatIsNotProvedIsNotCalledSo(t *testing.T) {
	// The better move does not save the group either.
	m := mistakeAfter(t, cornerOfThree, "", "E8 B1", "D8 B1")
	fights := fightsOf(mistakeAfter(t, cornerOfThree, "", "E8 B1", "B1 E8"), oneThread)
	fights[0].mistake = m
	same := fights[0].prove(t.Context())
	if same.Proved || same.Better.Result != "dead" || same.Played.Result != "dead" {
		t.Errorf("with the same result either way: %+v", same)
	}

	ended, cancel := context.WithCancel(t.Context())
	cancel()
	cutShort := Mistakes{}.ProveMistake(ended, mistakeAfter(t, cornerOfThree, "", "E8 B1", "B1 E8"), oneThread)
	if cutShort.Proved {
		t.Errorf("with no time: %+v", cutShort)
	}

	for _, pair := range [][2]string{{"alive", "unknown"}, {"alive-or-seki", "seki"}, {"ko-first", "ko"}} {
		if faresBetter(pair[0], pair[1]) || faresBetter(pair[1], pair[0]) {
			t.Errorf("%v are taken to differ", pair)
		}
	}
}

func TestMastersAreFoundInTheClosestMatch(t *testing.T) {
	const oddOpening = "K10 K11 "
	for _, c := range []struct {
		moves, played, better, source string
		listed                        []string
	}{
		{"Q16 D4", "A19", "D16", game.MastersOnBoard, []string{"D16", "A19"}},
		{oddOpening + "Q16 R17", "T19", "R16", game.MastersInCorner, []string{"R16", "T19"}},
		{oddOpening + "Q16 R17", "K4", "R16", game.MastersInCorner, []string{"R16"}},
		{"K4 K3", "K10", "L3", game.MastersInShape, []string{"L3"}},
	} {
		p := Mistakes{}.Explain(mistakeAfter(t, nil, c.moves, c.played, c.better)).Masters
		if p == nil || p.Source != c.source {
			t.Errorf("after %s: %+v, want the %s", c.moves, p, c.source)
			continue
		}
		counts := map[string]int{}
		for _, m := range p.Moves {
			counts[m.Move] = m.Count
		}
		_, listsPlayed := counts[c.played]
		if counts[c.better] < 10 || counts[c.played] > 0 || listsPlayed != slices.Contains(c.listed, c.played) {
			t.Errorf("after %s masters played %+v", c.moves, p)
		}
	}

	unheardOf := Mistakes{}.Explain(mistakeAfter(t, cornerOfThree, "", "E8", "B1")).Masters
	if unheardOf != nil {
		t.Errorf("a diagram has the precedent %+v", unheardOf)
	}
}

func TestHumanChoicesAreForThePlayersRank(t *testing.T) {
	human, err := network.Load(networktest.Save(t, networktest.Human()))
	if err != nil {
		t.Fatal(err)
	}
	g := gogame.Custom{Network: network.NewSlot(human)}
	s, _ := g.Start(game.Setup{"size": "5"})
	for ranks, want := range map[string]string{
		"12k,3d": "12k 7k",
		"?,3级":   "3k 3d",
		",":      "5k 1d",
		"30 kyu": "20k 15k",
		"7段":     "7d 9d",
		"2p":     "9d",
	} {
		question := HumanQuestion{Moves: []string{"C3"}, Ranks: strings.Split(ranks, ",")}
		choices, err := HumanChoices(t.Context(), g, s, question)
		var got []string
		for _, c := range choices {
			got = append(got, c.Rank)
		}
		if err != nil || strings.Join(got, " ") != want {
			t.Errorf("the ranks %q give %v, %v; want %s", ranks, got, err, want)
		}
	}

	all, _ := HumanChoices(t.Context(), g, s, HumanQuestion{Moves: s.Legal()})
	sum := 0.0
	for _, chance := range all[0].Chances {
		sum += chance
	}
	if sum < 0.999 || sum > 1.001 || slices.Equal(all[0].Chances, all[1].Chances) {
		t.Errorf("the chances of all moves are %v", all)
	}
	none, err := HumanChoices(t.Context(), gogame.Game{}, s, HumanQuestion{Moves: s.Legal()})
	if len(none) > 0 || err != nil {
		t.Errorf("with no network: %v, %v", none, err)
	}
}

func TestAProofMayNotAssumeWhatIsInQuestion(t *testing.T) {
	m := mistakeAfter(t, cornerOfThree, "", "E8 B1", "B1 E8")
	board, _ := pattern.BoardOf(m.Before)
	f := fightsOf(m, oneThread)[0]
	const whiteWall, blackInDoubt = "A3", "A2"
	for _, c := range []struct {
		result, safe string
		begs         bool
	}{
		{"alive", blackInDoubt, true},
		{"seki", blackInDoubt, true},
		{"dead", blackInDoubt, false},
		{"dead", whiteWall, false},
	} {
		proof := &game.Proof{Assumptions: []game.Assumption{{Key: "safe", Signs: []game.Sign{{Cell: c.safe}}}}}
		proof.Result = c.result
		if f.begsTheQuestion(&board, proof) != c.begs {
			t.Errorf("%+v is misjudged", c)
		}
	}
}

func TestReachingTheEdgeOfARegionIsNotLife(t *testing.T) {
	// Black can crawl out of the region, but only towards White's wall.
	crawl := game.Setup{"position": strings.Repeat("........./", 6) + "ooooooooo/xxx....o./.......o. x"}
	m := mistakeAfter(t, crawl, "", "pass", "D2")
	f := fight{mistake: m, comparison: gogame.CompareLines(m), options: oneThread, owner: baduk.Black}
	f.stones = []baduk.Point{pointOf("A2")}
	region := []baduk.Point{pointOf("A1"), pointOf("B1")}
	asDrawn := game.Question{Group: names(f.stones), Region: names(region)}
	drawn, err := tsumego.Prover{}.Prove(t.Context(), m.Before, asDrawn, oneThread)
	if err != nil || drawn.Result != "alive" {
		t.Fatalf("in a region that a person drew: %+v, %v", drawn, err)
	}

	f.mistake.Before.GiveTurn(game.White)
	status := f.statusAfter(t.Context(), m.Played, region)
	if status.Result != game.Unproved {
		t.Errorf("with Black to move the stones are %s", status.Result)
	}
}
