package analysis

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/kishi/kishi/internal/game"
)

// fields reads the members of a request, and keeps its first fault. A member that is null counts as absent.
type fields struct {
	object   map[string]json.RawMessage
	used     map[string]bool
	fault    *remark
	warnings []remark
}

// remark is an error or a warning about a field.
type remark struct{ field, message string }

func newFields(object map[string]json.RawMessage) *fields {
	return &fields{object: object, used: map[string]bool{}}
}

func (f *fields) fail(field, format string, args ...any) {
	if f.fault == nil {
		f.fault = &remark{field: field, message: fmt.Sprintf(format, args...)}
	}
}

func (f *fields) warn(field, format string, args ...any) {
	f.warnings = append(f.warnings, remark{field: field, message: fmt.Sprintf(format, args...)})
}

func (f *fields) has(field string) bool {
	text, present := f.object[field]
	return present && string(text) != "null"
}

// require fails with a message if a field is absent.
func (f *fields) require(field, message string) {
	if !f.has(field) {
		f.fail(field, "%s", message)
	}
}

// read decodes a field, and reports whether it is present and of that type. If it is of another,
// the message is the fault.
func (f *fields) read(field string, to any, message string) bool {
	f.used[field] = true
	if !f.has(field) {
		return false
	}
	if json.Unmarshal(f.object[field], to) != nil {
		f.fail(field, "%s", message)
		return false
	}
	return true
}

// number is read for a number from least to most.
func number[T int | int64 | uint64 | float64](f *fields, field string, to *T, least, most T) bool {
	kind := "an integer"
	if _, isFloat := any(least).(float64); isFloat {
		kind = "a number"
	}
	if !f.has(field) {
		f.used[field] = true
		return false
	}
	message := fmt.Sprintf("Must be %s from %v to %v", kind, least, most)
	if !f.read(field, to, message) || *to < least || *to > most {
		f.fail(field, "%s", message)
		return false
	}
	return true
}

func (f *fields) flag(field string) (on bool) {
	f.read(field, &on, "Must be a boolean")
	return on
}

// player reads the name of a side, which a field holds or is part of.
func (f *fields) player(field, name string) game.Side {
	switch strings.ToLower(name) {
	case "b", "black":
		return game.Black
	case "w", "white":
		return game.White
	}
	f.fail(field, "Could not parse player: %.40s", name)
	return game.Black
}

// playerName is how answers write a side, and is "" for nobody.
func playerName(side game.Side) string {
	return [...]string{"", "B", "W"}[side-game.Nobody]
}

// maxUnusedFields is how many of a request's unknown fields get a warning.
const maxUnusedFields = 20

func (f *fields) warnOfUnused() {
	unused := slices.DeleteFunc(slices.Sorted(maps.Keys(f.object)), func(field string) bool { return f.used[field] })
	for _, field := range unused[:min(len(unused), maxUnusedFields)] {
		f.warn(field, "Unexpected or unused field, do you have a typo? "+
			"(set warnUnusedFields=false in the config to disable this warning)")
	}
}
