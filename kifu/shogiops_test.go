package kifu

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/kishi/kishi/internal/tools/testenv"
)

// shogiops reads positions and single moves, and leaves the lines to its caller,
// so this script follows the numbers, 変化 and comments as KIF's specification has them.
// For each record it lists the start, then every node as "moves | position | comment".
const shogiopsScript = `
import { readFileSync } from "node:fs";
import { parseKifHeader, parseKifMoveOrDrop, parseTags } from "shogiops/notation/kif";
import { makeSfen } from "shogiops/sfen";
import { makeUsi } from "shogiops/util";

function read(kif) {
  const position = parseKifHeader(kif).unwrap();
  const [head, body] = kif.split(/^手数----.*$/m);
  const nodes = [{ moves: "", position, comment: [] }];
  const byNumber = new Map();
  let at = nodes[0];
  for (const line of body.split("\n")) {
    const variation = line.match(/^変化：(\d+)手/), numbered = line.match(/^ *(\d+) (.*)/);
    if (variation) at = byNumber.get(variation[1]);
    else if (line.startsWith("*")) at.comment.push(line.slice(1));
    else if (numbered) {
      byNumber.set(numbered[1], at);
      const move = parseKifMoveOrDrop(numbered[2], at.last), next = at.position.clone();
      if (move && !next.isLegal(move)) throw new Error("illegal: " + line);
      if (move) next.play(move);
      const name = move ? makeUsi(move) : numbered[2].split(/[ +]/)[0];
      nodes.push(at = { moves: at.moves + " " + name, position: next, last: move?.to, comment: [] });
    }
  }
  const sente = parseTags(head).find(([name]) => name === "先手")?.[1] ?? "";
  const sfen = (p) => makeSfen(p).replace(/ \d+$/, "");
  return [position.rules + " " + sente, ...nodes.map((n) => [n.moves, sfen(n.position), n.comment.join("\n")].join(" | "))];
}
console.log(JSON.stringify(JSON.parse(readFileSync(0, "utf8")).map(read)));
`

func TestShogiopsReadsOurKIF(t *testing.T) {
	records := slices.Concat(parse(t, fixture(t, "study.kifu")), parse(t, fixture(t, "golds.ki2")))
	rng := rand.New(rand.NewPCG(3, 0))
	for i := range 100 {
		r := randomRecord(rng, traits{variations: true, comments: true, times: i%2 == 0})
		r.Headers[0].Value = "Aoi 甲"
		records = append(records, r)
	}
	var texts []string
	for _, r := range records {
		text, _ := write(t, KIF, r)
		texts = append(texts, text)
	}
	input, err := json.Marshal(texts)
	if err != nil {
		t.Fatal(err)
	}
	var read [][]string
	if err := json.Unmarshal(testenv.Node(t, shogiopsScript, input), &read); err != nil || len(read) != len(records) {
		t.Fatalf("%d records, %v", len(read), err)
	}
	for i, r := range records {
		want := []string{"minishogi " + r.Header("先手")}
		var list func(n *Node, moves string, b board)
		list = func(n *Node, moves string, b board) {
			sfen := b.position.String()
			want = append(want, fmt.Sprint(moves, " | ", sfen[:strings.LastIndexByte(sfen, ' ')], " | ", n.Comment))
			for _, child := range n.Children {
				after, name := b, string(child.Ending)
				if name == "" {
					name = child.Move.String()
					after.play(child)
				}
				list(child, moves+" "+name, after)
			}
		}
		list(&r.Root, "", newBoard(r.Start))
		slices.Sort(want)
		slices.Sort(read[i])
		if !slices.Equal(read[i], want) {
			t.Fatalf("%s\n got %q\nwant %q", texts[i], read[i], want)
		}
	}
}
