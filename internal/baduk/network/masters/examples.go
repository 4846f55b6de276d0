package masters

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"io"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/kishi/kishi/internal/baduk/corpus"
	"github.com/kishi/kishi/internal/baduk/network"
	"github.com/kishi/kishi/internal/baduk/network/model"
	"github.com/kishi/kishi/internal/baduk/network/predict"
	"github.com/kishi/kishi/internal/baduk/study/joseki"
	"github.com/kishi/kishi/internal/records/record"
)

const (
	// lastTrainingPart ends the parts of the corpus that are learned from. They follow the two
	// that are held out and for tuning.
	lastTrainingPart = 4
	// mostTuningGames bounds the memory in which the trainer keeps their examples.
	mostTuningGames = 40
	// fewestGames is how many games a position needs to be in the statistics, as in the built-in ones.
	fewestGames = 3
)

// Examples gathers games, and writes their moves for training/masters.py to learn from.
//
// The built-in statistics have counted every game that is not held out, and would give its
// moves away. So the examples come from a few parts of the corpus, and their statistics are
// counted afresh from the others.
//
// The stream opens with a line of JSON, the [header]. Each example is then a row of bfloat16
// for each point, and two 16-bit integers: the row of the move, and 1 if the game is for tuning.
// Those games come first. All numbers are little-endian.
type Examples struct {
	tuning, training []*corpus.Game
	statistics       joseki.Collector
	seen             map[corpus.Fingerprint]bool
}

type header struct {
	Version  int      `json:"version"`  // of the head that is to be made
	Trunk    string   `json:"trunk"`    // the built-in network's checksum
	Channels int      `json:"channels"` // of the trunk, which come first in a row
	Features []string `json:"features"`
}

// Add takes a record, unless it is held out, is a repeat or has another board.
func (e *Examples) Add(found record.Found) error {
	g, err := corpus.FromRecord(found)
	if err != nil {
		return err
	}
	fingerprint := g.Fingerprint()
	if !covers(&g.Start) || fingerprint.HeldOut() || e.seen[fingerprint] {
		return nil
	}
	if e.seen == nil {
		e.seen = map[corpus.Fingerprint]bool{}
	}
	e.seen[fingerprint] = true

	switch {
	case fingerprint.ForTuning():
		e.tuning = append(e.tuning, g)
	case fingerprint.Part() <= lastTrainingPart:
		e.training = append(e.training, g)
	default:
		return e.statistics.AddRecord(found)
	}
	return nil
}

// Write streams the examples. The seed orders the training games, and chooses their symmetries.
func (e *Examples) Write(w io.Writer, seed uint64) error {
	if len(e.tuning) == 0 || len(e.training) == 0 {
		return errors.New("there are too few 19x19 games: only one in twenty is for tuning, and three for training")
	}
	f := newFollower(e.statistics.Statistics(fewestGames), 1)
	e.statistics = joseki.Collector{} // frees its memory

	h := header{Version: model.HeadVersion, Trunk: network.BuiltInChecksum(), Channels: f.channels}
	for _, feature := range features {
		h.Features = append(h.Features, feature.name)
	}
	err := json.NewEncoder(w).Encode(h)
	if err != nil {
		return err
	}

	// Every seed is tuned on the same games.
	tuning := shuffled(e.tuning, 0)
	tuning = tuning[:min(len(tuning), mostTuningGames)]
	for i, g := range slices.Concat(tuning, shuffled(e.training, seed)) {
		f.firstSymmetry = i % network.Symmetries
		err = f.writeGame(w, g, i < len(tuning))
		if err != nil {
			return err
		}
	}
	return nil
}

func (f *follower) writeGame(w io.Writer, g *corpus.Game, forTuning bool) error {
	var example []byte
	f.restart(f.setup) // the symmetry has changed
	for played, move := range predict.Stones(g) {
		f.follow(played, move.Color)
		in := &f.inputs[0]
		m := f.position.MoveAt(move.Point)
		if !in.Legal[m] {
			break
		}

		example = f.appendRows(example[:0])
		example = binary.LittleEndian.AppendUint16(example, uint16(in.Transform(int(m))))
		example = binary.LittleEndian.AppendUint16(example, uint16(indicator(forTuning)))
		_, err := w.Write(example)
		if err != nil {
			return err
		}
	}
	return nil
}

func shuffled(games []*corpus.Game, seed uint64) []*corpus.Game {
	games = slices.Clone(games)
	random := rand.New(rand.NewPCG(seed, 0))
	random.Shuffle(len(games), func(i, j int) { games[i], games[j] = games[j], games[i] })
	return games
}

// appendRows rounds the head's inputs to bfloat16, which is the upper half of a float32.
func (f *follower) appendRows(data []byte) []byte {
	const half = 1 << 15
	rows := f.trunk.Rows(0)
	for point := range points {
		for _, x := range rows.Row(point, f.channels+len(features)) {
			data = binary.LittleEndian.AppendUint16(data, uint16((math.Float32bits(x)+half)>>16))
		}
	}
	return data
}
