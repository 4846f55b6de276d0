package server

import (
	"context"
	"errors"
	"time"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/play/review"
	"github.com/kishi/kishi/internal/records/library"
)

const (
	// MistakeProofTime is for both of a mistake's proofs.
	MistakeProofTime = 3 * time.Second
	// minLibraryMoves keeps a game from being its own only precedent.
	minLibraryMoves = 2
)

// mistakeRequest has the fields of a verdict that describe a move from the request's node.
type mistakeRequest struct {
	Move   string        `json:"move"`
	Reply  []string      `json:"reply"`
	Best   string        `json:"best"`
	Line   []string      `json:"line"`
	Reason review.Reason `json:"reason"`
}

// mistakeTask is a mistake with all that is needed to answer for it.
type mistakeTask struct {
	libraryAPI
	gameName  string
	explainer game.Explainer
	mistake   game.Mistake
}

// Mistakes returns the routes mistake and mistake-proof of a node, for explainers and the
// library's indexes by their games' names. Neither changes the game.
func Mistakes(explainers map[string]game.Explainer, indexes map[string]library.Index) []Route {
	route := func(name string, handle func(mistakeTask, context.Context) (any, error)) Route {
		checked := func(ctx context.Context, s *Server, g game.Game, state game.State, q mistakeRequest) (any, error) {
			explainer, exists := explainers[g.Info().Name]
			if !exists {
				return nil, errors.New("this game's mistakes cannot be explained")
			}
			verdict := review.Verdict{Move: q.Move, Reply: q.Reply, Best: q.Best, Line: q.Line, Reason: q.Reason}
			m, playable := verdict.Mistake(state)
			if !playable {
				return nil, errors.New("the move and the better move must both be legal at the node")
			}
			return handle(mistakeTask{libraryAPI{s, indexes}, g.Info().Name, explainer, m}, ctx)
		}
		return nodeRoute(name, checked)
	}
	return []Route{
		route("mistake", mistakeTask.explain),
		route("mistake-proof", mistakeTask.prove),
	}
}

func (t mistakeTask) explain(ctx context.Context) (any, error) {
	var response struct {
		game.Explanation
		Names game.MoveNames `json:"names,omitempty"`
	}
	response.Explanation = t.explainer.Explain(t.mistake)
	if response.Masters == nil || response.Masters.Source == game.OpeningBook {
		// A library that cannot be read says so on its own page, and must not cost the rest of the answer.
		found, _ := t.libraryPrecedent(ctx)
		if found != nil {
			response.Masters = found
		}
	}

	moves := []string{t.mistake.Played[0], t.mistake.Better[0]}
	if response.Masters != nil {
		moves = append(moves, response.Masters.Moves[0].Move)
	}
	response.Names = game.NameMoves(t.mistake.Before, moves...)
	return response, nil
}

// libraryPrecedent returns what was played in the whole position, or nil. It asks only a
// library to which games have been added: the person's own are no model.
func (t mistakeTask) libraryPrecedent(ctx context.Context) (*game.Precedent, error) {
	before := t.mistake.Before
	l, err := t.open()
	if err != nil {
		return nil, err
	}
	imported, err := l.Imported(t.gameName, library.BoardOf(before))
	if err != nil || !imported {
		return nil, err
	}
	query, err := l.Index(t.gameName).Position(before)
	if err != nil {
		return nil, err
	}
	result, err := l.Search(ctx, query, library.Scope{Filter: library.Filter{Game: t.gameName}})
	if err != nil {
		return nil, err
	}

	choices := result.Choices(before.ToMove())
	if choices.Total() < minLibraryMoves {
		return nil, nil
	}
	return choices.Precedent(game.LibraryGames, t.mistake.Better[0], t.mistake.Played[0]), nil
}

func (t mistakeTask) prove(ctx context.Context) (any, error) {
	var response struct {
		Proof *game.MistakeProof `json:"proof"`
		Names game.MoveNames     `json:"names,omitempty"`
	}
	err := t.Search(ctx, MistakeProofTime, func(ctx context.Context, o game.EngineOptions) error {
		response.Proof = t.explainer.ProveMistake(ctx, t.mistake, o)
		return nil
	})
	if response.Proof != nil {
		response.Names = game.NameMoves(t.mistake.Before, response.Proof.Better.Moves[0], t.mistake.Played[0])
	}
	return response, err
}
