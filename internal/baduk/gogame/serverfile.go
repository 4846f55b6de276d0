package gogame

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/sgf"
)

// The readers of GIB, NGF and UGF build their trees with these.

func addMove(parent *sgf.Node, side game.Side, value string) *sgf.Node {
	node := branch(parent)
	node.Add(game.MoveID(side), value)
	return node
}

// branch gives a node an empty last child.
func branch(parent *sgf.Node) *sgf.Node {
	node := new(sgf.Node)
	parent.Children = append(parent.Children, node)
	return node
}

// addText adds a property unless its text is empty.
func addText(node *sgf.Node, id, text string) {
	if text != "" {
		node.Add(id, text)
	}
}

// rankForm matches "3D", "9DP", "12 kyu", "P9", "初段", "职业九段" and "프로 9단".
const rankForm = `(?:(?:职业|職業|业余|業餘|프로|아마) ?)?(?:\d{1,2}|[初一二三四五六七八九十]{1,3}) ?(?i:dp|dan|kyu|[dkp段级級단급])|초단|P\d`

// rankedName has a rank in brackets, as Tygem writes it, or after a space with a mark, as Cyberoro does.
var rankedName = regexp.MustCompile(`^(.*?)(?:\s*[(（]\s*(` + rankForm + `)[*?]?\s*[)）]|\s+(` + rankForm + `)[*?]?)$`)

// addPlayer gives a side its name, and the rank that follows it.
func addPlayer(root *sgf.Node, side game.Side, text string) {
	name, rank := strings.Join(strings.Fields(text), " "), ""
	if m := rankedName.FindStringSubmatch(name); m != nil {
		name, rank = m[1], m[2]+m[3]
	}
	addText(root, "P"+game.MoveID(side), name)
	addText(root, game.MoveID(side)+"R", rank)
}

var separatedDate = regexp.MustCompile(`(\d{4})\D{1,3}(\d{1,2})\D{1,3}(\d{1,2})`)

// formatDate returns the first year, month and day of a text as SGF writes them, or "".
func formatDate(text string) string {
	m := separatedDate.FindStringSubmatch(text)
	if m == nil {
		return ""
	}
	return fmt.Sprintf("%s-%02s-%02s", m[1], m[2], m[3])
}
