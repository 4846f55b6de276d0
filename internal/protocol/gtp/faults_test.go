package gtp

import (
	"context"
	"runtime"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/simplifiedchinese"

	"github.com/kishi/kishi/internal/baduk/gogame"
	"github.com/kishi/kishi/internal/game"
)

// Each test here is a fault that users have reported in some Go program.

func TestSearchingAgainAfterAnalysis(t *testing.T) {
	c := connect(t, gogame.Game{}, brief)
	c.analyse("lz-analyze b 1", "name")
	c.run(`genmove b -> = [A-T]\d+`)
	c.analyse("kata-analyze w 1", "clear_board")
	c.Send("lz-analyze b 100\nname")
	c.expect("an analysis stopped before its first line", "=(\ninfo .*)?")
	c.expect("name", "= Kishi")
	c.analyse("lz-analyze b 1", "genmove b")
}

func TestAnalysisForTheSideThatHasJustMoved(t *testing.T) {
	c := connect(t, gogame.Game{}, brief)
	c.run("boardsize 9\nplay b D4")
	c.analyse("lz-analyze b 1", "name")
	c.run("showboard -> .*White to move")
}

func TestNoEmptyLineCutsAnAnswerShort(t *testing.T) {
	connect(t, gogame.Game{}, brief).run(`
		loadsgf ` + file(t, "(;SZ[9]C[one\n\ntwo]\n\n;B[ee])\n\n") + `
		printsgf -> = \(;.*;B\[ee\]\s*\)
		name -> = Kishi`)
	if got := withoutEmptyLines("\none\n\n \r\ntwo\n"); got != "\none\ntwo" {
		t.Errorf("got %q", got)
	}
}

func TestNoResigningAtTheStartOfAHandicapGame(t *testing.T) {
	c := connect(t, gogame.Game{}, game.Limits{Nodes: 600})
	for _, star := range strings.Fields("D4 Q16 D16 Q4 D10 Q10 K4 K16") {
		c.run("play B " + star)
	}
	c.run(`genmove W -> = [A-T]\d+`)
}

// timekeeper is an engine that passes at once, and tells what time it was allowed.
type timekeeper chan time.Duration

func (timekeeper) NewGame() {}

func (k timekeeper) Search(
	_ context.Context, _ game.State, l game.Limits, _ func(game.Analysis),
) (game.Analysis, error) {
	k <- l.Budget(100).Target
	return game.Analysis{Best: game.Pass}, nil
}

func TestByoyomiIsUsed(t *testing.T) {
	keeper, timed := make(timekeeper, 1), config(gogame.Game{}, game.Limits{})
	timed.Engine = keeper
	c := connectTo(t, timed)
	c.run("kgs-time_settings byoyomi 300 30 5")
	longest := map[string]time.Duration{"300 0": time.Minute, "30 5": 30 * time.Second, "30 1": 30 * time.Second}
	for left, most := range longest {
		c.run("time_left b " + left + "\ngenmove b -> = pass")
		if allowed := <-keeper; allowed < 15*time.Second || allowed >= most {
			t.Errorf("with %s left a move gets %v", left, allowed)
		}
	}
}

func TestSekiThatLooksLikeANakade(t *testing.T) {
	// White can neither take the three stones nor be taken: a fourth makes a living shape.
	connect(t, gogame.Game{}, brief).run(`
		komi 0
		kishi-position ........./........./xxxxxxxx./ooooooox./o.xxx.ox. x
		final_status_list dead
		final_status_list seki -> = A2 B2 C2 D2 E2 F2 G2 A1 C1 D1 E1 G1
		final_score -> = B\+25`)
}

// leftovers has a dead stone in each side's area.
const leftovers = "kishi-position ..xo..o../..xo...../o.xo.ooo./..xo...../xxxo..x../..xoo..../..xxo..../.x.xooooo/...xxxo.. x"

func TestThePassAndTheDeadListAgree(t *testing.T) {
	for rules, score := range map[string]string{"chinese": `B\+2.5`, "japanese": `B\+5.5`} {
		connect(t, gogame.Game{}, game.Limits{Nodes: 1500}).run(`
			kgs-rules ` + rules + `
			komi -19.5
			` + leftovers + `
			play w pass
			genmove b -> = pass
			final_status_list dead -> = A7 G5
			final_score -> = ` + score)
	}
}

func TestTheScoreOutlastsTwoPasses(t *testing.T) {
	connect(t, gogame.Game{}, brief).run(`
		komi 0.5
		` + leftovers + `
		final_score -> = W\+17.5
		play b pass
		play w pass
		final_score -> = W\+17.5
		showboard -> .*points 32\n.*points 49.5\n.*
		printsgf -> .*RE\[W\+17.5\].*`)
}

// koMoves end with Black taking a ko, on a board of 5 by 3.
const koMoves = "play b B3\nplay w C3\nplay b A2\nplay w D2\nplay b B1\nplay w C1\nplay w B2\nplay b C2"

func TestSuicideAndSuperkoFollowTheServer(t *testing.T) {
	for rules, answers := range map[string][2]string{
		"chinese":     {`\? illegal move`, `\? illegal move`},
		"japanese":    {`\? illegal move`, `=`},
		"aga":         {`\? illegal move`, `\? illegal move`},
		"new_zealand": {`=`, `\? illegal move`},
	} {
		connect(t, gogame.Game{}, brief).run(`
			kgs-rules ` + rules + `
			kishi-position ...../oo.../x.o.. x
			play b B1 -> ` + answers[0] + `
			rectangular_boardsize 5 3
			` + koMoves + `
			play w pass
			play b pass
			play w B2 -> ` + answers[1])
	}
}

func TestARecordThatRetakesAKoAtOnce(t *testing.T) {
	const after = `
		showboard -> .* 3 \. X O \. X\n 2 X O \. O \.\n.*captured 1\n.*captured 1 .*
		komi 3
		printsgf -> .*KM\[3\].*;B\[cb\]\s*;W\[bb\]\s*;B\[ea\]\s*\)
		gg-undo 2
		showboard -> .* 2 X \. X O \.\n.*komi 3\nWhite to move
		undo`
	const moves = "rectangular_boardsize 5 3\n" + koMoves + "\n"
	c := connect(t, gogame.Game{}, brief)
	c.run("loadsgf " + file(t, "(;SZ[5:3];B[ba];W[ca];B[ab];W[db];B[bc];W[cc];W[bb];B[cb];W[bb];B[ea])") + after)
	c.run(moves + `play w B2 -> \? illegal move` + "\ngogui-play_sequence w B2 b E3" + after)
	c.analyse("lz-analyze 1", "name")
	c.run(moves + "play w B2\nplay b E3" + after + "\nplay b C3 -> \\? illegal move")

	lenient := config(gogame.Game{}, brief)
	lenient.Lenient = true
	connectTo(t, lenient).run(moves + "play w B2\nplay b E3" + after)
}

func TestEndlessAnalysisTakesNoMoreMemory(t *testing.T) {
	if testing.Short() {
		t.Skip("fills a tree")
	}
	c := connect(t, gogame.Game{}, brief)
	c.run("boardsize 5")
	c.Send("kata-analyze 1 rootInfo true ownership true")
	heapAt := func(digits int) uint64 {
		c.Until(func(line string) bool {
			_, root, _ := strings.Cut(line, "rootInfo visits ")
			return strings.Index(root, " ") >= digits
		})
		var m runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&m)
		return m.HeapAlloc
	}
	if early, late := heapAt(3), heapAt(5); late > early+4<<20 {
		t.Errorf("with a tree of 2 MB the heap grew from %d to %d bytes", early, late)
	}
}

func TestAwkwardRecordsLoad(t *testing.T) {
	shiftJIS, _ := japanese.ShiftJIS.NewEncoder().String("(;SZ[3]PW[井山裕太 十]PB[高尾紳路 能];B[aa])")
	gb, _ := simplifiedchinese.GB18030.NewEncoder().String("(;SZ[3]PW[常昊 誠]PB[古力];B[aa])")
	c := connect(t, gogame.Game{}, brief)
	for text, board := range map[string]string{
		"(;AP[foxwq]KM[375])":        `komi 7.5\n`,
		"(;AP[foxwq]KM[50])":         `komi 0.5\n`,
		"(;RE[B+2.5]DT[2010-05-01])": `komi 6.5\n`,
		"(;RE[B+2.5]DT[1990])":       `komi 5.5\n`,
		"(;RE[B+2.5]KM[0])":          `komi 0\n`,
		"(;RE[B+2]DT[2010])":         `komi 0\n`,
		shiftJIS:                     ` 3 X \. \.\n`,
		gb:                           ` 3 X \. \.\n`,
		"(;SZ[4]AB[aa:cb])":          ` 4 X X X \.\n 3 X X X \.\n 2 \. `,
		"(;SZ[4]AB[cc]AB[dd])":       ` 2 \. \. X \.\n 1 \. \. \. X\n`,
	} {
		c.run("loadsgf " + file(t, text) + "\nshowboard -> .*" + board + ".*")
	}
}
