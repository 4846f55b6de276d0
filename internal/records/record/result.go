package record

import (
	"regexp"
	"strconv"
	"strings"

	"golang.org/x/text/width"

	"github.com/kishi/kishi/internal/game"
)

// The reasons of an outcome that RE can give. A win by the game's own rules has
// the game's own reason, and is written "B+".
const (
	Resignation = "resignation"
	Time        = "time"
	Forfeit     = "forfeit"
	Points      = "points"
)

// ResultText returns the result as the record writes it.
func (r *Record) ResultText() string { return oneLine(r.NodeWith("RE"), "RE") }

// Result returns how the game ended, or nil if that is not known. The moves
// overrule the record where they decide it.
func (r *Record) Result() *game.Outcome {
	// Where the players must agree on dead stones, the moves never decide.
	if _, counted := r.notation.Start().(game.TerritoryScorer); !counted {
		if outcome := r.End().Outcome(); outcome != nil {
			return outcome
		}
	}
	return ParseResult(r.ResultText())
}

// SetResult writes how the game ended, or removes the result if o is nil.
func (r *Record) SetResult(o *game.Outcome) { setText(r.NodeWith("RE"), "RE", FormatResult(o)) }

// FormatResult returns an outcome as RE has it, and "" for nil.
func FormatResult(o *game.Outcome) string {
	switch {
	case o == nil:
		return ""
	case o.Winner == game.Nobody || o.Margin > 0:
		return o.Score()
	}
	return game.MoveID(o.Winner) + "+" + reasonLetters[o.Reason]
}

var reasonLetters = map[string]string{Resignation: "R", Time: "T", Forfeit: "F"}

var (
	standardResult = regexp.MustCompile(`^(b|w|black|white|[黑黒白흑백])\s*(?:\+|wins?\b|won\b)\s*(.*)`)
	drawnResult    = regexp.MustCompile(`^(0|draw|jigo|tie)\b($|[^.,])|持碁|ジゴ|和棋|平局|引き?分|무승부|빅`)
	// The side named last before the verb is its subject, as in "257手完, 黒中押し勝ち".
	wordedResult = regexp.MustCompile(`(black|white|[黑黒白흑백])(.*?)(wins?|won|[胜勝승]|los[et]s?|resign|[负負敗败패])(.*)`)
	sideWord     = regexp.MustCompile(`black|white|[黑黒白흑백]`)
	marginWord   = regexp.MustCompile(`(\d+(?:[.,]\d+)?)(?:\D{1,2}([13])/([24]))?`)
)

var reasonWords = []struct {
	reason string
	words  *regexp.Regexp
}{
	{Resignation, regexp.MustCompile(`^r\b|resign|中押|中[盘盤]|불계|投了`)},
	{Time, regexp.MustCompile(`^t\b|time|時間|时间|超[时時]|시간`)},
	{Forfeit, regexp.MustCompile(`^f\b|forfeit|反則|不戦|[弃棄][权權]|반칙|기권`)},
}

// ParseResult reads RE, or a result in English, Chinese, Japanese or Korean. It
// returns nil if the text names no winner and no draw.
func ParseResult(text string) *game.Outcome {
	if text == "B+R" || text == "W+R" { // most games, which need not wait for the patterns
		return &game.Outcome{Winner: game.ReadSide(text[:1]), Reason: Resignation}
	}
	const longest = 200
	text = strings.ToLower(strings.TrimSpace(width.Fold.String(text[:min(len(text), longest)])))
	side, manner, lost := splitResult(text)
	if side == "" {
		if drawnResult.MatchString(text) {
			return &game.Outcome{Winner: game.Nobody}
		}
		return nil
	}

	o := &game.Outcome{Winner: game.White}
	namesBlack := side[0] == 'b' || strings.ContainsAny(side, "黑黒흑")
	if namesBlack != lost {
		o.Winner = game.Black
	}
	for _, kind := range reasonWords {
		if kind.words.MatchString(manner) {
			o.Reason = kind.reason
			return o
		}
	}
	o.Margin = readMargin(manner)
	if o.Margin > 0 {
		o.Reason = Points
	}
	return o
}

// splitResult returns the side that a result names, or "" for none, the words that say how the
// game ended, and whether that side lost.
func splitResult(text string) (side, manner string, lost bool) {
	if m := standardResult.FindStringSubmatch(text); m != nil {
		return m[1], m[2], false
	}
	if drawnResult.MatchString(text) {
		return "", "", false
	}
	m := wordedResult.FindStringSubmatch(text)
	if m == nil {
		return "", "", false
	}

	subject := m[1] + m[2]
	verb := m[3]
	sides := sideWord.FindAllStringIndex(subject, -1)
	last := sides[len(sides)-1]
	won := strings.HasPrefix(verb, "w") || strings.ContainsAny(verb, "胜勝승")
	return subject[last[0]:last[1]], subject[last[1]:] + verb + m[4], !won
}

// readMargin reads "2.5", "2目半", "반집" and "1又1/4子", in points.
func readMargin(text string) (margin float64) {
	if m := marginWord.FindStringSubmatch(text); m != nil {
		margin, _ = strconv.ParseFloat(strings.Replace(m[1], ",", ".", 1), 64) // the text is too short to overflow
		if m[2] != "" {
			margin += float64(m[2][0]-'0') / float64(m[3][0]-'0')
		} else if _, denominator, ok := strings.Cut(text, m[1]+"/"); ok && strings.IndexAny(denominator, "24") == 0 {
			margin /= float64(denominator[0] - '0')
		}
	}
	if strings.ContainsAny(text, "半반") {
		margin += 0.5
	}
	if strings.Contains(text, "子") { // a stone is worth two points
		margin *= 2
	}
	return margin
}
