// Problems copies a collection of life-and-death problems into a folder, with
// its JSON problems turned into SGF. It makes test data, and is no part of Kishi.
//
//	go run ./internal/tools/problems problems.tar.gz DIR
//
// It reads the JSON of the ten-thousand-tsumego and relevance-zone collections.
// Each answer becomes a first move of the tree.
package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/kishi/kishi/internal/records/source"
	"github.com/kishi/kishi/sgf"
)

func main() {
	if len(os.Args) != 3 {
		fmt.Fprintln(os.Stderr, "usage: problems PATH DIR")
		os.Exit(2)
	}
	if err := convertAll(os.Args[1], os.Args[2]); err != nil {
		fmt.Fprintln(os.Stderr, "problems:", err)
		os.Exit(1)
	}
}

func convertAll(from, dir string) error {
	walker := source.Walker{Stdin: os.Stdin, Extensions: []string{".json", ".sgf"}, MaxFile: sgf.MaxSize}
	for f, err := range walker.Files(from) {
		if err != nil {
			return err
		}
		if stem, isJSON := strings.CutSuffix(f.Path, ".json"); isJSON {
			root, err := convert(f.Data)
			if err != nil {
				return fmt.Errorf("%s: %w", f.Name, err)
			}
			f.Path = stem + ".sgf"
			f.Data = []byte(sgf.Format(root))
		}
		to := filepath.Join(dir, filepath.FromSlash(f.Path))
		if err := errors.Join(os.MkdirAll(filepath.Dir(to), 0o777), os.WriteFile(to, f.Data, 0o666)); err != nil {
			return err
		}
	}
	return nil
}

// problem has the fields of both collections.
type problem struct {
	AB, AW []string
	SZ, C  string
	SOL    [][]string // colour, point, comment and warning

	Masked string `json:"masked_sgf_str"`
	Turn   string `json:"turn_color"`
	Winner string `json:"winning_color"`
	Answer string `json:"answer_firstmove"`
}

func convert(data []byte) (*sgf.Node, error) {
	var p problem
	if err := json.Unmarshal(data, &p); err != nil {
		return nil, err
	}
	if p.Masked != "" {
		return p.relevanceZone()
	}
	if p.SZ == "" {
		return nil, errors.New("the file is not a problem of a known collection")
	}

	root := new(sgf.Node)
	for _, property := range [][2]string{{"GM", "1"}, {"FF", "4"}, {"CA", "UTF-8"}, {"SZ", p.SZ}, {"C", p.C}} {
		root.Add(property[0], property[1])
	}
	root.Set("AB", p.AB...)
	root.Set("AW", p.AW...)
	root.Add("PL", "B")
	if strings.HasPrefix(p.C, "White") {
		root.Set("PL", "W")
	}

	for _, answer := range p.SOL {
		if len(answer) >= 2 && answer[1] != "" {
			addAnswer(root, answer[0], answer[1], strings.TrimSpace(strings.Join(answer[2:], " ")))
		}
	}
	return root, nil
}

// relevanceZone keeps the collection's marks: TR for the crucial stones and MA for the region.
func (p problem) relevanceZone() (*sgf.Node, error) {
	roots, err := sgf.Parse(p.Masked)
	if err != nil {
		return nil, err
	}
	root := roots[0]
	root.Set("PL", strings.ToUpper(p.Turn))
	winner := "Black"
	if p.Winner == "w" {
		winner = "White"
	}
	root.Set("C", winner+" lives without ko.")
	if p.Answer != "tt" { // the attacker starts, and nothing works
		addAnswer(root, p.Turn, p.Answer, "")
	}
	return root, nil
}

func addAnswer(root *sgf.Node, colour, point, comment string) {
	node := new(sgf.Node)
	node.Add(strings.ToUpper(colour), point)
	if comment != "" {
		node.Add("C", comment)
	}
	root.Children = append(root.Children, node)
}
