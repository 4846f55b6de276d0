package library

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"golang.org/x/text/width"

	"github.com/kishi/kishi/internal/system/store"
)

// Filter picks games by their facts. A name or an event may be given in part, and is
// compared without its case, accents, spaces and hyphens, and with any of its words first.
type Filter struct {
	IDs     []int64  `json:"ids"`
	Game    string   `json:"game"`
	Size    string   `json:"size"`
	Players []string `json:"players"` // one or both, in either colour
	Black   string   `json:"black"`
	White   string   `json:"white"`
	Event   string   `json:"event"`
	// From and To are the first and last dates: a year, a month or a day.
	From   string `json:"from"`
	To     string `json:"to"`
	Winner string `json:"winner"` // black, white, draw or unknown
}

var winners = map[string]int{
	"black": 0, "b": 0, "sente": 0,
	"white": 1, "w": 1, "gote": 1,
	"draw":    store.Drawn,
	"unknown": store.NoResult,
}

// Narrow reports whether the filter asks for more than a kind of game.
func (f Filter) Narrow() bool {
	names := strings.Join(f.Players, "") + f.Black + f.White + f.Event
	return f.IDs != nil || !store.Blank(names) || cmp.Or(f.Size, f.From, f.To, f.Winner) != ""
}

func (f Filter) selection() (s store.Selection, err error) {
	s = store.Selection{IDs: f.IDs, Game: f.Game, Black: f.Black, White: f.White, Event: f.Event}
	if copy(s.Players[:], f.Players) < len(f.Players) {
		return s, errors.New("a filter can have at most two players")
	}
	if f.Size != "" {
		board, err := ParseBoard(f.Size)
		s.Board = board.String()
		if err != nil {
			return s, err
		}
	}
	if winner, ok := winners[strings.ToLower(f.Winner)]; ok {
		s.Winner = &winner
	} else if f.Winner != "" {
		return s, fmt.Errorf("a winner is black, white, draw or unknown, not %.20q", f.Winner)
	}
	for _, text := range []string{f.From, f.To} {
		if text != "" && !isDate(text) {
			return s, fmt.Errorf("%.20q is not a date such as 2016, 2016-03 or 2016-03-09", text)
		}
	}
	s.FirstDay = Day(f.From)
	s.LastDay = Day(f.To)
	// The last year or month counts in full.
	if s.LastDay > 0 && s.LastDay%10000 == 0 {
		s.LastDay += 9999
	} else if s.LastDay > 0 && s.LastDay%100 == 0 {
		s.LastDay += 99
	}
	return s, nil
}

// date is a year that may go on to a month and a day, as in "1934-03-07,08", "2018年2月2日" or "20161229".
var date = regexp.MustCompile(`(?:^|\D)([12]\d{3})(?:(\d\d)(\d\d)|[-/.年년] ?(\d\d?)(?:[-/.月월] ?(\d\d?))?)?(?:\D|$)`)

// isDate reports whether [Day] understands all of a text, where it would take "03/09/2016"
// or "2016-13" for the bare year.
func isDate(text string) bool {
	day := Day(text)
	isSeparator := func(r rune) bool { return strings.ContainsRune("-/. 年月日년월일", r) }
	parts := strings.FieldsFunc(width.Fold.String(text), isSeparator)
	if strings.Trim(strings.Join(parts, ""), "0123456789") != "" || day == 0 {
		return false
	}
	if len(parts) == 1 && len(parts[0]) == len("20160309") {
		return day%100 > 0
	}
	return len(parts) == 1+boolToInt(day%10000 > 0)+boolToInt(day%100 > 0)
}

// Day returns the first date of a text as in 19340307, with zeros for what it does not give.
func Day(text string) int {
	m := date.FindStringSubmatch(width.Fold.String(text))
	if m == nil {
		return 0
	}
	number := func(digits string) int {
		n, _ := strconv.Atoi(digits) // none is 0
		return n
	}
	month := number(m[2] + m[4])
	day := number(m[3] + m[5])
	if month < 1 || month > 12 {
		month, day = 0, 0
	} else if day > 31 {
		day = 0
	}
	return number(m[1])*10000 + month*100 + day
}
