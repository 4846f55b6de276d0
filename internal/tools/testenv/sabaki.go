package testenv

import (
	"encoding/json"
	"maps"
	"reflect"
	"slices"
	"testing"

	"github.com/kishi/kishi/sgf"
)

// plainTree is a tree as @sabaki/sgf gives it.
type plainTree struct {
	Data     map[string][]string
	Children []plainTree
}

func plain(n *sgf.Node) plainTree {
	tree := plainTree{map[string][]string{}, []plainTree{}}
	for _, p := range n.Properties {
		for _, v := range p.Values {
			tree.Data[p.ID] = append(tree.Data[p.ID], v.Text())
		}
	}
	for _, child := range n.Children {
		tree.Children = append(tree.Children, plain(child))
	}
	return tree
}

const sabakiReader = `
import fs from "node:fs";
import sgf from "@sabaki/sgf";
const files = JSON.parse(fs.readFileSync(0, "utf8"));
console.log(JSON.stringify(files.map((file) => sgf.parseBuffer(Buffer.from(file, "base64")))));
`

// CheckSabaki fails unless @sabaki/sgf reads the same trees as package sgf from some files, by their names.
func CheckSabaki(t *testing.T, files map[string][]byte) {
	names := slices.Sorted(maps.Keys(files))
	var texts [][]byte
	for _, name := range names {
		texts = append(texts, files[name])
	}
	request, _ := json.Marshal(texts)
	var theirs [][]plainTree
	if err := json.Unmarshal(Node(t, sabakiReader, request), &theirs); err != nil {
		t.Fatal(err)
	}
	for i, name := range names {
		roots, err := sgf.Parse(string(files[name]))
		if err != nil {
			t.Fatal(name, err)
		}
		var ours []plainTree
		for _, root := range roots {
			ours = append(ours, plain(root))
		}
		if !reflect.DeepEqual(ours, theirs[i]) {
			t.Errorf("%s: Sabaki reads\n%.600v\nwant\n%.600v", name, theirs[i], ours)
		}
	}
}
