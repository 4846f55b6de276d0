package main

import (
	"fmt"
	"strconv"

	"github.com/kishi/kishi/internal/baduk/gogame"
	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/records/record"
)

// query asks about one position as KaTrain does: with all the moves that led to it.
type query struct {
	ID               string      `json:"id"`
	Width            int         `json:"boardXSize"`
	Height           int         `json:"boardYSize"`
	Rules            string      `json:"rules"`
	Komi             float64     `json:"komi"`
	InitialStones    [][2]string `json:"initialStones"`
	Moves            [][2]string `json:"moves"`
	MaxVisits        int         `json:"maxVisits"`
	IncludeOwnership bool        `json:"includeOwnership"`
	IncludePolicy    bool        `json:"includePolicy"`
}

var players = [...]string{"B", "W"}

// readGame returns the query for the end of the first game in a file.
func readGame(path string) (query, error) {
	reader := record.Reader{Games: []game.Game{gogame.Game{}}}
	for found, err := range reader.Walk(nil, path) {
		if err != nil {
			return query{}, err
		}
		return queryOf(found.End())
	}
	return query{}, fmt.Errorf("%s has no game", path)
}

func queryOf(end game.State) (q query, _ error) {
	start, err := gogame.Game{}.GTPStart(end.Setup())
	if err != nil {
		return q, err
	}

	q = query{
		Width:            start.Width,
		Height:           start.Height,
		Rules:            start.KataRules,
		InitialStones:    [][2]string{},
		Moves:            [][2]string{},
		IncludeOwnership: true,
		IncludePolicy:    true,
	}
	for side := game.Black; side <= game.White; side++ {
		for _, point := range start.Stones[side] {
			q.InitialStones = append(q.InitialStones, [2]string{players[side], point})
		}
	}
	for _, move := range end.Moves() {
		q.Moves = append(q.Moves, [2]string{players[move.Side], move.Text})
	}
	q.Komi, err = strconv.ParseFloat(start.Komi, 64)
	return q, err
}

// queries returns so many positions, spread evenly over the game. If the game is too short it is gone
// through again with more komi, so that no position comes from an engine's cache.
func (q query) queries(visits, count int) (all []query) {
	turns := len(q.Moves) + 1
	stride := max(turns/count, 1)
	for i := range count {
		next := q
		next.ID = strconv.Itoa(i)
		next.MaxVisits = visits
		next.Moves = q.Moves[:i*stride%turns]
		next.Komi += float64(i * stride / turns)
		all = append(all, next)
	}
	return all
}
