package gtp

import (
	"encoding/json"
	"io"
	"net"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/kishi/kishi/internal/baduk/gogame"
	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/tools/testenv"
	"github.com/kishi/kishi/internal/wudao/wudaogame"
)

// file writes a record, in a folder whose name has a space, and returns its path.
func file(t *testing.T, text string) string {
	path := filepath.Join(t.TempDir(), "my game.sgf")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// analyse starts an analysis, and stops it with another command once it has said something.
func (c controller) analyse(command, stop string) (info string) {
	c.t.Helper()
	c.Send(command)
	lines := c.Until(func(line string) bool { return line == "" || strings.HasPrefix(line, "info") })
	if id, _ := splitID(words(command)); lines[0] != "="+id || len(lines) != 2 || lines[1] == "" {
		c.t.Fatalf("%s: got %q", command, lines)
	}
	c.Send(stop)
	c.expect(command, `(info .*)?`)
	c.expect(stop, `=.*`)
	return lines[1]
}

func TestRegressionCommands(t *testing.T) {
	path := file(t, "(;SZ[5:4]KM[2.5]AB[aa];W[bb];B[cc](;W[dd])(;W[ee]))")
	saved := filepath.Join(t.TempDir(), "saved.sgf")
	connect(t, gogame.Game{}, brief).run(`
		play b T19
		loadsgf ` + path + `.absent -> \? cannot load file
		loadsgf ` + file(t, "no record") + ` -> \? cannot load file
		loadsgf - -> \? cannot load file
		loadsgf ` + path + ` -1 -> \? syntax error
		showboard -> .*19( \.){18} X\n.*
		loadsgf ` + path + ` 1
		showboard -> .* 4 X \. \. \. \.\n 3( \.){5}\n.*komi 2.5\nWhite to move
		undo -> \? cannot undo
		loadsgf "` + path + `" 3
		reg_genmove w -> = ([A-E][1-4]|pass|resign)
		showboard -> .* 3 \. O \. \. \.\n 2 \. \. X \. \.\n 1( \.){5}\n.*White to move
		loadsgf ` + path + ` 99
		printsgf -> = \(;.*RU\[Japanese\].*;W\[bb\]\s*;B\[cc\]\s*;W\[dd\]\s*\)
		printsgf ` + saved + `
		clear_board
		showboard -> = \n   A B C D E\n 4 .*komi 2.5\n.*
		kgs-rules aga
		loadsgf ` + saved + `
		gg-undo 4 -> \? cannot undo
		gg-undo 2
		printsgf -> .*RU\[Japanese\].*;W\[bb\]\s*\)
		loadsgf ` + path + `
		printsgf -> .*RU\[AGA\].*`)
}

func TestARecordsKomiMayTellItsRules(t *testing.T) {
	c := connect(t, gogame.Game{}, brief)
	rulesByKomi := map[string]string{"6.5": "Japanese", "7.5": "Chinese simple ko", "8": "Chinese simple ko"}
	for komi, rules := range rulesByKomi {
		c.run("loadsgf " + file(t, "(;KM["+komi+"])") + "\nprintsgf -> .*RU\\[" + rules + "\\].*")
	}
}

func TestWudaoRecords(t *testing.T) {
	saved := filepath.Join(t.TempDir(), "saved.sgf")
	connect(t, wudaogame.Game{}, brief).run(`
		version -> = 1.2.3
		boardsize 4
		gogui-setup b a1 w d4
		gogui-setup_player w
		play w b2
		printsgf ` + saved + `
		boardsize 5
		loadsgf ` + saved + `
		showboard -> .* 2 \. O \. \.\n 1 X \. \. \.\n.*Black to move
		loadsgf ` + file(t, "(;GM[1]SZ[9])") + ` -> \? cannot load file`)
}

func TestGoGui(t *testing.T) {
	c := connect(t, gogame.Game{}, brief)
	c.run(`
		boardsize 5
		gogui-setup b A1 w A2 w B1 -> \? .*no liberty
		gogui-setup b A1 w A1 -> \? "A1" is not an empty point
		gogui-setup b -> \? syntax error
		gogui-setup B C3 W D4
		gogui-setup B A1 -> \? board not empty
		gogui-setup_player W
		gogui-play_sequence W B2 B C3 -> \? illegal move
		undo -> \? cannot undo
		gogui-play_sequence W B2 B PASS W B3
		gg-undo 3
		showboard -> .* 4 \. \. \. O \.\n 3 \. \. X \. \.\n 2( \.){5}\n.*White to move
		cputime -> = \d+\.\d+
		kishi-candidates -> = LABEL( [A-E]\d \d+)+\nTEXT \d+%: .*
		gogui-analyze_commands -> = (\w+/[\w ]+/[^/\n]+\n?){8}`)
	c.run(`
		kishi-position xxxxx/x.x.x/xxxxx/x.x.x/xxxxx o
		kishi-ownership -> = (\n(  1.00){5}){5}`)
}

func TestLizzie(t *testing.T) {
	c := connect(t, gogame.Game{}, brief)
	c.Send("2 version")
	version := strings.Fields(c.Until(func(line string) bool { return line == "" })[0])[1]
	if minor, err := strconv.Atoi(strings.Split(version, ".")[1]); err != nil || minor < 15 {
		t.Errorf("Lizzie objects to version %q", version)
	}
	c.run("3 boardsize 9 -> =3\n4 fixed_handicap 2 -> =4 G7 C3\n5 time_settings 0 1 1 -> =5")
	c.analyse("6 lz-analyze 1", "7 play W E5")
	info := c.analyse("8 lz-analyze 1 avoid b G3,C7 30 avoid w G3,C7 30", "9 undo")
	if strings.Contains(info, "move G3") {
		t.Errorf("an avoided move is in %q", info)
	}

	named := config(gogame.Game{}, brief)
	named.Name = "KataGo-Kishi"
	c = connectTo(t, named)
	c.run("name -> = KataGo-Kishi\nkomi 0.5\nkishi-position xxxxx/x.x.x/xxxxx/ooooo/o.o.o/ooo.o o")
	const format = `^(info move \w+ visits \d+ utility \S+ winrate [01]\.\d+ scoreMean \S+ scoreStdev \S+ scoreLead \S+ prior \S+ lcb \S+ order \d+ pv( \w+)+ )+`
	info = c.analyse("1 kata-analyze 1 ownership true", "2 name")
	if !regexp.MustCompile(format + `ownership( -[01]\.\d+){15}( [01]\.\d+){15}$`).MatchString(info) {
		t.Errorf("White has the lower half, and the line is %q", info)
	}
}

// sabaki drives an engine as Sabaki does, through its own library.
const sabaki = `
import { connect } from "node:net";
import gtp from "@sabaki/gtp";
const socket = connect(PORT, "127.0.0.1");
const tracker = gtp.ControllerStateTracker.fromStreamController(socket, socket);
const ask = async (text, follow) => {
  const response = await tracker.controller.sendCommand(gtp.Command.fromString(text), follow);
  if (response.error) throw new Error(text + ": " + response.content);
  return response.content;
};
const history = (text) => text.split(";").map((command) => gtp.Command.fromString(command));
const seen = {};
const commands = (await ask("list_commands")).split("\n");
seen.command = ["analyze", "kata-analyze", "lz-analyze"].find((name) => commands.includes(name));

const opening = "set_free_handicap C3 G7;play W G3;play W C7;play B E5";
await tracker.sync({ komi: 0.5, boardsize: [9, 9], history: history(opening + ";play W E3") });
for (const name of [seen.command, "lz-analyze"]) {
  let stop;
  await ask(name + " B 1", ({ line }) => {
    if (line.startsWith("info ") && !stop) [seen[name], stop] = [line, ask("protocol_version")];
  });
  seen.stopped = await stop;
}
await tracker.sync({ history: history(opening) });
seen.undone = await ask("showboard");
await ask("kata-genmove_analyze W 1");
seen.move = tracker.state.history.at(-1).args.join(" ");
await tracker.sync({ history: history(opening) });
seen.undoneAgain = await ask("showboard");

await tracker.sync({ komi: 7, boardsize: [5, 3], history: history(KO) });
seen.ko = await ask("showboard");
await ask("quit");
socket.end();
console.log(JSON.stringify(seen));
`

func TestSabakisOwnClient(t *testing.T) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	served := make(chan error, 1)
	defer func() {
		listener.Close()
		if err := <-served; err != nil && !t.Skipped() {
			t.Error(err)
		}
	}()
	go func() {
		conn, err := listener.Accept()
		if err == nil {
			defer conn.Close()
			err = Serve(t.Context(), config(gogame.Game{}, brief), conn, conn)
			_, _ = io.Copy(io.Discard, conn) // the client closes first
		}
		served <- err
	}()
	ko := strconv.Quote(strings.ReplaceAll(koMoves+"\nplay w B2\nplay b E3", "\n", ";"))
	script := strings.NewReplacer("PORT", strconv.Itoa(listener.Addr().(*net.TCPAddr).Port), "KO", ko).Replace(sabaki)
	var seen map[string]string
	if err := json.Unmarshal(testenv.Node(t, script, nil), &seen); err != nil {
		t.Fatal(err)
	}
	for key, pattern := range map[string]string{
		"command":      `kata-analyze`,
		"kata-analyze": `info move \w+ visits \d+ .*winrate [01]\.\d+ .*scoreLead -?\d+\.\d+ .*pv( \w+)+`,
		"lz-analyze":   info + `( ` + info + `)*`,
		"stopped":      `2`,
		"undone":       `.* 3 \. \. X \. \. \. O \. \.\n.*White to move`,
		"undoneAgain":  regexp.QuoteMeta(seen["undone"]),
		"move":         `W [A-J]\d`,
		"ko":           `.* 3 \. X O \. X\n 2 X O \. O \.\n.*`,
	} {
		if !regexp.MustCompile(`^(?s:` + pattern + `)$`).MatchString(seen[key]) {
			t.Errorf("%s: got %q, want %s", key, seen[key], pattern)
		}
	}
}

// A game on KGS, from the challenge to a dispute over a dead stone.
func TestKGS(t *testing.T) {
	connect(t, gogame.Game{}, game.Limits{Nodes: 600}).run(`
		boardsize 5
		clear_board
		kgs-rules chinese
		komi 0.5
		kgs-time_settings canadian 60 30 5
		set_free_handicap C1 C2 C3 C4 C5 A3 B3 D3 E3
		play w A1
		play b B2
		play w pass
		time_left b 20 3
		genmove b -> = pass
		final_status_list dead -> = A1
		kgs-genmove_cleanup b -> = (A2|B1)`)
}

func TestPrintSGFSparesTheUsersFile(t *testing.T) {
	path := file(t, "(;C[mine])")
	connect(t, gogame.Game{}, brief).run("printsgf " + path + ` -> \? cannot write file`)
	if data, err := os.ReadFile(strings.Trim(path, `"`)); string(data) != "(;C[mine])" {
		t.Errorf("it now holds %q, %v", data, err)
	}
}
