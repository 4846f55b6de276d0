package record

import (
	"slices"
	"strings"

	"github.com/kishi/kishi/sgf"
)

// Annotation is what a record says of a move, written as in chess: "!" and "!!" for a good
// move, "?" and "??" for a bad one, "?!" for a doubtful and "!?" for an interesting one.
type Annotation string

type annotationProperty struct {
	annotation Annotation
	id, value  string
}

// annotations has each property's emphasized form before its plain one.
var annotations = []annotationProperty{
	{"!!", "TE", "2"}, {"!", "TE", "1"}, {"??", "BM", "2"}, {"?", "BM", "1"}, {"?!", "DO", ""}, {"!?", "IT", ""},
}

// Valid reports whether a is one of the six annotations, or none.
func (a Annotation) Valid() bool {
	return a == "" || slices.ContainsFunc(annotations, func(p annotationProperty) bool { return p.annotation == a })
}

// AnnotationOf returns the annotation of a node's move, or "".
func AnnotationOf(n *sgf.Node) Annotation {
	if countMoves(n) == 0 { // in a root, TE may be the name of an event
		return ""
	}
	for _, p := range annotations {
		value, found := n.Get(p.id)
		if found && (p.value != "2" || strings.TrimSpace(value) == "2") {
			return p.annotation
		}
	}
	return ""
}

// SetAnnotation replaces the annotation of a node's move.
func SetAnnotation(n *sgf.Node, a Annotation) {
	for _, p := range annotations {
		n.Set(p.id)
	}
	for _, p := range annotations {
		if p.annotation == a {
			n.Add(p.id, p.value)
		}
	}
}

// Answer is what a problem says of the line that leads to a node. SGF has no property for
// that, so it is the node's name, which other editors show and KIF keeps as a bookmark.
type Answer string

// The answers.
const (
	Correct Answer = "Correct"
	Wrong   Answer = "Wrong"
)

// answerSeparator stands between an answer and the name that its node already had.
const answerSeparator = ": "

func splitName(n *sgf.Node) (a Answer, rest string) {
	name, _ := n.Get("N")
	first, rest, _ := strings.Cut(name, answerSeparator)
	a = Answer(first)
	if a != Correct && a != Wrong {
		return "", name
	}
	return a, rest
}

// AnswerOf returns the answer that a node is named, or "".
func AnswerOf(n *sgf.Node) Answer {
	a, _ := splitName(n)
	return a
}

// NameOf returns a node's name on one line, without its answer.
func NameOf(n *sgf.Node) string {
	_, name := splitName(n)
	return joinWords(name)
}

func joinWords(text string) string { return strings.Join(strings.Fields(text), " ") }

// SetAnswer replaces the answer of a node, and keeps the rest of its name.
func SetAnswer(n *sgf.Node, a Answer) {
	_, rest := splitName(n)
	if a != "" && rest != "" {
		rest = answerSeparator + rest
	}
	setText(n, "N", string(a)+rest)
}

// defaultFigureFlags has a program draw a figure as it usually would.
const defaultFigureFlags = "32768"

// FigureOf reports whether a node starts a figure, and returns its caption on one line.
func FigureOf(n *sgf.Node) (caption string, starts bool) {
	value, starts := n.Get("FG")
	_, caption, _ = strings.Cut(value, ":")
	return joinWords(caption), starts
}

// SetFigure makes a node start a figure. One that already does keeps its flags.
func SetFigure(n *sgf.Node, caption string) {
	old, _ := n.Get("FG")
	flags, _, _ := strings.Cut(old, ":")
	if flags == "" || strings.Trim(flags, "0123456789") != "" {
		flags = defaultFigureFlags
	}
	if caption == "" && flags == defaultFigureFlags {
		n.Set("FG", "")
	} else {
		setValues(n, "FG", composed(flags, caption))
	}
}
