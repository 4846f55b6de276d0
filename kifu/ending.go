package kifu

import (
	"strings"

	"github.com/kishi/kishi/minishogi"
)

// Ending is a closing word as KIF spells it. It speaks of the side to move. A
// word that is not listed here is kept as it was written, and decides nothing.
type Ending string

// The closing words.
const (
	Resignation Ending = "投了"
	Mate        Ending = "詰み"
	Timeout     Ending = "切れ負け"
	FoulLoss    Ending = "反則負け"
	FoulWin     Ending = "反則勝ち"
	DefaultLoss Ending = "不戦敗"
	DefaultWin  Ending = "不戦勝"
	Declaration Ending = "入玉勝ち"
	Repetition  Ending = "千日手"
	Impasse     Ending = "持将棋"
	Draw        Ending = "引き分け"
	MoveLimit   Ending = "最大手数"
	Interrupted Ending = "中断"
	NoMate      Ending = "不詰"
)

// verdict is what a closing word means for the side that it speaks of.
type verdict uint8

const (
	undecided verdict = iota
	loses
	wins
	draws
	goteWins
)

type meaning struct {
	verdict verdict
	reason  string
	csa     string   // the word after CSA's %
	also    []string // other spellings, in lower case
}

var meanings = map[Ending]meaning{
	Resignation: {loses, "resignation", "TORYO", []string{"resign", "resigns"}},
	Mate:        {loses, "checkmate", "TSUMI", []string{"詰", "詰み上がり", "checkmate"}},
	Timeout:     {loses, "time", "TIME_UP", []string{"時間切れ", "時間切れ負け", "切負け", "time-up", "timeout"}},
	FoulLoss:    {loses, "illegal move", "ILLEGAL_MOVE", []string{"反則"}},
	FoulWin:     {wins, "illegal move", "", nil},
	DefaultLoss: {loses, "default", "", nil},
	DefaultWin:  {wins, "default", "", nil},
	Declaration: {wins, "declaration", "KACHI", []string{"宣言勝ち", "入玉宣言"}},
	Repetition:  {goteWins, "repetition", "SENNICHITE", []string{"rep_draw"}},
	Impasse:     {draws, "impasse", "JISHOGI", nil},
	Draw:        {draws, "agreement", "HIKIWAKE", []string{"引分け", "引分"}},
	MoveLimit:   {draws, "move limit", "MAX_MOVES", nil},
	Interrupted: {undecided, "", "CHUDAN", nil},
	NoMate:      {undecided, "", "FUZUMI", nil},
	"封じ手":       {undecided, "", "", nil},
	"待った":       {undecided, "", "MATTA", nil},
	"エラー":       {undecided, "", "ERROR", nil},
}

// endings holds every spelling of every closing word, in lower case.
var endings = func() map[string]Ending {
	all := map[string]Ending{}
	for ending, m := range meanings {
		all[string(ending)] = ending
		if m.csa != "" {
			all["%"+strings.ToLower(m.csa)] = ending
		}
		for _, word := range m.also {
			all[word] = ending
		}
	}
	return all
}()

// Result is how a game ended. The zero Result is that of an unfinished game.
type Result struct {
	// Reason is "checkmate", "stalemate", "repetition", "perpetual check",
	// "resignation", "time", "illegal move", "default" or "declaration", or for
	// a draw "impasse", "agreement" or "move limit".
	Reason string
	Draw   bool
	Winner minishogi.Color // unless it is a draw
}

// Result returns the result of the main line. The moves decide it where they
// can, since programs disagree on the closing words for repetition and perpetual
// check. Otherwise the closing word does.
func (r *Record) Result() Result {
	game := minishogi.NewGame(r.Start)
	side := r.Start.ToMove()
	legal := true
	offender := side
	var closing Ending
	for n := range r.MainLine() {
		if n.OutOfTurn {
			side = side.Other()
		}
		closing = n.Ending
		if closing != "" {
			break
		}
		if legal && (n.OutOfTurn || game.Play(n.Move) != nil) {
			legal = false
			offender = side
		}
		side = side.Other()
	}
	if winner, ending := game.Result(); ending != minishogi.NotOver {
		return Result{Reason: ending.String(), Winner: winner}
	}
	m := meanings[closing]
	switch {
	case !legal && (closing == FoulWin || closing == FoulLoss):
		return Result{Reason: m.reason, Winner: offender.Other()}
	case m.verdict == loses:
		return Result{Reason: m.reason, Winner: side.Other()}
	case m.verdict == wins:
		return Result{Reason: m.reason, Winner: side}
	case m.verdict == goteWins:
		return Result{Reason: m.reason, Winner: minishogi.Gote}
	}
	return Result{Reason: m.reason, Draw: m.verdict == draws}
}

var sideNames = [2]string{"先手", "後手"}

// summary composes what follows まで…手で for a closing word.
func summary(n *Node, toMove minishogi.Color) string {
	side := n.side(toMove)
	switch {
	case n.Ending == Resignation:
		return sideNames[side.Other()] + "の勝ち"
	case n.Ending == Timeout:
		return "時間切れにより" + sideNames[side.Other()] + "の勝ち"
	case n.OutOfTurn:
		return sideNames[side] + "の" + string(n.Ending)
	}
	return string(n.Ending)
}

// parseSummary reads what follows まで…手で. It returns the closing word, and
// the winner if the sentence names one.
func parseSummary(text string) (ending Ending, winner minishogi.Color, named bool) {
	text = strings.TrimRight(text, "。. ")
	rest := text
	for i, name := range []string{"先手", "後手", "下手", "上手"} {
		if _, after, found := strings.Cut(text, name); found && (!named || len(after) < len(rest)) {
			winner = minishogi.Color(i % 2)
			named = true
			rest = after
		}
	}
	rest = strings.TrimPrefix(rest, "の")
	ending, known := endings[strings.ToLower(rest)]
	if known {
		v := meanings[ending].verdict
		if v == loses {
			winner = winner.Other()
		}
		return ending, winner, named && (v == wins || v == loses)
	}

	lost := strings.Contains(rest, "負")
	if !named || !lost && !strings.Contains(rest, "勝") {
		return Ending(text), 0, false
	}
	if lost {
		winner = winner.Other()
	}
	switch {
	case strings.Contains(text, "切れ"):
		return Timeout, winner, true
	case strings.Contains(text, "反則"), strings.Contains(text, "連続王手"):
		return FoulLoss, winner, true
	case strings.Contains(text, "千日手"):
		return Repetition, winner, true
	}
	return Resignation, winner, true
}

// side returns whose move or closing word n is.
func (n *Node) side(toMove minishogi.Color) minishogi.Color {
	if n.OutOfTurn {
		return toMove.Other()
	}
	return toMove
}

// awardTo makes n's closing word give the game to winner, if it gives it to anyone.
func (n *Node) awardTo(winner, toMove minishogi.Color) {
	v := meanings[n.Ending].verdict
	n.OutOfTurn = v == wins && winner != toMove || v == loses && winner == toMove
}
