// Package katarules reads and writes rules of Go in KataGo's terms, which other programs
// have taken up: a name, a JSON object, or the compact form of its game records, such as
// "koSIMPLEscoreAREAtaxNONEsui0".
//
// Start at [Parse]. The names and defaults are those of KataGo 1.16.
package katarules

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
)

// Rules has its fields in the order in which KataGo writes JSON.
type Rules struct {
	// FriendlyPass lets a player pass while dead stones are on the board.
	FriendlyPass bool   `json:"friendlyPassOk"`
	Button       bool   `json:"hasButton"`
	Ko           string `json:"ko"`
	Scoring      string `json:"scoring"`
	Suicide      bool   `json:"suicide"`
	Tax          string `json:"tax"`
	Bonus        string `json:"whiteHandicapBonus"`
}

// The values of the fields that are text.
var (
	Kos      = []string{"SIMPLE", "POSITIONAL", "SITUATIONAL"}
	Scorings = []string{"AREA", "TERRITORY"}
	Taxes    = []string{"NONE", "SEKI", "ALL"}
	Bonuses  = []string{"0", "N", "N-1"}
)

// trompTaylor supplies whatever a description leaves out.
var trompTaylor = Rules{Ko: "POSITIONAL", Scoring: "AREA", Suicide: true, Tax: "NONE", Bonus: "0"}

// named has KataGo's rule sets. The columns are the fields of [Rules]: friendly pass,
// button, ko, scoring, suicide, tax and White's handicap bonus.
var named = []struct {
	names []string // the usual one first
	Rules
}{
	{[]string{"japanese", "korean"}, Rules{false, false, "SIMPLE", "TERRITORY", false, "SEKI", "0"}},
	{[]string{"chinese"}, Rules{true, false, "SIMPLE", "AREA", false, "NONE", "N"}},
	{[]string{"chinese-kgs", "chinese-ogs"}, Rules{true, false, "POSITIONAL", "AREA", false, "NONE", "N"}},
	{[]string{"stone-scoring", "ancient-area"}, Rules{true, false, "SIMPLE", "AREA", false, "ALL", "0"}},
	{[]string{"ancient-territory"}, Rules{false, false, "SIMPLE", "TERRITORY", false, "ALL", "0"}},
	{[]string{"aga-button"}, Rules{true, true, "SITUATIONAL", "AREA", false, "NONE", "N-1"}},
	{[]string{"aga", "bga", "french"}, Rules{true, false, "SITUATIONAL", "AREA", false, "NONE", "N-1"}},
	{[]string{"new-zealand", "nz"}, Rules{true, false, "SITUATIONAL", "AREA", true, "NONE", "0"}},
	{[]string{"tromp-taylor"}, trompTaylor},
	{[]string{"ing", "goe"}, Rules{true, false, "POSITIONAL", "AREA", true, "NONE", "0"}},
}

// ErrUnknown says that a text is neither a known name nor a description.
var ErrUnknown = errors.New("unknown rules")

var separators = strings.NewReplacer("-", "", "_", "", " ", "")

// SameName reports whether two names differ only in case and in what parts their words.
func SameName(a, b string) bool {
	return strings.EqualFold(separators.Replace(a), separators.Replace(b))
}

// Parse reads rules in any of the three forms. None may give a komi.
func Parse(text string) (Rules, error) {
	text = strings.TrimSpace(text)
	for _, set := range named {
		if slices.ContainsFunc(set.names, func(name string) bool { return SameName(name, text) }) {
			return set.Rules, nil
		}
	}

	r := trompTaylor
	r.Tax = "" // its default depends on the scoring
	read := r.readCompact
	if strings.HasPrefix(text, "{") {
		read = r.readJSON
	}
	if err := read(text); err != nil {
		return Rules{}, err
	}
	switch {
	case r.Tax != "":
	case r.Scoring == "TERRITORY":
		r.Tax = "SEKI"
	default:
		r.Tax = "NONE"
	}
	return r, r.check()
}

func (r Rules) check() error {
	if r.Button && r.Scoring != "AREA" {
		return errors.New("a button needs area scoring")
	}
	return nil
}

// With returns the rules with one changed, as by kata-set-rule.
func (r Rules) With(key, value string) (Rules, error) {
	var typed any = strings.ToUpper(value)
	if typed == "TRUE" || typed == "FALSE" {
		typed = typed == "TRUE"
	}
	if err := r.set(key, typed); err != nil {
		return Rules{}, err
	}
	return r, r.check()
}

// set gives a string or a bool to the field that has a key of the JSON form.
func (r *Rules) set(key string, value any) error {
	switch key {
	case "ko":
		return assign(&r.Ko, key, value, Kos...)
	case "scoring", "score":
		return assign(&r.Scoring, key, value, Scorings...)
	case "tax":
		return assign(&r.Tax, key, value, Taxes...)
	case "whiteHandicapBonus":
		return assign(&r.Bonus, key, value, Bonuses...)
	case "suicide":
		return assign(&r.Suicide, key, value, true, false)
	case "hasButton":
		return assign(&r.Button, key, value, true, false)
	case "friendlyPassOk":
		return assign(&r.FriendlyPass, key, value, true, false)
	}
	return fmt.Errorf("%w: there is no rule %.40q", ErrUnknown, key)
}

func assign[T comparable](field *T, key string, value any, choices ...T) error {
	typed, ok := value.(T)
	if !ok || !slices.Contains(choices, typed) {
		return fmt.Errorf("%w: %s must be one of %v", ErrUnknown, key, choices)
	}
	*field = typed
	return nil
}

func (r *Rules) readJSON(text string) error {
	var fields map[string]any
	if err := json.Unmarshal([]byte(text), &fields); err != nil {
		return fmt.Errorf("%w: %w", ErrUnknown, err)
	}
	for _, key := range slices.Sorted(maps.Keys(fields)) {
		if err := r.set(key, fields[key]); err != nil {
			return err
		}
	}
	return nil
}

// A part of the compact form is a key with a text, or a key with a 0 or a 1.
const (
	compactText   = `(ko|scoring|score|tax|whb)\s*([A-Z]+(?:-1)?|0)`
	compactSwitch = `(sui|button|fpok)\s*([01])`
)

var (
	compactPart = regexp.MustCompile(`^(?:` + compactText + `|` + compactSwitch + `)\s*`)
	compactKeys = map[string]string{
		"ko": "ko", "scoring": "scoring", "score": "scoring", "tax": "tax", "whb": "whiteHandicapBonus",
		"sui": "suicide", "button": "hasButton", "fpok": "friendlyPassOk",
	}
)

// IsCompact reports whether a text begins as the compact form does.
func IsCompact(text string) bool { return compactPart.MatchString(text) }

func (r *Rules) readCompact(text string) error {
	for rest := text; ; {
		m := compactPart.FindStringSubmatch(rest)
		if m == nil {
			return fmt.Errorf("%w %.40q", ErrUnknown, text)
		}
		var value any = m[2]
		if m[3] != "" {
			value = m[4] == "1"
		}
		if err := r.set(compactKeys[m[1]+m[3]], value); err != nil {
			return err
		}
		rest = rest[len(m[0]):]
		if rest == "" {
			return nil
		}
	}
}

// String returns the compact form. Unlike KataGo's it always says whether passing is friendly.
func (r Rules) String() string {
	text := "ko" + r.Ko + "score" + r.Scoring + "tax" + r.Tax + "sui" + digit(r.Suicide)
	if r.Button {
		text += "button1"
	}
	if r.Bonus != "0" {
		text += "whb" + r.Bonus
	}
	return text + "fpok" + digit(r.FriendlyPass)
}

func digit(on bool) string {
	if on {
		return "1"
	}
	return "0"
}

// JSON returns the answer to kata-get-rules.
func (r Rules) JSON() string {
	text, _ := json.Marshal(r) // it has only strings and bools
	return string(text)
}

// Name returns KataGo's name for the rules, or "" if it has none.
func (r Rules) Name() string {
	for _, set := range named {
		if set.Rules == r {
			return set.names[0]
		}
	}
	return ""
}
