package record_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/records/record"
	"github.com/kishi/kishi/internal/tools/testenv"
)

// wildRows returns the rows of the table that describes the files in the wild.
func wildRows(t *testing.T) (rows [][]string) {
	readme, err := os.ReadFile(testenv.Shared(t, "data/go/README.md"))
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(readme)) {
		row := strings.Split(strings.ReplaceAll(line, "–", ""), "|")
		if len(row) == 11 && strings.HasPrefix(line, "| `") {
			for i := range row {
				row[i] = strings.Trim(row[i], " `")
			}
			rows = append(rows, row[1:10])
		}
	}
	if len(rows) < 60 {
		t.Fatalf("the table has only %d rows", len(rows))
	}
	return rows
}

func readWild(t *testing.T, name string) []byte {
	data, err := os.ReadFile(filepath.Join(testenv.Shared(t, "data/go/sgf-in-the-wild"), name))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// setupOf counts the stones before the first move, as in "12 B, 10 W".
func setupOf(r *record.Record) string {
	start, _ := r.StateAfter(0)
	board, _, _ := strings.Cut(start.Position(), " ")
	var counts []string
	for side, stone := range []string{"x", "o"} {
		if n := strings.Count(board, stone); n > 0 {
			counts = append(counts, fmt.Sprint(n, " ", game.MoveID(game.Side(side))))
		}
	}
	return strings.Join(counts, ", ")
}

func TestFilesInTheWild(t *testing.T) {
	remarks := regexp.MustCompile(` \(\d+ passes\)$|^\d+ games: | as written$`)
	for _, row := range wildRows(t) {
		records := readAll(t, readWild(t, row[0]))
		var lengths []string
		for _, r := range records {
			lengths = append(lengths, fmt.Sprint(r.Length()))
		}
		r, facts := records[0], records[0].Facts()
		size := fmt.Sprint(facts["width"])
		if facts["height"] != facts["width"] {
			size += fmt.Sprint("x", facts["height"])
		}
		if row[6] == "" {
			row[6] = "0"
		}
		players := r.Info().Players
		for side, rank := range r.Info().Ranks {
			if r.Format != "SGF" { // the table gives these as written, with the rank
				row[3+side] = strings.TrimRight(strings.TrimSuffix(strings.TrimRight(row[3+side], ")*"), rank), " (")
			}
			if r.Format != "SGF" && rank == "" {
				t.Errorf("%s: %s has no rank", row[0], players[side])
			}
		}
		komi := fmt.Sprint(facts["komi"])
		columns := []string{r.Encoding, players[0], players[1], size, komi, setupOf(r), strings.Join(lengths, ", ")}
		for i, got := range columns {
			if want := remarks.ReplaceAllString(row[2+i], ""); got != want {
				t.Errorf("%s: column %d is %q, want %q", row[0], 3+i, got, want)
			}
		}
		checkSaving(t, records)
	}
}

func TestIllegalMovesInTheWild(t *testing.T) {
	for name, want := range map[string]string{
		"rule-illegal-ko.sgf":       "move 213: illegal move black J9: it retakes a ko at once",
		"rule-suicide.sgf":          "move 105: illegal move black C1: it is suicide",
		"rule-two-moves.sgf":        "move 189: illegal move: the same side has just moved",
		"ff3-handicap-as-moves.sgf": "",
		"tygem-gbk-handicap5.gib":   "",
		"tygem-handicap3.gib":       "",
		"cyberoro-handicap3.ngf":    "",
	} {
		if got := faultsOf(readAll(t, readWild(t, name))[0]); got != want {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}

func TestGIBAgreesWithAnotherConverter(t *testing.T) {
	ours, theirs := readAll(t, readWild(t, "tygem-even.gib"))[0], readAll(t, readWild(t, "tygem-converted.sgf"))[0]
	if fmt.Sprint(ours.End().Moves()) != fmt.Sprint(theirs.End().Moves()) {
		t.Errorf("the moves differ: %v", ours.End().Moves())
	}
}

func TestResavedFilesInTheWild(t *testing.T) {
	for _, row := range wildRows(t) {
		if !strings.HasPrefix(row[2], "UTF-16") {
			checkResaved(t, row[0], readWild(t, row[0]))
		}
	}
}

// replay loads and plays every game of an archive.
func replay(t testing.TB, archive string) (games, illegal int) {
	for found, err := range reader.Walk(nil, testenv.Shared(t, "data/go/"+archive)) {
		if err != nil {
			t.Fatal(err)
		}
		games++
		for range found.Faults() {
			illegal++
			break
		}
	}
	return games, illegal
}

// Players have made a few illegal moves, and nothing else may be at fault.
func TestArchivesLoad(t *testing.T) {
	if testing.Short() {
		t.Skip("78,000 games are too many for -short")
	}
	for archive, want := range map[string]int{"pro19.tar.gz": 65173, "nine.tar.gz": 12569, "problems.tar.gz": 995} {
		if games, illegal := replay(t, archive); games != want || illegal > 10+games/500 {
			t.Errorf("%s has %d games, of which %d have an illegal move", archive, games, illegal)
		}
	}
}

func BenchmarkProfessionalGames(b *testing.B) {
	games := 0
	for b.Loop() {
		n, _ := replay(b, "pro19.tar.gz")
		games += n
	}
	b.ReportMetric(float64(games)/b.Elapsed().Seconds(), "games/s")
}
