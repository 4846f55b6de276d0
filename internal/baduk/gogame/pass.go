package gogame

import (
	"fmt"
	"slices"
	"strings"

	"github.com/kishi/kishi/sgf"
)

// oldPasses are what programs have written for a pass, beside the standard's "" and "tt".
var oldPasses = []string{"pass", "yy", "zz", "--", "..", "``", "??", "00"}

// isOldPass also knows the point just past the lower right corner, which "tt" is on 19x19.
func (n notation) isOldPass(value sgf.Value) bool {
	if len(value) == 2 && int(value[0]-'a') < n.width && int(value[1]-'a') < n.height {
		return false // nearly every move
	}
	text := strings.ToLower(strings.TrimSpace(string(value)))
	if _, err := n.parsePoint(text); err == nil || text == "tt" {
		return false
	}
	return slices.Contains(oldPasses, text) || text == string([]byte{byte('a' + n.width), byte('a' + n.height)})
}

// mendPasses respells the passes of a tree that are not standard, and returns a warning if it had any.
func (n notation) mendPasses(root *sgf.Node) (warnings []string) {
	for pending := []*sgf.Node{root}; len(pending) > 0; {
		node := pending[len(pending)-1]
		pending = append(pending[:len(pending)-1], node.Children...)
		for _, p := range node.Properties {
			if p.ID != "B" && p.ID != "W" || len(p.Values) == 0 || !n.isOldPass(p.Values[0]) {
				continue
			}
			if warnings == nil {
				warnings = []string{fmt.Sprintf("%s[%s] is no point of the board, and was taken as a pass, like any other such move", p.ID, strings.TrimSpace(string(p.Values[0])))}
			}
			p.Values[0] = ""
		}
	}
	return warnings
}
