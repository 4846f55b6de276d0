package gtp

import (
	"cmp"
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
	minLines int // minmoves, which counts only without maxmoves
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
func (s *session) parseRequest(r request, args []string) (request, error) {
	r.side = s.state.ToMove()
	r.interval = defaultInterval
	if len(args) > 0 {
		if side, err := parseSide(args[0]); err == nil {
			r.side = side
			args = args[1:]
		}
	}
	if len(args) > 0 && args[0][0] <= '9' {
		args = append([]string{"interval"}, args...)
	}

	for len(args) > 0 {
		var err error
		key := args[0]
		switch {
		case (key == "allow" || key == "avoid") && len(args) >= 4:
			err = r.restrict(key, args[1], args[2])
			args = args[4:]
		case len(args) >= 2:
			err = r.set(key, args[1])
			args = args[2:]
		default:
			err = errSyntax
		}
		if err != nil {
			return r, err
		}
	}
	r.lines = cmp.Or(r.lines, max(r.minLines, defaultLines))
	return r, nil
}

func (r *request) restrict(key, colour, list string) error {
	side, err := parseSide(colour)
	vertices := strings.Split(strings.ToLower(list), ",")
	switch {
	case err != nil || side != r.side:
	case key == "allow":
		r.allow = append(r.allow, vertices...)
	default:
		r.avoid = append(r.avoid, vertices...)
	}
	return err
}

func (r *request) set(key, value string) error {
	if r.kata && slices.Contains(kataSwitches, key) {
		on, err := strconv.ParseBool(strings.ToLower(value))
		switch {
		case err != nil:
			return errSyntax
		case key == "rootInfo":
			r.rootInfo = on
		case key == "ownership":
			r.ownership = on
		}
		return nil
	}
	n, err := strconv.ParseFloat(value, 64)
	if err != nil || !(n >= 0) {
		return errSyntax
	}
	n = min(n, 1<<30)
	switch key {
	case "interval":
		r.interval = time.Duration(max(n, 1) * float64(centisecond))
	case "minmoves":
		r.minLines = int(n)
	case "maxmoves":
		r.lines = max(int(n), 1)
	default:
		return errSyntax
	}
	return nil
}

// allowed returns the moves that the request leaves, or nil for all.
func (r request) allowed(state game.State) ([]string, error) {
	if r.allow == nil && r.avoid == nil {
		return nil, nil
	}
	moves := slices.DeleteFunc(state.Legal(), func(move string) bool {
		move = strings.ToLower(move)
		allowed := r.allow == nil || slices.Contains(r.allow, move)
		return !allowed || slices.Contains(r.avoid, move)
	})
	if len(moves) == 0 {
		return nil, errors.New("no legal move is allowed")
	}
	return moves, nil
}

// writeInfo prints the candidates on one line. Leela Zero's form has rates out of 10,000.
func (s *session) writeInfo(r request, a *game.Analysis) {
	if a == nil || len(a.Candidates) == 0 {
		return
	}
	if s.ReportFor != nil && *s.ReportFor != r.side {
		a = forOpponent(*a)
	}
	if r.kata {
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

// forOpponent returns an analysis with the values that an info line has turned to the other side.
func forOpponent(a game.Analysis) *game.Analysis {
	a.Candidates = slices.Clone(a.Candidates)
	for i := range a.Candidates {
		c := &a.Candidates[i]
		c.Winrate = 1 - c.Winrate
		c.LCB = 1 - c.LCB
		if c.Lead != nil {
			c.Lead = new(-*c.Lead)
		}
	}
	a.Ownership = slices.Clone(a.Ownership)
	for i := range a.Ownership {
		a.Ownership[i] *= -1
	}
	return &a
}

// vertices writes a line of moves, each after a space.
func vertices(line []string) (text string) {
	for _, move := range line {
		text += " " + vertex(move)
	}
	return text
}

// analyzeHandler returns the handler of a command that streams info lines.
func (s *session) analyzeHandler(base request, run func(request) (string, error)) handler {
	return handler{0, unlimited, func(args []string) (string, error) {
		r, err := s.parseRequest(base, args)
		if err != nil {
			return "", err
		}
		return run(r)
	}}
}

func (s *session) analyze(r request) (string, error) {
	// A controller that analyses is showing a record, and goes on whatever play answers.
	s.Lenient = true
	_, err := s.search(r, game.Limits{})
	return "", err
}
