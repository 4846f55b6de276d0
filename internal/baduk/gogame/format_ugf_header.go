package gogame

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/sgf"
)

// ugfHeader is the [Header] of a UGF file.
type ugfHeader struct {
	lines map[string]ugfLine // by their key, in lower case
	all   []string
}

func readUGFHeader(lines []ugfLine) ugfHeader {
	h := ugfHeader{lines: map[string]ugfLine{}}
	for _, line := range lines {
		if key, _, ok := strings.Cut(line.text, "="); ok {
			h.lines[strings.ToLower(strings.TrimSpace(key))] = line
			h.all = append(h.all, line.text)
		}
	}
	return h
}

func (h ugfHeader) value(key string) string {
	_, value, _ := strings.Cut(h.lines[key].text, "=")
	return strings.TrimSpace(value)
}

// field returns one of the parts of a value, or "".
func (h ugfHeader) field(key string, n int) string { return fieldOf(h.value(key), n) }

func fieldOf(list string, n int) string {
	if fields := strings.SplitN(list, ",", n+2); n < len(fields) {
		return strings.TrimSpace(fields[n])
	}
	return ""
}

// ugfTexts maps the keys that hold free text to SGF. All lines are also kept as they stand, in UGF.
var ugfTexts = [][2]string{
	{"place", "PC"},
	{"writer", "US"},
	{"commentator", "AN"},
	{"copyright", "CP"},
	{"comment", "GC"},
}

func (h ugfHeader) addTo(root *sgf.Node) {
	for side := game.Black; side <= game.White; side++ {
		colour := game.MoveID(side)
		names, ranks := h.players(strings.ToLower(colour))
		addText(root, "P"+colour, names)
		addText(root, colour+"R", ranks)
	}
	addText(root, "EV", joinNonEmpty(", ", strings.Split(h.value("title"), ",")))
	addText(root, "DT", formatDate(cmp.Or(strings.Trim(h.field("date", 0), "/"), h.field("date", 2))))
	for _, text := range ugfTexts {
		addText(root, text[1], h.value(text[0]))
	}
	rules := h.value("rule")
	if named, known := readRules(rules); known {
		rules = formatRules(named)
	}
	addText(root, "RU", rules)
	if stones := h.field("hdcp", 0); stones != "0" {
		addText(root, "HA", stones)
	}
	addText(root, "KM", h.decimal("hdcp"))
	// Black's time comes first, as in "J;240;0;0", and is in minutes.
	times := strings.ReplaceAll(h.value("ptime"), ";", ",")
	minutes, _ := strconv.ParseUint(fieldOf(times, 1), 10, 16)
	if minutes > 0 {
		root.Add("TM", strconv.FormatUint(60*minutes, 10))
	}
	addText(root, "RE", h.result())
	if h.all != nil {
		root.Add("UGF", h.all...)
	}
}

// players returns a side's name and rank, or in pair Go both of each.
func (h ugfHeader) players(colour string) (string, string) {
	var names, ranks []string
	for _, key := range []string{"player" + colour, colour + "memb1", "player" + colour + "2", colour + "memb2"} {
		if name := h.field(key, 0); name != "" && !slices.Contains(names, name) {
			names = append(names, name)
			ranks = append(ranks, h.field(key, 1))
		}
	}
	return joinNonEmpty(" & ", names), joinNonEmpty(" & ", ranks)
}

func joinNonEmpty(separator string, parts []string) string {
	var filled []string
	for _, part := range parts {
		part = strings.TrimSpace(part)
		if part != "" {
			filled = append(filled, part)
		}
	}
	return strings.Join(filled, separator)
}

// decimal returns the number that ends a value such as "0,6.50", which some systems write "0,6,50".
// What is no number comes back as it is.
func (h ugfHeader) decimal(key string) string {
	text := joinNonEmpty(".", []string{h.field(key, 1), h.field(key, 2)})
	if number, err := strconv.ParseFloat(text, 64); err == nil {
		return formatKomi(number)
	}
	return h.field(key, 1)
}

// ugfWinReasons has the first letters of the ways to win without a count. C is for chuoshi.
var ugfWinReasons = map[byte]string{'C': "R", 'R': "R", 'T': "T", 'F': "F"}

func (h ugfHeader) result() string {
	reason := strings.ToUpper(h.decimal("winner"))
	winner := strings.ToUpper(h.field("winner", 0))
	switch {
	case winner == "D":
		return "0"
	case strings.HasPrefix(winner, "N"):
		return "Void"
	case winner != "B" && winner != "W":
		return "" // the game is under way, adjourned or lost by both
	case reason == "" || reason == "0":
		return winner + "+"
	default:
		return winner + "+" + cmp.Or(ugfWinReasons[reason[0]], reason)
	}
}
