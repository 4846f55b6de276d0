package server

import (
	"context"
	"errors"
	"net/http"
	"time"

	"github.com/kishi/kishi/internal/app/opengame"
	"github.com/kishi/kishi/internal/app/printing"
	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/play/problem"
	"github.com/kishi/kishi/internal/play/review"
	"github.com/kishi/kishi/internal/records/figure"
	"github.com/kishi/kishi/internal/records/record"
)

var printoutTypes = map[string]string{
	printing.SVG:  contentTypes[".svg"],
	printing.PNG:  "image/png",
	printing.HTML: contentTypes[".html"],
}

var errUnreviewed = &opengame.UserError{Key: "print.unreviewed", Err: errors.New("the game has not been reviewed")}

// PrintGame returns the route POST /api/games/ID/print.
func PrintGame(readProblem func(*record.Record) (*problem.Problem, error)) Route {
	type query struct {
		printing.Request
		Node *int `json:"node"`
	}
	return printRoute("games/{id}/print", func(r *http.Request, s *Server, q query) (out printing.Printout, err error) {
		p, err := printing.New(q.Request, s.config.App)
		if err != nil {
			return out, unprintable(err)
		}
		err = s.withGame(r, func(og *opengame.Game) error {
			if p.Sheet == printing.Problems {
				set := collectionSet(og)
				set.Read = readProblem
				out, err = s.printSet(r.Context(), p, set)
				return err
			}
			return og.WithExcerpt(og.NodeOr(q.Node), func(e opengame.Excerpt) error {
				out, err = printExcerpt(p, e)
				return unprintable(err)
			})
		})
		return out, err
	})
}

// PrintSet returns the route POST /api/trainer/print, given a way to find a set by its id.
func PrintSet(find func(s *Server, id string) (printing.Set, error)) Route {
	type query struct {
		printing.Request
		Set string `json:"set"`
	}
	return printRoute("trainer/print", func(r *http.Request, s *Server, q query) (out printing.Printout, err error) {
		q.Sheet = printing.Problems
		p, err := printing.New(q.Request, s.config.App)
		if err != nil {
			return out, unprintable(err)
		}
		set, err := find(s, q.Set)
		if err != nil {
			return out, err
		}
		return s.printSet(r.Context(), p, set)
	})
}

// printRoute returns a route that takes a Q in JSON, and answers with a printout.
func printRoute[Q any](name string, handle func(*http.Request, *Server, Q) (printing.Printout, error)) Route {
	return postRoute(name, func(s *Server) http.HandlerFunc {
		return func(w http.ResponseWriter, r *http.Request) {
			var q Q
			var out printing.Printout
			err := decodeBody(w, r, &q)
			if err == nil {
				out, err = handle(r, s, q)
			}
			if err != nil {
				writeError(w, err)
				return
			}
			file := opengame.File{Data: out.Data, Extension: "." + out.Format, Warnings: out.Warnings}
			writeFile(w, printoutTypes[out.Format], file)
		}
	})
}

// unprintable makes an error, if there is one, the reason why a request cannot be printed.
func unprintable(err error) error {
	if _, worded := errors.AsType[*opengame.UserError](err); worded || err == nil {
		return err
	}
	return &opengame.UserError{Key: "print.failed", Err: err, Detailed: true}
}

func printExcerpt(p *printing.Printer, e opengame.Excerpt) (printing.Printout, error) {
	switch {
	case p.Format != printing.HTML && p.Moves == "":
		return p.Position(e.Record, e.Path)
	case p.Format != printing.HTML:
		return p.Sequence(e.Record, e.Line)
	case p.Sheet == printing.Kifu:
		return p.Kifu(e.Record)
	}

	g := printing.Reviewed{Record: e.Record, Line: e.Reviewed, Verdicts: e.Verdicts, Me: e.Me}
	judged, moves := len(e.Verdicts), figure.CountMoves(e.Record, e.Reviewed)
	if written, reviewed := review.ReadBack(e.Record); reviewed && judged < moves {
		g.Line, g.Verdicts = e.Record.MainPath(), written
	} else if judged == 0 {
		return printing.Printout{}, errUnreviewed
	} else if judged < moves {
		p.Warn("the review has judged %d of %d moves", judged, moves)
	}
	return p.Handout(g)
}

// collectionSet returns the records of a stored game as problems.
func collectionSet(og *opengame.Game) printing.Set {
	return printing.Set{Size: og.RecordCount(), Problem: func(number int) (*record.Record, string, error) {
		r, err := og.RecordCopy(number - 1)
		if err != nil {
			return nil, "", err
		}
		return r, r.Info().Name, nil
	}}
}

func (s *Server) printSet(ctx context.Context, p *printing.Printer, set printing.Set) (printing.Printout, error) {
	set.Search = func(limit time.Duration, work func(context.Context, int)) error {
		return s.Search(ctx, limit, func(ctx context.Context, o game.EngineOptions) error {
			work(ctx, max(o.Threads, 1))
			return nil
		})
	}
	out, err := p.ProblemSheets(set)
	return out, unprintable(err)
}
