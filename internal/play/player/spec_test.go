package player

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
)

func TestParse(t *testing.T) {
	named := Spec{Name: "fsf", Command: []string{"fairy-stockfish"}, Options: [][2]string{{"Hash", "64"}}}
	for text, want := range map[string]string{
		"kishi":                                 "kishi: kishi",
		"kishi nodes=500 threads=2":             "kishi: threads=2 nodes=500 kishi",
		"name=easy level3":                      "easy: level3",
		"kishi go gtp":                          "kishi: kishi go gtp",
		"tc=1:30+500ms /opt/pachi threads=1":    "pachi: tc=90+0.5 /opt/pachi threads=1",
		`"C:\Go Tools\leela.exe" -g`:            `leela: 'C:\Go Tools\leela.exe' -g`,
		"'option.Skill Level=3' time=0.1 ./fsf": "fsf: time=100ms 'option.Skill Level=3' ./fsf",
		"fsf option.Threads=2":                  "fsf: option.Hash=64 option.Threads=2 fairy-stockfish",
		"":                                      "names no engine",
		"nodes=5":                               "names no engine",
		"level11":                               "the levels are level1 to level10",
		"kishi nodes=0":                         "nodes=0: want a number",
		"kishi speed=9":                         "the settings are name,",
		"dir=here kishi":                        "is built in",
		"kishi option.RazorDepth=0":             "kishi: option.RazorDepth=0 kishi",
		"'option.a=b\nquit' engine":             "must be one line",
		"name= kishi":                           "cannot be a name",
		"engine 'open":                          "is not closed",
	} {
		spec, err := Parse(text, named)
		if err != nil {
			if !strings.Contains(err.Error(), want) {
				t.Errorf("%q: %v", text, err)
			}
			continue
		}
		again, err := Parse(spec.String())
		again.Name = spec.Name
		if spec.Name+": "+spec.String() != want || err != nil || !reflect.DeepEqual(again, spec) {
			t.Errorf("%q gave %s: %v, which reads as %v, %v", text, spec.Name, spec, again, err)
		}
	}
}

func TestLoadNamed(t *testing.T) {
	engine := func(fields string) string { return `{"version": 1, "engines": [` + "\n" + fields + `]}` }
	const gnugo = `{"name": "GNU Go", "game": "go", "command": "gnugo --mode gtp", "options": {"level": 1000000}}`
	for _, c := range []struct{ file, flag, want string }{
		{"", "", "[]"},
		{"\ufeff" + engine(gnugo), "", "[go/GNU Go/option.level=1000000 gnugo --mode gtp]"},
		{engine(gnugo), "Go:GNU Go=gnugo --level=3", "[go/GNU Go/gnugo --level=3]"},
		{"", `minishogi:F=C:\f.exe`, `[minishogi/F/C:\f.exe]`},
		{"", "gnugo --mode gtp", "GAME:NAME=COMMAND"},
		{"", "chess:a=b", "choose from go, minishogi, wudao"},
		{"", "go:level3=b", "name of a built-in player"},
		{engine(gnugo + "," + gnugo), "", `engine 2 ("GNU Go"): an earlier engine`},
		{engine(gnugo + ","), "", "engines.json: line 2: invalid character"},
		{
			engine(`{"name": "a", "game": "go", "command": ["b"]}`), "",
			`line 2: a JSON array does not belong at "engines.command"`,
		},
		{engine(`{"name": "a", "game": "go", "cmd": "b"}`), "", `line 2: unknown field "cmd"`},
		{engine("{\"name\": \"\xce\xa7\xc6\xe5\xd2\xfd\xc7\xe6\", \"game\": \"go\", \"command\": \"b\"}"), "", "[go/围棋引擎/b]"},
		{engine(`{"name": "a", "game": "go"}`), "", "names no engine"},
		{`{"version": 2, "new": true}`, "", "version 2, from a newer Kishi"},
	} {
		dir := t.TempDir()
		if err := os.WriteFile(filepath.Join(dir, ConfigName), []byte(c.file), 0o600); err != nil {
			t.Fatal(err)
		}
		var flags, got []string
		if c.flag != "" {
			flags = []string{c.flag}
		}
		all, err := LoadNamed(dir, flags, games)
		for _, n := range all {
			got = append(got, n.Game+"/"+n.Name+"/"+n.String())
		}
		if err == nil && fmt.Sprint(got) != c.want || err != nil && !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s %s: got %v, %v", c.file, c.flag, got, err)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(`name=a tc=10+0.1 'option.b c=d' "e f" g\ h`)
	f.Fuzz(func(t *testing.T, text string) {
		if spec, err := Parse(text); err == nil && (spec.Name == "" || spec.String() == "") {
			t.Errorf("%q gave %+v", text, spec)
		}
	})
}

// A configuration is refused by name, or gives engines that can be told apart.
func FuzzConfig(f *testing.F) {
	f.Add([]byte(`{"version": 1, "engines": [{"name": "a", "game": "Go", "command": "nodes=5 gnugo --mode gtp", "dir": "x", "options": {"a": 1, "b": true, "c": "d"}},
		{"name": "a", "game": "minishogi", "command": "level3"}]}`))
	f.Add([]byte("\xff\xfe{\x00}\x00"))
	dir := f.TempDir()
	f.Fuzz(func(t *testing.T, text []byte) {
		if err := os.WriteFile(filepath.Join(dir, ConfigName), text, 0o600); err != nil {
			t.Fatal(err)
		}
		all, err := LoadNamed(dir, nil, games)
		if err != nil && (all != nil || !strings.Contains(err.Error(), ConfigName)) {
			t.Errorf("got %v, %v", all, err)
		}
		for i, n := range all {
			if n.check() != nil || slices.ContainsFunc(all[:i], n.same) {
				t.Errorf("%+v was accepted", n)
			}
		}
	})
}
