package main

import (
	"bufio"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"time"
)

// runPeer runs the peer, which answers each line with one, until talk has finished.
// A peer is any program that answers these, for a library of 19x19 games:
//
//	open FOLDER        anything, once the library in that folder is open
//	add FOLDER         the number of games in the library
//	search PLACE ROWS  the numbers of games and of hits
func (s settings) runPeer(talk func(ask func(words ...string) (string, error)) error) (*os.ProcessState, error) {
	peer := exec.Command(s.peer[0], s.peer[1:]...)
	in, inErr := peer.StdinPipe()
	out, outErr := peer.StdoutPipe()
	if err := errors.Join(inErr, outErr, peer.Start()); err != nil {
		return nil, err
	}
	answers := bufio.NewReader(out)
	err := talk(func(words ...string) (string, error) {
		fmt.Fprintln(in, strings.Join(words, " "))
		answer, err := answers.ReadString('\n')
		if err != nil {
			err = fmt.Errorf("the peer did not answer %q: %w", words[0], err)
		}
		return strings.TrimSpace(answer), err
	})
	err = errors.Join(err, in.Close(), peer.Wait())
	return peer.ProcessState, err
}

func (s settings) measurePeer(dir string) (c column, err error) {
	c = column{"Peer", map[string]string{}}
	if err := os.Mkdir(dir, 0o777); err != nil {
		return c, err
	}
	began := time.Now()
	ended, err := s.runPeer(func(ask func(...string) (string, error)) (err error) {
		_, err = ask("open", dir)
		if err == nil {
			c.cells[gamesRow], err = ask("add", s.games)
		}
		return err
	})
	if err != nil {
		return c, err
	}
	c.imported(dir, time.Since(began), ended)
	_, err = s.runPeer(func(ask func(...string) (string, error)) (err error) {
		var answer string
		asking := func(words ...string) func() error {
			return func() (err error) {
				answer, err = ask(words...)
				return err
			}
		}
		c.cells[openRow], err = s.median(asking("open", dir))
		for i := 0; i < len(searches) && err == nil; i++ {
			var took string
			took, err = s.median(asking("search", searches[i].at, searches[i].rows))
			games, hits, _ := strings.Cut(answer, " ")
			c.cells[searches[i].name] = fmt.Sprintf("%s: %s games, %s hits", took, games, hits)
		}
		return err
	})
	return c, err
}
