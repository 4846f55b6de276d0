package shogigame

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/kishi/kishi/kifu"
	"github.com/kishi/kishi/sgf"
)

// infoField pairs a game-info property of SGF with the KIF headers that say the same.
type infoField struct {
	id    string
	names []string // the first is the usual one
	// toSGF and toKIF are nil where the two spell the value alike. toSGF returns
	// "" for a value that the property cannot hold.
	toSGF, toKIF func(string) string
}

var infoFields = []infoField{
	{id: "DT", names: []string{"開始日時", "対局日"}, toSGF: dateToSGF, toKIF: dateToKIF},
	{id: "EV", names: []string{"棋戦"}},
	{id: "GN", names: []string{"表題"}},
	{id: "PC", names: []string{"場所"}},
	{id: "TM", names: []string{"持ち時間"}, toSGF: timeToSGF, toKIF: timeToKIF},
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

// claim returns the field that a header states, unless an earlier header has stated it.
func claim(claimed map[string]bool, name string) (infoField, bool) {
	at := slices.IndexFunc(infoFields, func(f infoField) bool { return slices.Contains(f.names, name) })
	if at < 0 || claimed[infoFields[at].id] {
		return infoField{}, false
	}
	claimed[infoFields[at].id] = true
	return infoFields[at], true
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
	for _, f := range infoFields {
		if value, _ := root.Get(f.id); value != "" && !claimed[f.id] {
			headers = append(headers, kifu.Header{Name: f.names[0], Value: translate(f.toKIF, value)})
		}
	}
	return headers
}
