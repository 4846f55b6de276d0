// Analysisbench measures Kishi's JSON analysis engine beside KataGo's, on one thread and with the same
// network: the positions that each answers in a second of CPU time, and how far apart their answers are.
//
// queries.go makes the queries from a record, engine.go runs a program, and compare.go compares two answers.
package main

import (
	"flag"
	"fmt"
	"log"
	"strconv"
	"strings"
)

func main() {
	kishi := flag.String("kishi", "kishi", "command that runs Kishi")
	katago := flag.String("katago", "", "command that runs KataGo's CPU build")
	network := flag.String("network", "", "the network for both")
	path := flag.String("record", "", "a game of Go, whose turns are the positions")
	visits := flag.String("visits", "1,32", "the numbers of visits to measure at")
	work := flag.Int("work", 1000, "about how many visits each program makes for a row")
	flag.Parse()
	if *katago == "" || *network == "" || *path == "" {
		log.Fatal("give -katago, -network and -record")
	}

	base, err := readGame(*path)
	if err != nil {
		log.Fatal(err)
	}
	ours := engine{command: strings.Fields(*kishi), network: *network}
	theirs := engine{command: strings.Fields(*katago), network: *network}

	fmt.Println("| Visits | Positions | Kishi, positions/s | KataGo | Ratio | Same best move |")
	fmt.Println("|---|---|---|---|---|---|")
	var differences gaps
	for text := range strings.SplitSeq(*visits, ",") {
		n, err := strconv.Atoi(text)
		if err != nil || n < 1 {
			log.Fatalf("%q is not a number of visits", text)
		}
		found, err := measureRow(ours, theirs, base.queries(n, max(*work/n, 1)))
		if err != nil {
			log.Fatal(err)
		}
		differences.merge(found)
	}
	fmt.Printf("\nThe largest differences in the network's outputs:\n%s", differences)
}

// measureRow prints a row of the table, and returns how the answers differ.
func measureRow(ours, theirs engine, queries []query) (found gaps, _ error) {
	a, err := ours.measure(queries)
	if err != nil {
		return found, err
	}
	b, err := theirs.measure(queries)
	if err != nil {
		return found, err
	}

	same := 0
	for id, answer := range a.answers {
		found.compare(answer, b.answers[id])
		if answer.best() == b.answers[id].best() {
			same++
		}
	}
	fmt.Printf("| %d | %d | %.1f | %.1f | %.1f | %d%% |\n",
		queries[0].MaxVisits, len(queries), a.rate, b.rate, a.rate/b.rate, 100*same/len(queries))
	return found, nil
}
