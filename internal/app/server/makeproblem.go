package server

import (
	"context"
	"errors"
	"time"

	"github.com/kishi/kishi/internal/app/opengame"
	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/play/answertree"
	"github.com/kishi/kishi/internal/records/record"
)

// problemTimeout is the most that the solver may spend on making a problem.
const problemTimeout = 20 * time.Second

// noProblemKeys names the page's message for each reason why a position makes no problem.
var noProblemKeys = map[error]string{
	answertree.ErrUnknown:  "make.unknown",
	answertree.ErrNoAnswer: "make.noAnswer",
	answertree.ErrSettled:  "make.settled",
}

// ProblemMaker returns the route that stores a node's position as a new record, with the
// proved answers below it. The provers are by their games' names.
func ProblemMaker(provers map[string]game.Prover) []Route {
	handle := func(ctx context.Context, s *Server, g game.Game, state game.State, q game.Question) (any, error) {
		prover := provers[g.Info().Name]
		if prover == nil {
			return nil, errors.New("this game has no prover")
		}
		var problem *record.Record
		err := s.Search(ctx, problemTimeout, func(ctx context.Context, o game.EngineOptions) (err error) {
			problem, err = answertree.Build(ctx, g, state, prover, q, o)
			return err
		})
		if err != nil {
			return nil, noProblem(err)
		}
		id, err := s.games.AddForStudy(problem)
		return gameID{id}, err
	}
	return []Route{nodeRoute("problem", handle)}
}

func noProblem(err error) error {
	for reason, key := range noProblemKeys {
		if errors.Is(err, reason) {
			return &opengame.UserError{Key: key, Err: err}
		}
	}
	return &opengame.UserError{Key: "proof.refused", Err: err, Detailed: true}
}
