package search

import (
	"reflect"
	"strconv"

	"github.com/kishi/kishi/internal/game"
)

// maxParameter bounds a parameter either way, so that no margin overflows at any depth.
const maxParameter = 50_000

// List describes the parameters. One with a step may be negative, and another not, unless it has a tag "min".
func (p Params) List() (list []game.Parameter) {
	for field, value := range reflect.ValueOf(p).Fields() {
		parameter := game.Parameter{Name: field.Name, Value: int(value.Int()), Max: maxParameter}
		if step, err := strconv.Atoi(field.Tag.Get("tune")); err == nil {
			parameter.Step = step
			parameter.Min = -maxParameter
		}
		if least, err := strconv.Atoi(field.Tag.Get("min")); err == nil {
			parameter.Min = least
		}
		list = append(list, parameter)
	}
	return list
}

// With returns the parameters with another value for one that List names.
func (p Params) With(name string, value int) Params {
	reflect.ValueOf(&p).Elem().FieldByName(name).SetInt(int64(value))
	return p
}
