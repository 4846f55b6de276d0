// Package mock lets a test binary stand in for an outside engine, sound or
// faulty. Call [Main] first in TestMain, and give [Command] as the engine.
package mock

import (
	"bufio"
	"context"
	"encoding/hex"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/protocol/gtp"
	"github.com/kishi/kishi/internal/protocol/usi"
)

const marker = "mock-engine"

// Command returns the command line of Kishi's own engine for a game, changed by
// some traits:
//
//	crash=N hang=N flood=N endless=N illegal=N resign=N pass=N slow=N  how the process's Nth move goes wrong
//	plain       list only the standard commands of GTP
//	dead=LIST   answer final_status_list so
//	log=FILE    append what is received to a file
//	child=FILE  start a child, and write both process ids to a file
//	gate=FILE   start only once the file is there
//	broken      fail at once
//	broken=FILE fail at once if the file is there
//	dies=TEXT   fail at the first command that begins so
//	says=HEX    give these bytes as its name, and as every move
func Command(gameName string, traits ...string) string {
	self, _ := os.Executable()
	return fmt.Sprintf("'%s' %s %s '%s'", self, marker, gameName, strings.Join(append(traits, "-"), "' '"))
}

// Main runs the engine and exits, if the process was started as one.
func Main(games ...game.Game) {
	if len(os.Args) < 3 || os.Args[1] != marker {
		return
	}
	traits := map[string]string{}
	for _, trait := range os.Args[3:] {
		key, value, _ := strings.Cut(trait, "=")
		traits[key] = value
	}
	i := slices.IndexFunc(games, func(g game.Game) bool { return g.Info().Name == os.Args[2] })
	if i < 0 {
		time.Sleep(time.Hour) // the child
	}
	flagFile, broken := traits["broken"]
	if broken && (flagFile == "" || exists(flagFile)) {
		fmt.Fprintln(os.Stderr, "no weights file")
		os.Exit(3)
	}
	// A file that is yet to come holds up the start.
	for traits["gate"] != "" && !exists(traits["gate"]) {
		time.Sleep(time.Millisecond)
	}
	if path := traits["child"]; path != "" {
		child := exec.Command(os.Args[0], marker, "child")
		child.Stdout, child.Stderr = os.Stdout, os.Stderr
		if child.Start() == nil {
			appendTo(path, fmt.Sprintln(os.Getpid(), child.Process.Pid))
		}
	}
	serve(games[i], traits)
	syscall.Exit(0) // os.Exit would linger under the race detector
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func appendTo(path, text string) {
	if f, err := os.OpenFile(path, os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o600); err == nil {
		fmt.Fprint(f, text)
		f.Close()
	}
}

func serve(g game.Game, traits map[string]string) {
	speaksUSI := g.Info().USIVariant != ""
	in, toEngine := io.Pipe()
	go func() {
		defer toEngine.Close()
		moves := 0
		for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
			line := lines.Text()
			appendTo(traits["log"], line+"\n")
			if fatal, ok := traits["dies"]; ok && strings.HasPrefix(line, fatal) {
				crash()
			}
			if line == "name" && traits["says"] != "" {
				fmt.Printf("= %s\n\n", said(traits))
				continue
			}
			if strings.Contains(line, "genmove") || strings.HasPrefix(line, "go ") {
				moves++
				if misbehave(traits, moves, speaksUSI) {
					continue
				}
			}
			_, plain := traits["plain"]
			if dead, ok := traits["dead"]; ok && line == "final_status_list dead" {
				fmt.Printf("= %s\n\n", dead)
			} else if plain && line == "list_commands" {
				fmt.Print("= genmove\nplay\ntime_settings\ntime_left\n\n")
			} else {
				fmt.Fprintln(toEngine, line)
			}
		}
	}()
	options := game.EngineOptions{Threads: 1, MemoryMB: 4}
	if speaksUSI {
		_ = usi.Serve(context.Background(), usi.Config{Game: g, Options: options}, in, os.Stdout)
		return
	}
	config := gtp.Config{Game: g, Engine: g.NewEngine(options), Limits: game.Limits{Nodes: 100}, Log: os.Stderr}
	_ = gtp.Serve(context.Background(), config, in, os.Stdout)
}

func crash() {
	fmt.Fprintln(os.Stderr, "assertion failed")
	os.Exit(7)
}

func said(traits map[string]string) string {
	text, _ := hex.DecodeString(traits["says"]) // a test's own
	return string(text)
}

// misbehave reports whether it has answered the request for a move itself.
func misbehave(traits map[string]string, move int, speaksUSI bool) bool {
	due := func(fault string) bool { return traits[fault] == strconv.Itoa(move) }
	_, plain := traits["plain"]
	play := func(move string) bool {
		switch {
		case speaksUSI:
			fmt.Println("bestmove", move)
		case plain:
			fmt.Printf("= %s\n\n", move)
		default:
			fmt.Printf("=\nplay %s\n\n", move)
		}
		return true
	}
	switch {
	case due("crash"):
		crash()
	case traits["says"] != "":
		return play(said(traits))
	case due("hang"):
		time.Sleep(time.Hour)
	case due("slow"):
		time.Sleep(time.Second)
	case due("illegal"):
		return play("Z99")
	case due("pass"):
		return play("pass")
	case due("resign"):
		return play("resign")
	}
	for due("flood") {
		fmt.Print(strings.Repeat("info string noise\n", 1000))
	}
	for due("endless") {
		fmt.Print(strings.Repeat("x", 10_000))
	}
	return false
}
