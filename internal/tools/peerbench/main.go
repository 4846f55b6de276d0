// Peerbench measures a kishi binary beside its peers, and prints a Markdown
// table. docs/benchmarks.md gives the method. A peer that is not named is left out.
package main

import (
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"slices"
	"strings"
	"time"
)

// comparison is a row of the table: a measurement, and any that it is held against.
type comparison struct {
	name        string
	ours, other func() (float64, error)
}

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
	if peer := strings.Fields(*fairy); len(peer) > 0 {
		rows = append(rows,
			comparison{"Minishogi perft, nodes/s, against Fairy-Stockfish", k.bench("minishogi", "perft"), fairyPerft(peer, 6)},
			comparison{"Minishogi search, nodes/s, against Fairy-Stockfish",
				usiSearch([]string{*ours, "minishogi", "usi"}, time.Second), usiSearch(peer, time.Second)})
	}
	if peer := strings.Fields(*libego9); len(peer) > 0 {
		rows = append(rows, comparison{"Go light playouts/s, 9x9, against libego", k.bench("go", "light 9x9"), libego(peer, 100_000)})
	}
	if peer := strings.Fields(*libego19); len(peer) > 0 {
		rows = append(rows, comparison{"Go light playouts/s, 19x19, against libego", k.bench("go", "light 19x19"), libego(peer, 20_000)})
	}
	if peer := strings.Fields(*katago); len(peer) > 0 {
		rows = append(rows, networkRows(k, peer, *network)...)
	}
	nine := strings.Repeat("........./", 8) + "......... x"
	const unbooked = "x...o/...../....x/...../o...x o" // from the empty board Wudao's engine plays its proof at once
	for _, c := range [][3]string{{"Go 9x9 visits", "go", nine}, {"Go 19x19 visits", "go"}, {"Minishogi nodes", "minishogi"}, {"Wudao nodes", "wudao", unbooked}} {
		rows = append(rows, comparison{c[0] + "/s, two threads against one", k.search(c[1], c[2], 2), k.search(c[1], c[2], 1)})
	}
	rows = append(rows,
		comparison{name: "Go, ms from launch to a first move", ours: k.ready("genmove b", "=", "go", "gtp", "--nodes", "1")},
		comparison{name: "Minishogi, ms from launch to a first move", ours: k.ready("usi\nisready\ngo nodes 1", "bestmove", "minishogi", "usi")},
		comparison{name: "Wudao, ms from launch to a first move", ours: k.ready("genmove b", "=", "wudao", "gtp", "--nodes", "1")})

	rows = slices.DeleteFunc(rows, func(row comparison) bool { return !strings.Contains(row.name, *only) })
	if err := printTable(os.Stdout, rows, max(*rounds, 1)); err != nil {
		log.Fatal(err)
	}
}

// printTable measures the two sides of each row in turn, so that a slow spell of
// the machine falls on both.
func printTable(out io.Writer, rows []comparison, rounds int) error {
	fmt.Fprint(out, "| Measure | Kishi | Against | Ratio | Range of ratios |\n|---|--:|--:|--:|--:|\n")
	for _, row := range rows {
		var ours, others, ratios []float64
		for range rounds {
			value, err := row.ours()
			ours = append(ours, value)
			if err == nil && row.other != nil {
				var other float64
				other, err = row.other()
				others, ratios = append(others, other), append(ratios, value/other)
			}
			if err != nil {
				return fmt.Errorf("%s: %w", row.name, err)
			}
		}
		if row.other == nil {
			fmt.Fprintf(out, "| %s | %s | | | |\n", row.name, figure(median(ours)))
			continue
		}
		fmt.Fprintf(out, "| %s | %s | %s | %.2f | %.2f to %.2f |\n",
			row.name, figure(median(ours)), figure(median(others)), median(ratios), slices.Min(ratios), slices.Max(ratios))
	}
	return nil
}

func median(values []float64) float64 {
	sorted := slices.Sorted(slices.Values(values))
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}

func figure(value float64) string {
	switch {
	case value >= 1e6:
		return fmt.Sprintf("%.3g M", value/1e6)
	case value >= 1e3:
		return fmt.Sprintf("%.3g k", value/1e3)
	}
	return fmt.Sprintf("%.0f", value)
}
