package match

import (
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"os"
	"slices"
	"sync"

	"github.com/kishi/kishi/internal/protocol/transport"
)

// builds follows the file that decides how an engine plays, so that the games of two
// builds are not counted as one engine's unawares.
type builds struct {
	mu     sync.Mutex
	played []string // the checksums of those in the folder's games
	latest string
	file   fs.FileInfo // as it was when latest was taken
}

func (b *builds) add(sum string) {
	if sum != "" && !slices.Contains(b.played, sum) {
		b.played = append(b.played, sum)
	}
}

// use returns the checksum of the build that is about to play.
func (b *builds) use() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.add(b.latest)
	return b.latest
}

// unrecorded is the build of an engine on the match's network in a game that notes none,
// which a Kishi without a built-in network played.
const unrecorded = "none"

// onMatchNetwork reports whether an engine's build is [Match.Network].
func (r *runner) onMatchNetwork(engine int) bool {
	spec := r.Engines[engine]
	return r.Network != "" && spec.Command == nil && spec.Network == ""
}

// checkBuild refuses an engine whose program, or whose network if it is built in, has
// changed since it played. One that cannot be read is left to fail as it starts.
func (r *runner) checkBuild(engine int) error {
	spec := r.Engines[engine]
	b := &r.health[engine].builds
	b.mu.Lock()
	defer b.mu.Unlock()

	what := spec.Network
	if spec.Command != nil {
		what, _ = transport.FindProgram(spec.Dir, spec.Command[0])
	}
	info, err := os.Stat(what)
	switch {
	case r.onMatchNetwork(engine):
		what = "the network"
		b.latest = r.Network
	case err != nil || !info.Mode().IsRegular():
		return nil
	case b.file == nil || !unchanged(b.file, info):
		b.latest = Checksum(what)
		b.file = info
	}

	if r.MixedBuilds || b.latest == "" || b.played == nil || slices.Contains(b.played, b.latest) {
		return nil
	}
	return fmt.Errorf("%s has changed since %s played in %s; put the old one back, choose another folder, "+
		"or count both as one engine with --mixed-builds", what, spec.Name, r.Dir)
}

func unchanged(before, now fs.FileInfo) bool {
	return os.SameFile(before, now) && before.Size() == now.Size() && before.ModTime().Equal(now.ModTime())
}

// Checksum returns the checksum of a file, or "" if it cannot be read.
func Checksum(path string) string {
	file, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer file.Close()
	sum := crc32.NewIEEE()
	if _, err := io.Copy(sum, file); err != nil {
		return ""
	}
	return fmt.Sprintf("%08x", sum.Sum32())
}
