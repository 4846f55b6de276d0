// Package selfplay makes the positions that Kishi's Go network learns from. It plays many
// games at once and streams their network inputs to a client, training/positions.py, whose
// network chooses the moves. A table is one of the games under way, begun again as it ends.
//
// [Serve] and the protocol are in this file. scenario.go lists the kinds of position, and
// table.go plays them out. setup.go draws boards, rules and handicaps, and fight.go builds
// the ladders, races, sekis and dead groups that ordinary games seldom reach.
//
// # Protocol
//
// The stream opens with a [Header], as a line of JSON. Then each round is a record for every
// table, answered by a reply for every table. All numbers are little-endian and of 32 bits.
//
// A record has a word for each point of the frame, by rows, with the board in the top left
// corner. Its bits are the network's planes, then whether the move is legal. Floats follow:
// the global inputs, the temperature for the next move, whether to label the position,
// whether the game may cycle, and the index of the scenario.
//
// A reply is two floats: the move as an index into the frame, where the one after the last
// is a pass, and the mover's lead.
package selfplay

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/corpus"
	"github.com/kishi/kishi/internal/baduk/network/model"
)

const (
	protocolVersion = 1
	onBoardBit      = 1 << 0
	legalBit        = 1 << model.Planes
	extraFloats     = 4
	replyBytes      = 8

	// MaxTables is far more than fill a GPU.
	MaxTables = 1 << 16

	fewestRecordedMoves = 20
)

// frames are the sides of the squares that boards are padded to. A board belongs to the least that holds it.
var frames = []int{9, 19, baduk.MaxSize}

// Header describes a stream.
type Header struct {
	Version   int      `json:"version"`
	Scenarios []string `json:"scenarios"`
}

// Options says which games to play.
type Options struct {
	Frame  int // 9, 19 or 25
	Tables int // games under way
	Seed   uint64
	// HeldOut asks for positions to test on. They come from the held-out records and from
	// other random numbers, so that they share no game with those to train on.
	HeldOut bool
}

// Check returns what is wrong with the options.
func (o Options) Check() error {
	if !slices.Contains(frames, o.Frame) {
		return fmt.Errorf("the frame must be one of %v", frames)
	}
	if o.Tables < 1 || o.Tables > MaxTables {
		return fmt.Errorf("the tables must number from 1 to %d", MaxTables)
	}
	return nil
}

// Accepts reports whether games may start from a record.
func (o Options) Accepts(g *corpus.Game, fingerprint corpus.Fingerprint) bool {
	side := max(g.Start.Size())
	fits := o.leastSide() <= side && side <= o.Frame
	inSplit := fingerprint.HeldOut() == o.HeldOut && !fingerprint.ForTuning()
	return fits && inSplit && len(g.Moves) >= fewestRecordedMoves
}

// leastSide returns the least that the longer side of a board of this frame can be.
func (o Options) leastSide() int {
	if i := slices.Index(frames, o.Frame); i > 0 {
		return frames[i-1] + 1
	}
	return baduk.MinSize
}

func (o Options) recordBytes() int { return 4 * (o.Frame*o.Frame + model.Globals + extraFloats) }

// Serve plays until the replies end. The options must pass [Options.Check] and accept the records,
// of which there may be none. The same seed and replies give the same stream on any number of cores.
func Serve(o Options, records []*corpus.Game, in io.Reader, out io.Writer) error {
	header := Header{Version: protocolVersion}
	for _, s := range scenarios {
		header.Scenarios = append(header.Scenarios, s.name)
	}
	if err := json.NewEncoder(out).Encode(header); err != nil {
		return err
	}

	size := o.recordBytes()
	tables := make([]*table, o.Tables)
	round := make([]byte, o.Tables*size)
	replies := make([]byte, o.Tables*replyBytes)
	step := func(i int) error {
		var err error
		if tables[i] == nil {
			tables[i] = newTable(o, records, i)
		} else {
			err = tables[i].playReply(replies[i*replyBytes:])
		}
		if err != nil {
			return fmt.Errorf("the reply for table %d: %w", i, err)
		}
		tables[i].encode(round[i*size:][:size])
		return nil
	}
	for {
		if err := inParallel(o.Tables, step); err != nil {
			return err
		}
		if _, err := out.Write(round); err != nil {
			return err
		}
		_, err := io.ReadFull(in, replies)
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return fmt.Errorf("reading the replies: %w", err)
		}
	}
}

func inParallel(n int, do func(i int) error) error {
	var group errgroup.Group
	workers := runtime.GOMAXPROCS(0)
	for worker := range workers {
		group.Go(func() error {
			for i := worker; i < n; i += workers {
				if err := do(i); err != nil {
					return err
				}
			}
			return nil
		})
	}
	return group.Wait()
}

// encode writes the table's record.
func (t *table) encode(record []byte) {
	label := t.describe()
	in := &t.input
	clear(record)
	for m, planes := range in.Planes[:in.Width*in.Height] {
		if in.Legal[m] {
			planes |= legalBit
		}
		at := m/in.Width*t.Frame + m%in.Width
		binary.LittleEndian.PutUint32(record[4*at:], planes|onBoardBit)
	}
	extras := [extraFloats]float32{float32(t.temperature()), flag(label), flag(in.MayCycle), float32(t.kind)}
	for i, x := range slices.Concat(in.Globals[:], extras[:]) {
		binary.LittleEndian.PutUint32(record[4*(t.Frame*t.Frame+i):], math.Float32bits(x))
	}
}

func flag(set bool) float32 {
	if set {
		return 1
	}
	return 0
}

// playReply plays the move of a reply.
func (t *table) playReply(reply []byte) error {
	move := float64(math.Float32frombits(binary.LittleEndian.Uint32(reply)))
	lead := float64(math.Float32frombits(binary.LittleEndian.Uint32(reply[4:])))
	if math.IsNaN(lead) || math.IsInf(lead, 0) {
		return fmt.Errorf("the lead is %v", lead)
	}
	if move == float64(t.Frame*t.Frame) {
		t.advance(baduk.Pass, lead)
		return nil
	}
	column := int(move) % t.Frame
	row := int(move) / t.Frame
	inFrame := move == math.Trunc(move) && move >= 0 && move < float64(t.Frame*t.Frame)
	if !inFrame || column >= t.input.Width || row >= t.input.Height {
		return fmt.Errorf("move %v is not on the board", move)
	}
	t.advance(baduk.Pt(column, t.input.Height-1-row), lead)
	return nil
}
