package review

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/records/record"
	"github.com/kishi/kishi/sgf"
)

// The sentences that [Annotate] writes.
var (
	valuePattern   = `(\d+)%(?: \([-+][\d.]+\))?`
	valueSentence  = regexp.MustCompile(`^\S+ ` + valuePattern + `\.$`)
	faultSentence  = signedLine(`(\w+)(?: \(.{1,2}\))?\. \S+ ` + valuePattern + `, from ` + valuePattern + `\.(.*)`)
	pointsSentence = regexp.MustCompile(`It loses ([\d.]+) points\.`)
	bestSentence   = signedLine(`Better was (\S+)\.`)
	replySentence  = signedLine(`Now comes (.+)\.`)
	lineSentence   = signedLine(`The better line, (.+)\.`)
)

func signedLine(pattern string) *regexp.Regexp {
	return regexp.MustCompile(`(?m)^` + signature + pattern + `$`)
}

// ReadBack returns the verdicts on the faulty moves of a record that [Annotate] has written in, as
// exactly as its comments have them. It reports whether the record has a review at all.
func ReadBack(r *record.Record) (faults []Verdict, reviewed bool) {
	var parent *sgf.Node
	number := 0
	cursor := r.Cursor()
	for n := range r.Root.MainLine() {
		comment := record.Comment(n)
		reviewed = reviewed || strings.Contains(comment, signature)
		if m, moved := r.Move(n); moved {
			number++
			v := Verdict{Number: number, Side: m.Side, Move: m.Text}
			if v.readFault(comment) {
				v.readLine(parent)
				v.readNames(cursor.State())
				faults = append(faults, v)
			}
		}
		_ = cursor.Enter(n) // the state serves only to read moves' names
		parent = n
	}
	return faults, reviewed
}

// readFault fills a verdict in from its move's comment, and reports whether that faults the move.
func (v *Verdict) readFault(comment string) bool {
	fault := faultSentence.FindStringSubmatch(comment)
	best := bestSentence.FindStringSubmatch(comment)
	if fault == nil || best == nil {
		return false
	}
	v.Grade = Grade(strings.ToLower(fault[1]))
	v.After.Winrate = readNumber(fault[2]) / 100
	v.Before.Winrate = readNumber(fault[3]) / 100
	v.Loss = v.Before.Winrate - v.After.Winrate
	if v.Side == game.White {
		v.Loss = -v.Loss
	}
	v.Loss = max(v.Loss, 0)

	remarks := fault[4]
	if points := pointsSentence.FindStringSubmatch(remarks); points != nil {
		v.Points = new(readNumber(points[1]))
	}
	for _, reason := range []Reason{MissedMate, AllowedMate, ThrewWin} {
		if strings.Contains(remarks, reason.Describe()) {
			v.Reason = reason
		}
	}
	v.Best = best[1]
	v.Line = []string{v.Best}
	if reply := replySentence.FindStringSubmatch(comment); reply != nil {
		v.Reply = strings.Fields(reply[1])
	}
	return v.Grade.Faulty()
}

// readLine takes the better line from the variation beside the move, if there is one.
func (v *Verdict) readLine(parent *sgf.Node) {
	if parent == nil {
		return
	}
	for _, first := range parent.Children[1:] {
		if line := lineSentence.FindStringSubmatch(record.Comment(first)); line != nil {
			v.Line = strings.Fields(line[1])
		}
	}
}

// readNames turns a verdict's moves, which have been read as players write them, into plain ones.
func (v *Verdict) readNames(before game.State) {
	v.Best = plainLine(before, v.Best)[0]
	v.Line = plainLine(before, v.Line...)
	if len(v.Reply) > 0 {
		v.Reply = plainLine(before, append([]string{v.Move}, v.Reply...)...)[1:]
	}
}

// plainLine undoes lineNames. A word that names no legal move stays as it is.
func plainLine(s game.State, words ...string) []string {
	if _, named := s.(game.MoveNamer); !named {
		return words
	}
	s = s.Clone()
	line := slices.Clone(words)
	for i, word := range words {
		for move, name := range game.NameMoves(s, s.Legal()...) {
			if name[game.Western] == word {
				line[i] = move
			}
		}
		if s.Play(line[i]) != nil {
			break
		}
	}
	return line
}

func readNumber(text string) float64 {
	number, _ := strconv.ParseFloat(text, 64) // one that has been edited into nonsense is 0
	return number
}

// SplitComment parts the lines of a comment into a person's and a review's. The review's lose their
// signature, and those that only give the value of a sound move are left out.
func SplitComment(comment string) (persons, reviews string) {
	var parts [2][]string
	for line := range strings.SplitSeq(comment, "\n") {
		sentence, isSigned := strings.CutPrefix(line, signature)
		if !isSigned {
			parts[0] = append(parts[0], line)
		} else if !valueSentence.MatchString(sentence) {
			parts[1] = append(parts[1], sentence)
		}
	}
	return strings.TrimSpace(strings.Join(parts[0], "\n")), strings.Join(parts[1], " ")
}
