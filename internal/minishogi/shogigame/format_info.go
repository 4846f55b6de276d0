package shogigame

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/kifu"
	"github.com/kishi/kishi/minishogi"
	"github.com/kishi/kishi/sgf"
)

// fact is something that both SGF and KIF can say of a game.
type fact struct {
	id    string
	names []string // the first is the usual one
	// toSGF and toKIF are nil where the two spell the value alike. toSGF returns
	// "" for a value that the property cannot hold.
	toSGF, toKIF func(string) string
}

var facts = []fact{
	{"DT", []string{"開始日時", "対局日"}, dateToSGF, dateToKIF},
	{id: "EV", names: []string{"棋戦"}},
	{id: "GN", names: []string{"表題"}},
	{id: "PC", names: []string{"場所"}},
	{"TM", []string{"持ち時間"}, timeToSGF, timeToKIF},
	{id: "OT", names: []string{"秒読み"}},
	{id: "ON", names: []string{"戦型"}},
	{id: "SO", names: []string{"出典"}},
	{id: "GC", names: []string{"備考"}},
	{id: "PB", names: []string{"先手", "下手"}},
	{id: "BR", names: []string{"先手段級"}},
	{id: "PW", names: []string{"後手", "上手"}},
	{id: "WR", names: []string{"後手段級"}},
}

var (
	kifDate = regexp.MustCompile(`^(\d{4})[/年.-](\d\d?)[/月.-](\d\d?)`)
	sgfDate = regexp.MustCompile(`^\d{4}-\d\d-\d\d\b`)
	kifTime = regexp.MustCompile(`^各?(?:(\d{1,3})時間)?(?:(\d{1,5})分)?(?:(\d{1,7}(?:\.\d+)?)秒)?`)
)

func dateToSGF(text string) string {
	if m := kifDate.FindStringSubmatch(text); m != nil {
		return fmt.Sprintf("%s-%02s-%02s", m[1], m[2], m[3])
	}
	return ""
}

func dateToKIF(text string) string {
	date := sgfDate.FindString(text)
	return strings.ReplaceAll(date, "-", "/") + text[len(date):]
}

func timeToSGF(text string) string {
	m := kifTime.FindStringSubmatch(text)
	if m[1]+m[2]+m[3] == "" {
		return ""
	}
	var total float64
	for _, part := range m[1:] {
		count, _ := strconv.ParseFloat(part, 64) // 0 for a unit that is left out
		total = total*60 + count
	}
	return strconv.FormatFloat(total, 'f', -1, 64)
}

func timeToKIF(text string) string {
	if whole, err := strconv.Atoi(text); err == nil && whole > 0 && whole%60 == 0 {
		return strconv.Itoa(whole/60) + "分"
	}
	if _, ok := parseSeconds(text); ok {
		return text + "秒"
	}
	return text
}

func translate(with func(string) string, text string) string {
	if with == nil {
		return text
	}
	return with(text)
}

// claim returns the fact that a header states, unless an earlier header has stated it.
func claim(claimed map[string]bool, name string) (fact, bool) {
	at := slices.IndexFunc(facts, func(f fact) bool { return slices.Contains(f.names, name) })
	if at < 0 || claimed[facts[at].id] {
		return fact{}, false
	}
	claimed[facts[at].id] = true
	return facts[at], true
}

const headerColon = "："

func addHeaders(root *sgf.Node, headers []kifu.Header) {
	var list []string
	claimed := map[string]bool{}
	for _, h := range headers {
		entry := h.Name + headerColon + h.Value
		if f, ok := claim(claimed, h.Name); ok {
			if value := translate(f.toSGF, h.Value); value != "" {
				root.Add(f.id, value)
				if translate(f.toKIF, value) == h.Value {
					entry = h.Name
				}
			}
		}
		list = append(list, entry)
	}
	root.Set(headersID, list...)
}

// headersOf returns the headers that a root was read with, as edits to its standard properties have left them.
func headersOf(root *sgf.Node) (headers []kifu.Header) {
	claimed := map[string]bool{}
	for _, entry := range texts(root, headersID) {
		name, value, spelled := strings.Cut(entry, headerColon)
		if f, ok := claim(claimed, name); ok {
			if now, _ := root.Get(f.id); !spelled || translate(f.toSGF, value) != now {
				if now == "" {
					continue
				}
				value = translate(f.toKIF, now)
			}
		}
		headers = append(headers, kifu.Header{Name: name, Value: value})
	}
	for _, f := range facts {
		if value, _ := root.Get(f.id); value != "" && !claimed[f.id] {
			headers = append(headers, kifu.Header{Name: f.names[0], Value: translate(f.toKIF, value)})
		}
	}
	return headers
}

// resultText returns a result as RE has it.
func resultText(r kifu.Result) string {
	switch {
	case r.Reason == "":
		return ""
	case r.Draw:
		return "0"
	}
	letters := map[string]string{"resignation": "R", "time": "T", "illegal move": "F", "default": "F"}
	return game.MoveID(game.Side(r.Winner)) + "+" + letters[r.Reason]
}

// closingFor returns the closing word that says what RE does, or nil.
func closingFor(result string, toMove minishogi.Color) *kifu.Node {
	result = strings.ToUpper(result)
	side, manner, won := strings.Cut(result, "+")
	switch {
	case result == "0" || result == "DRAW":
		return &kifu.Node{Ending: kifu.Draw}
	case result == "VOID":
		return &kifu.Node{Ending: kifu.Interrupted}
	case !won || side != "B" && side != "W":
		return nil
	}
	winnerToMove := side == game.MoveID(game.Side(toMove))
	switch {
	case strings.HasPrefix(manner, "T"):
		return &kifu.Node{Ending: kifu.Timeout, OutOfTurn: winnerToMove}
	case strings.HasPrefix(manner, "F") && winnerToMove:
		return &kifu.Node{Ending: kifu.FoulWin}
	case strings.HasPrefix(manner, "F"):
		return &kifu.Node{Ending: kifu.FoulLoss}
	}
	// KIF has no word for a win without a reason, and its readers expect this one.
	return &kifu.Node{Ending: kifu.Resignation, OutOfTurn: winnerToMove}
}

// settle makes the main line's closing word agree with the moves, where they
// decide the game, and otherwise with RE. What the word does not say of RE goes in a note.
func settle(r *kifu.Record, result string, format kifu.Format) {
	// A move list has no notes, and no place for a word that only repeats what its moves say.
	spell := format != kifu.USI && format != kifu.SFEN
	last, toMove := &r.Root, r.Start.ToMove()
	var old *kifu.Node
	for n := range r.MainLine() {
		if n.Ending != "" {
			old = n
		} else if last = n; !n.OutOfTurn {
			toMove = toMove.Other()
		}
	}
	var word *kifu.Node
	switch now := r.Result(); {
	case old == nil && now.Reason != "" && !spell, old != nil && (result == "" || result == resultText(now)):
	case old == nil && now.Reason == "repetition":
		word = &kifu.Node{Ending: kifu.Repetition}
	case old == nil && now.Reason == "perpetual check":
		word = closingFor(resultText(now)+"F", toMove)
	case old == nil && now.Reason != "":
		word = &kifu.Node{Ending: kifu.Mate}
	default:
		word = closingFor(result, toMove)
	}
	if word != nil && old != nil {
		old.Ending, old.OutOfTurn, old.Summary = word.Ending, word.OutOfTurn, ""
	} else if word != nil {
		last.Children = []*kifu.Node{word}
	}
	// CSA can tell an ending out of turn only as a foul.
	blurred := format == kifu.CSA && cmp.Or(word, old, new(kifu.Node)).OutOfTurn
	if now := resultText(r.Result()); result != "" && (result != now || blurred) && spell {
		r.Root.Notes = append(r.Root.Notes, noteOf(sgf.Property{ID: "RE", Values: []sgf.Value{sgf.Text(result)}}))
	}
}
