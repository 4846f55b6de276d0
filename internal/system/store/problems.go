package store

import (
	"database/sql"
	"errors"
	"time"
)

// ErrNoProblem is the error for a problem or a set that is not there.
var ErrNoProblem = errors.New("there is no such problem")

// ProblemSet is the problems of an upload.
type ProblemSet struct {
	ID       int64
	Name     string
	Problems []int64 // in the order added
}

// Problem is a record to practise on.
type Problem struct{ Name, SGF string }

// AddProblems appends to a set, or for 0 to a new one with a name. It returns the set's id.
func (db *DB) AddProblems(set int64, name string, problems []Problem) (int64, error) {
	err := db.change(func(tx *sql.Tx) (err error) {
		if set == 0 {
			err = tx.QueryRow("INSERT INTO problem_sets VALUES (NULL, ?) RETURNING id", name).Scan(&set)
		} else {
			err = tx.QueryRow("SELECT id FROM problem_sets WHERE id = ?", set).Scan(&set)
		}
		for i := 0; i < len(problems) && err == nil; i++ {
			_, err = tx.Exec("INSERT INTO problems VALUES (NULL, ?, ?, ?)", set, problems[i].Name, problems[i].SGF)
		}
		return err
	})
	return set, orNoProblem(err)
}

func orNoProblem(err error) error {
	if errors.Is(err, sql.ErrNoRows) {
		return ErrNoProblem
	}
	return err
}

// ProblemSets returns every set, the oldest first.
func (db *DB) ProblemSets() (sets []ProblemSet, err error) {
	err = db.eachRow(func(rows *sql.Rows) error {
		var s ProblemSet
		var problem int64
		err := rows.Scan(&s.ID, &s.Name, &problem)
		if len(sets) == 0 || sets[len(sets)-1].ID != s.ID {
			sets = append(sets, s)
		}
		last := &sets[len(sets)-1]
		last.Problems = append(last.Problems, problem)
		return err
	}, "SELECT s.id, s.name, p.id FROM problem_sets s JOIN problems p ON p.parent = s.id ORDER BY s.id, p.id")
	return sets, err
}

// Problem returns a problem.
func (db *DB) Problem(id int64) (p Problem, err error) {
	err = db.sql.QueryRow("SELECT name, sgf FROM problems WHERE id = ?", id).Scan(&p.Name, &p.SGF)
	return p, orNoProblem(err)
}

// DeleteProblems removes a set, and the practice whose keys are its problems' ids.
func (db *DB) DeleteProblems(set int64) error {
	return orNoProblem(db.change(func(tx *sql.Tx) error {
		const deletePractice = `DELETE FROM practice
			WHERE problem IN (SELECT CAST(id AS TEXT) FROM problems WHERE parent = ?)`
		if _, err := tx.Exec(deletePractice, set); err != nil {
			return err
		}
		return tx.QueryRow("DELETE FROM problem_sets WHERE id = ? RETURNING id", set).Scan(&set)
	}))
}

// Practice is the spaced-repetition state of a problem that has been tried.
type Practice struct {
	Step int       // the reviews passed since it was last failed
	Due  time.Time // zero if it is not to come back
}

// Practice returns the state of every problem that has been tried, by its key.
func (db *DB) Practice() (map[string]Practice, error) {
	all := map[string]Practice{}
	return all, db.eachRow(func(rows *sql.Rows) error {
		var key string
		var p Practice
		var due int64
		err := rows.Scan(&key, &p.Step, &due)
		if due != 0 {
			p.Due = time.Unix(due, 0)
		}
		all[key] = p
		return err
	}, "SELECT problem, step, due FROM practice")
}

// SavePractice replaces the state of a problem.
func (db *DB) SavePractice(key string, p Practice) error {
	var due int64
	if !p.Due.IsZero() {
		due = p.Due.Unix()
	}
	_, err := db.sql.Exec("INSERT OR REPLACE INTO practice VALUES (?, ?, ?)", key, p.Step, due)
	return db.explain(err)
}
