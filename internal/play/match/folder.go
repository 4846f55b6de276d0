package match

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/kishi/kishi/internal/system/job"
)

// What a match writes in its folder, beside the journal.
const (
	gamesDir    = "games"
	logsDir     = "logs"
	summaryJSON = "summary.json"
	summaryText = "summary.txt"
	tableFile   = "games.csv"
	plotFile    = "elo.svg"
)

var reportNames = []string{summaryJSON, summaryText, tableFile, plotFile}

// numbered matches the names of records and logs.
var numbered = regexp.MustCompile(`^\d{6,}[.-]`)

// checkFolder refuses a folder that the match would spoil, or a match shorter than
// it was, and notes which engines have played there.
func (r *runner) checkFolder() error {
	if err := checkOverwrite(r.Dir, r.Force); err != nil {
		return err
	}
	saved, err := job.Read[result](r.Dir)
	if err != nil || saved.Name != jobName {
		return nil // the job says what is wrong with the folder, if anything is
	}

	var before settings
	err = json.Unmarshal(saved.Settings, &before)
	sameEngines := err == nil && slices.Equal(before.Engines, r.settings().Engines)
	planned := 0
	for _, unit := range saved.Units {
		planned = max(planned, unit.Result.Planned)
		for side, engine := range schedule(unit.Number, len(r.pairings)).sides(r.pairings) {
			build := unit.Result.Builds[side]
			if build == "" && r.onMatchNetwork(engine) {
				build = unrecorded
			}
			if sameEngines { // otherwise the job names the difference
				r.health[engine].builds.add(build)
			}
			if unit.Result.Moves[side] > 0 {
				r.health[engine].moved.Store(true)
			}
		}
	}
	if planned > r.Games {
		return fmt.Errorf("%s was begun with other settings (games was %d, now %d); "+
			"a match can be made longer, but not shorter", r.Dir, planned, r.Games)
	}
	return nil
}

// checkOverwrite refuses a folder with no journal if a match would replace a file in
// it. An empty file may be where the shell is sending our own output.
func checkOverwrite(dir string, force bool) error {
	if force {
		return nil
	}
	names := slices.Clone(reportNames)
	for _, sub := range []string{gamesDir, logsDir} {
		entries, _ := os.ReadDir(filepath.Join(dir, sub)) // there may be none
		for _, entry := range entries {
			if numbered.MatchString(entry.Name()) {
				names = append(names, filepath.Join(sub, entry.Name()))
				break
			}
		}
	}
	for _, name := range names {
		// The journal is sought last, since another shard writes it first.
		info, err := os.Stat(filepath.Join(dir, name))
		if err == nil && info.Size() > 0 && !job.Begun(dir) {
			return fmt.Errorf("%s has no match to resume, and a new one would replace its %s; "+
				"choose another folder, or give --force", dir, name)
		}
	}
	return nil
}
