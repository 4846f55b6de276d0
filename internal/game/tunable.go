package game

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Tunable is a [Game] whose search has numbers that can be changed by name, to test or to tune them.
type Tunable interface {
	Parameters() []Parameter
	// WithParameter returns the game with another value, which is in range, for one of its Parameters.
	WithParameter(name string, value int) Game
}

// Parameter is a number of a search.
type Parameter struct {
	Name            string
	Value, Min, Max int
	// Step is how far a tuner should move it to see a difference, or 0 if it is not usually tuned.
	Step int
}

// ErrNoParameter says that a search has no parameter of some name.
var ErrNoParameter = errors.New("the search has no such parameter")

// Parameters returns those of a [Tunable] game, and none for another.
func Parameters(g Game) []Parameter {
	if tunable, ok := g.(Tunable); ok {
		return tunable.Parameters()
	}
	return nil
}

// FindParameter returns the parameter with a name, in any case.
func FindParameter(g Game, name string) (Parameter, error) {
	all := Parameters(g)
	i := slices.IndexFunc(all, func(p Parameter) bool { return strings.EqualFold(p.Name, name) })
	if i < 0 {
		return Parameter{}, fmt.Errorf("%.40q: %w", name, ErrNoParameter)
	}
	return all[i], nil
}

// SetParameter returns a game with another value for a parameter, as a user wrote them.
func SetParameter(g Game, name, value string) (Game, error) {
	p, err := FindParameter(g, name)
	if err != nil {
		return nil, err
	}
	n, err := strconv.Atoi(value)
	if err != nil || n < p.Min || n > p.Max {
		return nil, fmt.Errorf("%s takes a number from %d to %d, not %.20q", p.Name, p.Min, p.Max, value)
	}
	return g.(Tunable).WithParameter(p.Name, n), nil
}

// SetParameters is [SetParameter] for several names with their values, or for none.
func SetParameters(g Game, settings [][2]string) (_ Game, err error) {
	for _, setting := range settings {
		g, err = SetParameter(g, setting[0], setting[1])
		if err != nil {
			return nil, err
		}
	}
	return g, nil
}
