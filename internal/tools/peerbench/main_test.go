package main

import (
	"strings"
	"testing"
	"time"

	"github.com/kishi/kishi/internal/tools/testenv"
)

func series(values ...float64) measurement {
	return func() (value float64, err error) {
		value, values = values[0], values[1:]
		return value, nil
	}
}

func TestTableGivesMedians(t *testing.T) {
	var out strings.Builder
	err := printTable(&out, []comparison{{"speed", series(2e6, 9e6, 3e6), series(5e5, 5e5, 1e6)}}, 3)
	want := "| speed | 3 M | 500 k | 4.00 | 3.00 to 18.00 |\n"
	if err != nil || !strings.HasSuffix(out.String(), want) {
		t.Errorf("got %q, %v", out.String(), err)
	}
}

func TestReadsFairyStockfish(t *testing.T) {
	peer := []string{testenv.Program(t, "fairy-stockfish")}
	for _, measure := range []measurement{fairyPerft(peer, 3), usiSearch(peer, 20*time.Millisecond)} {
		if rate, err := measure(); err != nil || rate <= 0 {
			t.Errorf("got %v, %v", rate, err)
		}
	}
}
