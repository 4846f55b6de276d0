package job

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"

	"github.com/gofrs/flock"
)

// newLock returns the lock of a journal, which ends with the process that takes it.
func newLock(journal string) *flock.Flock {
	path := journal
	if runtime.GOOS == "windows" {
		// There a lock keeps every other handle from reading or writing, so it has a file of its own.
		path = filepath.Join(filepath.Dir(journal), "."+filepath.Base(journal)+".lock")
	}
	// NFS grants an exclusive lock only on a file that is open for writing.
	return flock.New(path, flock.SetFlag(os.O_RDWR|os.O_CREATE), flock.SetPermissions(0o666))
}

// heldByAnother takes a lock if it is free. One that cannot be tested counts as free: a
// cluster's file system may have no locks, and another account's journal cannot be opened.
func heldByAnother(lock *flock.Flock) bool {
	locked, err := lock.TryLock()
	return !locked && err == nil
}

// checkIdle refuses to work on units that a differently cut shard is working on.
func checkIdle(dir string, shard Shard) error {
	others, err := journals(dir)
	for _, other := range others {
		if other.String() == shard.String() || !other.overlaps(shard) {
			continue
		}
		lock := newLock(journalPath(dir, other))
		if heldByAnother(lock) {
			return busyError(dir, other)
		}
		_ = lock.Unlock() // it ends with the process in any case
	}
	return err
}

func busyError(dir string, shard Shard) error {
	if shard.Whole() {
		return fmt.Errorf("another process is already running the job in %s", dir)
	}
	return fmt.Errorf("another process is already running shard %s in %s", shard, dir)
}
