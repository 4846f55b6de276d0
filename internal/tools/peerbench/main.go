// Peerbench measures a kishi binary beside its peers, and prints a Markdown
// table. docs/measurements.md gives the method. A peer that is not named is left out.
//
// The rows are listed here and in katago.go. measure.go runs the programs, and table.go prints.
package main

import (
	"flag"
	"log"
	"os"
	"slices"
	"strings"
	"time"
)

func main() {
	ours := flag.String("kishi", "kishi", "the binary to measure")
	fairy := flag.String("fairy-stockfish", "", "command that runs Fairy-Stockfish")
	libego9 := flag.String("libego9", "", "command that runs libego built for 9x9")
	libego19 := flag.String("libego19", "", "command that runs libego built for 19x19")
	katago := flag.String("katago", "", "command that runs KataGo's CPU build")
	network := flag.String("network", "", "a network for both, in place of the built-in one")
	only := flag.String("only", "", "measure only the rows whose names have this text")
	rounds := flag.Int("rounds", 5, "measurements of each kind")
	flag.Parse()

	k := kishi(*ours)
	var rows []comparison
	add := func(name string, ours, other measurement) {
		rows = append(rows, comparison{name: name, ours: ours, other: other})
	}

	// Against peers.
	if peer := strings.Fields(*fairy); len(peer) > 0 {
		add("Minishogi perft, nodes/s, against Fairy-Stockfish", k.bench("minishogi", "perft"), fairyPerft(peer, 6))
		add("Minishogi search, nodes/s, against Fairy-Stockfish",
			usiSearch([]string{*ours, "minishogi", "usi"}, time.Second), usiSearch(peer, time.Second))
	}
	if peer := strings.Fields(*libego9); len(peer) > 0 {
		add("Go light playouts/s, 9x9, against libego", k.bench("go", "light 9x9"), libego(peer, 100_000))
	}
	if peer := strings.Fields(*libego19); len(peer) > 0 {
		add("Go light playouts/s, 19x19, against libego", k.bench("go", "light 19x19"), libego(peer, 20_000))
	}
	if peer := strings.Fields(*katago); len(peer) > 0 {
		rows = append(rows, networkRows(k, peer, *network)...)
	}

	// Scaling with threads.
	addScaling := func(unit, gameName, position string) {
		add(unit+"/s, two threads against one", k.search(gameName, position, 2), k.search(gameName, position, 1))
	}
	addScaling("Go 9x9 visits", "go", strings.Repeat("........./", 8)+"......... x")
	addScaling("Go 19x19 visits", "go", "")
	addScaling("Minishogi nodes", "minishogi", "")
	// From the empty board Wudao's engine plays its proof at once.
	addScaling("Wudao nodes", "wudao", "x...o/...../....x/...../o...x o")

	// Start-up times.
	addStartup := func(gameName string, ours measurement) {
		add(gameName+", ms from launch to a first move", ours, nil)
	}
	addStartup("Go", k.startup("genmove b", "=", "go", "gtp", "--nodes", "1"))
	addStartup("Minishogi", k.startup("usi\nisready\ngo nodes 1", "bestmove", "minishogi", "usi"))
	addStartup("Wudao", k.startup("genmove b", "=", "wudao", "gtp", "--nodes", "1"))

	rows = slices.DeleteFunc(rows, func(row comparison) bool { return !strings.Contains(row.name, *only) })
	if err := printTable(os.Stdout, rows, max(*rounds, 1)); err != nil {
		log.Fatal(err)
	}
}
