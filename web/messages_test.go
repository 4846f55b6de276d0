package web_test

import (
	"encoding/json"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/kishi/kishi/internal/baduk/gogame"
	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/minishogi/shogigame"
	"github.com/kishi/kishi/internal/wudao/wudaogame"
	"github.com/kishi/kishi/web"
)

var games = []game.Game{gogame.Game{}, shogigame.Game{}, wudaogame.Game{}}

func messages(t *testing.T, language string) map[string]string {
	all := map[string]string{}
	names, _ := fs.Glob(web.App(), "messages/"+language+"/*.json")
	for _, name := range names {
		data, _ := fs.ReadFile(web.App(), name)
		var file map[string]string
		if err := json.Unmarshal(data, &file); err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		for key, text := range file {
			if all[key] != "" || text == "" {
				t.Errorf("%s: %s is empty, or is in another file too", name, key)
			}
			all[key] = text
		}
	}
	return all
}

func TestLanguagesHaveTheSameKeysAndPlaceholders(t *testing.T) {
	placeholder := regexp.MustCompile(`\{\w*\}`)
	placeholders := func(text string) []string {
		return slices.Compact(slices.Sorted(slices.Values(placeholder.FindAllString(text, -1))))
	}
	english := messages(t, "en")
	for _, language := range []string{"zh-Hans", "zh-Hant", "ja", "ko"} {
		other := messages(t, language)
		both := maps.Clone(english)
		maps.Copy(both, other)
		for key := range both {
			samePlaceholders := slices.Equal(placeholders(english[key]), placeholders(other[key]))
			if english[key] == "" || other[key] == "" || !samePlaceholders {
				t.Errorf("%s is %q in English and %q in %s", key, english[key], other[key], language)
			}
		}
	}
}

func TestNoTwoTabsOrPagesShareAName(t *testing.T) {
	for _, language := range []string{"en", "zh-Hans", "zh-Hant", "ja", "ko"} {
		named := map[string]string{}
		for key, text := range messages(t, language) {
			// No game has both the panel "points" and the panel "proof".
			kind, rest, _ := strings.Cut(key, ".")
			if (kind == "panel" || kind == "page") && rest != "points" && !strings.Contains(rest, ".") {
				if other, taken := named[text]; taken {
					t.Errorf("in %s, %s and %s are both %q", language, key, other, text)
				}
				named[text] = key
			}
		}
	}
}

var (
	// warningInSource matches the text that is first given to a function that warns, or to a variable for a warning.
	warningInSource = regexp.MustCompile(
		`(?:\b(?:warn|warnAt|repair|leaveOut)\(\s*|[wW]arnings? :?= )` +
			`(?:[^"\n]|,\n|""|"\w+"[^)])*?` + // any arguments before it
			`("(?:[^"\\\n]|\\.){5,}"|` + "`.*?`)")
	// wrappedString matches the break in a literal that goes on in the next line.
	wrappedString = regexp.MustCompile(`" ?\+\n\s*"|` + "` ?\\+\\n\\s*`")
)

// The page finds the translation of a warning by its English, so a change to that must reach servertext.json.
func TestEveryWarningAboutARecordIsTranslated(t *testing.T) {
	variable := regexp.MustCompile(`(\{\w+\}|%[.\d]*[a-z])+`)
	var known []string
	for key := range messages(t, "en") {
		if strings.HasPrefix(key, "said.") {
			known = append(known, variable.ReplaceAllString(key, "_"))
		}
	}
	found := 0
	dirs := []string{"sgf", "kifu", "internal/records/charset", "internal/records/record", "internal/*/*game"}
	for _, dir := range dirs {
		sources, _ := filepath.Glob("../" + dir + "/*.go")
		isTest := func(name string) bool { return strings.HasSuffix(name, "_test.go") }
		for _, name := range slices.DeleteFunc(sources, isTest) {
			data, _ := os.ReadFile(name)
			data = wrappedString.ReplaceAll(data, nil)
			for _, match := range warningInSource.FindAllSubmatch(data, -1) {
				text, _ := strconv.Unquote(string(match[1]))
				text = strings.TrimPrefix(text, "line %d: ")
				text = strings.TrimSuffix(strings.TrimSuffix(text, ": %s"), ": ") // what follows is another clause
				found++
				// The source may have only the end of a clause, to follow a quotation or an error.
				ends := func(key string) bool { return strings.HasSuffix(key, variable.ReplaceAllString(text, "_")) }
				if !slices.ContainsFunc(known, ends) {
					t.Errorf("%s: servertext.json lacks %q", name, text)
				}
			}
		}
	}
	if found < 60 {
		t.Errorf("only %d warnings were found in the source", found)
	}
}

func TestEveryKeyInUseHasAMessage(t *testing.T) {
	english := messages(t, "en")
	need := func(where string, keys ...string) {
		for _, key := range keys {
			if english[key] == "" {
				t.Errorf("%s uses %s, which has no message", where, key)
			}
		}
	}
	scan := func(name string, data []byte, pattern, prefix string) {
		for _, match := range regexp.MustCompile(pattern).FindAllSubmatch(data, -1) {
			need(name, prefix+string(match[1]))
		}
	}
	_ = fs.WalkDir(web.App(), "js", func(name string, _ fs.DirEntry, _ error) error {
		if data, _ := fs.ReadFile(web.App(), name); path.Ext(name) == ".js" {
			scan(name, data, `\bt\(\s*"([^"]+)"`, "")
			scan(name, data, `\bconfirmed\("([^"]+)"`, "ask.")
		}
		return nil
	})
	sources, _ := filepath.Glob("../internal/app/opengame/*.go")
	for _, name := range sources {
		data, _ := os.ReadFile(name)
		scan(name, data, `"((?:error|illegal)\.\w+)"`, "")
	}
	for _, g := range games {
		info := g.Info()
		need(info.Name, "game."+info.Name, "about."+info.Name, "side."+info.Name+".0", "side."+info.Name+".1")
		for _, option := range info.Options {
			need(info.Name, "form."+option.Key)
		}
		for _, lesson := range g.Lessons() {
			key := strings.Join([]string{"lesson", info.Name, lesson.Key}, ".")
			need(info.Name, key, key+".text", key+".done")
		}
		s, _ := g.Start(nil)
		for _, overlay := range s.Overlays() {
			need(info.Name, "overlay."+overlay.Key)
		}
	}
}
