package kifu

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/kishi/kishi/minishogi"
)

func write(t testing.TB, format Format, records ...*Record) (text string, leftOut []string) {
	t.Helper()
	text, leftOut, err := Write(format, records...)
	if err != nil {
		t.Fatal(err)
	}
	return text, leftOut
}

func rewritten(t testing.TB, format Format, r *Record) *Record {
	t.Helper()
	text, _ := write(t, format, r)
	records := parse(t, text)
	if len(records) != 1 {
		t.Fatalf("%d games in\n%s", len(records), text)
	}
	return records[0]
}

func checkSame(t testing.TB, got, want *Record) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		gotText, _ := write(t, KIF, got)
		wantText, _ := write(t, KIF, want)
		t.Fatalf("got %q\n%s\nwant\n%s", got.Warnings, gotText, wantText)
	}
}

// traits says what a random record may hold.
type traits struct{ variations, comments, times, illegal bool }

var awkward = []string{
	"a", "*", "#x", "&", "1 ２四銀(35)", "変化：1手", "手合割：平手", "+3524GI,T1", "'", "ソ☗:", "まで1手で先手の勝ち", "> q", "/",
}

// randomRecord plays random moves from the start, or from some way into a game.
func randomRecord(rng *rand.Rand, with traits) *Record {
	word := func() string { return awkward[rng.IntN(len(awkward))] }
	start := minishogi.Start()
	for range rng.IntN(2) * rng.IntN(80) {
		if moves := start.LegalMoves(nil); len(moves) > 0 {
			start.MakeLegal(moves[rng.IntN(len(moves))])
		}
	}
	if sfen := start.String(); !with.variations { // CSA has no move numbers
		start, _ = minishogi.ParseSFEN(sfen[:strings.LastIndexByte(sfen, ' ')])
	}
	r := &Record{Start: start}
	annotate := func(n *Node) {
		if with.comments && rng.IntN(5) == 0 {
			n.Comment, n.Bookmarks, n.Notes = word()+"\n\n "+word(), []string{word()}, []string{word()}
		}
	}
	annotate(&r.Root)
	if with.comments {
		r.Headers = []Header{{"先手", word()}, {"後手", word()}, {"棋戦", word()}, {"My own", word()}}
	}
	closings := []Ending{Resignation, Mate, Timeout, FoulLoss, FoulWin, Repetition, Draw, Interrupted}
	var grow func(parent *Node, b board, length int)
	grow = func(parent *Node, b board, length int) {
		n := new(Node)
		if moves := b.position.LegalMoves(nil); length > 0 && len(moves) > 0 {
			n.Move = moves[rng.IntN(len(moves))]
			if with.illegal && rng.IntN(10) == 0 {
				from, to := minishogi.Square(rng.IntN(25)), minishogi.Square(rng.IntN(25))
				n.Move, _ = minishogi.ParseMove(from.String() + to.String())
				n.OutOfTurn = rng.IntN(2) == 0
			}
			if !n.Move.IsDrop() && b.squares[n.Move.From()] == minishogi.NoPiece {
				n.Piece = minishogi.Horse
			}
		} else {
			n.Ending = closings[rng.IntN(len(closings))]
			if rng.IntN(4) == 0 {
				return
			}
			if v := meanings[n.Ending].verdict; with.illegal && (v == wins || v == loses) {
				n.OutOfTurn = rng.IntN(2) == 0
			}
		}
		if with.times {
			n.Timed, n.Spent = true, time.Duration(rng.IntN(5000))*time.Second
			n.Total = b.total(n)
		}
		annotate(n)
		parent.Children = append(parent.Children, n)
		if after := b; n.Ending == "" {
			after.play(n)
			grow(n, after, length-1)
		}
		if with.variations && rng.IntN(8) == 0 {
			grow(parent, b, rng.IntN(6))
		}
	}
	grow(&r.Root, newBoard(start), rng.IntN(80))
	return r
}

func TestRoundTrips(t *testing.T) {
	for format, with := range map[Format]traits{
		KIF: {variations: true, comments: true, times: true, illegal: true},
		KI2: {variations: true, comments: true},
		CSA: {comments: true, times: true},
	} {
		t.Run(format.String(), func(t *testing.T) {
			rng := rand.New(rand.NewPCG(1, uint64(format)))
			for i := range 300 {
				with := with
				if format != CSA {
					with.illegal, with.times = i%3 == 0, with.times && i%2 == 0
				}
				r := randomRecord(rng, with)
				if _, leftOut := write(t, format, r); leftOut != nil {
					t.Fatalf("left out %q", leftOut)
				}
				checkSame(t, rewritten(t, format, r), r)
			}
		})
	}
}

func TestSeveralGamesInAFile(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 0))
	for _, format := range []Format{KIF, KI2, CSA, USI} {
		var records []*Record
		for range 30 {
			r := randomRecord(rng, traits{})
			r.Headers = []Header{{"先手", "a"}}
			records = append(records, rewritten(t, format, r))
		}
		text, _ := write(t, format, records...)
		if got := parse(t, text); !reflect.DeepEqual(got, records) {
			t.Errorf("%v:\n got %s\nwant %s", format, sketches(got), sketches(records))
		}
	}
}

func TestWrittenText(t *testing.T) {
	study := fixture(t, "study.kifu")
	want := strings.NewReplacer(
		"#KIF version=2.0 encoding=UTF-8\n", "",
		"５五将棋", "5五将棋",
		"5 中断\n", "5 中断\nまで4手で中断\n",
	).Replace(study)
	if got, _ := write(t, KIF, parse(t, study)...); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
	got, _ := write(t, KI2, parse(t, fixture(t, "golds.ki2"))...)
	for _, want := range []string{"△３二銀    ▲４四金直  △２一銀    ▲３四金寄\n", "▲４四金右  △４一銀\n", "先手の持駒：角二　歩\n後手番\n"} {
		if !strings.Contains(got, want) {
			t.Errorf("no %q in\n%s", want, got)
		}
	}
}

func TestWhatIsLeftOut(t *testing.T) {
	study := parse(t, fixture(t, "study.kifu"))
	for format, want := range map[Format][]string{
		KIF:  nil,
		KI2:  {"times"},
		CSA:  {"total times", "variations"},
		USI:  {"bookmarks", "comments", "headers", "the closing word", "times", "variations"},
		SFEN: {"bookmarks", "comments", "headers", "moves", "the closing word", "times", "variations"},
	} {
		_, got := write(t, format, study...)
		slices.Sort(got)
		if !slices.Equal(got, want) {
			t.Errorf("%v leaves out %q, want %q", format, got, want)
		}
	}
}

func TestHeadersStayText(t *testing.T) {
	r := parse(t, "startpos moves 3e2d")[0]
	r.Headers = []Header{{"先手", "a\n1 投了\r,N-b,$X:y"}, {"先手の持駒", "金"}, {"*", "x"}, {"a:b", "c"}}
	for _, format := range []Format{KIF, KI2, CSA} {
		if got := rewritten(t, format, r); sketches([]*Record{got}) != "3e2d" || got.Header("後手", "X", "a") != "" {
			t.Errorf("%v: %s %q", format, sketches([]*Record{got}), got.Headers)
		}
	}
}

// fuzz holds a reader to this: whatever it accepts is written in every format,
// and comes back from KIF and KI2 as the same games.
func fuzz(f *testing.F, format Format, seeds ...string) {
	for _, name := range seeds {
		text := fixture(f, name)
		f.Add(text)
		f.Add(text[:len(text)/2])
	}
	f.Fuzz(func(t *testing.T, text string) {
		Detect(text)
		for r, err := range gamesIn(format, text) {
			if err != nil {
				continue
			}
			for to := KIF; to <= SFEN; to++ {
				got, want := sketches([]*Record{rewritten(t, to, r)}), sketches([]*Record{r})
				if to <= KI2 && got != want {
					t.Fatalf("through %v:\n got %s\nwant %s", to, got, want)
				}
			}
		}
	})
}

func FuzzKIF(f *testing.F) { fuzz(f, KIF, "study.kifu") }
func FuzzKI2(f *testing.F) { fuzz(f, KI2, "golds.ki2") }
func FuzzCSA(f *testing.F) { fuzz(f, CSA, "match.csa") }
func FuzzUSI(f *testing.F) { fuzz(f, USI, "lines.usi") }
func FuzzPGN(f *testing.F) { fuzz(f, PGN, "pychess.pgn") }
