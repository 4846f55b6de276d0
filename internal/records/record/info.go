package record

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/sgf"
)

// Info is who played a game, where and when, each on one line.
type Info struct {
	Players, Ranks           [2]string // by side
	Name, Event, Place, Date string
}

func (info *Info) fields() map[string]*string {
	return map[string]*string{
		"PB": &info.Players[game.Black],
		"PW": &info.Players[game.White],
		"BR": &info.Ranks[game.Black],
		"WR": &info.Ranks[game.White],
		"GN": &info.Name,
		"EV": &info.Event,
		"PC": &info.Place,
		"DT": &info.Date,
	}
}

// infoIDs is the order in which SetInfo writes.
var infoIDs = []string{"PB", "BR", "PW", "WR", "GN", "EV", "PC", "DT"}

// NodeWith returns the first node of the main line that has a property, or the
// root. SGF lets the facts of a game stand below the root.
func (r *Record) NodeWith(id string) *sgf.Node {
	for n := range r.Root.MainLine() {
		if slices.ContainsFunc(n.Properties, func(p sgf.Property) bool { return p.ID == id }) {
			return n
		}
	}
	return r.Root
}

// oneLine returns a property as SGF's simple text, with no control characters.
func oneLine(n *sgf.Node, id string) string {
	text, _ := n.Get(id)
	return strings.TrimSpace(strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, text))
}

// Info returns the facts of the game in the main line.
func (r *Record) Info() (info Info) {
	for id, field := range info.fields() {
		*field = oneLine(r.NodeWith(id), id)
	}
	// Cyberoro and the Nihon Ki-in have their own names. To others, TE is 1 or 2 for a good move.
	if title := oneLine(r.Root, "TE"); len(title) > 1 {
		info.Event = cmp.Or(info.Event, title)
	}
	info.Date = cmp.Or(info.Date, oneLine(r.Root, "RD"))
	return info
}

// SetInfo writes the facts that differ from those of the record.
func (r *Record) SetInfo(info Info) {
	old := r.Info()
	was, now := old.fields(), info.fields()
	for _, id := range infoIDs {
		if *now[id] != *was[id] {
			setText(r.NodeWith(id), id, *now[id])
		}
	}
}

// setText gives a property one value, or removes it if the text is empty.
func setText(n *sgf.Node, id, text string) {
	if text == "" {
		n.Set(id)
	} else {
		n.Set(id, text)
	}
}

// Comment returns the comment of a node, with any repeats of it joined.
func Comment(n *sgf.Node) string {
	var parts []string
	for _, value := range n.Values("C") {
		parts = append(parts, value.Text())
	}
	return strings.Join(parts, "\n")
}

// SetComment replaces the comment of a node.
func SetComment(n *sgf.Node, text string) { setText(n, "C", text) }

// SetInfoText gives an item of the game information a text, or removes it. Another program's name
// for the item goes too, or [Record.Info] would fall back on it.
func SetInfoText(n *sgf.Node, id, text string) {
	setText(n, id, text)
	if id == "EV" && len(oneLine(n, "TE")) > 1 {
		n.Set("TE")
	}
	if id == "DT" {
		n.Set("RD")
	}
}
