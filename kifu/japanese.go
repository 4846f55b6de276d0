package kifu

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/kishi/kishi/minishogi"
)

// kanji holds the spellings of each kind, first the one for moves and last the one for
// diagrams. NoKind stands for the pieces that minishogi lacks.
var kanji = [...][]string{
	minishogi.NoKind:         {"成桂", "成香", "桂", "香", "圭", "杏"},
	minishogi.Pawn:           {"歩"},
	minishogi.Silver:         {"銀"},
	minishogi.Bishop:         {"角"},
	minishogi.Rook:           {"飛"},
	minishogi.Gold:           {"金"},
	minishogi.King:           {"玉", "王", "玉"},
	minishogi.Tokin:          {"と", "个", "と"},
	minishogi.PromotedSilver: {"成銀", "全"},
	minishogi.Horse:          {"馬"},
	minishogi.Dragon:         {"龍", "竜", "龍"},
}

var (
	wideDigits  = []rune("０１２３４５６７８９")
	kanjiDigits = []rune("〇一二三四五六七八九")
	sideMarks   = [2]string{"▲☗▼⛊", "△☖▽⛉"}
)

// narrow returns text with full-width ASCII and every kind of space as plain ASCII.
func narrow(text string) string {
	return strings.Map(func(c rune) rune {
		switch {
		case c >= '！' && c <= '～':
			return c - '！' + '!'
		case c == '　', c == '\t', c == '\u00a0':
			return ' '
		}
		return c
	}, text)
}

// scanner is narrow text that is consumed from the front.
type scanner string

func (s *scanner) skipSpace() { *s = scanner(strings.TrimLeft(string(*s), " ")) }

// take consumes any spaces and then one of the words, if one is next.
func (s *scanner) take(words ...string) bool {
	s.skipSpace()
	for _, word := range words {
		if rest, ok := strings.CutPrefix(string(*s), word); ok {
			*s = scanner(rest)
			return true
		}
	}
	return false
}

// takeRune consumes the next character if it is one of set, and returns it or 0.
func (s *scanner) takeRune(set string) rune {
	s.skipSpace()
	c, size := utf8.DecodeRuneInString(string(*s))
	if size == 0 || !strings.ContainsRune(set, c) {
		return 0
	}
	*s = (*s)[size:]
	return c
}

// digit consumes an Arabic or kanji digit from 1 to 9, and returns it or 0.
func (s *scanner) digit() int {
	c := s.takeRune("123456789一二三四五六七八九")
	if c >= '1' && c <= '9' {
		return int(c - '0')
	}
	return max(slices.Index(kanjiDigits, c), 0)
}

func (s *scanner) kind() (minishogi.Kind, bool) {
	for kind, names := range kanji {
		if s.take(names...) {
			return minishogi.Kind(kind), true
		}
	}
	return minishogi.NoKind, false
}

// move consumes a move of KIF or KI2, such as ２四銀(35) or ▲同　金右.
// It consumes nothing if none is next.
func (s *scanner) move() (w moveText, ok bool) {
	s.skipSpace()
	t := *s
	for side, marks := range sideMarks {
		if t.takeRune(marks) != 0 {
			w.side = minishogi.Color(side)
			w.hasSide = true
		}
	}
	if file := t.digit(); file != 0 {
		rank := t.digit()
		if rank == 0 {
			return w, false
		}
		w.to = square(file, rank)
		t.take("同")
	} else {
		w.same = t.take("同", "仝")
		if !w.same {
			return w, false
		}
	}

	w.kind, ok = t.kind()
	if !ok {
		return w, false
	}
	for range 2 {
		if c := t.takeRune("右左直上引寄行入下"); c != 0 {
			w.words += string(c)
		}
	}
	w.drop = t.take("打", "合")
	declines := t.take("不成", "生")
	w.promotes = !declines && t.take("成")
	w.mayDrop = !declines
	w.notMinishogi = w.kind == minishogi.NoKind || w.to == nowhere

	// KIF's origin. u scans ahead, and t follows only if it is well formed.
	if u := t; u.take("(") {
		if u.take("00)") {
			w.drop = true
			t = u
		} else if file, rank := u.digit(), u.digit(); rank != 0 && u.take(")") {
			w.file, w.rank = file, rank
			t = u
			w.notMinishogi = w.notMinishogi || square(file, rank) == nowhere
			w.promotes = w.promotes || t.take("成")
		}
	}
	w.text = strings.TrimSpace(string((*s)[:len(*s)-len(t)]))
	*s = t
	return w, true
}

// offset returns how far a is from b, forward and to the right as side sees them.
func offset(side minishogi.Color, a, b minishogi.Square) (forward, right int) {
	forward, right = rankOf(b)-rankOf(a), fileOf(b)-fileOf(a)
	if side == minishogi.Gote {
		return -forward, -right
	}
	return forward, right
}

// fitsWords reports whether KI2's words describe the move from one of origins.
func fitsWords(words string, side minishogi.Color, from, to minishogi.Square, origins []minishogi.Square) bool {
	forward, right := offset(side, to, from)
	for _, word := range words {
		var fits bool
		switch word {
		case '上', '行', '入':
			fits = forward > 0
		case '引', '下':
			fits = forward < 0
		case '寄':
			fits = forward == 0
		case '直':
			fits = forward > 0 && right == 0
		default:
			fits = !slices.ContainsFunc(origins, func(other minishogi.Square) bool {
				_, beyond := offset(side, other, from)
				return word == '右' && beyond > 0 || word == '左' && beyond < 0
			})
		}
		if !fits {
			return false
		}
	}
	return true
}

// destinationAndPiece returns how every Japanese move begins.
func (b *board) destinationAndPiece(n *Node) string {
	to := n.Move.To()
	name := kanji[b.moved(n)][0]
	if to == b.last && !n.Move.IsDrop() {
		return "同　" + name
	}
	return string([]rune{wideDigits[fileOf(to)], kanjiDigits[rankOf(to)]}) + name
}

func (b *board) mark(n *Node) string { return [...]string{"▲", "△"}[n.side(b.side)] }

// kifMove returns a move with its origin, such as ２四銀(35).
func (b *board) kifMove(n *Node) string {
	text := b.destinationAndPiece(n)
	switch {
	case n.Move.IsDrop():
		return text + "打"
	case n.Move.Promotes():
		text += "成"
	}
	return text + "(" + digits(n.Move.From()) + ")"
}

// ki2Move returns a move with the mark of its side, such as ▲２四銀右.
func (b *board) ki2Move(n *Node) string { return b.mark(n) + b.japaneseMove(n) }

// japaneseMove returns a move as the Japan Shogi Association writes it.
// That notation cannot tell an illegal move, which is given its origin.
func (b *board) japaneseMove(n *Node) string {
	if !b.allows(n) {
		return b.kifMove(n)
	}
	m := n.Move
	kind := b.moved(n)
	text := b.destinationAndPiece(n)
	origins := b.reaching(minishogi.MakePiece(b.side, kind), m.To())
	if m.IsDrop() {
		if len(origins) > 0 {
			text += "打"
		}
		return text
	}
	if len(origins) > 1 { // the set has two of a kind, so one word tells them apart
		other := origins[1-slices.Index(origins, m.From())]
		words := []string{"上", "引", "寄", "直", "右", "左"}
		if kind == minishogi.Horse || kind == minishogi.Dragon {
			words = slices.Delete(words, 3, 4)
		}
		text += words[slices.IndexFunc(words, func(word string) bool {
			return fitsWords(word, b.side, m.From(), m.To(), origins) &&
				!fitsWords(word, b.side, other, m.To(), origins)
		})]
	}
	promoting := moveText{to: m.To(), promotes: true}
	switch {
	case m.Promotes():
		text += "成"
	case b.position.IsLegal(promoting.move(m.From())):
		text += "不成"
	}
	return text
}
