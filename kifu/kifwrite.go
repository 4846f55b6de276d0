package kifu

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/kishi/kishi/minishogi"
)

// kif writes a record in KIF or KI2.
func (w *writer) kif(r *Record, format Format) {
	w.kifHead(r)
	if format == KIF {
		w.line("手数----指手---------消費時間--")
	}
	w.annotations("", &Node{Comment: r.Root.Comment, Bookmarks: r.Root.Bookmarks})

	// A variation belongs to the nearest line above it that has its move number,
	// so the variations of a line are written from its end backwards.
	type fork struct {
		choices []*Node
		board   board
	}
	first := moveNumber(r.Start)
	pending := []fork{{r.Root.Children, newBoard(r.Start)}}
	for variation := false; len(pending) > 0; variation = true {
		choices := pending[len(pending)-1].choices
		b := pending[len(pending)-1].board
		pending = pending[:len(pending)-1]
		if variation {
			w.line("\n変化：", strconv.Itoa(first+b.ply), "手")
		}
		var row []string // of KI2 moves
		for ; len(choices) > 0; choices = choices[0].Children {
			n := choices[0]
			forks := len(choices) > 1
			if forks {
				pending = append(pending, fork{choices[1:], b})
			}
			if format == KIF {
				w.kifLine(&b, n, first+b.ply, forks)
			} else {
				row = w.ki2Node(&b, n, first+b.ply, row)
			}
			if n.Ending == "" {
				b.play(n)
			}
		}
	}
}

func (w *writer) kifHead(r *Record) {
	w.annotations("", &Node{Notes: r.Root.Notes})
	handicap := r.Header(handicapHeader)
	// 手合割 stands before the players, as other programs put it.
	players := slices.IndexFunc(r.Headers, func(h Header) bool { return h.Name == "先手" || h.Name == "下手" })
	if players < 0 {
		players = len(r.Headers)
	}
	w.kifHeaders(r.Headers[:players])
	w.line(handicapHeader, "：", w.oneLine(cmp.Or(handicap, minishogiName)))
	w.kifHeaders(r.Headers[players:])
	if handicap != "" || r.Start.String() != minishogi.StartSFEN {
		w.diagram(r.Start)
	}
}

func (w *writer) kifHeaders(headers []Header) {
	for _, h := range headers {
		if h.Name == handicapHeader {
			continue
		}
		if text := h.Name + "：" + w.oneLine(h.Value); readsAsHeader(text, h.Name) {
			w.line(text)
		} else {
			w.leaveOut(true, "headers whose names it cannot spell")
		}
	}
}

// readsAsHeader reports whether a line would be read back as a header of that name, and as nothing else.
func readsAsHeader(text, name string) bool {
	if standardHeaders[name] {
		return true
	}
	for r, err := range gamesIn(KIF, handicapHeader+"："+minishogiName+"\n"+text+"\n") {
		return err == nil && len(r.Headers) == 1 && r.Headers[0].Name == name
	}
	return false
}

func (w *writer) diagram(p minishogi.Position) {
	hand := func(c minishogi.Color) {
		var pieces []string
		for _, kind := range handOrder {
			switch count := p.InHand(c, kind); {
			case count == 1:
				pieces = append(pieces, kanji[kind][0])
			case count > 1:
				pieces = append(pieces, kanji[kind][0]+string(kanjiDigits[count]))
			}
		}
		w.line(sideNames[c], "の持駒：", cmp.Or(strings.Join(pieces, "　"), "なし"))
	}
	const frame = "+---------------+"
	hand(minishogi.Gote)
	w.line("  ５ ４ ３ ２ １\n", frame)
	for rank := 1; rank <= minishogi.Size; rank++ {
		w.WriteByte('|')
		for file := minishogi.Size; file >= 1; file-- {
			if piece := p.At(square(file, rank)); piece == minishogi.NoPiece {
				w.WriteString(" ・")
			} else {
				names := kanji[piece.Kind()]
				w.WriteByte(" v"[piece.Color()])
				w.WriteString(names[len(names)-1])
			}
		}
		w.line("|", string(kanjiDigits[rank]))
	}
	w.line(frame)
	hand(minishogi.Sente)
	if number := moveNumber(p); number > 1 {
		w.line("手数＝", strconv.Itoa(number-1))
	}
	if p.ToMove() == minishogi.Gote {
		w.line("後手番")
	}
}

// padded returns text with the spaces that fill so many columns, and at least one.
func padded(text string, columns int) string {
	for _, c := range text {
		columns--
		if c >= utf8.RuneSelf {
			columns--
		}
	}
	return text + strings.Repeat(" ", max(columns, 1))
}

func (w *writer) kifLine(b *board, n *Node, number int, forks bool) {
	text := w.oneLine(string(n.Ending))
	if n.Ending == "" {
		text = b.kifMove(n)
		if n.OutOfTurn {
			text = b.mark(n) + text
		}
	}
	if n.Timed {
		w.leaveOut(n.Spent%time.Second != 0, "fractions of a second")
		spent := max(n.Spent, 0) / time.Second
		total := max(b.total(n), 0) / time.Second
		times := fmt.Sprintf("(%2d:%02d/%02d:%02d:%02d)", spent/60, spent%60, total/3600, total/60%60, total%60)
		text = padded(text, 15) + times
	}
	if forks {
		text += "+"
	}
	// Other programs would take a word that is out of turn for the wrong side's,
	// so where it can, the summary tells it alone.
	if n.Ending != "" && n.OutOfTurn && !n.Timed && n.Summary == "" {
		w.summary(number, summary(n, b.side))
		w.annotations("", n)
		return
	}
	fmt.Fprintf(w, "%4d %s\n", number, text)
	w.annotations("", n)
	if n.Ending != "" {
		w.summary(number, cmp.Or(n.Summary, summary(n, b.side)))
	}
}

func (w *writer) summary(number int, text string) {
	w.line("まで", strconv.Itoa(number-1), "手で", w.oneLine(text))
}

// ki2Node adds n to the row of moves, which it writes and empties when that has to end.
func (w *writer) ki2Node(b *board, n *Node, number int, row []string) []string {
	const movesInRow = 6
	w.leaveOut(n.Timed, "times")
	if n.Ending == "" {
		row = append(row, padded(b.ki2Move(n), 12))
	}
	annotated := n.Comment != "" || len(n.Bookmarks)+len(n.Notes) > 0
	if len(row) > 0 && (annotated || len(n.Children) == 0 || len(row) == movesInRow) {
		w.line(strings.TrimRight(strings.Join(row, ""), " "))
		row = row[:0]
	}
	if n.Ending != "" {
		text := summary(n, b.side)
		if ending, _, _ := parseSummary(n.Summary); ending == n.Ending {
			text = n.Summary
		}
		w.summary(number, text)
	}
	w.annotations("", n)
	return row
}
