package kifu

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// kifReader reads KIF and KI2, which differ only in their move lines.
// What precedes the moves is in kifhead.go.
type kifReader struct {
	*reader
	kifGame
}

type kifGame struct {
	kifHead
	first     int      // the number that the record gives its first move
	numbered  bool     // its moves have numbers
	main      []*step  // the main line by ply, once a variation has begun
	branching bool     // a variation has been announced, and has no move yet
	early     []string // the annotations that came before that move
	blank     bool     // the last line was empty
	passed    bool     // a move has been passed over since an error
}

var (
	variationLine = regexp.MustCompile(`^変化 *:? *(\d{1,9}) *手?目?$`)
	versionLine   = regexp.MustCompile(`(?i)^#KI[F2]\s+version`)
	summaryLine   = regexp.MustCompile(`^まで[、, ]*(\d+) *手(?:で|にて)?[、, ]*(.*)$`)
	timeField     = regexp.MustCompile(`^\(([ \d:.]*)(?:/([ \d:.]*))?\)`)
	numberedLine  = regexp.MustCompile(`^(\d{1,9})\.? +([^ (+]+)(.*)$`)
	startOfMove   = regexp.MustCompile(`^[▲△☗☖▼▽]? *(同|[1-9] *([1-9一二三四五六七八九]|$))|\(\d\d\)|^[▲△☗☖▼▽]$`)
	japaneseProse = regexp.MustCompile(`[ぁ-でどな-ん。、]`)
)

func isColumnTitles(text string) bool {
	return strings.HasPrefix(text, "手数") && strings.Contains(text, "指手")
}

// firstMove reads the number, which may be absent, and the move that start a line.
func firstMove(text string) (number int, w moveText, rest scanner, ok bool) {
	run := len(text) - len(strings.TrimLeft(text, "0123456789"))
	// With no space after the number, the last digits are those of the square.
	for length := run; length >= max(run-2, 0) && length < 10; length-- {
		rest = scanner(text[length:])
		if length > 0 {
			rest.take(".", ":")
		}
		w, ok = rest.move()
		if ok {
			number, _ = strconv.Atoi(text[:length]) // 0 if there is none
			return number, w, rest, true
		}
	}
	return 0, w, "", false
}

// kifEvidence returns how strongly a narrow line suggests KIF or KI2, and which if it tells.
func kifEvidence(text string) (points int, format Format) {
	if number, _, rest, ok := firstMove(text); ok {
		if number > 0 {
			return 3, KIF
		}
		if !japaneseProse.MatchString(string(rest)) {
			return 2, KI2
		}
	}
	name, _, _ := strings.Cut(text, ":")
	switch {
	case isColumnTitles(text):
		return 4, KIF
	case strings.TrimSpace(name) == handicapHeader:
		return 4, 0
	case isDiagramRow(text):
		return 2, 0
	}
	return 0, 0
}

func (k *kifReader) read(raw string) error {
	text := strings.TrimSpace(narrow(raw))
	afterBlank := k.blank
	k.blank = text == ""
	if k.blank {
		k.blankLine()
		return nil
	}

	if mark := text[:1]; strings.Contains("*&#", mark) {
		if !strings.HasPrefix(raw, mark) {
			raw = mark + string([]rune(raw)[1:])
		}
		k.annotation(raw)
		return nil
	}
	if number, w, rest, ok := firstMove(text); ok {
		return k.moveLine(raw, number, w, rest)
	}
	if k.opensGame(text) {
		if err := k.nextGame(); err != nil {
			return err
		}
	}

	if m := variationLine.FindStringSubmatch(text); m != nil && k.at != nil {
		number, _ := strconv.Atoi(m[1]) // at most nine digits
		return k.branch(number)
	}
	if m := summaryLine.FindStringSubmatch(text); m != nil && (k.at != nil || k.certain) {
		return k.summary(m[2])
	}
	if m := numberedLine.FindStringSubmatch(text); m != nil && (k.at != nil || k.certain) {
		number, _ := strconv.Atoi(m[1]) // at most nine digits
		ending, known := endings[strings.ToLower(strings.TrimLeft(m[2], "▲△☗☖"))]
		isNext := k.at != nil && number == k.nextNumber() && len(k.stray) == 0
		isFirst := k.at == nil && k.titled && number == 1
		due := !k.closed() && (isNext || isFirst) // a move with this number
		amongMoves := k.numbered && !k.closed() && len(k.stray) == 0
		onlyTimesFollow := strings.Trim(m[3], " +") == "" || timeField.MatchString(strings.TrimSpace(m[3]))
		switch {
		case known:
			return k.closingLine(number, ending, scanner(m[3]))
		case startOfMove.MatchString(m[2]+m[3]) && (due || amongMoves):
			return k.unreadable(text)
		case due && isWord(m[2]) && onlyTimesFollow:
			return k.closingPhrase(number, m[2], scanner(m[3]))
		case due && !afterBlank:
			return k.unreadable(text)
		}
	}

	s := scanner(text)
	if k.inKI2() && s.takeRune(sideMarks[0]+sideMarks[1]) != 0 && !japaneseProse.MatchString(text) {
		if ending, known := endings[string(s)]; known {
			return k.close(ending)
		}
		return k.unreadable(text)
	}
	if k.at == nil {
		return k.headLine(raw, text)
	}
	if ending, known := endings[text]; known && !k.closed() && len(k.stray) == 0 {
		return k.closingLine(0, ending, "")
	}
	k.skip(raw)
	return nil
}

// isWord reports whether text could be a closing word that we do not know.
func isWord(text string) bool {
	return csaWord.MatchString(text) || text != "" && !strings.ContainsFunc(text, func(c rune) bool {
		return c < 'ぁ' || c > '龥' || strings.ContainsRune("同仝打一二三四五六七八九", c)
	})
}

// inKI2 reports whether a line that starts with ▲ or △ has to be moves.
func (k *kifReader) inKI2() bool {
	return (k.at != nil || k.certain) && !k.numbered && !k.titled && !k.closed() && len(k.stray) == 0
}

func (k *kifReader) nextNumber() int { return k.first + k.at.board.ply }

func (k *kifReader) annotation(raw string) {
	switch {
	case versionLine.MatchString(raw): // it names an encoding that the text has left behind
	case k.branching:
		k.early = append(k.early, raw)
	case len(k.stray) > 0:
		k.skip(raw)
	default:
		k.annotate(raw)
	}
}

// moveLine reads a line whose first move is w.
func (k *kifReader) moveLine(raw string, number int, w moveText, rest scanner) error {
	moves := []moveText{w}
	if number == 0 {
		for rest.take(",", "、"); len(moves) <= MaxPlies; rest.take(",", "、") {
			next, ok := rest.move()
			if !ok {
				break
			}
			moves = append(moves, next)
		}
		tail := string(rest)
		fits := tail == "" || strings.ContainsAny(tail[:1], "(+*#") || summaryLine.MatchString(tail)
		switch {
		case !fits && k.inKI2() && !japaneseProse.MatchString(tail):
			if err := k.unreadable(tail); err != nil {
				return err
			}
			rest = ""
		case !fits, k.numbered && w.hasSide, k.closed() && len(k.stray) > 0 && !k.strayHeaders():
			return k.outside(raw)
		}
	}

	if k.movesOpenGame(number) {
		if err := k.nextGame(); err != nil {
			return err
		}
	}
	for _, w := range moves {
		if err := k.move(number, w); err != nil {
			return err
		}
	}
	return k.afterMove(rest)
}

// movesOpenGame reports whether a line of moves, with a number or 0, belongs to another game than the open one.
func (k *kifReader) movesOpenGame(number int) bool {
	switch {
	case k.at == nil || k.branching:
		return false
	case number == 1:
		return k.at.parent != nil && (k.closed() || k.strayHeaders())
	}
	return number == 0 && k.strayHeaders()
}

func (k *kifReader) move(number int, w moveText) error {
	if err := k.start(number, &w); err != nil {
		return err
	}
	k.numbered = k.numbered || number > 0
	want := k.nextNumber()
	wasLegal := k.at.board.legal
	if err := k.play(w); err != nil {
		return err
	}
	if k.at.board.ply == 1 && k.main == nil && !k.at.board.legal && k.firstMoveErr != nil {
		return k.firstMoveErr
	}
	if number != 0 && number != want {
		if wasLegal && !k.at.board.legal {
			return fmt.Errorf("move %d stands where move %d should, and cannot be played there", number, want)
		}
		k.warn("move %d stands where move %d should; assumed that only its number is wrong", number, want)
	}
	return nil
}

func (k *kifReader) closingLine(number int, ending Ending, rest scanner) error {
	if err := k.start(number, nil); err != nil {
		return err
	}
	if err := k.close(ending); err != nil {
		return err
	}
	return k.afterMove(rest)
}

// closingPhrase reads a closing word that is not listed, which may name the winner as a summary does.
func (k *kifReader) closingPhrase(number int, text string, rest scanner) error {
	ending, winner, named := parseSummary(text)
	if err := k.closingLine(number, ending, ""); err != nil {
		return err
	}
	if named {
		k.at.node.awardTo(winner, k.at.board.side)
	}
	return k.afterMove(rest)
}

// afterMove reads the rest of a move's line: times, the + of a fork, and a comment.
func (k *kifReader) afterMove(rest scanner) error {
	for _, raw := range k.early {
		k.annotate(raw)
	}
	k.branching = false
	k.early = nil
	rest.take("+")
	rest.skipSpace()
	if m := timeField.FindStringSubmatch(string(rest)); m != nil {
		if spent, ok := parseTime(m[1]); ok {
			total, _ := parseTime(m[2]) // some programs leave it out
			k.setTime(spent, total)
		}
		rest = rest[len(m[0]):]
	}
	rest.take("+")
	rest.skipSpace()
	if m := summaryLine.FindStringSubmatch(string(rest)); m != nil {
		return k.summary(m[2])
	}
	if rest != "" && !k.annotate(string(rest)) {
		k.warn("%.40q follows the move; assumed that it is a comment", rest)
		k.comment(string(rest))
	}
	return nil
}

// summary reads the sentence that closes a line. KI2 has no other closing word.
func (k *kifReader) summary(text string) error {
	if text == "" {
		return nil
	}
	if err := k.start(0, nil); err != nil {
		return err
	}
	ending, winner, named := parseSummary(text)
	// A word that is out of turn needs its summary to name the winner.
	if !k.closed() && !isWord(string(ending)) || k.closed() && k.at.node.OutOfTurn && !named {
		k.skip(text)
		k.keepStray()
		return nil
	}
	if !k.closed() {
		if err := k.closingLine(0, ending, ""); err != nil {
			return err
		}
	}

	n := k.at.node
	toMove := k.at.board.side
	if named {
		n.awardTo(winner, toMove)
	}
	n.Summary = text
	if text == summary(n, toMove) {
		n.Summary = ""
	}
	return nil
}

// branch starts a variation, which replaces the move of that number in the line last read.
func (k *kifReader) branch(number int) error {
	k.keepStray()
	if k.closed() {
		k.at = k.at.parent
	}
	if k.main == nil {
		k.main = make([]*step, k.at.board.ply+1)
		for s := k.at; s != nil; s = s.parent {
			k.main[s.board.ply] = s
		}
	}
	ply := number - k.first
	switch {
	case ply < 0 || ply > k.at.board.ply && ply >= len(k.main):
		return fmt.Errorf("the variation starts at move %d, which the game does not reach", number)
	case ply > k.at.board.ply:
		k.warn("the last line does not reach move %d; assumed that this variation leaves the main line", number)
		k.at = k.main[ply]
	}
	for k.at.board.ply > ply {
		if at := k.at.board.ply; at < len(k.main) && k.main[at] == k.at {
			k.at = k.main[ply]
		} else {
			k.at = k.at.parent
		}
	}
	k.branching = true
	return nil
}

// nextGame closes the record, and reads again the lines since its end as the head of another.
func (k *kifReader) nextGame() error {
	head := k.stray
	now := k.line
	k.stray = nil
	if err := k.finish(); err != nil {
		return err
	}
	k.reset()
	k.kifGame = kifGame{}
	for _, l := range head {
		k.line = l.number
		if !k.annotate(l.text) {
			if err := k.headLine(l.text, strings.TrimSpace(narrow(l.text))); err != nil {
				return err
			}
		}
	}
	k.line = now
	return nil
}

func (k *kifReader) resumes(raw string) bool {
	// The fault may have been in the head, which does not end before a move.
	_, _, _, isMove := firstMove(narrow(raw))
	k.passed = k.passed || isMove
	name, _, _ := cutHeader(raw)
	return (k.passed || k.at != nil) && standardHeaders[name]
}

func (k *kifReader) finish() error {
	if k.at == nil {
		if !k.certain {
			return nil
		}
		return k.start(0, nil)
	}
	for _, raw := range k.early {
		k.annotate(raw)
	}
	for _, l := range k.stray {
		if name, value, ok := cutHeader(l.text); ok && standardHeaders[name] {
			k.addHeader(name, value)
		}
	}
	return nil
}
