package game

import (
	"errors"
	"strings"
)

// What a game gives the page to explain it with. These hold keys, for which the page
// has words in each of its languages.

// RuleKeys has the key for each error that a game's rules give.
type RuleKeys map[error]string

// Of returns the key of the rule that an error wraps, or "".
func (keys RuleKeys) Of(err error) string {
	for rule, key := range keys {
		if errors.Is(err, rule) {
			return key
		}
	}
	return ""
}

// Overlay is a set of signs that a person can switch on.
type Overlay struct {
	Key   string
	Signs func() []Sign
}

// Sign is something drawn on a cell.
type Sign struct {
	// Shape is "ring", "circle", "square", "triangle", "cross", "dot", "owner",
	// "label", "disc" (filled, under its text), "fill" (the whole cell), "line" or "arrow".
	Shape string `json:"shape"`
	Cell  string `json:"cell"`
	To    string `json:"to,omitempty"` // where a line or an arrow ends
	Text  string `json:"text,omitempty"`
	// Tone is "black", "white", "wood", "best", "good", "warn" or "bad". Without one a
	// sign stands out from whatever is on its cell.
	Tone string `json:"tone,omitempty"`
	// Strength is the opacity, up to 1. Zero is the shape's usual one.
	Strength float64 `json:"strength,omitempty"`
}

// StoneRows writes a view of stones as a position: "x../.o./... x".
func StoneRows(v View, toMove Side) string {
	var b strings.Builder
	letters := map[Side]string{Nobody: ".", Black: "x", White: "o"}
	for i, cell := range v.Cells {
		if i > 0 && i%max(len(v.Columns), 1) == 0 {
			b.WriteByte('/')
		}
		b.WriteString(letters[cell.Side])
	}
	return b.String() + " " + letters[toMove]
}

// Lesson is a position with a task.
type Lesson struct {
	Key   string `json:"key"`
	Setup Setup  `json:"setup"`
	// Before is played first, to give the position a history.
	Before []string `json:"before,omitempty"`
	// Answers are the right lines: the pupil's move, a reply, the pupil's move and
	// so on. With none, any legal move is right.
	Answers [][]string `json:"answers,omitempty"`
	// Overlays are shown throughout.
	Overlays []string `json:"overlays,omitempty"`
}

// NewLesson makes a lesson from a position and lines of moves with spaces between.
func NewLesson(key, position, before string, answers ...string) Lesson {
	lesson := Lesson{Key: key, Setup: Setup{"position": position}, Before: strings.Fields(before)}
	for _, line := range answers {
		lesson.Answers = append(lesson.Answers, strings.Fields(line))
	}
	return lesson
}
