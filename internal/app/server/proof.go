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

// The time for a proof, in milliseconds.
const (
	defaultProofTime = 5_000
	maxProofTime     = 120_000
)

type proofRequest struct {
	game.Question
	First        *game.Side      `json:"first"` // who starts, if not the side to move
	Terms        json.RawMessage `json:"terms"`
	Moves        []string        `json:"moves"`
	Milliseconds int             `json:"milliseconds"`
}

// proofTask is a request with the state that it is about.
type proofTask struct {
	proofRequest
	server *Server
	prover game.Prover
	state  game.State
}

// Proofs returns the routes prove, try and line of a node, for provers by their games' names.
// None of them changes the game.
func Proofs(provers map[string]game.Prover) []Route {
	route := func(name string, handle func(proofTask, context.Context) (any, error)) Route {
		checked := func(ctx context.Context, s *Server, g game.Game, state game.State, q proofRequest) (any, error) {
			task := proofTask{proofRequest: q, server: s, prover: provers[g.Info().Name], state: state}
			if err := task.prepare(); err != nil {
				return nil, err
			}
			return handle(task, ctx)
		}
		return nodeRoute(name, checked)
	}
	return []Route{
		route("prove", proofTask.prove),
		route("try", proofTask.try),
		route("line", proofTask.line),
	}
}

// prepare checks the request, and gives the turn to the side that it names.
func (p proofTask) prepare() error {
	switch {
	case p.prover == nil:
		return errors.New("this game has no prover")
	case p.Milliseconds < 0 || p.Milliseconds > maxProofTime:
		return fmt.Errorf("a proof may take up to %d milliseconds", maxProofTime)
	case p.First == nil:
		return nil
	case *p.First != game.Black && *p.First != game.White:
		return errors.New("the side that starts is 0 or 1")
	}
	return game.GiveTurn(p.state, *p.First)
}

func (p proofTask) timeout() time.Duration {
	return time.Duration(cmp.Or(p.Milliseconds, defaultProofTime)) * time.Millisecond
}

// prove answers the request's question.
func (p proofTask) prove(ctx context.Context) (any, error) {
	var response struct {
		*game.Proof
		Position opengame.Position `json:"position"`
	}
	response.Position = opengame.DescribeLine(p.state, nil)[0]
	err := p.server.Search(ctx, p.timeout(), func(ctx context.Context, o game.EngineOptions) (err error) {
		response.Proof, err = p.prover.Prove(ctx, p.state, p.Question, o)
		if err != nil {
			return &opengame.UserError{Key: "proof.refused", Err: err, Detailed: true}
		}
		return nil
	})
	return response, err
}

// try judges the last of the request's moves under the terms of a proof, and replies to it.
func (p proofTask) try(ctx context.Context) (any, error) {
	after, err := opengame.PlayLine(p.state, p.Moves)
	if err != nil {
		return nil, err
	}

	var response struct {
		*game.Reply
		Positions []opengame.Position `json:"positions"` // after the last move, and after the reply
	}
	err = p.server.Search(ctx, p.timeout(), func(ctx context.Context, o game.EngineOptions) (err error) {
		response.Reply, err = p.prover.Try(ctx, p.state, p.Terms, p.Moves, o)
		return err
	})
	if err != nil {
		return nil, err
	}
	reply := response.Moves[:min(len(response.Moves), 1)]
	response.Positions = opengame.DescribeLine(after, reply)
	return response, nil
}

// line gives the position after each of the request's moves.
func (p proofTask) line(context.Context) (any, error) {
	return opengame.DescribeLine(p.state, p.Moves)[1:], nil
}
