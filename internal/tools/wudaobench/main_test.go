package main

import (
	"strings"
	"testing"
)

// With an hour for each move, the result does not turn on the machine's speed.
func TestEveryFirstMoveIsWon(t *testing.T) {
	var out strings.Builder
	err := run([]string{"-games", "6", "-time", "1h"}, &out)
	for _, want := range []string{"6 of 6 games had a proved win, and 0 of those were not won", " 0 without a proof"} {
		if err != nil || !strings.Contains(out.String(), want) {
			t.Errorf("want %q, got %v and\n%s", want, err, &out)
		}
	}
}
