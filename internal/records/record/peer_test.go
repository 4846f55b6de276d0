package record_test

import (
	"encoding/json"
	"maps"
	"reflect"
	"slices"
	"testing"

	"github.com/kishi/kishi/internal/records/record"
	"github.com/kishi/kishi/internal/tools/testenv"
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

func checkSabaki(t *testing.T, files map[string][]byte) {
	names := slices.Sorted(maps.Keys(files))
	var saved [][]byte
	var ours, theirs [][]plainTree
	for _, name := range names {
		records := readAll(t, files[name])
		data, _, err := record.Encode(".sgf", records...)
		if err != nil {
			t.Fatal(err)
		}
		var trees []plainTree
		for _, r := range records {
			trees = append(trees, plain(r.Root))
		}
		saved, ours = append(saved, data), append(ours, trees)
	}
	request, _ := json.Marshal(saved)
	if err := json.Unmarshal(testenv.Node(t, sabakiReader, request), &theirs); err != nil {
		t.Fatal(err)
	}
	for i, name := range names {
		if !reflect.DeepEqual(ours[i], theirs[i]) {
			t.Errorf("%s: Sabaki reads\n%.600v\nwant\n%.600v", name, theirs[i][0].Data, ours[i][0].Data)
		}
	}
}

func TestSabakiReadsWhatWeWrite(t *testing.T) {
	t.Run("fixtures", func(t *testing.T) { checkSabaki(t, fixtures(t)) })
	t.Run("files in the wild", func(t *testing.T) {
		files := map[string][]byte{}
		for _, row := range wildRows(t) {
			files[row[0]] = readWild(t, row[0])
		}
		checkSabaki(t, files)
	})
}
