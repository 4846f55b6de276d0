package match

import (
	"context"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/kishi/kishi/internal/play/player/mock"
)

// victimDir names the folder in which the test binary is to play a match, until it is killed.
const victimDir = "KISHI_TEST_VICTIM"

const victimGames = 60

func victimMatch(root, name string) Match {
	outside := mock.Command("wudao", "child="+filepath.Join(root, "pids"))
	m := quick(filepath.Join(root, name), wudao, victimGames, "kishi", outside)
	m.Concurrency = 2
	return m
}

func beVictim() {
	if root := os.Getenv(victimDir); root != "" {
		_, err := victimMatch(root, "killed").Run(context.Background())
		fmt.Println(err)
		os.Exit(0)
	}
}

func TestAKilledMatchResumesAndLeavesNoProcess(t *testing.T) {
	slow(t)
	root := t.TempDir()
	killed := victimMatch(root, "killed")
	for _, games := range []int{1, 10, 25} {
		victim := exec.Command(os.Args[0])
		victim.Env = append(os.Environ(), victimDir+"="+root)
		if err := victim.Start(); err != nil {
			t.Fatal(err)
		}
		await(t, "some games", func() bool {
			st, err := readStandings(killed.Dir)
			return err == nil && st.games >= games
		})
		_ = victim.Process.Kill() // on a busy machine it may have finished
		_ = victim.Wait()
	}
	half := filepath.Join(killed.Dir, gamesDir, ".kishi-half")
	if st, _ := readStandings(killed.Dir); st.games < victimGames && os.WriteFile(half, nil, 0o600) != nil {
		t.Fatal("cannot write", half)
	}
	s, whole := run(t, killed), victimMatch(root, "whole")
	run(t, whole)
	if s.Games != victimGames || !maps.Equal(files(t, killed.Dir), files(t, whole.Dir)) {
		t.Errorf("the games differ from those of an unbroken match:\n%v", s)
	}
	journal, _ := os.ReadFile(filepath.Join(killed.Dir, "journal-1-of-1.jsonl"))
	if lines := strings.Count(string(journal), "\n"); lines != 1+victimGames {
		t.Errorf("the journal has %d lines", lines)
	}

	pids, _ := os.ReadFile(filepath.Join(root, "pids"))
	if len(pids) == 0 {
		t.Fatal("no engine started a child")
	}
	for pid := range strings.FieldsSeq(string(pids)) {
		await(t, "the end of process "+pid, func() bool {
			_, err := os.Stat("/proc/" + pid)
			return err != nil || runtime.GOOS != "linux"
		})
	}
}
