package selfplay

import "github.com/kishi/kishi/baduk"

// scenario is a kind of position to learn from. A table keeps to one, and plays episode after episode of it.
type scenario struct {
	name   string
	tables int // of every deal
	// open returns how an episode begins: a setup, and the moves already played from it.
	open func(*table) (baduk.Setup, []baduk.Move)
	// longest bounds the moves of an episode, whose length is then drawn. Zero is a whole game.
	longest int
	// labelRate is the chance that a position is labelled. The last of a short episode always is.
	labelRate float64
	// blunderRate is the chance of a move at blunderTemperature, as beginners and searches both try.
	blunderRate float64
	// lapseRate is the chance of a move that the network had no say in. See [table.lapse].
	lapseRate float64
	// heat is added to both sides' temperatures.
	heat float64
}

var scenarios = []scenario{
	{name: "branch", tables: 7, open: (*table).openRecorded, longest: 9, blunderRate: 0.07, lapseRate: 0.01},
	{name: "game", tables: 7, open: (*table).openGame, labelRate: 1.0 / 6, blunderRate: 0.02, lapseRate: 0.002},
	{name: "amateur", tables: 3, open: (*table).openGame, labelRate: 1.0 / 6, blunderRate: 0.1, lapseRate: 0.1, heat: 0.3},
	{name: "handicap", tables: 1, open: (*table).openHighHandicap, labelRate: 1.0 / 6, blunderRate: 0.04, lapseRate: 0.02},
	{name: "ending", tables: 1, open: (*table).openEnding, labelRate: 1.0 / 6, blunderRate: 0.04, lapseRate: 0.04},
	{name: "ladder", tables: 1, open: (*table).openLadder, longest: 6, blunderRate: 0.05, lapseRate: 0.02},
	{name: "race", tables: 1, open: (*table).openRace, longest: 12, labelRate: 0.1, blunderRate: 0.05, lapseRate: 0.02},
	{name: "seki", tables: 1, open: (*table).openSeki, longest: 12, labelRate: 0.1, blunderRate: 0.05, lapseRate: 0.02},
	{name: "enclosed", tables: 1, open: (*table).openEnclosed, longest: 12, labelRate: 0.1, blunderRate: 0.05, lapseRate: 0.02},
}

// deal has the scenario of each table, and repeats. It has one of each first, so that a few tables play them all.
var deal = func() (kinds []int) {
	for round, dealt := 0, -1; dealt < len(kinds); round++ {
		dealt = len(kinds)
		for kind, s := range scenarios {
			if round < s.tables {
				kinds = append(kinds, kind)
			}
		}
	}
	return kinds
}()
