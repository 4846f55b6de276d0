package game

import (
	"errors"
	"strings"
)

// RuleKeys has the key for each error that a game's rules give, for [State.WhyIllegal].
// The page has words for each key in each of its languages.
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
