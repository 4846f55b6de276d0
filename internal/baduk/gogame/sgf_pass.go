package gogame

import (
	"fmt"
	"slices"
	"strings"

	"github.com/kishi/kishi/sgf"
)

// nonstandardPasses are what programs have written for a pass, beside the standard's "" and "tt".
var nonstandardPasses = []string{"pass", "yy", "zz", "--", "..", "``", "??", "00"}

// isNonstandardPass also knows the point just past the lower right corner, which "tt" is on 19x19.
func (n notation) isNonstandardPass(value sgf.Value) bool {
	if len(value) == 2 && int(value[0]-'a') < n.width && int(value[1]-'a') < n.height {
		return false // nearly every move
	}
	text := strings.ToLower(strings.TrimSpace(string(value)))
	if _, err := n.parsePoint(text); err == nil || text == "tt" {
		return false
	}
	pastCorner := string([]byte{byte('a' + n.width), byte('a' + n.height)})
	return slices.Contains(nonstandardPasses, text) || text == pastCorner
}

// normalizePasses respells the passes of a tree that are not standard, and returns a warning if it had any.
func (n notation) normalizePasses(root *sgf.Node) (warnings []string) {
	for pending := []*sgf.Node{root}; len(pending) > 0; {
		node := pending[len(pending)-1]
		pending = append(pending[:len(pending)-1], node.Children...)
		for _, p := range node.Properties {
			isMove := p.ID == "B" || p.ID == "W"
			if !isMove || len(p.Values) == 0 || !n.isNonstandardPass(p.Values[0]) {
				continue
			}
			if warnings == nil {
				move := fmt.Sprintf("%s[%s]", p.ID, strings.TrimSpace(string(p.Values[0])))
				warning := move + " is no point of the board, and was taken as a pass, like any other such move"
				warnings = []string{warning}
			}
			p.Values[0] = ""
		}
	}
	return warnings
}
