package gtp

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/kishi/kishi/internal/game"
)

// playSequence is gogui-play_sequence. It is lenient, since GoGui sends it only to move about in a record.
func (s *session) playSequence(args []string) (string, error) { return "", s.playAll(args, true) }

// analyzeMenu is what GoGui offers its user, each as "type/label/command".
var analyzeMenu = []string{
	"gfx/Best Moves/kishi-candidates",
	"dboard/Ownership/kishi-ownership",
	"varc/Suggest a Move/reg_genmove %c",
	"string/Final Score/final_score",
	"plist/Dead Stones/final_status_list dead",
	"plist/Stones in Seki/final_status_list seki",
	"string/Show Board/showboard",
	"string/CPU Time/cputime",
}

func (s *session) analyzeCommands([]string) (string, error) {
	var menu []string
	for _, entry := range analyzeMenu {
		command := entry[strings.LastIndex(entry, "/")+1:]
		if s.knows(words(command)[0]) {
			menu = append(menu, entry)
		}
	}
	return strings.Join(menu, "\n"), nil
}

// searchOffClock searches as for a move, but off the clock.
func (s *session) searchOffClock(r request) (game.Analysis, error) {
	r.side = s.state.ToMove()
	r.lines = defaultLines
	limits := s.moveLimits(r.side)
	limits.Clock = nil
	return s.search(r, limits.OrDefault())
}

// drawCandidates labels the best moves with their chances, in GoGui's graphics commands.
func (s *session) drawCandidates([]string) (string, error) {
	a, err := s.searchOffClock(request{})
	if err != nil {
		return "", err
	}
	labels := "LABEL"
	for _, c := range a.Candidates {
		if c.Move != game.Pass {
			labels += fmt.Sprintf(" %s %.0f", vertex(c.Move), 100*c.Winrate)
		}
	}
	best := a.Candidates[0]
	return fmt.Sprintf("%s\nTEXT %.0f%%:%s", labels, 100*best.Winrate, vertices(best.PV)), nil
}

// drawOwnership answers with a board of numbers, from 1 for Black to -1 for White.
func (s *session) drawOwnership([]string) (string, error) {
	a, err := s.searchOffClock(request{ownership: true})
	if err != nil {
		return "", err
	}
	if len(a.Ownership) == 0 {
		return "", errors.New("this search does not estimate ownership")
	}
	var b strings.Builder
	for row := range slices.Chunk(a.Ownership, len(s.state.View().Columns)) {
		b.WriteString("\n")
		for _, owner := range row {
			if s.state.ToMove() == game.White {
				owner = -owner
			}
			fmt.Fprintf(&b, "%6.2f", owner)
		}
	}
	return b.String(), nil
}
