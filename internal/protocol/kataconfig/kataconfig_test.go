package kataconfig

import (
	"maps"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/kishi/kishi/internal/game"
)

func write(t *testing.T, files map[string]string) {
	t.Chdir(t.TempDir())
	for name, text := range files {
		if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
}

func TestLoad(t *testing.T) {
	write(t, map[string]string{
		"a.cfg": "\ufeff# a comment\r\nmaxVisits = 500  # another\r\n@include 'my base.cfg' # x\r\n" +
			`logDir = "C:\\logs #1"` + "\r\nrules=new zealand\r\n",
		"my base.cfg": "maxTime = 3\nrules = aga\nhomeDataDir = C:\\Users\n",
	})
	got, err := Load([]string{"a.cfg"}, []string{"maxTime=1, b = c=d,", "maxVisits=7"})
	want := Config{
		"maxVisits": "7", "maxTime": "1", "rules": "new zealand", "b": "c=d",
		"logDir": `C:\logs #1`, "homeDataDir": `C:\Users`,
	}
	if err != nil || !maps.Equal(got, want) {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestFaultsNameTheirPlace(t *testing.T) {
	write(t, map[string]string{"bad.cfg": "a = 1\nb 2\n", "loop.cfg": "@include loop.cfg\n"})
	for path, want := range map[string]string{
		"bad.cfg":    "bad.cfg, line 2: expected KEY = VALUE",
		"loop.cfg":   "includes itself",
		"absent.cfg": "absent.cfg",
	} {
		_, err := Load([]string{path}, nil)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v", path, err)
		}
	}
	if _, err := Load(nil, []string{"maxVisits"}); err == nil {
		t.Error("an override without a value was taken")
	}
}

func TestValues(t *testing.T) {
	v := Config{"maxVisits": "500", "maxPlayouts": "300", "maxTime": "1e20", "side": "Black", "other": "1"}.Values()
	var visits uint64
	var limit time.Duration
	side := game.Nobody
	v.Limits(&visits, &limit)
	v.Side("side", &side)
	if v.Err() != nil || visits != 300 || limit < time.Hour || side != game.Black {
		t.Errorf("got %d, %v, %v, %v", visits, limit, side, v.Err())
	}
	if !slices.Equal(v.Unread(), []string{"other"}) {
		t.Errorf("unread: %q", v.Unread())
	}

	for _, bad := range []Config{{"maxVisits": "0"}, {"maxVisits": "1.5"}, {"maxTime": "nan"}, {"maxTime": "-1"}} {
		v := bad.Values()
		v.Limits(&visits, &limit)
		if v.Err() == nil {
			t.Errorf("%q was taken", bad)
		}
	}
}

func FuzzLine(f *testing.F) {
	f.Add(`key = "a \" b" # c`)
	f.Add(`@include "x y"`)
	f.Fuzz(func(t *testing.T, line string) {
		l := loader{config: Config{}}
		included, err := l.readLine(line)
		if len(l.config) > 0 && (included != "" || err != nil) {
			t.Errorf("%q gave %q, %q and %v", line, l.config, included, err)
		}
	})
}
