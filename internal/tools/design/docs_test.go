package design

import (
	"io/fs"
	"os"
	"path"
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
	// sourcePath leaves out paths with a placeholder in capitals.
	sourcePath = regexp.MustCompile("`((?:internal|cmd|web|training)/[a-z0-9_./*-]*[a-z0-9*])/?`")
)

// manual returns the text of each page without its code blocks, by its path from the root.
func manual(t *testing.T) map[string]string {
	root := os.DirFS(testenv.Root())
	pages := map[string]string{}
	for _, pattern := range []string{"*.md", "docs/*.md", "docs/*/*.md"} {
		names, _ := fs.Glob(root, pattern)
		for _, name := range names {
			data, err := fs.ReadFile(root, name)
			if err != nil {
				t.Fatal(err)
			}
			pages[name] = code.ReplaceAllString(string(data), "")
		}
	}
	return pages
}

// anchors returns those that GitHub gives a page's headings.
func anchors(text string) (names []string) {
	for _, title := range heading.FindAllStringSubmatch(text, -1) {
		words := notInNames.ReplaceAllString(strings.ToLower(title[1]), "")
		names = append(names, strings.ReplaceAll(words, " ", "-"))
	}
	return names
}

func TestTheManualsLinksLeadSomewhere(t *testing.T) {
	pages := manual(t)
	reached := []string{"README.md"}
	for i := 0; i < len(reached); i++ {
		page := reached[i]
		prose := inlineCode.ReplaceAllString(pages[page], "")
		for _, parts := range link.FindAllStringSubmatch(prose, -1) {
			target := page
			if parts[1] != "" {
				target = path.Join(path.Dir(page), parts[1])
			}
			_, err := fs.Stat(os.DirFS(testenv.Root()), target)
			if err != nil || parts[2] != "" && !slices.Contains(anchors(pages[target]), parts[2]) {
				t.Errorf("%s: %s leads nowhere", page, parts[0][1:])
			}
			if !slices.Contains(reached, target) {
				reached = append(reached, target)
			}
		}
	}
	for page := range pages {
		if !slices.Contains(reached, page) {
			t.Errorf("no links lead from the README to %s", page)
		}
	}
}

func TestTheManualNamesFilesThatExist(t *testing.T) {
	pages := manual(t)
	delete(pages, "CHANGELOG.md") // which names what is gone
	for page, text := range pages {
		for _, parts := range sourcePath.FindAllStringSubmatch(text, -1) {
			if found, _ := fs.Glob(os.DirFS(testenv.Root()), parts[1]); len(found) == 0 {
				t.Errorf("%s names %s, which does not exist", page, parts[1])
			}
		}
	}
}
