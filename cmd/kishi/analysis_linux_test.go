//go:build !race

package main

import (
	"bytes"
	"fmt"
	"io"
	"os/exec"
	"strings"
	"syscall"
	"testing"
)

func TestTenThousandQueuedQueriesStayWithinTheMemory(t *testing.T) {
	if testing.Short() {
		t.Skip("it reads two million moves")
	}
	const queries, megabytes = 10_000, 96
	var moves []string
	for i := range 190 {
		column, row := i%19, 1+i/19*2
		moves = append(moves, fmt.Sprintf(`["%c","%c%d"]`, "BW"[i%2], "ABCDEFGHJKLMNOPQRST"[column], row))
	}
	query := `{"id":"q","boardXSize":19,"boardYSize":19,"rules":"japanese","maxVisits":1000000,` +
		`"moves":[` + strings.Join(moves, ",") + "]}\n"

	// The first search lasts until all the others have been queued behind it.
	var input []io.Reader
	for range queries {
		input = append(input, strings.NewReader(query))
	}
	input = append(input, strings.NewReader(`{"id":"end","action":"terminate_all"}`))
	analyseWithin(t, megabytes, io.MultiReader(input...), queries, "--threads", "1")
}

func TestManySearchesAtOnceStayWithinTheMemory(t *testing.T) {
	const queries, megabytes = 40, 80
	query := `{"id":"q","boardXSize":19,"boardYSize":19,"rules":"japanese","maxVisits":20,"moves":[["B","D3"]]}` + "\n"
	input := strings.NewReader(strings.Repeat(query, queries))
	analyseWithin(t, megabytes, input, queries, "--threads", "2", "--analysis-threads", fmt.Sprint(queries))
}

func analyseWithin(t *testing.T, megabytes int64, input io.Reader, queries int, flags ...string) {
	arguments := []string{"go", "analysis", "--memory", fmt.Sprint(megabytes), "--data", t.TempDir()}
	cmd := exec.CommandContext(t.Context(), "kishi", append(arguments, flags...)...)
	cmd.Stdin = input
	output, err := cmd.Output()
	if answers := bytes.Count(output, []byte(`"isDuringSearch":false`)); err != nil || answers != queries {
		t.Fatalf("got %d answers, %v", answers, err)
	}
	peak := cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss >> 10
	t.Logf("it took %d MB", peak)
	if peak > megabytes {
		t.Fail()
	}
}
