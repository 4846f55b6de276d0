package store

import (
	"database/sql"
	"errors"
	"strconv"
)

// drillSchema has the problems that come from my games. A drill is a position, set once however
// many games had it, and outlives them if it has been tried. A row of mistakes says that a side
// of a game had the position. One that has no drill was looked at, and made no fair problem.
const drillSchema = `
	CREATE TABLE drills (
		id       INTEGER PRIMARY KEY AUTOINCREMENT,
		position TEXT NOT NULL UNIQUE,
		game     TEXT NOT NULL,
		kind     TEXT NOT NULL,
		source   INTEGER NOT NULL,
		dropped  INTEGER NOT NULL,
		best     TEXT NOT NULL,
		name     TEXT NOT NULL,
		sgf      TEXT NOT NULL
	) STRICT;
	CREATE TABLE drill_answers (
		drill  INTEGER NOT NULL REFERENCES drills ON DELETE CASCADE,
		move   TEXT NOT NULL,
		answer TEXT NOT NULL,
		PRIMARY KEY (drill, move)
	) STRICT;
	CREATE TABLE mistakes (
		game     INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
		record   INTEGER NOT NULL,
		side     INTEGER NOT NULL,
		position TEXT NOT NULL,
		node     INTEGER NOT NULL,
		PRIMARY KEY (game, record, side, position)
	) STRICT;
	CREATE INDEX mistakes_by_position ON mistakes (position);
	CREATE TRIGGER game_removed AFTER DELETE ON games BEGIN ` + deleteUnusedDrills + `; END;`

const deleteUnusedDrills = `DELETE FROM drills WHERE position NOT IN (SELECT position FROM mistakes)
	AND 'd' || id NOT IN (SELECT problem FROM practice)`

// DrillKey returns the key of a drill's [Practice].
func DrillKey(id int64) string { return "d" + strconv.FormatInt(id, 10) }

// Drill is a problem from a game.
type Drill struct {
	Problem
	Position   string // a key
	Game, Kind string
	// Best is the engine's move, and the record then ends with the mistake. It is empty in a
	// mate or an endgame, whose record begins at the problem.
	Best string
	// Answers has JSON for each move that has been judged.
	Answers map[string][]byte
}

// Mistake is a position in a stored game.
type Mistake struct {
	RecordID
	Side, Node int
	Position   string
}

// ListedDrill is a drill with the games that had it, first the one that it was made from.
type ListedDrill struct {
	ID         int64
	Game, Kind string
	Sources    []Mistake
}

// Drills lists the drills that have not been dropped, the oldest first.
func (db *DB) Drills() (drills []ListedDrill, err error) {
	const query = `SELECT id, d.game, kind, coalesce(m.game, 0), coalesce(record, 0),
			coalesce(side, 0), coalesce(node, 0)
		FROM drills d LEFT JOIN mistakes m USING (position) WHERE NOT dropped ORDER BY id, m.game != source`
	err = db.eachRow(func(rows *sql.Rows) error {
		var d ListedDrill
		var m Mistake
		err := rows.Scan(&d.ID, &d.Game, &d.Kind, &m.ID, &m.Record, &m.Side, &m.Node)
		if len(drills) == 0 || drills[len(drills)-1].ID != d.ID {
			drills = append(drills, d)
		}
		if last := &drills[len(drills)-1]; m.ID != 0 {
			last.Sources = append(last.Sources, m)
		}
		return err
	}, query)
	return drills, err
}

// Drill returns a drill, without its answers.
func (db *DB) Drill(id int64) (d Drill, err error) {
	row := db.sql.QueryRow("SELECT position, game, kind, best, name, sgf FROM drills WHERE id = ?", id)
	err = row.Scan(&d.Position, &d.Game, &d.Kind, &d.Best, &d.Name, &d.SGF)
	return d, orNoProblem(err)
}

// DrillAnswers returns the answers to the moves of a drill that have been judged.
func (db *DB) DrillAnswers(id int64) (map[string][]byte, error) {
	answers := map[string][]byte{}
	return answers, db.eachRow(func(rows *sql.Rows) error {
		var move string
		var answer []byte
		err := rows.Scan(&move, &answer)
		answers[move] = answer
		return err
	}, "SELECT move, answer FROM drill_answers WHERE drill = ?", id)
}

const insertAnswer = "INSERT OR IGNORE INTO drill_answers VALUES (?, ?, ?)"

// AddDrillAnswer keeps the answer to a move, unless it has one.
func (db *DB) AddDrillAnswer(id int64, move string, answer []byte) error {
	_, err := db.sql.Exec(insertAnswer, id, move, string(answer))
	return db.explain(err)
}

// DropDrill takes a drill out of its set for good.
func (db *DB) DropDrill(id int64) error {
	_, err := db.sql.Exec("UPDATE drills SET dropped = 1 WHERE id = ?", id)
	return db.explain(err)
}

// DrillPositions returns true for the position of each drill, and false for each that one
// side of a record had and that made none.
func (db *DB) DrillPositions(r RecordID, side int) (map[string]bool, error) {
	const query = `SELECT position, 0 FROM mistakes WHERE game = ? AND record = ? AND side = ?
		UNION ALL SELECT position, 1 FROM drills`
	positions := map[string]bool{}
	return positions, db.eachRow(func(rows *sql.Rows) error {
		var position string
		var isDrill bool
		err := rows.Scan(&position, &isDrill)
		positions[position] = positions[position] || isDrill
		return err
	}, query, r.ID, r.Record, side)
}

// SaveMistakes replaces the mistakes of a summary's side, adds the drills that are new, and notes
// that the summary has been drilled. It does nothing if the game has been deleted.
func (db *DB) SaveMistakes(s Summary, mistakes []Mistake, drills []Drill) error {
	return db.change(func(tx *sql.Tx) error {
		const update = "UPDATE summaries SET drilled = ? WHERE game = ? AND record = ? RETURNING game"
		err := tx.QueryRow(update, s.Fingerprint, s.ID, s.Record).Scan(&s.ID)
		if errors.Is(err, sql.ErrNoRows) {
			return nil
		}
		exec := func(statement string, args ...any) {
			if err == nil {
				_, err = tx.Exec(statement, args...)
			}
		}
		exec("DELETE FROM mistakes WHERE game = ? AND record = ? AND side = ?", s.ID, s.Record, s.Side)
		for _, m := range mistakes {
			exec("INSERT OR IGNORE INTO mistakes VALUES (?, ?, ?, ?, ?)", s.ID, s.Record, s.Side, m.Position, m.Node)
		}
		for i := 0; i < len(drills) && err == nil; i++ {
			err = addDrill(tx, s.ID, drills[i])
		}
		exec(deleteUnusedDrills)
		return err
	})
}

func addDrill(tx *sql.Tx, source int64, d Drill) error {
	const insert = "INSERT INTO drills VALUES (NULL, ?, ?, ?, ?, 0, ?, ?, ?) RETURNING id"
	var id int64
	if err := tx.QueryRow(insert, d.Position, d.Game, d.Kind, source, d.Best, d.Name, d.SGF).Scan(&id); err != nil {
		return err
	}
	for move, answer := range d.Answers {
		if _, err := tx.Exec(insertAnswer, id, move, string(answer)); err != nil {
			return err
		}
	}
	return nil
}
