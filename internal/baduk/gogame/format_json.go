package gogame

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"path"
	"regexp"
	"strings"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/records/record"
	"github.com/kishi/kishi/internal/records/source"
	"github.com/kishi/kishi/sgf"
)

// jsonProblem is a life-and-death problem of either collection that is published as JSON.
type jsonProblem struct {
	// Ten Thousand Tsumego has SGF's names.
	AB, AW []string
	SZ, C  string
	SOL    [][]string // colour, point, comment and warning

	// The relevance-zone collection has its position as SGF.
	Masked string `json:"masked_sgf_str"`
	Turn   string `json:"turn_color"`
	Winner string `json:"winning_color"`
	Answer string `json:"answer_firstmove"`
}

const jsonExtension = ".json"

var jsonProblemKey = regexp.MustCompile(`"(?:SOL|masked_sgf_str)"\s*:`)

func isJSONProblem(text string) bool {
	return strings.HasPrefix(strings.TrimSpace(text), "{") && jsonProblemKey.MatchString(text)
}

// WalkProblems is [record.Reader.Walk], but also takes the JSON problems in folders and archives.
// An ordinary walk leaves those, since JSON beside records is seldom a record.
func WalkProblems(reader record.Reader, stdin io.Reader, paths ...string) iter.Seq2[record.Found, error] {
	walker := reader.Walker(stdin)
	walker.Extensions = append(walker.Extensions, jsonExtension)
	return reader.ReadFiles(func(yield func(source.File, error) bool) {
		for file, err := range walker.Files(paths...) {
			foundJSON := err == nil && !file.Named && strings.EqualFold(path.Ext(file.Path), jsonExtension)
			if foundJSON && !jsonProblemKey.Match(file.Data) {
				continue
			}
			if !yield(file, err) {
				return
			}
		}
	})
}

// readJSONProblem yields a tree in which each answer is a first move.
func readJSONProblem(text string) iter.Seq2[game.ParsedGame, error] {
	return func(yield func(game.ParsedGame, error) bool) {
		root, err := parseJSONProblem(text)
		yield(game.ParsedGame{Root: root}, err)
	}
}

func parseJSONProblem(text string) (*sgf.Node, error) {
	var p jsonProblem
	if err := json.Unmarshal([]byte(text), &p); err != nil {
		return nil, fmt.Errorf("line %d: %w", jsonErrorLine(text, err), err)
	}
	if p.Masked != "" {
		return p.relevanceZone()
	}
	if len(p.AB)+len(p.AW) == 0 {
		return nil, errors.New("the problem has no stones in AB, AW or masked_sgf_str")
	}

	root := new(sgf.Node)
	root.Add("GM", "1")
	addText(root, "SZ", p.SZ)
	addText(root, "C", p.C)
	root.Set("AB", p.AB...)
	root.Set("AW", p.AW...)
	root.Set("PL", "B")
	if strings.HasPrefix(p.C, "White") {
		root.Set("PL", "W")
	}
	for i, answer := range p.SOL {
		if len(answer) < 2 || answer[1] == "" {
			continue
		}
		side := game.ReadSide(answer[0])
		if side == game.Nobody {
			return nil, fmt.Errorf("answer %d in SOL has the colour %.20q, not B or W", i+1, answer[0])
		}
		addText(addMove(root, side, answer[1]), "C", strings.TrimSpace(strings.Join(answer[2:], " ")))
	}
	return root, nil
}

// relevanceZone keeps the collection's marks: TR for the crucial stones and MA for the region.
func (p jsonProblem) relevanceZone() (*sgf.Node, error) {
	roots, err := sgf.Parse(p.Masked)
	if err != nil {
		return nil, fmt.Errorf("masked_sgf_str: %w", err)
	}
	side := game.ReadSide(p.Turn)
	if side == game.Nobody {
		return nil, fmt.Errorf("turn_color is %.20q, not b or w", p.Turn)
	}
	root := roots[0]
	root.Set("PL", game.MoveID(side))
	root.Set("C", "Black lives without ko.")
	if game.ReadSide(p.Winner) == game.White {
		root.Set("C", "White lives without ko.")
	}
	const nothingWorks = "tt" // where the attacker starts
	if p.Answer != nothingWorks && p.Answer != "" {
		addMove(root, side, p.Answer)
	}
	return root, nil
}

// jsonErrorLine returns the line at which the decoding of a text failed.
func jsonErrorLine(text string, err error) int {
	var offset int64
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		offset = syntax.Offset
	}
	if mistyped, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		offset = mistyped.Offset
	}
	return 1 + strings.Count(text[:offset], "\n")
}
