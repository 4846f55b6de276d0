package gogame

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/sgf"
)

// word returns what stands before the first comma, in lower case.
func (l ugfLine) word() string { return strings.ToLower(fieldOf(l.text, 0)) }

// intField returns a field as a number, or 0.
func (l ugfLine) intField(n int) int {
	value, _ := strconv.ParseUint(fieldOf(l.text, n), 10, 30)
	return int(value)
}

func addComment(node *sgf.Node, lines []ugfLine) {
	texts := make([]string, len(lines))
	for i, line := range lines {
		texts[i] = line.text
	}
	addText(node, "C", strings.Trim(strings.Join(texts, "\n"), "\n"))
}

// fork returns the node to hang a variation on. An empty node first ends a game that
// ends there, so that the variation does not become part of it.
func (g *ugfGame) fork(node *sgf.Node) *sgf.Node {
	if node == g.line[len(g.line)-1] && len(g.line) > 1 && len(node.Children) == 0 {
		addChild(node)
	}
	return node
}

// readFigures reads a newspaper's commentary. ".Text,N" up to ".EndText" is about move N, and in
// it ".#,X,Y,A" is a label. ".Fig,N,..." up to ".EndFig" is a diagram with its own stones, moves and text.
func (g *ugfGame) readFigures(lines []ugfLine) {
	var diagram []*sgf.Node
	var about *sgf.Node // while a text is being read
	var text []ugfLine
	for _, line := range append(lines, ugfLine{text: ".EndText"}) {
		move := g.line[min(line.intField(1), len(g.line)-1)]
		word := line.word()
		switch {
		case about != nil && (word == ".endtext" || word == ".endfig"):
			addComment(about, text)
			about, text = nil, nil
			if word == ".endfig" {
				diagram = nil
			}
		case about != nil && word == ".#":
			if point, err := g.pointAt(line.intField(1), line.intField(2)); err == nil {
				addValue(about, "LB", point+":"+fieldOf(line.text, 3))
			}
		case about != nil:
			text = append(text, line)
		case word == ".text" && diagram != nil:
			about = diagram[len(diagram)-1]
		case word == ".text":
			about = move
		case word == ".fig":
			cleared := addChild(g.fork(move))
			cleared.Add("AE", fmt.Sprintf("aa:%c%c", 'a'+g.width-1, 'a'+g.height-1))
			addText(cleared, "N", fieldOf(line.text, 6))
			diagram = []*sgf.Node{addChild(cleared)}
		case word == ".endfig":
			diagram = nil
		case word != "" && word != ".endtext":
			if stone, err := g.parseStone(line); err == nil && diagram != nil {
				diagram = g.place(diagram, stone)
			} else {
				g.warn(line, "is not understood, and was left out")
			}
		}
	}
}

// readReviewNodes returns the nodes of a review by their numbers. "NODE,NUMBER,COLOUR,X,Y" repeats
// the moves of [Data], with colour 0 for no move. Those between VARIATION and VARIATIONEND
// go on from the node before.
func (g *ugfGame) readReviewNodes(lines []ugfLine) map[int]*sgf.Node {
	numbered := map[int]*sgf.Node{}
	at := g.Root
	played := 0
	var forks []*sgf.Node
	for _, line := range lines {
		word := line.word()
		switch {
		case word == "variation":
			forks = append(forks, at)
		case word == "variationend" && len(forks) > 0:
			at, forks = forks[len(forks)-1], forks[:len(forks)-1]
		case word == "node":
			side := game.ReadSide(fieldOf(line.text, 2))
			switch {
			case side == game.Nobody:
			case len(forks) > 0 || played == len(g.line)-1:
				point, _ := g.pointAt(line.intField(3), line.intField(4)) // a pass is off the board
				at = addMove(g.fork(at), side, point)
			case g.line[played+1].Values(game.MoveID(side)) != nil: // or else it is a handicap stone
				played++
				at = g.line[played]
			}
			numbered[line.intField(1)] = at
		}
	}
	return numbered
}

// readReviewComments reads the texts that follow ".Comment,NUMBER".
func (g *ugfGame) readReviewComments(lines []ugfLine, numbered map[int]*sgf.Node) {
	about := g.Root
	start := 0
	for i, line := range lines {
		if line.word() == ".comment" {
			addComment(about, lines[start:i])
			number := line.intField(1)
			about = cmp.Or(numbered[number], g.line[min(max(number-1, 0), len(g.line)-1)])
			start = i + 1
		}
	}
	addComment(about, lines[start:])
}
