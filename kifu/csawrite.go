package kifu

import (
	"strconv"
	"strings"
	"time"

	"github.com/kishi/kishi/minishogi"
)

// csaVersion writes the oldest version that holds the records' times.
func (w *writer) csaVersion(records []*Record) {
	if hasFractions(records) {
		w.line("V3.0")
	} else {
		w.line("V2.2")
	}
}

func (w *writer) csa(r *Record) {
	w.csaHeaders(r.Headers)
	for rank := 1; rank <= minishogi.Size; rank++ {
		row := "P" + strconv.Itoa(rank)
		for file := minishogi.Size; file >= 1; file-- {
			if piece := r.Start.At(square(file, rank)); piece == minishogi.NoPiece {
				row += " * "
			} else {
				row += csaSign(piece.Color()) + csaPieces[piece.Kind()]
			}
		}
		w.line(row)
	}
	for c := minishogi.Sente; c <= minishogi.Gote; c++ {
		var hand string
		for _, kind := range handOrder {
			hand += strings.Repeat("00"+csaPieces[kind], r.Start.InHand(c, kind))
		}
		if hand != "" {
			w.line("P", csaSign(c), hand)
		}
	}
	w.line(csaSign(r.Start.ToMove()))
	w.leaveOut(moveNumber(r.Start) != 1, "the number of the first move")
	w.leaveOut(len(r.Root.Children) > 1, "variations")
	w.annotations("'", &r.Root)

	b := newBoard(r.Start)
	for n := range r.MainLine() {
		w.leaveOut(len(n.Children) > 1, "variations")
		if n.Ending == "" {
			from := "00"
			if !n.Move.IsDrop() {
				from = digits(n.Move.From())
			}
			w.line(csaSign(n.side(b.side)), from, digits(n.Move.To()), csaPieces[b.landed(n)])
		} else {
			w.line(w.csaEnding(n, b.side))
		}
		if n.Timed {
			w.line("T", strconv.FormatFloat(max(n.Spent, 0).Round(time.Millisecond).Seconds(), 'f', -1, 64))
			w.leaveOut(b.total(n) != b.totals[n.side(b.side)]+n.Spent, "total times")
		}
		w.annotations("'", n)
		if n.Ending == "" {
			b.play(n)
		}
	}
}

func csaSign(c minishogi.Color) string { return csaSigns[c : c+1] }

// csaEnding returns the statement for the closing word n. CSA can name a side
// only for a foul, so that has to tell any win that it has no word for.
func (w *writer) csaEnding(n *Node, toMove minishogi.Color) string {
	m := meanings[n.Ending]
	switch {
	case m.csa != "" && !n.OutOfTurn:
		return "%" + m.csa
	case csaWord.MatchString(string(n.Ending)):
		return string(n.Ending)
	}
	w.leaveOut(n.Ending != FoulWin && n.Ending != FoulLoss, "the way that the game ended")
	switch side := n.side(toMove); m.verdict {
	case wins:
		return "%" + csaSign(side.Other()) + "ILLEGAL_ACTION"
	case loses:
		return "%" + csaSign(side) + "ILLEGAL_ACTION"
	}
	return "%CHUDAN"
}

func (w *writer) csaHeaders(headers []Header) {
	var others []string
	for _, h := range headers {
		key := h.Name
		value := w.oneLine(h.Value)
		for _, known := range csaHeaders {
			if known.name == h.Name && (known.form == nil || known.form.MatchString(value)) {
				key = known.key
			}
		}
		switch {
		case key == "先手", key == "下手", key == "後手", key == "上手":
			// A comma would let the rest of a name be read as a statement.
			w.line("N", csaSign(sideNamed(key)), csaNameEnd.ReplaceAllString(value, ", $1"))
		case key == "" || strings.ContainsAny(key, ":\r\n"):
			w.leaveOut(true, "headers whose names it cannot spell")
		default:
			others = append(others, "$"+key+":"+csaNameEnd.ReplaceAllString(value, ", $1"))
		}
	}
	for _, text := range others {
		w.line(text)
	}
}
