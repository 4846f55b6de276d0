package server

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/kishi/kishi/internal/app/opengame"
	"github.com/kishi/kishi/internal/game"
)

const usualProof, longestProof = 5_000, 120_000 // milliseconds

type proofRequest struct {
	game.Question
	First        *game.Side      `json:"first"` // who starts, if not the side to move
	Terms        json.RawMessage `json:"terms"`
	Moves        []string        `json:"moves"`
	Milliseconds int             `json:"milliseconds"`
}

// proving is a request with the state that it is about.
type proving struct {
	proofRequest
	server *Server
	prover game.Prover
	state  game.State
}

// Proofs returns the routes prove, try and line of a node, for provers by their games' names.
// None of them changes the game.
func Proofs(provers map[string]game.Prover) (routes []Route) {
	for name, handle := range map[string]func(proving, context.Context) (any, error){
		"prove": proving.prove, "try": proving.try, "line": proving.line,
	} {
		routes = append(routes, nodeRoute(name, func(ctx context.Context, s *Server, g game.Game, state game.State, q proofRequest) (any, error) {
			p := proving{q, s, provers[g.Info().Name], state}
			if err := p.prepare(); err != nil {
				return nil, err
			}
			return handle(p, ctx)
		}))
	}
	return routes
}

// SGF returns all the records of a stored game, as they stand.
func (s *Server) SGF(id int64) (data []byte, err error) {
	err = s.hall.With(id, func(t *opengame.Table) error {
		f, err := t.File(nil, ".sgf", false)
		data = f.Data
		return err
	})
	return data, err
}

func (p proving) prepare() error {
	switch {
	case p.prover == nil:
		return errors.New("this game has no prover")
	case p.Milliseconds < 0 || p.Milliseconds > longestProof:
		return fmt.Errorf("a proof may take up to %d milliseconds", longestProof)
	case p.First == nil:
		return nil
	case *p.First != game.Black && *p.First != game.White:
		return errors.New("the side that starts is 0 or 1")
	}
	return game.GiveTurn(p.state, *p.First)
}

func (p proving) search(ctx context.Context, work func(context.Context, game.EngineOptions) error) error {
	return p.server.Search(ctx, time.Duration(cmp.Or(p.Milliseconds, usualProof))*time.Millisecond, work)
}

func (p proving) prove(ctx context.Context) (any, error) {
	answer := struct {
		*game.Proof
		Position opengame.Position `json:"position"`
	}{Position: opengame.DescribeLine(p.state, nil)[0]}
	err := p.search(ctx, func(ctx context.Context, o game.EngineOptions) (err error) {
		answer.Proof, err = p.prover.Prove(ctx, p.state, p.Question, o)
		if err != nil {
			return &opengame.Refusal{Key: "proof.refused", Err: err, Detailed: true}
		}
		return nil
	})
	return answer, err
}

func (p proving) try(ctx context.Context) (any, error) {
	after, err := opengame.Follow(p.state, p.Moves)
	if err != nil {
		return nil, err
	}
	var answer struct {
		*game.Reply
		Positions []opengame.Position `json:"positions"` // after the last move, and after the reply
	}
	err = p.search(ctx, func(ctx context.Context, o game.EngineOptions) (err error) {
		answer.Reply, err = p.prover.Try(ctx, p.state, p.Terms, p.Moves, o)
		return err
	})
	if err != nil {
		return nil, err
	}
	answer.Positions = opengame.DescribeLine(after, answer.Moves[:min(len(answer.Moves), 1)])
	return answer, nil
}

func (p proving) line(context.Context) (any, error) {
	return opengame.DescribeLine(p.state, p.Moves)[1:], nil
}
