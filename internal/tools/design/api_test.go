package design

import (
	"flag"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"
	"testing"

	"github.com/kishi/kishi/internal/tools/testenv"
)

var update = flag.Bool("update", false, "add new public names to testdata/api.txt")

// declarations returns a line for each public name that a file declares, and each public field.
func declarations(f *ast.File) (lines []string) {
	add := func(name, kind string, shape ast.Expr) {
		if slices.ContainsFunc(strings.Split(name, "."), func(part string) bool { return !ast.IsExported(part) }) {
			return
		}
		if shape != nil {
			kind += " " + types.ExprString(shape)
		}
		lines = append(lines, fmt.Sprintf("%s.%s: %s", f.Name, name, kind))
	}
	for _, d := range f.Decls {
		switch d := d.(type) {
		case *ast.FuncDecl:
			name, kind := d.Name.Name, "function"
			if d.Recv != nil {
				receiver := types.ExprString(d.Recv.List[0].Type)
				name, kind = strings.TrimPrefix(receiver, "*")+"."+name, "method of "+receiver
			}
			add(name, kind, &ast.FuncType{Params: unnamed(d.Type.Params), Results: unnamed(d.Type.Results)})
		case *ast.GenDecl:
			for i, spec := range d.Specs {
				switch spec := spec.(type) {
				case *ast.ValueSpec:
					for _, name := range spec.Names {
						add(name.Name, valueKind(d.Tok, spec, i), spec.Type)
					}
				case *ast.TypeSpec:
					fields, ok := spec.Type.(*ast.StructType)
					if !ok {
						add(spec.Name.Name, "type", spec.Type)
						continue
					}
					add(spec.Name.Name, "struct", nil)
					for _, field := range fields.Fields.List {
						for _, name := range field.Names {
							add(spec.Name.Name+"."+name.Name, "field", field.Type)
						}
					}
				}
			}
		}
	}
	return lines
}

// valueKind describes a variable or a constant. A program may have stored a constant's value,
// which for an enumeration is its place.
func valueKind(keyword token.Token, spec *ast.ValueSpec, place int) string {
	if keyword == token.VAR {
		return "variable"
	}
	if len(spec.Values) == 0 {
		return fmt.Sprint("constant in place ", place)
	}
	return "constant " + types.ExprString(spec.Values[0])
}

// unnamed drops the names of parameters, which no caller depends on.
func unnamed(fields *ast.FieldList) *ast.FieldList {
	bare := new(ast.FieldList)
	if fields != nil {
		for _, f := range fields.List {
			bare.List = append(bare.List, slices.Repeat([]*ast.Field{{Type: f.Type}}, max(len(f.Names), 1))...)
		}
	}
	return bare
}

func TestThePublicAPIIsKept(t *testing.T) {
	var offered []string
	for pkg, files := range sources(t) {
		for _, f := range files {
			if !strings.HasPrefix(pkg, "internal/") && f.Name.Name != "main" {
				offered = append(offered, declarations(f)...)
			}
		}
	}
	testenv.CheckReleased(t, "testdata/api.txt", offered, *update)
}
