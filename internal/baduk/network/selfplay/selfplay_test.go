package selfplay

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"io"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/corpus"
	"github.com/kishi/kishi/internal/baduk/network/model"
)

// clientRecord is a record as a client reads it.
type clientRecord struct {
	words       []uint32
	temperature float32
	label       bool
	scenario    string
}

// runClient answers some rounds with random legal moves, and returns every record.
func runClient(t *testing.T, o Options, records []*corpus.Game, rounds int) (all []clientRecord) {
	t.Helper()
	fromServer, serverOut := io.Pipe()
	serverIn, toServer := io.Pipe()
	done := make(chan error)
	go func() {
		err := Serve(o, records, serverIn, serverOut)
		serverOut.CloseWithError(err)
		serverIn.CloseWithError(err)
		done <- err
	}()
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	in := bufio.NewReader(fromServer)
	line, err := in.ReadBytes('\n')
	check(err)
	var header Header
	check(json.Unmarshal(line, &header))
	random := rand.New(rand.NewPCG(1, 1))
	for round := range rounds {
		var replies []float32
		for range o.Tables {
			words := make([]uint32, o.Frame*o.Frame)
			floats := make([]float32, model.Globals+extraFloats)
			check(binary.Read(in, binary.LittleEndian, words))
			check(binary.Read(in, binary.LittleEndian, floats))
			extras := floats[model.Globals:]
			all = append(all, clientRecord{words, extras[0], extras[1] == 1, header.Scenarios[int(extras[3])]})
			legal := []int{len(words)}
			for at, word := range words {
				if word&legalBit != 0 {
					legal = append(legal, at)
				}
			}
			replies = append(replies, float32(legal[random.IntN(len(legal))]), float32(random.NormFloat64()*10))
		}
		if round < rounds-1 {
			check(binary.Write(toServer, binary.LittleEndian, replies))
		}
	}
	toServer.Close()
	check(<-done)
	return all
}

func TestEveryScenarioIsLabelledInEveryFrame(t *testing.T) {
	for _, frame := range frames {
		labels := map[string]int{}
		for _, r := range runClient(t, Options{Frame: frame, Tables: len(scenarios)}, nil, 80) {
			if r.label {
				labels[r.scenario]++
			}
			if r.temperature < minTemperature || r.words[0]&onBoardBit == 0 {
				t.Fatalf("frame %d: a bad record: %+v", frame, r)
			}
			for _, word := range r.words {
				const stones = 1<<1 | 1<<2
				if word != 0 && word&onBoardBit == 0 || word&legalBit != 0 && word&stones != 0 {
					t.Fatalf("frame %d: a point has the bits %b", frame, word)
				}
			}
		}
		if len(labels) != len(scenarios) {
			t.Errorf("frame %d: labels are %v", frame, labels)
		}
	}
}

func TestASeedRepeatsOnAnyNumberOfCoresAndHeldOutGamesDiffer(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	same := func(a, b []clientRecord) bool {
		return slices.EqualFunc(a, b, func(a, b clientRecord) bool {
			return slices.Equal(a.words, b.words) && a.label == b.label
		})
	}
	o := Options{Frame: 9, Tables: 12, Seed: 5}
	first := runClient(t, o, nil, 20)
	runtime.GOMAXPROCS(3)
	if !same(first, runClient(t, o, nil, 20)) {
		t.Error("the same seed gave other positions")
	}
	o.HeldOut = true
	if same(first, runClient(t, o, nil, 20)) {
		t.Error("the held-out positions are the training ones")
	}
}

func TestAReplyIsPlayedWhereTheRecordShowsIt(t *testing.T) {
	board, _ := baduk.NewBoard(7, 4)
	table := tableFor("game", 9, nil)
	table.scenario = &scenario{}
	table.load(baduk.Setup{Board: board, First: baduk.Black}, nil)
	record := make([]byte, table.recordBytes())
	table.encode(record)
	const at = 1*9 + 5
	if err := table.playReply(reply(at, 0)); err != nil {
		t.Fatal(err)
	}
	if got := table.game.Board().String(); got != "......./.....x./......./......." {
		t.Errorf("the board is %s", got)
	}
	table.encode(record)
	const opposingStone = 1 << 2
	if word := binary.LittleEndian.Uint32(record[4*at:]); word&opposingStone == 0 {
		t.Errorf("the point has the bits %b", word)
	}
	nan := float32(math.NaN())
	for _, bad := range [][2]float32{{7, 0}, {4 * 9, 0}, {82, 0}, {-1, 0}, {0.5, 0}, {1e30, 0}, {nan, 0}, {0, nan}} {
		if table.playReply(reply(bad[0], bad[1])) == nil {
			t.Errorf("the reply %v was played", bad)
		}
	}
}

func reply(move, lead float32) []byte {
	data, _ := binary.Append(nil, binary.LittleEndian, []float32{move, lead})
	return data
}

func TestRepliesThatAreCutShortAreAnError(t *testing.T) {
	err := Serve(Options{Frame: 9, Tables: 2}, nil, bytes.NewReader(reply(81, 0)), io.Discard)
	if !errors.Is(err, io.ErrUnexpectedEOF) {
		t.Errorf("got %v", err)
	}
}

func tableFor(name string, frame int, records []*corpus.Game) *table {
	index := slices.IndexFunc(scenarios, func(s scenario) bool { return s.name == name })
	return newTable(Options{Frame: frame}, records, index)
}

// rows is a record in which each side fills rows of its own from the edge.
func rows(side, moves int) *corpus.Game {
	g := &corpus.Game{}
	g.Start, _ = baduk.NewBoard(side, side)
	for i := range moves / 2 {
		g.Moves = append(g.Moves,
			baduk.Move{Color: baduk.Black, Point: baduk.Pt(i%side, i/side)},
			baduk.Move{Color: baduk.White, Point: baduk.Pt(i%side, side-1-i/side)})
	}
	return g
}

func TestRecordsAreAcceptedByFrameAndPart(t *testing.T) {
	const heldOut, forTuning, forTraining = 0, 1, 2
	for _, c := range []struct {
		Options
		game *corpus.Game
		part corpus.Fingerprint
		want bool
	}{
		{Options{Frame: 19}, rows(13, 30), forTraining, true},
		{Options{Frame: 19}, rows(13, 30), heldOut, false},
		{Options{Frame: 19}, rows(13, 30), forTuning, false},
		{Options{Frame: 19}, rows(13, 10), forTraining, false},
		{Options{Frame: 19}, rows(9, 30), forTraining, false},
		{Options{Frame: 9}, rows(13, 30), forTraining, false},
		{Options{Frame: 19, HeldOut: true}, rows(19, 30), heldOut, true},
		{Options{Frame: 19, HeldOut: true}, rows(19, 30), forTraining, false},
	} {
		if got := c.Accepts(c.game, c.part); got != c.want {
			t.Errorf("%+v, %d moves in part %d: got %v", c.Options, len(c.game.Moves), c.part, got)
		}
	}
}

func TestEndingsBeginLateInARecord(t *testing.T) {
	record := rows(9, 50)
	table := tableFor("ending", 9, []*corpus.Game{record})
	for range 20 {
		table.begin()
		if moves := table.game.Moves(); len(moves) < 40 || !slices.Equal(moves, record.Moves[:len(moves)]) {
			t.Fatalf("it began after %v", moves)
		}
	}
}

func TestEveryBoardIsDrawnInExactlyOneFrame(t *testing.T) {
	frameOf := map[[2]int]int{}
	for _, frame := range frames {
		table := tableFor("game", frame, nil)
		for range 50_000 {
			width, height := table.size(baduk.MinSize)
			if other := frameOf[[2]int{width, height}]; width > frame || other != 0 && other != frame {
				t.Fatalf("%dx%d is in frames %d and %d", width, height, other, frame)
			}
			frameOf[[2]int{width, height}] = frame
		}
	}
	if want := 24 * 25 / 2; len(frameOf) != want {
		t.Errorf("%d boards were drawn, of %d", len(frameOf), want)
	}
}

func TestHighHandicapsGoPastNineStones(t *testing.T) {
	table := tableFor("handicap", 19, nil)
	most := 0
	for range 200 {
		table.begin()
		setup := table.game.Setup()
		stones := strings.Count(setup.Board.String(), "x")
		if stones != setup.Handicap || stones < 2 || setup.First != baduk.White {
			t.Fatalf("a handicap of %d: %s", setup.Handicap, setup.Board)
		}
		most = max(most, setup.Handicap)
	}
	if most != 30 {
		t.Errorf("the highest handicap is %d", most)
	}
}

func TestKomiMovesAgainstTheLeader(t *testing.T) {
	table := tableFor("branch", 19, nil)
	table.scenario = &scenario{maxMoves: 1}
	table.movesLeft = 1
	table.balanced = true
	before := table.game.Setup().Komi
	table.advance(baduk.Pt(1, 1), 20)
	if shift := table.game.Setup().Komi - before; shift < 12 || shift > 24 || len(table.game.Moves()) != 1 {
		t.Errorf("Black led by 20, and komi moved by %v", shift)
	}
}
