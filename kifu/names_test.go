package kifu

import (
	"encoding/json"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/kishi/kishi/internal/tools/testenv"
	"github.com/kishi/kishi/minishogi"
)

func TestMovesAsPlayersWriteThem(t *testing.T) {
	const start = "rbsgk/4p/5/P4/KGSBR b - 1"
	for _, c := range []struct{ sfen, previous, move, japanese, western string }{
		{start, "", "3e2d", "２四銀", "S-2d"},
		{start, "", "1e1b", "１二飛", "Rx1b"},
		{start, "", "1e1a", "１一飛(15)", "R1ex1a"},
		{"rbsgk/4R/5/P4/KGSB1 w P 2", "1e1b", "1a1b", "同玉", "Kx1b"},
		{"4k/2B2/5/5/K4 b - 1", "", "3b4a+", "４一角成", "B-4a+"},
		{"4k/2B2/5/5/K4 b - 1", "", "3b4a", "４一角不成", "B-4a="},
		{"4k/5/5/2G2/K4 b GP 1", "", "P*3c", "３三歩", "P*3c"},
		{"4k/5/5/2G2/K4 b GP 1", "", "G*3c", "３三金打", "G*3c"},
		{"4k/5/5/1G1G1/K4 b - 1", "", "2d3c", "３三金右", "G2d-3c"},
		{"4k/5/5/1GG2/K4 b - 1", "", "3d3c", "３三金直", "G3d-3c"},
		{"4k/5/1G3/2G2/K4 b - 1", "", "4c3c", "３三金寄", "G4c-3c"},
		{"4k/1g1g1/5/5/K4 w - 1", "", "2b3c", "３三金左", "G2b-3c"},
		{"4k/5/1+S3/5/K4 b - 1", "", "4c4b", "４二成銀", "+S-4b"},
	} {
		p, err := minishogi.ParseSFEN(c.sfen)
		if err != nil {
			t.Fatal(err)
		}
		m, _ := minishogi.ParseMove(c.move)
		previous, _ := minishogi.ParseMove(c.previous)
		japanese := JapaneseMove(p, m, previous)
		western := WesternMove(p, m)
		if japanese != c.japanese || western != c.western {
			t.Errorf("%s in %s is %s and %s, want %s and %s", c.move, c.sfen, japanese, western, c.japanese, c.western)
		}
	}
}

const shogiopsNamesScript = `
import { readFileSync } from "node:fs";
import { makeJapaneseMoveOrDrop } from "shogiops/notation/japanese";
import { makeWesternEngineMoveOrDrop } from "shogiops/notation/western-engine";
import { parseSfen } from "shogiops/sfen";
import { parseUsi } from "shogiops/util";

function names([sfen, previous, usi]) {
  const position = parseSfen("minishogi", sfen).unwrap();
  const move = parseUsi(usi);
  const japanese = makeJapaneseMoveOrDrop(position, move, parseUsi(previous).to);
  return japanese + " " + makeWesternEngineMoveOrDrop(position, move);
}
console.log(JSON.stringify(JSON.parse(readFileSync(0, "utf8")).map(names)));
`

func TestShogiopsNamesMovesAlike(t *testing.T) {
	var cases [][3]string
	var ours []string
	rng := rand.New(rand.NewPCG(5, 0))
	for range 40 {
		p := minishogi.Start()
		moves := p.LegalMoves(nil)
		for ply := 0; ply < 100 && len(moves) > 0; ply++ {
			previous := moves[rng.IntN(len(moves))]
			p.MakeLegal(previous)
			moves = p.LegalMoves(nil)
			for _, m := range moves {
				cases = append(cases, [3]string{p.String(), previous.String(), m.String()})
				ours = append(ours, JapaneseMove(p, m, previous)+" "+WesternMove(p, m))
			}
		}
	}
	input, err := json.Marshal(cases)
	if err != nil {
		t.Fatal(err)
	}
	var theirs []string
	err = json.Unmarshal(testenv.Node(t, shogiopsNamesScript, input), &theirs)
	if err != nil || len(theirs) != len(ours) {
		t.Fatalf("%d names of %d, %v", len(theirs), len(ours), err)
	}
	// For a horse or a dragon that moves up, shogiops has the older word.
	modernize := strings.NewReplacer("行", "上", "　", "")
	for i, name := range theirs {
		if modernize.Replace(name) != ours[i] {
			t.Fatalf("%q is %s, and %s in shogiops", cases[i], ours[i], name)
		}
	}
	t.Log(len(ours), "moves")
}
