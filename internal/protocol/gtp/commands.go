package gtp

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/system/job"
)

// handler is a command. Run returns the text of a success, or the error that follows "?".
type handler struct {
	minArgs, maxArgs int
	run              func(args []string) (string, error)
}

const unlimited = -1

// cleanupCommand is a genmove that does not pass while dead stones remain.
const cleanupCommand = "kgs-genmove_cleanup"

// leelaVersion is the release of Leela Zero whose analysis commands are spoken. Lizzie
// takes any engine but KataGo for Leela Zero, and objects to a version before 0.15.
const leelaVersion = "0.17"

func constant(answer string) handler {
	return handler{run: func([]string) (string, error) { return answer, nil }}
}

// commandTable lists the commands that make sense for the session's game.
func (s *session) commandTable() map[string]handler {
	table := map[string]handler{
		"protocol_version": constant("2"),
		"name":             constant(cmp.Or(s.Name, "Kishi")),
		"version":          constant(s.Version),
		"known_command":    {1, 1, s.knownCommand},
		"list_commands":    {0, 0, s.listCommands},
		"quit":             {0, 0, s.quitCommand},
		"cputime":          {0, 0, cpuTime},

		"boardsize":      {1, 2, s.boardSize},
		"clear_board":    {0, 0, s.clearBoard},
		"komi":           {1, 1, s.komi},
		"play":           {2, 2, s.play},
		"undo":           {0, 0, s.undo},
		"showboard":      {0, 0, s.showBoard},
		"gogui-setup":    {0, unlimited, s.setUpStones},
		"kishi-position": {1, unlimited, s.setPosition},
		"final_score":    {0, 0, s.finalScore},
		"loadsgf":        {1, unlimited, s.loadSGF},
		"printsgf":       {0, unlimited, s.printSGF},

		"gg-undo":                {0, 1, s.undo},
		"gogui-play_sequence":    {0, unlimited, s.playSequence},
		"gogui-setup_player":     {1, 1, s.setUpPlayer},
		"gogui-analyze_commands": {0, 0, s.analyzeCommands},
		"kishi-candidates":       {0, 0, s.drawCandidates},

		"time_settings":           {3, 3, s.clocks.timeSettings},
		"kgs-time_settings":       {1, 4, s.clocks.kgsTimeSettings},
		"kata-time_settings":      {1, 5, s.clocks.kgsTimeSettings},
		"kata-list_time_settings": constant("none absolute byoyomi canadian fischer fischer-capped"),
		"kishi-limits":            {3, 3, s.setLimits},
		"time_left":               {3, 3, s.clocks.timeLeft},

		"genmove":            s.genmoveHandler(request{}),
		"reg_genmove":        s.genmoveHandler(request{suggest: true}),
		"lz-analyze":         s.analyzeHandler(request{}, s.analyze),
		"lz-genmove_analyze": s.analyzeHandler(request{}, s.genmoveAnalyze),
		// These two do their work by arriving during a search.
		"stop":            constant(""),
		"gogui-interrupt": constant(""),
	}
	if _, ok := s.state.(game.TerritoryScorer); ok {
		table["final_status_list"] = handler{1, 1, s.finalStatusList}
		table[cleanupCommand] = s.genmoveHandler(request{cleanup: true})
		table["kata-analyze"] = s.analyzeHandler(request{kata: true}, s.analyze)
		table["kata-genmove_analyze"] = s.analyzeHandler(request{kata: true}, s.genmoveAnalyze)
		table["kishi-ownership"] = handler{0, 0, s.drawOwnership}
		table["version"] = constant(fmt.Sprintf("%s (Kishi %s)", leelaVersion, s.Version))
	}
	if s.FullVersion != "" {
		table["version"] = constant(s.FullVersion)
	}
	if s.hasOption("rules") {
		table["kgs-rules"] = handler{1, 1, s.kgsRules}
		table["kata-get-rules"] = handler{0, 0, s.kataGetRules}
		table["kata-set-rules"] = handler{1, unlimited, s.kataSetRules}
		table["kata-set-rule"] = handler{2, 2, s.kataSetRule}
	}
	if s.hasOption("komi") {
		table["get_komi"] = handler{0, 0, s.getKomi}
	}
	if _, ok := s.Engine.(game.StaticEvaluator); ok {
		table["kata-raw-nn"] = handler{1, 1, s.kataRawNN}
	}
	if _, err := s.Game.Start(game.Setup{"size": "5x4"}); err == nil {
		table["rectangular_boardsize"] = handler{2, 2, s.boardSize}
	}
	if s.hasHandicaps() {
		table["set_position"] = handler{0, unlimited, s.setStones}
		table["fixed_handicap"] = handler{1, 1, s.fixedHandicap}
		table["place_free_handicap"] = handler{1, 1, s.placeFreeHandicap}
		table["set_free_handicap"] = handler{0, unlimited, s.setFreeHandicap}
	}
	return table
}

// hasOption reports whether the game's setup has a key.
func (s *session) hasOption(key string) bool {
	return slices.ContainsFunc(s.Game.Info().Options, func(o game.Option) bool { return o.Key == key })
}

func (s *session) knows(command string) bool {
	_, ok := s.commands[command]
	return ok
}

func (s *session) knownCommand(args []string) (string, error) {
	return strconv.FormatBool(s.knows(args[0])), nil
}

func (s *session) listCommands([]string) (string, error) {
	return strings.Join(slices.Sorted(maps.Keys(s.commands)), "\n"), nil
}

func (s *session) quitCommand([]string) (string, error) {
	s.quit = true
	return "", nil
}

func cpuTime([]string) (string, error) { return fmt.Sprintf("%.3f", job.CPUTime().Seconds()), nil }
