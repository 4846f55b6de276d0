package store

import (
	"database/sql"
	"encoding/json"
	"errors"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// Which player is the person who uses Kishi. A side is 0 for Black or sente and 1 for White or gote.

// NoSide is the side of one who played neither, or is not known to have played.
const NoSide = -1

// rankSuffix matches a rank or a rating that a server appends to a name: "ko (3d)", "ko [5k?]", "ko 2 dan",
// "ko(1650)" or "高尾紳路九段". One in Latin letters must be set off, since "r2d" is a name.
var rankSuffix = func() *regexp.Regexp {
	const (
		latin    = `\d{1,2}[ -]?(?:k|d|p|kyu|dan|pro)[?*+]?`
		eastern  = `(?:アマ|业余|業餘|职业|職業|아마)?(?:\d{1,2}|[初一二三四五六七八九十]{1,3}|초) ?[段級级단급]`
		rating   = `r?\d{3,4}\??|[?-]`
		inside   = ` *(?:` + latin + `|` + eastern + `|` + rating + `) *`
		brackets = `[(\[【]` + inside + `[)\]】]`
	)
	return regexp.MustCompile(`(?i)(?:[ ,]*` + brackets + `|[ ,]+` + latin + `|[ ,]*` + eastern + `)+$`)
}()

// BareName returns a player's name without any rank after it.
func BareName(name string) string {
	name = strings.Join(strings.Fields(norm.NFKC.String(name)), " ")
	if bare := rankSuffix.ReplaceAllString(name, ""); bare != "" {
		return bare
	}
	return name
}

// NameKey is the same for the ways in which a name is written, but for the order of its words.
func NameKey(name string) string { return searchKey(BareName(name)) }

// placeholders are what programs write for a player who has no name, as [NameKey] gives them.
var placeholders = strings.Fields(`? ?? ??? black white b w sente gote unknown anonymous guest human player
	player1 player2 nn 黒 黑 白 黒番 白番 黑方 白方 黑棋 白棋 흑 백 先手 後手 后手 下手 上手`)

// IsPlaceholder reports whether a name, such as "" or "Black", is nobody's in particular.
func IsPlaceholder(name string) bool {
	key := NameKey(name)
	return key == "" || slices.Contains(placeholders, key)
}

// MyNames are the names under which one person plays.
type MyNames []string

// Has reports whether a name is one of them. Case, width, accents, spaces, punctuation, a rank
// and whether the family name comes first do not matter, but a part of a name is not enough.
func (names MyNames) Has(name string) bool { return names.matcher()(name) }

func (names MyNames) matcher() func(name string) bool {
	keys := map[string]bool{}
	for _, name := range names {
		for _, spelling := range spellings(BareName(name)) {
			keys[spelling] = spelling != ""
		}
	}
	known := map[string]bool{} // a list of games has few names, many times over
	return func(name string) bool {
		mine, seen := known[name]
		if !seen {
			mine = slices.ContainsFunc(spellings(BareName(name)), func(spelling string) bool { return keys[spelling] })
			known[name] = mine
		}
		return mine
	}
}

// Side returns the side of the one player who has one of the names.
func (names MyNames) Side(players [2]string) int { return onlySide(players, names.matcher()) }

func onlySide(players [2]string, isMe func(string) bool) int {
	if isMe(players[0]) == isMe(players[1]) {
		return NoSide
	}
	return slices.IndexFunc(players[:], isMe)
}

// Names returns my names, in the order in which they were added.
func (db *DB) Names() (MyNames, error) {
	names, err := myNames(db.sql)
	return names, db.explain(err)
}

func myNames(q querier) (MyNames, error) {
	names := MyNames{}
	err := eachRow(q, func(rows *sql.Rows) error {
		var name string
		err := rows.Scan(&name)
		names = append(names, name)
		return err
	}, "SELECT name FROM my_names ORDER BY rowid")
	return names, err
}

// AddName makes a name one of mine, unless it is already.
func (db *DB) AddName(name string) error {
	return db.change(func(tx *sql.Tx) error {
		_, err := addName(tx, name)
		return err
	})
}

// addName returns the name as it has been added, or "".
func addName(tx *sql.Tx, name string) (added string, err error) {
	names, err := myNames(tx)
	if err != nil || names.Has(name) {
		return "", err
	}
	added = BareName(name)
	_, err = tx.Exec("INSERT OR IGNORE INTO my_names VALUES (?)", added)
	return added, err
}

// RemoveName forgets a name, as [DB.Names] gives it. The sides that were chosen for games stay.
func (db *DB) RemoveName(name string) error {
	return db.change(func(tx *sql.Tx) error { return removeName(tx, name) })
}

func removeName(tx *sql.Tx, name string) error {
	_, deleteErr := tx.Exec("DELETE FROM my_names WHERE name = ?", name)
	_, updateErr := tx.Exec("UPDATE my_sides SET taught = '' WHERE taught = ?", name)
	return errors.Join(deleteErr, updateErr)
}

// ChooseSide says which side I played in a record of a game, and learns the name that I had
// there. A name that was learned from an earlier choice for that record is forgotten.
func (db *DB) ChooseSide(id int64, record, side int, name string) error {
	return db.change(func(tx *sql.Tx) error {
		const query = "SELECT coalesce(max(taught), '') FROM my_sides WHERE game = ? AND record = ?"
		var mistaken, taught string
		err := tx.QueryRow(query, id, record).Scan(&mistaken)
		if err == nil && mistaken != "" {
			err = removeName(tx, mistaken)
		}
		if err == nil && !IsPlaceholder(name) {
			taught, err = addName(tx, name)
		}
		if err == nil {
			_, err = tx.Exec("INSERT OR REPLACE INTO my_sides VALUES (?, ?, ?, ?)", id, record, side, taught)
		}
		return err
	})
}

// MySide returns my side in a record of a game, which has the given players. That is the side
// that I chose for it, or else the one that I played here against an engine, or else the one
// that has a name of mine. If none of them says, known is false.
func (db *DB) MySide(e Entry, record int, players [2]string) (side int, known bool, err error) {
	err = db.sql.QueryRow("SELECT side FROM my_sides WHERE game = ? AND record = ?", e.ID, record).Scan(&side)
	if !errors.Is(err, sql.ErrNoRows) {
		return side, err == nil, db.explain(err)
	}
	names, err := db.Names()
	side, known = inferSide(e.Play, players, names.matcher())
	return side, known, err
}

// inferSide finds my side from an [Entry.Play], or else from the players' names.
func inferSide(play json.RawMessage, players [2]string, isMe func(string) bool) (side int, known bool) {
	var here struct {
		Engines [2]string `json:"players"`
	}
	if json.Unmarshal(play, &here) == nil && here.Engines != [2]string{} {
		return slices.Index(here.Engines[:], ""), true
	}
	side = onlySide(players, isMe)
	return side, side != NoSide
}
