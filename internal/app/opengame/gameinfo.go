package opengame

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/text/width"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/records/record"
	"github.com/kishi/kishi/sgf"
)

const maxNotesLength = 4000 // characters of the notes on a game that a node view has

// infoItem is an item of the game information that a property holds as text.
type infoItem struct {
	key, id string
	// standardize checks what a person has typed, and returns it as SGF writes it.
	standardize func(string) (string, error)
}

var infoItems = []infoItem{
	{"black", "PB", standardName},
	{"black_rank", "BR", standardRank},
	{"white", "PW", standardName},
	{"white_rank", "WR", standardRank},
	{"name", "GN", standardName},
	{"event", "EV", standardName},
	{"place", "PC", standardName},
	{"date", "DT", standardDate},
	{"result", "RE", standardResult},
	{"about", "GC", func(text string) (string, error) { return strings.TrimSpace(text), nil }},
}

// settingIDs has the property of each item that is a key of a [game.Setup]. Only Go has them.
var settingIDs = map[string]string{"rules": "RU", "komi": "KM"}

var (
	errRank       = userError("error.rank", `a rank is like "12k", "3d" or "9p", or is a title`)
	errDate       = userError("error.date", `a date is like "2024-05-31", "2024-05" or "2024-05-30,31"`)
	errResult     = userError("error.result", `a result is like "B+R", "W+2.5", "B+", "0" or "Void"`)
	errDecided    = userError("error.decided", "the moves decide this game, and its result is theirs")
	errPlayedHere = userError("error.playedHere", "a game that was played here keeps a winner, or is a draw")
)

// setting returns the rules or the komi that a record is played by, or "" if its game has none.
func setting(r *record.Record, key string) string {
	value, has := r.Facts()[key]
	if !has {
		return ""
	}
	return fmt.Sprint(value)
}

// GameInfo returns the items of the game information of a node's record, as the command "info" takes them.
func (og *Game) GameInfo(node int) (map[string]string, error) {
	og.mu.Lock()
	defer og.mu.Unlock()
	if err := og.openNode(node); err != nil {
		return nil, err
	}
	r := og.tree.record
	items := map[string]string{}
	for _, item := range infoItems {
		items[item.key], _ = r.NodeWith(item.id).Get(item.id)
	}
	info := r.Info()
	items["event"] = info.Event
	items["date"] = info.Date
	items["result"] = cmp.Or(record.FormatResult(record.ParseResult(r.ResultText())), r.ResultText())
	for key := range settingIDs {
		if value := setting(r, key); value != "" {
			items[key] = value
		}
	}
	return items, nil
}

func (og *Game) rename(node int, c Command) (int, error) {
	side, err := c.sideOr(game.Black)
	if err != nil {
		return 0, err
	}
	key := [...]string{"black", "white"}[side]
	return og.editInfo(node, Command{Info: map[string]string{key: c.Text}})
}

// editInfo changes some items of the game information, or none if one is at fault.
func (og *Game) editInfo(node int, c Command) (int, error) {
	r := og.tree.record
	settings := game.Setup{}
	for key := range settingIDs {
		if value := setting(r, key); value != "" {
			settings[key] = value
		}
	}

	for _, key := range slices.Sorted(maps.Keys(c.Info)) {
		isSetting := settings[key] != ""
		if og.play.live() && (isSetting || key == "result") {
			return 0, errNotNow
		}
		if key == "komi" && isSetting {
			settings[key] = cmp.Or(oneLine(c.Info[key]), "0") // rather than a new game's
		} else if isSetting {
			settings[key] = c.Info[key]
		} else if err := og.setInfoItem(key, c.Info[key]); err != nil {
			return 0, err
		}
	}
	isTyped := func(key string) bool {
		_, typed := c.Info[key]
		return typed
	}
	if len(settings) == 0 || !slices.ContainsFunc([]string{"rules", "komi", "result", "date"}, isTyped) {
		return node, nil
	}
	return node, og.tree.writeSettings(settings, c.Info)
}

func (og *Game) setInfoItem(key, typed string) error {
	i := slices.IndexFunc(infoItems, func(item infoItem) bool { return item.key == key })
	if i < 0 {
		return badCommand("this game's information has no item %.20q", key)
	}
	text, err := infoItems[i].standardize(typed)
	if err == nil && key == "result" {
		err = og.checkResult(text)
	}
	if err != nil {
		return err
	}
	t := og.tree
	t.set(t.id(t.record.NodeWith(infoItems[i].id)), func(n *sgf.Node) { record.SetInfoText(n, infoItems[i].id, text) })
	return nil
}

// checkResult refuses a result that the game itself contradicts.
func (og *Game) checkResult(text string) error {
	stated := record.ParseResult(text)
	if og.play != nil && stated == nil {
		return errPlayedHere
	}
	end := og.tree.record.End()
	_, counted := end.(game.TerritoryScorer)
	decided := end.Outcome()
	if !counted && decided != nil && text != "" && text != record.FormatResult(decided) {
		return errDecided
	}
	return nil
}

// writeSettings makes the record be played by some rules and komi. It writes those that were typed, and
// any that would otherwise change because a reader infers it from the other, or from the result.
func (t *tree) writeSettings(settings game.Setup, typed map[string]string) error {
	r := t.record
	s, err := Start(r.Game, settings)
	if err != nil {
		return withDetail("error.settings", err)
	}
	wanted := record.FromState(r.Game, s)
	write := func(key string) {
		id := settingIDs[key]
		text, _ := wanted.Root.Get(id)
		t.set(t.id(r.NodeWith(id)), func(n *sgf.Node) { n.Set(id, text) })
	}

	keys := []string{"komi", "rules"} // the rules are inferred from the komi
	for _, key := range keys {
		if _, changed := typed[key]; changed {
			write(key)
		}
	}
	for _, key := range keys {
		reread := *r
		if err := reread.Reload(); err != nil {
			return err
		}
		if setting(&reread, key) != setting(wanted, key) {
			write(key)
		}
	}
	return nil
}

func standardName(text string) (string, error) { return truncate(oneLine(text)), nil }

var rankPattern = regexp.MustCompile(`^(-?\d+)\s*(k|kyu|级|級|급|d|dan|段|단|p|pro)([?*]?)$`)

// The lowest rank of a pupil, and the highest of a master.
const (
	maxKyu = 50
	maxDan = 10
)

// standardRank lets a title or a rating be.
func standardRank(text string) (string, error) {
	m := rankPattern.FindStringSubmatch(strings.ToLower(width.Fold.String(oneLine(text))))
	if m == nil {
		return standardName(text)
	}
	unit := "d"
	highest := maxDan
	switch m[2] {
	case "k", "kyu", "级", "級", "급":
		unit = "k"
		highest = maxKyu
	case "p", "pro":
		unit = "p"
	}
	number, err := strconv.Atoi(m[1])
	if err != nil || number < 1 || number > highest {
		return "", errRank
	}
	return fmt.Sprint(number, unit, m[3]), nil
}

var dateSeparators = strings.NewReplacer(
	"/", "-", ".", "-", " ", "", "、", ",", "年", "-", "月", "-", "日", "", "년", "-", "월", "-", "일", "")

// standardDate reads a year, a month or a day, or a list of them in which each may leave out what it
// shares with the one before, as SGF has it.
func standardDate(text string) (string, error) {
	text = dateSeparators.Replace(width.Fold.String(oneLine(text)))
	if text == "" {
		return "", nil
	}
	var written, before []string
	for item := range strings.SplitSeq(text, ",") {
		parts := strings.Split(strings.TrimSuffix(item, "-"), "-")
		for i, part := range parts {
			if len(part) == 1 {
				parts[i] = "0" + part
			}
		}
		whole := parts
		if len(parts[0]) == 2 && len(parts) < len(before) {
			whole = slices.Concat(before[:len(before)-len(parts)], parts)
		}
		date := strings.Join(whole, "-")
		layout := time.DateOnly[:min(len(date), len(time.DateOnly))]
		_, err := time.Parse(layout, date)
		if err != nil || len(whole[0]) != len("2006") || strings.HasSuffix(date, "-") {
			return "", errDate
		}
		written = append(written, strings.Join(parts, "-"))
		before = whole
	}
	return truncate(strings.Join(written, ",")), nil
}

var resultPattern = regexp.MustCompile(`^(|0|Void|[BW]\+([RTF]?|[1-9]\d{0,3}(\.\d\d?)?|0\.([1-9]\d?|0[1-9])))$`)

func standardResult(text string) (string, error) {
	text = width.Fold.String(oneLine(text))
	if !resultPattern.MatchString(text) {
		return "", errResult
	}
	return text, nil
}
