package analysis

import (
	"encoding/json"
	"strings"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/protocol/kataconfig"
)

// Settings is what a configuration says of every query, and a query may override.
type Settings struct {
	game.AnalysisOptions
	// perspective is the side that values are reported for, and advantaged the one that has
	// any PlayoutDoublingAdvantage. Nobody is the side to move.
	perspective, advantaged game.Side
	randomSymmetry          bool
	forcedSymmetry          int
	warnUnusedFields        bool
}

// defaultSettings has KataGo's defaults.
var defaultSettings = Settings{
	AnalysisOptions: game.AnalysisOptions{
		PVLength:             1 + 15,
		WideRootNoise:        0.04,
		RootSymmetryPruning:  true,
		IgnorePreRootHistory: true,
	},
	perspective:      game.Nobody,
	advantaged:       game.Nobody,
	randomSymmetry:   true,
	forcedSymmetry:   -1,
	warnUnusedFields: true,
}

// ReadSettings reads the keys of a configuration that bear on queries, and passes over the rest.
func ReadSettings(c kataconfig.Config) (Settings, error) {
	s := defaultSettings
	values := c.Values()
	s.read(values)
	return s, values.Err()
}

// KataGo's bounds.
const (
	maxPVLength                    = 1000
	minTemperature, maxTemperature = 0.01, 100.0
	maxFPUReduction                = 2.0
	symmetries                     = 8
)

func (s *Settings) read(v *kataconfig.Values) {
	v.Limits(&s.MaxVisits, &s.MaxTime)
	v.SearchThreads(&s.Threads)
	v.Side("reportAnalysisWinratesAs", &s.perspective)
	v.Bool("warnUnusedFields", &s.warnUnusedFields)
	if v.Int("analysisPVLen", &s.PVLength, 1, maxPVLength) {
		s.PVLength++ // for the move itself
	}

	optional := func(key string, to **float64, most float64) {
		var x float64
		if v.Number(key, &x, 0, most) {
			*to = &x
		}
	}
	optional("cpuctExploration", &s.CPUCTExploration, 10)
	optional("fpuReductionMax", &s.FPUReduction, maxFPUReduction)
	optional("rootFpuReductionMax", &s.RootFPUReduction, maxFPUReduction)
	v.Number("rootPolicyTemperature", &s.RootPolicyTemperature, minTemperature, maxTemperature)
	v.Number("wideRootNoise", &s.WideRootNoise, 0, 5)
	v.Bool("rootSymmetryPruning", &s.RootSymmetryPruning)

	v.Bool("ignorePreRootHistory", &s.IgnorePreRootHistory)
	v.Number("playoutDoublingAdvantage", &s.PlayoutDoublingAdvantage, -3, 3)
	v.Side("playoutDoublingAdvantagePla", &s.advantaged)
	v.Int("rootNumSymmetriesToSample", &s.RootSymmetries, 1, symmetries)
	v.Text("humanSLProfile", &s.HumanProfile)
	v.Bool("nnRandomize", &s.randomSymmetry)
	v.Int("nnForcedSymmetry", &s.forcedSymmetry, 0, symmetries-1)
}

// override applies a query's overrideSettings, and then the fields that stand for settings.
func (s *Settings) override(f *fields) {
	var object map[string]json.RawMessage
	if f.read("overrideSettings", &object, "Must be an object") {
		s.readOverrides(f, object)
	}

	var x float64
	number(f, "maxVisits", &s.MaxVisits, 1, kataconfig.MaxVisits)
	if number(f, "maxTime", &x, 0, kataconfig.MaxSeconds) {
		s.MaxTime = kataconfig.Seconds(x)
	}
	if number(f, "analysisPVLen", &s.PVLength, 1, maxPVLength) {
		s.PVLength++
	}
	if number(f, "rootFpuReductionMax", &x, 0, maxFPUReduction) {
		s.RootFPUReduction = new(x)
	}
	number(f, "rootPolicyTemperature", &s.RootPolicyTemperature, minTemperature, maxTemperature)

	const soonest, latest = 0.001, 1e6
	if number(f, "reportDuringSearchEvery", &x, soonest, latest) {
		s.ReportInterval = kataconfig.Seconds(x)
		s.FirstReport = s.ReportInterval
	}
	if number(f, "firstReportDuringSearchAfter", &x, soonest, latest) {
		s.FirstReport = kataconfig.Seconds(x)
	}
	if s.ReportInterval == 0 {
		s.ReportInterval = kataconfig.Seconds(latest)
	}
}

func (s *Settings) readOverrides(f *fields, object map[string]json.RawMessage) {
	config := kataconfig.Config{}
	for key, value := range object {
		text := string(value)
		_ = json.Unmarshal(value, &text) // anything but a string stays as it is written
		config[key] = text
	}
	// To turn off what Kishi lacks asks for nothing.
	for _, key := range []string{"antiMirror", "useUncertainty", "useNoisePruning"} {
		if config[key] == "false" {
			delete(config, key)
		}
	}

	if profile, given := config["humanSLProfile"]; given && profile == "" {
		s.HumanProfile = ""
	}

	values := config.Values()
	s.read(values)
	if err := values.Err(); err != nil {
		f.fail("overrideSettings", "Could not set settings: %v", err)
	}
	if unknown := values.Unread(); len(unknown) > 0 {
		f.warn("overrideSettings", "Unknown config params: %.500s", strings.Join(unknown, ","))
	}
}

// defaultVisits bounds an analysis that has been given no limit, as KataGo's example configuration does.
const defaultVisits = 500

// options returns the settings for a search by a [game.Analyzer].
func (s *Settings) options(toMove game.Side) game.AnalysisOptions {
	o := s.AnalysisOptions
	if o.MaxVisits == 0 && o.MaxTime == 0 {
		o.MaxVisits = defaultVisits
	}
	if s.advantaged == toMove.Other() {
		o.PlayoutDoublingAdvantage *= -1
	}
	if s.forcedSymmetry >= 0 || !s.randomSymmetry {
		o.Symmetry = new(max(s.forcedSymmetry, 0))
	}
	return o
}
