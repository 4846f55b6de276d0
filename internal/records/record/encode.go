package record

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/records/charset"
	"github.com/kishi/kishi/sgf"
)

// setHeader makes the root say what a reader must know of the text that we write.
func (r *Record) setHeader() {
	if _, ok := r.Root.Get("FF"); !ok {
		r.Root.Add("FF", "4")
	}
	// CA goes before any text, since some programs decode only what follows it.
	r.Root.Set("CA")
	at := slices.IndexFunc(r.Root.Properties, func(p sgf.Property) bool { return p.ID != "GM" && p.ID != "FF" })
	if at < 0 {
		at = len(r.Root.Properties)
	}
	encoding := sgf.Property{ID: "CA", Values: []sgf.Value{charset.UTF8}}
	r.Root.Properties = slices.Insert(r.Root.Properties, at, encoding)
}

// Extension returns the extension of the files in which the game is usually saved.
func (r *Record) Extension() string { return r.Game.Formats()[0].Extensions[0] }

// SGF returns the tree as text, which holds all of a record of any game. It may
// change the root's CA and FF.
func (r *Record) SGF() string {
	r.setHeader()
	return sgf.Format(r.Root)
}

// Writable lists the extensions that [Encode] takes for a game.
func Writable(g game.Game) (extensions []string) {
	for _, f := range g.Formats() {
		if f.Write != nil {
			extensions = append(extensions, f.Extensions...)
		}
	}
	return extensions
}

// format returns the one in which an extension says to write the record.
func (r *Record) format(extension string) (game.Format, error) {
	for _, f := range r.Game.Formats() {
		if f.Write != nil && slices.Contains(f.Extensions, strings.ToLower(extension)) {
			return f, nil
		}
	}
	return game.Format{}, fmt.Errorf("a record of %s cannot be saved as %.20q: choose from %s",
		r.Game.Info().Title, extension, strings.Join(Writable(r.Game), " "))
}

func isSGF(f game.Format) bool { return f.Name == game.SGF().Name }

// Encode returns a file of one record or more, in the format that an extension
// such as ".sgf" names, and says what that format could not hold.
func Encode(extension string, records ...*Record) (data []byte, warnings []string, err error) {
	if len(records) == 0 {
		return nil, nil, errors.New("there is no game to save")
	}
	var format game.Format
	roots := make([]*sgf.Node, len(records))
	cutShort := false
	for i, r := range records {
		format, err = r.format(extension)
		if err != nil {
			return nil, nil, err
		}
		r.setHeader()
		roots[i] = r.Root
		if !isSGF(format) && r.hasLaterSetup() {
			roots[i] = r.withoutLaterSetups()
			cutShort = true
		}
	}
	text, warnings, err := format.Write(roots)
	if cutShort {
		const lost = "the lines that begin with a new position"
		warnings = append(warnings, fmt.Sprintf("left out %s, which %s cannot hold", lost, format.Name))
	}
	if err != nil || format.Encoding == "" {
		return []byte(text), warnings, err
	}
	data, lacking, err := charset.Encode(text, format.Encoding)
	if len(lacking) > 0 {
		const warning = "%s lacks %.20q, for which the nearest characters were written"
		warnings = append(warnings, fmt.Sprintf(warning, format.Encoding, string(lacking)))
	}
	return data, warnings, err
}
