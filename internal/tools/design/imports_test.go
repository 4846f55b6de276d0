// Package design has only tests, which hold the code to docs/architecture.md.
package design

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/kishi/kishi/internal/tools/testenv"
)

const module = "github.com/kishi/kishi/"

// goFiles returns the path of every Go file in the checkout, from its root.
func goFiles(t *testing.T) (names []string) {
	err := fs.WalkDir(os.DirFS(testenv.Root()), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || name == "." {
			return err
		}
		base := path.Base(name)
		if entry.IsDir() && (base == "testdata" || base == "node_modules" || base[0] == '.') {
			return fs.SkipDir
		}
		if path.Ext(name) == ".go" {
			names = append(names, name)
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return names
}

// sources returns the files of each package for every platform, without tests or comments.
func sources(t *testing.T) map[string][]*ast.File {
	packages := map[string][]*ast.File{}
	for _, name := range goFiles(t) {
		if strings.HasSuffix(name, "_test.go") || strings.Contains(name, "/_") {
			continue
		}
		whole := filepath.Join(testenv.Root(), name)
		file, err := parser.ParseFile(token.NewFileSet(), whole, nil, parser.SkipObjectResolution)
		if err != nil {
			t.Fatal(err)
		}
		packages[path.Dir(name)] = append(packages[path.Dir(name)], file)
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

// folderOf returns the folder of the manual's table that holds a package.
func folderOf(pkg string) string {
	parts := strings.Split(pkg, "/")
	if parts[0] == "internal" {
		return "internal/" + parts[1]
	}
	return parts[0]
}

// layers returns the row of each folder in the manual's table of layers.
func layers(t *testing.T) map[string]int {
	data, err := os.ReadFile(filepath.Join(testenv.Root(), "docs", "architecture.md"))
	if err != nil {
		t.Fatal(err)
	}
	_, section, _ := strings.Cut(string(data), "\n## Layers\n")
	section, _, _ = strings.Cut(section, "\n#")
	rows := map[string]int{}
	for row, line := range strings.Split(section, "\n") {
		cells := strings.Split(line, "|")
		if len(cells) < 3 {
			continue
		}
		for _, name := range inlineCode.FindAllString(cells[1], -1) {
			rows[strings.Trim(name, "`/")] = row
		}
	}
	return rows
}

func TestImportsPointDownTheLayers(t *testing.T) {
	rows := layers(t)
	unused := maps.Clone(rows)
	for pkg, files := range sources(t) {
		own := folderOf(pkg)
		delete(unused, own)
		if rows[own] == 0 {
			t.Errorf("docs/architecture.md does not list %s", own)
		}
		for _, imported := range imports(files) {
			imported, ours := strings.CutPrefix(imported, module)
			if ours && folderOf(imported) != own && rows[folderOf(imported)] <= rows[own] {
				t.Errorf("%s imports %s, which docs/architecture.md does not list below it", pkg, imported)
			}
		}
	}
	for folder := range unused {
		t.Errorf("docs/architecture.md lists %s, which has no package", folder)
	}
}

// gameOf has the game of each public package, which also names that game's folder under internal.
var gameOf = map[string]string{"baduk": "Go", "minishogi": "Minishogi", "kifu": "Minishogi", "wudao": "Wudao"}

func gameOfPackage(pkg string) string {
	return gameOf[path.Base(folderOf(pkg))]
}

// wiring has the places that may know several games.
var wiring = regexp.MustCompile(`^(cmd|web|internal/(cli|tools|papers|app/gameroutes))\b`)

func TestOnlyAGameAndTheWiringKnowIt(t *testing.T) {
	gameName := regexp.MustCompile(`(?i)shogi|wudao|baduk|^"go"$`)
	for pkg, files := range sources(t) {
		if wiring.MatchString(pkg) {
			continue
		}
		own := gameOfPackage(pkg)
		for _, imported := range imports(files) {
			other := gameOfPackage(strings.TrimPrefix(imported, module))
			if other != "" && other != own {
				t.Errorf("%s imports %s", pkg, imported)
			}
		}
		if own != "" || pkg == "sgf" {
			continue
		}
		for _, f := range files {
			for node := range ast.Preorder(f) {
				// USI has a command called go.
				text, ok := node.(*ast.BasicLit)
				if ok && gameName.MatchString(text.Value) && (pkg != "internal/protocol/usi" || text.Value != `"go"`) {
					t.Errorf("%s names a game: %s", pkg, text.Value)
				}
			}
		}
	}
}

func TestGamesKnowNoProtocol(t *testing.T) {
	protocols := regexp.MustCompile(`internal/(protocol|play/(player|match))\b`)
	for pkg, files := range sources(t) {
		for _, imported := range imports(files) {
			if gameOfPackage(pkg) != "" && protocols.MatchString(imported) {
				t.Errorf("%s imports %s", pkg, imported)
			}
		}
	}
}
