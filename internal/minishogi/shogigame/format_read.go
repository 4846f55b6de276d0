package shogigame

import (
	"strconv"
	"strings"
	"time"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/kifu"
	"github.com/kishi/kishi/minishogi"
	"github.com/kishi/kishi/sgf"
)

// toTree returns a record as a tree, from which fromTree gets all of it back.
func toTree(r *kifu.Record) *sgf.Node {
	root := Game{}.NewRoot(&state{game: minishogi.NewGame(r.Start)})
	addHeaders(root, r.Headers)
	addAnnotations(root, &r.Root)
	// A note may spell the result more fully, but the game may have been edited since.
	result := resultText(r.Result())
	if noted, _ := root.Get("RE"); result != "" && !sameWinner(noted, result) {
		root.Set("RE", result)
	}

	type visit struct {
		from   *kifu.Node
		to     *sgf.Node
		toMove minishogi.Color
	}
	for pending := []visit{{&r.Root, root, r.Start.ToMove()}}; len(pending) > 0; {
		at := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		for _, n := range at.from.Children {
			annotated := n.Comment != "" || len(n.Bookmarks)+len(n.Notes) > 0
			if n.Ending != "" && len(at.from.Children) == 1 && !annotated {
				addEnding(at.to, n)
				continue
			}
			child := new(sgf.Node)
			at.to.Children = append(at.to.Children, child)
			if n.Ending != "" {
				addEnding(child, n)
			} else {
				side := at.toMove
				if n.OutOfTurn {
					side = side.Other()
				}
				addMove(child, side, n)
				pending = append(pending, visit{n, child, side.Other()})
			}
			addAnnotations(child, n)
		}
	}
	return root
}

// sameWinner reports whether two values of RE agree on who won.
func sameWinner(a, b string) bool {
	x, y := closingFor(a, minishogi.Sente), closingFor(b, minishogi.Sente)
	return x != nil && y != nil && (x.Ending == kifu.Draw && y.Ending == kifu.Draw || strings.EqualFold(a[:1], b[:1]))
}

func addMove(to *sgf.Node, side minishogi.Color, n *kifu.Node) {
	to.Add(game.MoveID(game.Side(side)), n.Move.String())
	if n.Piece != minishogi.NoKind {
		to.Add(pieceID, n.Piece.String())
	}
	if n.Timed {
		to.Add(spentID, seconds(n.Spent))
		to.Add(totalID, seconds(n.Total))
	}
}

func addEnding(to *sgf.Node, n *kifu.Node) {
	to.Add(endingID, string(n.Ending))
	if n.OutOfTurn {
		to.Add(outOfTurnID, "")
	}
	if n.Summary != "" {
		to.Add(summaryID, n.Summary)
	}
	if n.Timed {
		to.Add(endTimesID, seconds(n.Spent), seconds(n.Total))
	}
}

func seconds(d time.Duration) string { return strconv.FormatFloat(d.Seconds(), 'f', -1, 64) }

func addAnnotations(to *sgf.Node, n *kifu.Node) {
	if n.Comment != "" {
		to.Add("C", n.Comment)
	}
	if len(n.Bookmarks) > 0 {
		to.Add("N", n.Bookmarks[0])
		to.Set(bookmarksID, n.Bookmarks[1:]...)
	}
	var notes []string
	for _, note := range n.Notes {
		if p, ok := propertyOf(note); ok {
			to.Properties = append(to.Properties, p)
		} else {
			notes = append(notes, note)
		}
	}
	to.Set(notesID, notes...)
}

// noteOf returns the note that carries a property: its name, then each value
// quoted. The quotes are in ASCII, so that no encoding can spoil them.
func noteOf(p sgf.Property) string {
	note := []byte(propertyNote + p.ID)
	for _, value := range p.Values {
		note = strconv.AppendQuoteToASCII(append(note, ' '), string(value))
	}
	return string(note)
}

// propertyOf undoes noteOf. A note cannot stand in for a move or for anything else that KIF itself says.
func propertyOf(note string) (p sgf.Property, ok bool) {
	rest, ok := strings.CutPrefix(note, propertyNote)
	p.ID, rest, _ = strings.Cut(strings.TrimSpace(rest), " ")
	if !ok || p.ID == "" || strings.Trim(p.ID, "ABCDEFGHIJKLMNOPQRSTUVWXYZ") != "" || translated[p.ID] {
		return p, false
	}
	for ; rest != ""; rest = strings.TrimLeft(rest, " ") {
		quoted, err := strconv.QuotedPrefix(rest)
		if err != nil {
			return p, false
		}
		text, _ := strconv.Unquote(quoted) // QuotedPrefix has checked it
		if !wellEscaped(text) {
			return p, false
		}
		p.Values = append(p.Values, sgf.Value(text))
		rest = rest[len(quoted):]
	}
	return p, len(p.Values) > 0
}

// wellEscaped reports whether text can stand between SGF's brackets as it is.
func wellEscaped(text string) bool {
	i := 0
	for ; i < len(text) && text[i] != ']'; i++ {
		if text[i] == '\\' {
			i++
		}
	}
	return i == len(text)
}
