package kifu

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/kishi/kishi/minishogi"
)

var (
	sfenBoard  = regexp.MustCompile(`^[+~1-9A-Za-z]+(/[+~1-9A-Za-z]+){4,}(\[[-A-Za-z]*\])?$`)
	sfenHands  = regexp.MustCompile(`^(-|(\d*[RBGSNLPrbgsnlp])+)$`)
	listNumber = regexp.MustCompile(`^\d+\.*$`)
	colourCode = regexp.MustCompile(`\x1b\[[0-9;]*[A-Za-z]`)
	badUSIMove = regexp.MustCompile(`^(\d[A-Za-z]|[A-Za-z]\*)\S{0,4}$`)
)

func isBoard(word string) bool {
	return strings.Contains(word, "/") && strings.ContainsAny(word, "kK") && sfenBoard.MatchString(word)
}

// uncoloured drops the escape codes of a log that was saved from a terminal.
func uncoloured(text string) string {
	if !strings.Contains(text, "\x1b") {
		return text
	}
	return colourCode.ReplaceAllString(text, "")
}

// usiWords splits a line, dropping the punctuation that prose puts around a record.
func usiWords(text string) []string {
	separates := func(c rune) bool { return c > '~' || strings.ContainsRune(" ,;:\"'`()<>", c) }
	words := strings.FieldsFunc(narrow(uncoloured(text)), separates)
	for i, word := range words {
		words[i] = strings.TrimRight(word, ".!?")
	}
	return words
}

// usiMove reads a move of shogi or minishogi, in either letter case.
func usiMove(word string) (w moveText, ok bool) {
	if len(word) != 4 && len(word) != 5 {
		return w, false
	}
	s := strings.ToLower(word)
	isSquare := func(s string) bool { return s[0] >= '1' && s[0] <= '9' && s[1] >= 'a' && s[1] <= 'i' }
	if len(s) < 4 || !isSquare(s[2:]) || len(s) > 4 && s[4:] != "+" && s[4:] != "=" {
		return w, false
	}
	w = moveText{text: word, to: square(int(s[2]-'0'), int(s[3]-'a')+1), promotes: s[4:] == "+"}
	switch {
	case isSquare(s):
		w.file, w.rank = int(s[0]-'0'), int(s[1]-'a')+1
		w.notMinishogi = square(w.file, w.rank) == nowhere
	case s[1] == '*' && strings.Contains("psbrgnl", s[:1]):
		w.drop = true
		w.kind = kindOfLetter(word[0])
		w.notMinishogi = w.kind == minishogi.NoKind
	default:
		return w, false
	}
	w.notMinishogi = w.notMinishogi || w.to == nowhere
	return w, true
}

func isUSIMove(word string) bool {
	_, ok := usiMove(word)
	return ok
}

// kindOfLetter returns the unpromoted kind that SFEN writes with a letter, or NoKind.
func kindOfLetter(letter byte) minishogi.Kind {
	for kind := minishogi.Pawn; kind <= minishogi.King; kind++ {
		if kind.String()[0] == letter&^('a'-'A') {
			return kind
		}
	}
	return minishogi.NoKind
}

// findPosition returns the index of the word that gives a line's position, or -1.
func findPosition(words []string) int {
	is := func(i int, keyword string) bool {
		return i >= 0 && i < len(words) && strings.EqualFold(words[i], keyword)
	}
	for i, word := range words {
		isSFEN := isBoard(word) || is(i-1, "sfen") && strings.Contains(word, "/")
		isStart := is(i, "startpos") && (len(words) == 1 || is(i-1, "position") || is(i+1, "moves"))
		if isSFEN || isStart {
			return i
		}
	}
	return -1
}

func isFiller(word string) bool {
	return strings.EqualFold(word, "moves") || listNumber.MatchString(word)
}

// isMoveList reports whether words start as a list of moves does, and not as prose that quotes one.
func isMoveList(words []string) bool {
	moves := 0
	for _, word := range words {
		switch {
		case isUSIMove(word):
			moves++
		case !isFiller(word):
			return moves > 1 || moves == 1 && (badUSIMove.MatchString(word) || endings[strings.ToLower(word)] != "")
		}
	}
	return moves > 0
}

// usiEvidence returns how strongly a line suggests USI or SFEN, and whether it has moves.
func usiEvidence(text string) (points int, moves bool) {
	if strings.HasPrefix(text, "[") {
		return 0, false // a PGN tag
	}
	words := usiWords(text)
	moves = slices.ContainsFunc(words, isUSIMove)
	switch {
	case findPosition(words) >= 0:
		isCommand := slices.ContainsFunc(words, func(word string) bool { return strings.EqualFold(word, "position") })
		return 2, moves || isCommand
	case isMoveList(words):
		return 1, true
	}
	return 0, false
}

// usiReader reads positions and move lists. A position opens a game, whose moves may go on over several lines.
type usiReader struct {
	*reader
	bare bool // the open game has no position
}

func (u *usiReader) read(text string) error {
	if strings.HasPrefix(text, "#") {
		return nil
	}
	words := usiWords(text)
	at := findPosition(words)
	switch {
	case at >= 0:
		u.reset()
		start, used, err := u.position(words[at:])
		if err != nil {
			return err
		}
		u.bare = false
		words = words[at+used:]
		if err := u.begin(start); err != nil {
			return err
		}
	case !isMoveList(words):
		return u.otherLine(text, words)
	case u.at == nil || u.closed() || u.bare && u.opensGame(words):
		u.reset()
		u.bare = true
		u.assumed = true
		if err := u.begin(minishogi.Start()); err != nil {
			return err
		}
	}
	return u.moves(words)
}

// otherLine reads a line that has neither a position nor a list of moves.
func (u *usiReader) otherLine(text string, words []string) error {
	switch {
	case u.at == nil || u.closed() || len(words) == 0:
		// It is outside any game.
	case len(words) == 1 && endings[strings.ToLower(words[0])] != "":
		return u.moves(words)
	case len(words) == 1 && len(u.stray) == 0 && len(words[0]) >= 4 && badUSIMove.MatchString(words[0]):
		return u.unreadable(words[0])
	case !isFiller(words[0]) || len(words) > 1:
		u.skip(text)
	}
	return nil
}

// opensGame reports whether a line of moves is a game of its own: they can be
// played from the start, and not from where the last line stopped.
func (u *usiReader) opensGame(words []string) bool {
	playable := func(b board) bool {
		for _, word := range words {
			if w, ok := usiMove(word); ok && !w.notMinishogi && b.legal {
				if n, _, err := b.resolve(w); err == nil {
					b.play(n)
				}
			}
		}
		return b.legal
	}
	return len(words) > 2 && !playable(u.at.board) && playable(newBoard(minishogi.Start()))
}

// position reads the position that starts words, and returns how many of them it took.
func (u *usiReader) position(words []string) (start minishogi.Position, used int, err error) {
	switch {
	case strings.EqualFold(words[0], "startpos"):
		u.assumed = true
		return minishogi.Start(), 1, nil
	case strings.Count(words[0], "/") == 8:
		return start, 0, ErrShogi
	case strings.HasSuffix(words[0], "]"):
		for used = 1; used < len(words) && (len(words[used]) == 1 || listNumber.MatchString(words[used])); {
			used++
		}
		start, err = parseFEN(words[:used])
		return start, used, err
	}
	fields := []string{words[0], "b", "-", "1"}

	isField := func(word string) bool { return !strings.EqualFold(word, "moves") && !isUSIMove(word) }
	for used = 1; used < min(len(words), 3) && isField(words[used]); used++ {
		fields[used] = words[used]
	}
	if used == 3 && !sfenHands.MatchString(fields[2]) && listNumber.MatchString(fields[2]) {
		fields[2] = "-"
		used = 2
	}
	if used < 3 {
		u.warn("the position is incomplete; assumed %s", strings.Join(fields[:3], " "))
	}
	if used < len(words) && listNumber.MatchString(words[used]) {
		fields[3] = words[used]
		used++
	}
	fields[1] = strings.ToLower(fields[1])
	start, err = minishogi.ParseProblem(strings.Join(fields, " "))
	return start, used, err
}

// parseFEN reads a position as Fairy-Stockfish and pychess write it, with the
// hands in brackets, w for sente and a count of move pairs.
func parseFEN(fields []string) (minishogi.Position, error) {
	if len(fields) < 2 {
		return minishogi.Position{}, fmt.Errorf("the position %.60q has no side to move", strings.Join(fields, " "))
	}
	squares, hands, _ := strings.Cut(strings.TrimSuffix(strings.ReplaceAll(fields[0], "~", ""), "]"), "[")
	if strings.Count(squares, "/") == 8 {
		return minishogi.Position{}, ErrShogi
	}
	pairs, _ := strconv.Atoi(fields[len(fields)-1]) // 0 if there is none
	side, number := "b", 2*max(pairs, 1)-1
	if strings.EqualFold(fields[1], "b") {
		side, number = "w", number+1
	}
	return minishogi.ParseProblem(fmt.Sprintf("%s %s %s %d", squares, side, cmp.Or(hands, "-"), number))
}

func (u *usiReader) moves(words []string) error {
	for i, word := range words {
		w, isMove := usiMove(word)
		ending, isEnding := endings[strings.ToLower(word)]
		var err error
		switch {
		case isMove:
			err = u.play(w)
		case isEnding:
			err = u.close(ending)
		case word == "" || isFiller(word):
		case slices.ContainsFunc(words[i:], isUSIMove):
			return notAMove(word)
		case badUSIMove.MatchString(word):
			return u.unreadable(word)
		default:
			if u.at.parent != nil {
				u.warn("%.40q follows the moves; assumed that it is not part of the record", word)
			}
			return nil
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (u *usiReader) resumes(text string) bool { return findPosition(usiWords(text)) >= 0 }

func (u *usiReader) finish() error { return nil }

// usi writes a record as a move list or, in SFEN, as its last position.
func (w *writer) usi(r *Record, format Format) {
	w.leaveOut(len(r.Headers) > 0, "headers")
	for n := range r.nodes() {
		w.leaveOut(len(n.Children) > 1, "variations")
		w.leaveOut(n.Comment != "" || len(n.Notes) > 0, "comments")
		w.leaveOut(len(n.Bookmarks) > 0, "bookmarks")
		w.leaveOut(n.Timed, "times")
	}
	b := newBoard(r.Start)
	var moves []string
	for n := range r.MainLine() {
		if n.Ending != "" {
			w.leaveOut(true, "the closing word")
			break
		}
		w.leaveOut(n.OutOfTurn, "which moves are out of turn")
		moves = append(moves, n.Move.String())
		b.play(n)
	}
	switch {
	case format == SFEN:
		w.leaveOut(len(moves) > 0, "moves")
		w.line(b.position.String())
	case len(moves) == 0:
		w.line("position sfen ", r.Start.String())
	default: // never startpos, which other programs take for 9x9 shogi
		w.line("position sfen ", r.Start.String(), " moves ", strings.Join(moves, " "))
	}
}
