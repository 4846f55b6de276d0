package main

import (
	"context"
	"encoding/json"
	"fmt"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/protocol/gtp"
	"github.com/kishi/kishi/internal/protocol/transport"
)

// kishi is the path of the binary.
type kishi string

func (k kishi) json(result any, args ...string) error {
	out, err := exec.Command(string(k), append(args, "--json")...).Output()
	if err != nil {
		return err
	}
	return json.Unmarshal(out, result)
}

func (k kishi) bench(gameName, name string) measurement {
	return func() (float64, error) {
		var result struct{ Benchmarks []game.Measurement }
		if err := k.json(&result, "bench", gameName); err != nil {
			return 0, err
		}
		for _, m := range result.Benchmarks {
			if m.Name == name {
				return m.Rate, nil
			}
		}
		return 0, fmt.Errorf("%s has no benchmark %q", gameName, name)
	}
}

func (k kishi) search(gameName, position string, threads int) measurement {
	const duration = 2 * time.Second
	return func() (float64, error) {
		var a game.Analysis
		err := k.json(&a, "analyze", "--game", gameName, "--position", position, "--lines", "1",
			"--time", duration.String(), "--threads", strconv.Itoa(threads))
		return float64(a.Nodes) / duration.Seconds(), err
	}
}

// startup times a process from its launch to a line that starts with answer.
func (k kishi) startup(question, answer string, args ...string) measurement {
	return func() (float64, error) {
		began := time.Now()
		return withProcess(append([]string{string(k)}, args...), func(p *transport.Process) (float64, error) {
			_, err := p.Ask(question, startsWith(answer))
			return time.Since(began).Seconds() * 1000, err
		})
	}
}

func withProcess(command []string, measure func(*transport.Process) (float64, error)) (float64, error) {
	ctx, cancel := context.WithTimeout(context.Background(), 2*time.Minute)
	defer cancel()
	p, err := transport.Start(ctx, command...)
	if err != nil {
		return 0, err
	}
	defer p.Close()
	return measure(p)
}

func startsWith(prefix string) func(string) bool {
	return func(line string) bool { return strings.HasPrefix(line, prefix) }
}

// lastNumber returns what the pattern's group last matches in text.
func lastNumber(pattern, text string) (float64, error) {
	matches := regexp.MustCompile(pattern).FindAllStringSubmatch(text, -1)
	if len(matches) == 0 {
		return 0, fmt.Errorf("no %q in the answer %.200q", pattern, text)
	}
	return strconv.ParseFloat(matches[len(matches)-1][1], 64)
}

// usiNodeRate gives each question to a fresh game on one thread, and returns the
// nodes that the answers report over the time that they took.
func usiNodeRate(command, questions []string, lastLine, nodesPattern string) (float64, error) {
	return withProcess(command, func(p *transport.Process) (float64, error) {
		const options = "usi\n" +
			"setoption name UCI_Variant value minishogi\n" +
			"setoption name Threads value 1\n" +
			"setoption name Hash value 32\n"
		var nodes, seconds float64
		for _, question := range questions {
			if _, err := p.Ask(options+"usinewgame\nisready", startsWith("readyok")); err != nil {
				return 0, err
			}
			began := time.Now()
			lines, err := p.Ask(question, startsWith(lastLine))
			if err != nil {
				return 0, err
			}
			seconds += time.Since(began).Seconds()
			n, err := lastNumber(nodesPattern, strings.Join(lines, "\n"))
			if err != nil {
				return 0, err
			}
			nodes += n
		}
		return nodes / seconds, nil
	})
}

func fairyPerft(command []string, depth int) measurement {
	return func() (float64, error) {
		question := fmt.Sprint("position startpos\ngo perft ", depth)
		return usiNodeRate(command, []string{question}, "Nodes searched", `searched: (\d+)`)
	}
}

// searchPositions run from the start to a board emptied into the hands. None has
// a quick mate, which would end a search early.
var searchPositions = []string{
	"rbsgk/4p/5/P4/KGSBR b - 1",
	"1r1gk/2sbp/5/PGB2/K1SR1 b - 7",
	"4k/3sp/1r3/P4/KBS2 b BGrg 13",
	"2sgk/4p/5/P4/KGS2 b RBrb 15",
}

func usiSearch(command []string, each time.Duration) measurement {
	var questions []string
	for _, sfen := range searchPositions {
		questions = append(questions, fmt.Sprintf("position sfen %s\ngo movetime %d", sfen, each.Milliseconds()))
	}
	return func() (float64, error) { return usiNodeRate(command, questions, "bestmove", ` nodes (\d+)`) }
}

// libego reports thousands of playouts for each second of its CPU time.
func libego(command []string, playouts int) measurement {
	return func() (float64, error) {
		return withProcess(command, func(p *transport.Process) (float64, error) {
			answer, err := gtp.Ask(p, fmt.Sprint("benchmark ", playouts))
			if err != nil {
				return 0, err
			}
			thousands, err := lastNumber(`([\d.]+) kpps\n`, answer)
			return 1000 * thousands, err
		})
	}
}
