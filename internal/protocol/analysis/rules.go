package analysis

import (
	"encoding/json"
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/game/katarules"
)

const (
	rulesMessage = `Must specify rules string, such as "chinese" or "tromp-taylor", ` +
		"or a JSON object with detailed rules parameters."
	komiMessage = "Must be a integer or half-integer from -400.0 to 400.0"
	maxKomi     = 400
)

// readRules gives a setup of Go its rules and komi.
func readRules(f *fields, setup game.Setup) {
	text := "chinese"
	if f.has("rules") && f.object["rules"][0] == '{' {
		text = string(f.object["rules"])
		f.used["rules"] = true
	} else {
		f.read("rules", &text, rulesMessage)
	}
	description, komi := cutKomi(text)
	rules, err := katarules.Parse(description)
	if err != nil {
		f.fail("rules", "Could not parse rules: %.200s", text)
	}

	var bonus string
	if f.read("whiteHandicapBonus", &bonus, "Must be a string") {
		rules, err = rules.With("whiteHandicapBonus", bonus)
		if err != nil {
			f.fail("whiteHandicapBonus", "%v", err)
		}
	}

	if komi == nil {
		komi = new(usualKomi(description, rules))
	}
	f.read("komi", komi, komiMessage)
	if math.Abs(*komi) > maxKomi || math.Mod(*komi, 0.5) != 0 {
		f.fail("komi", komiMessage)
	}
	setup["rules"] = rules.String()
	setup["komi"] = strconv.FormatFloat(*komi, 'f', -1, 64)
}

var compactKomi = regexp.MustCompile(`komi\s*(-?\d+(?:\.\d+)?)`)

// cutKomi takes any komi out of rules in JSON or in the compact form.
func cutKomi(rules string) (rest string, komi *float64) {
	if m := compactKomi.FindStringSubmatch(rules); m != nil {
		points, _ := strconv.ParseFloat(m[1], 64) // one that is too large is refused later
		return strings.Replace(rules, m[0], "", 1), &points
	}
	var object map[string]any
	_ = json.Unmarshal([]byte(rules), &object) // other forms leave it empty
	points, hasKomi := object["komi"].(float64)
	if !hasKomi {
		return rules, nil
	}
	delete(object, "komi")
	encoded, _ := json.Marshal(object) // it was JSON
	return string(encoded), &points
}

// usualKomi is KataGo's, with or without a handicap. New Zealand's rules have theirs only by name.
func usualKomi(name string, rules katarules.Rules) float64 {
	switch {
	case rules.Scoring == "TERRITORY":
		return 6.5
	case rules.Button, katarules.SameName(name, "nz"), katarules.SameName(name, "new-zealand"):
		return 7
	}
	return 7.5
}
