package store

import (
	"cmp"
	"database/sql"
)

// progressSchema is a part of version 3 of games.db: the summaries, and the drills of drills.go.
//
// A summary is derived from a record and its verdicts. Triggers count the changes to those in the
// transactions that make them, so that no crash can leave a stale summary looking fresh. They
// know only the stored game, and so count in the row of its first record.
const progressSchema = `
	CREATE TABLE summaries (
		game        INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
		record      INTEGER NOT NULL DEFAULT 0,
		changes     INTEGER NOT NULL DEFAULT 1,
		black       TEXT NOT NULL DEFAULT '',
		white       TEXT NOT NULL DEFAULT '',
		moves       INTEGER NOT NULL DEFAULT 0,
		version     INTEGER NOT NULL DEFAULT 0,
		side        INTEGER NOT NULL DEFAULT -1,
		fingerprint TEXT NOT NULL DEFAULT '',
		drilled     TEXT NOT NULL DEFAULT '',
		figures     TEXT NOT NULL DEFAULT '',
		examples    TEXT NOT NULL DEFAULT '',
		PRIMARY KEY (game, record)
	) STRICT;
	INSERT INTO summaries (game) SELECT game FROM verdicts UNION SELECT id FROM games WHERE records > 1;
	CREATE TRIGGER collection_added AFTER INSERT ON games WHEN new.records > 1 BEGIN
		INSERT INTO summaries (game) VALUES (new.id);
	END;
	CREATE TRIGGER verdict_added AFTER INSERT ON verdicts BEGIN
		UPDATE summaries SET changes = changes + 1 WHERE game = new.game AND record = 0;
		INSERT INTO summaries (game) SELECT new.game WHERE NOT EXISTS (SELECT 1 FROM summaries WHERE game = new.game);
	END;
	CREATE TRIGGER verdict_changed AFTER UPDATE ON verdicts BEGIN
		UPDATE summaries SET changes = changes + 1 WHERE game = new.game AND record = 0;
	END;
	CREATE TRIGGER verdict_removed AFTER DELETE ON verdicts BEGIN
		UPDATE summaries SET changes = changes + 1 WHERE game = old.game AND record = 0;
	END;
	CREATE TRIGGER game_edited AFTER UPDATE OF revision ON games BEGIN
		UPDATE summaries SET changes = changes + 1 WHERE game = new.id AND record = 0;
	END;` + drillSchema

// RecordID names a record of a stored game. Record is its index in a collection, and otherwise 0.
type RecordID struct {
	ID     int64
	Record int
}

// Summary is a stored record, with what has been derived from its review.
type Summary struct {
	RecordID
	Game    string
	Records int // in its stored game
	Players [2]string
	Moves   int
	Live    bool // it is being played
	// Me is my side, or [NoSide].
	Me int

	// Tracked says that the record has had a verdict, or is in a collection. The rest is zero unless it is.
	Tracked bool
	// Changes counts, in a first record, those to its stored game since the summaries were made.
	Changes int
	// Version is that of the code that made it, and Side is whose moves it is about.
	Version, Side int
	// Fingerprint identifies all that it was made from. It is empty if the review was incomplete.
	Fingerprint string
	// Drilled is the fingerprint that the record had when problems were last made from it.
	Drilled string
	// Figures and Examples are JSON. They are read only where they are needed.
	Figures, Examples []byte
}

// Complete reports whether the summary is of my moves in a whole review.
func (s Summary) Complete() bool { return s.Fingerprint != "" && s.Side == s.Me }

// Summaries returns the records of one game with their figures or, for "", all of them without.
// It has the first of each stored game, and the others that have been saved. The newest is first.
func (db *DB) Summaries(game string) (all []Summary, err error) {
	names, err := db.Names()
	if err != nil {
		return nil, err
	}
	isMe := names.matcher()
	const query = `SELECT id, coalesce(s.record, 0), g.game, records, iif(s.record, s.black, g.black),
			iif(s.record, s.white, g.white), iif(s.record, s.moves, g.moves), play,
			coalesce(play ->> 'phase' != 'over', 0), chosen.side, s.game IS NOT NULL, coalesce(changes, 0),
			coalesce(version, 0), coalesce(s.side, -1), coalesce(fingerprint, ''), coalesce(drilled, ''),
			iif(?1 = '', NULL, figures)
		FROM games g LEFT JOIN summaries s ON s.game = id
			LEFT JOIN my_sides chosen ON chosen.game = id AND chosen.record = coalesce(s.record, 0)
		WHERE ?1 IN ('', g.game) ORDER BY id DESC, s.record DESC`
	err = db.eachRow(func(rows *sql.Rows) error {
		var s Summary
		var play []byte
		var chosen sql.Null[int]
		err := rows.Scan(
			&s.ID, &s.Record, &s.Game, &s.Records, &s.Players[0], &s.Players[1], &s.Moves, &play, &s.Live, &chosen,
			&s.Tracked, &s.Changes, &s.Version, &s.Side, &s.Fingerprint, &s.Drilled, &s.Figures,
		)
		s.Me = chosen.V
		if !chosen.Valid {
			s.Me, _ = inferSide(play, s.Players, isMe)
		}
		all = append(all, s)
		return err
	}, query, game)
	return all, err
}

// SaveSummaries stores summaries of one game, each of which takes in its Changes. Any that came since
// leave it stale. One with no figures keeps those that it has, and their examples. It does nothing
// if the game has been deleted.
func (db *DB) SaveSummaries(summaries []Summary) error {
	const (
		insert = "INSERT OR IGNORE INTO summaries (game, record, changes) SELECT id, ?2, 0 FROM games WHERE id = ?1"
		update = `UPDATE summaries SET changes = max(changes - ?3, 0), black = ?4, white = ?5, moves = ?6,
			version = ?7, side = ?8, fingerprint = ?9, figures = iif(?10 = '', figures, ?10),
			examples = iif(?10 = '', examples, ?11) WHERE game = ?1 AND record = ?2`
	)
	return db.change(func(tx *sql.Tx) error {
		for _, s := range summaries {
			_, insertErr := tx.Exec(insert, s.ID, s.Record)
			_, updateErr := tx.Exec(
				update, s.ID, s.Record, s.Changes, s.Players[0], s.Players[1], s.Moves,
				s.Version, s.Side, s.Fingerprint, string(s.Figures), string(s.Examples),
			)
			if err := cmp.Or(insertErr, updateErr); err != nil {
				return err
			}
		}
		return nil
	})
}

// Examples returns those of a summary. They are empty if there is none.
func (db *DB) Examples(r RecordID) (examples []byte, err error) {
	const query = "SELECT coalesce(max(examples), '') FROM summaries WHERE game = ? AND record = ?"
	err = db.sql.QueryRow(query, r.ID, r.Record).Scan(&examples)
	return examples, db.explain(err)
}

// Writes counts the rows that have been written since the database was opened.
func (db *DB) Writes() (count int64, err error) {
	err = db.sql.QueryRow("SELECT total_changes()").Scan(&count)
	return count, db.explain(err)
}
