package kifu

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/kishi/kishi/minishogi"
)

// kifHead is what a KIF or KI2 record has said before its moves.
type kifHead struct {
	setup        setup
	handsLine    int // where a hand that is not empty was read
	handicap     string
	handicapLine int
	certain      bool  // a line has been read that only a record would have
	titled       bool  // the titles of the move columns have been read
	loose        bool  // the lines so far may be a mail's: prose, or headers with narrow colons
	parted       bool  // an empty line has followed 手合割
	firstMoveErr error // why to refuse the record if its first move is illegal
}

const (
	handicapHeader = "手合割"
	minishogiName  = "5五将棋" // with the narrow 5, which is the only one that shogiops knows
)

var standardHeaders = func() map[string]bool {
	names := map[string]bool{}
	for name := range strings.FieldsSeq("手合割 先手 後手 下手 上手 開始日時 終了日時 対局日 棋戦 戦型 表題 持ち時間 秒読み " +
		"消費時間 場所 掲載 備考 先手省略名 後手省略名 作品番号 作品名 作者 発表誌 発表年月 出典 完全性 分類 受賞") {
		names[name] = true
	}
	return names
}()

var (
	minishogiNames = regexp.MustCompile(`(?i)^(([5五][5五々]|5[x×]5|ミニ|ゴーゴー)(将棋)?|mini-?shogi)(\(?平手\)?)?$`)
	noVariant      = regexp.MustCompile(`^(本|詰め?)?将棋$`)
	handLine       = regexp.MustCompile(`^(先手|下手|後手|上手)の?持ち?駒 *:(.*)$`)
	turnLine       = regexp.MustCompile(`^(?:(先手|下手|後手|上手)番|手番 *: *(先手|下手|後手|上手)番?)$`)
	movesSoFar     = regexp.MustCompile(`^手数 *= *(\d{1,8})\b`)
	diagramFrame   = regexp.MustCompile(`^(\+-+\+|([1-9] *){5,})$`)
)

func sideNamed(name string) minishogi.Color {
	if name == "後手" || name == "上手" {
		return minishogi.Gote
	}
	return minishogi.Sente
}

func isDiagramRow(text string) bool {
	if !strings.HasPrefix(text, "|") {
		return false
	}
	s := scanner(text[1:])
	s.takeRune("vV^")
	if _, ok := s.kind(); !ok && s.takeRune(emptySquares) == 0 {
		return false
	}
	cells, _, _ := strings.Cut(text[1:], "|")
	return len(cells) > 10 && strings.Count(text, "|") <= 2
}

const emptySquares = "・･·"

// opensGame reports whether a line has to belong to another game than the open one.
func (k *kifReader) opensGame(text string) bool {
	if name, _, _ := cutHeader(text); name == handicapHeader {
		return k.at != nil || k.parted
	}
	return k.at != nil && (isDiagramRow(text) || isColumnTitles(text) && !k.branching)
}

// cutHeader splits a line at its first colon, wide or narrow.
func cutHeader(raw string) (name, value string, ok bool) {
	i := strings.IndexAny(raw, ":：")
	if i <= 0 || i > 120 {
		return "", "", false
	}
	name = strings.TrimSpace(raw[:i])
	if strings.HasSuffix(name, handicapHeader) {
		name = handicapHeader // after a tag such as [code]
	}
	value, wide := strings.CutPrefix(raw[i:], "：")
	if !wide {
		value = raw[i+1:]
	}
	value = strings.TrimSpace(value)
	// A sentence or an address may hold a narrow colon too.
	return name, value, name != "" && (wide || standardHeaders[name] || value != "" && !strings.HasPrefix(value, "//"))
}

// strayHeaders reports whether the lines just skipped end with the headers of another game.
func (k *kifReader) strayHeaders() bool {
	const longestHead = 30
	return slices.ContainsFunc(k.stray[max(len(k.stray)-longestHead, 0):], func(l line) bool {
		name, _, ok := cutHeader(l.text)
		return ok && standardHeaders[name]
	})
}

// outside takes a line that is not of the format. Before the record has
// certainly begun, it shows that what looked like its head was other text.
func (k *kifReader) outside(raw string) error {
	if k.at != nil || k.certain {
		k.skip(raw)
	} else {
		delete(k.comments, k.node())
		*k.record = Record{}
		k.loose = true
	}
	return nil
}

func (k *kifReader) blankLine() {
	if k.at == nil && !k.certain && k.loose {
		delete(k.comments, k.node())
		k.record.Headers = nil
	}
	k.parted = k.handicapLine > 0
}

// headLine reads a line before the moves; text is raw made narrow.
func (k *kifReader) headLine(raw, text string) error {
	if m := handLine.FindStringSubmatch(text); m != nil {
		k.certain = true
		return k.hand(sideNamed(m[1]), m[2])
	}
	if m := turnLine.FindStringSubmatch(text); m != nil {
		k.setup.side = sideNamed(m[1] + m[2])
		return nil
	}
	if m := movesSoFar.FindStringSubmatch(text); m != nil {
		played, _ := strconv.Atoi(m[1]) // at most eight digits
		k.setup.number = played + 1
		return nil
	}
	name, value, isHeader := cutHeader(raw)
	switch {
	case isColumnTitles(text):
		k.certain = true
		k.titled = true
	case isDiagramRow(text):
		k.certain = true
		return k.row(scanner(text[1:]))
	case diagramFrame.MatchString(text):
	case !isHeader:
		return k.outside(raw)
	case name == handicapHeader:
		k.certain = true
		k.handicap = value
		k.handicapLine = k.line
	default:
		k.loose = (k.loose || len(k.record.Headers) == 0) && !strings.Contains(raw, "：")
		k.certain = k.certain || standardHeaders[name]
		k.addHeader(name, value)
	}
	return nil
}

func (k *kifReader) hand(side minishogi.Color, text string) error {
	s := scanner(text)
	if s.take("なし", "無し") {
		return nil
	}
	if s.take("残り") {
		k.setup.rest[side] = true
		return nil
	}
	for s.take(",", "、"); s != ""; s.take(",", "、") {
		kind, ok := s.kind()
		switch {
		case ok && kind == minishogi.NoKind && !k.saysMinishogi():
			return ErrShogi
		case !canDrop(kind):
			return fmt.Errorf("%.40q is not a hand of minishogi pieces", strings.TrimSpace(text))
		}
		count := 0
		if s.take("十") {
			count = 10
		}
		for digit := s.digit(); digit != 0; digit = s.digit() {
			count += digit
		}
		k.setup.hands[side][kind] += max(count, 1)
		k.handsLine = k.line
	}
	return nil
}

func (k *kifReader) row(s scanner) error {
	var row []minishogi.Piece
	notMinishogi := false
	for s.skipSpace(); s != "" && !s.take("|"); s.skipSpace() {
		side := minishogi.Sente
		if mark := s.takeRune("vV^"); mark == 'v' || mark == 'V' {
			side = minishogi.Gote
		}
		if kind, ok := s.kind(); ok {
			row = append(row, minishogi.MakePiece(side, kind))
			notMinishogi = notMinishogi || kind == minishogi.NoKind
		} else if s.takeRune(emptySquares) != 0 {
			row = append(row, minishogi.NoPiece)
		} else {
			return fmt.Errorf("the board holds %.1q, which is not a piece", s)
		}
	}
	k.setup.line = cmp.Or(k.setup.line, k.line)
	if err := k.setup.addRow(row); err != nil || !notMinishogi {
		return err
	}
	return errors.New("the board holds a lance or a knight, which minishogi does not have")
}

func (k *kifReader) handicapName() string { return strings.ReplaceAll(narrow(k.handicap), " ", "") }

func (k *kifReader) saysMinishogi() bool { return minishogiNames.MatchString(k.handicapName()) }

// handicaps gives the squares that gote clears in those handicaps of shogi that minishogi has the pieces for.
var handicaps = map[string][]minishogi.Square{
	"角落ち": {square(4, 1)}, "飛車落ち": {square(5, 1)}, "二枚落ち": {square(4, 1), square(5, 1)},
}

// start settles the starting position when the first move, or nil for none, has been seen.
func (k *kifReader) start(number int, first *moveText) error {
	if k.at != nil {
		return nil
	}
	name := k.handicapName()
	s := &k.setup
	mentions5x5 := strings.Contains(name, "5五") || strings.Contains(name, "五々") || strings.Contains(name, "五五")
	otherShogi := strings.HasSuffix(name, "将棋") && !mentions5x5 && !k.saysMinishogi() && !noVariant.MatchString(name)
	variant := otherShogi || strings.HasPrefix(name, "京都")
	switch {
	case variant && s.rows == 0:
		return k.handicapError(fmt.Errorf("this is a record of %.20s, not of minishogi", name))
	case s.rows > 0:
		if variant {
			k.warnAt(k.handicapLine, "手合割 is %.20s; read as minishogi, since the board is 5x5", name)
		}
		if number > 0 {
			s.number = cmp.Or(s.number, number)
		}
	case k.handsLine > 0:
		return &ParseError{k.handsLine, errNoBoard}
	case k.saysMinishogi():
		s.squares = startSquares()
	default:
		// Only the moves can show that the board is the small one.
		k.assumeBoard(name)
		k.assumed = !mentions5x5
		ofShogi := !mentions5x5 && (name == "平手" || strings.HasSuffix(name, "落ち"))
		k.firstMoveErr = k.handicapError(ErrShogi)
		if !ofShogi && name != "" {
			k.firstMoveErr = k.handicapError(fmt.Errorf("手合割 is %.20s, which needs a board diagram", name))
		}
		if first == nil {
			return k.firstMoveErr
		}
		if name == "" {
			k.firstMoveErr = nil
		}
	}

	if name != "" && name != "平手" && !k.saysMinishogi() {
		k.addHeader(handicapHeader, k.handicap)
	}
	k.first = max(s.number, 1)
	if number == 1 {
		k.first = 1
	}
	s.line = cmp.Or(s.line, k.line)
	return k.beginSetup(s)
}

// assumeBoard sets up minishogi's usual start, less the pieces of any handicap that is named, with a warning.
func (k *kifReader) assumeBoard(name string) {
	k.setup.squares = startSquares()
	var cleared []minishogi.Square
	for handicap, squares := range handicaps {
		if strings.Contains(name, handicap) {
			cleared = squares
			k.setup.side = minishogi.Gote
		}
	}
	for _, at := range cleared {
		k.setup.squares[at] = minishogi.NoPiece
	}

	switch {
	case name == "":
		k.warn("there is no 手合割 and no board; assumed minishogi, since the moves fit it")
	case cleared != nil:
		k.warnAt(k.handicapLine, "手合割 is %.20s, with no board; assumed minishogi without those pieces of gote's", name)
	default:
		k.warnAt(k.handicapLine,
			"手合割 is %.20s, with no board; assumed minishogi's usual start, since the moves fit it", name)
	}
}

// handicapError places an error at the line of 手合割, if there is one.
func (k *kifReader) handicapError(err error) error {
	return &ParseError{cmp.Or(k.handicapLine, k.line), err}
}
