// Librarybench measures the game library, beside a peer if one is named, and prints
// Markdown tables. docs/measurements.md gives the method, and peer.go what a peer must answer.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"io/fs"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/gogame"
	"github.com/kishi/kishi/internal/baduk/study/pattern"
	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/records/library"
)

type search struct {
	name, at string
	edges    pattern.Edges
	rows     string
}

// diagram returns the rows of a pattern that is empty but for some SGF points.
func diagram(width, height int, black, white string) string {
	rows := []byte(strings.Repeat(strings.Repeat(".", width)+"/", height))
	for letter, points := range map[byte]string{'X': black, 'O': white} {
		for _, p := range strings.Fields(points) {
			rows[int(p[1]-'a')*(width+1)+int(p[0]-'a')] = letter
		}
	}
	return string(rows[:len(rows)-1])
}

var searches = []search{
	{"Whole board, X pd pq, O dp dd", "board", pattern.Board, diagram(19, 19, "pd pq", "dp dd")},
	{"Corner 7x7, X dd dc de, O cc cd", "corner", pattern.Corner, diagram(7, 7, "dd dc de", "cc cd")},
	{"Corner 7x7, X dd, O fc", "corner", pattern.Corner, diagram(7, 7, "dd", "fc")},
	{"Side 7x5, X bc ec", "side", pattern.Side, diagram(7, 5, "bc ec", "")},
	{"Anywhere, `*XO*/XO.O/*XO*/****`", "anywhere", pattern.Anywhere, "*XO*/XO.O/*XO*/****"},
	{"Anywhere, `XO./OX./...`", "anywhere", pattern.Anywhere, "XO./OX./..."},
}

type settings struct {
	kishi, games  string
	peer          []string
	rounds, scale int
}

func main() {
	var s settings
	flag.StringVar(&s.kishi, "kishi", "kishi", "the binary to measure")
	flag.StringVar(&s.games, "games", "", "a folder of SGF files of 19x19 games")
	peer := flag.String("peer", "", "command that runs the peer")
	flag.IntVar(&s.rounds, "rounds", 5, "measurements of each search, of which the median is given")
	flag.IntVar(&s.scale, "scale", 0, "also measure so many times the games, made by cutting moves off their ends")
	flag.Parse()
	s.peer = strings.Fields(*peer)
	s.rounds = max(s.rounds, 1)
	dir, err := os.MkdirTemp("", "librarybench")
	if err == nil {
		err = errors.Join(s.run(os.Stdout, dir), os.RemoveAll(dir))
	}
	if err != nil {
		log.Fatal(err)
	}
}

// column is what was measured of one program and one set of games, by row.
type column struct {
	name  string
	cells map[string]string
}

const (
	gamesRow  = "Games kept"
	importRow = "Import"
	memoryRow = "Peak memory"
	diskRow   = "On disk"
	openRow   = "Open"
)

func (s settings) run(out io.Writer, dir string) error {
	ours, err := s.measure("Kishi", s.games, filepath.Join(dir, "kishi"))
	columns := []column{ours}
	if err == nil && len(s.peer) > 0 {
		var peer column
		peer, err = s.measurePeer(filepath.Join(dir, "peer"))
		columns = append(columns, peer)
	}
	if more := filepath.Join(dir, "more.tar.gz"); err == nil && s.scale > 1 {
		err = multiply(s.games, more, s.scale)
		if err == nil {
			ours, err = s.measure(fmt.Sprintf("Kishi, %d times the games", s.scale), more, filepath.Join(dir, "more"))
			columns = append(columns, ours)
		}
	}
	if err != nil {
		return err
	}
	rows := []string{"", "---", gamesRow, importRow, memoryRow, diskRow, openRow}
	for _, q := range searches {
		rows = append(rows, q.name)
	}
	for _, row := range rows {
		cells := []string{row}
		for _, c := range columns {
			c.cells[""] = c.name
			c.cells["---"] = "---"
			cells = append(cells, c.cells[row])
		}
		fmt.Fprintf(out, "| %s |\n", strings.Join(cells, " | "))
	}
	return nil
}

// median returns the middle time of some rounds of work, in milliseconds.
func (s settings) median(work func() error) (string, error) {
	var times []time.Duration
	for range s.rounds {
		began := time.Now()
		if err := work(); err != nil {
			return "", err
		}
		times = append(times, time.Since(began))
	}
	slices.Sort(times)
	return fmt.Sprintf("%.1f ms", times[len(times)/2].Seconds()*1000), nil
}

func megabytes(dir string) string {
	var size int64
	// What cannot be read counts for nothing.
	_ = filepath.WalkDir(dir, func(_ string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			if info, err := entry.Info(); err == nil {
				size += info.Size()
			}
		}
		return nil
	})
	return fmt.Sprint(size/1e6, " MB")
}

func (c column) imported(dir string, took time.Duration, ended *os.ProcessState) {
	cpu := ended.UserTime() + ended.SystemTime()
	c.cells[importRow] = fmt.Sprintf("%.1f s (CPU %.1f s)", took.Seconds(), cpu.Seconds())
	c.cells[memoryRow] = peakMemory(ended)
	c.cells[diskRow] = megabytes(dir)
}

// measure imports with the binary, and searches in this process as the server would.
func (s settings) measure(name, games, dir string) (c column, err error) {
	c = column{name, map[string]string{}}
	began := time.Now()
	add := exec.Command(s.kishi, "--data", dir, "go", "library", "add", games)
	add.Stderr = os.Stderr
	if add.Run() != nil {
		return c, fmt.Errorf("%v failed", add)
	}
	c.imported(dir, time.Since(began), add.ProcessState)
	// A whole run of the binary, with the first search.
	c.cells[openRow], err = s.median(func() error {
		q := searches[0]
		return exec.Command(s.kishi, "--data", dir, "go", "library", "search", "--at", q.at, "--pattern", q.rows).Run()
	})
	if err != nil {
		return c, err
	}
	l, err := library.Open(dir, []game.Game{gogame.Game{}}, map[string]library.Index{"go": pattern.Index{}})
	if err != nil {
		return c, err
	}
	defer l.Close()
	for _, q := range searches {
		var r *library.Result
		took, err := s.median(func() error {
			p, err := pattern.Parse(q.rows, q.edges)
			if err == nil {
				query := pattern.Search(p, pattern.Options{Swap: true, TopLeft: baduk.Pt(0, 18)})
				scope := library.Scope{Filter: library.Filter{Game: "go"}, Limit: 20}
				r, err = l.Search(context.Background(), query, scope)
			}
			return err
		})
		if err != nil {
			return c, err
		}
		c.cells[gamesRow] = fmt.Sprint(r.Searched)
		c.cells[q.name] = fmt.Sprintf("%s: %d games, %d hits", took, r.Games, r.Hits)
	}
	return c, nil
}
