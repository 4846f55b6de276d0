package arena

import (
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"os"
	"slices"
	"sync"

	"github.com/kishi/kishi/internal/wire"
)

// builds follows the file that decides how an engine plays, so that the games of two
// builds are not counted as one engine's unawares.
type builds struct {
	mu     sync.Mutex
	played []string // the checksums of those in the folder's games
	latest string
	file   fs.FileInfo // as it was when latest was taken
}

func (b *builds) note(sum string) {
	if sum != "" && !slices.Contains(b.played, sum) {
		b.played = append(b.played, sum)
	}
}

// use returns the checksum of the build that is about to play.
func (b *builds) use() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.note(b.latest)
	return b.latest
}

// checkBuild refuses an engine whose program, or whose network if it is built in, has
// changed since it played. One that cannot be read is left to fail as it starts.
func (r *runner) checkBuild(engine int) error {
	spec, b := r.Engines[engine], &r.health[engine].builds
	path := spec.Network
	if spec.Command != nil {
		path, _ = wire.FindProgram(spec.Dir, spec.Command[0])
	}
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() {
		return nil
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.file == nil || !os.SameFile(b.file, info) || b.file.Size() != info.Size() || !b.file.ModTime().Equal(info.ModTime()) {
		b.latest, b.file = checksum(path), info
	}
	if r.MixedBuilds || b.latest == "" || b.played == nil || slices.Contains(b.played, b.latest) {
		return nil
	}
	return fmt.Errorf("%s has changed since %s played in %s; put the old one back, choose another folder, or count both as one engine with --mixed-builds",
		path, spec.Name, r.Dir)
}

// checksum returns that of a file, or "" if it cannot be read.
func checksum(path string) string {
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
