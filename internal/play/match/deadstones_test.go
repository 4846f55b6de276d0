package match

import (
	"strings"
	"testing"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/play/player/mock"
	"github.com/kishi/kishi/internal/records/record"
)

// Black has the left four columns, where White's stone on A4 is dead. Without
// komi Black wins by 7 under area scoring, and loses if the stone is alive.
const finished = ".x.xo../xx.xo../...xo../o..xo../...xo../xx.xo../.x.xo.. x"

func TestDeadStonesAreSettled(t *testing.T) {
	slow(t)
	// Each mock passes at once, and plays any dispute out as Kishi does.
	says := func(dead string, traits ...string) string {
		return mock.Command("go", append(traits, "pass=1", "dead="+dead)...)
	}
	for _, c := range []struct {
		name, rules, black, white, referee string
		result, detail                     string
	}{
		{"agreed", "chinese", says("A4"), says("a4"), "", "B+7", "Dead: A4"},
		{"agreed, though wrongly", "chinese", says(""), says(""), "kishi", "W+", "(points)"},
		{"by the referee", "chinese", says("A4"), says(""), "name=judge " + says("A4"), "B+7", "judged by judge"},
		{"played out", "chinese", says("A4"), says(""), "", "B+7", "played out"},
		{"played out, at no cost", "japanese", says("A4"), says(""), "", "B+2", "played out"},
		{"a list of empty points", "chinese", says("A4"), says("G7"), "", "B+7", "played out"},
		{"a referee who fails", "chinese", says("A4"), says(""), says("G7"), "B+7", "played out"},
		{"the same winner", "chinese", says("A4 E4"), says("A4"), "", "B+7", "but not the winner"},
		{"no way to play it out", "chinese", says("", "plain"), says(""), "", "B+7", "judged by Kishi"},
		{"all alive by the rules", "tromp-taylor", says("A4"), says("A4"), "", "W+", "(points)"},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			m := quick(t.TempDir(), goGame, 1, c.black, c.white)
			m.Openings = Openings{Setup: game.Setup{"position": finished, "rules": c.rules, "komi": "0"}}
			if c.referee != "" {
				m.Referee = new(spec(c.referee))
			}
			run(t, m)
			r := records(t, m.Dir)[0]
			path := r.MainPath()
			result := r.ResultText()
			rightResult := result == c.result || c.result == "W+" && result[0] == 'W'
			if !rightResult || !strings.Contains(record.Comment(path[len(path)-1]), c.detail) {
				t.Errorf("got\n%s", r.SGF())
			}
		})
	}
}
