package gtp

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/kishi/kishi/internal/game"
)

// request is what a search command asks for.
type request struct {
	side     game.Side
	interval time.Duration // between info lines; 0 for none
	lines    int
	cleanup  bool
	suggest  bool // the move is not to be played
	// kata asks for KataGo's form of the info lines, which may have two more sections.
	kata, rootInfo, ownership bool
	// allow and avoid hold vertices in lower case, for the first move alone.
	allow, avoid []string
}

const (
	defaultInterval = 500 * time.Millisecond
	centisecond     = 10 * time.Millisecond
	defaultLines    = 8
)

// parseRequest reads "[colour] [centiseconds] [key value ...]".
func (s *session) parseRequest(args []string, kata bool) (request, error) {
	r := request{kata: kata, side: s.state.ToMove(), interval: defaultInterval, lines: defaultLines}
	if len(args) > 0 {
		if side, err := parseSide(args[0]); err == nil {
			r.side, args = side, args[1:]
		}
	}
	if len(args) > 0 && args[0][0] <= '9' {
		args = append([]string{"interval"}, args...)
	}
	for len(args) >= 2 {
		key := args[0]
		if key == "allow" || key == "avoid" {
			side, err := parseSide(args[1])
			if err != nil || len(args) < 4 {
				return r, errSyntax
			}
			if vertices := strings.Split(strings.ToLower(args[2]), ","); side == r.side && key == "allow" {
				r.allow = append(r.allow, vertices...)
			} else if side == r.side {
				r.avoid = append(r.avoid, vertices...)
			}
			args = args[4:]
			continue
		}
		if on, err := strconv.ParseBool(args[1]); kata && err == nil && slices.Contains(kataSections, key) {
			r.rootInfo, r.ownership = r.rootInfo || on && key == "rootInfo", r.ownership || on && key == "ownership"
			args = args[2:]
			continue
		}
		n, err := strconv.ParseUint(args[1], 10, 30)
		switch {
		case err != nil:
			return r, errSyntax
		case key == "interval":
			r.interval = max(time.Duration(n), 1) * centisecond
		case key == "minmoves":
			r.lines = max(r.lines, int(n))
		case key == "maxmoves":
			r.lines = max(int(n), 1)
		default:
			return r, errSyntax
		}
		args = args[2:]
	}
	if len(args) > 0 {
		return r, errSyntax
	}
	return r, nil
}

// allowed returns the moves that the request leaves, or nil for all.
func (r request) allowed(state game.State) ([]string, error) {
	if r.allow == nil && r.avoid == nil {
		return nil, nil
	}
	moves := slices.DeleteFunc(state.Legal(), func(move string) bool {
		move = strings.ToLower(move)
		return slices.Contains(r.avoid, move) || r.allow != nil && !slices.Contains(r.allow, move)
	})
	if len(moves) == 0 {
		return nil, errors.New("no legal move is allowed")
	}
	return moves, nil
}

// writeInfo prints the candidates on one line, with rates out of 10,000.
func (s *session) writeInfo(r request, a *game.Analysis) {
	if a == nil || len(a.Candidates) == 0 {
		return
	} else if r.kata {
		s.write(kataInfo(r, a) + "\n")
		return
	}
	var infos []string
	for order, c := range a.Candidates {
		lcb := c.LCB
		if c.Score != nil {
			lcb = c.Winrate // alpha-beta has no sampling error
		}
		infos = append(infos, fmt.Sprintf("info move %s visits %d winrate %.0f prior %.0f lcb %.0f order %d pv%s",
			vertex(c.Move), c.Visits, 1e4*c.Winrate, 1e4*c.Prior, 1e4*lcb, order, vertices(c.PV)))
	}
	s.write(strings.Join(infos, " ") + "\n")
}

// vertices writes a line of moves, each after a space.
func vertices(line []string) (text string) {
	for _, move := range line {
		text += " " + vertex(move)
	}
	return text
}
