package cli

import (
	"slices"

	"github.com/kishi/kishi/internal/baduk/engine/patternbook"
	"github.com/kishi/kishi/internal/baduk/gogame"
	"github.com/kishi/kishi/internal/game"
)

// bookFlag belongs to every command that consults the Go pattern book.
type bookFlag struct {
	Book string `help:"A Go pattern book from \"kishi go mine\", in place of the built-in one." placeholder:"FILE"`
}

// goGame returns Go with the book.
func (f bookFlag) goGame() (g gogame.Custom, err error) {
	if f.Book != "" {
		g.Book, err = patternbook.Load(f.Book)
	}
	return g, err
}

// games returns the games, with the flag's book in Go.
func (f bookFlag) games() ([]game.Game, error) {
	custom, err := f.goGame()
	all := slices.Clone(games)
	plainGo := slices.Index(all, game.Game(custom.Game))
	all[plainGo] = custom
	return all, err
}
