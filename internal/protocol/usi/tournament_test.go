package usi

import (
	"context"
	"errors"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/game/gametest"
	"github.com/kishi/kishi/internal/protocol/transport"
	"github.com/kishi/kishi/internal/tools/testenv"
)

// spy is minishogi with an engine that tells what it was asked, and plays at once.
type spy struct {
	game.Game
	weights string
	asked   chan game.Limits
}

func (s spy) NewEngine(game.EngineOptions) game.Engine { return s }
func (s spy) NewGame()                                 {}
func (s spy) StaticEvaluation(game.State, int) string  { return "weights\n" + s.weights + "\n" }

func (s spy) WithNetwork(path string) (game.Game, error) {
	s.weights = path
	if path == "missing" {
		return nil, errors.New("no such file")
	}
	return s, nil
}

func (s spy) Search(
	_ context.Context, state game.State, limits game.Limits, _ func(game.Analysis),
) (game.Analysis, error) {
	s.asked <- limits
	return game.Analysis{Best: state.Legal()[0]}.Validated(state)
}

// spyOn returns a GUI, and a function that sends lines and gives the limits of their last search.
func spyOn(t *testing.T) (gui, func(lines string) game.Limits) {
	s := spy{config.Game, "built in", make(chan game.Limits, 8)}
	g := connectTo(t, Config{Game: s, Options: config.Options})
	return g, func(lines string) (limits game.Limits) {
		for g.ask(lines, "bestmove", ""); len(s.asked) > 0; {
			limits = <-s.asked
		}
		return limits
	}
}

func TestTheBookIsForTimedMoves(t *testing.T) {
	_, limitsOf := spyOn(t)
	for _, c := range []struct {
		lines string
		want  bool
	}{
		{"go btime 900 wtime 900 byoyomi 100", true},
		{"go movetime 100", true},
		{"go ponder btime 900 wtime 900\nponderhit", true},
		{"setoption name UCI_AnalyseMode value true\ngo movetime 100", false},
		{"setoption name UCI_AnalyseMode value false\ngo movetime 100", true},
		{"go btime 0 wtime 0 byoyomi 100", false},
		{"go infinite\nstop", false},
		{"go movetime 100 depth 5", false},
		{"go movetime 100 searchmoves 2e3d", false},
		{"setoption name USI_MultiPV value 2\ngo movetime 100", false},
		{"setoption name USI_MultiPV value 1\nsetoption name USI_OwnBook value false\ngo movetime 100", false},
		{"setoption name OwnBook value true\ngo movetime 100", true},
	} {
		if got := limitsOf(c.lines).Book; got != c.want {
			t.Errorf("%q: the book is %v", c.lines, got)
		}
	}
}

func TestPonderHitKeepsTheSearch(t *testing.T) {
	g := connect(t)
	g.ask("setoption name USI_OwnBook value false\ngo ponder btime 1 wtime 1", "info depth 12", "")
	answer := g.ask("ponderhit", "bestmove", `info depth \d\d `)
	if regexp.MustCompile(`info depth \d `).MatchString(answer) {
		t.Errorf("it began again: %s", answer)
	}
}

func TestIllegalSearchMovesAreReported(t *testing.T) {
	connect(t).ask("go depth 2 searchmoves 1a1b 5d5c", "bestmove", `error: searchmoves ignores "1a1b".*bestmove 5d5c`)
}

func TestEvalFileAndTrace(t *testing.T) {
	g, _ := spyOn(t)
	g.ask("usi", "usiok", "option name EvalFile type filename default <empty>")
	const path = `C:\my  nets\value 1.nnue`
	loaded := "info string weights\ninfo string " + regexp.QuoteMeta(path) + "\nreadyok$"
	g.ask("setoption name EvalFile value "+path+" \neval\nisready", "readyok", "^"+loaded)
	g.ask("setoption name EvalFile value missing\nsetoption name Threads value 1\neval\nisready", "readyok", "^info string error: EvalFile: no such file\n"+loaded)
	g.ask("setoption name EvalFile value <empty>\neval\nisready", "readyok", "built in")
}

func TestBookFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "my book.txt")
	const book = "Kishi minishogi book 2 nodes 1 network mine\nrbsgk/4p/5/P4/KGSBR b - 1: 5d5c,1b1c 7\n"
	if err := os.WriteFile(path, []byte(book), 0o600); err != nil {
		t.Fatal(err)
	}
	const followed = `score cp 7 nodes 0 .*bestmove 5d5c ponder 1b1c$`
	g := connect(t)
	g.ask("usi", "usiok", "option name BookFile type filename default <empty>")
	g.ask("setoption name BookFile value "+path+"\ngo movetime 60000", "bestmove", followed)
	g.ask("setoption name BookFile value missing\ngo movetime 100", "bestmove", "error: BookFile: .*"+followed)
	g.ask("setoption name EvalFile value <empty>\ngo movetime 100", "bestmove", followed)
	g.ask("setoption name BookFile value <empty>\ngo movetime 100", "bestmove", `nodes 0 .*bestmove [234]e\w+ ponder`)
}

func TestGoMate(t *testing.T) {
	g := connect(t)
	g.ask("position sfen r4/1b1kp/1G3/P4/K3S b RGSb 1\ngo mate 60000", "checkmate", `\ncheckmate R\*3b \w+ \S+$`)
	g.ask("position sfen 4k/5/4P/5/5 b G 1\ngo mate infinite", "checkmate", `\ncheckmate G\*1b$`)
	g.ask("go depth 2", "bestmove", `bestmove G\*1b`)
	g.ask("position sfen 4k/5/5/3R1/K4 b - 1\ngo mate", "checkmate", "\ncheckmate nomate$")
	g.ask("position sfen 5/5/2k2/5/5 b 2R2B2P2g2s 1\ngo mate 1", "checkmate", "\ncheckmate timeout$")
	g.ask("go mate infinite\nisready", "readyok", "^readyok$")
	g.ask("stop", "checkmate", "\ncheckmate timeout$")
	g.ask("go mate infinite\ngo depth 1", "bestmove", "checkmate timeout\n.*bestmove")
}

// TestFaultsOfOtherPrograms has the faults that users have reported in shogi engines.
func TestFaultsOfOtherPrograms(t *testing.T) {
	const perpetual = "position sfen 4k/5/5/3R1/K4 b - 1 moves"
	const checks, shuffle = " 2d1d 1a2a 1d2d 2a1a", " 1e1d 5a5b 1d1e 5b5a"
	for name, c := range map[string]struct{ send, until, want string }{
		"a mating pawn drop is not legal": {
			send:  "position sfen 4k/2G2/4G/5/K4 b P 1 moves P*1b",
			until: "info",
			want:  "error: .*pawn drop cannot give mate",
		},
		"a side with no move resigns": {
			send:  "position sfen 4k/2G2/4G/5/K4 w - 1\ngo btime 0 wtime 0 byoyomi 500",
			until: "bestmove",
			want:  "bestmove resign$",
		},
		"a futile interposition counts": {
			send:  "position sfen 4k/2Spp/5/5/R3K b g 1\ngo mate 60000",
			until: "checkmate",
			want:  `checkmate 5e5a\+? G\*\d\w \S+$`,
		},
		"a bad move is reported": {
			send:  "position startpos moves 5d5c 1b1d 5c5b",
			until: "info",
			want:  "error: move 2: illegal move 1b1d",
		},
		"perpetual check loses": {
			send:  perpetual + strings.Repeat(checks, 3) + "\ngo depth 1",
			until: "bestmove",
			want:  "Gote wins by perpetual check",
		},
		"the last check is scored as lost": {
			send:  perpetual + checks + checks + " 2d1d 1a2a 1d2d\ngo depth 4",
			until: "bestmove",
			want:  `score (cp \d{5}|mate \d+) [^\n]*\nbestmove 2a1a`,
		},
		"repetition is gote's win": {
			send:  "position startpos moves" + shuffle + shuffle + " 1e1d 5a5b 1d1e\ngo depth 4",
			until: "bestmove",
			want:  `score (cp \d{5}|mate \d+) [^\n]*\nbestmove 5b5a`,
		},
		"a game is joined with no variant": {
			send:  "position sfen rbsgk/4p/5/P1S2/KG1BR w - 2\ngo depth 2",
			until: "bestmove",
			want:  `bestmove [1-5][ab][1-5][a-e]`,
		},
		"the start needs no variant option": {
			send:  "usi\nposition startpos\ngo depth 2",
			until: "bestmove",
			want:  `bestmove [1-5][de][1-5][a-e]`,
		},
	} {
		t.Run(name, func(t *testing.T) { connect(t).ask(c.send, c.until, c.want) })
	}

	t.Run("nor is it searched", func(t *testing.T) {
		answer := connect(t).ask("setoption name USI_MultiPV value 99\nposition sfen 4k/2G2/4G/5/K4 b P 1\ngo depth 1", "bestmove", "multipv 29 ")
		if strings.Contains(answer, "multipv 30 ") || strings.Contains(answer, "pv P*1b") {
			t.Error(answer)
		}
	})
	t.Run("no draw on the way to perpetual check", func(t *testing.T) {
		g, moves := connect(t), strings.Fields(strings.Repeat(checks, 3))
		for i := 4; i < len(moves); i++ {
			answer := g.ask(perpetual+" "+strings.Join(moves[:i], " ")+"\ngo depth 5", "bestmove", "score")
			if strings.Contains(answer, "score cp 0 ") {
				t.Errorf("after %d moves: %s", i, answer)
			}
		}
	})
	t.Run("clocks are not swapped, and byoyomi is used", func(t *testing.T) {
		const ms = time.Millisecond
		_, limitsOf := spyOn(t)
		for _, c := range []struct {
			lines       string
			least, most time.Duration
		}{
			{"go btime 200 wtime 60000", ms, 160 * ms},
			{"go btime 0 wtime 0 byoyomi 500", 400 * ms, 480 * ms},
			{"setoption name MoveOverhead value 200\ngo btime 0 wtime 0 byoyomi 500", 200 * ms, 280 * ms},
			{"uci\nsetoption name MoveOverhead value 0\ngo wtime 200 btime 60000 winc 10 binc 9000", ms, 160 * ms},
			{"position startpos moves d1c2\ngo wtime 200 btime 60000", time.Second, 30 * time.Second},
		} {
			if b := limitsOf(c.lines).Budget(20); b.Target < c.least || b.Limit > c.most {
				t.Errorf("%q: got %+v", c.lines, b)
			}
		}
	})
}

// TestCutechess sends what the UciEngine of cutechess does.
func TestCutechess(t *testing.T) {
	g := connect(t)
	g.ask("uci", "uciok", "option name Hash .*option name Ponder type check .*option name UCI_Variant type combo default minishogi var minishogi\nuciok$")
	g.ask("setoption name UCI_Variant value minishogi\ndebug on\nucinewgame\nsetoption name Ponder value true\nposition startpos\nisready", "readyok", "^readyok$")
	const whiteMoves = `pv [a-e][12][a-e]\d.*bestmove [a-e][12][a-e]\d ponder [a-e][45][a-e]\d$`
	g.ask("go wtime 300 btime 300 winc 10 binc 10 movestogo 40 depth 3", "bestmove", whiteMoves)
	g.ask("setoption name OwnBook value false\nposition startpos moves d1c2 b5c4\nisready\ngo ponder wtime 300 btime 300", "info depth 2", "^readyok")
	g.ask("ponderhit", "bestmove", `bestmove [a-e]\d`)
	g.ask("go depth 2 searchmoves a2a3", "bestmove", "bestmove a2a3")
	g.ask("d", "info", "sfen r1sgk/2b1p/5/P1B2/KGS1R b - 3$")

	const mateInTwo = `score mate 2 .*bestmove R@c4 ponder d4\w\w$`
	g.ask("position fen r4/1b1kp/1G3/P4/K3S[RGSb] w - 1\ngo mate 2", "bestmove", mateInTwo)
	g.ask("position fen r4/1b1kp/1G3/P4/K3S[RGSb] w - 1 moves R@c4\ngo depth 6", "bestmove", `score mate -1 `)
	g.ask("position fen 4k/P4/5/5/K4[-] w - 7 moves a4a5+\nd", "info", `sfen \+P3k/5/5/5/K4 w - 14$`)
	g.ask("position fen 4k/2G2/4G/5/K4 b - - 0 1\ngo depth 1", "bestmove", `bestmove \(none\)$`)
	g.ask("position startpos moves a2a3 e4e2", "info", `error: "e4e2" is refused; in USI, move 2: illegal move 1b1d`)
	g.ask("usi\nposition startpos\ngo depth 1 searchmoves 5d5c", "bestmove", "bestmove 5d5c")
}

// TestUCIAgainstFairyStockfish sends it our moves, and reads back its FEN.
func TestUCIAgainstFairyStockfish(t *testing.T) {
	fairy, err := transport.Start(t.Context(), testenv.Program(t, "fairy-stockfish"))
	if err != nil {
		t.Fatal(err)
	}
	defer fairy.Close()
	state, random := gametest.Start(t, config.Game, nil, ""), rand.New(rand.NewPCG(1, 2))
	d, moves := newDialect(true, state), []string{}
	for range 300 {
		if state.Outcome() != nil {
			state, moves = game.Beginning(state), nil
		}
		legal := state.Legal()
		if written := strings.Fields(d.formatMoves(legal...)); !slices.Equal(d.toUSI(written), legal) {
			t.Fatalf("%v are written %v", legal, written)
		}
		moves = append(moves, legal[random.IntN(len(legal))])
		if err := state.Play(moves[len(moves)-1]); err != nil {
			t.Fatal(err)
		}
		command := "position startpos moves " + d.formatMoves(moves...) + "\nd"
		if len(moves) == 1 {
			command = "uci\nsetoption name UCI_Variant value minishogi\n" + command
		}
		lines, err := fairy.Ask(command, func(line string) bool { return strings.HasPrefix(line, "Fen: ") })
		if err != nil {
			t.Fatal(err)
		}
		fen := strings.TrimPrefix(lines[len(lines)-1], "Fen: ")
		got, err := config.Game.StartProblem(game.Setup{"position": fen})
		if err != nil || got.Position() != state.Position() {
			t.Fatalf("after %v it has %s (%v), and we %s", moves, fen, err, state.Position())
		}
	}
}
