package design

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/kishi/kishi/internal/tools/testenv"
)

var (
	code       = regexp.MustCompile("(?s)```.*?```")
	inlineCode = regexp.MustCompile("`[^`\n]*`")
	link       = regexp.MustCompile(`\]\(([^)#:\s]*)(?:#([^)\s]*))?\)`)
	heading    = regexp.MustCompile(`(?m)^#+ (.*)`)
	notInNames = regexp.MustCompile(`[^\pL\d _-]`)
)

func TestTheManualsLinksLeadSomewhere(t *testing.T) {
	pages, _ := filepath.Glob(filepath.Join(testenv.Root(), "docs", "*.md"))
	texts, anchors := map[string]string{}, map[string][]string{}
	for _, page := range append(pages, filepath.Join(testenv.Root(), "README.md")) {
		data, err := os.ReadFile(page)
		if err != nil {
			t.Fatal(err)
		}
		texts[page] = code.ReplaceAllString(string(data), "")
		for _, title := range heading.FindAllStringSubmatch(texts[page], -1) {
			anchors[page] = append(anchors[page], strings.ReplaceAll(notInNames.ReplaceAllString(strings.ToLower(title[1]), ""), " ", "-"))
		}
	}
	for page, text := range texts {
		for _, parts := range link.FindAllStringSubmatch(inlineCode.ReplaceAllString(text, ""), -1) {
			target := page
			if parts[1] != "" {
				target = filepath.Join(filepath.Dir(page), parts[1])
			}
			if _, err := os.Stat(target); err != nil || parts[2] != "" && !slices.Contains(anchors[target], parts[2]) {
				t.Errorf("%s: %s leads nowhere", filepath.Base(page), parts[0][1:])
			}
			pages = slices.DeleteFunc(pages, func(p string) bool { return p == target && filepath.Base(page) == "README.md" })
		}
	}
	if len(pages) > 0 {
		t.Errorf("the README does not lead to %v", pages)
	}
}
