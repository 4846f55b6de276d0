package shogigame

import (
	"fmt"
	"iter"
	"maps"
	"slices"
	"strings"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/kifu"
	"github.com/kishi/kishi/sgf"
)

// A tree keeps in these private properties what KIF has and SGF has no name for.
const (
	headersID   = "KH" // every header in order, as "name：value"; the name alone if a standard property holds the value
	spentID     = "MT" // the seconds that a move took
	totalID     = "KT" // the seconds that its side has used
	pieceID     = "KP" // in SFEN, the piece that is said to move from an empty square
	bookmarksID = "KB" // those after the first, which is N
	notesID     = "KN" // the lines that start with #

	// A closing word stands on the node of the last move, so that the tree ends
	// where the game does. If it has a comment or an alternative, it has its own node.
	endingID    = "KE"
	outOfTurnID = "KX" // the word is said of the side that is not to move
	summaryID   = "KS"
	endTimesID  = "KZ" // the word's MT and KT
)

// propertyNote starts a note that carries through KIF a property that KIF has no name for.
const propertyNote = "SGF "

// Formats implements [game.Game].
func (Game) Formats() []game.Format {
	const shiftJIS = "Shift_JIS"
	const utf8KIF = "#KIF version=2.0 encoding=UTF-8\n"
	const utf8KI2 = "#KI2 version=2.0 encoding=UTF-8\n"
	return []game.Format{
		{Name: "KIFU", Extensions: []string{".kifu"}, Write: writer(kifu.KIF, utf8KIF, "\n")},
		readable(kifu.KIF, game.Format{
			Extensions: []string{".kif"},
			Encoding:   shiftJIS,
			Write:      writer(kifu.KIF, "", "\r\n"),
		}),
		readable(kifu.KI2, game.Format{
			Extensions: []string{".ki2"},
			Encoding:   shiftJIS,
			Write:      writer(kifu.KI2, "", "\r\n"),
		}),
		{Name: "KI2U", Extensions: []string{".ki2u"}, Write: writer(kifu.KI2, utf8KI2, "\n")},
		readable(kifu.CSA, game.Format{
			Extensions: []string{".csa"},
			Separator:  "/\n",
			Write:      writer(kifu.CSA, "", "\n"),
		}),
		{Name: "MSK", Extensions: []string{".msk"}, Separator: "/\n", Write: writer(kifu.CSA, "", "\n")},
		readable(kifu.USI, game.Format{Extensions: []string{".usi"}, Write: writer(kifu.USI, "", "\n")}),
		readable(kifu.SFEN, game.Format{Extensions: []string{".sfen"}, Write: writer(kifu.SFEN, "", "\n")}),
		readable(kifu.PGN, game.Format{Extensions: []string{".pgn"}}),
		game.SGF(".sgf"),
	}
}

// readable returns f with the name and the reader of a format.
func readable(format kifu.Format, f game.Format) game.Format {
	f.Name = format.String()
	f.Read = read
	f.Detect = func(text string) bool {
		found, _ := kifu.Detect(text)
		return found == format
	}
	return f
}

func read(text string) iter.Seq2[game.ParsedGame, error] {
	return func(yield func(game.ParsedGame, error) bool) {
		for r, err := range kifu.Games(text) {
			var reading game.ParsedGame
			if err == nil {
				reading = game.ParsedGame{Root: toTree(r), Warnings: r.Warnings}
			}
			if !yield(reading, err) {
				return
			}
		}
	}
}

func writer(format kifu.Format, firstLine, lineEnd string) func([]*sgf.Node) (string, []string, error) {
	return func(roots []*sgf.Node) (text string, warnings []string, err error) {
		records := make([]*kifu.Record, len(roots))
		lost := map[string]bool{}
		for i, root := range roots {
			records[i], err = fromTree(root, format, lost)
			if err != nil {
				return "", nil, err
			}
		}
		text, leftOut, err := kifu.Write(format, records...)
		if err != nil {
			return "", nil, err
		}
		leftOut = slices.AppendSeq(leftOut, maps.Keys(lost))
		for _, what := range slices.Sorted(slices.Values(leftOut)) {
			warnings = append(warnings, fmt.Sprintf("left out %s, which %v cannot hold", what, format))
		}
		return strings.ReplaceAll(firstLine+text, "\n", lineEnd), warnings, nil
	}
}

// texts returns the texts of a property's values.
func texts(n *sgf.Node, id string) (all []string) {
	for _, value := range n.Values(id) {
		all = append(all, value.Text())
	}
	return all
}
