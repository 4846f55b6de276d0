package game

import (
	"errors"
	"strings"
)

// The optional interfaces by which a game helps the page to explain it. They
// give keys, for which the page has words in each of its languages.

// Explainer is a State that can name the rule that a move breaks.
type Explainer interface {
	// WhyIllegal returns a key such as "ko", or "" if it has none for the move.
	WhyIllegal(move string) string
	// Barred lists the empty cells that only the game's history forbids.
	Barred() []string
}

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

// Overlayer is a State that can draw on its board when asked.
type Overlayer interface {
	Overlays() []Overlay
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

// Composer is a Game whose positions can be set up freely.
type Composer interface {
	// Kinds lists what may stand on a cell, as [Cell] names it.
	Kinds() []string
	// Compose returns the setup that begins at a view. It keeps what the view
	// does not show, such as the komi, from base.
	Compose(base Setup, v View, toMove Side) (Setup, error)
}

// Poser is a Game whose problems may begin where no whole game could, such as with one king.
type Poser interface {
	// Pose is Start, and allows such positions too.
	Pose(Setup) (State, error)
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

// Tutor is a Game that teaches its rules.
type Tutor interface {
	Lessons() []Lesson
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
