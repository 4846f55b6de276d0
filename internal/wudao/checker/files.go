package checker

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math/bits"
	"os"
	"path/filepath"
	"strings"
)

// A certificate is the files lemmas-*.bin of a folder, in order of name. Each is this
// line and then blocks. A block has three little-endian 32-bit words: the length of
// its body, its number of lemmas, and a checksum that a checker has no need of. A lemma
// is a little-endian position, the length of its script as a varint, and the script.
// A file's last block may be cut short, and then counts for nothing. A length of 0 also ends a file.
const (
	header        = "kishi wudao lemmas %d size %d\n"
	newestVersion = 2 // version 1 has no drawBit
	maxBlockBytes = 2 << 20
	minLemmaBytes = 10
	maxPending    = 128
	maxSize       = 5
)

// Result is what a certificate proves.
type Result struct {
	Size    int    `json:"size"`
	Lemmas  uint64 `json:"lemmas"`
	Replies uint64 `json:"replies"`
	// ByStones counts the lemmas by the stones on their boards.
	ByStones [maxSize*maxSize + 1]uint64 `json:"lemmas_by_stones"`
	// The first moves with which Black is proved to win, to lose and to draw.
	Winning []string `json:"winning_first_moves"`
	Losing  []string `json:"losing_first_moves"`
	Drawing []string `json:"drawing_first_moves"`
}

// Observer is told of the work as it goes. Either function may be nil.
type Observer struct {
	// Progress is told how many blocks are done.
	Progress func(done, all int)
	// Lost is told of each position that is proved lost, as the least of its images. Its height is
	// above that of every lemma that its script leads to, up to a height of 255.
	Lost func(position uint64, height int)
}

type block struct {
	path           string
	at             int64
	length, lemmas uint32
}

// Verify checks every lemma in a folder.
func Verify(dir string, observer Observer) (r Result, err error) {
	blocks, err := r.scan(dir)
	if err != nil {
		return Result{}, err
	}
	slots := r.Lemmas + r.Lemmas/3 + 1
	c := &checker{
		rules:   newRules(r.Size),
		known:   make([]position, slots),
		heights: make([]uint8, slots),
		onLemma: observer.Lost,
	}
	buffer := make([]byte, maxBlockBytes)
	for i, b := range blocks {
		if err := c.checkBlock(b, buffer[:b.length], &r); err != nil {
			return Result{}, fmt.Errorf("%s: the block at byte %d is wrong: %w", b.path, b.at, err)
		}
		if observer.Progress != nil {
			observer.Progress(i+1, len(blocks))
		}
	}

	r.Replies = c.replies
	c.readFirstMoves(&r)
	return r, nil
}

// readFirstMoves sets the results of the first moves that the lemmas reach.
func (c *checker) readFirstMoves(r *Result) {
	r.Winning = []string{}
	r.Losing = []string{}
	r.Drawing = []string{}
	for left := c.points; left != 0; left &= left - 1 {
		point := bits.TrailingZeros32(left)
		name := fmt.Sprintf("%c%d", 'a'+point%6, 1+point/6)
		first := c.play(0, point)
		switch {
		case c.has(first, 0):
			r.Winning = append(r.Winning, name)
		case c.hasMoveTo(first, 0):
			r.Losing = append(r.Losing, name)
		case c.has(first, drawBit) && c.hasMoveTo(first, drawBit):
			r.Drawing = append(r.Drawing, name)
		}
	}
}

// hasMoveTo reports whether a move leads to a lemma of a kind.
func (c *checker) hasMoveTo(p, kind position) bool {
	for left := c.empty(p); left != 0; left &= left - 1 {
		if c.has(c.play(p, bits.TrailingZeros32(left)), kind) {
			return true
		}
	}
	return false
}

// scan lists the whole blocks, and finds the size of the board and the number of lemmas.
func (r *Result) scan(dir string) (blocks []block, err error) {
	entries, err := os.ReadDir(dir)
	for _, e := range entries {
		if strings.HasPrefix(e.Name(), "lemmas-") && strings.HasSuffix(e.Name(), ".bin") {
			path := filepath.Join(dir, e.Name())
			blocks, err = r.scanFile(path, blocks)
			if err != nil {
				return nil, fmt.Errorf("%s: %w", path, err)
			}
		}
	}
	if err == nil && blocks == nil {
		err = fmt.Errorf("%s holds no lemmas", dir)
	}
	return blocks, err
}

func (r *Result) scanFile(path string, blocks []block) ([]block, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	end, err := file.Seek(0, io.SeekEnd)
	line := fmt.Appendf(nil, header, newestVersion, maxSize)
	if err != nil || end < int64(len(line)) {
		return blocks, err
	}
	if _, err := file.ReadAt(line, 0); err != nil {
		return nil, err
	}

	var version, size int
	_, err = fmt.Sscanf(string(line), header, &version, &size)
	if version > newestVersion {
		return nil, fmt.Errorf("it has version %d, from a newer Kishi, and this checker reads up to version %d",
			version, newestVersion)
	}
	if err != nil || version < 1 || size < 3 || size > maxSize || r.Size != 0 && r.Size != size {
		return nil, errors.New("it is not a file of lemmas for this board")
	}
	r.Size = size

	var head [12]byte
	for at := int64(len(line)); at+int64(len(head)) <= end; {
		if _, err := file.ReadAt(head[:], at); err != nil {
			return nil, err
		}
		b := block{
			path:   path,
			at:     at + int64(len(head)),
			length: binary.LittleEndian.Uint32(head[:]),
			lemmas: binary.LittleEndian.Uint32(head[4:]),
		}
		if b.length == 0 {
			break
		}
		if b.length > maxBlockBytes || b.lemmas == 0 || b.lemmas > b.length/minLemmaBytes {
			return nil, fmt.Errorf("the block at byte %d is damaged", b.at)
		}
		at = b.at + int64(b.length)
		if at <= end {
			blocks = append(blocks, b)
			r.Lemmas += uint64(b.lemmas)
		}
	}
	return blocks, nil
}

func (c *checker) checkBlock(b block, body []byte, r *Result) error {
	file, err := os.Open(b.path)
	if err != nil {
		return err
	}
	defer file.Close()
	if _, err := file.ReadAt(body, b.at); err != nil {
		return err
	}
	for i := range b.lemmas {
		length, n := binary.Uvarint(body[min(8, len(body)):])
		if n <= 0 || length > uint64(len(body)-8-n) {
			return fmt.Errorf("lemma %d is cut short", i+1)
		}
		p := binary.LittleEndian.Uint64(body)
		script := body[8+n:][:length]
		if err := c.checkLemma(p, script); err != nil {
			return fmt.Errorf("lemma %d: %w", i+1, err)
		}
		r.ByStones[bits.OnesCount64(p&^drawBit)]++
		body = body[8+n+len(script):]
		if len(c.pending) >= maxPending {
			if err := c.resolvePending(); err != nil {
				return err
			}
		}
	}
	return c.resolvePending()
}
