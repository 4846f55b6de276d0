package train

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"fmt"

	"github.com/kishi/kishi/internal/minishogi/nnue"
	"github.com/kishi/kishi/internal/system/disk"
	"github.com/kishi/kishi/internal/system/job"
)

// The body is a line of JSON with the extents, and then the model's state in little-endian order.
var stateFormat = disk.Format{Name: "the state of a minishogi training", Header: "Kishi minishogi training %d\n"}

// state is what a checkpoint keeps.
type state struct {
	model *model
	// extents has the games that the training began with, since self-play may still be adding to them.
	extents []job.Extent
}

func (s state) encode() []byte {
	body, _ := json.Marshal(s.extents) // names and numbers
	body = append(body, '\n')
	for _, part := range s.model.state() {
		body, _ = binary.Append(body, binary.LittleEndian, part) // every part has a fixed size
	}
	return stateFormat.Seal(body)
}

// decodeState reads what encode wrote. A checkpoint may also have a network and no more.
func decodeState(file []byte) (state, error) {
	if network, err := nnue.Decode(file); err == nil {
		return state{model: newModel(network, 0)}, nil
	}
	body, err := stateFormat.Open(file)
	if err != nil {
		return state{}, err
	}

	s := state{model: emptyModel()}
	line, rest, _ := bytes.Cut(body, []byte("\n"))
	size := 0
	for _, part := range s.model.state() {
		size += binary.Size(part)
	}
	if json.Unmarshal(line, &s.extents) != nil || len(rest) != size {
		return state{}, fmt.Errorf("it is not the state of a network of %d pairs; delete it to begin again", nnue.Pairs)
	}
	for _, part := range s.model.state() {
		used, _ := binary.Decode(rest, binary.LittleEndian, part) // the length is right
		rest = rest[used:]
	}
	s.model.derive()
	return s, nil
}
