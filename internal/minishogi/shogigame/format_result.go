package shogigame

import (
	"cmp"
	"strings"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/kifu"
	"github.com/kishi/kishi/minishogi"
	"github.com/kishi/kishi/sgf"
)

// resultText returns a result as RE has it.
func resultText(r kifu.Result) string {
	switch {
	case r.Reason == "":
		return ""
	case r.Draw:
		return "0"
	}
	letters := map[string]string{"resignation": "R", "time": "T", "illegal move": "F", "default": "F"}
	return game.MoveID(game.Side(r.Winner)) + "+" + letters[r.Reason]
}

// closingFor returns the closing word that says what RE does, or nil.
func closingFor(result string, toMove minishogi.Color) *kifu.Node {
	result = strings.ToUpper(result)
	side, manner, won := strings.Cut(result, "+")
	switch {
	case result == "0" || result == "DRAW":
		return &kifu.Node{Ending: kifu.Draw}
	case result == "VOID":
		return &kifu.Node{Ending: kifu.Interrupted}
	case !won || side != "B" && side != "W":
		return nil
	}
	winnerToMove := side == game.MoveID(game.Side(toMove))
	switch {
	case strings.HasPrefix(manner, "T"):
		return &kifu.Node{Ending: kifu.Timeout, OutOfTurn: winnerToMove}
	case strings.HasPrefix(manner, "F") && winnerToMove:
		return &kifu.Node{Ending: kifu.FoulWin}
	case strings.HasPrefix(manner, "F"):
		return &kifu.Node{Ending: kifu.FoulLoss}
	}
	// KIF has no word for a win without a reason, and its readers expect this one.
	return &kifu.Node{Ending: kifu.Resignation, OutOfTurn: winnerToMove}
}

// reconcileResult makes the main line's closing word agree with the moves, where they
// decide the game, and otherwise with RE. What the word does not say of RE goes in a note.
func reconcileResult(r *kifu.Record, result string, format kifu.Format) {
	// A move list has no notes, and no place for a word that only repeats what its moves say.
	verbose := format != kifu.USI && format != kifu.SFEN
	last := &r.Root
	toMove := r.Start.ToMove()
	var old *kifu.Node
	for n := range r.MainLine() {
		if n.Ending != "" {
			old = n
			continue
		}
		last = n
		if !n.OutOfTurn {
			toMove = toMove.Other()
		}
	}

	var word *kifu.Node
	now := r.Result()
	decidedByMoves := old == nil && now.Reason != ""
	agrees := old != nil && (result == "" || result == resultText(now))
	switch {
	case agrees, decidedByMoves && !verbose:
		// No word is needed.
	case decidedByMoves && now.Reason == "repetition":
		word = &kifu.Node{Ending: kifu.Repetition}
	case decidedByMoves && now.Reason == "perpetual check":
		word = closingFor(resultText(now)+"F", toMove)
	case decidedByMoves:
		word = &kifu.Node{Ending: kifu.Mate}
	default:
		word = closingFor(result, toMove)
	}
	if word != nil && old != nil {
		old.Ending = word.Ending
		old.OutOfTurn = word.OutOfTurn
		old.Summary = ""
	} else if word != nil {
		last.Children = []*kifu.Node{word}
	}

	// CSA can tell an ending out of turn only as a foul.
	ambiguous := format == kifu.CSA && cmp.Or(word, old, new(kifu.Node)).OutOfTurn
	if verbose && result != "" && (ambiguous || result != resultText(r.Result())) {
		r.Root.Notes = append(r.Root.Notes, noteOf(sgf.Property{ID: "RE", Values: []sgf.Value{sgf.Text(result)}}))
	}
}
