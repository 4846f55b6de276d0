package shogigame

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// sfenOf returns a position in SFEN. It converts the FEN or EPD of cutechess and
// Fairy-Stockfish, such as "rbsgk/4p/5/P4/KGSBR[-] w 0 1", which has the hands in
// brackets, "w" for sente, and last a count of whole moves.
func sfenOf(position string) string {
	fields := strings.Fields(position)
	if len(fields) < 2 || !strings.HasSuffix(fields[0], "]") {
		return position
	}
	board, hands, _ := strings.Cut(strings.TrimSuffix(fields[0], "]"), "[")
	side := slices.Index([]string{"w", "b"}, fields[1]) // sente is 0
	if side < 0 {
		return position
	}
	number := uint64(1)
	for _, field := range fields[2:] {
		if n, err := strconv.ParseUint(field, 10, 28); err == nil {
			number = max(n, 1)
		} else if field != "-" {
			break
		}
	}
	return fmt.Sprintf("%s %c %s %d", board, "bw"[side], cmp.Or(hands, "-"), 2*int(number)-1+side)
}
