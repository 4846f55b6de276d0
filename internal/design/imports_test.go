// Package design has only tests, which hold the code to docs/architecture.md.
package design

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/kishi/kishi/internal/testenv"
)

const module = "github.com/kishi/kishi/"

// sources returns the files of each package for every platform, without tests or comments.
func sources(t *testing.T) map[string][]*ast.File {
	packages, root := map[string][]*ast.File{}, os.DirFS(testenv.Root())
	err := fs.WalkDir(root, ".", func(name string, entry fs.DirEntry, err error) error {
		switch base := path.Base(name); {
		case err != nil || name == ".":
			return err
		case entry.IsDir() && (base == "testdata" || base == "node_modules" || strings.ContainsAny(base[:1], "._")):
			return fs.SkipDir
		case !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go"):
			return nil
		}
		file, err := parser.ParseFile(token.NewFileSet(), filepath.Join(testenv.Root(), name), nil, parser.SkipObjectResolution)
		packages[path.Dir(name)] = append(packages[path.Dir(name)], file)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return packages
}

func imports(files []*ast.File) (paths []string) {
	for _, f := range files {
		for _, spec := range f.Imports {
			paths = append(paths, strings.Trim(spec.Path.Value, `"`))
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

// entry is a name in the manual's tables of packages. With "/..." it covers those below it too.
type entry struct{ name, layer string }

func (e entry) covers(pkg string) bool {
	top, all := strings.CutSuffix(e.name, "/...")
	return pkg == top || all && strings.HasPrefix(pkg, top+"/")
}

type manual []entry

func readManual(t *testing.T) (m manual) {
	data, err := os.ReadFile(filepath.Join(testenv.Root(), "docs", "architecture.md"))
	if err != nil {
		t.Fatal(err)
	}
	_, section, _ := strings.Cut(string(data), "\n## Packages\n")
	section, _, _ = strings.Cut(section, "\n## ")
	layer := ""
	for line := range strings.Lines(section) {
		if title, ok := strings.CutPrefix(line, "### "); ok {
			layer = strings.TrimSpace(title)
		} else if cells := strings.Split(line, "|"); len(cells) > 2 {
			for _, name := range regexp.MustCompile("`(.*?)`").FindAllStringSubmatch(cells[1], -1) {
				m = append(m, entry{name[1], layer})
			}
		}
	}
	return m
}

// place returns a package's index in the manual, or -1.
func (m manual) place(pkg string) int {
	return slices.IndexFunc(m, func(e entry) bool { return e.covers(pkg) })
}

func (m manual) layer(pkg string) string {
	if i := m.place(pkg); i >= 0 {
		return m[i].layer
	}
	return ""
}

func TestImportsPointDownTheManual(t *testing.T) {
	m, used := readManual(t), map[int]bool{}
	for pkg, files := range sources(t) {
		place := m.place(pkg)
		if used[place] = true; place < 0 {
			t.Errorf("docs/architecture.md does not list %s", pkg)
		}
		for _, imported := range imports(files) {
			if imported, ours := strings.CutPrefix(imported, module); ours && m.place(imported) < place {
				t.Errorf("%s imports %s, which docs/architecture.md does not list after it", pkg, imported)
			}
		}
	}
	for place, e := range m {
		if !used[place] {
			t.Errorf("docs/architecture.md lists %s, and there is no such package", e.name)
		}
	}
}

// gameOf has the game of each public package, which also names that game's folder under internal.
var gameOf = map[string]string{"baduk": "Go", "minishogi": "Minishogi", "kifu": "Minishogi", "wudao": "Wudao"}

func TestOnlyAGameAndTheWiringKnowIt(t *testing.T) {
	m, gameName := readManual(t), regexp.MustCompile(`(?i)shogi|wudao|baduk|^"go"$`)
	for pkg, files := range sources(t) {
		own := m.layer(pkg)
		if own == "Wiring" {
			continue
		} else if game, ok := gameOf[pkg]; ok {
			own = game
		}
		for _, imported := range imports(files) {
			top, _, _ := strings.Cut(strings.TrimPrefix(strings.TrimPrefix(imported, module), "internal/"), "/")
			if game, ok := gameOf[top]; ok && game != own {
				t.Errorf("%s imports %s", pkg, imported)
			}
		}
		if own != "Shared by the games" && own != "Foundations" {
			continue
		}
		for _, f := range files {
			ast.Inspect(f, func(n ast.Node) bool {
				// USI has a command called go.
				if text, ok := n.(*ast.BasicLit); ok && gameName.MatchString(text.Value) && (pkg != "internal/usi" || text.Value != `"go"`) {
					t.Errorf("%s names a game: %s", pkg, text.Value)
				}
				return true
			})
		}
	}
}

func TestGamesKnowNoProtocol(t *testing.T) {
	m := readManual(t)
	for pkg, files := range sources(t) {
		if !slices.Contains([]string{"Go", "Minishogi", "Wudao"}, m.layer(pkg)) {
			continue
		}
		for _, imported := range imports(files) {
			switch strings.TrimPrefix(imported, module+"internal/") {
			case "gtp", "usi", "wire", "server", "table", "pool", "player", "arena":
				t.Errorf("%s imports %s", pkg, imported)
			}
		}
	}
}
