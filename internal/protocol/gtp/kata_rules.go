package gtp

import (
	"cmp"
	"errors"
	"strings"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/game/katarules"
)

// kataRules returns the rules of the game in progress. Those that were given in KataGo's
// terms come back as they were given, even in what makes no difference to the game.
func (s *session) kataRules() (katarules.Rules, error) {
	setup := s.firstSegment().Setup()
	if katarules.IsCompact(setup["rules"]) {
		return katarules.Parse(setup["rules"])
	}
	start, err := s.Game.(game.GTPGame).GTPStart(setup)
	if err != nil {
		return katarules.Rules{}, err
	}
	return katarules.Parse(start.KataRules)
}

func (s *session) kataGetRules([]string) (string, error) {
	rules, err := s.kataRules()
	return rules.JSON(), err
}

// kataSetRules gives each name KataGo's meaning, and also takes the game's own names.
func (s *session) kataSetRules(args []string) (string, error) {
	text := strings.Join(args, " ")
	rules, err := katarules.Parse(text)
	if errors.Is(err, katarules.ErrUnknown) {
		return "", s.changeSetting("rules", text)
	}
	if err != nil {
		return "", err
	}
	return "", s.changeSetting("rules", rules.String())
}

func (s *session) kataSetRule(args []string) (string, error) {
	rules, err := s.kataRules()
	if err == nil {
		rules, err = rules.With(args[0], args[1])
	}
	if err != nil {
		return "", err
	}
	return "", s.changeSetting("rules", rules.String())
}

// kataRulesCommand tells an outside engine the rules, by KataGo's name if they have one.
func kataRulesCommand(start game.GTPStart) string {
	rules, _ := katarules.Parse(start.KataRules) // the game wrote it
	return "kata-set-rules " + cmp.Or(rules.Name(), rules.JSON())
}
