package match

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"

	"github.com/kishi/kishi/internal/game"
)

// Every opening that a list gives can be played from.
func FuzzOpenings(f *testing.F) {
	f.Add(uint8(0), []byte("D4 e5 # a comment\r\n\n..x/.../o.. o moves b2"))
	f.Add(uint8(1), []byte("position startpos moves 2e3d\nsfen rbsgk/4p/5/P4/KGSBR b - 1 moves 5d5c"))
	f.Add(uint8(2), []byte("\ufeffb2 c3\r...../...../..x../...../..... o"))
	f.Fuzz(func(t *testing.T, which uint8, list []byte) {
		g := games[int(which)%len(games)]
		openings, _, _ := Book{Game: g, Plies: -1, Stdin: bytes.NewReader(list)}.Read("-")
		for _, o := range openings {
			if s, err := game.Replay(g, o.Setup, o.Moves); err != nil || s.Outcome() != nil {
				t.Errorf("%+v cannot be played: %v", o, err)
			}
		}
	})
}

// Any journal is refused, or reported on with sums that agree.
func FuzzReport(f *testing.F) {
	const games = `{"unit":0,"cpu":0.1,"result":{"planned":2,"winner":0,"reason":"time","forfeit":true,"moves":[3,2],"seconds":[1,2],"builds":["a",""]}}
{"unit":1,"result":{"planned":2,"winner":-1,"margin":0.5,"hash":"a","detail":"=1"}}
{"unit":4,"result":{"winner":1}}
`
	f.Add(`{"format":"ladder","engine":[{"name":"a"},{"name":"<b>"}],"sprt":{"elo0":0,"elo1":5,"alpha":0.05,"beta":0.05}}`, games)
	f.Add(`{"format":"round-robin","engine":[{},{},{}],"setup":{"size":"9"},"limits":"nodes=1"}`, games)
	dir := f.TempDir()
	f.Fuzz(func(t *testing.T, settings, games string) {
		journal := `{"version":1,"job":"match","settings":` + settings + "}\n" + games
		if err := os.WriteFile(filepath.Join(dir, "journal-1-of-1.jsonl"), []byte(journal), 0o600); err != nil {
			t.Fatal(err)
		}
		st, err := readStandings(dir)
		if err != nil {
			return
		}
		s, counted := st.summary(), 0
		for _, p := range s.Pairings {
			counted += p.Wins + p.Losses + p.Draws
		}
		_, tableErr := st.table()
		if tableErr != nil || counted != s.Games || bytes.Contains(st.plot(), []byte(`"NaN"`)) || s.String() == "" {
			t.Errorf("%v: the pairings have %d games in\n%v", tableErr, counted, s)
		}
	})
}
