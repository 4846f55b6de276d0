package design

import (
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/kishi/kishi/internal/tools/testenv"
)

const (
	maxColumns = 120
	tabWidth   = 4
	// longLiteral is the length past which a string in a test is data, and may overrun its line.
	longLiteral = 80
)

func TestCodeIsNotPacked(t *testing.T) {
	for _, name := range goFiles(t) {
		text, err := os.ReadFile(filepath.Join(testenv.Root(), name))
		if err != nil {
			t.Fatal(err)
		}
		positions := token.NewFileSet()
		file, err := parser.ParseFile(positions, name, text, parser.ParseComments|parser.SkipObjectResolution)
		if err != nil {
			t.Fatal(err)
		}
		if ast.IsGenerated(file) {
			continue
		}

		inTest := strings.HasSuffix(name, "_test.go")
		mayOverrun := map[int]bool{}
		for node := range ast.Preorder(file) {
			if fault := packing(node, inTest); fault != "" {
				t.Errorf("%s: %s", positions.Position(node.Pos()), fault)
			}
			if literal := unbreakable(node, inTest); literal != nil {
				last := positions.Position(literal.End()).Line
				for line := positions.Position(literal.Pos()).Line; line <= last; line++ {
					mayOverrun[line] = true
				}
			}
		}
		for i, line := range strings.Split(string(text), "\n") {
			columns := utf8.RuneCountInString(line) + (tabWidth-1)*strings.Count(line, "\t")
			if columns > maxColumns && !mayOverrun[i+1] {
				t.Errorf("%s:%d: %d columns", name, i+1, columns)
			}
		}
	}
}

// packing says how a node puts several statements in one, if it does.
func packing(node ast.Node, inTest bool) string {
	switch node := node.(type) {
	case *ast.IfStmt:
		init, assigns := node.Init.(*ast.AssignStmt)
		if node.Init != nil && (!assigns || init.Tok != token.DEFINE) {
			return "a statement in an if header"
		}
	case *ast.IndexExpr:
		if literal, ok := node.X.(*ast.CompositeLit); ok && !inTest {
			if _, isMap := literal.Type.(*ast.MapType); isMap {
				return "a map as a conditional"
			}
		}
	case *ast.AssignStmt:
		if len(node.Rhs) > 2 && !inTest {
			return "three or more assignments in one statement"
		}
	}
	return ""
}

// unbreakable returns a node's struct tag, or the node if it is a test's data.
func unbreakable(node ast.Node, inTest bool) *ast.BasicLit {
	switch node := node.(type) {
	case *ast.Field:
		return node.Tag
	case *ast.BasicLit:
		if inTest && len(node.Value) > longLiteral {
			return node
		}
	}
	return nil
}
