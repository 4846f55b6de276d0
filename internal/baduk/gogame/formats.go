package gogame

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/sgf"
)

// Formats implements [game.Game]. A new format needs a line here, and a file with its Detect
// and Read functions, which build an SGF tree with the helpers below.
func (Game) Formats() []game.Format {
	return []game.Format{
		game.SGF(".sgf"),
		{Name: "GIB", Extensions: []string{".gib"}, Detect: isGIB, Read: readGIB},
		{Name: "NGF", Extensions: []string{".ngf"}, Detect: isNGF, Read: readNGF},
		{Name: "UGF", Extensions: []string{".ugf", ".ugi"}, Detect: isUGF, Read: readUGF},
		{Name: "JSON", Detect: isJSONProblem, Read: readJSONProblem}, // only WalkProblems looks for it in folders
	}
}

// newRoot returns the root of a record on an empty board.
func newRoot(width, height int) *sgf.Node {
	size := strconv.Itoa(width)
	if width != height {
		size += ":" + strconv.Itoa(height)
	}
	root := new(sgf.Node)
	root.Add("GM", "1")
	root.Add("SZ", size)
	return root
}

// addHandicap sets up handicap stones on the star points. Tygem and Cyberoro
// leave the lower right corner empty in a game of three, as GTP does.
func (n notation) addHandicap(root *sgf.Node, stones int) error {
	points, err := baduk.HandicapPoints(n.width, n.height, stones)
	if err != nil {
		return err
	}
	values := make([]string, len(points))
	for i, p := range points {
		values[i] = n.formatPoint(p)
	}
	root.Set("HA", strconv.Itoa(stones))
	root.Set("AB", values...)
	return nil
}

// addValue appends to a list, such as AB, that may not exist yet.
func addValue(node *sgf.Node, id, text string) {
	at := slices.IndexFunc(node.Properties, func(p sgf.Property) bool { return p.ID == id })
	if at < 0 {
		node.Add(id, text)
		return
	}
	node.Properties[at].Values = append(node.Properties[at].Values, sgf.Text(text))
}

func addMove(parent *sgf.Node, side game.Side, value string) *sgf.Node {
	node := addChild(parent)
	node.Add(game.MoveID(side), value)
	return node
}

// addChild gives a node an empty last child.
func addChild(parent *sgf.Node) *sgf.Node {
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

// rankPattern matches "3D", "9DP", "12 kyu", "P9", "初段", "职业九段" and "프로 9단".
const rankPattern = `(?:(?:职业|職業|业余|業餘|프로|아마) ?)?(?:\d{1,2}|[初一二三四五六七八九十]{1,3}) ?(?i:dp|dan|kyu|[dkp段级級단급])|초단|P\d`

// rankedName has a rank in brackets, as Tygem writes it, or after a space with a mark, as Cyberoro does.
var rankedName = regexp.MustCompile(
	`^(.*?)(?:\s*[(（]\s*(` + rankPattern + `)[*?]?\s*[)）]|\s+(` + rankPattern + `)[*?]?)$`)

// addPlayer gives a side its name, and the rank that follows it.
func addPlayer(root *sgf.Node, side game.Side, text string) {
	name := strings.Join(strings.Fields(text), " ")
	rank := ""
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
