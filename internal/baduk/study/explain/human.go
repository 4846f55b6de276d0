package explain

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/kishi/kishi/internal/baduk/gogame"
	"github.com/kishi/kishi/internal/baduk/network/position"
	"github.com/kishi/kishi/internal/game"
)

// rank counts stones: 0 is 1 kyu, and 1 is 1 dan.
type rank int

const (
	// The network knows the ranks from 20 kyu to 9 dan.
	weakestRank   rank = -19
	strongestRank rank = 9
	// defaultRank, 5 kyu, stands in where a record gives none.
	defaultRank rank = -4
	// strongerBy is how far above the player's the second rank is.
	strongerBy rank = 5
)

// rankPattern matches a number with the mark of a kyu, a dan or a professional.
var rankPattern = regexp.MustCompile(`^\s*(\d{1,2})\s*(?:([k级級급])|([d段단])|p)`)

// firstRank returns the first of some texts that is a rank, as nearly as the network knows it.
func firstRank(texts []string) rank {
	for _, text := range texts {
		match := rankPattern.FindStringSubmatch(strings.ToLower(text))
		if match == nil {
			continue
		}
		number, _ := strconv.Atoi(match[1]) // it is digits
		switch {
		case match[2] != "":
			return max(rank(1-number), weakestRank)
		case match[3] != "":
			return min(rank(number), strongestRank)
		}
		return strongestRank
	}
	return defaultRank
}

func (r rank) String() string {
	if r > 0 {
		return fmt.Sprintf("%dd", int(r))
	}
	return fmt.Sprintf("%dk", int(1-r))
}

// HumanQuestion asks how likely people are to choose some moves.
type HumanQuestion struct {
	Moves []string `json:"moves"`
	// Ranks are as a record has them: the mover's, and then the opponent's to fall back on.
	Ranks []string `json:"ranks"`
}

// HumanChoice has the chance, from 0 to 1, that a person of a rank plays each move.
type HumanChoice struct {
	Rank    string    `json:"rank"`
	Chances []float64 `json:"chances"`
}

// HumanChoices asks the human-imitation network, at the player's rank and at a stronger one if
// there is one. It returns none if no such network is installed.
func HumanChoices(_ context.Context, g game.Game, s game.State, q HumanQuestion) ([]HumanChoice, error) {
	choices := []HumanChoice{}
	custom, _ := gogame.CustomOf(g)
	if custom.Network.Human() == nil {
		return choices, nil
	}
	legal := s.Legal()
	isIllegal := func(move string) bool { return !slices.Contains(legal, move) }
	if len(q.Moves) > maxMoves || slices.ContainsFunc(q.Moves, isIllegal) {
		return nil, errors.New("the moves must be few, and legal at the node")
	}

	own := firstRank(q.Ranks)
	for _, r := range slices.Compact([]rank{own, min(own+strongerBy, strongestRank)}) {
		profile, err := position.ParseProfile("rank_" + r.String())
		if err != nil {
			return nil, err
		}
		choices = append(choices, HumanChoice{Rank: r.String(), Chances: custom.HumanChances(s, profile, q.Moves)})
	}
	return choices, nil
}
