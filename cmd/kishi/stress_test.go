package main

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"net/http"
	"os/exec"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

// app is a server in a process of its own.
type app struct {
	t      *testing.T
	cmd    *exec.Cmd
	url    string
	stderr strings.Builder
}

func serveArgs(data string) []string {
	return []string{"serve", "--no-open", "--addr", "127.0.0.1:0", "--threads", "1", "--memory", "8", "--data", data}
}

func launch(t *testing.T, cmd *exec.Cmd) *app {
	t.Helper()
	a := &app{t: t, cmd: cmd}
	cmd.Stderr = &a.stderr
	out, err := cmd.StdoutPipe()
	err = cmp.Or(err, cmd.Start())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(a.kill)
	a.url, err = bufio.NewReader(out).ReadString('\n')
	if err != nil {
		t.Fatal(cmd.Wait(), &a.stderr)
	}
	a.url = strings.TrimSpace(a.url) + "api"
	return a
}

func (a *app) kill() { _, _ = a.cmd.Process.Kill(), a.cmd.Wait() } // it may have ended already

// client gives up on a server that hangs.
var client = http.Client{Timeout: 2 * time.Minute, Transport: &http.Transport{MaxIdleConnsPerHost: 50}}

// try makes a request, such as "GET /games". Any status but 200 is an error.
func (a *app) try(request, body string) (string, error) {
	method, path, _ := strings.Cut(request, " ")
	r, _ := http.NewRequest(method, a.url+path, strings.NewReader(body)) // the tests' own are valid
	r.Header.Set("Content-Type", "multipart/form-data; boundary=b")      // only the library looks
	response, err := client.Do(r)
	if err != nil {
		return "", err
	}
	defer response.Body.Close()
	answer, err := io.ReadAll(response.Body)
	if response.StatusCode != http.StatusOK {
		err = fmt.Errorf("%s gave %d %s", request, response.StatusCode, answer)
	}
	return string(answer), err
}

func (a *app) ask(request, body string) string {
	a.t.Helper()
	answer, err := a.try(request, body)
	if err != nil {
		a.t.Error(err)
	}
	return answer
}

// create returns the path of a new record of 19x19.
func (a *app) create() string {
	return "/games/" + strings.Trim(a.ask("POST /games", `{"game": "go"}`), "{\"id:}\n")
}

// point returns one of 190 at which no stone is ever captured.
func point(i int) string { return fmt.Sprint("ABCDEFGHJKLMNOPQRST"[i%19:][:1], 1+i/19*2) }

func move(node, i int) string { return fmt.Sprintf(`{"node": %d, "move": %q}`, node, point(i)) }

// moves counts those that a record has, in all its variations.
func (a *app) moves(game string) int {
	file := a.ask("GET "+game+"/file", "")
	return strings.Count(file, ";B[") + strings.Count(file, ";W[")
}

func TestAKilledServerKeepsEveryMoveThatItAnswered(t *testing.T) {
	data, answered := t.TempDir(), map[string]int{}
	for round := 0; ; round++ {
		a := launch(t, exec.Command("kishi", serveArgs(data)...))
		for game, n := range answered {
			if kept := a.moves(game); kept != n && kept != n+1 {
				t.Errorf("%s has %d of %d moves", game, kept, n)
			}
		}
		if round == 3 {
			return
		}
		// One writer kills the server, at whatever the others have reached.
		var writers sync.WaitGroup
		games, counts := [...]string{a.create(), a.create(), a.create()}, [3]int{}
		for i, game := range games {
			writers.Go(func() {
				for n := &counts[i]; *n < 190 && (i > 0 || *n < 2+3*round); *n++ {
					if _, err := a.try("POST "+game+"/move", move(*n, *n)); err != nil {
						break
					}
				}
				if i == 0 {
					a.kill()
				}
			})
		}
		writers.Wait()
		if counts[0] != 2+3*round {
			t.Fatalf("only %d moves were answered", counts[0])
		}
		for i, game := range games {
			answered[game] = counts[i]
		}
	}
}

func TestFiftyClientsAtOnce(t *testing.T) {
	const clients, moves = 50, 3
	data := t.TempDir()
	a := launch(t, exec.Command("kishi", serveArgs(data)...))
	shared := a.create()
	a.ask("POST /import", "(;GM[Wudao]SZ[3];B[bb])")
	var own [clients]string
	var added atomic.Int32
	var crowd sync.WaitGroup
	for i := range clients {
		crowd.Go(func() {
			own[i] = a.create()
			for n := range moves {
				a.ask("POST "+own[i]+"/move", move(n, n))
			}
			a.ask("POST "+shared+"/move", move(0, i))
			a.ask("POST "+shared+"/comment", fmt.Sprintf(`{"node": 0, "text": "%d"}`, i))
			a.ask("GET "+shared+"/changes", "")
			a.ask("POST /games/2/analysis", fmt.Sprintf(`{"node": %d, "watcher": "%d"}`, i%2, i))
			a.ask("POST /games/2/prove", `{"node": 1, "brief": true}`)

			// This game is deleted while its engine thinks.
			created := a.ask("POST /games", `{"game": "wudao", "players": ["level1", ""], "clock": {"main": 60000}}`)
			brief := "/games/" + strings.Trim(created, "{\"id:}\n")
			a.ask("GET "+brief, "")
			form := fmt.Sprintf("--b\r\nContent-Disposition: form-data; name=f\r\n\r\n(;SZ[%d];B[aa];W[b%c])\r\n--b--\r\n", 9+i/5, 'a'+i%5)
			if _, err := a.try("POST /library/add", form); err == nil {
				added.Add(1)
			} else if !strings.Contains(err.Error(), "other games are being added") {
				t.Error(err)
			}
			a.ask("POST /games/2/explore", `{"node": 1}`)
			a.ask("POST /trainer/answer", fmt.Sprintf(`{"set": "wudao", "number": %d}`, 1+i%2))
			a.ask("POST "+brief+"/delete", "")
			a.ask("GET /games", "")
		})
	}
	crowd.Wait()
	// A server with the race detector fails here if it has seen a race.
	a.ask("POST /quit", "")
	if a.cmd.Wait() != nil {
		t.Fatal(&a.stderr)
	}

	a = launch(t, exec.Command("kishi", serveArgs(data)...))
	for _, game := range own {
		if kept := a.moves(game); kept != moves {
			t.Errorf("%s has %d moves", game, kept)
		}
	}
	if kept := a.moves(shared); kept != clients {
		t.Errorf("the shared game has %d moves", kept)
	}
	if list := a.ask("POST /library/list", ""); !strings.HasPrefix(list, fmt.Sprintf(`{"games":%d,`, added.Load())) {
		t.Errorf("%d games were added to %s", added.Load(), list)
	}
}
